"""Ask the learnt value about one decision, and play it out on deals drawn from the reading."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardmath.chance.sampling import Floats, Ints, resampled, worth_of
from cardmath.play.kernels.orders import ANSWERS, MILLION
from cardmath.play.kernels.running import Runner, orders_table
from cardmath.play.kernels.streams import MOST_SEATS
from cardmath.play.odds.position import AnyStyle
from cardmath.play.view import Action

FEWEST_HANDS, MOST_HANDS = 400, 40_000


class Effort(NamedTuple):
    runner: Runner
    seed: int
    deals: int
    further: int = 0  # turns of mine, beyond the usual horizon


class Dealt(NamedTuple):
    rows: NDArray[np.integer]  # as the kernel takes them
    weights: Floats
    repeats: float = 1.0  # as in `Batch`


class Opinion(NamedTuple):
    """What the learnt player makes of one move, with no playout."""

    win: float
    score: float  # the same, less any penalty
    preference: float  # against these opponents
    soundness: float  # its preference against opponents as sharp as itself


class Played(NamedTuple):
    """Each has a row for each order and a column for each deal."""

    wins: Floats  # my share of the win
    scores: Floats  # the same, less any penalty
    cut_short: Floats  # 1 where the value stood for the rest of the game


class Playouts(ABC, Generic[Action]):
    """In a playout each opponent has a style of the reading, and the learnt player moves for me.

    Every seat knows only what it has really seen, so a look is worth what it is at a table.
    """

    resolution: ClassVar[float]  # a smaller lead may be only a quirk of how the playouts go on
    # The value's standard errors in an even game: for a chance, and for the gap between two
    # good moves. `benchmarks/agreement.py` measures them.
    chance_error: ClassVar[float]
    gap_error: ClassVar[float]
    # Reading costs more than playing, so hands serve this often, each time with a new shuffle.
    reuse: ClassVar[int]
    penalty: float = 0.0

    def __init__(
        self,
        effort: Effort,
        start: Mapping[str, object],
        styles: Sequence[AnyStyle],
        style_chances: Sequence[Floats],
        is_familiar: bool,
    ) -> None:
        """`style_chances` has a row for each opponent."""
        self._runner, self._seed, self.deals = effort.runner, effort.seed, effort.deals
        self.is_familiar = is_familiar
        learnt = sum(style.is_learnt << number for number, style in enumerate(styles))
        # A learnt opponent takes the others to be as sharp as itself. I go by the reading.
        self.sharpness = float(np.mean(style_chances, axis=0) @ [s.is_learnt for s in styles])
        self._state = self._runner.state(
            **start, seed=self._seed, learnt_styles=learnt, sharpness=np.ones(MOST_SEATS)
        )
        self._state.sharpness[self._state.me] = self.sharpness

    def opinions(self, actions: Sequence[Action]) -> list[Opinion]:
        moves, deal, state = [*map(self.move_for, actions)], self._any_deal(), self._state
        wins, penalties, preferences = self._run("value_at_once", moves, 0, deal)[..., 0]
        usual, state.sharpness[state.me] = state.sharpness[state.me], 1.0
        soundness = self._run("value_at_once", moves, 0, deal)[2, :, 0]
        state.sharpness[state.me] = usual
        columns = wins, wins - self.penalty * penalties, preferences, soundness
        return list(map(Opinion._make, np.transpose(columns).tolist()))

    def play(self, orders: Sequence[int], start: int, stop: int) -> Played:
        rows = self._dealt.rows[self._order[start:stop]]
        wins, penalties, cut_short = self._run("play_out", orders, start, rows)
        return Played(wins, wins - self.penalty * penalties, cut_short)

    def worth_of(self, deals: int) -> float:
        """How many independent deals these are worth. Uneven weights make some repeat."""
        return 1 / (1 / deals + max(0, 1 / float(self._effective) - 1 / self.deals))

    @abstractmethod
    def move_for(self, action: Action) -> int: ...

    @abstractmethod
    def _deal(self, hands: int, rng: np.random.Generator) -> Dealt: ...

    @abstractmethod
    def _any_deal(self) -> Ints:
        """One row with the cards that I know, and any card in every other place."""

    def _run(
        self, entry: str, orders: Sequence[int], start: int, rows: NDArray[np.integer]
    ) -> Floats:
        table = orders_table(orders, start, rows)
        out = self._runner.run(entry, self._state, table, ANSWERS * len(rows) * len(orders))
        return out.reshape(len(rows), len(orders), ANSWERS).T / MILLION

    @cached_property
    def _dealt(self) -> Dealt:
        hands = min(max(min(self.deals, FEWEST_HANDS), self.deals // self.reuse), MOST_HANDS)
        return self._deal(hands, np.random.default_rng(self._seed))

    @cached_property
    def _effective(self) -> float:
        return worth_of(self._dealt.weights) / self._dealt.repeats

    @cached_property
    def _order(self) -> Ints:
        rng = np.random.default_rng([self._seed, 1])
        return rng.permutation(resampled(self._dealt.weights, self.deals, rng))
