"""What the projector shows. The whole class can read all of it."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from cardmath.room.tournament_scenes import TournamentBoard


class Words(TypedDict):
    """A lesson's own words. With mathematics, emphasis or pictures, they also come as HTML."""

    text: str
    html: str | None


class Person(TypedDict):
    name: str
    is_here: bool


class InviteBoard(TypedDict):
    kind: Literal["invite"]
    head_count: str
    people: list[Person]


class TableBoard(TypedDict):
    """The table itself comes in a scene of its own."""

    kind: Literal["table"]


class Share(TypedDict):
    label: str
    text: str
    range: str
    count: str


class Choice(Words):
    before: int
    after: int | None


class Exact(TypedDict):
    value: float
    text: str


class ResultsBoard(TypedDict):
    """Each field that may be missing waits for the teacher to reveal it. Charts are markup."""

    kind: Literal["results"]
    ask: Words
    predicted: str
    share_predicted: float
    predictions: NotRequired[str]
    choices: NotRequired[list[Choice]]
    decided_again: NotRequired[str]
    trail: NotRequired[str]
    capped: NotRequired[str]
    pooled: NotRequired[Share]
    real: NotRequired[Share]
    prose: NotRequired[str]
    exact: NotRequired[Exact]


class Bar(Words):
    note: str
    count: str
    share: float
    is_marked: bool


class QuestionsBoard(TypedDict):
    kind: Literal["questions"]
    rows: list[Bar]


class Answer(TypedDict):
    """One value, as `count` students gave it to one and the same problem."""

    text: str
    count: int
    is_to_this: bool  # to the problem on the board


class Answers(TypedDict):
    label: str
    verdict: Literal["hidden", "right", "wrong"]
    answers: list[Answer]


View: TypeAlias = Literal["answers", "figure", "arguments"]


class QuestionBoard(TypedDict):
    """One problem. Beside it is the one of its `views` that is on show."""

    kind: Literal["question"]
    exercise: str
    title: str
    problem: list[Words]
    has_others: bool  # some answers are to other numbers
    key: str | None
    answered: str
    note: str
    view: View
    views: list[View]
    is_sealed: bool  # its answers can still be changed for marks
    groups: list[Answers]
    figure: str
    arguments: list[Bar]


class Example(TypedDict):
    problem: list[Words]
    answer: Words


class MistakesBoard(TypedDict):
    kind: Literal["mistakes"]
    rows: list[Bar]
    example: Example | None  # of the row that is marked


class Quote(TypedDict):
    text: str
    idea: str


class ReasonsBoard(TypedDict):
    kind: Literal["reasons"]
    rows: list[Quote]


class RealBoard(TypedDict):
    kind: Literal["real"]
    chart: str


Board: TypeAlias = (
    InviteBoard
    | TableBoard
    | ResultsBoard
    | QuestionsBoard
    | QuestionBoard
    | MistakesBoard
    | ReasonsBoard
    | RealBoard
    | TournamentBoard
)


class ProjectorScene(TypedDict):
    kind: Literal["projector"]
    is_paused: bool
    board: Board
