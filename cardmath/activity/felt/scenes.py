"""What the scenes of a table, a calculator and a drill share, whatever the game.

A scene is flat: the fields of its game's own felt, such as `CambioFelt`, lie beside these.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Switch: TypeAlias = Literal["timed", "reminders"]  # the race's clock, and showing seen cards


class Face(TypedDict):
    """A card that is face up. Each game adds what it draws."""

    label: str


class Plate(TypedDict):
    seat: int
    name: str
    label: str
    is_mine: bool
    is_bot: bool
    is_turn: bool
    is_winner: bool


class Felt(TypedDict):
    """Each game adds its seats and cards."""

    prompt: str


class Stamp(TypedDict):
    """A few words across the felt."""

    kind: Literal["call", "bust", "bomb", "go_out", "win"]
    text: str
    seats: list[int]  # the caller, the winners, or those who lose a life


class TurnedCard(TypedDict):
    """One card of the hands that are turned over at the end, with its hand's sum so far."""

    kind: Literal["turn"]
    seat: int
    slot: int
    sum: str  # such as "2 + 9 = 11"
    badge: str


Moment: TypeAlias = Stamp | TurnedCard


class Board(Felt):
    """The felt, with what has happened on it and what may be played."""

    game: str
    title: str
    over: bool
    names: list[str]  # by seat
    legal: list[str]
    log: list[str]  # newest first
    latest: str
    flights: list[tuple[str, str]]  # the anchors that each card moves from and to
    moments: list[Moment]  # like the flights, only those of the last change, in order


class Picks(TypedDict, total=False):
    """What has been chosen so far towards a move that takes several taps."""

    wantsTrade: bool
    picked: str | None


class LegendCard(TypedDict):
    card: Face
    text: str


class Legend(TypedDict):
    lines: list[str]
    cards: list[LegendCard]


class OddsFigure(TypedDict):
    id: int  # opens its steps
    text: str
    share: float | None  # None unless it is a chance
    method: str


class OddsRow(TypedDict):
    label: str
    figures: list[OddsFigure]  # by counting, and by reading


class Odds(TypedDict):
    title: str
    rows: list[OddsRow]


class HintOption(TypedDict):
    label: str
    text: str
    range: str
    tags: list[str]
    is_good: bool


class ReasonPiece(TypedDict):
    text: str
    id: NotRequired[int]  # a number's, which opens its steps


class Hint(TypedDict):
    action: str
    options: list[HintOption]
    verdict: str
    reason: list[ReasonPiece]
    note: str | None


class WorkedSteps(TypedDict):
    figure: int
    markup: str


class Made(TypedDict):
    """Each is named after the job that makes it, and is None until that job is done."""

    odds: list[Odds] | None
    slow_odds: list[Odds] | None
    hint: Hint | None
    steps: WorkedSteps | None


class Help(Made):
    earlier_odds: list[Odds]  # the same person's last odds, until there are new ones


class EnteredCard(TypedDict):
    name: str
    card: Face | None
    is_chosen: bool


class EntryPile(TypedDict):
    id: str
    label: str
    is_chosen: bool
    has_slots: bool  # its cards have fixed places, as in a Cambio hand
    cards: list[EnteredCard]


class EntryNumber(TypedDict):
    id: str
    label: str
    value: int
    is_main: bool  # a phone shows it beside the cards, and the others behind a button
    range: tuple[int, int]
    words: list[str]  # what the lowest values are called


class EntryForm(TypedDict):
    piles: list[EntryPile]
    numbers: list[EntryNumber]
