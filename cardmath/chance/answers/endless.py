"""The exact answer to a wait that has no limit, and so has endlessly many outcomes."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from cardmath.arguments import as_fraction, as_typed, is_number
from cardmath.chance.answers.distribution import Distribution, printable
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_LISTED, UNLISTED_CHANCE = 200, Fraction(1, 10_000)
MOST_BITS, MOST_NAMED, LONGEST_ARRAY = 1_000_000, 5_000, 2_000_000
LOST_IN_A_FLOAT = 1e-18


class EndlessDistribution(Distribution):
    """The tries that it takes to get `hits` hits, when each try is a hit with chance `hit`.

    It knows the chance of every outcome. A loop over them would never end, so it is refused.
    """

    def __init__(self, hits: int, hit: Fraction) -> None:
        self._hits, self._hit = hits, hit
        self._bits = hit.denominator.bit_length()  # each try makes a chance this much longer

    @property
    def mean(self) -> Fraction:
        return self._hits / self._hit

    @property
    def variance(self) -> Fraction:
        return self._hits * (1 - self._hit) / self._hit**2

    @cached_property
    def first_few(self) -> dict[int, Fraction]:
        """The start of the table, for showing beside the chance of all the rest."""
        chances, so_far = {}, Fraction()
        for tries in range(self._hits, self._hits + MOST_LISTED):
            so_far, before = self._within(tries), so_far
            chances[tries] = printable(so_far - before)
            if 1 - so_far < UNLISTED_CHANCE or tries * self._bits * self._hits > MOST_BITS // 10:
                break
        return chances

    def _within(self, tries: int) -> Fraction:
        """One less the chance that so many tries hold too few hits."""
        (good, size), hits = self._hit.as_integer_ratio(), self._hits
        short = sum(
            math.comb(tries, found) * good**found * (size - good) ** (hits - 1 - found)
            for found in range(hits)
        )
        return 1 - Fraction(short * (size - good) ** (tries - hits + 1), size**tries)

    def beyond(self, tries: int) -> float:
        """The chance of a longer wait, as a float. It is quick for any number of tries."""
        if tries < self._hits:
            return 1.0
        log_hit, log_miss = self._logs
        log_term, terms = tries * log_miss, []
        for found in range(self._hits):
            terms.append(math.exp(log_term))
            log_term += math.log((tries - found) / (found + 1)) + log_hit - log_miss
        return math.fsum(terms)

    def reach(self, rest: float) -> int:
        """The fewest tries for which a longer wait has a chance under `rest`."""
        high = self._hits
        while self.beyond(high) >= rest:
            high *= 2
        return bisect_left(range(high), True, key=lambda tries: self.beyond(tries) < rest)

    @cached_property
    def _logs(self) -> tuple[float, float]:
        hit, miss = self._hit, 1 - self._hit
        if hit < miss:
            return math.log(hit), math.log1p(-hit)
        return math.log1p(-miss), math.log(miss.numerator) - math.log(miss.denominator)

    def to_numpy(self) -> "tuple[NDArray[Any], NDArray[np.float64]]":
        """The outcomes and their chances, until what is left is too small to show in a float."""
        import numpy as np

        hits, last, (log_hit, log_miss) = self._hits, self.reach(LOST_IN_A_FLOAT), self._logs
        if last - hits >= LONGEST_ARRAY:
            raise NoExactAnswerError(say("waiting.endless"))
        tries = np.arange(hits, last + 1)
        log_orders = np.cumsum(np.log(np.append(1, tries[:-1] / (tries[1:] - hits))))
        return tries, np.exp(log_orders + hits * log_hit + (tries - hits) * log_miss)

    def at_most(self, bound: Any) -> Fraction:
        tries = math.floor(as_fraction(bound))
        if tries * self._bits > MOST_BITS:
            raise NoExactAnswerError(say("draw.too_much_work"))
        return printable(self._within(tries)) if tries >= self._hits else Fraction()

    def at_least(self, bound: Any) -> Fraction:
        return printable(1 - self.at_most(math.ceil(as_fraction(bound)) - 1))

    def chance(self, test: Any) -> Fraction:
        if isinstance(test, range) and test.step == 1:
            last = max(test.start, test.stop) - 1
            return printable(self.at_most(last) - self.at_most(test.start - 1))
        return printable(sum((self[tries] for tries in named_outcomes(test)), Fraction()))

    def given(self, test: Any) -> Distribution:
        return Distribution({tries: self[tries] for tries in named_outcomes(test)})

    def map(self, function: Callable[[Any], Any]) -> NoReturn:
        raise NoExactAnswerError(say("waiting.endless"))

    def __getitem__(self, outcome: Any) -> Fraction:
        if outcome not in self:
            return Fraction()
        return printable(self.at_most(outcome) - self.at_most(outcome - 1))

    def __contains__(self, outcome: object) -> bool:
        return is_number(outcome) and as_typed(outcome) % 1 == 0 and as_typed(outcome) >= self._hits

    def __iter__(self) -> Iterator[Any]:
        raise NoExactAnswerError(say("waiting.endless"))

    def __len__(self) -> int:
        raise NoExactAnswerError(say("waiting.endless"))

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EndlessDistribution):
            return False
        return (self._hits, self._hit) == (other._hits, other._hit)

    def __repr__(self) -> str:
        pairs = ", ".join(
            f"{tries}: {chance}" for tries, chance in list(self.first_few.items())[:4]
        )
        return f"Distribution({{{pairs}, ...}})"


def named_outcomes(test: Any) -> list[int]:
    """The whole numbers that a test names. A function would have to be tried on all of them."""
    if callable(test) or (isinstance(test, range) and test[MOST_NAMED:]):
        raise NoExactAnswerError(say("waiting.endless"))
    named = map(as_typed, test if isinstance(test, set | frozenset | list | range) else [test])
    return sorted({int(each) for each in named if is_number(each) and each % 1 == 0})
