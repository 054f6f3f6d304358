"""A problem that a lesson file gives in the notation, with one set of the file's numbers."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cardmath.chance import Chance, Outcomes
from cardmath.chance.problems.solutions import Solutions
from cardmath.chance.questions.question import Question
from cardmath.chance.values import Numeric
from cardmath.classroom.lesson_file.counted_form import counted_form
from cardmath.classroom.lesson_file.faults import Fault, fault, on_line
from cardmath.classroom.lesson_file.keys import ASKS, NOTATION, SOURCES, TAKE_LINES
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.numbers_in import names_of, with_numbers, worked_out
from cardmath.classroom.lesson_file.outline import Item, Section
from cardmath.classroom.lesson_file.values import Values
from cardmath.errors import CardmathError, ImpossibleError, NoExactAnswerError, WordingError
from cardmath.language import language, listed, quoted, say

if TYPE_CHECKING:
    from cardmath.notation.problems.base import Problem
    from cardmath.present.worked.steps import Step

_WHOLE_VALUES = ("draws", "price", "answer")
Answer = bool | Fraction | float


class WordedProblem:
    """`stated` is the answer that the file gives, for a problem with an unknown."""

    def __init__(self, section: Section, values: Values, stated: Item | None = None) -> None:
        self._values, self._section = values, section
        items = [*section.all(*NOTATION), *([stated] if stated else [])]
        self._items = {"ask" if item.key in ASKS else item.key: item for item in items}
        self._source = _source_in(section)
        self._fields = {field: _typed(item) for field, item in self._items.items()}
        is_success = section.kind == "experiment" and section.get("success")
        counted = counted_form(self._fields, values) if is_success else {}
        for field, item in self._items.items():
            with on_line(item.line):
                self._fields[field] = counted.get(field) or self._with_numbers(field)
        if "spinner" in counted:
            self._fields.pop("put_back", None)  # a stored lesson may have it, and the check objects
        with self.locating_faults(self._source.key):
            self.problem = self._read()

    @cached_property
    def question(self) -> Question | Solutions:
        with self.locating_faults():
            if self._section.kind != "experiment":
                return _question(self.problem)
            if self._source.key == "variable" or self.problem.statistic not in ("", "mean"):
                raise fault("no_trial_of_it")
            return self.problem.variable() if self.is_mean else _question(self.problem)

    def answers(self) -> list[Answer]:
        """There is just one, except where an unknown has several solutions."""
        question = self.question
        if isinstance(question, Solutions):
            if not all(isinstance(each, int | Fraction | float) for each in question):
                raise Fault(say("fault.no_one_solution"), self._line_of("answer"))
            return [each if isinstance(each, float) else Fraction(each) for each in question]
        with self.locating_faults():
            if isinstance(question, Outcomes) and not self.is_mean:
                raise fault("not_one_number")
            # A question is worked out for many sets of numbers, and an experiment for just one.
            if self._section.kind != "experiment" and not question.is_instant():
                raise fault("many_cases")
            exact = question.exact()
            answer = exact.mean if isinstance(question, Outcomes) else exact
            return [answer if isinstance(answer, bool) else _as_answer(answer)]

    def needs_an_answer(self) -> bool:
        """Whether it has a letter that only a stated answer can settle."""
        try:
            self.answers()
        except Fault:
            has_letter = re.search(r"(?<![^\W\d])[a-z](?![^\W\d])", self._fields.get("facts", ""))
            return bool(self.problem.unknown or has_letter)
        return "prizes" in self._fields and bool(self.problem.unknown)

    @property
    def is_mean(self) -> bool:
        return self.problem.kind == "mean"

    @property
    def is_chance(self) -> bool:
        return isinstance(self.question, Chance)

    @property
    def solves_for(self) -> str:
        return self.problem.unknown if isinstance(self.question, Solutions) else ""

    @property
    def is_in_decimals(self) -> bool:
        return any(re.search(r"\.[0-9]|%", text) for text in self._fields.values())

    def said(self) -> list[str]:
        return self.problem.said()

    def steps(self) -> list["Step"]:
        """A tree where one suits, since that is what a class meets first."""
        question = self.question
        has_levels = self._fields.get("draws") in ("2", "3")
        if isinstance(question, Chance) and has_levels and "tree" in question.methods:
            return list(question.explain("tree"))
        return list(question.explain())

    @contextmanager
    def locating_faults(self, field: str = "ask") -> Iterator[None]:
        """A refusal from inside this becomes a fault on the line that it is about."""
        try:
            yield
        except WordingError as refusal:
            item = self._items.get(refusal.field, self._source)
            names = names_of(self._fields.get(refusal.field, "")) & self._values.keys()
            if refusal.field not in SOURCES:  # there, a word of the source is an outcome's name
                names -= {name for name in names_of(self._fields[self._source.key]) if name[1:]}
            advice = [say("fault.bare_name", name=quoted(name)) for name in sorted(names)[:1]]
            line = item.line_of(refusal.line) if item.key in TAKE_LINES else item.line
            label = say(f"notation.fields.{refusal.field or self._source.key}")
            cause = str(refusal).replace(label, word_for(item.key), 1)  # as the file calls it
            raise Fault(" ".join([cause, *advice]), line) from None
        except NoExactAnswerError:
            raise Fault(say("fault.many_cases"), self._line_of("ask")) from None
        except CardmathError as refusal:
            if isinstance(refusal, ImpossibleError) and field == "ask" and "given" in self._items:
                field = "given"
            raise Fault(str(refusal), getattr(refusal, "line", 0) or self._line_of(field)) from None

    def _line_of(self, field: str) -> int:
        return self._items.get(field, self._source).line

    def _with_numbers(self, field: str) -> str:
        text, values = self._fields[field], self._values
        if field in _WHOLE_VALUES:
            return worked_out(text, values)
        lines = [line.split("\t") for line in text.split("\n")]
        for cells in [cells for cells in lines if cells[1:]][1:]:  # a table's, under its headings
            cells[1:] = [worked_out(cell, values) if names_of(cell) else cell for cell in cells[1:]]
        text = with_numbers("\n".join(map("\t".join, lines)), values)
        if field in SOURCES and field not in ("facts", "variable"):
            self._refuse_bare_amounts(text)
        return text

    def _refuse_bare_amounts(self, text: str) -> None:
        """In `reds red, blues blue` the notation would see two things with long names."""
        for entry in re.split("[,;\n]", re.sub("(?m)^[^,\n]*:(?=[^:\n]*$)", "", text)):
            words = re.sub("[:=]", " ", entry).split()
            names = {name for name in self._values.keys() & {*words[:1], *words[-1:]} if name[1:]}
            if len(words) > 1 and names and not re.search(r"\d|\b[a-z]\b", entry):
                raise fault("bare_name", name=quoted(min(names)))

    def _read(self) -> "Problem":
        """Read the problem. A letter that the file gives a value is a number, and no unknown."""
        letters = {name for name in self._values if re.fullmatch("[a-z]", name)}
        with suppress(CardmathError):  # as with two letters, which may both have values
            problem = _problem(language(), **self._fields)
            if not self._with_values(problem.unknown) and "facts" not in self._fields:
                return problem
            letters = (letters - {*problem.names}) | self._with_values(problem.unknown)
        for field in self._fields.keys() & {*SOURCES, "prizes"}:
            self._fields[field] = with_numbers(self._fields[field], self._values, bare=letters)
        problem = _problem(language(), **self._fields)
        for name in self._with_values(problem.unknown):
            raise fault("bare_name", name=quoted(name))
        return problem

    def _with_values(self, letter: str) -> set[str]:
        """The notation takes N and n for one letter."""
        typed = names_of(" ".join(self._fields.values()))
        return {letter, *({letter.upper()} & typed)} & self._values.keys()


def _as_answer(number: Numeric) -> Answer:
    """A normal chance or a standard deviation is seldom rational."""
    return Fraction(number) if isinstance(number, int | Fraction) else float(number)


def _typed(item: Item) -> str:
    text = item.notation if item.key in TAKE_LINES else item.text
    return text.strip("*_") if item.key == "put_back" else text.replace("`", "")


def _source_in(section: Section) -> Item:
    """The one bag, spinner, set of stages or set of facts."""
    sources, keys = section.all(*SOURCES), listed(map(word_for, SOURCES))
    if not sources:
        first = section.all(*NOTATION)[0]
        raise Fault(say("fault.no_source", key=word_for(first.key), keys=keys), first.line)
    for group in (SOURCES, ASKS):
        for extra in section.all(*group)[1:]:
            raise Fault(say("fault.one_source", keys=listed(map(word_for, group))), extra.line)
    return sources[0]


# A question's parts, and the many draws of a check, meet the same few problems again and again.
@lru_cache(maxsize=256)
def _problem(_language: str, **fields: str) -> "Problem":
    from cardmath import notation  # the course's own lessons never need its parser

    return notation.read_problem(**fields)


@lru_cache(maxsize=256)
def _question(problem: "Problem") -> Question | Solutions:
    question: Question | Solutions = problem.question()
    return question
