"""What the search has found out about one action.

It starts from the learnt value's opinion, and each playout pulls it towards what happened. The
surer of the two counts for more, so a few playouts change little and many decide the matter.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

import numpy as np

from cardmath.chance import Estimate
from cardmath.chance.sampling import Floats
from cardmath.play.search.coaching import Solution
from cardmath.play.search.playouts import Opinion, Played, Playouts
from cardmath.play.view import Action

TELLS_APART = 2.0  # standard errors
ERROR_OF_A_GAP = 0.15  # the value is less sure of a bad move: by this share of how bad it is
UNFAMILIAR = 10  # how many times larger its errors are in a game that it was not taught
ERROR_AT_THE_HORIZON = 0.3  # the share of its error that is left when it only ends a playout
ONE_ODD_DEAL = 0.25  # the next deal might go the other way, so a few alike ones prove nothing
WIN, SCORE = range(2)  # in an `Opinion`, and in what was `Played`


class Guess(NamedTuple):
    mean: float
    variance: float


@dataclass(eq=False)
class Trial(Generic[Action]):
    """Trials share their deals. Each is measured beside the `anchor`, which plays them all."""

    action: Action
    playouts: Playouts[Action]
    opinion: Opinion
    solution: Solution | None = None
    anchor: "Trial[Action] | None" = None  # the learnt player's own choice, which has None here
    played: Played = field(default_factory=lambda: Played(*np.zeros((3, 0))))
    unfooled: "Trial[Action] | None" = None  # for a bluff: the same move, if it fools nobody

    @property
    def deals(self) -> int:
        return len(self.played.wins)

    @property
    def is_certain(self) -> bool:
        return self.solution is not None and self.solution.is_certain

    @property
    def score(self) -> float:
        return self._guess(SCORE).mean

    def chance(self) -> Estimate:
        """The chance to win. Its `trials` are 0 if the action was not played out."""
        mean, variance = self._guess(WIN)
        if not variance:
            return Estimate(mean, mean, mean, 0)
        worth = max(mean * (1 - mean), math.sqrt(variance)) / variance
        trials = self.solution.trials if self.solution else self.deals
        return replace(Estimate.of_chance(mean, 1, max(worth, 1)), trials=trials)

    def behind(self, other: "Trial[Action]") -> tuple[float, float]:
        """How far this trails `other`, and the standard error of that."""
        pair = self, other
        if (self.solution and other.solution) or self.played is other.played:
            variance = 0.0
        elif self.solution or other.solution:
            # The value errs less beside a known chance than it does alone.
            most = (2 * self._scaled(self.playouts.gap_error, SCORE)) ** 2
            variance = sum(min(t._guess(SCORE).variance, most) for t in pair)  # noqa: SLF001
        else:
            variance = sum(trial._lead(SCORE).variance for trial in pair)  # noqa: SLF001
        return other.score - self.score, math.sqrt(variance)

    def is_close_to(self, other: "Trial[Action]") -> bool:
        if other.is_certain:
            return self.is_certain
        gap, error = self.behind(other)
        return gap <= max(TELLS_APART * error, self.playouts.resolution)

    def _guess(self, part: int) -> Guess:
        if self.solution:
            chance, _, variance, penalty, _ = self.solution
            if part == WIN:
                return Guess(chance, variance)
            return Guess(chance - penalty, variance * (1 + self.playouts.penalty) ** 2)
        results, anchor = self.played[part], self.anchor or self
        if self.deals > 100 and not self.played.cut_short.any() and not np.ptp(results):
            return Guess(float(results[0]), 1 / self.playouts.worth_of(self.deals) ** 2)
        error = self._scaled(self.playouts.chance_error, part)
        level = self._blend(anchor.opinion[part], error, anchor.played[part])
        lead, cut_short = self._lead(part), anchor.played.cut_short
        at_the_horizon = ERROR_AT_THE_HORIZON * self.playouts.chance_error * float(cut_short.sum())
        variance = level.variance + lead.variance + (at_the_horizon / max(anchor.deals, 1)) ** 2
        least = -self.playouts.penalty if part == SCORE else 0.0
        return Guess(min(max(level.mean + lead.mean, least), 1.0), variance)

    def _lead(self, part: int) -> Guess:
        """How far this action leads the anchor."""
        if self.anchor is None:
            return Guess(0.0, 0.0)
        lead = self.opinion[part] - self.anchor.opinion[part]
        # Where the value would put another move first, the policy wins, if only just.
        lead -= 1.1 * max(self.opinion.score - self.anchor.opinion.score, 0)
        error = self._scaled(self.playouts.gap_error, part) + ERROR_OF_A_GAP * abs(lead)
        return self._blend(lead, error, self.played[part] - self.anchor.played[part][: self.deals])

    def _scaled(self, error: float, part: int) -> float:
        """The value's error here. A penalty widens it, and a nearly decided game narrows it."""
        if part == SCORE:
            error *= 1 + self.playouts.penalty
        if not self.playouts.is_familiar:
            return UNFAMILIAR * error
        win = (self.anchor or self).opinion.win
        return error * max(2 * math.sqrt(win * (1 - win)), 0.4)

    def _blend(self, opinion: float, error: float, results: Floats) -> Guess:
        if not len(results):
            return Guess(float(opinion), error**2)
        surprise = float(results.mean() - opinion)
        noise = float(results.var() + ONE_ODD_DEAL / len(results))
        noise /= self.playouts.worth_of(len(results))
        # An opinion is dropped if it is further off than luck explains. A few deals are often odd.
        doubt = max(error**2, surprise**2 - (4 + 100 / len(results)) * noise)
        pull = doubt / (doubt + noise)
        return Guess(float(opinion) + pull * surprise, pull * noise)
