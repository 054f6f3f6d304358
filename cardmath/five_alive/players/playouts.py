"""5 Alive's playouts.

A playout stops when the round does. What that standing is then worth comes from whole games
played on from it, which all actions share. That removes most of the later rounds' noise.
"""

from collections.abc import Sequence

import numpy as np

from cardmath.chance.sampling import Floats, Ints
from cardmath.five_alive.kernel.setup import MOVES
from cardmath.five_alive.kernel.state import LIFE_BITS
from cardmath.five_alive.odds.laying_out import rows_of, start_fields
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.view import View
from cardmath.play.kernels.running import Runner
from cardmath.play.search import playouts
from cardmath.play.search.playouts import Dealt, share_of

GAMES_PER_DEAL = 0.4  # played on from the standings, in all
MOST_GAMES = 200_000
NEVER_SURE = 0.001  # the rest of a game is never certain, however its few trials went


class Playouts(playouts.Playouts[Action]):
    resolution = 0.005
    reuse = 6
    fewest_rehearsals = 150

    def __init__(self, view: View, reading: Reading, deals: int, seed: int, runner: Runner) -> None:
        super().__init__(deals, seed, runner, start_fields(reading, view.round, view.turns))
        self._view, self._reading = view, reading
        self._worths: dict[int, float] = {}
        self._games = min(max(8, int(deals * GAMES_PER_DEAL * 2 / view.players)), MOST_GAMES)

    def move_for(self, action: Action) -> int:
        return MOVES.index(action)

    def most_options(self) -> int:
        return len(set(self._view.hand))

    def shared_variance(self, chance: float) -> float:
        return chance * (1 - chance) / self._games if self._worths else 0.0

    def worth_of_standing(self, lives: Sequence[int], starts: int) -> float:
        """My chance to win the game from a new round."""
        standing = starts
        for life in lives:
            standing = standing << LIFE_BITS | life
        if standing not in self._worths:
            self._learn(np.array([standing]), np.array([1 + self._games // 2]))
        return self._worths[standing]

    def _deal(self, hands: int, rng: np.random.Generator) -> Dealt:
        dealt = self._reading.deal(hands, rng)
        return Dealt(rows_of(self._reading, dealt), dealt.weights, dealt.repeats)

    def _wins(self, results: Ints) -> Floats:
        """A negative result is a finished game's winners, and any other is a standing."""
        standings, which, often = np.unique(results, return_inverse=True, return_counts=True)
        is_new = np.array([s > 0 and s not in self._worths for s in standings.tolist()])
        if is_new.any():
            self._learn(standings[is_new], np.ceil(often[is_new] * self._games / len(results)))
        worths = np.array([self._worths.get(standing, 0.0) for standing in standings.tolist()])
        worths[standings < 0] = share_of(-standings[standings < 0], self._view.seat)
        return worths[which]

    def _learn(self, standings: Ints, games: Floats) -> None:
        # Every standing plays on with the same shuffles, numbered clear of the deals' own.
        counts = games.astype(np.intp)
        numbers = np.concatenate([np.arange(n) for n in counts]) + 16 * self.deals
        table = np.column_stack([np.repeat(standings, counts), numbers])
        winners = self._runner.run("play_on", self._state, table, len(table))
        wins = np.add.reduceat(share_of(winners, self._view.seat), counts.cumsum() - counts)
        is_alive = standings >> LIFE_BITS * (self._view.players - 1 - self._view.seat) & 127 > 0
        worths = (wins / counts).clip(NEVER_SURE, 1 - NEVER_SURE) * is_alive
        self._worths.update(zip(standings.tolist(), worths.tolist(), strict=True))
