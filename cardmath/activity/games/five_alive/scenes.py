"""What the page is told about a 5 Alive felt."""

from cardmath.activity.felt.scenes import Face, Felt, Plate


class FiveAliveFace(Face):
    name: str  # the action that plays it
    symbol: str
    family: str
    caption: str


class HeldCard(FiveAliveFace):
    key: str  # tells two copies apart


class FiveAliveSeat(Plate):
    size: int
    holding: str
    lives: int
    most_lives: int
    is_out: bool
    colour: str


class FiveAliveFelt(Felt):
    seats: list[FiveAliveSeat]  # clockwise from the viewer's
    hand: list[HeldCard]
    is_private: bool
    total: int
    limit: int
    is_dangerous: bool
    clockwise: bool
    stock: int
    top: FiveAliveFace | None
