"""The logic of an event that is made of names: "A or not B", "neither", "football only"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardmath.chance.problems.phrases import Asked, Phrase, all_of, negated
from cardmath.notation.text.logic import Chain, joint_of
from cardmath.notation.text.parsing import Nonsense, Piece, readings
from cardmath.notation.text.terms import Term
from cardmath.notation.text.words import Word, refusal

# How many of the events happen, out of how many there are.
QUANTIFIERS: dict[str, Callable[[int, int], bool]] = {
    "all": lambda n, size: n == size,
    "both": lambda n, size: n == size,
    "none": lambda n, size: n == 0,
    "neither": lambda n, size: n == 0,
    "some": lambda n, size: n >= 1,
    "one": lambda n, size: n == 1,
    "two": lambda n, size: n == 2,
    "at_most_one": lambda n, size: n <= 1,
    "at_least_two": lambda n, size: n >= 2,
}
MOST_QUANTIFIED = 8


@dataclass(frozen=True)
class Quantifier:
    word: str
    is_of_opposites: bool = False  # "failed both", where the events are about passing


@dataclass(frozen=True)
class _Denied:
    """It was typed with a "not" in front, which may or may not reach past an "or"."""

    event: Phrase


Operand = Phrase | _Denied


def _event(operand: Operand) -> Phrase:
    return operand.event if isinstance(operand, _Denied) else operand


def _joined(joint: str, parts: Sequence[Operand]) -> Phrase:
    return Phrase(joint, parts=tuple(map(_event, parts))) if parts[1:] else _event(parts[0])


class PhraseReader:
    """Each method is a rule of the grammar. `events` are those that "both" or "only" are about."""

    joint = staticmethod(joint_of)

    def __init__(self, events: Sequence[str]) -> None:
        self._events = [Phrase("name", name) for name in events]

    def asked(self, event: Phrase, given: Phrase | None) -> Asked:
        return Asked(event, given)

    def phrase(self, chain: Chain[Operand]) -> Phrase:
        return _event(chain.joined(_joined))

    def links(
        self, first: Operand, joint: str | None, rest: Chain[Operand] | None
    ) -> Chain[Operand]:
        if rest is None or joint is None:
            return Chain((first,))
        # Of letters, "not A or B" is the textbook's (not A) or B. Of words, it is often "neither".
        is_in_words = any(len(name) > 2 for name in _event(first).names())
        is_one_denial = isinstance(first, _Denied) and not isinstance(rest.parts[0], _Denied)
        if joint == "or" and is_in_words and is_one_denial:
            raise Nonsense("not_or")
        return rest.after(first, joint)

    def bracketed(self, event: Phrase) -> Phrase:
        return event

    def denied(self, word: str, operand: Operand) -> Operand:
        opposite = negated(_event(operand))
        return opposite if word == "sign" else _Denied(opposite)

    def primed(self, operand: Operand) -> Phrase:
        return negated(_event(operand))

    def names(self, first: Phrase, *rest: object) -> list[Phrase]:
        return [first, *rest[-1]] if isinstance(rest[-1], list) else [first]

    def neither(self, events: list[Phrase]) -> Phrase:
        if len(events) < 2:
            raise Nonsense("needs_joint")
        return self._just((), events)

    def only(self, *parts: Phrase | str | None) -> Phrase:
        chosen = [part for part in parts if isinstance(part, Phrase)]
        for events in (self._events, [*map(negated, self._events)]):  # only Ann fails
            if all(event in events for event in chosen):
                return self._just(chosen, events)
        raise Nonsense("of_which_events")

    def quantified(self, quantifier: Quantifier, named: list[Phrase] | None) -> Phrase:
        word, events = quantifier.word, named or self._events
        if not 2 <= len(events) <= (2 if word in ("both", "neither") else MOST_QUANTIFIED):
            raise Nonsense("of_which_events")
        events = [*map(negated, events)] if quantifier.is_of_opposites else events
        if word == "some":
            return _joined("or", events)
        sizes = [n for n in range(len(events) + 1) if QUANTIFIERS[word](n, len(events))]
        ways = (chosen for size in sizes for chosen in combinations(events, size))
        return _joined("or", [self._just(chosen, events) for chosen in ways])

    def _just(self, chosen: Sequence[Phrase], events: Sequence[Phrase]) -> Phrase:
        return all_of([event if event in chosen else negated(event) for event in events])


def meaning_of(
    terms: Sequence[Term], words: Sequence[Word], events: Sequence[str], of_opposites: bool = False
) -> Asked:
    """The one reading, of those that could ever happen."""
    text = [[_piece(term, kind, of_opposites) for kind in term.kinds or ()] for term in terms]
    found: list[Asked] = readings("asked", text, PhraseReader(events), words)
    if len(set(found)) == 1:
        return found[0]
    names = sorted({name for asked in found for name in asked.event.names()})[:MOST_QUANTIFIED]
    worlds = [set(some) for size in range(len(names) + 1) for some in combinations(names, size)]
    meant: dict[object, Asked] = {}
    for asked in found:
        if any(cells := tuple(asked.event.holds(world.__contains__) for world in worlds)):
            meant.setdefault((cells, asked.given), asked)
    one, *more = meant.values() or found[:1]
    if more:
        raise refusal("two_readings", words, first=one, second=more[0])
    return one


def _piece(term: Term, kind: str, of_opposites: bool) -> list[Piece]:
    return term.taken_as(
        kind, Quantifier(term[kind], of_opposites) if kind == "QUANTIFIER" else None
    )
