"""The two ends of a lesson: its start if it has no prediction, and the text that closes it."""

from collections.abc import Mapping
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.base import TopicPart
from cardmath.activity.lesson.parts.marked import rules
from cardmath.activity.lesson.parts.students import OffersStudents
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.messages import Press
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.names import LONGEST_NAME, checked_name
from cardmath.errors import AnswerError
from cardmath.language import say

# Parts share their names with exercises, so these are written as no exercise's title is.
LAST_WORDS, FURTHER = "## last words", "## further"
PROSE_OF = {LAST_WORDS: "decide", FURTHER: "further"}  # what `Topic.opening` calls each


class Start(TopicPart, OffersStudents):
    """The instructions, and how marks are earned."""

    name, heading = "start", "marking.start"
    DRAFTS: ClassVar[Mapping[str, int]] = {"name": LONGEST_NAME}

    def __init__(self, progress: Progress, topic: Topic, hands_in: bool) -> None:
        super().__init__(progress, topic)
        self.offers_students = hands_in

    def prose(self) -> Blocks:
        return self.opening(self.topic, "predict")

    def blocks(self) -> Blocks:
        name = self.progress.work.label
        field = self.draft("line", "name", say("lesson.name"), press="name")
        asking = forms.row(field, forms.button(say("marking.save"), "name"))
        return [
            *self.trouble(),
            rules(self.topic, self.offers_students),
            forms.text(say("marking.name", name=name), "fine") if name else asking,
            self.students(),
        ]

    def on_name(self, press: Press) -> None:
        if self.progress.work.name:
            raise AnswerError(say("lesson.made_once"))
        self.progress.work.name = checked_name(press.record("values").text("name"))
        self.forget("name")


class ClosingText(TopicPart):
    """Prose with nothing to do in it: the text after the last question, or the Further section."""

    def __init__(self, progress: Progress, topic: Topic, name: str) -> None:
        super().__init__(progress, topic)
        self.name, self.heading = name, f"lesson.reading.{PROSE_OF[name]}"

    def prose(self) -> Blocks:
        return []

    def blocks(self) -> Blocks:
        return self.opening(self.topic, PROSE_OF[self.name])
