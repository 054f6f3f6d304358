"""Solve a process's first-step equations exactly, by eliminating one state after another."""

import heapq
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cached_property

from cardmath.chance.answers.exact_numbers import Exact, tidy
from cardmath.chance.chains.process import Process, Row
from cardmath.chance.values import Count
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import work_limit

MOST_WORK = work_limit(3_000_000)  # in steps of about a microsecond
MOST_BITS = 10**9  # in all the unknowns together


class Equations:
    """For each state s that goes on, `pivots[s] × x[s] = b[s] + Σ ahead[s][t] × x[t]`.

    Where no state comes back after it is left, they are solved in whole numbers, all `scale`
    times too large. That is far quicker than fractions, which cancel at every step.
    """

    def __init__(self, process: Process) -> None:
        process.check_all()
        self._work = 0.0
        self._number, self._formula = _arithmetic(process)
        going = [n for n, has_ended in enumerate(process.has_ended) if not has_ended]
        self._start, self._rows = process.start, {n: process.row(n) for n in going}
        if process.is_symbolic:
            self._start = self._converted(self._start)
            self._rows = {n: self._converted(row) for n, row in self._rows.items()}
        self._wholes = {n: sum(row.values()) for n, row in self._rows.items()}
        self._pivots = {n: self._wholes[n] - row.get(n, 0) for n, row in self._rows.items()}
        self._ahead = {
            n: {t: weight for t, weight in row.items() if t != n and t in self._rows}
            for n, row in self._rows.items()
        }
        self._behind: dict[int, Row] = {}  # the rows that each state was eliminated from
        self._order, scales = self._in_order()
        is_one_way = len(self._order) == len(going)
        self.has_loops = not is_one_way or any(n in row for n, row in self._rows.items())
        self._scale, self._divide = 1, operator.truediv
        if is_one_way and not process.is_symbolic:
            if sum(scale.bit_length() for scale in scales) * len(going) > MOST_BITS:
                raise _too_much_work()
            self._scale, self._divide = math.prod(scales), operator.floordiv
        else:
            self._pivots = self._pivots if process.is_symbolic else self._converted(self._pivots)
            self._eliminate(set(going) - set(self._order))

    def _converted(self, row: Row) -> Row:
        return {state: self._number(weight) for state, weight in row.items()}

    def _in_order(self) -> tuple[list[int], list[int]]:
        """The states that no loop leads to, by layers, and a multiple of each layer's pivots."""
        entries = Counter(after for row in self._ahead.values() for after in row)
        order, scales, layer = [], [], [state for state in self._ahead if not entries[state]]
        while layer:
            order += layer
            pivots = {self._pivots[state] for state in layer}
            scales.append(math.lcm(*pivots) if self._number is Fraction else 1)
            left, layer = layer, []
            for after in (after for state in left for after in self._ahead[state]):
                entries[after] -= 1
                if not entries[after]:
                    layer.append(after)
        return order, scales

    def _eliminate(self, states: set[int]) -> None:
        """Take first the state that makes the fewest new terms, which is Markowitz's rule."""
        ahead, pivots, leading = self._ahead, self._pivots, defaultdict(set)
        for state in states:
            for after in ahead[state]:
                leading[after].add(state)
        queue = sorted((len(leading[state]) * len(ahead[state]), state) for state in states)
        while queue:
            terms, state = heapq.heappop(queue)
            if state not in states or terms != len(leading[state]) * len(ahead[state]):
                continue
            self._spend(2 * terms + 2, pivots[state], repeated=math.isqrt(terms) / 3)
            states.remove(state)
            self._order.append(state)
            self._behind[state] = {before: ahead[before].pop(state) for before in leading[state]}
            for before, weight in self._behind[state].items():
                share, row = weight / pivots[state], ahead[before]
                for after, onward in ahead[state].items():
                    if after == before:
                        pivots[before] -= share * onward
                    else:
                        row[after] = row.get(after, 0) + share * onward
                        leading[after].add(before)
            for after in ahead[state]:
                leading[after].remove(state)
            for other in {*leading[state], *ahead[state]}:
                heapq.heappush(queue, (len(leading[other]) * len(ahead[other]), other))

    def _spend(self, operations: int, value: object, repeated: float = 0) -> None:
        """Counts work on numbers as long as `value`. At least `repeated` times as much is ahead."""
        if isinstance(value, Fraction):
            cost = operations * (2 + value.denominator.bit_length() ** 2 / 500_000)
        else:
            terms = len(getattr(value, "numer", ())) + len(getattr(value, "denom", ()))
            cost = operations * (60 + 5 * terms + terms**2 / 8 if terms else 5_000)
        self._work += cost
        if self._work + cost * repeated > MOST_WORK:
            raise _too_much_work()

    def _solved(self, given: Row, backwards: bool = False) -> Row:
        """`scale` times the unknowns. `backwards` solves the equations of the reversed arrows."""
        first, second = (self._ahead, self._behind) if backwards else (self._behind, self._ahead)
        values = {state: given.get(state, 0) * self._scale for state in self._order}
        divide, pivots, self._work = self._divide, self._pivots, 0
        is_whole = divide is operator.floordiv
        for state in self._order:
            if row := first.get(state):
                share = divide(values[state], pivots[state])
                for other, weight in row.items():
                    values[other] += weight * share
                if not is_whole:
                    self._spend(len(row), share)
        for state in reversed(self._order):
            row = second.get(state, {})
            later = sum([weight * values[other] for other, weight in row.items()])
            values[state] = divide(values[state] + later, pivots[state])
            if not is_whole:
                self._spend(len(row), values[state])
        return values

    def _exact(self, value: object, scales: int = 1) -> Exact:
        return tidy(self._formula(value, self._scale**scales))

    def _from_the_start(self, values: Row, scales: int = 1) -> Exact:
        weighed = sum(weight * values.get(state, 0) for state, weight in self._start.items())
        return tidy(self._formula(weighed, self._scale**scales * sum(self._start.values())))

    @cached_property
    def _means(self) -> Row:
        return self._solved(self._wholes)

    def mean_from(self, state: int) -> Exact:
        return self._exact(self._means.get(state, 0))

    @cached_property
    def mean(self) -> Exact:
        return self._from_the_start(self._means)

    @cached_property
    def variance(self) -> Exact:
        """N² = 2N − 1 + (N − 1)², and N − 1 is the wait from the next state."""
        given = {n: self._wholes[n] * (2 * mean - self._scale) for n, mean in self._means.items()}
        return tidy(self._from_the_start(self._solved(given), 2) - self.mean**2)

    def chances_to_reach(self, ends: Collection[int]) -> Callable[[int], Exact]:
        """From each state, the chance to end in one of these."""
        given = {n: sum(row[t] for t in row if t in ends) for n, row in self._rows.items()}
        values = self._solved(given)
        return lambda n: self._exact(values[n]) if n in values else Fraction(n in ends)

    def ends(self) -> dict[int, Exact]:
        """The chance of each end. One pass backwards finds them all, from the visits to states."""
        weights = defaultdict(int, {n: x * self._scale for n, x in self._start.items()})
        for state, visits in self._solved(self._start, backwards=True).items():
            for after, weight in self._rows[state].items():
                if after not in self._rows:
                    weights[after] += visits * weight
        whole = self._scale * sum(self._start.values())
        return {n: self._formula(x, whole) for n, x in weights.items() if n not in self._rows}


def _arithmetic(process: Process) -> tuple[Callable[[Count], object], Callable[..., Exact]]:
    """How to make a weight into a number that divides exactly, and a ratio into an answer."""
    if not process.is_symbolic:
        return Fraction, Fraction
    import sympy

    rows = [process.start, *map(process.row, range(len(process.states)))]
    weights = list({sympy.S.One * weight for row in rows for weight in row.values()})
    field, numbers = sympy.construct_domain(weights, field=True)
    converted = dict(zip(weights, numbers, strict=True))
    return (
        lambda weight: converted[sympy.S.One * weight],
        lambda top, bottom: field.to_sympy(field.one * top / bottom),
    )


def _too_much_work() -> NoExactAnswerError:
    return NoExactAnswerError(say("chain.too_many_equations"))
