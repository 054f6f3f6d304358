"""An exercise as a lesson file gives it: the ranges of its numbers, and what to make of them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from random import Random

from cardmath.classroom.answers import parse_calculation
from cardmath.classroom.exercises import Argument, Exercise, Extras
from cardmath.classroom.lesson_file.faults import Fault, Faults, fault, on_line, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import (
    NAME,
    drawn_from,
    holds,
    number_of,
    sentence,
    written_out,
)
from cardmath.classroom.lesson_file.keywords import keys_of, word_for
from cardmath.classroom.lesson_file.outline import OPTION, Item, Section
from cardmath.classroom.lesson_file.values import Values
from cardmath.classroom.working import Line
from cardmath.language import quoted, say

Dealer = Callable[[Random], Values]
DRAWS_CHECKED, FEWEST_USABLE, MOST_ATTEMPTS = 60, 6, 400


class Recipe:
    """`name` files the students' work on it, and `fixed` are the whole lesson's numbers."""

    def __init__(self, section: Section, name: str, fixed: Values, dealers: Mapping[str, Dealer]):
        self.section, self.name, self._fixed, self._dealers = section, name, fixed, dealers

    def __call__(self, dice: Random) -> Exercise:
        """Numbers that break a requirement, or that cannot be worked with, are drawn again."""
        for _ in range(MOST_ATTEMPTS):
            with suppress(Fault):
                if (values := self._numbers(dice)) is not None:
                    return self._exercise(values, dice)
        raise fault("seldom")

    def check(self, faults: Faults) -> None:
        """Try it on many sets of numbers, since a fault may show only on some."""
        made, known = [], len(faults.by_line)
        for dice in map(Random, range(DRAWS_CHECKED)):
            with faults.at(self.section.line):
                if (values := self._numbers(dice)) is not None:
                    try:
                        made.append((values, self._exercise(values, dice)))
                    except Fault:
                        self._check_each_line(values, faults)  # there may be more than the first
                        raise
            if len(faults.by_line) > known:
                return
        if len(made) < FEWEST_USABLE:
            faults.add(self.section.all("require")[0].line, "seldom")
            return
        for item in self.section.all("mistake"):
            name = _mistake_in(item)[0]
            if all(exercise.mistakes[name] == exercise.answer for _, exercise in made):
                faults.add(item.line, "mistake_is_right")
        last = [item for item in self.section.all("step") if item.parts()[1]][-1:]
        for item in last:
            if any(number_of(item.parts()[1], v).value != each.answer for v, each in made):
                faults.add(item.line, "last_step")

    def _check_each_line(self, values: Values, faults: Faults) -> None:
        for item in self.section.items:
            with faults.at(item.line):
                if item.key in ("question", "hint", "choose", "explain"):
                    sentence(item.text, values)
                elif item.key in ("answer", "amount"):
                    self._answer(item, values)
                elif item.key in ("mistake", "step"):
                    words, formula = item.parts()
                    sentence(words, values)
                    if formula or item.key == "mistake":
                        number_of(formula, values)
        with faults.at(self.section.line):
            Solution(self.section, values, is_chance=False)

    def _numbers(self, dice: Random) -> Values | None:
        values = dict(self._fixed)
        for item in self.section.all("deal", "let"):
            with on_line(item.line):
                if item.key == "let":
                    define(values, item, dice)
                elif item.text in self._dealers:
                    values |= self._dealers[item.text](dice)
                else:
                    raise unknown("deal", item.text, self._dealers)
        for item in self.section.all("require"):
            with on_line(item.line):
                if not holds(item.text, values):
                    return None
        return values

    def _answer(self, item: Item, values: Values) -> Fraction | float:
        number = number_of(item.text, values)
        if item.key == "answer" and not 0 <= number.value <= 1:
            raise fault("not_a_chance", value=number, key=word_for("amount"))
        is_exact = parse_calculation(written_out(item.text, values)).is_exact
        return number.value if is_exact else float(number.value)

    def _exercise(self, values: Values, dice: Random) -> Exercise:
        def words(key: str) -> str:
            item = self.section.get(key)
            with on_line(item.line if item else 0):
                return sentence(item.text, values) if item else ""

        given = self.section.all("answer", "amount")[0]
        with on_line(given.line):
            answer, is_chance = self._answer(given, values), given.key == "answer"
        mistakes: dict[str, Fraction] = {}
        replies: dict[str, str] = {}
        for item in self.section.all("mistake"):
            with on_line(item.line):
                name, reply = _mistake_in(item)
                mistakes[name] = number_of(item.parts()[1], values).value
                replies |= {name: sentence(reply, values)} if reply else {}
        solution = Solution(self.section, values, is_chance)
        lines = solution.lines
        if not any(line.arithmetic for line in lines):
            lines.append(Line(say("exercise.answer"), written_out(given.text, values), is_chance))
        exercise = Exercise(
            words("question"),
            answer,
            mistakes=mistakes,
            hint=words("hint"),
            steps=lines,
            is_chance=is_chance,
        )
        arguments = [_argument(item, values) for item in self.section.all(OPTION)]
        dice.shuffle(arguments)
        exercise.extras = Extras(
            replies, solution.fill_in, words("choose"), arguments, words("explain")
        )
        return exercise


def define(values: dict[str, object], item: Item, dice: Random | None) -> None:
    name, sign, text = item.text.replace("`", "").partition("=")
    name = name.strip()
    if not (sign and NAME.fullmatch(name)):
        raise fault("let", text=quoted(item.text))
    if name in values:
        raise fault("name_twice", name=name)
    values[name] = drawn_from(text, values, dice)


def check_mistakes(items: Iterable[Item], faults: Faults) -> None:
    names = set()
    for item in items:
        name = _mistake_in(item)[0]
        if not name or "{" in name or name in names:
            faults.add(item.line, "mistake_name")
        names.add(name)


def _mistake_in(item: Item) -> tuple[str, str]:
    """Its name, and the file's own reply to it."""
    name, _, reply = item.parts()[0].partition(":")
    return _filed_as(name.strip()), reply.strip()


def _filed_as(name: str) -> str:
    """A built-in mistake is filed under its key, so that a report words it in any language."""
    return keys_of("mistake.name").get(name.casefold(), name)


def _argument(item: Item, values: Values) -> Argument:
    with on_line(item.line):
        words, mistake = item.parts()
        text = sentence(words, values)
    return Argument(text, "" if item.is_ticked else _filed_as(mistake) or text)
