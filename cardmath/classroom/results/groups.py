"""One group's results."""

import re
from dataclasses import dataclass
from fractions import Fraction

from cardmath.chance import Estimate
from cardmath.classroom.results.measures import CHANCE, Measure, Score


@dataclass(frozen=True)
class Group:
    """One row of the sheet. A group that has only predicted so far has no trials.

    For a mean, `successes` is the total of the trials' numbers.
    """

    name: str
    trials: int
    successes: Score
    prediction: Fraction | None
    seed: str
    row: int
    measure: Measure = CHANCE

    @property
    def is_from_lesson(self) -> bool:
        """One student copied it, with the mark of their seed."""
        return bool(re.fullmatch("s[0-9a-f]+|m[0-9a-f]{8}", self.seed, re.IGNORECASE))

    @property
    def estimate(self) -> Estimate | None:
        return self.measure.estimate(self.successes, self.trials) if self.trials else None
