"""Share one set of sampled deals among the questions about a position."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

Deals = TypeVar("Deals")


class LastDeals(Generic[Deals]):
    """Wraps a dealer. Asked again from the same generator state, it hands back the same deals."""

    def __init__(self, deal: Callable[[int, np.random.Generator], Deals]) -> None:
        self._deal = deal
        self._last: tuple[Any, Deals, Any] | None = None

    def __call__(self, trials: int, rng: np.random.Generator) -> Deals:
        request, last = (trials, rng.bit_generator.state), self._last
        if last is None or last[0] != request:
            last = self._last = (request, self._deal(trials, rng), rng.bit_generator.state)
        rng.bit_generator.state = last[2]
        return last[1]
