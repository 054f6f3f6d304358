"""What a sample says about a chance or a mean, with a 95% interval."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Self, SupportsFloat

from cardmath.arguments import is_number
from cardmath.chance import presenting
from cardmath.errors import SettingError
from cardmath.language import quoted, say

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A sampled `value`. In about 95% of samples the truth lies from `low` to `high`."""

    value: float
    low: float
    high: float
    trials: int
    is_chance: bool = field(default=True, repr=False)

    @classmethod
    def of_chance(cls, share: float, trials: int, effective: float | None = None) -> Self:
        """Wilson's interval, which holds at 0 and 1. Weighted trials count as `effective` ones."""
        if not (is_number(share) and is_number(trials) and trials > 0):
            raise SettingError(say("draw.not_a_sample", share=quoted(share), trials=quoted(trials)))
        n = trials if effective is None else effective
        share = min(1.0, max(0.0, share))
        centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
        reach = Z * math.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
        low = 0.0 if share == 0 else max(0.0, centre - reach)
        high = 1.0 if share == 1 else min(1.0, centre + reach)
        return cls(share, low, high, trials)

    def __float__(self) -> float:
        return self.value

    def __contains__(self, number: SupportsFloat) -> bool:
        return self.low <= float(number) <= self.high

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        return say("show.estimate", **presenting.panels.figures(self))

    def __repr__(self) -> str:
        value, low, high = map(presenting.numerals.significant, (self.value, self.low, self.high))
        return f"Estimate(value={value}, low={low}, high={high}, trials={self.trials})"

    def _repr_html_(self) -> str:
        return presenting.panels.of_estimate(self)


def estimate_of_mean(mean: float, error: float, trials: int, effective: float) -> Estimate:
    """Student's interval. `error` is the standard error before Bessel's correction."""
    freedom = effective - 1
    reach = math.inf
    if freedom >= 1:
        reach = _student(freedom) * error * math.sqrt(effective / freedom)
    return Estimate(mean, mean - reach, mean + reach, trials, is_chance=False)


def _student(freedom: float) -> float:
    """The 97.5% point of Student's t, by its expansion about the normal: within 1% from 2 up."""
    if freedom < 2:
        return math.tan(math.pi * 0.475)
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
