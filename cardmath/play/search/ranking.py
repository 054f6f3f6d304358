"""Rank actions, spending a budget of playouts on the hopeful ones."""

import math
import time
from collections.abc import Sequence
from typing import Any, Generic

import numpy as np

from cardmath.play.kernels.plans import UNFOOLED_BIT
from cardmath.play.kernels.running import Runner
from cardmath.play.search.coaching import Solution, Study
from cardmath.play.search.rehearsal import rehearse
from cardmath.play.search.trial import TELLS_APART, Trial
from cardmath.play.view import Action

ROUNDS = 3
FEWEST_DEALS, MOST_DEALS = 4, 1_000_000
DEALS_AT_ONCE = 10_000
CLEAR_ENOUGH = 3.0  # standard errors behind the leader, at which an action is dropped
SHARE_TO_REHEARSE, SHARE_TO_SHORTLIST = 0.35, 0.08
MOST_REHEARSED, ENOUGH_REHEARSALS, DEEPEST = 4, 2_500, 4
CERTAIN = Solution(1.0, is_certain=True)


class Search(Generic[Action]):
    """`budget` is in playouts, and `work` in steps of an exact solution."""

    def __init__(
        self,
        study: Study[Any, Action],
        actions: Sequence[Action],
        seed: int,
        runner: Runner,
        budget: int,
        work: int,
        deadline: float = math.inf,
    ) -> None:
        self._study, self._actions = study, actions
        self._budget, self._work, self._deadline = budget, work, deadline
        deals = min(max(FEWEST_DEALS, budget // min(max(len(actions), 2), 5)), MOST_DEALS)
        self.playouts = study.playouts(deals, seed, runner)
        self._spare = deals  # planning takes deals from the end, and measuring from the start

    def ranked(self, keep: Action | None = None) -> list[Trial[Action]]:
        """Best first. The action `keep` is never dropped, and wins a tie."""
        study, playouts = self._study, self.playouts
        solved = study.solve(self._actions, self._work, playouts)
        trials = [
            Trial(action, playouts, CERTAIN if study.forced_line(action) else solved.get(action))
            for action in self._actions
        ]
        if unsolved := [trial for trial in trials if not trial.solution]:
            self._plan([trial.action for trial in unsolved])
            self._race(unsolved, keep)

        def rank(trial: Trial[Action]) -> tuple[bool, float, int, bool]:
            line = len(study.forced_line(trial.action)) or DEEPEST**2 if trial.is_certain else 0
            return not trial.is_certain, -round(trial.score, 12), line, trial.action != keep

        trials.sort(key=rank)
        return trials

    def mark_bluffs(self, trials: Sequence[Trial[Action]]) -> None:
        """Of the actions ahead of the best plain one, find those that lead only by fooling."""
        plain = next((t for t in trials if not self._study.may_bluff(t.action)), None)
        if plain is None or trials[0].solution:
            return
        for trial in trials[: trials.index(plain)]:
            unfooled = Trial(trial.action, self.playouts)
            deals = min(len(trial.wins), len(plain.wins))
            self._extend([unfooled], max(FEWEST_DEALS, deals // 2), 1 << UNFOOLED_BIT)
            lead, error = plain.behind(unfooled)
            if lead <= TELLS_APART * error:
                trial.unfooled = unfooled

    def _plan(self, actions: Sequence[Action]) -> None:
        """A larger budget looks further ahead. The furthest decision is planned first."""
        sensible = set(self._study.worth_trying())
        moves = [self.playouts.move_for(action) for action in actions if action in sensible]
        # About a third of the orders are given up at once.
        each = min(len(moves), MOST_REHEARSED) * self.playouts.most_options() * 2 / 3
        deals = min(int(self._budget * SHARE_TO_REHEARSE / max(each, 1)), self._spare // 3)
        if deals < self.playouts.fewest_rehearsals or not moves:
            return
        if len(moves) > MOST_REHEARSED:
            moves = self._shortlist(moves)
        depths = min(DEEPEST, 1 + deals // ENOUGH_REHEARSALS)
        for depth in reversed(range(depths)):
            size = min(deals // depths, 2 * DEALS_AT_ONCE)
            if not self._is_late():
                rehearse(self.playouts, moves, depth, *self._spare_deals(size))
                self._budget -= int(size * each)

    def _shortlist(self, moves: Sequence[int]) -> list[int]:
        size = int(self._budget * SHARE_TO_SHORTLIST / len(moves))
        size = max(1, min(size, self._spare // 5, DEALS_AT_ONCE))
        self._budget -= size * len(moves)
        scores = self.playouts.play(moves, *self._spare_deals(size)).scores.mean(axis=1)
        return [moves[index] for index in np.argsort(-scores, kind="stable")[:MOST_REHEARSED]]

    def _spare_deals(self, size: int) -> tuple[int, int]:
        self._spare -= size
        return self._spare, self._spare + size

    def _race(self, trials: Sequence[Trial[Action]], keep: Action | None) -> None:
        running, budget = trials, self._budget
        for rounds_left in range(ROUNDS, 0, -1):
            more = max(FEWEST_DEALS, budget // rounds_left // len(running))
            self._extend(running, min(self._spare, len(running[0].wins) + more))
            budget -= more * len(running)
            ranked = sorted(running, key=lambda trial: -trial.score)
            hopeful = [t for t in ranked if not _is_clearly_behind(t, ranked[0])]
            hopeful = hopeful[: max(3, math.ceil(len(ranked) / 3))]
            done, running = (
                len(running[0].wins),
                [t for t in running if t.action == keep or t in hopeful],
            )
        # An action dropped early may lead by luck alone. It must hold that lead over all the deals.
        while len((leader := max(trials, key=lambda trial: trial.score)).wins) < done:
            if not self._extend([leader], done):
                break

    def _extend(self, trials: Sequence[Trial[Action]], stop: int, flags: int = 0) -> bool:
        """False if time ran out first."""
        orders = [self.playouts.move_for(trial.action) | flags for trial in trials]
        at_once = DEALS_AT_ONCE if self._deadline == math.inf else min(DEALS_AT_ONCE, 1 + stop // 8)
        for start in range(len(trials[0].wins), stop, at_once):
            if start and self._is_late():
                return False
            played = self.playouts.play(orders, start, min(stop, start + at_once))
            for trial, wins, scores in zip(trials, played.wins, played.scores, strict=True):
                trial.wins = np.concatenate([trial.wins, wins])
                trial.scores = np.concatenate([trial.scores, scores])
        return True

    def _is_late(self) -> bool:
        return self._deadline < math.inf and time.monotonic() > self._deadline


def _is_clearly_behind(trial: Trial[Action], leader: Trial[Action]) -> bool:
    gap, error = trial.behind(leader)
    return gap > CLEAR_ENOUGH * error
