"""What the page is told about a Cambio felt."""

from typing import Literal, TypeAlias, TypedDict

from cardmath.activity.felt.scenes import Face, Felt, Plate

Mark: TypeAlias = Literal["looked", "traded", "new", "wrong"]


class CambioFace(Face):
    rank: str
    suit: str | None  # a joker has none
    is_red: bool
    worth: str
    power: str | None


class CambioSlot(TypedDict):
    slot: int
    tag: str
    label: str
    is_empty: bool
    card: CambioFace | None
    is_recalled: bool  # the card lies face down, and shows only as a reminder
    mark: Mark | None


class CambioSeat(Plate):
    badge: str | None
    slots: list[CambioSlot]


class CambioFelt(Felt):
    seats: list[CambioSeat]  # clockwise from the viewer's
    phase: str
    stock: int
    top: CambioFace | None
    drawn: CambioFace | None
    is_holding: bool
