"""A draw as one question sees it: groups of alike cards, dealt into parts of alike places."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression
from cardmath.chance.events.gauges import AlikeGauge, FunctionGauge
from cardmath.chance.sampling import Batch, Ints, distinct_rows

PLENTY = 1e15  # counts of deals stop here: it is far past what can be listed


@dataclass(frozen=True)
class Group:
    """Cards that the question cannot tell apart, as indexes into the deck's cards."""

    cards: tuple[int, ...]
    copies: int


class Layout:
    """The outcome of a deal is the tuple of the values of `expressions`."""

    def __init__(self, draw: DrawSpec, expressions: Sequence[Expression]) -> None:
        self.draw = draw
        self.expressions = expressions
        self.leaves = list(dict.fromkeys(leaf for each in expressions for leaf in each.leaves))
        self.gauges = [leaf.gauge(draw) for leaf in self.leaves]
        self.has_function = any(isinstance(gauge, FunctionGauge) for gauge in self.gauges)
        self.groups = self._groups()
        self.parts = self._parts()

    def _groups(self) -> list[Group]:
        members = defaultdict(list)
        for card in range(len(self.draw.cards)):
            members[tuple(gauge.marks[card] for gauge in self.gauges)].append(card)
        copies = self.draw.copies
        groups = [Group(tuple(cards), sum(copies[c] for c in cards)) for cards in members.values()]
        # In the worked steps, the cards that are counted come before the others.
        counts = [g for leaf, g in zip(self.leaves, self.gauges, strict=True) if leaf.counts]
        groups.sort(key=lambda group: [-gauge.marks[group.cards[0]] for gauge in counts])
        # Dealing one kind after another lets its count be forgotten as soon as it is done.
        alike = [gauge for gauge in self.gauges if isinstance(gauge, AlikeGauge)]
        if alike and not self.has_function:
            widest = max(alike, key=lambda gauge: len(gauge.kinds))
            groups.sort(key=lambda group: widest.marks[group.cards[0]])
        return groups

    def _parts(self) -> list[list[int]]:
        if self.has_function and self.draw.ordered:
            return [[column] for column in range(self.draw.size)]
        if self.has_function:
            return [list(hand) for hand in self.draw.hands if hand]
        parts = defaultdict(list)
        for column in range(self.draw.size):
            parts[tuple(column in gauge.columns for gauge in self.gauges)].append(column)
        return list(parts.values())

    def all_ways(self, parts: Sequence[Sequence[int]] | None = None) -> int:
        """The number of equally likely ways to fill the parts, or some of them."""
        parts, left, ways = self.parts if parts is None else parts, self.draw.deck_size, 1
        if self.draw.replace:
            return int(left ** sum(map(len, parts)))
        for part in parts:
            ways *= math.comb(left, len(part))
            left -= len(part)
        return ways

    def ways_to_take(self, copies: int, taken: int, free_places: int) -> int:
        """The ways to put `taken` cards of a group with `copies` left into a part."""
        if self.draw.replace:
            return math.comb(free_places, taken) * int(copies**taken)
        return math.comb(copies, taken)

    def most_in_a_part(self, copies: int) -> int:
        return self.draw.size if self.draw.replace else copies

    def outcome(self, states: Sequence[int]) -> tuple[Any, ...]:
        readings = {
            leaf: gauge.value(state)
            for leaf, gauge, state in zip(self.leaves, self.gauges, states, strict=True)
        }
        return tuple(expression.evaluate(readings) for expression in self.expressions)

    def outcomes(self, rows: Ints) -> Batch:
        """The outcome of each row of card indexes."""
        states, which = distinct_rows(np.column_stack([g.read(rows) for g in self.gauges]))
        return Batch([self.outcome(row) for row in states.tolist()], which)

    def outcomes_of_deals(self, deals: Sequence[Sequence[int]]) -> list[tuple[Any, ...]]:
        """The outcome of each deal, given as groups in the order of the parts."""
        examples = np.array([group.cards[0] for group in self.groups], dtype=np.int64)
        rows = np.empty((len(deals), self.draw.size), dtype=np.int64)
        columns = [column for part in self.parts for column in part]
        rows[:, columns] = examples[np.array(deals, dtype=np.int64).reshape(rows.shape)]
        batch = self.outcomes(rows)
        return [batch.outcomes[which] for which in batch.which.tolist()]

    def deals(self) -> Iterator[tuple[tuple[int, ...], int]]:
        """Every distinct deal, as groups in the order of the parts, with its number of ways."""
        ends = list(accumulate(len(part) for part in self.parts))
        end_of = [end for end, part in zip(ends, self.parts, strict=True) for _ in part]
        room = [self.most_in_a_part(group.copies) for group in self.groups]
        room_from = [*accumulate(reversed(room), initial=0)][::-1]
        pending: list[tuple[tuple[int, ...], int, int]] = [((), 0, 1)]
        while pending:
            deal, first, ways = pending.pop()
            if len(deal) == self.draw.size:
                yield deal, ways
                continue
            free = end_of[len(deal)] - len(deal)
            longer = []
            for index in range(first, len(self.groups)):
                if room_from[index] < free:
                    break
                copies = self.groups[index].copies
                copies -= 0 if self.draw.replace else deal.count(index)
                fewest = max(1, free - room_from[index + 1])
                for taken in range(min(free, self.most_in_a_part(copies)), fewest - 1, -1):
                    more_ways = ways * self.ways_to_take(copies, taken, free)
                    following = 0 if taken == free else index + 1
                    longer.append((deal + (index,) * taken, following, more_ways))
            pending.extend(reversed(longer))

    def number_of_deals(self) -> float:
        """How many `deals` there are: exact for one hand, and an upper bound for several."""
        room = [min(self.most_in_a_part(group.copies), self.draw.size) for group in self.groups]
        if len(self.parts) == self.draw.size:
            return _sequences(room, self.draw.size)
        hands = 1.0
        for part in self.parts:
            hands = min(PLENTY, hands * _selections(room, len(part)))
        return float(min(hands, self.all_ways()))


def _selections(room: list[int], size: int) -> float:
    """In how many ways `size` cards split among groups that hold at most `room` each."""
    size = min(size, sum(room) - size)
    ways = np.zeros(size + 1)
    ways[0] = 1
    for most in room:
        sums = np.cumsum(ways)
        ways = sums.copy()
        ways[most + 1 :] -= sums[: max(0, size - most)]
        if ways.max() > PLENTY:
            return PLENTY
    return float(ways[size])


def _sequences(room: list[int], size: int) -> float:
    """How many rows of `size` cards there are, from groups that hold at most `room` each."""
    ways = {0: 1}
    for most in sorted(room):
        longer: dict[int, int] = defaultdict(int)
        for length, count in ways.items():
            for taken in range(min(most, size - length) + 1):
                longer[length + taken] += count * math.comb(length + taken, taken)
                if longer[length + taken] > PLENTY:
                    return PLENTY
        ways = longer
    return float(ways[size])
