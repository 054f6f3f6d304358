"""The answer to one part of a question: from the teacher's formula, the notation, or both."""

import re
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from cardmath.arguments import DRIFT
from cardmath.classroom.answers import is_within, parse_calculation
from cardmath.classroom.exercises import Exercise
from cardmath.classroom.lesson_file.faults import fault, on_line
from cardmath.classroom.lesson_file.formulas import number_of, written_out
from cardmath.classroom.lesson_file.keys import ASKING, NOTATION, SOURCES
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.numbers_in import names_of
from cardmath.classroom.lesson_file.outline import Item, Section
from cardmath.classroom.lesson_file.values import DECIMAL, FRACTION, Number, Values
from cardmath.classroom.lesson_file.worded import Answer, WordedProblem
from cardmath.language import listed
from cardmath.present import numerals


class Solved(Number):
    """The value that a part has found for an unknown."""


class AnswerKey(NamedTuple):
    """A float is a root. `arithmetic` is the teacher's formula, if the notation gives no steps."""

    answer: Answer
    is_chance: bool
    arithmetic: str = ""
    worded: WordedProblem | None = None
    solved: Values = MappingProxyType({})


def answer_of(section: Section, setting: Section, values: Values) -> AnswerKey:
    """`setting` is the question that `section` is a part of."""
    formulas, stated = section.all("answer", "amount"), section.get("answer")
    if not section.all(*ASKING) and not (section.get("facts") and not formulas):
        return _from_formula(_just_one(formulas), values)
    found = {name for name, value in values.items() if isinstance(value, Solved)}
    own = [item for item in section.items if item not in setting.items]
    for item in own if not any(item.key in NOTATION for item in own) else ():
        if item in formulas and names_of(item.text) & found:  # it goes on from the solution
            return _from_formula(item, values)
    sources = section.all(*SOURCES)
    if stated and sources and (stated in setting.items) == (sources[0] in setting.items):
        # They were written together, so they may be an equation with an unknown of its own.
        values = {name: value for name, value in values.items() if name not in found}
    worded = WordedProblem(section, values)
    if stated and worded.needs_an_answer():
        worded, formulas = WordedProblem(section, values, stated), section.all("amount")
    answers = worded.answers()
    if formulas:
        with on_line(_just_one(formulas).line):
            answers = [_agreeing(formulas[0], answers, values)]
    with on_line(stated.line if stated else 0):
        return _from_notation(worded, answers)


def is_same(first: Answer, second: Answer) -> bool:
    """A root is known only to so many digits."""
    return is_within(Fraction(first), Fraction(second), DRIFT)


def _just_one(formulas: list[Item]) -> Item:
    for extra in formulas[1:]:
        with on_line(extra.line):
            raise fault("twice", key=word_for("answer"))
    return formulas[0]


def _from_formula(item: Item, values: Values) -> AnswerKey:
    with on_line(item.line):
        number, is_chance = number_of(item.text, values), item.key == "answer"
        if is_chance and not 0 <= number.value <= 1:
            raise fault("not_a_chance", value=number, key=word_for("amount"))
        arithmetic = written_out(item.text, values)
    is_exact = parse_calculation(arithmetic).is_exact
    return AnswerKey(number.value if is_exact else float(number.value), is_chance, arithmetic)


def _from_notation(worded: WordedProblem, answers: list[Answer]) -> AnswerKey:
    unknown = worded.solves_for
    if not answers:
        raise fault("no_solution", unknown=unknown)
    if answers[1:]:
        raise fault("many_solutions", unknown=unknown, values=_all(answers), key=word_for("amount"))
    answer = answers[0]
    solved = {}
    if unknown and isinstance(answer, Fraction):
        solved[unknown] = Solved(answer, DECIMAL if worded.is_in_decimals else FRACTION)
    return AnswerKey(answer, worded.is_chance, "", worded, solved)


def _agreeing(formula: Item, answers: list[Answer], values: Values) -> Answer:
    if any(isinstance(answer, bool) for answer in answers):
        raise fault("yes_or_no", key=word_for(formula.key))
    number = number_of(formula.text, values)
    # A plain decimal may be the answer as a key prints it, rounded.
    is_plain = re.fullmatch(r"-?[0-9]*\.[0-9]+%?", formula.text.strip("` "))
    for answer in answers:
        is_rounded = is_plain and Exercise("", answer, is_chance=False).check(is_plain[0])
        if is_rounded or is_same(number.value, answer):
            return answer
    raise fault("disagree", formula=number, answer=_all(answers))


def _all(answers: list[Answer]) -> str:
    written = [
        numerals.significant(each) if isinstance(each, float) else str(Number(Fraction(each)))
        for each in answers[:6]
    ]
    return listed([*written, "…"] if answers[6:] else written)
