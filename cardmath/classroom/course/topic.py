"""A lesson: the words and exercises of its file, and its experiment."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from cardmath.classroom.course.draws import Draws, whole_in
from cardmath.classroom.course.experiment import Experiment, Facts, both_ways
from cardmath.classroom.course.experiments import TABLES
from cardmath.classroom.course.shipped import shipped_file, shipped_source
from cardmath.classroom.exercises import Exercise, Maker, drawn
from cardmath.classroom.lesson_file.faults import fault, on_line, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import filled, sentence
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import OPTION
from cardmath.classroom.lesson_file.reading import EXIT as EXIT, LessonFile
from cardmath.classroom.own_text import as_written
from cardmath.classroom.working import as_steps
from cardmath.language import say, speaking

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

# Each sentence that `Topic.text` gives, with its section and key in the file.
TEXTS = {
    "idea": ("top", "idea"),
    "standards": ("top", "standards"),
    **{key: ("predict", key) for key in ("situation", "decision", "ask", "why")},
    **{key: ("experiment", key) for key in ("prompt", "counted")},
    "go": ("experiment", "button"),
    "success": ("experiment", "if_success"),
    "failure": ("experiment", "if_failure"),
    "real_cards": ("experiment", "by_hand"),
    **{key: ("teacher", key) for key in ("mistake", "teach")},
}
TELL_THE_ANSWER = ("why", "mistake", "teach")  # the only sentences that may use the results
HAVE_DEFAULTS = ("prompt", "counted", "go", "success", "failure")
USUAL_TRIALS, MOST_TRIALS = 100, 10_000


class Topic(ABC):
    """Students' work is filed under `name`. A teacher's own has a `language` and no `number`.

    Its words are made in that language, and its sentences keep their direction on any page.
    """

    name: str
    number = 0
    language: str | None = None

    @property
    @abstractmethod
    def source(self) -> str:
        """The Markdown."""

    @property
    @abstractmethod
    def file(self) -> LessonFile: ...

    @cached_property
    def experiment(self) -> Experiment:
        section = self.file.section("experiment")
        kinds = section.all("cards", "bag", "spinner")
        if len(kinds) != 1:
            raise fault("one_experiment", **{k: word_for(k) for k in ("cards", "bag", "spinner")})
        if kinds[0].key != "cards":
            return Draws(section, self.file.fixed, self.language)
        with on_line(kinds[0].line):
            if self.key not in TABLES:
                raise unknown("table", self.key, TABLES)
        return TABLES[self.key](self._label)

    @property
    def key(self) -> str:
        """The name of its card table, if it has one."""
        cards = self.file.section("experiment").get("cards")
        return cards.text if cards else ""

    @property
    def bare_title(self) -> str:
        return self._sentence(self.file.section("top").title, self.file.fixed)

    @property
    def title(self) -> str:
        """With its number, if it has one."""
        title = self.bare_title
        return say("lesson.title", number=self.number, title=title) if self.number else title

    @property
    def budget(self) -> int:
        """Trials for each student."""
        trials = self.file.section("experiment").get("trials")
        return whole_in(trials, self.file.fixed, 1, MOST_TRIALS, USUAL_TRIALS)

    @property
    def builds_bots(self) -> bool:
        return self.experiment.builds_bots

    def chance(self) -> Fraction:
        return self.experiment.chance()

    def text(self, name: str) -> str:
        """One of `TEXTS`, with its numbers. It is empty if the file leaves it out."""
        kind, key = TEXTS[name]
        item = self.file.section(kind).get(key)
        if item is None:
            return say(f"draws.{name}") if name in HAVE_DEFAULTS else ""
        with on_line(item.line):
            return self._sentence(
                item.text, self.values(name in TELL_THE_ANSWER) if "{" in item.text else {}
            )

    def prose(self, kind: str) -> str:
        """A section's free prose, in Markdown."""
        lines = []
        for line in self.file.section(kind).prose:
            with on_line(line.line), speaking(self.language):
                values = self.values() if "{" in line.text else {}
                lines.append(" " * line.indent + filled(line.text, values))
        return "\n".join(lines).strip()

    def values(self, with_results: bool = False) -> Facts:
        with speaking(self.language):
            facts = self.experiment.facts() | self.file.fixed
            if not with_results:
                return facts
            return {"chance": both_ways(self.chance()), **self.experiment.results(), **facts}

    def choices(self) -> list[str]:
        options, values = self.file.section("predict").all(OPTION), self.values()
        return [self._sentence(option.text, values) for option in options]

    @property
    def best(self) -> int:
        """Which of the decision's choices is right."""
        return [option.is_ticked for option in self.file.section("predict").all(OPTION)].index(True)

    def explain(self) -> "Steps":
        from cardmath.present.worked.steps import Steps

        with speaking(self.language):
            lines = Solution(self.file.section("derive"), self.values(), is_chance=True).lines
            return Steps(self.text("ask"), as_steps(lines) or self.experiment.steps())

    @property
    def exercises(self) -> dict[str, Maker]:
        """By name, with the exit question last."""
        return {name: self._maker(name) for name in self.file.recipes}

    @property
    def practice(self) -> list[str]:
        return [name for name in self.file.recipes if name != EXIT]

    def exercise(self, name: str, seed: int) -> Exercise:
        return drawn(self._maker(name), seed)

    def is_exam_style(self, exercise: str) -> bool:
        return self.file.recipes[exercise].section.kind == "exam"

    def idea_of(self, exercise: str) -> str:
        title = self.file.recipes[exercise].section.title
        return self._sentence(title, self.file.fixed) or self.title

    def _sentence(self, template: str, values: Facts) -> str:
        with speaking(self.language):
            words = sentence(template, values)
        return as_written(words, self.language)

    def _maker(self, name: str) -> Maker:
        """It looks its recipe up each time, so the course's follow the language of the moment."""

        def make(dice: Random) -> Exercise:
            with speaking(self.language):
                return self.file.recipes[name](dice)

        return make

    def _label(self, name: str, /, **values: object) -> str:
        own = self.file.section("labels").get(name)
        label = own or shipped_file(self.key).section("labels").all(name)[0]
        return sentence(label.text, values)


class CourseTopic(Topic):
    """One of the ten, which has a file in each language."""

    def __init__(self, number: int, key: str) -> None:
        self.number, self._key, self.name = number, key, f"lesson-{number:02}"

    @property
    def source(self) -> str:
        return shipped_source(self._key)

    @property
    def file(self) -> LessonFile:
        return shipped_file(self._key)
