"""Share one set of sampled deals among the questions about a position."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import numpy as np

from cardmath.chance.sampling import Floats
from cardmath.errors import ImpossibleError
from cardmath.language import say

SEEDS_TO_A_SAMPLE = 64
SAMPLE_SIZES = (1_024, 8_192, 32_768)  # the larger are for when few deals fit
Deals = TypeVar("Deals")


class LastDeals(Generic[Deals]):
    """Wraps a dealer. Asked again from the same generator state, it hands back the same deals."""

    def __init__(self, deal: Callable[[int, np.random.Generator], Deals]) -> None:
        self._deal = deal
        self._last: tuple[object, Deals, Mapping[str, object]] | None = None

    def __call__(self, trials: int, rng: np.random.Generator) -> Deals:
        request, last = (trials, rng.bit_generator.state), self._last
        if last is None or last[0] != request:
            last = self._last = (request, self._deal(trials, rng), rng.bit_generator.state)
        rng.bit_generator.state = last[2]
        return last[1]


class OneDeal(Generic[Deals]):
    """Picks one of many weighted deals. Seeds that are near each other share the sample."""

    def __init__(self, deal: Callable[[int, np.random.Generator], tuple[Deals, Floats]]) -> None:
        self._deal = deal
        self._last: tuple[int, Deals, list[int]] | None = None

    def __call__(self, seed: int) -> tuple[Deals, int]:
        """A sample, and the trial in it that this seed stands for."""
        (sample, place), last = divmod(seed, SEEDS_TO_A_SAMPLE), self._last
        if last is None or last[0] != sample:
            last = self._last = (sample, *self._picks(np.random.default_rng(sample)))
        return last[1], last[2][place]

    def _picks(self, rng: np.random.Generator) -> tuple[Deals, list[int]]:
        for trials in SAMPLE_SIZES:
            deals, weights = self._deal(trials, rng)
            if (whole := weights.sum()) > 0:
                return deals, rng.choice(trials, SEEDS_TO_A_SAMPLE, p=weights / whole).tolist()
        raise ImpossibleError(say("position.no_deal"))
