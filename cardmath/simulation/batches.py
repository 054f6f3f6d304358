"""Play some numbered deals, and add up their games. A deal's number fixes its cards and dice."""

from collections import Counter
from dataclasses import dataclass, field
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple

from cardmath.games import GAMES
from cardmath.language import speaking
from cardmath.play.summary import MOVES, STANDINGS, WINNERS
from cardmath.simulation.jobs import PairedJob, SimulationJob
from cardmath.simulation.one_game import play_game

if TYPE_CHECKING:
    from cardmath.chance.sampling import Ints

WHOLE_WIN = 27_720  # divides by every number of winners up to 12, so that shares add up exactly


class Played(NamedTuple):
    """Each game's row, as in `play/summary.py`. The plain engine also gives its moves, as lines."""

    rows: "Ints"
    moves: list[str]


@dataclass(frozen=True)
class Score:
    """Each player's and each seat's wins, in parts of `WHOLE_WIN`, and games by their moves."""

    wins: tuple[int, ...]
    seat_wins: tuple[int, ...]
    lengths: Counter[int]
    # For each two players, the sum over paired deals of one's wins times the other's.
    products: Any = field(default=0, compare=False)

    def __add__(self, other: "Score") -> "Score":
        wins, seat_wins = map(add, self.wins, other.wins), map(add, self.seat_wins, other.seat_wins)
        lengths, products = self.lengths + other.lengths, self.products + other.products
        return Score(tuple(wins), tuple(seat_wins), lengths, products)


def play_batch(job: SimulationJob, deals: range, is_quick: bool) -> tuple[Score, Played | None]:
    """Quick games are not handed back, since it costs less to play them again than to keep them."""
    seatings = job.seatings(deals)
    played = play_deals(job, deals, seatings, is_quick)
    return _score(job, played.rows, seatings), None if is_quick else played


def play_deals(job: SimulationJob, deals: range, seatings: "Ints", is_quick: bool) -> Played:
    import numpy as np

    numbers = np.arange(deals.start, deals.stop).repeat(job.games_a_deal)
    if bots := job.kernel_bots():
        orders, width = np.column_stack([np.take(bots, seatings), numbers]), STANDINGS + job.seats
        rows = on_the_kernel(job, "play_games", orders, len(orders) * width, is_quick)
        return Played(rows.reshape(-1, width), [])
    details, summaries, moves = GAMES[job.game].summary.details, [], []
    with speaking(job.language):
        for deal, seating in zip(numbers.tolist(), seatings.tolist(), strict=True):
            game = play_game(job, deal, seating)
            winners, played = sum([1 << seat for seat in game.winners]), game.moves
            summaries.append((len(played), winners, *details(game)))
            moves.append("\n".join(played))
    return Played(np.array(summaries, dtype=np.int64), moves)


def on_the_kernel(
    job: SimulationJob, entry: str, orders: "Ints", outputs: int, may_compile: bool
) -> "Ints":
    """`orders` has a row for each game: the bot in each seat, and then the deal's number."""
    from cardmath.play.kernels.running import runner_at_hand, runner_for

    load = GAMES[job.game].coaching
    assert load is not None
    runner = (runner_for if may_compile else runner_at_hand)(load().kernel)
    state = runner.state(**load().rules_fields(job.rules, job.seats), seed=job.seed)
    return runner.run(entry, state, orders, outputs)


def shares_of(rows: "Ints", seats: int) -> "Ints":
    """By game and seat, the share of the win, in parts of `WHOLE_WIN`."""
    import numpy as np

    winners = rows[:, WINNERS, None]
    has_won = winners >> np.arange(seats) & 1
    return np.asarray(has_won * (WHOLE_WIN // np.bitwise_count(winners).astype(np.int64)))


def _score(job: SimulationJob, rows: "Ints", seatings: "Ints") -> Score:
    import numpy as np

    shares = shares_of(rows, job.seats)
    wins = np.zeros((len(rows), len(job.players)), dtype=np.int64)
    np.put_along_axis(wins, seatings, shares, axis=1)
    products = 0
    if isinstance(job, PairedJob):
        by_deal = wins.reshape(-1, job.games_a_deal, len(job.players)).sum(axis=1)
        products = (by_deal.T @ by_deal).astype(object)  # their sum may outgrow 64 bits
    lengths, games = (each.tolist() for each in np.unique(rows[:, MOVES], return_counts=True))
    totals = (tuple(each.sum(axis=0).tolist()) for each in (wins, shares))
    return Score(
        next(totals), next(totals), Counter(dict(zip(lengths, games, strict=True))), products
    )
