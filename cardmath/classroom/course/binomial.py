"""Counts of successes in independent trials."""

import math
from fractions import Fraction

LEVEL, POWER = 0.05, 0.8


def exactly(hits: int, trials: int, chance: Fraction) -> Fraction:
    return math.comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)


def at_least(hits: int, trials: int, chance: Fraction) -> Fraction:
    good, out_of = chance.numerator, chance.denominator
    ways = (
        math.comb(trials, count) * good**count * (out_of - good) ** (trials - count)
        for count in range(hits, trials + 1)
    )
    return Fraction(sum(ways), out_of**trials)


def games_needed(win_rate: float) -> int:
    """The fewest games in which a one-sided test at `LEVEL` finds this rate with `POWER`."""
    import numpy as np

    fair = better = np.ones(1)
    while True:
        fair = np.convolve(fair, [0.5, 0.5])
        better = np.convolve(better, [1 - win_rate, win_rate])
        convincing = fair[::-1].cumsum()[::-1] <= LEVEL
        if better[convincing].sum() >= POWER:
            return len(fair) - 1
