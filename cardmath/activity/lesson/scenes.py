"""The scenes of a lesson: several parts together, and a student's place among its steps."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from cardmath.activity.drill_scenes import LessonDrillScene
from cardmath.activity.form_scenes import Button, FormScene

PartScene: TypeAlias = FormScene | LessonDrillScene


class PartsScene(TypedDict):
    """A whole lesson, or one question with all of its parts."""

    kind: Literal["lesson"]
    parts: list[PartScene]
    pressed: str | None  # the part that a refusal or a notice is about
    part: NotRequired[str]  # only a question has a name and a title
    title: NotRequired[str]


BoxScene: TypeAlias = PartScene | PartsScene


class Step(TypedDict):
    part: str
    title: str
    is_open: bool
    is_done: bool


class Steps(TypedDict):
    """What the stepper draws."""

    steps: list[Step]
    step: int
    first: int  # the number that the first step is shown with
    why_shut: str  # said when the next step is not open
    at_the_end: str


class PlaceScene(Steps):
    """The stepper of a page that has every box already, and may be shared by several students."""

    kind: Literal["place"]
    stamp: str
    whose: str
    students: list[Button]
