"""Work out an expression for many readings at once, which is far quicker than one at a time."""

import operator
from collections.abc import Mapping, Sequence

from cardmath.chance.events.expressions import COMPARISONS, Expression, Leaf
from cardmath.chance.values import Outcome

# On whole numbers, these need none of the checks that `evaluate` makes.
ON_WHOLE_NUMBERS = {
    **COMPARISONS,
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "mod": operator.mod,
    "//": operator.floordiv,
    "and": operator.and_,
    "or": operator.or_,
}


def values_of(
    expression: Expression, readings: Mapping[Leaf, Sequence[Outcome]], rows: int
) -> Sequence[Outcome]:
    if expression.leaf:
        return readings[expression.leaf]
    if not expression.leaves:
        return [expression.evaluate({})] * rows
    if _is_simple(expression):
        left = values_of(expression.operands[0], readings, rows)
        right = values_of(expression.operands[1], readings, rows)
        is_undefined = expression.sign in ("mod", "//") and 0 in right
        if {*map(type, left), *map(type, right)} <= {int, bool} and not is_undefined:
            return list(map(ON_WHOLE_NUMBERS[expression.sign], left, right))
    leaves, evaluate = expression.leaves, expression.evaluate
    columns = [readings[leaf] for leaf in leaves]
    return [evaluate(dict(zip(leaves, row, strict=True))) for row in zip(*columns, strict=True)]


def work_of(expression: Expression) -> float:
    """For each row, in microseconds."""
    if expression.leaf or not expression.leaves:
        return 0.2
    return (0.1 if _is_simple(expression) else 3) + sum(map(work_of, expression.operands))


def _is_simple(expression: Expression) -> bool:
    return expression.sign in ON_WHOLE_NUMBERS and len(expression.operands) == 2
