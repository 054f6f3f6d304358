"""Read a question about draws or stages, and accept it only if all its readings agree."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardmath.errors import WordingError
from cardmath.notation.events.checks import exactly
from cardmath.notation.events.claims import Claim, Trial
from cardmath.notation.events.clauses import Asking, ClauseReader
from cardmath.notation.events.pieces import pieces_of
from cardmath.notation.events.scope import Scope
from cardmath.notation.events.tagging import tagged
from cardmath.notation.text.parsing import readings
from cardmath.notation.text.spelling import is_hebrew
from cardmath.notation.text.terms import any_is
from cardmath.notation.text.vocabulary import THOUSANDS
from cardmath.notation.text.words import Word, refusal, with_commas_apart, without_wrapping


def read_question(words: Sequence[Word], scope: Scope, is_a_condition: bool = False) -> Asking:
    if not scope.stages:
        return _read(words, scope, ("one", "some", "total"), is_a_condition)
    guesses = ("some", "last") if scope.may_stop else ("some", "last", "one")
    return _read(words, scope, guesses, is_a_condition)


def read_condition(words: Sequence[Word], scope: Scope) -> Claim:
    return _as_a_claim(read_question(words, scope, is_a_condition=True), words)


def read_fork_condition(words: Sequence[Word], scope: Scope) -> Claim:
    """In "second if fail", a name is about the stage just before."""
    for guess in ("last", "some"):  # that cannot be so in "third if win and lose"
        claim = _as_a_claim(_read(words, scope, [guess], is_a_condition=True), words)
        if scope.can_hold(claim):
            return claim
    raise refusal("never_holds", words)


def read_stop(words: Sequence[Word], scope: Scope) -> Claim:
    """In "stop at the second hit", the place is among the hits and not among the stages."""
    read = read_condition if scope.is_a_wait else read_fork_condition
    claim, terms = read(words, scope), tagged(words, scope)
    places = [term for term in terms if term.has("PLACE") and not term.has("STAGE", "NUMBER_OF")]
    sort = claim.quantities[0].sort
    if not (places and sort) or any_is(terms, "IS", "ON"):
        return claim
    is_definite = terms[0].has("THE") and terms[-1 if is_hebrew(words[0].text) else 1] in places
    if not is_definite or claim.is_compound or places[0]["PLACE"] < 1:
        raise refusal("nth_or_place", words, name=sort.words)
    return ClauseReader(scope, "some", True).counted(exactly(int(places[0]["PLACE"])), sort)


def _as_a_claim(asking: Asking, words: Sequence[Word]) -> Claim:
    if asking.given is not None or not isinstance(asking.asked, Claim):
        raise refusal("not_a_condition", words)
    return asking.asked


def _read(
    words: Sequence[Word], scope: Scope, guesses: Sequence[str], is_a_condition: bool
) -> Asking:
    words = without_wrapping(words)
    text = pieces_of([part for word in words for part in _as_listed(word, scope)], scope)

    def taking(guess: str) -> list[Asking]:
        reader = ClauseReader(scope, guess, is_a_condition)
        return readings("question", text, reader, words, name=scope.example)

    # A reading in which every name says how many, or which draw, is the one that was meant.
    found = taking(guesses[0])
    fewest = min(map(_guesses, found))
    if any(claim.is_loose for x in found if _guesses(x) == fewest for claim in x.claims):
        for guess in guesses[1:]:
            with suppress(WordingError):
                found += taking(guess)
    found = sorted((x for x in found if _guesses(x) == fewest), key=_size)
    meant = _distinct(found, scope, must_be_open=fewest > 0 and len(guesses) > 1)
    if len(meant) == 1:
        return meant[0]
    if not fewest:
        raise refusal("two_readings", words, first=_said(meant[0]), second=_said(meant[1]))
    if not scope.stages:
        raise refusal("how_many", words, name=scope.example)
    key = "nothing_chooses" if scope.are_urns and not scope.choosers else "which_stage"
    sorts = (quantity.sort for claim in found[0].claims for quantity in claim.quantities)
    name = next((sort.words for sort in sorts if sort), scope.example)
    raise refusal(key, words, name=name, stage=scope.stages[-1])


def _as_listed(word: Word, scope: Scope) -> list[Word]:
    """Among whole numbers "1,2" is a list, but "60,000" and a total of "3,500" are not."""
    if not all(isinstance(thing, str | int) for thing in scope.things):
        return [word]
    if THOUSANDS.fullmatch(word.text):
        most = (scope.size or 0) * max([1, *map(int, scope.numbers)])
        is_in_reach = int(word.text.replace(",", "")) <= most
        if ",0" in word.text or (is_in_reach and int(word.text[-3:]) not in scope.things):
            return [word]
    return with_commas_apart([word])


def _guesses(asking: Asking) -> int:
    return sum(claim.guesses for claim in asking.claims)


def _size(asking: Asking) -> int:
    return sum(len(claim.quantities) for claim in asking.claims)


def _said(asking: Asking) -> str:
    return " | ".join(str(part.words) for part in (asking.asked, asking.given) if part)


def _distinct(found: Sequence[Asking], scope: Scope, must_be_open: bool) -> list[Asking]:
    """Those that differ on some trial. No guess is meant that could never come true."""
    claims = [claim for asking in found for claim in asking.claims]
    are_claims = all(isinstance(asking.asked, Claim) for asking in found)

    def trials() -> Iterable[Trial]:
        """They are listed lazily, since the first few mostly show a difference."""
        return scope.trials_for(claims) or ()

    def agree(first: Asking, second: Asking) -> bool:
        pairs = list(zip(first.claims, second.claims, strict=False))
        if len(first.claims) != len(second.claims):
            return False
        if _said(first) == _said(second) and all(a.quantities == b.quantities for a, b in pairs):
            return True
        return all(a.holds(x) == b.holds(x) for x in trials() for a, b in pairs)

    if not are_claims or scope.trials_for(claims) is None:
        return list({_said(asking): asking for asking in reversed(found)}.values())[::-1]
    kinds: list[Asking] = []
    for asking in found:
        is_open = not must_be_open or all(any(map(x.holds, trials())) for x in asking.claims)
        if is_open and not any(agree(asking, kind) for kind in kinds):
            kinds.append(asking)
    return kinds
