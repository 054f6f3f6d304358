"""What the page is told about a calculator."""

from typing import Literal, TypedDict

from cardmath.activity.felt.scenes import Board, EntryForm, Face, Help, Picks


class Key(TypedDict):
    name: str
    label: str
    card: Face | None  # None for an answer that is a word
    left: int


class Keyed(Board):
    """The game's felt is in the scene only when there is no `form`."""

    form: EntryForm | None
    keys: list[Key]
    actor: int | None  # the seat whose move a tap reports
    stickers: list[int]
    can_foul: bool


class CalculatorScene(Keyed, Help):
    kind: Literal["calculator"]
    can_undo: bool
    wants_odds: bool
    picks: Picks
    text: str  # the position
    has_links: bool
    offer: str | None
    trouble: str | None
