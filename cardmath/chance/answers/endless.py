"""The exact answer to a wait that has no limit, and so has endlessly many outcomes."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from cardmath.arguments import as_fraction, as_typed, is_number
from cardmath.chance.answers.distribution import Distribution, printable
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

MOST_LISTED, UNLISTED_CHANCE = 200, Fraction(1, 10_000)
MOST_BITS, MOST_NAMED = 1_000_000, 5_000


class EndlessDistribution(Distribution):
    """Knows the chance of every whole number from `first` up. Iterating gives only the first ones.

    `within(n)` is the chance of n or less. Each further try makes it `bits` longer to write.
    """

    def __init__(
        self,
        first: int,
        within: Callable[[int], Fraction],
        moments: tuple[Fraction, Fraction],
        bits: int,
    ) -> None:
        self._first, self._within, self._moments, self._bits = first, within, moments, bits
        self._chances, so_far = {}, Fraction()
        for tries in range(first, first + MOST_LISTED):
            so_far, before = within(tries), so_far
            self._chances[tries] = printable(so_far - before)
            if 1 - so_far < UNLISTED_CHANCE or tries * bits * first > MOST_BITS // 10:
                break

    @property
    def mean(self) -> Fraction:
        return self._moments[0]

    @property
    def variance(self) -> Fraction:
        return self._moments[1]

    def at_most(self, bound: Any) -> Fraction:
        tries = math.floor(as_fraction(bound))
        if tries * self._bits > MOST_BITS:
            raise NoExactAnswerError(say("draw.too_much_work"))
        return printable(self._within(tries)) if tries >= self._first else Fraction()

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
        return (
            is_number(outcome) and as_typed(outcome) % 1 == 0 and as_typed(outcome) >= self._first
        )

    def __repr__(self) -> str:
        pairs = ", ".join(f"{tries}: {chance}" for tries, chance in list(self.items())[:4])
        return f"Distribution({{{pairs}, ...}})"


def named_outcomes(test: Any) -> list[int]:
    """The whole numbers that a test names. A function would have to be tried on all of them."""
    if callable(test) or (isinstance(test, range) and test[MOST_NAMED:]):
        raise NoExactAnswerError(say("waiting.endless"))
    named = map(as_typed, test if isinstance(test, set | list | range) else [test])
    return sorted({int(each) for each in named if is_number(each) and each % 1 == 0})
