"""The exact answer for a normal variable: areas under its bell curve, as sympy formulas."""

from fractions import Fraction
from typing import NoReturn

from cardmath.arguments import as_fraction
from cardmath.chance.answers.exact_numbers import Exact, as_exact, square_root, tidy
from cardmath.chance.answers.unlisted import Unlisted
from cardmath.chance.symbols import exactly
from cardmath.chance.values import Numeric
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import say


class NormalDistribution(Unlisted):
    is_continuous = True

    def __init__(self, mean: Exact, spread: Exact) -> None:
        self._mean, self.spread = mean, spread

    @property
    def mean(self) -> Exact:
        return self._mean

    @property
    def variance(self) -> Exact:
        return tidy(self.spread**2)

    def refuse(self) -> NoReturn:
        raise NoExactAnswerError(say("variable.continuous"))

    def moved(self, factor: Exact, shift: Exact = 0) -> Unlisted:
        return NormalDistribution(tidy(factor * self.mean + shift), tidy(abs(factor) * self.spread))

    def plus(self, other: Unlisted) -> Unlisted:
        if not isinstance(other, NormalDistribution):
            self.refuse()
        spread = square_root(self.variance + other.variance)
        return NormalDistribution(tidy(self.mean + other.mean), spread)

    def z_of(self, value: Numeric) -> Exact:
        """How many standard deviations it is above the mean."""
        return (as_exact(value) - self.mean) / self.spread

    def at_most(self, bound: Numeric) -> Exact:
        import sympy

        # With erfc, a far tail keeps its digits, which 1 − erf would cancel.
        return tidy(sympy.erfc(-exactly(self.z_of(bound)) / sympy.sqrt(2)) / 2)

    def quantile(self, share: Numeric) -> Exact:
        import sympy

        if share in (0, 1):
            raise SettingError(say("variable.no_end"))
        z = sympy.sqrt(2) * sympy.erfinv(exactly(2 * as_fraction(share) - 1))
        return tidy(self.mean + self.spread * z)

    def chance(self, test: object) -> Exact:
        return self.refuse() if callable(test) or isinstance(test, range) else Fraction()

    def __getitem__(self, outcome: object) -> Exact:
        return Fraction()

    def __eq__(self, other: object) -> bool:
        is_normal = isinstance(other, NormalDistribution)
        return is_normal and repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"Distribution(normal, mean={self.mean}, std={self.spread})"
