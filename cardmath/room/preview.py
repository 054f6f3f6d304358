"""A step as a student meets it, with its key. The teacher can try it, and nothing is kept."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from cardmath.activity.lesson.parts.practice import Practice
from cardmath.activity.messages import Viewer
from cardmath.classroom.course.experiment import unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise
from cardmath.errors import CardmathError
from cardmath.language import say, speaking
from cardmath.room.console_scenes import (
    DrillPreview,
    Fact,
    FormPreview,
    PreviewScene,
    QuestionPreview,
    Sheet,
)
from cardmath.room.desk import Desk, Orders
from cardmath.room.grid import fact
from cardmath.room.problems import mistake_called, words
from cardmath.room.store import Shelf


class PreviewDesk(Desk):
    def __init__(self, topic: Topic, step: int, shelf: Shelf, language: str) -> None:
        orders = Orders(say("room.teacher"), open_steps=(step,))
        super().__init__(topic, shelf, orders, language)
        self._shown = self.steps[step].name
        if step and topic.has_prediction:  # every later step waits for one
            self.progress.work.prediction, self.progress.work.choices = Fraction(1, 2), [0]
        self.orders = replace(orders, call=1, called_to=step)

    def hand_over(self) -> bool:
        return False

    def draw(self, viewer: Viewer) -> PreviewScene:
        step, key = super().draw(viewer), self._key()
        if step["kind"] == "form":
            return FormPreview(**step, key=key)
        if step["kind"] == "drill":
            return DrillPreview(**step, key=key)
        return QuestionPreview(**step, key=key)

    def _key(self) -> list[Sheet]:
        parts = [p for p in self.parts.values() if isinstance(p, Practice) and p.box == self._shown]
        try:
            key = [_key_of(self.topic, part.name, part.exercise()) for part in parts]
        except CardmathError:  # a fault in the teacher's file, which the step itself shows
            return []
        return key or [*_key_of_the_experiment(self.topic, self._shown)]


@lru_cache(maxsize=16)
def _key_of(topic: Topic, name: str, exercise: Exercise) -> Sheet:
    from cardmath.present.worked.steps import on_a_sheet  # which loads sympy

    def own(label: str, text: str) -> Fact:
        return {"label": label, "value": words(text, topic.language), "look": "plain"}

    facts, extras = [fact("key", unbroken(exercise.shown()), "right")], exercise.extras
    for mistake, value in exercise.mistakes.items():
        label, wrong = mistake_called(topic, name, mistake), unbroken(exercise.shown(value))
        facts.append({"label": label, "value": words(wrong), "look": "wrong"})
    if exercise.hint:
        facts.append(own(say("lesson.hint"), exercise.hint))
    facts += (own(say("room.fact.sound"), a.text) for a in extras.arguments if not a.mistake)
    with speaking(topic.language):
        if figure := extras.fill_in:
            facts += (own(figure.name_of(b), unbroken(b.shown)) for b in figure.blanks)
        steps = on_a_sheet(exercise.explain())
    return {"title": topic.label_of(name), "problem": [], "facts": facts, "steps": steps}


def _key_of_the_experiment(topic: Topic, step: str) -> Iterator[Sheet]:
    if step not in ("predict", "play", "picture", "derive", "decide"):
        return
    facts = [fact("exact", unbroken(topic.shown_answer()), "right")]
    if step in ("predict", "decide"):
        facts.append(fact("best", topic.choices()[topic.best], "right"))
    notes = {"predict": ("why", "mistake"), "decide": ("why",), "derive": ("teach",)}.get(step, ())
    facts += (fact(note, text) for note in notes if (text := topic.text(note)))
    yield {"title": "", "problem": [], "facts": facts}
