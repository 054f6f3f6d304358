"""Play a run of numbered games. A game's number alone fixes its deal, seats and bots' dice."""

from collections import Counter
from dataclasses import dataclass
from operator import add
from typing import TYPE_CHECKING, Any

from cardmath.errors import BotError
from cardmath.games import GAMES
from cardmath.language import quoted, say, speaking
from cardmath.play.bots import Bot
from cardmath.play.kernels.streams import RANDOM, STEADY, bot_seed
from cardmath.play.shuffle import derive

if TYPE_CHECKING:
    from cardmath.chance.sampling import Ints

KERNEL_BOTS = {"random": RANDOM, "steady": STEADY}
WHOLE_WIN = 27_720  # divides by every number of winners up to 12, so that shares add up exactly


@dataclass(frozen=True)
class Job:
    """All that a worker needs, wherever it runs. A player is a bot's name or a function."""

    game: str
    players: tuple[Any, ...]
    rules: Any
    seed: int
    language: str

    @property
    def fits_kernel(self) -> bool:
        has_kernel = GAMES[self.game].coaching is not None
        return has_kernel and all(isinstance(p, str) and p in KERNEL_BOTS for p in self.players)


@dataclass(frozen=True)
class Score:
    """Each player's and each seat's wins, in parts of `WHOLE_WIN`, and games by their moves."""

    wins: tuple[int, ...]
    seat_wins: tuple[int, ...]
    lengths: Counter[int]

    def __add__(self, other: "Score") -> "Score":
        wins, seat_wins = map(add, self.wins, other.wins), map(add, self.seat_wins, other.seat_wins)
        return Score(tuple(wins), tuple(seat_wins), self.lengths + other.lengths)


def play_batch(job: Job, start: int, stop: int) -> Score:
    import numpy as np

    if job.fits_kernel:
        results = on_the_kernel(job, "play_games", start, stop - start)
        moves, winners = results >> 16, results & 0xFFFF
    else:
        with speaking(job.language):
            games = (play_game(job, number) for number in range(start, stop))
            pairs = [(len(game.moves), sum(1 << seat for seat in game.winners)) for game in games]
        moves, winners = np.array(pairs).T
    shares = WHOLE_WIN // np.bitwise_count(winners).astype(np.int64)
    seats = np.arange(len(job.players))[:, None]
    seated = (seats + np.arange(start, stop)) % len(seats)
    wins, seat_wins = (
        ((winners >> at & 1) * shares).sum(axis=1).tolist() for at in (seated, seats)
    )
    lengths, games_of = (each.tolist() for each in np.unique(moves, return_counts=True))
    return Score(tuple(wins), tuple(seat_wins), Counter(dict(zip(lengths, games_of, strict=True))))


def on_the_kernel(job: Job, entry: str, start: int, outputs: int) -> "Ints":
    from cardmath.play.kernels.running import runner_for

    load = GAMES[job.game].coaching
    assert load is not None
    runner = runner_for(load().kernel)
    state = runner.state(**load().rules_fields(job.rules, len(job.players)), seed=job.seed)
    bots = [KERNEL_BOTS[player] for player in job.players]
    return runner.run(entry, state, [bots, [start] * len(bots)], outputs)


def play_game(job: Job, number: int) -> Any:
    """One game on the plain engine. The players move one seat on with each game."""
    spec, seed, size = GAMES[job.game], derive(job.seed, number), len(job.players)
    game = spec.game(size, seed=seed, rules=job.rules)
    seated = [job.players[(seat - number) % size] for seat in range(size)]
    bots = [
        spec.bots.make(player, bot_seed(seed, seat)) if isinstance(player, str) else player
        for seat, player in enumerate(seated)
    ]
    while (seat := game.to_act) is not None:
        view, action = game.view(seat), None
        try:
            action = bots[seat](view)
        except Exception as error:
            raise _blame(seated[seat], game, say("simulate.raised", error=repr(error))) from error
        try:
            game.play(action)
        except ValueError as error:
            fault = say("simulate.illegal", action=quoted(action), cause=error)
            raise _blame(seated[seat], game, fault) from None
    return game


def _blame(player: Any, game: Any, fault: str) -> BotError:
    where = {"move": len(game.moves) + 1, "seed": game.seed, "seat": game.to_act}
    error = BotError(say("simulate.bot_failed", name=name_of(player), fault=fault, **where))
    error.game = game
    return error


def name_of(player: Any) -> str:
    if isinstance(player, str | Bot):
        return str(player)
    return getattr(player, "__name__", type(player).__name__)
