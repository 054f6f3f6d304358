"""The pages that need no notebook, and how each starts its activities.

A page starts them exactly as its notebook would, so both find the same saved work. Each kind
imports its own code, so that a table does not wait for the course to load.
"""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from cardmath.activity.base import Activity
from cardmath.activity.messages import Viewer
from cardmath.activity.stores import Store
from cardmath.games import GAMES
from cardmath.language import say, speaking


@dataclass(frozen=True)
class Plan:
    """What a page shows, such as `Plan("lesson", "2", ["predict", "derive"], "en", path)`."""

    kind: str  # a key of OPENERS
    subject: str  # a game's name, a lesson's number, or the name of its file
    parts: list[str]  # its boxes, in the order of the page
    language: str
    notebook: str  # the one that shows the same on the site. In the app there is none.
    source: str = ""  # of a teacher's lesson file, with each picture's name in place of its address
    pictures: dict[str, str] = field(default_factory=dict)  # their addresses, by name


@dataclass(frozen=True)
class GamePage:
    """A game's table or its calculator."""

    game: str
    kind: str

    @property
    def name(self) -> str:
        return self.game if self.kind == "table" else f"{self.game}_{self.kind}"

    @property
    def title(self) -> str:
        return say(f"site.landing.{self.name}")

    @property
    def widget(self) -> str:
        """The class in `cardmath_widgets` that shows the same, such as "FiveAliveTable"."""
        return f"{self.game}_{self.kind}".title().replace("_", "")


GAME_PAGES = [GamePage(game, kind) for kind in ("table", "calculator") for game in GAMES]
# The teacher's pages, by their notebooks' names: each one's kind, and its boxes.
TEACHERS_PAGES = {
    "desk": ("teacher", ["printouts", "board", "report"]),
    "problems": ("problems", ["form"]),
}


@dataclass(frozen=True)
class View:
    """One box on the page."""

    activity: Activity
    viewer: Viewer = "page"


def open_views(plan: Plan, store: Store, now: float) -> list[View]:
    with speaking(plan.language):
        return OPENERS[plan.kind](plan, store, now)


def _table(plan: Plan, store: Store, now: float) -> list[View]:
    from cardmath.activity.games import screen_for
    from cardmath.activity.table.activity import TableActivity
    from cardmath.activity.table.seating import HOST

    name = PurePosixPath(plan.notebook).name
    return [View(TableActivity(screen_for(plan.subject), store, name=name, lag=0, now=now), HOST)]


def _calculator(plan: Plan, store: Store, _now: float) -> list[View]:
    from cardmath.activity.calculator.activity import CalculatorActivity
    from cardmath.activity.games import screen_for

    name = PurePosixPath(plan.notebook).name
    screen = screen_for(plan.subject)
    return [View(CalculatorActivity(screen, store, name=name, has_links=bool(name)))]


def _lesson(plan: Plan, store: Store, _now: float) -> list[View]:
    from cardmath.activity.lesson.activity import LessonActivity
    from cardmath.classroom.course import topic_from, topic_of

    source = plan.source
    for name, address in plan.pictures.items():
        source = source.replace(name, address)
    subject = plan.subject
    topic = topic_from(source, subject, is_stored=True) if source else topic_of(int(subject))
    lesson = LessonActivity(topic, store, folder=str(PurePosixPath(plan.notebook).parent))
    for part in plan.parts:
        lesson.watch(part, part)
    return [View(lesson, part) for part in plan.parts]


def _teacher(plan: Plan, store: Store, _now: float) -> list[View]:
    from cardmath.activity.results.boards import LessonsBoardActivity
    from cardmath.activity.results.printouts import PrintoutsActivity
    from cardmath.activity.results.report import ReportActivity

    kit = {"printouts": PrintoutsActivity, "board": LessonsBoardActivity, "report": ReportActivity}
    return [View(kit[call](store, plan.language)) for call in plan.parts]


def _problems(plan: Plan, store: Store, _now: float) -> list[View]:
    from cardmath.activity.problems.activity import ProblemsActivity

    return [View(ProblemsActivity(store, plan.language))]


OPENERS = {
    "table": _table,
    "calculator": _calculator,
    "lesson": _lesson,
    "teacher": _teacher,
    "problems": _problems,
}
