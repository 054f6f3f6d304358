"""The sampled answer to a question with many outcomes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from cardmath.arguments import as_code, as_float
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import ByOutcome, as_test, in_order
from cardmath.chance.answers.estimate import Estimate, estimate_of_mean
from cardmath.errors import ImpossibleError
from cardmath.language import say


class Sample(ByOutcome[Estimate]):
    """Maps each outcome that came up to an `Estimate` of its chance."""

    def __init__(
        self,
        trials: int,
        weights: Mapping[Any, float],
        squares: Mapping[Any, float],
        order: Sequence[Any] | None = None,
    ) -> None:
        if not weights:
            raise ImpossibleError(say("draw.no_trial_met"))
        self.trials = trials
        self._weights, self._squares = dict(weights), dict(squares)
        self._weight, self._square = sum(self._weights.values()), sum(self._squares.values())
        self._effective = self._weight**2 / self._square  # as in `worth_of`
        outcomes = [x for x in order if x in self._weights] if order else in_order(self._weights)
        self._chances = {outcome: self._estimate([outcome]) for outcome in outcomes}

    @property
    def mean(self) -> Estimate:
        values = {outcome: as_float(outcome) for outcome in self}
        mean = sum(values[x] * self._weights[x] for x in self) / self._weight
        error = math.sqrt(sum((values[x] - mean) ** 2 * self._squares[x] for x in self))
        return estimate_of_mean(mean, error / self._weight, self.trials, self._effective)

    def chance(self, test: Any) -> Estimate:
        return self._estimate(list(filter(as_test(test), self._weights)))

    def _never(self) -> Estimate:
        return self._estimate([])

    def _estimate(self, hits: Sequence[Any]) -> Estimate:
        share = sum(self._weights[outcome] for outcome in hits) / self._weight
        square = sum(self._squares[outcome] for outcome in hits)
        spread = (1 - share) ** 2 * square + share**2 * (self._square - square)
        effective = self._effective
        if 0 < share < 1 and spread > 0:
            # An outcome that rests on a few heavy trials is known less well than that says.
            effective = min(effective, share * (1 - share) * self._weight**2 / spread)
        return Estimate.of_chance(share, self.trials, effective)

    def __repr__(self) -> str:
        pairs = ", ".join(
            f"{as_code(x)}: {presenting.numerals.significant(p.value, 4)}" for x, p in self.items()
        )
        return f"Sample({{{pairs}}}, trials={self.trials})"
