"""A finished game as one row of whole numbers, which the kernel and the plain engine both write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

# The places in a row. WINNERS has a bit for each seat, and STANDINGS starts a number for each.
MOVES, WINNERS, TURNS, ENDING, CALLER, STANDINGS = range(6)
NO_CALLER = -1
Finished = TypeVar("Finished")
Options = TypeVar("Options")


@dataclass(frozen=True)
class Summary(Generic[Finished, Options]):
    """What a game adds to its row, after the moves and the winners."""

    endings: Sequence[str]  # a row holds a place in this
    standing: str  # what each seat ends with, as a column's name
    details: Callable[[Finished], Sequence[int]]  # of a finished game, from TURNS on
    penalty: Callable[[Options], int] | None = (
        None  # for a failed call, by the rules, if it has calls
    )


# For a game that has nothing more to say: every move is a turn, and a seat ends with its cards.
PLAIN_SUMMARY: Summary[Any, Any] = Summary(
    ["over"],
    "cards",
    lambda game: (len(game.moves), 0, NO_CALLER, *map(len, map(game.hand, range(game.players)))),
)
