"""Exact answers whose outcomes are whole numbers that go on for ever, as a wait's do."""

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NoReturn

from cardmath.arguments import as_fraction, as_typed, is_number, is_symbolic, needs_numbers
from cardmath.chance.answers.exact_numbers import Exact, is_formula, nearly, tidy
from cardmath.chance.answers.unlisted import MOST_NAMED, Unlisted, numbers_named
from cardmath.chance.values import Arrays, Numeric
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_LISTED, FEWEST_LISTED, UNLISTED_CHANCE = 200, 4, 1e-4
MOST_BITS, LONGEST_ARRAY, MOST_ADDED = 1_000_000, 2_000_000, 600
LOST_IN_A_FLOAT = 1e-18


class EndlessDistribution(Unlisted):
    """Whole numbers from `least` up. A subclass gives `mean`, `variance` and `within`."""

    least: int
    longest_array = MOST_NAMED  # of chances that are each worked out exactly

    def within(self, most: int) -> Exact:
        """The chance of `most` or less, for a `most` from `least` up."""
        raise NotImplementedError

    def beyond(self, most: int) -> float:
        """The chance of more than `most`, as a float."""
        return float(nearly(1 - self.at_most(most)))

    def refuse(self) -> NoReturn:
        raise NoExactAnswerError(say("waiting.endless"))

    def plus(self, other: Unlisted) -> Unlisted:
        return EndlessSum(self, other) if isinstance(other, EndlessDistribution) else self.refuse()

    @cached_property
    def first_few(self) -> dict[int, Exact]:
        """The start of the table, for showing beside the chance of all the rest."""
        chances, so_far = {}, Fraction()
        for outcome in range(self.least, self.least + MOST_LISTED):
            so_far, before = self.within(outcome), so_far
            chances[outcome] = tidy(so_far - before)
            if is_formula(so_far):
                is_enough = len(chances) == FEWEST_LISTED and bool(so_far.free_symbols)
                is_enough = is_enough or (so_far.is_number and so_far > 1 - UNLISTED_CHANCE)
            else:
                is_long = so_far.denominator.bit_length() * self.least > MOST_BITS // 10
                is_enough = is_long or so_far > 1 - UNLISTED_CHANCE
            if is_enough:
                break
        return chances

    def reach(self, rest: float) -> int:
        """The least outcome for which a larger one has a chance under `rest`."""
        return self._first(lambda outcome: self.beyond(outcome) < rest)

    def quantile(self, share: Numeric) -> Exact:
        if share == 1:
            self.refuse()

        def is_reached(outcome: int) -> bool:
            rest = self.beyond(outcome)
            if math.isclose(rest, 1 - share):  # too close for floats to settle
                return bool(nearly(self.at_most(outcome)) >= share)
            return bool(rest < 1 - share)

        return Fraction(self._first(is_reached))

    def _first(self, holds: Callable[[int], bool]) -> int:
        span = 1
        while not holds(self.least + span):
            span *= 2
        return self.least + bisect_left(range(self.least, self.least + span), True, key=holds)

    def to_numpy(self) -> Arrays:
        """The outcomes and their chances, until what is left is too small to show in a float."""
        import numpy as np

        if (last := self.reach(LOST_IN_A_FLOAT)) - self.least >= self.longest_array:
            self.refuse()
        outcomes = np.arange(self.least, last + 1)
        return outcomes, self.floats(outcomes)

    def floats(self, outcomes: "NDArray[np.integer]") -> "NDArray[np.float64]":
        """The chances of consecutive outcomes, from `least` up."""
        import numpy as np

        return -np.diff([1, *map(self.beyond, outcomes.tolist())])

    def at_most(self, bound: Numeric) -> Exact:
        most = math.floor(nearly(bound))
        return tidy(self.within(most)) if most >= self.least else Fraction()

    def at_least(self, bound: Numeric) -> Exact:
        return tidy(1 - self.at_most(math.ceil(nearly(bound)) - 1))

    def chance(self, test: object) -> Exact:
        if isinstance(test, range) and test.step == 1:
            last = max(test.start, test.stop) - 1
            return tidy(self.at_most(last) - self.at_most(test.start - 1))
        return super().chance(test)

    def __getitem__(self, outcome: object) -> Exact:
        if is_symbolic(outcome):
            raise needs_numbers(outcome)
        if outcome not in self:
            return Fraction()
        last = int(as_fraction(outcome))
        return tidy(self.at_most(last) - self.at_most(last - 1))

    def __contains__(self, outcome: object) -> bool:
        return is_number(outcome) and as_typed(outcome) % 1 == 0 and as_typed(outcome) >= self.least

    def __repr__(self) -> str:
        first = range(self.least, self.least + FEWEST_LISTED)
        return f"Distribution({{{', '.join(f'{x}: {self[x]}' for x in first)}, ...}})"


class EndlessSum(EndlessDistribution):
    """Of the sum of two independent ones."""

    def __init__(self, first: EndlessDistribution, second: EndlessDistribution) -> None:
        self.least, self._parts = first.least + second.least, (first, second)
        self._within = cache(first.within), cache(second.within)

    @property
    def mean(self) -> Exact:
        return tidy(sum(part.mean for part in self._parts))

    @property
    def variance(self) -> Exact:
        return tidy(sum(part.variance for part in self._parts))

    def within(self, most: int) -> Exact:
        if most - self.least > MOST_ADDED:
            raise NoExactAnswerError(say("draw.too_much_work"))
        (first, second), least = self._within, self._parts[0].least
        values = range(least, least + most - self.least + 1)
        steps = pairwise([0, *map(first, values)])
        total: Exact = sum(
            (b - a) * second(most - x) for x, (a, b) in zip(values, steps, strict=True)
        )
        return total.expand() if is_formula(total) else total


class UntilHits(EndlessDistribution):
    """The tries that it takes to get `hits` hits, when each try is a hit with chance `hit`."""

    longest_array = LONGEST_ARRAY

    def __init__(self, hits: int, hit: Exact) -> None:
        self.least, self.hit = hits, hit

    @property
    def mean(self) -> Exact:
        return tidy(self.least / self.hit)

    @property
    def variance(self) -> Exact:
        return tidy(self.least * (1 - self.hit) / self.hit**2)

    def plus(self, other: Unlisted) -> Unlisted:
        if isinstance(other, UntilHits) and other.hit == self.hit:
            return UntilHits(self.least + other.least, self.hit)
        return super().plus(other)

    def within(self, most: int) -> Exact:
        """One less the chance that so many tries hold too few hits."""
        hit, hits = self.hit, self.least
        good, size = (hit, 1) if is_formula(hit) else hit.as_integer_ratio()
        if most * size.bit_length() > MOST_BITS:
            raise NoExactAnswerError(say("draw.too_much_work"))
        short = sum(
            math.comb(most, found) * good**found * (size - good) ** (hits - 1 - found)
            for found in range(hits)
        )
        return 1 - short * (size - good) ** (most - hits + 1) / Fraction(size**most)

    def beyond(self, most: int) -> float:
        if most < self.least:
            return 1.0
        log_hit, log_miss = self._logs
        log_term, terms = most * log_miss, []
        for found in range(self.least):
            terms.append(math.exp(log_term))
            log_term += math.log((most - found) / (found + 1)) + log_hit - log_miss
        return math.fsum(terms)

    @cached_property
    def _logs(self) -> tuple[float, float]:
        hit, miss = nearly(self.hit), nearly(1 - self.hit)
        if hit < miss:
            return math.log(hit), math.log1p(-hit)
        return math.log1p(-miss), math.log(miss.numerator) - math.log(miss.denominator)

    def floats(self, outcomes: "NDArray[np.integer]") -> "NDArray[np.float64]":
        import numpy as np

        hits, (log_hit, log_miss) = self.least, self._logs
        log_orders = np.cumsum(np.log(np.append(1, outcomes[:-1] / (outcomes[1:] - hits))))
        return np.asarray(np.exp(log_orders + hits * log_hit + (outcomes - hits) * log_miss))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UntilHits) and (self.least, self.hit) == (other.least, other.hit)


def named_outcomes(test: object) -> list[int]:
    """The whole numbers that a test names. A function would have to be tried on all of them."""
    if (named := numbers_named(test)) is None:
        raise NoExactAnswerError(say("waiting.endless"))
    return [each for each in named if type(each) is int]
