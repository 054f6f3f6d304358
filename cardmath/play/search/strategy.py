"""What a game's strategy card is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from cardmath.errors import TooManyCardsError
from cardmath.play.odds.position import Position
from cardmath.present import numerals

NO_ANSWER = "–"
Row = TypeVar("Row")
Column = TypeVar("Column")


class Edge(NamedTuple):
    lead: float  # how much likelier one move is to win than another
    is_close: bool
    is_recommended: bool


class Gain(NamedTuple):
    """What one move gains on another, at a table of so many `players`."""

    players: int
    of: Callable[[Position[object], str, str], Edge]  # for a position and the two moves


class Section(NamedTuple):
    heading: str
    text: str
    header: Sequence[object]
    rows: Sequence[Sequence[object]]


def verdict(edge: Edge) -> str:
    lead, is_close, _ = edge
    return "≈" if is_close else f"{'✓' if lead > 0 else '✗'} {numerals.signed(100 * lead, 1)}"


def table_row(
    name: object, cell: Callable[[Row, Column], str], row: Row, columns: Iterable[Column]
) -> list[object]:
    """A home-made deck may lack the cards that a cell is about."""
    cells = [name]
    for column in columns:
        try:
            cells.append(cell(row, column))
        except TooManyCardsError:
            cells.append(NO_ANSWER)
    return cells
