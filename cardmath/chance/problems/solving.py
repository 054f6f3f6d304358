"""Work backwards: the unknown count or chance that gives a stated answer."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from cardmath.arguments import function_of, slack_of
from cardmath.chance.naming import written
from cardmath.chance.problems.asking import (
    LIMITS,
    Stated,
    is_decimal,
    read_target,
    read_values,
    scattered,
    takes_more,
)
from cardmath.chance.problems.equation import Equation
from cardmath.chance.problems.solutions import Solutions
from cardmath.chance.typed_chances import read_number
from cardmath.chance.values import Number
from cardmath.errors import SettingError
from cardmath.language import say

FEWEST_CHANCES = 5


def solve(
    question_with: Callable[..., object],
    equals: Stated | tuple[Stated, Stated] | list[Stated] | None = None,
    among: Iterable[Number] | None = None,
    *,
    at_least: Stated | None = None,
    at_most: Stated | None = None,
) -> Solutions:
    """The values for which a question's answer `equals` a number, or is `at_least` or `at_most` it.

    `question_with(value)` gives the question. The answer to one with many outcomes is its mean.
    Every value `among` those given is tried. With no `among` the unknown is a chance, unless the
    problem needs a count or takes any amount. A solution that no fraction gives is a float.

    For two unknowns, the function takes both and returns two questions, and `equals` is a pair.
    `among` is then the values of both, or a pair with the values of each, or None for any.
    """
    targets = zip("=≥≤", (equals, at_least, at_most), strict=True)
    stated = [(sign, target) for sign, target in targets if target is not None]
    if len(stated) != 1:
        raise SettingError(say("solve.one_target"))
    sign, target, names = stated[0][0], read_target(stated[0][1]), _unknowns_of(question_with)
    if len(names) > 1 or isinstance(target, list | tuple):
        if len(names) != 2 or not isinstance(equals, list | tuple) or len(equals) != 2:
            raise SettingError(say("solve.two_for_two"))
        from cardmath.chance.problems.pairs import PairSolutions, System  # loads sympy

        return PairSolutions(System(question_with, names, equals, among))
    ask, values = function_of(1, question_with), read_values(among)
    equation = Equation(ask, sign, read_number(target), is_decimal(target), values, names[0])
    equation.slack = slack_of([target])
    if values is not None:
        equation.ask_about(values)
        return Solutions(
            equation, sorted(x for x, y in equation.answers.items() if equation.holds(y))
        )
    from cardmath.chance.problems import real_unknowns, whole_unknowns  # these load sympy

    equation.kind = _kind_of(equation)
    if equation.kind == "count":
        found = whole_unknowns.search(equation, written(target), needs_formula=True)
        return Solutions(equation, *found)
    roots, findings = real_unknowns.search(equation)
    if not (roots or equation.kind) and takes_more(ask, name=names[0]):
        equation.kind = "amount"  # no chance solves it, and nothing says that it is one
        roots, findings = real_unknowns.search(equation)
    return Solutions(equation, roots, findings)


def _unknowns_of(function: Callable[..., object]) -> list[str]:
    """The names of the arguments that it must be given, or else of its first."""
    with suppress(ValueError, TypeError, IndexError):
        taken = [*inspect.signature(function).parameters.values()]
        needed = (x for x in taken if x.default is x.empty and x.kind <= x.POSITIONAL_OR_KEYWORD)
        return [each.name for each in needed] or [taken[0].name]
    return ["x"]


def _kind_of(equation: Equation) -> str:
    """What the unknown stands for, going by the values that the problem takes."""
    try:
        if isinstance(refusal := equation.refusal_at(next(scattered())), LIMITS):
            raise refusal
        chances = list(islice(filter(equation.suits, scattered()), FEWEST_CHANCES))
    except TypeError:  # as `range` raises for a fraction
        return "count"
    if takes_more(equation.ask):
        return "amount"
    return "" if len(chances) == FEWEST_CHANCES else "count"
