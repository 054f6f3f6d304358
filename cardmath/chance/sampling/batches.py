"""Run trials a batch at a time, and keep a tally of what came up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cardmath.arguments import checked_seed, whole
from cardmath.chance.answers.sample import Sample
from cardmath.chance.sampling.arrays import Floats, Ints
from cardmath.chance.values import OfOutcome, Outcome
from cardmath.time_limit import IN_BROWSER, while_time_remains

MOST_TRIALS = 100_000_000
BATCH = 5_000 if IN_BROWSER else 20_000


@dataclass(frozen=True)
class Batch:
    """Some trials: trial `i` gave `outcomes[which[i]]`, and counts `weights[i]` times."""

    outcomes: Sequence[Outcome]
    which: Ints
    weights: Floats | None = None
    repeats: float = 1.0  # where trials were copied, this many are worth one

    @classmethod
    def of(
        cls, results: NDArray[np.generic], weights: Floats | None = None, repeats: float = 1
    ) -> "Batch":
        outcomes, which = np.unique(results, return_inverse=True)
        return cls(outcomes.tolist(), which, weights, repeats)

    def map(self, function: OfOutcome[Outcome]) -> "Batch":
        return replace(self, outcomes=[function(outcome) for outcome in self.outcomes])

    def part(self, trials: slice | NDArray[np.bool_]) -> "Batch":
        weights = None if self.weights is None else self.weights[trials]
        return replace(self, which=self.which[trials], weights=weights)


Sampler = Callable[[int, np.random.Generator], Batch]


def batches(
    sampler: Sampler, trials: int, seed: int | None, most: int | None = None
) -> Iterator[Batch]:
    """Run the trials a batch at a time, so that memory does not grow with their number."""
    trials = whole("trials", trials, 1, MOST_TRIALS)
    size = min(BATCH, most or BATCH)
    rng = np.random.default_rng(checked_seed(seed))
    for done in while_time_remains(range(0, trials, size)):
        yield sampler(min(size, trials - done), rng)


class Tally:
    """For each outcome, the sum of its trials' weights and of their squares."""

    def __init__(self, batches: Iterable[Batch] = ()) -> None:
        self.trials = 0
        self.weights: dict[Outcome, float] = defaultdict(float)
        self.squares: dict[Outcome, float] = defaultdict(float)
        for batch in batches:
            self.add(batch)

    def add(self, batch: Batch) -> None:
        sums = squares = np.bincount(batch.which, batch.weights, len(batch.outcomes)).tolist()
        if batch.weights is not None:
            squares = np.bincount(batch.which, batch.weights**2, len(batch.outcomes)).tolist()
        self.trials += len(batch.which)
        for outcome, weight, square in zip(batch.outcomes, sums, squares, strict=True):
            if weight:
                self.weights[outcome] += weight
                self.squares[outcome] += square * batch.repeats

    def sample(self, order: Sequence[Outcome] | None = None) -> Sample:
        return Sample(self.trials, self.weights, self.squares, order)
