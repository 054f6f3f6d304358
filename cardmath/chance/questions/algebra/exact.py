"""The exact distribution of an expression over atoms. Independent parts are worked out apart."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from cardmath.arguments import is_number
from cardmath.chance.answers import sums
from cardmath.chance.answers.distribution import Distribution, in_order, yes_or_no
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import is_formula, nearly, tidy
from cardmath.chance.answers.thinned import Thinned
from cardmath.chance.answers.unlisted import MOST_NAMED, Unlisted
from cardmath.chance.events.expressions import (
    COMPARISONS,
    Event,
    Expression,
    Leaf,
    Readings,
    constant,
    plain,
)
from cardmath.chance.questions.algebra.nodes import (
    form_of,
    has_formula,
    may_fail,
    node,
    rebuilt,
    sum_of,
    truth_of,
)
from cardmath.chance.questions.algebra.pieces import Pieces, as_compared, stretches
from cardmath.chance.questions.algebra.terms import (
    Atom,
    Term,
    atoms_by_world,
    atoms_in,
    in_world,
    joint_calculation,
    linked_groups,
    only_world,
    worlds_in,
)
from cardmath.chance.values import Numeric, Outcome, Weight
from cardmath.errors import ImpossibleError, NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import work_limit

MOST_CASES, MOST_FIXED = work_limit(400_000), 100
# Some leaves, and the distribution of the tuple of their readings.
JointChances = tuple[Sequence[Leaf], Distribution]


def law_given(term: Term) -> Distribution:
    expression, given = term.expression, term.given
    if given is None:
        return law(expression)
    if not worlds_in(expression) & worlds_in(given):
        if law(given)[True] == 0:
            raise ImpossibleError(say("draw.impossible_condition"))
        return law(expression)
    try:
        pairs = _pairs(expression, given)
    except NoExactAnswerError:
        if isinstance(expression, Event) or (thinned := _thinned(expression, given)) is None:
            raise
        return thinned
    kept = {pair[0]: weight for pair, weight in pairs.weights.items() if pair[1]}
    return Distribution({outcome: kept[outcome] for outcome in in_order(kept)})


def _pairs(expression: Expression, given: Expression) -> Distribution:
    """Of the value and the condition, which may be there to prevent a division by 0."""

    def pair(readings: Readings) -> tuple[Outcome, bool]:
        return (expression.evaluate(readings), True) if given.evaluate(readings) else (None, False)

    if may_fail(expression):
        both = Expression("", expression.leaves + given.leaves, pair)
        with suppress(NoExactAnswerError):
            return _evaluated(both, _tables_of_atoms(both))
    return law(node("tuple", expression, given))


def law(expression: Expression) -> Distribution:
    if not expression.leaves:
        return Distribution({expression.evaluate({}): 1})
    if isinstance(expression.leaf, Atom):
        return expression.leaf.question.distribution
    form = None if isinstance(expression, Event) else form_of(expression)
    if form and all(term is not expression and term.leaves for term, _ in form.terms):
        groups = linked_groups(form.terms, lambda term: term[0])
        if len(groups) != 1 or len(form.terms) == 1:
            parts = [
                (law(group[0][0]), group[0][1]) if len(group) == 1 else (law(sum_of(group)), 1)
                for group in groups
            ]
            return sums.added(parts, form.constant)
    if (world := only_world(expression)) and not has_formula(expression):
        with suppress(NoExactAnswerError):  # a huge count may still answer from its formula
            return world.calculation_of([in_world(expression)], None).exact()
    if (compared := _compared(expression)) is not None:
        return compared
    if form and len(form.terms) > 1:  # a sum of linked variables is its own piece
        return _evaluated(expression, _tables_of_atoms(expression))
    try:
        return _by_pieces(expression)
    except NoExactAnswerError:
        if (cases := _by_cases(expression)) is None:
            raise
        return cases


def _by_pieces(expression: Expression) -> Distribution:
    pieces = Pieces(expression)
    if expression.sign in COMPARISONS and len(pieces.parts) == 1 and has_formula(expression):
        piece, kept = as_compared(pieces)  # the bound may be a letter
        if kept is not None and (curve := law(piece)).is_continuous:
            return yes_or_no(tidy(sum(part.chance(curve) for part in kept)))
    tables: list[JointChances] = []
    for leaves in linked_groups(pieces.parts, pieces.parts.__getitem__):
        members = [pieces.parts[leaf] for leaf in leaves]
        if len(leaves) > 1:
            tables.append((leaves, _together(node("tuple", *members))))
        else:
            tables.append((leaves, _listed(law(members[0]), pieces.outer, leaves[0])))
    return _evaluated(pieces.outer, tables)


def _by_cases(events: Expression) -> Distribution | None:
    """For events about one unlisted variable and a small one: fix the small one at each value."""
    parts, atoms = events.operands if events.sign == "tuple" else [events], atoms_in(events)
    if (
        len(atoms) != 2
        or len(worlds_in(events)) != 2
        or not all(isinstance(x, Event) for x in parts)
    ):
        return None
    few = [atom for atom in atoms if atom.question.distribution.is_listed and not atom.is_event]
    if len(few) != 1 or len(table := few[0].question.distribution) > MOST_FIXED:
        return None

    def fixed_at(value: Outcome) -> Expression:
        return rebuilt(events, lambda part: constant(value) if part.leaf is few[0] else None)

    chances: dict[Outcome, Numeric] = defaultdict(int)
    for value, share in table.items():
        for outcome, chance in law(fixed_at(value)).items():
            chances[outcome] += share * chance
    return Distribution(chances)


def _compared(event: Expression) -> Distribution | None:
    """For one listed number against another that is independent of it."""
    if event.sign not in COMPARISONS:
        return None
    left, right = map(worlds_in, event.operands)
    if not (left and right) or left & right:
        return None
    first, second = map(law, event.operands)
    if not all(side.is_listed and all(map(is_number, side)) for side in (first, second)):
        return None
    return sums.sign_of_gap(first, second).merged(lambda gap: COMPARISONS[event.sign](gap, 0))


def _together(parts: Expression) -> Distribution:
    if (world := only_world(parts)) and not has_formula(parts):
        return world.calculation_of([in_world(parts)], None).exact()
    return _evaluated(parts, _tables_of_atoms(parts))


def _tables_of_atoms(expression: Expression) -> list[JointChances]:
    tables: list[JointChances] = []
    for atoms in atoms_by_world(expression):
        if len(atoms) == 1:
            tables.append((atoms, atoms[0].question.distribution.merged(lambda x: (x,))))
        else:
            tables.append((atoms, joint_calculation(atoms).exact()))
    return tables


def _listed(piece: Distribution, outer: Expression, leaf: Leaf) -> Distribution:
    """Where the outcomes cannot be listed, one stands for each stretch that is told apart."""
    if piece.is_listed or (parts := stretches(outer, leaf)) is None:
        return piece.merged(lambda outcome: (outcome,))
    chances = {(part.example,): part.chance(piece) for part in parts}
    return Distribution.of_ways({x: p for x, p in chances.items() if p != 0}, 1)


def _evaluated(expression: Expression, tables: Sequence[JointChances]) -> Distribution:
    if math.prod(len(table) for _, table in tables) > MOST_CASES:
        raise NoExactAnswerError(say("draw.too_much_work"))
    leaves = [leaf for group, _ in tables for leaf in group]
    ways: dict[Outcome, Weight] = defaultdict(int)
    for rows in product(*(table.weights.items() for _, table in tables)):
        readings = dict(zip(leaves, (x for values, _ in rows for x in values), strict=True))
        outcome = expression.evaluate(readings)
        ways[_settled(outcome, expression)] += math.prod(weight for _, weight in rows)
    whole = math.prod(table.whole for _, table in tables)
    answer = Distribution.of_ways({x: ways[x] for x in in_order(ways)}, whole)
    return yes_or_no(answer[True]) if isinstance(expression, Event) else answer


def _settled(outcome: Outcome, expression: Expression) -> Outcome:
    if expression.sign == "tuple":
        assert isinstance(outcome, tuple)
        return tuple(map(_settled, outcome, expression.operands))
    if isinstance(expression, Event):
        return truth_of(outcome)
    return outcome.expand() if is_formula(outcome) else outcome


def _thinned(expression: Expression, given: Expression) -> Distribution | None:
    """An endless variable, given that it is above or below some numbers."""
    form = form_of(expression)
    pieces = Pieces(node("tuple", given, expression))
    if len(pieces.parts) > 1 or not form.terms:
        return None
    ((leaf, piece),) = pieces.parts.items()
    condition, outer = pieces.outer.operands
    base, parts, form = law(piece), stretches(condition, leaf), form_of(outer)
    if not isinstance(base, EndlessDistribution) or parts is None:
        return None
    last = base.least if parts[-1].low is None else math.floor(nearly(parts[-1].low))
    if last - base.least > MOST_NAMED:
        return None
    is_kept = {x: bool(condition.evaluate({leaf: x})) for x in range(base.least, last + 1)}
    if not condition.evaluate({leaf: parts[-1].example}):
        kept = base.given([x for x in is_kept if is_kept[x]])
        return kept.merged(lambda x: plain(outer.evaluate({leaf: x})))
    if [term.leaf for term, _ in form.terms] != [leaf]:
        return None
    thinned: Unlisted = Thinned(base, [x for x in is_kept if not is_kept[x]])
    return sums.added([(thinned, form.terms[0][1])], form.constant)
