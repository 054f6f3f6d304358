"""Play one decision out on many deals drawn from the reading."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardmath.chance.sampling import Floats, Ints, resampled, worth_of
from cardmath.play.kernels.plans import MOST_STEPS
from cardmath.play.kernels.running import Runner, orders_table
from cardmath.play.view import Action

FEWEST_HANDS, MOST_HANDS = 400, 40_000
GIVEN_UP = 0


class Dealt(NamedTuple):
    rows: NDArray[Any]  # as the kernel takes them
    weights: Floats
    repeats: float = 1.0  # as in `Batch`


class Played(NamedTuple):
    """Each has a row for each order and a column for each deal."""

    wins: Floats  # my share of the win, or nan where the playout was given up
    scores: Floats  # the same, less any penalty
    situations: Ints


class Playouts(ABC, Generic[Action]):
    """In a playout each opponent has a style of the reading, and the planner plays on for me.

    Every seat knows only what it has really seen, so a look is worth what it is at a table.
    """

    resolution: ClassVar[float]  # a smaller lead may be only a quirk of how the playouts go on
    # Reading costs more than playing, so hands serve this often, each time with a new shuffle.
    reuse: ClassVar[int]
    fewest_rehearsals: ClassVar[int]  # with fewer deals, too few meet any one later situation

    def __init__(self, deals: int, seed: int, runner: Runner, start: dict[str, Any]) -> None:
        self.deals, self._seed, self._runner = deals, seed, runner
        self._state = runner.state(**start, seed=seed)

    @property
    def effective(self) -> float:
        """How many equally likely hands the ones that were dealt are worth."""
        return worth_of(self._dealt.weights) / self._dealt.repeats

    def play(self, orders: Sequence[int], start: int, stop: int) -> Played:
        rows = self._dealt.rows[self._order[start:stop]]
        table = orders_table(orders, start, rows)
        out = self._runner.run("play_out", self._state, table, 2 * len(rows) * len(orders))
        results, situations = out.reshape(len(rows), len(orders), 2).T
        wins, is_played = np.full(results.shape, np.nan), results != GIVEN_UP
        wins[is_played] = self._wins(results[is_played])
        return Played(wins, wins - self._penalties(results), situations)

    def follow(self, situation: int, option: int) -> None:
        """From now on, take this option in this situation."""
        state = self._state
        known = list(state.plan_situations[: state.plan_size])
        step = known.index(situation) if situation in known else len(known)
        if step < MOST_STEPS:
            state.plan_situations[step], state.plan_options[step] = situation, option
            state.plan_size = max(step + 1, len(known))

    def planners_move(self) -> int:
        table = orders_table([0], 0, self._dealt.rows[self._order[:1]])
        return int(self._runner.run("ask_planner", self._state, table, 1)[0])

    def shared_variance(self, chance: float) -> float:
        """Noise that all the deals have in common, so that their spread does not show it."""
        return 0.0

    @abstractmethod
    def move_for(self, action: Action) -> int: ...

    @abstractmethod
    def most_options(self) -> int:
        """How many options a later decision of mine may have."""

    @abstractmethod
    def _deal(self, hands: int, rng: np.random.Generator) -> Dealt: ...

    @abstractmethod
    def _wins(self, results: Ints) -> Floats: ...

    def _penalties(self, results: Ints) -> Floats | float:
        return 0.0

    @cached_property
    def _dealt(self) -> Dealt:
        hands = min(max(min(self.deals, FEWEST_HANDS), self.deals // self.reuse), MOST_HANDS)
        return self._deal(hands, np.random.default_rng(self._seed))

    @cached_property
    def _order(self) -> Ints:
        rng = np.random.default_rng([self._seed, 1])
        return rng.permutation(resampled(self._dealt.weights, self.deals, rng))


def share_of(winners: Ints, seat: Any) -> Floats:
    """A win shared by k players counts 1/k. `winners` has one bit for each seat."""
    return np.asarray((winners >> seat & 1) / np.bitwise_count(winners))
