"""Find an unknown that need not be whole: a chance, a prize or a mean. This loads sympy."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from cardmath.chance.events.expressions import plain
from cardmath.chance.problems.asking import (
    AlwaysError,
    scattered,
)
from cardmath.chance.problems.curves import Point
from cardmath.chance.problems.equation import Equation, Findings
from cardmath.chance.problems.fitting import curve_through
from cardmath.chance.problems.roots import Value
from cardmath.chance.values import Number
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import say

CONFIRMED_AT = 4  # a formula that came from a symbol is confirmed at so many values
# A fitted formula cannot see that a function branches, so it is checked from end to end.
CHECKED = [Fraction(n, 1_000) for n in (1, *range(10, 1_000, 20), 999)]
CHECKED += [Fraction(way * 3**n) for n in range(13) for way in (-1, 1)]
SCALES = [Fraction(n) for n in (1, 100, "1/100", -100, 10_000)]


def search(equation: Equation, is_typed: bool = False) -> tuple[list[Value], Findings]:
    """With no `kind` it is from 0 to 1. Otherwise it is any number that suits the problem."""
    if equation.sign != "=":
        raise SettingError(say("solve.no_bound", unknown=equation.unknown))
    low, high = (-math.inf, math.inf) if equation.kind else (0, 1)

    def values() -> Iterator[Fraction]:
        return (x for scale in SCALES[: None if equation.kind else 1] for x in scattered(scale))

    def points(asked: Iterable[Number]) -> Iterator[Point]:
        answers = ((x, equation.answer_at(x)) for x in asked if low <= x <= high)
        return ((Fraction(x), y) for x, y in answers if y is not None)

    curve = equation.lettered[1]
    if not (curve and curve.passes(islice(points(values()), CONFIRMED_AT))):
        equation.first_that_suits(values())
        curve = curve_through(points(values()), equation.letter)
        curve = curve if curve and curve.passes(points(CHECKED)) else None
    if curve:
        is_free = equation.kind == "amount" and not is_typed
        for value in range(13) if is_free else ():
            equation.answer_at(value)  # it may tie with a card or a total
        roots = curve.giving(equation.target, low, high)
        singled_out = (x for x in equation.letter.compared if low <= x <= high)
        found = [x for x in sorted({*(roots or ()), *singled_out}) if _solves(equation, x)]
        if not equation.answers:
            equation.first_that_suits(values())
        if equation.follows(curve, equation.answers):
            if roots is None:
                raise AlwaysError(say("solve.always"))
            # A formula without its letter may hide a test such as `sum(hand) == k + 1`.
            if not is_free or curve.formula.has(equation.letter):
                return [*map(plain, found)] if equation.kind else found, Findings(curve)
    key = "solve.no_pattern" if is_typed else "solve.no_formula"
    raise NoExactAnswerError(say(key, unknown=equation.unknown))


def _solves(equation: Equation, root: Value) -> bool:
    """A root is dropped if the problem makes no sense there, as when the chances add up past 1."""
    answer = equation.answer_at(equation.as_asked(root))
    return answer is not None if isinstance(root, float) else answer == equation.target
