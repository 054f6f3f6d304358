"""Build expressions from their signs, and rebuild them over other leaves."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from cardmath.arguments import is_number, needs_numbers
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.answers.exact_numbers import Exact, is_formula
from cardmath.chance.events.expressions import (
    COMPARISONS,
    Event,
    Expression,
    Leaf,
    Measure,
    Readings,
    constant,
    measured,
    plain,
)
from cardmath.chance.events.linear_forms import LinearForm, linear_form
from cardmath.chance.hand import lent
from cardmath.chance.naming import name_of
from cardmath.chance.nouns import Phrase
from cardmath.chance.values import Outcome
from cardmath.errors import SettingError
from cardmath.language import listed, say

LOGIC: dict[str, Callable[..., object]] = {
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.invert,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "mod": operator.mod,
    "^": operator.pow,
    "negative": operator.neg,
    "absolute": abs,
    **COMPARISONS,
    **LOGIC,
}


def node(sign: str, *operands: Expression) -> Expression:
    """The first operand of a "function" or a "test" is a constant that holds the function."""
    if sign in ("function", "test", "tuple"):
        return _applied(sign, operands)
    first, *others = operands
    if sign == "/" and not others[0].leaves and is_formula(divisor := others[0].evaluate({})):
        return node("×", first, constant(1 / divisor))
    # Given a plain value, a measure words the comparison, and checks the spelling of a word.
    values = [x if x.leaves or sign in LOGIC else x.evaluate({}) for x in others]
    if sign in ("=", "≠") and isinstance(first, Measure) and is_number(values[0]):
        return (Measure.__eq__ if sign == "=" else Measure.__ne__)(first, values[0])
    result: Expression = OPERATIONS[sign](first, *values)
    return result


def _applied(sign: str, operands: Sequence[Expression]) -> Expression:
    function = None if sign == "tuple" else operands[0].evaluate({})
    arguments = operands[1:] if function else operands

    def evaluate(readings: Readings) -> Outcome:
        values = tuple(each.evaluate(readings) for each in arguments)
        if function is None:
            return values
        result = function(*map(lent, values))
        return bool(result) if sign == "test" else as_outcome(result)

    is_an_indicator = function is int and isinstance(arguments[0], Event)
    name = Phrase(lambda: f"{'I' if is_an_indicator else name_of(function)}({listed(arguments)})")
    leaves = tuple(leaf for each in arguments for leaf in each.leaves)
    return (Event if sign == "test" else Measure)(name, leaves, evaluate).made_of(sign, *operands)


def rebuilt(expression: Expression, swap: Callable[[Expression], Expression | None]) -> Expression:
    """With each part replaced by what `swap` gives for it, unless that is None."""
    if not expression.leaves:
        return expression
    if (other := swap(expression)) is not None:
        return other
    if expression.leaf:
        return expression
    return node(expression.sign, *(rebuilt(each, swap) for each in expression.operands))


def standing_for(leaf: Leaf, is_event: bool) -> Expression:
    if not is_event:
        return measured(leaf)
    event = Event(leaf.name, (leaf,), lambda readings: bool(readings[leaf]))
    event.leaf = leaf
    return event


def off_the_cards(draw: object) -> NoReturn:
    raise SettingError(say("variable.not_a_measure"))


def blank(like: Expression) -> Expression:
    """A new leaf, whose reading the caller supplies."""
    return standing_for(Leaf("", off_the_cards), isinstance(like, Event))


def form_of(expression: Expression) -> LinearForm:
    """Of a measure, or for a comparison, of its left side less its right side."""
    if expression.sign in COMPARISONS:
        left, right = expression.operands
        return linear_form((left, 1), (right, -1), formulas=True)
    return linear_form((expression, 1), formulas=True)


def sum_of(terms: Sequence[tuple[Expression, Exact]], extra: Exact = 0) -> Expression:
    """Added up in halves, so that a long sum does not nest deeply."""
    if not terms:
        return constant(plain(extra))
    if extra != 0:
        return node("+", sum_of(terms), constant(plain(extra)))
    if len(terms) > 1:
        middle = (len(terms) + 1) // 2
        return node("+", sum_of(terms[:middle]), sum_of(terms[middle:]))
    term, factor = terms[0]
    return term if factor == 1 else node("×", constant(plain(factor)), term)


def truth_of(result: object) -> bool:
    """A comparison with a formula gives sympy's own kind of truth, or none if it has letters."""
    if getattr(result, "free_symbols", None):
        raise needs_numbers(result)
    return bool(result)


def has_formula(expression: Expression) -> bool:
    if not expression.leaves:
        return is_formula(expression.evaluate({}))
    return any(map(has_formula, expression.operands))


def may_fail(expression: Expression) -> bool:
    """Whether it divides by a variable or calls a function, which some values may not suit."""
    sign, operands = expression.sign, expression.operands
    is_risky = sign == "function" or (sign in ("/", "//", "mod") and bool(operands[1].leaves))
    return is_risky or any(map(may_fail, operands))


def depth_of(expression: Expression) -> int:
    return 1 + max(map(depth_of, expression.operands), default=0)
