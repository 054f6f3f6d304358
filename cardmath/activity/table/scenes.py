"""What the page is told about a table: a `TableScene`, or a `PracticeScene` during practice."""

from typing import Literal, TypedDict

from cardmath.activity.felt.scenes import Board, Help, Legend, Switch


class ShownOptions(TypedDict):
    odds: str
    reminders: bool
    timed: bool


class SetupSeat(TypedDict):
    name: str
    kind: str
    colour: str


class SetupForm(TypedDict):
    seats: list[SetupSeat]
    most: int
    first: int
    rules: dict[str, bool | int]
    colours: list[str]
    seed: str


class Calibration(TypedDict):
    points: list[tuple[float, float, int]]  # the mean guess, the share that came true, the count
    chart: str  # SVG, or nothing if there are no points


class RaceClock(TypedDict):
    id: int
    length: int | None  # milliseconds, or None if the race is not timed


class ReviewPanel(TypedDict):
    title: str
    chart: str  # SVG
    mistakes: list[int]  # their moves
    summary: str
    note: str


class ReplayPanel(TypedDict):
    at: int
    moves: int
    seat: int
    seats: list[tuple[int, str]]  # those whose review may be chosen
    review: ReviewPanel | None
    can_play: bool
    is_former: bool  # the others have begun the next game


class RematchNote(TypedDict):
    text: str
    same: bool
    is_willing: bool


class Playing(TypedDict):
    """What the game in progress asks of the viewer. A replay asks nothing."""

    race: RaceClock | None
    racers: list[tuple[int, str]]  # when several at this screen may stick
    curtain: str | None  # who must take the screen
    is_holding_look: bool
    guess: str | None
    guessed: str | None


class Seated(Board, Help):
    kind: Literal["table"]
    shown_to: int | None  # the seat whose private cards are showing
    legend: Legend
    wants_odds: bool


class TableScene(Seated, Playing):
    replay: ReplayPanel | None
    repeat: str | None
    options: ShownOptions
    switches: list[Switch]
    setup: SetupForm | None
    score: list[tuple[str, str]]  # each name, and its wins
    seed: str | None
    offer: str | None
    aside: list[str]
    saves: list[str]
    tip: str | None
    calibration: Calibration
    is_strict: bool  # nobody undoes, saves or sets up a game
    is_away: bool
    can_undo: bool
    can_hint: bool
    can_replay: bool
    can_skip: bool
    can_foul: bool
    can_guide: bool
    can_practise: bool
    # Only in a room:
    is_watching: bool
    rematch: RematchNote | None


class PracticePanel(TypedDict):
    people: list[tuple[int, str, bool]]  # at a shared screen: each seat, its name, and if chosen
    heading: str | None  # None between puzzles
    lines: list[str]
    is_answered: bool
    can_go_on: bool


class PracticeScene(Seated):
    practice: PracticePanel
