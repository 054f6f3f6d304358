"""A draw as one question sees it: groups of alike cards, dealt into parts of alike places."""

import copy
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from cardmath.chance.events.columns import values_of, work_of
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression, Leaf
from cardmath.chance.events.gauges import AlikeGauge, FunctionGauge
from cardmath.chance.values import Count, Outcome

if TYPE_CHECKING:
    from cardmath.chance.sampling import Batch, Ints

PLENTY = 1e15  # counts of deals stop here: it is far past what can be listed


class Group(NamedTuple):
    """Cards that the question cannot tell apart, as indexes into the deck's cards."""

    cards: tuple[int, ...]
    copies: Any  # a whole number, a formula, or `in_ring` a polynomial


class Part:
    """Columns that the question cannot tell apart. There may be a million, so it keeps spans."""

    def __init__(self, *spans: range) -> None:
        self._spans, self._size = spans, sum(map(len, spans))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        return chain(*self._spans)

    def __getitem__(self, index: int) -> int:
        return next(islice(self, index, None))


class Layout:
    """The outcome of a deal is the tuple of the values of `expressions`."""

    def __init__(self, draw: DrawSpec, expressions: Sequence[Expression]) -> None:
        self.draw, self.expressions, self.is_symbolic = draw, expressions, draw.is_symbolic
        self.leaves = list(dict.fromkeys([leaf for each in expressions for leaf in each.leaves]))
        self.gauges = [leaf.gauge(draw) for leaf in self.leaves]
        self.has_function = FunctionGauge in map(type, self.gauges)
        self.needs_order = any(gauge.needs_order for gauge in self.gauges)
        self._is_a_row = self.needs_order or (self.has_function and draw.ordered)
        self.groups, self.deck_size = self._groups(), sum(draw.copies)
        if not self._is_a_row and {gauge.columns for gauge in self.gauges} == set(draw.hands):
            self.parts = self.watched = [
                Part(hand) for hand in draw.hands if hand
            ]  # the usual case

    def _groups(self) -> list[Group]:
        copies, members = self.draw.copies, defaultdict(list)
        if len(self.gauges) == 1 and len(set(self.gauges[0].marks)) == len(copies) > 2:
            return list(map(Group, zip(range(len(copies))), copies))  # the usual case, for speed
        marks = [gauge.marks for gauge in self.gauges] or [[0] * len(copies)]
        for card, traits in enumerate(zip(*marks, strict=True)):
            members[traits].append(card)
        copies_of = copies.__getitem__
        groups = [Group(tuple(cards), sum(map(copies_of, cards))) for cards in members.values()]
        # In the worked steps, the cards that are counted come before the others.
        if counts := [g for leaf, g in zip(self.leaves, self.gauges, strict=True) if leaf.counts]:
            groups.sort(key=lambda group: [-gauge.marks[group.cards[0]] for gauge in counts])
        # Dealing one kind after another lets its count be forgotten as soon as it is done.
        alike = [gauge for gauge in self.gauges if isinstance(gauge, AlikeGauge)]
        if alike and not self.has_function:
            widest = max(alike, key=lambda gauge: len(gauge.kinds))
            groups.sort(key=lambda group: widest.marks[group.cards[0]])
        return groups

    @cached_property
    def parts(self) -> list[Part]:
        """The places, in groups that the question cannot tell apart. A streak splits them all."""
        size, spans = self.draw.size, [gauge.columns for gauge in self.gauges]
        if self._is_a_row:
            return [Part(range(column, column + 1)) for column in range(size)]
        if self.has_function:
            return [Part(hand) for hand in self.draw.hands if hand]
        cuts = {0, size, *(span.start for span in spans), *(span.stop for span in spans)}
        parts = defaultdict(list)
        for start, stop in pairwise(sorted(cuts)):
            parts[tuple([start in span for span in spans])].append(range(start, stop))
        return [Part(*each) for each in parts.values()]

    @cached_property
    def watched(self) -> list[Part]:
        """The parts that a gauge reads. The others can be dealt last, always in as many ways."""
        spans = {gauge.columns for gauge in self.gauges}
        return [part for part in self.parts if any(part[0] in span for span in spans)]

    @property
    def in_ring(self) -> "Layout":
        """The same, with any formulas as sympy's polynomials, which are far quicker."""
        return self._with_polynomials if self.is_symbolic else self

    @cached_property
    def _with_polynomials(self) -> "Layout":
        import sympy

        _, polynomials = sympy.sring([group.copies for group in self.groups], domain=sympy.QQ)
        layout, pairs = copy.copy(self), zip(self.groups, polynomials, strict=True)
        layout.groups = [Group(group.cards, copies) for group, copies in pairs]
        layout.deck_size = sum(polynomials)
        return layout

    @staticmethod
    def as_usual(ways: Any) -> Any:
        """Ways that were counted `in_ring`, as a number or a sympy expression."""
        return ways if type(ways) is int else ways.as_expr()

    @property
    def bits(self) -> float:
        """The length of the number of ways to fill the watched parts."""
        sizes = list(map(len, self.watched))
        if self.is_symbolic or self.draw.replace:
            return sum(sizes) * (1 if self.is_symbolic else math.log2(self.deck_size or 1))
        return int(self.all_ways(self.watched)).bit_length()

    @property
    def outcome_work(self) -> float:
        return sum(map(work_of, self.expressions))

    def all_ways(self, parts: Sequence[Part] | None = None) -> Count:
        """The number of equally likely ways to fill the parts, or some of them."""
        left, ways = self.deck_size, 1
        if self.draw.replace:
            places = self.draw.size if parts is None else sum(map(len, parts))
            return self.ways_to_fill(left, places)
        for part in self.parts if parts is None else parts:
            ways *= self.ways_to_fill(left, len(part))
            left -= len(part)
        return ways

    def ways_to_fill(self, copies: Count, places: int) -> Count:
        """The ways to fill places of one part from so many cards."""
        if self.draw.replace:
            return copies**places if places else 1
        if type(copies) is int:
            return math.comb(copies, places)
        falling: Any = math.prod(copies - taken for taken in range(places))
        ways: Count = falling / math.factorial(places) if places else 1
        return ways

    def ways_to_take(self, copies: Count, taken: int, free_places: int) -> Count:
        """The ways to put `taken` cards of a group with `copies` left into a part."""
        ways = self.ways_to_fill(copies, taken)
        return ways * math.comb(free_places, taken) if self.draw.replace else ways

    def most_in_a_part(self, copies: Count) -> int:
        return self.draw.size if self.draw.replace or type(copies) is not int else copies

    def outcome(self, states: Sequence[int]) -> tuple[Outcome, ...]:
        readings = {
            leaf: gauge.value(state)
            for leaf, gauge, state in zip(self.leaves, self.gauges, states, strict=True)
        }
        return tuple(expression.evaluate(readings) for expression in self.expressions)

    def columns(self, readings: Mapping[Leaf, Sequence[Outcome]], rows: int) -> list[Sequence[Any]]:
        """Each expression's values, from a column of readings for each leaf."""
        return [values_of(expression, readings, rows) for expression in self.expressions]

    def outcomes(self, rows: "Ints") -> "Batch":
        """The outcome of each row of card indexes."""
        import numpy as np

        from cardmath.chance.sampling import Batch, distinct_rows

        read = [gauge.read(rows) for gauge in self.gauges] or [np.zeros(len(rows), dtype=np.int8)]
        states, which = distinct_rows(np.column_stack(read))
        readings = {
            leaf: list(map(gauge.value, column))
            for leaf, gauge, column in zip(
                self.leaves, self.gauges, states.T.tolist(), strict=False
            )
        }
        return Batch(list(zip(*self.columns(readings, len(states)), strict=True)), which)

    def outcomes_of_deals(self, deals: Sequence[Sequence[int]]) -> list[tuple[Outcome, ...]]:
        """The outcome of each deal, given as groups in the order of the parts."""
        functions = [gauge for gauge in self.gauges if isinstance(gauge, FunctionGauge)]
        if functions and len(functions) == len(self.gauges):  # each group is then one card
            rows = [list(map(self.draw.cards.__getitem__, deal)) for deal in deals]
            results = {
                leaf: list(map(gauge.result, rows))
                for leaf, gauge in zip(self.leaves, functions, strict=True)
            }
            return list(zip(*self.columns(results, len(deals)), strict=True))
        return self._outcomes_in_numpy(deals)

    def _outcomes_in_numpy(self, deals: Sequence[Sequence[int]]) -> list[tuple[Outcome, ...]]:
        import numpy as np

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
        if self._is_a_row or len(self.parts) == self.draw.size:
            return _sequences(room, self.draw.size)
        hands = 1.0
        for part in self.parts:
            hands = min(PLENTY, hands * _selections(room, len(part)))
        return hands if self.draw.replace or self.is_symbolic else min(hands, self.all_ways())


def _selections(room: list[int], size: int) -> float:
    """In how many ways `size` cards split among groups that hold at most `room` each."""
    if min(room, default=0) >= size:
        return min(math.comb(size + len(room) - 1, min(size, len(room) - 1, 60)), PLENTY)
    size = min(size, sum(room) - size)
    ways = [1] + [0] * size
    for most in room:
        sums = list(accumulate(ways))
        ways = sums[: most + 1] + [a - b for a, b in zip(sums[most + 1 :], sums, strict=False)]
        if max(ways) > PLENTY:
            return PLENTY
    return ways[size]


def _sequences(room: list[int], size: int) -> float:
    """How many rows of `size` cards there are, from groups that hold at most `room` each."""
    if min(room, default=0) >= size:
        return min(int(len(room) ** min(size, 60)), PLENTY)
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
