"""The exact distribution of how many steps a process takes."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import Exact, as_exact, nearly, tidy
from cardmath.chance.chains.equations import Equations
from cardmath.chance.chains.process import MOST_EFFORT, Process
from cardmath.chance.values import Count, Numeric
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

if TYPE_CHECKING:
    from cardmath.chance.sampling import Floats

MOST_IN_A_MATRIX, MOST_KEPT = 800, 2_000
LARGEST_QUANTILE = 10**6  # past this, floats cannot tell one step from the next

Share = tuple[Count, Count]  # a weight and its whole. Each step's whole divides the next step's.


def table_of(going: Iterable[Share]) -> Distribution:
    """From the share that goes on after 0 steps, 1 step and so on. What is left stops next."""
    shares = list(going)
    last = shares[-1][1]
    if all(type(x) is int for share in shares for x in share):
        left = [last, *(weight * (last // whole) for weight, whole in shares), 0]
        ways = {steps: a - b for steps, (a, b) in enumerate(pairwise(left)) if a != b}
        return Distribution.of_ways(ways, last)
    left = [1, *(as_exact(weight) / whole for weight, whole in shares), 0]
    return Distribution({steps: tidy(a - b) for steps, (a, b) in enumerate(pairwise(left))})


class Survival:
    """The chance that a process is still going. Asking for one step more carries on from there."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._known: dict[int, Share] = {}
        self._shares: Iterator[tuple[int, Share]] = iter(())
        self._reached = -1

    def after(self, steps: int) -> Exact:
        if steps not in self._known:
            if not 0 <= self._reached < steps <= MOST_KEPT:
                self._shares = enumerate(self._process.going(max(steps, MOST_KEPT), steps))
            self._reached = -1  # until it is sure that nothing was refused on the way
            for step, share in self._shares:
                if step <= MOST_KEPT or step >= steps - 1:
                    self._known[step] = share
                if step == steps:
                    self._reached = step
                    break
        weight, whole = self._known.get(steps, (0, 1))
        return as_exact(weight) / whole


class BoundedLength(Distribution):
    """With no loop there is a longest way. The table is made only if it is read."""

    def __init__(self, process: Process, equations: Equations) -> None:
        self._process, self._equations = process, equations

    def __getattr__(self, name: str) -> Any:
        if name not in ("weights", "whole"):
            raise AttributeError(name)
        table = table_of(self._process.going(len(self._process.states)))
        self.weights, self.whole = table.weights, table.whole
        return getattr(table, name)

    @property
    def mean(self) -> Exact:
        return self._equations.mean

    @property
    def variance(self) -> Exact:
        return self._equations.variance

    def __repr__(self) -> str:
        return repr(Distribution.of_ways(self.weights, self.whole))


class EndlessLength(EndlessDistribution):
    """A loop can be gone round any number of times."""

    def __init__(self, process: Process, equations: Equations, survival: Survival) -> None:
        self._process, self._equations, self._survival = process, equations, survival
        self.least, layer, seen = 0, set(process.start), set(process.start)
        while not any(process.has_ended[state] for state in layer):
            layer = {after for state in layer for after in process.row(state)} - seen
            self.least += 1
            seen |= layer

    @property
    def mean(self) -> Exact:
        return self._equations.mean

    @property
    def variance(self) -> Exact:
        return self._equations.variance

    def within(self, most: int) -> Exact:
        return 1 - self._survival.after(most)

    def quantile(self, share: Numeric) -> Exact:
        if (steps := super().quantile(share)) > LARGEST_QUANTILE:
            raise NoExactAnswerError(say("chain.too_many_steps", steps=f"{int(steps):,}"))
        return steps

    def beyond(self, most: int) -> float:
        """By squaring the matrix of moves, in floats."""
        if most < self.least or len(self._process.states) > MOST_IN_A_MATRIX:
            return super().beyond(most)
        if most > MOST_EFFORT**2:
            raise NoExactAnswerError(say("chain.too_many_steps", steps=f"{most:,}"))
        chances, squares = self._in_floats
        for power in range(most.bit_length()):
            if power == len(squares):
                squares.append(squares[-1] @ squares[-1])
            if most >> power & 1:
                chances = chances @ squares[power]
        return float(chances.sum())

    @cached_property
    def _in_floats(self) -> tuple["Floats", list["Floats"]]:
        import numpy as np

        process, size = self._process, len(self._process.states)
        matrix = np.zeros((size + 1, size))
        for state, row in enumerate([*map(process.row, range(size)), process.start]):
            whole = sum(row.values())
            for after, weight in row.items():
                if not process.has_ended[after]:
                    matrix[state, after] = nearly(as_exact(weight) / whole)
        return matrix[-1], [matrix[:-1]]
