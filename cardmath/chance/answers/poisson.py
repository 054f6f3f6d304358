"""The exact answer for a Poisson count. Its chances hold a power of e, so they are formulas."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.arguments import as_fraction
from cardmath.chance.answers.endless import LONGEST_ARRAY, MOST_BITS, EndlessDistribution
from cardmath.chance.answers.exact_numbers import Exact, is_formula, nearly, tidy
from cardmath.chance.answers.unlisted import Unlisted
from cardmath.chance.symbols import exactly
from cardmath.errors import NoExactAnswerError
from cardmath.language import say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_WITH_LETTERS = 200


class PoissonDistribution(EndlessDistribution):
    least, longest_array = 0, LONGEST_ARRAY

    def __init__(self, rate: Exact) -> None:
        self.rate = rate

    @property
    def mean(self) -> Exact:
        return self.rate

    variance = mean

    refuse = Unlisted.refuse  # the base's words are about a wait

    def plus(self, other: Unlisted) -> Unlisted:
        if isinstance(other, PoissonDistribution):
            return PoissonDistribution(tidy(self.rate + other.rate))
        return super().plus(other)

    def within(self, most: int) -> Exact:
        """The sum of λᵏ/k!, by Horner's rule, times e to the −λ."""
        rate, scale = self._checked(most)
        if is_formula(rate):
            return sum(rate**k / math.factorial(k) for k in range(most + 1)) * self._none
        top = bottom = 1
        for k in range(most, 0, -1):
            top, bottom = bottom * k * scale + top * rate, bottom * k * scale
        return exactly(Fraction(top, bottom)) * self._none

    def __getitem__(self, outcome: object) -> Exact:
        if outcome not in self:
            return super().__getitem__(outcome)
        self._checked(times := int(as_fraction(outcome)))
        return exactly(self.rate**times / math.factorial(times)) * self._none

    @property
    def _none(self) -> Exact:
        import sympy

        return sympy.exp(-exactly(self.rate))

    def _checked(self, most: int) -> tuple[Exact, int]:
        rate, scale = (self.rate, 1) if is_formula(self.rate) else self.rate.as_integer_ratio()
        bits = most * (most * scale).bit_length()
        if bits > MOST_BITS / 2 or (is_formula(rate) and most > MOST_WITH_LETTERS):
            raise NoExactAnswerError(say("draw.too_much_work"))
        return rate, scale

    def beyond(self, most: int) -> float:
        import numpy as np

        rate = float(nearly(self.rate))
        reach = int(12 * math.sqrt(rate)) + 60  # past this, the chances are lost in a float
        first = max(most + 1, int(rate) - reach, 0)
        return float(self.floats(np.arange(first, max(first, int(rate)) + reach)).sum())

    def floats(self, outcomes: "NDArray[np.integer]") -> "NDArray[np.float64]":
        import numpy as np

        rate = float(nearly(self.rate))
        logs = [k * math.log(rate) - rate - math.lgamma(k + 1) for k in outcomes.tolist()]
        return np.asarray(np.exp(logs))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PoissonDistribution) and self.rate == other.rate
