"""An endless distribution, given that some of its first outcomes did not happen."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import NoReturn

from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import Exact, tidy


class Thinned(EndlessDistribution):
    def __init__(self, base: EndlessDistribution, dropped: Iterable[int]) -> None:
        self._base, self._dropped = base, {outcome: base[outcome] for outcome in dropped}
        self._kept = Fraction(1) - sum(self._dropped.values())
        self.least = next(x for x in count(base.least) if x not in self._dropped)

    def refuse(self) -> NoReturn:
        self._base.refuse()

    @property
    def mean(self) -> Exact:
        lost = sum(x * chance for x, chance in self._dropped.items())
        return tidy((self._base.mean - lost) / self._kept)

    @property
    def variance(self) -> Exact:
        lost = sum(x * x * chance for x, chance in self._dropped.items())
        squares = self._base.variance + self._base.mean**2 - lost
        return tidy(squares / self._kept - self.mean**2)

    def within(self, most: int) -> Exact:
        lost = sum(chance for x, chance in self._dropped.items() if x <= most)
        return (self._base.within(most) - lost) / self._kept
