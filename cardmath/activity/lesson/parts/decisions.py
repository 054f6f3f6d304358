"""The lesson's decision: once with a prediction before anything shows, and again at the end."""

from collections.abc import Mapping
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field
from cardmath.activity.forms import NO_CHOICE, Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap, TopicPart
from cardmath.activity.lesson.parts.marked import rules
from cardmath.activity.lesson.parts.students import OffersStudents
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.messages import Press
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.names import LONGEST_NAME, checked_name
from cardmath.classroom.prediction import read_prediction
from cardmath.classroom.results.measures import measure_of
from cardmath.classroom.results.predictions import predicted_mean
from cardmath.errors import AnswerError
from cardmath.language import say

BEFORE, AFTER = range(2)


class Choosing(TopicPart):
    def choice(self, when: int) -> Field:
        made = self.progress.work.choices[when : when + 1]
        value = made[0] if made else self.noted("choice", NO_CHOICE)
        question, options = self.topic.text("decision"), self.topic.choices()
        return forms.field(
            "choice", "choice", question, value, options=options, is_fixed=bool(made)
        )

    def chosen(self, press: Press) -> int:
        choice = press.record("values").whole("choice", NO_CHOICE, len(self.topic.choices()) - 1)
        if choice == NO_CHOICE:
            raise AnswerError(say("work.needs_choice"))
        return choice


class Prediction(Choosing, OffersStudents):
    name, heading = "predict", "lesson.phase.predict"
    DRAFTS: ClassVar[Mapping[str, int]] = {
        "choice": 0,
        "prediction": LONGEST_ANSWER,
        "name": LONGEST_NAME,
    }

    def __init__(self, progress: Progress, topic: Topic, hands_in: bool) -> None:
        super().__init__(progress, topic)
        self.offers_students = hands_in

    def is_locked(self) -> bool:
        return False

    def blocks(self) -> Blocks:
        work = self.progress.work
        prediction: Block | None
        if work.prediction is None:
            label = say("lesson.mean_prediction" if self.topic.is_mean else "lesson.prediction")
            prediction = forms.row(
                self.draft("sum", "prediction", label, press="predict"),
                self.draft("line", "name", say("lesson.name"), work.name, "predict"),
                forms.button(say("lesson.record"), "predict", is_main=True),
            )
        else:
            chance = measure_of(self.topic).write(work.prediction)
            prediction = forms.reply(say("lesson.recorded", name=work.label, chance=chance), "note")
        return [
            *self.trouble(),
            forms.text(self.topic.text("situation")),
            self.choice(BEFORE),
            forms.text(self.topic.text("ask"), "question"),
            prediction,
            rules(self.topic, self.offers_students),
            self.students(),
        ]

    def gaps(self) -> list[Gap]:
        if self.progress.work.prediction is not None:
            return []
        typed, choice = self.noted_text("prediction"), self.noted("choice", NO_CHOICE)
        is_typed = bool(typed.strip()) or choice != NO_CHOICE
        values: dict[str, str | int] = {"prediction": typed, "choice": choice}
        return [Gap(say("lesson.gap.unrecorded"), is_typed, "predict" if is_typed else "", values)]

    def on_predict(self, press: Press) -> None:
        work, values = self.progress.work, press.record("values")
        if work.prediction is not None:
            raise AnswerError(say("lesson.made_once"))
        name, choice = checked_name(values.text("name")), self.chosen(press)
        read = predicted_mean if self.topic.is_mean else read_prediction
        work.name, work.prediction, work.choices = name, read(values.text("prediction")), [choice]
        self.forget(*self.DRAFTS)


class Decision(Choosing):
    name, heading = "decide", "lesson.decide"
    DRAFTS: ClassVar[Mapping[str, int]] = {"choice": 0}

    def blocks(self) -> Blocks:
        choices = self.progress.work.choices
        if len(choices) <= AFTER:
            check = forms.button(say("lesson.check"), "decide", is_main=True)
            return [self.choice(AFTER), forms.row(check)]
        verdict = "right" if choices[AFTER] == self.topic.best else "wrong"
        return [
            self.choice(AFTER) | {"verdict": verdict},
            forms.reply(self.topic.text("why"), verdict),
        ]

    def gaps(self) -> list[Gap]:
        choice = self.noted("choice", NO_CHOICE)
        if len(self.progress.work.choices) > AFTER:
            return []
        if choice == NO_CHOICE or self.is_locked():
            return [Gap(say("lesson.gap.unanswered"))]
        return [Gap(say("lesson.gap.unsent"), True, "decide", {"choice": choice})]

    def on_decide(self, press: Press) -> None:
        if len(self.progress.work.choices) > AFTER:
            raise AnswerError(say("lesson.made_once"))
        self.progress.work.choices.append(self.chosen(press))
