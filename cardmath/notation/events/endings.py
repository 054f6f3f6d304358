"""What a wait is for: one outcome, something about all the tries so far, or a full set."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cardmath.errors import WordingError
from cardmath.language import Text, listed
from cardmath.notation.events.checks import SOME, exactly
from cardmath.notation.events.claims import Claim, Quantity, Sort, claim_that
from cardmath.notation.events.questions import read_condition, read_stop
from cardmath.notation.events.scope import Scope
from cardmath.notation.events.tagging import IDLE, tagged
from cardmath.notation.text.terms import Line, any_is, terms_in
from cardmath.notation.text.vocabulary import is_in, unprefixed
from cardmath.notation.text.words import Word, refusal


def read_ending(words: Sequence[Word], one_try: Scope) -> Claim:
    """It is true of all the tries so far when the wait ends. For one outcome it has that `sort`."""
    words = _without_until(words)
    terms = tagged(words, one_try)
    if full_set := _full_set(terms, one_try):
        return full_set
    hit = None
    with suppress(WordingError):
        claim = read_condition(words, one_try)
        hit = claim if _is_of_one_try(claim) else None
    if hit and not any_is(terms, "AND"):
        return _hit(hit, words, one_try)
    try:
        claim = read_stop(words, replace(one_try, size=None, trials=lambda _: None, is_a_wait=True))
    except WordingError:
        # "Even and prime" is one outcome, but "an even one and a prime one" may be two.
        if hit and sum(term.has("A") or term["NUMBER"] == 1 for term in terms) < 2:
            return _hit(hit, words, one_try)
        raise
    is_placed = any(x.slots is not None or x.kind == "size" for x in claim.quantities)
    if is_placed or claim.holds([]) or all(claim.holds([thing]) for thing in one_try.things):
        raise refusal("not_a_hit", words, name=one_try.things[0])
    if claim.counted and claim.parts:
        raise refusal("wait_for_counts", words)
    return replace(claim, sort=None)


def _without_until(words: Sequence[Word]) -> Sequence[Word]:
    """The field's own name may be typed again. In Hebrew it would pass for "up to"."""
    first, *others = words
    return others if others and terms_in([first])[0].has("STOP_IF") else words


def _is_of_one_try(claim: Claim) -> bool:
    """It is not so of "more heads than tails", or of "1 red and 1 blue"."""
    if claim.parts:
        is_gathered = claim.joint == "and" and not all(part.sort for part in claim.parts)
        return not is_gathered and all(map(_is_of_one_try, claim.parts))
    return bool(claim.check and claim.check.holds(1) and claim.quantities[0].kind == "count")


def _hit(claim: Claim, words: Sequence[Word], scope: Scope) -> Claim:
    hits = [thing for thing in scope.things if claim.holds([thing])]
    terms = [] if claim.sort else terms_in(unprefixed(words))
    is_of_the_bag = any(x.has("NO") or x["PLACE"] == 0 for x in terms)  # until the last red
    if is_of_the_bag or not 0 < len(hits) < len(scope.things):
        raise refusal("not_a_hit", words, name=scope.things[0])
    sort = Sort(frozenset(hits), listed(hits))
    return replace(claim_that(Quantity("count", None, sort), SOME, sort.words), sort=sort)


def _full_set(terms: Line, scope: Scope) -> Claim | None:
    """Such as "all six faces have come", "every colour at least once" or "one of each"."""
    named = [term["FEATURE"] for term in terms if term.has("FEATURE")]
    feature = scope.features.get(named[0]) if named else None
    count = len(set(feature.values() if feature else scope.things))
    is_of_each = any_is(terms, "OF_EACH", "FULL_SET")
    has_kinds = named or any(is_in("kinds", term.key) for term in terms)
    if not (is_of_each or (has_kinds and any_is(terms, "ALL", "BOTH"))):
        return None
    for at, term in enumerate(terms):
        lead = terms.beside(at, -1, {"THE", "IN"})
        number = count if lead.has("ALL") else 1 if is_of_each or term.has("TALLY") else None
        is_right = number is not None and number in (term["NUMBER"], term["TALLY"])
        is_a_bound = "at_least" in (term["RELATION"], term["LIMIT"])
        is_idle = term.is_only({*IDLE, "ALL", "BOTH", "OF_EACH", "FULL_SET", "NUMBER_OF"})
        if not (is_right or is_a_bound or is_idle) or (term.has("BOTH") and count != 2):
            return None
    if not feature and scope.has_overlapping_names:
        return None
    words = Text("notation.said.full_set", count=count)
    return claim_that(Quantity("distinct", feature=feature), exactly(count), words)
