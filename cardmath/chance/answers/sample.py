"""The sampled answer to a question with many outcomes."""

import math
from collections.abc import Collection, Mapping, Sequence

from cardmath.arguments import as_code, as_float
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import ByOutcome, in_order
from cardmath.chance.answers.estimate import Estimate, estimate_of_mean
from cardmath.chance.answers.exact_numbers import nearly
from cardmath.chance.values import Columns, OfOutcome, Outcome
from cardmath.errors import ImpossibleError
from cardmath.language import say


def float_of(outcome: Outcome) -> float:
    return outcome if type(outcome) is float and abs(outcome) < 1e150 else as_float(nearly(outcome))


class Sample(ByOutcome[Estimate]):
    """Maps each outcome that came up to an `Estimate` of its chance."""

    def __init__(
        self,
        trials: int,
        weights: Mapping[Outcome, float],
        squares: Mapping[Outcome, float],
        order: Sequence[Outcome] | None = None,
    ) -> None:
        if not weights:
            raise ImpossibleError(say("draw.no_trial_met"))
        self.trials = trials
        outcomes = [x for x in order if x in weights] if order else in_order(weights)
        self.weights, self._squares = {x: weights[x] for x in outcomes}, dict(squares)
        self._weight, self._square = sum(weights.values()), sum(squares.values())
        self.effective = self._weight**2 / self._square  # as in `worth_of`

    @property
    def mean(self) -> Estimate:
        mean = self.average(float_of)
        return self.estimate(mean, lambda outcome: float_of(outcome) - mean)

    def average(self, function: OfOutcome[float]) -> float:
        return math.fsum(function(x) * weight for x, weight in self.weights.items()) / self._weight

    def estimate(self, value: float, pull: OfOutcome[float]) -> Estimate:
        """Puts an interval around `value`, from how hard each outcome pulls on it."""
        error = math.hypot(*(pull(x) * math.sqrt(square) for x, square in self._squares.items()))
        return estimate_of_mean(value, error / self._weight, self.trials, self.effective)

    def table(self) -> Columns:
        ends = {"low": [p.low for p in self.values()], "high": [p.high for p in self.values()]}
        return super().table() | ends

    def share_of(self, outcomes: Collection[Outcome]) -> Estimate:
        share = sum(self.weights[outcome] for outcome in outcomes) / self._weight
        square = sum(self._squares[outcome] for outcome in outcomes)
        spread = (1 - share) ** 2 * square + share**2 * (self._square - square)
        effective = self.effective
        if 0 < share < 1 and spread > 0:
            # An outcome that rests on a few heavy trials is known less well than that says.
            effective = min(effective, share * (1 - share) * self._weight**2 / spread)
        return Estimate.of_chance(share, self.trials, effective)

    def __repr__(self) -> str:
        pairs = ", ".join(
            f"{as_code(x)}: {presenting.numerals.significant(p.value, 4)}" for x, p in self.items()
        )
        return f"Sample({{{pairs}}}, trials={self.trials})"
