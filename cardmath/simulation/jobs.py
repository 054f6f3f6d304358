"""What is to be played: who, by which rules, and in which seats on each numbered deal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import permutations
from math import perm
from typing import TYPE_CHECKING

from cardmath.errors import SettingError
from cardmath.games import GAMES, AnySpec
from cardmath.language import quoted, say
from cardmath.play.bots import BY_HABITS, Bot, habits_id
from cardmath.play.kernels.streams import RANDOM, STEADY
from cardmath.play.shuffle import SplitMix64, derive
from cardmath.play.view import View

if TYPE_CHECKING:
    from cardmath.chance.sampling import Ints

KERNEL_BOTS = {"random": RANDOM, "steady": STEADY}
SEATING_BRANCH = -1  # of the seed. Its branches from 0 up are the deals.


@dataclass(frozen=True)
class SimulationJob:
    """All that a worker needs, wherever it runs. Each deal is played once."""

    game: str
    players: tuple[object, ...]
    seats: int
    rules: object
    seed: int
    language: str

    @property
    def games_a_deal(self) -> int:
        return 1

    def seatings(self, deals: range) -> "Ints":
        """A row for each game, of the player in each seat. All move one seat on with each deal."""
        import numpy as np

        turns = np.arange(self.seats)
        return ((turns - turns[:, None]) % self.seats)[
            np.arange(deals.start, deals.stop) % self.seats
        ]

    def kernel_bots(self) -> list[int] | None:
        """The players as the kernel knows them, or None if it cannot play them all."""
        spec, bots = GAMES[self.game], []
        for player in self.players:
            if type(player) is Bot:
                bots.append(habits_id(player.habits.values()))
            elif isinstance(player, str) and player == BY_HABITS:
                bots.append(habits_id(habit.start for habit in spec.bots.habits))
            elif isinstance(player, str) and player in KERNEL_BOTS:
                bots.append(KERNEL_BOTS[player])
        return bots if spec.coaching and len(bots) == len(self.players) else None


@dataclass(frozen=True)
class PairedJob(SimulationJob):
    """Each deal is played several times, so that every player has every seat equally often."""

    in_every_order: bool  # or else each player has each seat just once

    @property
    def games_a_deal(self) -> int:
        return perm(len(self.players), self.seats) if self.in_every_order else len(self.players)

    def seatings(self, deals: range) -> "Ints":
        import numpy as np

        count = len(self.players)
        if self.in_every_order:
            return np.tile(list(permutations(range(count), self.seats)), (len(deals), 1))
        gaps = np.array([self._gaps(deal) for deal in deals])
        return np.reshape((gaps[:, None] + np.arange(count)[:, None]) % count, (-1, self.seats))

    def _gaps(self, deal: int) -> list[int]:
        """How far down the list from seat 0's player each seat's is. Each gap comes up in turn."""
        gaps = list(range(1, len(self.players)))
        cycle, place = divmod(deal, len(gaps))
        SplitMix64(derive(derive(self.seed, SEATING_BRANCH), cycle)).shuffle(gaps)
        return [0, *(gaps * 2)[place : place + self.seats - 1]]


def checked_players(spec: AnySpec, players: Iterable[object]) -> tuple[object, ...]:
    """Each becomes a built-in bot's name or a `habits` bot, or stays the user's own."""
    return tuple(_checked(spec, player) for player in players)


def _checked(spec: AnySpec, player: object) -> object:
    if type(player) is Bot:  # its own dice would make the results depend on the split
        bot = spec.bots.make(player.name, None, is_hurried=False, **player.habits)
        return bot if bot.habits else bot.name
    if isinstance(player, type):
        raise SettingError(say("studies.a_class", name=player.__name__))
    if isinstance(player, str):
        return spec.bots.make(player).name
    chooser_of(player)  # it refuses what cannot choose
    return player


def chooser_of(player: object) -> Callable[[View[str]], object]:
    chooser = getattr(player, "choose", player)
    if not callable(chooser):
        raise SettingError(say("studies.not_a_bot", value=quoted(player)))
    return chooser


def name_of(player: object) -> str:
    if isinstance(player, str | Bot):
        return str(player)
    return getattr(player, "__name__", type(player).__name__)
