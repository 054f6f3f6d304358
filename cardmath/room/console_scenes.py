"""What only the teacher's own screen is told."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from cardmath.activity.form_scenes import Download
from cardmath.room.board_scenes import Bar, Board, Example, Person, Quote, Words
from cardmath.room.desk_scenes import DrillStep, FormStep, QuestionStep
from cardmath.room.group_scenes import GameOnOffer
from cardmath.room.unit_scenes import UnitScene


class Player(Person):
    id: str


class TableRow(TypedDict):
    what: str  # its name as something to show
    title: str
    people: list[str]
    state: str


class GroupConsole(TypedDict):
    """All that a table of friends needs. A class has more."""

    kind: Literal["teacher"]
    is_paused: bool
    is_locked: bool
    hides_names: bool
    showing: str
    board: Board
    head_count: str
    students: list[Player]
    damaged: list[str]
    tables: list[TableRow]
    games: list[GameOnOffer]
    most_seats: int
    unit: NotRequired[UnitScene]


Mark: TypeAlias = Literal["none", "begun", "done", "right", "helped", "partly", "wrong", "stuck"]


class GridRow(TypedDict):
    step: int | None  # None at a table
    marks: list[Mark]  # one for each step
    earned: list[str]  # likewise, if any question carries marks
    total: str
    trials: str | None
    stuck_on: str | None
    has_hand_up: bool
    is_damaged: bool


class Exercise(TypedDict):
    name: str
    label: str


class Step(TypedDict):
    title: str
    short_title: str
    students: int
    is_open: bool
    gives_value: bool
    exercises: list[Exercise]


class Fact(TypedDict):
    label: str
    value: Words
    look: Literal["plain", "right", "wrong"]


class Sheet(TypedDict):
    """A problem with one student's tries at it, or with its key."""

    title: str
    problem: list[Words]
    facts: list[Fact]
    steps: NotRequired[str]  # worked, as markup
    exercise: NotRequired[str]  # these two say how to put it on the board
    number: NotRequired[int]


class Cell(TypedDict):
    student: str
    step: int
    sheets: list[Sheet]


class Preview(TypedDict):
    """What a preview adds to a student's scene of the step."""

    key: list[Sheet]


class FormPreview(FormStep, Preview):
    pass


class DrillPreview(DrillStep, Preview):
    pass


class QuestionPreview(QuestionStep, Preview):
    pass


PreviewScene: TypeAlias = FormPreview | DrillPreview | QuestionPreview


class Mistake(Bar):
    exercise: str
    mistake: str
    who: list[str]
    student: str  # whose the example is
    example: Example | None
    is_sealed: bool  # it is in a quiz that is still on, so it cannot go on the board


class Reason(Quote):
    student: str
    exercise: str
    name: str
    is_quoted: bool


class ClassConsole(GroupConsole):
    grid: dict[str, GridRow]  # by student
    steps: list[Step]
    first: int  # the number that the first step is shown with
    cell: Cell | None
    boards: list[str]
    revealed: int
    has_prediction: bool
    worth: str | None  # the marks in all, if there are any
    is_quiz_waiting: bool  # none of its questions has been opened yet
    is_quiz_over: bool
    doubts: str
    mistakes: list[Mistake]
    reasons: list[Reason]
    file: Download | None
