"""Follow some expressions card by card, with a number for each state that they can be in."""

from collections.abc import Hashable, Sequence

from cardmath.chance.chains.memories import Memories
from cardmath.chance.chains.readers import NOT_YET, States, compares_cards, reader_of
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression, Leaf, Readings
from cardmath.chance.values import Outcome

# A card as the measures see it: the first card with its marks, and how it relates to earlier ones.
Arrival = tuple[int, ...]


class Follower:
    """State 0 has no cards. For each state it keeps the first readers' states that led there."""

    def __init__(self, draw: DrawSpec, expressions: Sequence[Expression]) -> None:
        self.draw = draw
        leaves = dict.fromkeys(leaf for each in expressions for leaf in each.leaves)
        self.gauges = {leaf: leaf.gauge(draw) for leaf in leaves}
        self._readers = [reader_of(leaf, gauge, draw) for leaf, gauge in self.gauges.items()]
        self.memories = Memories(draw, self.gauges, self._readers)
        for expression in expressions:
            self.memories.add(expression)
        self.comparing = [gauge for gauge in self.gauges.values() if compares_cards(gauge, draw)]
        marking = [gauge for gauge in self.gauges.values() if gauge not in self.comparing]
        firsts: dict[tuple[int, ...], int] = {}
        self.first_alike = [
            firsts.setdefault(tuple(gauge.marks[card] for gauge in marking), card)
            for card in range(len(draw.cards))
        ]
        self._marks: dict[Arrival, list[int]] = {}
        self.examples: list[States] = []
        self._numbers: dict[Hashable, int] = {}
        self.number([reader.first for reader in self._readers])

    def number(self, states: States) -> int:
        key = tuple([memory.key(states) for memory in self.memories.needed])
        number = self._numbers.setdefault(key, len(self.examples))
        if number == len(self.examples):
            self.examples.append(states)
        return number

    def after(self, number: int, arrival: Arrival, looking: Sequence[bool] = ()) -> States:
        """The readers' states after one more card. With `looking`, only those readers see it."""
        if arrival not in self._marks:
            relations = dict(zip(self.comparing, arrival[1:], strict=True))
            card = arrival[0]
            self._marks[arrival] = [relations.get(g, g.marks[card]) for g in self.gauges.values()]
        before = self.examples[number]
        steps = zip(self._readers, before, self._marks[arrival], strict=True)
        after = [reader.step(state, mark) for reader, state, mark in steps]
        return [after[i] if sees else before[i] for i, sees in enumerate(looking)] or after

    def readings(self, states: States) -> dict[Leaf, Outcome]:
        triples = zip(self.gauges, self._readers, states, strict=True)
        return {leaf: reader.value(state) for leaf, reader, state in triples}


def holds(event: Expression, readings: Readings) -> bool | None:
    """None where the answer hangs on a `card_at` that has not been drawn yet."""
    for leaf in event.leaves:
        if readings[leaf] is NOT_YET:
            break
    else:
        return bool(event.evaluate(readings))
    if event.sign not in ("and", "or", "not"):
        return None
    parts = [holds(operand, readings) for operand in event.operands]
    if event.sign == "not":
        return None if parts[0] is None else not parts[0]
    decisive = event.sign == "or"
    return decisive if decisive in parts else None if None in parts else not decisive
