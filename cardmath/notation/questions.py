"""Read a question about draws or stages, and accept it only if all its readings agree."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cardmath.errors import WordingError
from cardmath.notation.claims import Claim, Quantity
from cardmath.notation.events import EventReader
from cardmath.notation.parsing import readings
from cardmath.notation.pieces import pieces_of
from cardmath.notation.scope import Scope
from cardmath.notation.vocabulary import with_commas_apart, without_wrapping
from cardmath.notation.words import Word, refusal


class Asking(NamedTuple):
    asked: Claim | Quantity
    given: Claim | None = None
    is_mean: bool = False

    @property
    def claims(self) -> list[Claim]:
        return [part for part in (self.asked, self.given) if isinstance(part, Claim)]

    @property
    def guesses(self) -> int:
        return sum(claim.guesses for claim in self.claims)


def read_question(words: Sequence[Word], scope: Scope, is_a_condition: bool = False) -> Asking:
    guesses = ("some", "last", "one") if scope.stages else ("one", "some", "total")
    guesses = guesses[:2] if scope.may_stop else guesses
    return _read(words, scope, guesses, is_a_condition)


def read_condition(words: Sequence[Word], scope: Scope, is_of_a_fork: bool = False) -> Claim:
    """In "second if fail", a bare name is about the stage just before."""
    if not is_of_a_fork:
        return _as_a_claim(read_question(words, scope, True), words)
    for guess in ("last", "some"):  # as in "third if win and lose"
        claim = _as_a_claim(_read(words, scope, [guess], True), words)
        trials = scope.trials(True)
        if trials is None or any(map(claim.holds, trials)):
            return claim
    raise refusal("never_holds", words)


def _as_a_claim(asking: Asking, words: Sequence[Word]) -> Claim:
    if asking.given is not None or not isinstance(asking.asked, Claim):
        raise refusal("not_a_condition", words)
    return asking.asked


def _read(
    words: Sequence[Word], scope: Scope, guesses: Sequence[str], is_a_condition: bool
) -> Asking:
    words = without_wrapping(words)
    are_whole = all(isinstance(thing, str | int) for thing in scope.things)
    text = pieces_of(with_commas_apart(words) if are_whole else words, scope)
    found: list[Asking] = []

    def add(guess: str) -> None:
        reader = EventReader(scope, guess, is_a_condition)
        each = readings("question", text, reader, words, name=scope.example)
        found.extend(Asking(*reading) for reading in each)

    add(guesses[0])
    # A reading in which every name says how many, or which draw, is the one that was meant.
    fewest = min(asking.guesses for asking in found)
    is_loose = any(c.is_loose for each in found if each.guesses == fewest for c in each.claims)
    for guess in guesses[1:] if is_loose else ():
        with suppress(WordingError):
            add(guess)
    found.sort(key=lambda asking: sum(len(claim.quantities) for claim in asking.claims))
    best = {_said(asking): asking for asking in found if asking.guesses == fewest}
    meant = _distinct(list(best.values()), scope)
    if len(meant) == 1:
        return meant[0]
    if not fewest:
        raise refusal("two_readings", words, first=_said(meant[0]), second=_said(meant[1]))
    sorts = (q.sort for claim in meant[0].claims for q in claim.quantities if q.sort)
    name = next((sort.words for sort in sorts), scope.example)
    if not scope.stages:
        raise refusal("how_many", words, name=name)
    key = "which_stage" if scope.choosers or not scope.are_urns else "nothing_chooses"
    raise refusal(key, words, name=name, stage=scope.stages[-1])


def _said(asking: Asking) -> str:
    return " | ".join(str(part.words) for part in (asking.asked, asking.given) if part)


def _distinct(found: Sequence[Asking], scope: Scope) -> list[Asking]:
    """Those that differ on some trial. Nobody means what is sure or impossible, given a choice."""
    if len(found) == 1 or not all(isinstance(asking.asked, Claim) for asking in found):
        return list(found)
    quantities = (q for asking in found for claim in asking.claims for q in claim.quantities)
    trials = scope.trials(any(quantity.slots is not None for quantity in quantities))
    if trials is None:
        return list(found)
    trials = list(trials)
    kinds: dict[tuple[tuple[bool, ...], ...], Asking] = {}
    for asking in found:
        truths = tuple(tuple(map(claim.holds, trials)) for claim in asking.claims)
        kinds.setdefault(truths, asking)
    open_ones = [asking for truths, asking in kinds.items() if all(len(set(t)) > 1 for t in truths)]
    return open_ones or list(kinds.values())
