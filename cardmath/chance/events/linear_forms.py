"""A measure as a sum of multiples, such as 2X − Y + 3, which is far quicker to reason about."""

from dataclasses import dataclass
from fractions import Fraction

from cardmath.arguments import as_fraction, is_number
from cardmath.chance.answers.exact_numbers import Exact, is_formula
from cardmath.chance.events.expressions import Expression


@dataclass(frozen=True)
class LinearForm:
    """`constant`, plus each term times its factor. A term is a leaf, or is not linear."""

    terms: tuple[tuple[Expression, Fraction], ...]
    constant: Fraction


def linear_form(*multiples: tuple[Expression, Exact], formulas: bool = False) -> LinearForm:
    """Of a sum of multiples. For `left > right`, take `linear_form((left, 1), (right, -1))`.

    With `formulas`, a factor or the constant may be one such as √2.
    """
    terms: dict[int, tuple[Expression, Fraction]] = {}
    constant, pending = Fraction(), [(each, n * Fraction(1)) for each, n in reversed(multiples)]
    while pending:
        expression, factor = pending.pop()
        if (number := number_in(expression, formulas)) is not None:
            constant += factor * number
        elif parts := _parts(expression, formulas):
            pending += [(part, factor * times) for part, times in reversed(parts)]
        else:
            key = id(expression.leaf or expression)
            terms[key] = expression, factor + terms.get(key, (expression, 0))[1]
    return LinearForm(tuple(term for term in terms.values() if term[1] != 0), constant)


def number_in(expression: Expression, formulas: bool = False) -> Exact | None:
    """Its value, if it is a constant and a number."""
    value = None if expression.leaves else expression.evaluate({})
    if is_number(value):
        return as_fraction(value)
    return value if formulas and is_formula(value) else None


def _parts(expression: Expression, formulas: bool) -> list[tuple[Expression, Exact]]:
    match expression.sign, expression.operands:
        case "+", (left, right):
            return [(left, 1), (right, 1)]
        case "−", (left, right):
            return [(left, 1), (right, -1)]
        case "negative", (only,):
            return [(only, -1)]
        case "×", (left, right) if (number := number_in(left, formulas)) is not None:
            return [(right, number)]
        case "×", (left, right) if (number := number_in(right, formulas)) is not None:
            return [(left, number)]
        case "/", (left, right) if number := number_in(right, formulas):
            return [(left, 1 / number)]
    return []
