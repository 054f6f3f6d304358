"""Solve a typed problem for its letter, with no list of values to try, and without a long wait."""

import math
import re
import time
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain

from cardmath.arguments import PastLimitError, as_fraction
from cardmath.chance.events.expressions import plain
from cardmath.chance.problems.solving import (
    WHOLE_KINDS,
    Equation,
    Findings,
    OutOfTimeError,
    Solutions,
    roots_between,
)
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.chance.typed_chances import read_number
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.time_limit import IN_BROWSER

MOST_LISTED, MOST_SECONDS = 100_000, 3
FAR, FINE = 10**6, 10**16  # the ends of a chance's range are sought this far, and this finely
Ask = Callable[[Fraction], Chance | Outcomes]


def solve_for(
    question_with: Ask, letter: str, kind: str, stated: str, sign: str = "="
) -> Solutions:
    """The values for which the question's answer stands in the relation `sign` to `stated`.

    `kind` is "count", "draws", "chance" or "amount", and only the first two may have a bound.
    Whole numbers that go on without end are listed up to the first of the endless run.
    """
    equation = Equation(
        _timed(question_with), sign, read_number(stated), "/" not in stated, None, letter, kind
    )
    found, findings = _whole(equation, stated) if kind in WHOLE_KINDS else _fractional(equation)
    equation.ask = lambda value: question_with(as_fraction(value))  # with no deadline
    return Solutions(equation, found, findings)


def _timed(question_with: Ask) -> Ask:
    """A page cannot be interrupted, so many slow questions end in a refusal."""
    clock = time.monotonic if IN_BROWSER else time.process_time
    deadline = math.inf

    def ask(value: Fraction) -> Chance | Outcomes:
        nonlocal deadline
        if clock() > deadline:
            raise OutOfTimeError(say("solve.too_large"))
        question = question_with(as_fraction(value))
        deadline = min(deadline, clock() + MOST_SECONDS)  # the first question loads numpy
        return question

    return ask


def _rounding(stated: str) -> Fraction:
    """Half of the last place of 0.133 or of 13%. A fraction or a whole number is not rounded."""
    places = re.search(r"[.,](\d+)", stated)
    if "/" in stated or "⁄" in stated or read_number(stated) in (0, 1):
        return Fraction()
    digits = (len(places[1]) if places else 0) + (2 if "%" in stated else 0)
    return Fraction(1, 2 * 10**digits) if digits else Fraction()


def _whole(equation: Equation, stated: str) -> tuple[Iterable[int], Findings]:
    from cardmath.chance.problems.whole_unknowns import search  # loads sympy

    is_equality = equation.sign == "="
    findings = search(equation, _rounding(stated) if is_equality else Fraction())
    answers = equation.answers.values()
    if is_equality and len(answers) > 1 and {*answers} == {equation.target}:
        raise SettingError(say("solve.always"))
    runs = [range(first, (last or first) + 1, findings.step) for first, last in findings.runs]
    if sum(map(len, runs)) > MOST_LISTED:
        words = {"low": runs[0][0], "high": runs[-1][-1], "most": f"{MOST_LISTED:,}"}
        raise PastLimitError(say("solve.too_many", **words))
    return chain(*runs), findings


def _fractional(equation: Equation) -> tuple[Iterable[Fraction | float], Findings]:
    """A chance or an amount makes sense on one stretch, so the roots are sought there."""
    if equation.sign != "=":
        raise SettingError(say("solve.no_bound", unknown=equation.unknown))
    simple = (Fraction(top, bottom) for bottom in range(1, 25) for top in range(bottom + 1))
    scales = (1, Fraction(1, 100), 10, 100, -1)
    others = (Fraction(n, 200) * scale for scale in scales for n in range(1, 200))
    start = equation.first_that_suits(dict.fromkeys(chain(simple, others)))
    low, high = _end(equation, start, -1), _end(equation, start, 1)
    if low == high:
        return [plain(start)] if equation.answer_at(start) == equation.target else [], Findings()
    curve, roots = roots_between(equation, low, high)
    return map(plain, roots), Findings(curve)


def _end(equation: Equation, start: Fraction, way: int) -> Fraction | float:
    """The last value that makes sense, going down or up from one that does."""
    if equation.suits(start + way * FAR):
        return way * math.inf
    inside, outside = start, start + way * FAR
    while abs(outside - inside) * FINE > 1:
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if equation.suits(middle) else (inside, middle)
    return inside.limit_denominator(FAR * 10)
