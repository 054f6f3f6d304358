"""One group's results."""

import re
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
    def is_from_lesson(self) -> bool:
        """One student copied it, with the mark of their seed."""
        return bool(re.fullmatch("s[0-9a-f]+", self.seed, re.IGNORECASE))

    @property
    def estimate(self) -> Estimate | None:
        return estimate_of(self.successes, self.trials)


def estimate_of(successes: int, trials: int) -> Estimate | None:
    return Estimate.of_chance(successes / trials, trials) if trials else None
