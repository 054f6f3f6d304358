"""What a game's strategy card is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from cardmath.errors import TooManyCardsError
from cardmath.present import numerals

NO_ANSWER = "–"


class Edge(NamedTuple):
    lead: float  # how much likelier one move is to win than another
    is_close: bool
    is_recommended: bool


class Gain(NamedTuple):
    """What one move gains on another, at a table of so many `players`."""

    players: int
    of: Callable[[Any, str, str], Edge]  # for a position and the two moves


class Section(NamedTuple):
    heading: str
    text: str
    header: Sequence[object]
    rows: Sequence[Sequence[object]]


def verdict(edge: Edge) -> str:
    lead, is_close, _ = edge
    return "≈" if is_close else f"{'✓' if lead > 0 else '✗'} {numerals.signed(100 * lead, 1)}"


def table_row(
    name: object, cell: Callable[[Any, Any], str], row: object, columns: Iterable[object]
) -> list[object]:
    """A home-made deck may lack the cards that a cell is about."""
    cells = [name]
    for column in columns:
        try:
            cells.append(cell(row, column))
        except TooManyCardsError:
            cells.append(NO_ANSWER)
    return cells
