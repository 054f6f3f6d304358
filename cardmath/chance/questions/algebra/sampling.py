"""Sample an expression over atoms: each world deals its own cards, and then the sums are done."""

import math
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cardmath.chance.answers.sample import float_of
from cardmath.chance.events.expressions import Event, Expression, Leaf
from cardmath.chance.questions.algebra.nodes import OPERATIONS, blank, node, truth_of
from cardmath.chance.questions.algebra.terms import Term, atoms_by_world, joint_calculation
from cardmath.chance.sampling import Batch, Floats, distinct_rows
from cardmath.chance.values import Outcome
from cardmath.errors import SettingError
from cardmath.language import say

# A value for each trial. Those of a continuous variable all differ, so they are plain floats.
Column = Batch | Floats
KEPT_DIGITS = 4  # of a continuous outcome, counting from the first digit of its spread


def trials_of(term: Term, count: int, rng: Generator) -> Batch:
    columns = _kept(term, count, rng)
    batches = [each for each in columns.values() if isinstance(each, Batch)]
    weights = [each.weights for each in batches if each.weights is not None]
    return replace(
        as_batch(_value(term.expression, columns)),
        weights=np.prod(weights, axis=0) if weights else None,
        repeats=max((each.repeats for each in batches), default=1),
    )


def numbers_of(term: Term, count: int, rng: Generator) -> Floats:
    """The trials of a continuous variable, not rounded."""
    return _numbers(_value(term.expression, _kept(term, count, rng)))


def _kept(term: Term, count: int, rng: Generator) -> dict[Leaf, Column]:
    """The trials that meet the condition."""
    columns = _dealt(term.whole, count, rng)
    return (
        columns if term.given is None else _only(columns, _numbers(_value(term.given, columns)) > 0)
    )


def _only(columns: dict[Leaf, Column], trials: slice | NDArray[np.bool_]) -> dict[Leaf, Column]:
    return {
        atom: x.part(trials) if isinstance(x, Batch) else x[trials] for atom, x in columns.items()
    }


def as_batch(column: Column) -> Batch:
    """Floats are rounded, so that a long sample does not take an entry for every trial."""
    if isinstance(column, Batch):
        return column
    spread = float(np.subtract(*np.quantile(column, [0.75, 0.25]))) if len(column) else 0
    places = KEPT_DIGITS - 1 - math.floor(math.log10(spread)) if spread else 12
    return Batch.of(column.round(places))


def _dealt(expression: Expression, count: int, rng: Generator) -> dict[Leaf, Column]:
    columns: dict[Leaf, Column] = {}
    for first, *others in atoms_by_world(expression):
        calculation = first.question.calculation
        if not others:
            columns[first] = (calculation.numbers or calculation.trials)(count, rng)
            continue
        atoms = [first, *others]
        batch = joint_calculation(atoms).trials(count, rng)
        for place, atom in enumerate(atoms):
            columns[atom] = batch.map(itemgetter(place))
    # A question with a condition of its own keeps only some of its trials.
    kept = slice(min(len(x.which if isinstance(x, Batch) else x) for x in columns.values()))
    return _only(columns, kept)


def _value(expression: Expression, columns: dict[Leaf, Column]) -> Column:
    if expression.leaf:
        return columns[expression.leaf]
    operands = expression.operands
    values = [_value(each, columns) for each in operands if each.leaves]
    if expression.sign in OPERATIONS and not all(isinstance(each, Batch) for each in values):
        return _of_floats(expression, values)
    if expression.sign == "tuple":
        values = list(map(as_batch, values))
    batches = [x if isinstance(x, Batch) else Batch(x.tolist(), np.arange(len(x))) for x in values]
    blanks = [blank(each) if each.leaves else each for each in operands]
    operation = node(expression.sign, *blanks)
    rows, which = distinct_rows(np.column_stack([batch.which for batch in batches]))
    numbered: dict[Outcome, int] = {}
    numbers = []
    for row in rows.tolist():
        cells = (batch.outcomes[index] for batch, index in zip(batches, row, strict=True))
        outcome = operation.evaluate(dict(zip(operation.leaves, cells, strict=True)))
        outcome = truth_of(outcome) if isinstance(operation, Event) else outcome
        numbers.append(numbered.setdefault(outcome, len(numbered)))
    result = Batch(list(numbered), np.array(numbers, dtype=np.int64)[which])
    is_continuous = any(not isinstance(each, Batch) for each in values)
    return _numbers(result) if is_continuous and {*map(type, numbered)} == {float} else result


def _of_floats(expression: Expression, values: Sequence[Column]) -> Column:
    arrays = map(_numbers, values)
    operands = [next(arrays) if x.leaves else float_of(x.evaluate({})) for x in expression.operands]
    with np.errstate(all="ignore"):
        result: Floats = OPERATIONS[expression.sign](*operands)
    if isinstance(expression, Event):
        return Batch([False, True], result.astype(np.int64))
    if not np.isfinite(result).all():
        raise SettingError(say("variable.no_value"))
    return result


def _numbers(column: Column) -> Floats:
    if not isinstance(column, Batch):
        return column
    return np.array([float_of(outcome) for outcome in column.outcomes], float)[column.which]
