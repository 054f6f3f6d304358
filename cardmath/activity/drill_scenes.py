"""What the page is told about a drill."""

from typing import Literal, TypedDict

from cardmath.activity.felt.scenes import Board
from cardmath.activity.run_scenes import Run


class TallyRow(TypedDict):
    label: str
    count: str
    text: str
    share: float


class Prose(TypedDict):
    markup: str
    dir: str


class DrillScene(Board):
    kind: Literal["drill"]
    tally: list[TallyRow]
    is_decided: bool
    repeats: str | None  # the action that can be repeated on new deals


class LessonDrillScene(DrillScene):
    """A lesson's staged table."""

    part: str
    stamp: str
    prose: Prose
    how: str
    trial: str | None  # the button of a trial that has no move to choose
    run: Run
