"""Exact answers with too many outcomes to list. They answer from a formula."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, NoReturn

from cardmath.arguments import as_typed, is_number
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import (
    Exact,
    as_exact,
    is_amount,
    nearly,
    tidy,
)
from cardmath.chance.values import Arrays, Number, Numeric, Outcome
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

if TYPE_CHECKING:
    pass

MOST_NAMED = 5_000


def numbers_named(test: object) -> list[Number] | None:
    """None for a function, which would have to be tried on all outcomes, or a very long range."""
    if callable(test) or (isinstance(test, range) and test[MOST_NAMED:]):
        return None
    named = map(as_typed, test if isinstance(test, set | frozenset | list | range) else [test])
    return sorted({x if x % 1 else int(x) for x in named if is_number(x)})


class Unlisted(Distribution):
    """A subclass gives `mean`, `variance`, `quantile`, `at_most` and the chance of one outcome."""

    is_listed = False

    def refuse(self) -> NoReturn:
        raise NoExactAnswerError(say("variable.unlisted"))

    def moved(self, factor: Exact, shift: Exact = 0) -> "Unlisted":
        """Of `factor` × X + `shift`."""
        return self if (factor, shift) == (1, 0) else Moved(self, factor, Distribution({shift: 1}))

    def plus(self, other: "Unlisted") -> "Unlisted":
        """Of the sum with an independent variable."""
        self.refuse()

    def at_least(self, bound: Numeric) -> Exact:
        return tidy(1 - self.at_most(bound) + self[bound])

    def chance(self, test: object) -> Exact:
        return tidy(sum(self._chances_of(test).values()))

    def given(self, test: object) -> Distribution:
        return Distribution(self._chances_of(test))

    def _chances_of(self, test: object) -> dict[Outcome, Exact]:
        named = numbers_named(test)
        return self.refuse() if named is None else {each: self[each] for each in named}

    def __contains__(self, outcome: object) -> bool:
        return bool(self[outcome] != 0)

    def __iter__(self) -> NoReturn:
        self.refuse()

    def __len__(self) -> int:
        self.refuse()

    def __bool__(self) -> bool:
        return True

    def to_numpy(self) -> Arrays:
        self.refuse()

    def __eq__(self, other: object) -> bool:
        return self is other

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean}, variance={self.variance})"


class Moved(Unlisted):
    """Of `factor` × X + Y, where X is unlisted, and Y is listed and independent of it."""

    def __init__(self, base: Unlisted, factor: Exact, offsets: Distribution) -> None:
        self.base, self.factor, self.offsets = base, factor, offsets
        self.is_continuous = base.is_continuous

    @property
    def mean(self) -> Exact:
        return tidy(self.factor * self.base.mean + self.offsets.mean)

    @property
    def variance(self) -> Exact:
        return tidy(self.factor**2 * self.base.variance + self.offsets.variance)

    def quantile(self, share: Numeric) -> Exact:
        if len(self.offsets) > 1:
            return self._sought(share)
        if nearly(self.factor) > 0:
            return tidy(self.factor * self.base.quantile(share) + self.offsets.mean)
        value = self.base.quantile(1 - share)
        if not self.is_continuous and self.base.at_most(value) == 1 - share:
            value = self.base.quantile(1 - share + Fraction(1, 10**40))
        return tidy(self.factor * value + self.offsets.mean)

    def _sought(self, share: Numeric) -> Exact:
        """Floats say which outcome it is, and the exact chances confirm it."""
        outcomes, chances = self.to_numpy()
        near = int(chances.cumsum().searchsorted(float(share)))
        candidates = map(as_exact, outcomes[max(0, near - 1) : near + 2].tolist())
        found = next((x for x in candidates if nearly(self.at_most(x)) >= share), None)
        is_least = found is not None and nearly(1 - self.at_least(found)) < share
        return found if is_least else self.refuse()

    def at_most(self, bound: Numeric) -> Exact:
        rises = nearly(self.factor) > 0
        return self._for_each_offset(self.base.at_most if rises else self.base.at_least, bound)

    def __getitem__(self, outcome: object) -> Exact:
        if not is_amount(outcome):
            return Fraction()
        return self._for_each_offset(self.base.__getitem__, outcome)

    def to_numpy(self) -> Arrays:
        import numpy as np

        (values, chances), (offsets, shares) = self.base.to_numpy(), self.offsets.to_numpy()
        sums = np.add.outer(values * float(self.factor), offsets).round(12)
        outcomes, which = np.unique(sums, return_inverse=True)
        return outcomes, np.asarray(
            np.bincount(which.ravel(), np.outer(chances, shares).ravel()), float
        )

    def _for_each_offset(self, chance: Callable[[Exact], Exact], value: object) -> Exact:
        return self.offsets.mean_of(lambda offset: chance((as_exact(value) - offset) / self.factor))
