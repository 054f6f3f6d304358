"""The stretches of an unknown's values that solve a problem, such as n ≥ 13 or 0.2 < p < 0.8."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

Value = Fraction | float


@dataclass(frozen=True, order=True)
class Span:
    """From `low` to `high`. An end may be infinite, or left out of the span."""

    low: Value
    high: Value
    has_low: bool = True
    has_high: bool = True

    @property
    def inner(self) -> Fraction:
        """A short fraction inside it, so that a question about it is quick."""
        if self.low == self.high:
            return Fraction(self.low)
        if self.low == -math.inf:
            return Fraction(math.floor(min(self.high, 1)) - 1)
        middle = Fraction(self.low + 1 if self.high == math.inf else (self.low + self.high) / 2)
        shorter = (middle.limit_denominator(10**digits) for digits in range(1, 20))
        return next((x for x in shorter if self.low < x < self.high), middle)


def joined(pieces: Iterable[tuple[Span, bool]]) -> list[Span]:
    """One span for each run of neighbouring pieces that are marked True."""
    runs = ([span for span, _ in run] for is_in, run in groupby(pieces, lambda p: p[1]) if is_in)
    return [replace(run[0], high=run[-1].high, has_high=run[-1].has_high) for run in runs]
