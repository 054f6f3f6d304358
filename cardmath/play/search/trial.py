"""What the search has found out about one action."""

import math
from dataclasses import dataclass, field
from typing import Generic

import numpy as np

from cardmath.chance import Estimate
from cardmath.chance.sampling import Floats
from cardmath.play.search.coaching import Solution
from cardmath.play.search.playouts import Playouts
from cardmath.play.view import Action

TELLS_APART = 2.58  # standard errors: wider than 95%, as the leader was picked for leading


@dataclass(eq=False)
class Trial(Generic[Action]):
    """Its playouts so far, or its solution. All trials share their deals, from the first."""

    action: Action
    playouts: Playouts[Action]
    solution: Solution | None = None
    wins: Floats = field(default_factory=lambda: np.zeros(0))
    scores: Floats = field(default_factory=lambda: np.zeros(0))
    unfooled: "Trial[Action] | None" = None  # for a bluff: the same move, if it fools nobody

    @property
    def is_certain(self) -> bool:
        return self.solution is not None and self.solution.is_certain

    @property
    def score(self) -> float:
        return self.solution.chance if self.solution else float(self.scores.mean())

    def chance(self) -> Estimate:
        if self.solution:
            mean, variance = self.solution.chance, self.solution.variance
            if variance <= 0:
                return Estimate(mean, mean, mean, 0)
            return Estimate.of_chance(mean, max(round(mean * (1 - mean) / variance), 1))
        worth, mean = self._worth(len(self.wins)), float(self.wins.mean())
        variance = float(self.wins.var()) / worth + self.playouts.shared_variance(mean)
        effective = mean * (1 - mean) / variance if variance > 1e-12 else worth
        return Estimate.of_chance(mean, len(self.wins), max(effective, 1))

    def behind(self, other: "Trial[Action]") -> tuple[float, float]:
        """How far this trails `other` on their common deals, and the standard error of that."""
        played = [len(trial.scores) for trial in (self, other) if not trial.solution]
        if not played:
            return other.score - self.score, 0.0
        deals = min(played)
        mine, theirs = (t.score if t.solution else t.scores[:deals] for t in (self, other))
        gaps = np.asarray(theirs - mine)
        # One more deal might have gone the other way, so a few alike ones prove nothing.
        return float(gaps.mean()), math.sqrt((gaps.var() + 1 / deals) / self._worth(deals))

    def is_close_to(self, other: "Trial[Action]") -> bool:
        if other.is_certain:
            return self.is_certain
        gap, error = self.behind(other)
        return gap <= max(TELLS_APART * error, self.playouts.resolution)

    def _worth(self, deals: int) -> float:
        """Deals drawn from uneven weights repeat, and so say less than their number."""
        return 1 / (1 / deals + max(0, 1 / self.playouts.effective - 1 / self.playouts.deals))
