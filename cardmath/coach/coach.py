"""The coach: search one decision, and put what it finds into words."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cardmath.arguments import check_number
from cardmath.coach.advice import Advice, Option
from cardmath.coach.reasoning import reason_for
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.games import GAMES
from cardmath.language import say
from cardmath.play.odds.position import Position
from cardmath.play.shuffle import seed_or_random
from cardmath.play.view import View

if TYPE_CHECKING:  # the search loads numpy, so it is imported when first used
    from cardmath.play.search.coaching import Coaching
    from cardmath.play.search.trial import Trial

SOLVING_STEPS = 5_000
USUAL_SECONDS = {True: 0.12, False: 1.0}  # of advice, compiled and not
MOST_SECONDS = 60


def advise(
    view: Any, seed: int | None = None, *, styles: Any = None, seconds: float | None = None
) -> Advice:
    """Rank the legal actions of a view, or of a typed position on your turn.

    `styles` are the others' habits. `seconds` is about how long to think: less gives wider
    intervals, and more narrows them and looks further ahead.
    """
    if seconds is not None:
        check_number("seconds", seconds, 0.001, MOST_SECONDS)
    return Coach(view, styles).advise(seed_or_random(seed), seconds=seconds)


def coaching_for(subject: object) -> Coaching[Any, Any]:
    if isinstance(subject, View | Position):
        for spec in GAMES.values():
            is_its_own = isinstance(subject, spec.view | Position)
            if (
                is_its_own
                and spec.coaching
                and isinstance(subject, spec.view | spec.coaching().position)
            ):
                return spec.coaching()
    raise SettingError(say("coach.subject", value=type(subject).__name__))


class Coach:
    """One decision. Without `wait` it never waits for the compiler, and thinks less meanwhile."""

    def __init__(self, subject: Any, styles: Any = None, wait: bool = True) -> None:
        from cardmath.play.kernels.running import runner_for

        self._coaching = coaching_for(subject)
        self.study = self._coaching.study(subject, styles)
        self.view: View[Any] = self.study.view
        if not self.view.legal_actions:
            has_called = getattr(self.view, "caller", None) is not None and isinstance(
                subject, Position
            )
            key = "coach.after_the_call" if has_called else "game.nothing_to_choose"
            raise IllegalMoveError(say(key, seat=self.view.seat))
        self._runner = runner_for(self._coaching.kernel, wait)
        self._share = 1 if wait or self._runner.is_compiled else 0.5

    def advise(self, seed: int, seconds: float | None = None) -> Advice:
        share, deadline = self._share, math.inf
        if seconds is not None:
            # The budget follows from the time, so that a seed repeats. The clock is a backstop.
            share = float(seconds) / USUAL_SECONDS[self._runner.is_compiled]
            deadline = time.monotonic() + 1.5 * float(seconds)
        trials = self.trials(self.view.legal_actions, seed, None, share, deadline)
        plain = next(trial for trial in trials if not trial.unfooled)
        return Advice(
            Option(
                trial.action,
                trial.chance(),
                is_close=trial.is_close_to(trials[0]) or trial.is_close_to(plain),
                is_certain=trial.is_certain,
                is_bluff=trial.unfooled is not None,
                score=trial.score,
                _reason=partial(
                    reason_for,
                    self.study,
                    trial,
                    plain if trial.unfooled else self._rival(trial, trials),
                ),
            )
            for trial in trials
        )

    def trials(
        self,
        actions: Sequence[Any],
        seed: int,
        keep: Any,
        share: float = 1,
        deadline: float = math.inf,
    ) -> list[Trial[Any]]:
        """Best first, with the bluffs marked."""
        from cardmath.play.search.ranking import Search

        budget = int(self._coaching.budget(self.view.players, self._runner.is_compiled) * share)
        work = int(SOLVING_STEPS * max(share, 0.5))
        search = Search(self.study, actions, seed, self._runner, budget, work, deadline)
        trials = search.ranked(keep)
        search.mark_bluffs(trials)
        return trials

    def _rival(self, trial: Trial[Any], trials: Sequence[Trial[Any]]) -> Trial[Any] | None:
        """The best action that really differs from this one."""
        return next((t for t in trials if not self.study.are_alike(t.action, trial.action)), None)
