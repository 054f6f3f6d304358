"""A run's games as named columns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardmath.arguments import PastLimitError
from cardmath.games import GAMES
from cardmath.language import say
from cardmath.play.summary import CALLER, ENDING, MOVES, NO_CALLER, STANDINGS, TURNS
from cardmath.simulation.batches import WHOLE_WIN, shares_of
from cardmath.simulation.running import Run

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cardmath.chance.sampling import Ints

MOST_CELLS = 100_000_000  # a few gigabytes
AWAY = -1  # in place of a seat


def table_of(run: Run, labels: Sequence[object]) -> dict[str, list[object]]:
    """`labels` stand for the players, both in the cells and in the columns' names."""
    import numpy as np

    job, games, summary = run.job, run.games, GAMES[run.job.game].summary
    if games > (most := MOST_CELLS // (STANDINGS + 3 * len(labels))):
        raise PastLimitError(say("studies.table_too_long", most=f"{most:,}", games=f"{games:,}"))
    rows = np.concatenate([played.rows for played in run.played()])[:games]
    seatings, every = job.seatings(range(games // job.games_a_deal)), np.arange(games)
    shares, callers = shares_of(rows, job.seats), rows[:, CALLER]
    scores = shares / WHOLE_WIN

    def named(seats: "Ints", is_anyone: "NDArray[np.bool_]") -> list[object]:
        players = np.where(is_anyone, seatings[every, seats], len(labels))
        return _looked_up([*labels, None], players)

    table = {
        "deal": (every // job.games_a_deal).tolist(),
        "winner": named(shares.argmax(axis=1), shares.max(axis=1) == WHOLE_WIN),
        "turns": rows[:, TURNS].tolist(),
        "moves": rows[:, MOVES].tolist(),
        "ending": _looked_up([str(ending) for ending in summary.endings], rows[:, ENDING]),
    }
    if summary.penalty:
        table["caller"] = named(callers, callers != NO_CALLER)
        has_failed = (callers[:, None] == np.arange(job.seats)) & (shares == 0)
        scores[has_failed] -= summary.penalty(job.rules)
    seats = np.full((len(labels), games), AWAY)  # by player and game
    seats[seatings.T, every] = np.arange(job.seats)[:, None]
    for name, by_seat in (("score", scores), (summary.standing, rows[:, STANDINGS:])):
        for label, own in zip(labels, seats, strict=True):
            table[f"{name}_{label}"] = _cells(by_seat[every, own], own)
    for label, own in zip(labels, seats, strict=True):
        table[f"seat_{label}"] = _cells(own, own)
    return table


def _cells(values: "NDArray[np.number]", seats: "Ints") -> list[object]:
    """One player's column, with None for the games that it was not in."""
    cells: list[object] = values.tolist()
    for game in (seats == AWAY).nonzero()[0].tolist():
        cells[game] = None
    return cells


def _looked_up(values: Sequence[object], places: "Ints") -> list[object]:
    return [values[place] for place in places.tolist()]
