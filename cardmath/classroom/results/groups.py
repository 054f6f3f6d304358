"""One group's results."""

from dataclasses import dataclass
from fractions import Fraction

from cardmath.chance import Estimate


@dataclass(frozen=True)
class Group:
    """One row of the sheet. A group that has only predicted so far has no trials."""

    name: str
    trials: int
    successes: int
    prediction: Fraction | None
    seed: str
    row: int

    @property
    def estimate(self) -> Estimate | None:
        return estimate_of(self.successes, self.trials)


def estimate_of(successes: int, trials: int) -> Estimate | None:
    return Estimate.of_chance(successes / trials, trials) if trials else None
