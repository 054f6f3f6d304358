"""Trials that count unequally, as they do when evidence is weighed."""

import numpy as np

from cardmath.chance.sampling.arrays import Floats, Ints


def pick(pulls: Floats, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """For each column, a row chosen in proportion to `pulls` (overwritten), and their sum."""
    for row in range(1, len(pulls)):
        pulls[row] += pulls[row - 1]
    return (pulls[:-1] <= rng.random(pulls.shape[1]) * pulls[-1]).sum(axis=0), pulls[-1]


def worth_of(weights: Floats) -> float:
    """Kish's count of equal trials that are worth as much as these weighted ones."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def resampled(weights: Floats, count: int, rng: np.random.Generator) -> Ints:
    """`count` trials, each chosen about as often as its weight says."""
    marks = (np.arange(count) + rng.random()) * weights.sum() / count
    return np.asarray(np.searchsorted(np.cumsum(weights)[:-1], marks, side="right"))
