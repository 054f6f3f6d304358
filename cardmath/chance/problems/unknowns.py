"""Solve a typed problem for its letter, with no list of values to try, and without a long wait."""

import math
import time
from collections.abc import Callable, Iterable
from fractions import Fraction

from cardmath.arguments import PastLimitError
from cardmath.chance.answers.exact_numbers import as_exact
from cardmath.chance.problems.asking import (
    OutOfTimeError,
)
from cardmath.chance.problems.equation import WHOLE_KINDS, Equation, Findings
from cardmath.chance.problems.solutions import Solutions
from cardmath.chance.questions.question import Question
from cardmath.chance.typed_chances import read_number
from cardmath.chance.values import Number, Numeric
from cardmath.language import say
from cardmath.time_limit import IN_BROWSER

MOST_SECONDS = 3
Ask = Callable[[Fraction], Question]  # it is given a Fraction or a symbol


def solve_for(
    question_with: Ask, letter: str, kind: str, stated: str, sign: str = "="
) -> Solutions:
    """The values for which the question's answer stands in the relation `sign` to `stated`.

    `kind` is "count", "draws", "chance" or "amount", and only the first two may have a bound.
    Whole numbers that go on without end are listed up to the first of the endless run.
    """
    from cardmath.chance.problems import real_unknowns, whole_unknowns  # these load sympy

    equation = Equation(
        _timed(question_with), sign, read_number(stated), "/" not in stated, None, letter, kind
    )
    found: tuple[Iterable[Number], Findings]
    if kind in WHOLE_KINDS:
        found = whole_unknowns.search(equation, stated)
    else:
        found = real_unknowns.search(equation, is_typed=True)
    equation.ask = lambda value: question_with(as_exact(value))  # with no deadline
    return Solutions(equation, *found)


def _timed(question_with: Ask) -> Ask:
    """Refuses a slow question or a long search, because a page cannot be interrupted."""
    clock = time.monotonic if IN_BROWSER else time.process_time
    deadline = math.inf

    def ask(value: Numeric) -> Question:
        nonlocal deadline
        if clock() > deadline:
            raise OutOfTimeError(say("solve.too_large"))
        question = question_with(as_exact(value))
        deadline = min(deadline, clock() + MOST_SECONDS)  # the first question loads numpy
        if not question.is_instant():
            raise PastLimitError(say("solve.too_large"))
        return question

    return ask
