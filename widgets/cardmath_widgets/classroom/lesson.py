"""One of the ten lessons, or a lesson file. Each method gives the widget for one part of it."""

import os

from IPython.display import display

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.lesson.parts.ends import FURTHER, LAST_WORDS
from cardmath.arguments import checked_seed, whole
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.topic import EXIT
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.errors import SettingError
from cardmath.language import language as current_language, say, speaking
from cardmath_widgets.classroom.workbook import FormPart, PartWidget, Workbook
from cardmath_widgets.notebook import common_store, notebook_folder

# The section that a file must have for each of these parts. The others come with an experiment.
SECTIONS = {"predict": "predict", "decide": "predict", LAST_WORDS: "text", FURTHER: "further"}


class Lesson(Workbook):
    """`number` is 1 to 10, or the path of a lesson file.

    If it has a prediction, every other part stays shut until the student has made it.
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
                lambda store: LessonActivity(
                    topic,
                    store,
                    seed=seed,
                    language=current_language(),
                    common=common_store(),
                    folder=notebook_folder(),
                ),
                "" if topic.number else topic.source,
            )

    def show(self) -> None:
        """Display every part, in order."""
        for name in self._activity.in_order():
            display(self._kind_of(name)(self._activity, name, with_prose=True))  # type: ignore[no-untyped-call]

    def start(self) -> FormPart:
        """The first part: a quiz's instructions, or a lesson's prediction."""
        return self._part(self._activity.in_order()[0])

    def predict(self) -> FormPart:
        return self._part("predict")

    def play(self) -> PartWidget:
        self._require("play")
        return self._kind_of("play")(self._activity, "play")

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
        if EXIT not in self._topic.questions:
            with speaking(self._activity.language):
                raise SettingError(say("lesson.no_exit"))
        return self._part(EXIT)

    def decide(self) -> FormPart:
        return self._part("decide")

    def build_a_bot(self) -> FormPart:
        return self._part("bot")

    def last_words(self) -> FormPart:
        """The Text after a quiz's last question."""
        return self._part(LAST_WORDS)

    def further(self) -> FormPart:
        return self._part(FURTHER)

    def _kind_of(self, name: str) -> type[PartWidget]:
        is_table = name == "play" and isinstance(self._topic.experiment, CardExperiment)
        return PartWidget if is_table else FormPart

    def _part(self, name: str) -> FormPart:
        self._require(name)
        return super()._part(name)

    def _require(self, name: str) -> None:
        if name not in self._activity.parts:
            kind = SECTIONS.get(name, "experiment")
            with speaking(self._activity.language):
                words = say("lesson.no_part", lesson=self._topic.title, section=word_for(kind))
            raise SettingError(words)

    def __repr__(self) -> str:
        return f"Lesson({self._given!r})"
