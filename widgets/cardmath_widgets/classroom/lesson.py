"""One of the ten lessons, or a lesson file. Each method gives the widget for one part of it."""

import os

from IPython.display import display

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.arguments import checked_seed, whole
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.topic import EXIT
from cardmath.errors import SettingError
from cardmath.language import language as current_language, say, speaking
from cardmath_widgets.classroom.workbook import FormPart, PartWidget, Workbook


class Lesson(Workbook):
    """`number` is 1 to 10, or the path of a lesson file.

    Every other part stays shut until the student has predicted.
    """

    def __init__(
        self,
        number: int | str | os.PathLike[str],
        *,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        with speaking(language):
            topic, seed = topic_of(number), checked_seed(seed)
        self._topic, self._given = topic, topic.number or str(number)
        with speaking(language or topic.language):
            self._open(
                topic.name,
                seed,
                lambda store: LessonActivity(topic, store, seed=seed, language=current_language()),
                "" if topic.number else topic.source,
            )

    def show(self) -> None:
        """Display every part, in order."""
        for name in self._activity.in_order():
            display(self.play() if name == "play" else self._part(name))  # type: ignore[no-untyped-call]

    def predict(self) -> FormPart:
        return self._part("predict")

    def play(self) -> PartWidget:
        is_table = isinstance(self._topic.experiment, CardExperiment)
        return PartWidget(self._activity, "play") if is_table else self._part("play")

    def pool(self) -> FormPart:
        return self._part("pool")

    def picture(self) -> FormPart:
        return self._part("picture")

    def derive(self) -> FormPart:
        return self._part("derive")

    def practice(self, number: int) -> FormPart:
        """In the course's lessons, 1 and 2 are about the cards, and 3 and 4 are exam questions."""
        with speaking(self._activity.language):
            if not self._topic.practice:
                raise SettingError(say("lesson.no_practice"))
            place = whole("number", number, 1, len(self._topic.practice)) - 1
        return self._part(self._topic.practice[place])

    def exit_question(self) -> FormPart:
        if EXIT not in self._topic.exercises:
            with speaking(self._activity.language):
                raise SettingError(say("lesson.no_exit"))
        return self._part(EXIT)

    def decide(self) -> FormPart:
        return self._part("decide")

    def build_a_bot(self) -> FormPart:
        return self._part("bot")

    def __repr__(self) -> str:
        return f"Lesson({self._given!r})"
