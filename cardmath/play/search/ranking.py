"""Rank actions, spending a budget of playouts on the hopeful ones."""

import math
import time
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple

import numpy as np

from cardmath.play.game import AnyView
from cardmath.play.kernels.orders import UNFOOLED
from cardmath.play.kernels.running import Runner
from cardmath.play.search.coaching import Solution, Study
from cardmath.play.search.playouts import Effort, Played
from cardmath.play.search.trial import Trial
from cardmath.play.view import Action

ROUNDS = 3
FEWEST_DEALS, MOST_DEALS = 4, 1_000_000
DEALS_AT_ONCE = 2_000
CLEAR_ENOUGH = 3.0  # standard errors behind the leader, at which an action is dropped
MOST_PLAYED = 16  # of more actions than this, the value's word is taken for the worst
MOST_GIVEN_UP = 0.02  # for the favourite, however unsure the figures are
CERTAIN = Solution(1.0, is_certain=True)


class Budget(NamedTuple):
    playouts: int
    work: int  # steps of an exact solution
    further: int = 0  # turns of mine, beyond the usual horizon
    deadline: float = math.inf


class Search(Generic[Action]):
    """The search of one decision. Of actions that are alike, only the first is tried."""

    def __init__(
        self,
        study: Study[AnyView, Action],
        actions: Sequence[Action],
        seed: int,
        runner: Runner,
        budget: Budget,
    ) -> None:
        self._study, self._budget = study, budget
        self._alike: dict[Hashable, list[Action]] = {}
        self._sensible = set(study.worth_trying())
        for action in sorted(actions, key=lambda action: action not in self._sensible):
            self._alike.setdefault(study.likeness(action), []).append(action)
        tried = [first for first, *_ in self._alike.values()]
        deals = min(max(FEWEST_DEALS, budget.playouts // min(max(len(tried), 2), 3)), MOST_DEALS)
        self._playouts = playouts = study.playouts(Effort(runner, seed, deals, budget.further))
        solved = study.solve(tried, budget.work, playouts)
        self._trials = [
            Trial(a, playouts, opinion, CERTAIN if study.forced_line(a) else solved.get(a))
            for a, opinion in zip(tried, playouts.opinions(tried), strict=True)
        ]
        self._trials.sort(key=lambda t: (t.action not in self._sensible, -t.opinion.preference))
        self._unsolved = [trial for trial in self._trials if not trial.solution]
        for trial in self._unsolved[1:]:
            trial.anchor = self._unsolved[0]

    def is_in_doubt(self) -> bool:
        """Whether playouts might well change the best action."""
        return len(self._hopeful(self._trials)) > 1 and not self.best().is_certain

    def best(self) -> Trial[Action]:
        return min(self._trials, key=self._rank)

    def play_out(self, keep: Action | None = None, only_hopeful: bool = False) -> None:
        """Play out in rounds, dropping the worst actions after each, but never `keep`."""
        if not self._unsolved:
            return
        anchor, left = self._unsolved[0], self._budget.playouts
        kept = [t for t in self._unsolved if keep and self._study.are_alike(t.action, keep)]
        running = self._hopeful(self._unsolved) if only_hopeful else self._unsolved
        running = running[: MOST_PLAYED if self._playouts.is_familiar else None]
        for rounds_left in range(ROUNDS, 0, -1):
            running = list(dict.fromkeys([anchor, *kept, *running]))
            more = max(FEWEST_DEALS, left // rounds_left // len(running))
            self._extend(running, min(self._playouts.deals, anchor.deals + more))
            left -= more * len(running)
            running = self._hopeful(running)[: max(3, len(running) // 3)]
            if only_hopeful and not self.is_in_doubt():
                break
        # An action dropped early may lead by luck alone. It must hold that lead over all the deals.
        while (leader := max(self._unsolved, key=lambda t: t.score)).deals < anchor.deals:
            if not self._extend([leader], anchor.deals):
                break

    def ranked(self) -> list[Trial[Action]]:
        """Best first, with the bluffs marked. Of close actions, the soundest comes first."""
        trials = sorted(self._trials, key=self._rank)
        if self._unsolved and not trials[0].is_certain:
            least = trials[0].score - MOST_GIVEN_UP
            close = (t for t in trials if t.is_close_to(trials[0]) and t.score >= least)
            favourite = max(close, key=lambda t: (t.action in self._sensible, t.opinion.soundness))
            trials.sort(key=lambda trial: trial is not favourite)
            plain = self._mark_bluffs(trials)
            if favourite.unfooled and plain.is_close_to(favourite):  # it is not worth the risk
                trials.sort(key=lambda trial: trial is not plain)
        alike = (self._alike[self._study.likeness(trial.action)] for trial in trials)
        return [
            trial if action == trial.action else replace(trial, action=action)
            for trial, actions in zip(trials, alike, strict=True)
            for action in actions
        ]

    def _rank(self, trial: Trial[Action]) -> tuple[bool, float, int]:
        """The shortest forced line comes first."""
        line = len(self._study.forced_line(trial.action)) or 100 if trial.is_certain else 0
        return not trial.is_certain, -round(trial.score, 12), line

    def _hopeful(self, trials: Sequence[Trial[Action]]) -> list[Trial[Action]]:
        ranked = sorted(trials, key=lambda trial: -trial.score)
        gaps = (trial.behind(ranked[0]) for trial in ranked)
        return [
            t for t, (gap, error) in zip(ranked, gaps, strict=True) if gap <= CLEAR_ENOUGH * error
        ]

    def _mark_bluffs(self, trials: Sequence[Trial[Action]]) -> Trial[Action]:
        """Gives the best plain action. A bluff leads it, but trails it if it fools nobody."""
        plain = next((t for t in trials if not self._study.may_bluff(t.action)), trials[0])
        for trial in trials[: trials.index(plain)]:
            anchor = trial.anchor or trial
            unfooled = Trial(trial.action, self._playouts, trial.opinion, anchor=anchor)
            self._extend([unfooled], min(trial.deals, plain.deals), UNFOOLED)
            if unfooled.deals and not unfooled.is_close_to(plain):
                trial.unfooled = unfooled
        return plain

    def _extend(self, trials: Sequence[Trial[Action]], stop: int, flags: int = 0) -> bool:
        """Play these trials out up to deal `stop`. False if time ran out first."""
        orders = [self._playouts.move_for(trial.action) | flags for trial in trials]
        deadline = self._budget.deadline
        at_once = DEALS_AT_ONCE if deadline == math.inf else min(DEALS_AT_ONCE, 1 + stop // 8)
        for start in range(trials[0].deals, stop, at_once):
            if start and time.monotonic() > deadline:
                return False
            played = np.array(self._playouts.play(orders, start, min(stop, start + at_once)))
            for index, trial in enumerate(trials):
                trial.played = Played(*np.hstack([trial.played, played[:, index]]))
        return True
