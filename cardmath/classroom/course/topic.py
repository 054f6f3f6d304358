"""A lesson: the words and exercises of its file, and its experiment."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from cardmath.classroom.course.draws import Draws
from cardmath.classroom.course.experiment import Experiment, Facts, both_ways, unbroken
from cardmath.classroom.course.experiments import TABLES
from cardmath.classroom.course.shipped import course_file, course_source, shipped_file
from cardmath.classroom.exercises import Exercise, Maker, drawn
from cardmath.classroom.lesson_file.copies import pictures_in, students_copy
from cardmath.classroom.lesson_file.faults import fault, on_line, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import filled, number_of, sentence
from cardmath.classroom.lesson_file.keys import HAVE_PARTS, SOURCES
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import OPTION, Item, Section
from cardmath.classroom.lesson_file.pictures import Picture
from cardmath.classroom.lesson_file.questions import Question
from cardmath.classroom.lesson_file.reading import EXIT as EXIT, LessonFile
from cardmath.classroom.working import as_steps
from cardmath.errors import SettingError
from cardmath.language import listed, say, speaking
from cardmath.present import numerals
from cardmath.present.own_text import as_written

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
# The part of the page that each kind of section belongs to.
_PART_OF = {"top": "predict", "experiment": "play"} | {
    kind: kind for kind in ("predict", "pool", "picture", "derive", "bot", "further")
}
USUAL_TRIALS, MOST_TRIALS = 100, 10_000


class Topic(ABC):
    """Students' work is filed under `name`. A teacher's own has a `language` and no `number`.

    Its words are made in that language, and its sentences keep their direction on any page.
    """

    name: str
    number = 0
    language: str | None = None
    doubts = ""  # the faults that it runs in spite of

    @property
    @abstractmethod
    def source(self) -> str:
        """The Markdown."""

    @property
    @abstractmethod
    def file(self) -> LessonFile: ...

    @property
    def has_prediction(self) -> bool:
        return self.file.has("predict")

    @property
    def has_experiment(self) -> bool:
        return self.file.has("experiment")

    @property
    def is_quiz(self) -> bool:
        """It has only questions."""
        return not self.has_experiment

    @property
    def students_source(self) -> str:
        return students_copy(self.source)

    @property
    def pictures(self) -> dict[str, Picture]:
        return pictures_in(self.source)

    @property
    def students_pictures(self) -> dict[str, Picture]:
        return pictures_in(self.students_source)

    @cached_property
    def experiment(self) -> Experiment:
        if self.is_quiz:
            raise SettingError(say("quiz.no_experiment", title=self.title))
        section = self.file.section("experiment")
        kinds = section.all(*SOURCES, "cards")
        if len(kinds) != 1:
            raise fault("one_source", keys=listed(map(word_for, (*SOURCES, "cards"))))
        if kinds[0].key != "cards":
            return Draws(section, self.file.fixed)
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
        if trials is None:
            return USUAL_TRIALS
        with on_line(trials.line):
            return number_of(trials.text, self.file.fixed).whole(1, MOST_TRIALS)

    @property
    def builds_bots(self) -> bool:
        return self.has_experiment and self.experiment.builds_bots

    @property
    def is_mean(self) -> bool:
        """Whether the experiment's answer is a mean, and not a chance."""
        return self.has_experiment and self.experiment.is_mean

    def chance(self) -> Fraction:
        return self.experiment.chance()

    def exact(self) -> Fraction:
        """The experiment's answer, whether it is a chance or a mean."""
        return self.experiment.exact()

    def shown_answer(self) -> str:
        rounded = numerals.decimal if self.is_mean else numerals.percent
        return numerals.exactly(self.exact(), rounded(self.exact()))

    def said(self) -> list[str]:
        """How the experiment was read."""
        return self.experiment.said() if self.has_experiment else []

    def text(self, name: str) -> str:
        """One of `TEXTS`, with its numbers. It is empty if the file leaves it out."""
        kind, key = TEXTS[name]
        item = self.file.section(kind).get(key)
        if item is None and name == "counted" and self.is_mean:
            return say("draws.counted_mean")
        if item is None:
            return say(f"draws.{name}") if name in HAVE_DEFAULTS else ""
        with on_line(item.line):
            return self._sentence(
                item.text, self.values(name in TELL_THE_ANSWER) if "{" in item.text else {}
            )

    def prose(self, kind: str) -> str:
        """A section's free prose, in Markdown."""
        return self._filled(self.file.section(kind).prose)

    def _filled(self, prose: list[Item]) -> str:
        lines = []
        for line in prose:
            with on_line(line.line), speaking(self.language):
                values = self.values() if "{" in line.text else {}
                lines.append(filled(line.text, values))
        return "\n\n".join(lines).strip()

    def opening(self, part: str) -> str:
        """The Markdown that opens a part of the page: the Text above it, and its own prose."""
        questions = {recipe.question.line: name for name, recipe in self.file.recipes.items()}
        found: list[Section] = []
        waiting: list[Section] = []
        for section in self.file.sections:
            opens = questions.get(section.line) or _PART_OF.get(section.kind)
            if section.kind == "text":
                waiting.append(section)
            elif opens and section.kind != "further":
                found += [*waiting, section] if opens == part else []
                waiting = []
            elif opens == part:
                found.append(section)
        found += waiting if part == "decide" else []
        return "\n\n".join(filter(None, map(self._opening_of, found)))

    def _opening_of(self, section: Section) -> str:
        if section.kind in HAVE_PARTS:  # its prose is in the question itself
            return ""
        has_title = section.kind == "text" and section.title
        title = [Item("", f"## {section.title}", section.line)] if has_title else []
        return self._filled([*title, *section.prose])

    def values(self, with_results: bool = False) -> Facts:
        with speaking(self.language):
            if self.is_quiz:
                return dict(self.file.fixed)
            facts = self.experiment.facts() | self.file.fixed
            if not with_results:
                return facts
            if self.is_mean:
                return {"mean": unbroken(self.shown_answer()).replace("-", "−"), **facts}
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
            lines = Solution(self.file.section("derive"), self.values(), not self.is_mean).lines
            return Steps(self.text("ask"), as_steps(lines) or self.experiment.steps())

    @property
    def exercises(self) -> dict[str, Maker]:
        """By name, with the exit question last. Each part of a question is an exercise."""
        return {name: self._maker(name) for name in self.file.parts}

    @property
    def questions(self) -> dict[str, list[str]]:
        """Each question's exercises. One seed gives them all the same numbers."""
        recipes = self.file.recipes.items()
        return {name: [part.name for part in recipe.question.parts] for name, recipe in recipes}

    @property
    def practice(self) -> list[str]:
        return [name for name in self.file.recipes if name != EXIT]

    def exercise(self, name: str, seed: int) -> Exercise:
        return drawn(self._maker(name), seed)

    def is_exam_style(self, exercise: str) -> bool:
        return self._question(exercise).kind == "exam"

    def question_of(self, exercise: str) -> str:
        return self._question(exercise).name

    def label_of(self, exercise: str) -> str:
        """Such as "(a)". It is empty for a whole question."""
        return self.file.parts[exercise][1].label if exercise in self.file.parts else ""

    def marks_of(self, exercise: str) -> Fraction:
        """Of one part, or of a whole question."""
        names = self.questions.get(exercise, [exercise])
        return sum((self.file.parts[name][1].marks for name in names), Fraction(0))

    @property
    def total_marks(self) -> Fraction:
        return sum((part.marks for _, part in self.file.parts.values()), Fraction(0))

    def idea_of(self, exercise: str) -> str:
        question = self._question(exercise)
        title = question.title
        if question.number:
            kind = "exercise" if question.kind == "exercise" else "question"
            with speaking(self.language):
                title = f"{word_for(kind)} {question.number}{': ' if title else ''}{title}"
        idea = f"{title} {self.label_of(exercise)}".strip()
        return self._sentence(idea, self.file.fixed) or self.title

    def _question(self, exercise: str) -> Question:
        parts, recipes = self.file.parts, self.file.recipes
        return parts[exercise][0] if exercise in parts else recipes[exercise].question

    def _sentence(self, template: str, values: Facts) -> str:
        with speaking(self.language):
            words = sentence(template, values)
        return as_written(words, self.language)

    def _maker(self, name: str) -> Maker:
        """It looks its recipe up each time, so the course's follow the language of the moment."""

        def make(dice: Random) -> Exercise:
            question, part = self.file.parts[name]
            with speaking(self.language):
                return self.file.recipes[question.name](dice)[question.parts.index(part)]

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
        return course_source(self._key)

    @property
    def file(self) -> LessonFile:
        return course_file(self._key)
