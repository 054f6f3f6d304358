"""Make a lesson file's question into exercises, with a new set of numbers each time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from random import Random

from cardmath.classroom.answers import parse_calculation
from cardmath.classroom.exercises import Argument, Exercise, Extras, YesOrNo
from cardmath.classroom.lesson_file.answer_key import answer_of, is_same
from cardmath.classroom.lesson_file.faults import Fault, Faults, fault, on_line, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import NAME, drawn_from, holds, number_of, sentence
from cardmath.classroom.lesson_file.keys import SOURCES
from cardmath.classroom.lesson_file.keywords import keys_of
from cardmath.classroom.lesson_file.numbers_in import names_of
from cardmath.classroom.lesson_file.outline import OPTION, ROW, Item, cells_of
from cardmath.classroom.lesson_file.questions import Part, Question
from cardmath.classroom.lesson_file.values import Values
from cardmath.classroom.working import Line
from cardmath.language import quoted, say

Dealer = Callable[[Random], Values]
DRAWS_CHECKED, FEWEST_USABLE, MOST_ATTEMPTS = 60, 6, 400


class Recipe:
    """It makes all of a question's parts at once. `fixed` are the whole lesson's numbers."""

    def __init__(self, question: Question, fixed: Values, dealers: Mapping[str, Dealer]):
        self.question, self._fixed, self._dealers = question, fixed, dealers

    def __call__(self, dice: Random) -> Sequence[Exercise]:
        """Numbers that break a requirement, or that cannot be worked with, are drawn again."""
        for _ in range(MOST_ATTEMPTS):
            with suppress(Fault):
                if (values := self._numbers(dice)) is not None:
                    return self._exercises(values, dice)
        raise fault("seldom")

    def check(self, faults: Faults, enough: int) -> None:
        """Make it with `enough` sets of numbers, since a fault may show only on some."""
        made: list[Sequence[Exercise]] = []
        usable = 0
        for dice in map(Random, range(DRAWS_CHECKED)):
            values = None
            try:
                values = self._numbers(dice)
                usable += values is not None
                if values is not None and len(made) < enough:
                    made.append(self._exercises(values, dice))
            except Fault as found:
                faults.by_line.setdefault(found.line or self.question.line, str(found))
                if values is not None:
                    self._check_each_line(values, faults)  # there may be more than the first
                return
        if usable < FEWEST_USABLE:
            faults.add(self.question.all("require")[0].line, "seldom")
            return
        for at, part in enumerate(self.question.parts):
            _check_answers(part, [exercises[at] for exercises in made], faults)

    def _check_each_line(self, drawn: Values, faults: Faults) -> None:
        with faults.at(self.question.line):
            _shown(self.question.stem, drawn)
        values = self._with_solved(drawn)
        for part in self.question.parts:
            with faults.at(part.section.line):
                _shown(part.shown, values)
            key = None
            with faults.at(part.section.line):
                key = answer_of(part.section, self.question.setting, values)
                values |= key.solved
            if key is None and part.section.get("answer") and part.section.all(*SOURCES):
                return  # what follows may use the unknown that was not found
            for item in part.section.all("hint", "choose", "explain", "mistake", "step"):
                with faults.at(item.line):
                    words, formula = item.parts()
                    sentence(words if item.key in ("mistake", "step") else item.text, values)
                    if item.key == "mistake" or (formula and item.key == "step"):
                        number_of(formula, values)
            with faults.at(part.section.line):
                Solution(part.section, values, is_chance=False)

    def _numbers(self, dice: Random) -> dict[str, object] | None:
        values = dict(self._fixed)
        for item in self.question.all("deal", "let"):
            with on_line(item.line):
                if item.key == "let":
                    define(values, item, dice)
                elif item.text in self._dealers:
                    values |= self._dealers[item.text](dice)
                else:
                    raise unknown("deal", item.text, self._dealers)
        for item in self.question.all("require"):
            with on_line(item.line):
                if not holds(item.text, values):
                    return None
        return values

    def _exercises(self, drawn: Values, dice: Random) -> Sequence[Exercise]:
        stem, values = _shown(self.question.stem, drawn), self._with_solved(drawn)
        exercises: list[Exercise] = []
        for part in self.question.parts:
            exercises.append(self._exercise(part, values, dice))
            exercises[-1].stem, exercises[-1].parts = stem, exercises
        return exercises

    def _with_solved(self, drawn: Values) -> dict[str, object]:
        """An equation that stands above the parts is solved for all of them."""
        setting, values = self.question.setting, dict(drawn)
        if self.question.parts[0].label and setting.get("answer") and setting.all(*SOURCES):
            with suppress(Fault):  # a part that needs it says what is wrong
                values |= answer_of(setting, setting, drawn).solved
        return values

    def _exercise(self, part: Part, values: dict[str, object], dice: Random) -> Exercise:
        """An unknown that it finds is added to `values`, for its steps and for the later parts."""
        section = part.section

        def words(key: str) -> str:
            item = section.get(key)
            with on_line(item.line if item else 0):
                return sentence(item.text, values) if item else ""

        question = _shown(part.shown, values)
        with on_line(section.line):
            key = answer_of(section, self.question.setting, values)
        values |= key.solved
        mistakes: dict[str, Fraction] = {}
        replies: dict[str, str] = {}
        for item in section.all("mistake"):
            with on_line(item.line):
                name, reply = _mistake_in(item)
                mistakes[name] = number_of(item.parts()[1], values).value
                replies |= {name: sentence(reply, values)} if reply else {}
        solution = Solution(section, values, key.is_chance)
        lines = solution.lines
        if key.arithmetic and not any(line.arithmetic for line in lines):
            lines.append(Line(say("exercise.answer"), key.arithmetic, key.is_chance))
        precision, is_yes_or_no = section.get("precision"), isinstance(key.answer, bool)
        with on_line(precision.line if precision else section.line):
            exercise = (YesOrNo if is_yes_or_no else Exercise)(
                question,
                int(key.answer) if is_yes_or_no else key.answer,
                mistakes=mistakes,
                hint=words("hint"),
                steps=lines,
                is_chance=key.is_chance,
                precision=words("precision") if precision and not is_yes_or_no else None,
            )
        as_written = [_argument(item, values) for item in section.all(OPTION)]
        places = list(range(len(as_written)))
        dice.shuffle(places)
        arguments = [as_written[place] for place in places]
        exercise.extras = Extras(
            replies, solution.fill_in, words("choose"), arguments, words("explain"), places
        )
        exercise.worded = key.worded
        return exercise


def _check_answers(part: Part, made: Sequence[Exercise], faults: Faults) -> None:
    for item in part.section.all("mistake"):
        name = _mistake_in(item)[0]
        if all(is_same(each.mistakes[name], each.answer) for each in made):
            faults.add(item.line, "mistake_is_right")
    for item in [item for item in part.section.all("step") if item.parts()[1]][-1:]:
        for each in made:
            last = next(line for line in reversed(each.lines) if line.arithmetic)
            if not is_same(parse_calculation(last.arithmetic).value, each.answer):
                faults.add(item.line, "last_step")


def _shown(items: Sequence[Item], values: Values) -> str:
    """A question's sentence, prose, tables and pictures, as one text."""
    blocks = []
    for is_table, run in groupby(items, lambda item: item.key == ROW):
        if is_table:
            header, *rows = run
            rule = "|" + "---|" * len(cells_of(header.text))
            table = "\n".join([header.text, rule, *(_row(row, values) for row in rows)])
            blocks.append(Item("", table, header.line))
        else:
            blocks += run
    for block in blocks if blocks[1:] else ():
        with on_line(block.line):  # by itself first, so that a fault gets its own line
            sentence(block.text, values)
    with on_line(blocks[0].line if blocks else 0):
        return sentence("\n\n".join(block.text for block in blocks), values)


def _row(row: Item, values: Values) -> str:
    """As in a table to fill in, a cell may be a formula with no braces."""
    first, *cells = cells_of(row.text)
    for at, cell in enumerate(cells):
        if names_of(cell) and names_of(cell) <= values.keys():
            with on_line(row.line):
                cells[at] = str(number_of(cell, values))
    return f"| {' | '.join([first, *cells])} |"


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
