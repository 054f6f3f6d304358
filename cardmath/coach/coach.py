"""The coach: search one decision, and put what it finds into words."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cardmath.arguments import check_number
from cardmath.coach.advice import Advice, Option
from cardmath.coach.reasoning import reason_for
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.games import GAMES
from cardmath.language import say
from cardmath.play.odds.position import Position, Styles
from cardmath.play.shuffle import seed_or_random
from cardmath.play.view import View

if TYPE_CHECKING:  # the search loads numpy, so it is imported when first used
    from cardmath.play.kernels.running import Runner
    from cardmath.play.search.coaching import Coaching
    from cardmath.play.search.trial import Trial

Subject = View[str] | Position[object]  # what advice is about
SOLVING_STEPS = 5_000
USUAL_SECONDS = {True: 0.1, False: 1.0}  # of a search, compiled and not
MOST_SECONDS = 60
HINT_SEED = 0  # for all of a table's hints, since the game's own seed could leak its cards

# A seed must repeat its answer, so what was answered before the compiler finished stays as it was.
_answered_early: set[int] = set()


def advise(
    view: Subject, seed: int | None = None, *, styles: Styles = None, seconds: float | None = None
) -> Advice:
    """Rank the legal actions of a view, or of a typed position.

    `styles` are the others' habits. `seconds` is about how long to think: less gives wider
    intervals, and more narrows them and looks further ahead.
    """
    from cardmath.play.kernels.running import Runner, runner_if_ready

    if seconds is not None:
        check_number("seconds", seconds, 0.001, MOST_SECONDS)
    chosen, coach = seed_or_random(seed), Coach(view, styles)
    if seconds is None and coach.study.is_familiar:  # the learnt value needs few playouts
        question = hash((coach.view, chosen))
        if question in _answered_early or not runner_if_ready(coach.kernel):
            coach.runner = Runner(coach.kernel)
            if seed is not None:
                _answered_early.add(question)
    return coach.advise(chosen, seconds)


def coaching_for(subject: object) -> Coaching[View[str], str]:
    if isinstance(subject, View | Position):
        for spec in GAMES.values():
            if spec.coaching is None:
                continue
            is_view = isinstance(subject, View)  # another game's view need not load this coach
            if isinstance(subject, spec.view if is_view else spec.coaching().position):
                return spec.coaching()
    raise SettingError(say("coach.subject", value=type(subject).__name__))


class Coach:
    """One decision. Without `wait` it never waits for the compiler, and thinks less meanwhile."""

    def __init__(self, subject: Subject, styles: Styles = None, wait: bool = True) -> None:
        self._coaching, self._waits = coaching_for(subject), wait
        self.kernel, self.study = self._coaching.kernel, self._coaching.study(subject, styles)
        self.view = self.study.view
        if not self.view.legal_actions:
            has_called = getattr(self.view, "caller", None) is not None and isinstance(
                subject, Position
            )
            key = "coach.after_the_call" if has_called else "game.nothing_to_choose"
            raise IllegalMoveError(say(key, seat=self.view.seat))

    @cached_property
    def runner(self) -> Runner:
        from cardmath.play.kernels.running import runner_for

        return runner_for(self.kernel, self._waits)

    def advise(self, seed: int, seconds: float | None = None) -> Advice:
        trials = self.trials(self.view.legal_actions, seed, seconds=seconds)
        plain = next(trial for trial in trials if not trial.unfooled)
        return Advice(
            Option(
                trial.action,
                trial.chance(),
                is_close=is_close,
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
            for trial, is_close in zip(trials, closeness(trials), strict=True)
        )

    def trials(
        self,
        actions: Sequence[str],
        seed: int,
        keep: str | None = None,
        share: float = 1,
        seconds: float | None = None,
    ) -> list[Trial[str]]:
        """Best first, with the bluffs marked. `share` is of the usual search."""
        from cardmath.play.search.ranking import Budget, Search

        further, deadline = 0, math.inf
        if seconds is not None:
            # The budget follows from the time, so that a seed repeats. The clock is a backstop.
            share = float(seconds) / USUAL_SECONDS[self.runner.is_compiled]
            further = int(math.log(max(share, 1), 4)) if self.runner.is_compiled else 0
            deadline = time.monotonic() + 1.5 * float(seconds)
        playouts = self._coaching.playouts_for(
            self.study, self.runner, share / (1 + further / 4), must_play=seconds is not None
        )
        budget = Budget(playouts, int(SOLVING_STEPS * max(share, 0.5)), further, deadline)
        search = Search(self.study, actions, seed, self.runner, budget)
        search.play_out(keep)
        return search.ranked()

    def _rival(self, trial: Trial[str], trials: Sequence[Trial[str]]) -> Trial[str] | None:
        """The best action that really differs from this one."""
        return next((t for t in trials if not self.study.are_alike(t.action, trial.action)), None)


def best_plain(trials: Sequence[Trial[str]]) -> Trial[str]:
    """What a move is judged against, since it is never a mistake not to bluff."""
    return max((t for t in trials if not t.unfooled), key=lambda t: (t.is_certain, t.score))


def closeness(trials: Sequence[Trial[str]]) -> list[bool]:
    """For each move, whether it is as good as the best, for all that the coach can tell."""
    best, first = best_plain(trials), trials[0]
    is_as_good = (not first.is_certain and trial.score >= first.score for trial in trials)
    return [good or trial.is_close_to(best) for trial, good in zip(trials, is_as_good, strict=True)]
