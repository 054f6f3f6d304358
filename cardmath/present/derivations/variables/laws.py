"""The steps to the distribution of a variable that is made from others, or to a chance about it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sympy

from cardmath.arguments import is_number, is_symbolic
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import is_formula, square_root, tidy
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.answers.unlisted import Moved
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.naming import label
from cardmath.chance.questions.algebra.exact import law, law_given
from cardmath.chance.questions.algebra.nodes import LOGIC, form_of, node, truth_of
from cardmath.chance.questions.algebra.pieces import Pieces, Stretch, as_compared, runs_of, spans_of
from cardmath.chance.questions.algebra.terms import Atom, Term, atoms_in, linked_groups, worlds_in
from cardmath.chance.variables.moments import card_sum, repeats_in
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.trees import quotient
from cardmath.present.derivations.variables import curves, moments, statistics
from cardmath.present.derivations.variables.board import Board, amount, long_sum
from cardmath.present.markup import Marked, RowHeading
from cardmath.present.worked.bell import Bell
from cardmath.present.worked.formulas import Formula, carried, minus, named, over, plus, root, times
from cardmath.present.worked.steps import Cases, Step, last_formula

WIDEST_GRID, FAR = 6, 10**6


def derive(term: Term) -> list[Step]:
    board, expression = Board(term), term.expression
    if not isinstance(expression, Event):
        return _distribution(board)
    if term.given is None:
        return _chance(board, expression)
    law_given(term)  # refuses a condition that cannot be met
    both = _told("law.both", _chance(board, node("and", expression, term.given))[-1])
    condition = _told("law.condition", _chance(board, term.given)[-1])
    return [condition, both, quotient(both.formula, condition.formula)]


def _told(key: str, step: Step) -> Step:
    return replace(step, text=f"{say(key)} {step.text}")


def _distribution(board: Board) -> list[Step]:
    expression, of = board.expression, board.name(board.expression)
    try:
        table = law_given(board.term)
    except NoExactAnswerError:
        if board.term.given is not None:
            raise
        return moments.mean(board, expression)
    if table.is_listed and not all(is_number(x) or is_formula(x) for x in table):
        chances = sympy.Tuple(*map(board.number, table.values()))
        return [Step(_how(expression, of), chances, board.table(table, {}))]
    if board.term.given is not None:
        return statistics.given(board, table, is_mean=True)
    if grid := _grid(board, expression):
        text = f"{say('law.gathered', of=of)} {say('statistic.mean', of=of)}"
        return [Step(say("law.grid"), cases=grid), moments.mean_from_table(board, table, of, text)]
    steps = moments.mean(board, expression)
    if table.is_listed and not expression.leaf and len(steps) == 1:
        return [replace(steps[0], text=f"{_how(expression, of)} {steps[0].text}")]
    if table.is_listed and not expression.leaf:
        return [Step(_how(expression, of), cases=board.table(table, {})), *steps]
    if isinstance(table, NormalDistribution) and not is_symbolic(table.mean + table.spread):
        return [Step(say("law.normal"), diagram=Bell.of(table, [])), *steps]
    return (
        [Step(say("law.poisson_formula")), *steps]
        if isinstance(table, PoissonDistribution)
        else steps
    )


def _grid(board: Board, expression: Expression) -> Cases | None:
    """Each pair of values of two small independent variables, and its chance."""
    atoms = atoms_in(expression)
    if len(atoms) != 2 or len(worlds_in(expression)) != 2:
        return None
    down, across = (atom.question.distribution for atom in atoms)
    if not (down.is_listed and across.is_listed and max(len(down), len(across)) <= WIDEST_GRID):
        return None

    def cell(x: Any, y: Any) -> object:
        share = board.number(tidy(down.share_of([x]) * across.share_of([y])))
        value = expression.evaluate(dict(zip(atoms, (x, y), strict=True)))
        return Marked(share, True) if isinstance(expression, Event) and truth_of(value) else share

    corner = say("show.corner", rows=board.letters[atoms[0]], columns=board.letters[atoms[1]])
    rows = [(RowHeading(label(x)), *(cell(x, y) for y in across)) for x in down]
    return Cases((corner, *map(label, across)), rows)


def _how(expression: Expression, of: str) -> str:
    if expression.leaf:
        return say("law.table", of=of)
    return say("law.combined" if len(worlds_in(expression)) > 1 else "law.each_value", of=of)


def _chance(board: Board, event: Expression) -> list[Step]:
    name = f"P({board.name(event)})"
    if isinstance(event.leaf, Atom):
        *steps, last = event.leaf.question.explain()
        return [*steps, replace(last, name=name)]
    pieces = Pieces(event)
    is_apart = len(linked_groups(event.operands, lambda each: each)) == len(event.operands)
    if event.sign in LOGIC and is_apart and (len(pieces.parts) > 1 or event.operands[0].leaf):
        return _by_rule(board, event, name)
    if grid := _grid(board, event):
        ticked = (cell.content for row in grid.rows for cell in row if isinstance(cell, Marked))
        return [Step(f"{say('law.grid')} {say('law.ticked')}", plus(ticked), grid, name=name)]
    if len(pieces.parts) == 1 and not any(isinstance(x, Event) for x in pieces.parts.values()):
        return _about_one(board, pieces, name)
    return [Step(say("law.pairs"), board.number(law(event)[True]), name=name)]


def _by_rule(board: Board, event: Expression, name: str) -> list[Step]:
    """For the opposite of an event, or for two independent ones."""
    steps = [_last(_chance(board, each)) for each in event.operands]
    chances = [carried(step.formula) for step in steps]
    formula = times(chances)
    if event.sign != "and":
        formula = minus(1, formula) if event.sign == "not" else minus(plus(chances), formula)
    return [*steps, Step(say(f"law.{event.sign}"), formula, name=name)]


def _last(steps: Sequence[Step]) -> Step:
    """The result alone, as the working of every part would not fit on a board."""
    last = steps[-1]
    return last if len(steps) == 1 else Step(say("law.part"), last_formula(steps), name=last.name)


def _about_one(board: Board, pieces: Pieces, name: str) -> list[Step]:
    ((leaf, piece),) = pieces.parts.items()

    def holds(value: Any) -> bool:
        return truth_of(pieces.outer.evaluate({leaf: value}))

    asked: Any = piece.leaf.question if isinstance(piece.leaf, Atom) else None
    has_own_steps = asked is not None and not asked.is_derived
    if has_own_steps and asked.basis:
        if order := asked.calculation.order:
            return list(asked.chance(set(filter(holds, order))).explain())
        return _own_steps(asked, as_compared(pieces, is_scaled=False)[1], -FAR) or list(
            asked.chance(holds).explain()
        )
    table, of = law(piece), board.name(piece)
    if table.is_listed:
        fitting = list(filter(holds, table))
        if has_own_steps and (own := asked.chance(set(fitting))).methods:
            return list(own.explain())
        return [_added_up(board, table, fitting, _how(piece, of), name)]
    law(pieces.expression)  # refuses what a variable with no list of values cannot answer
    compared, found = as_compared(pieces, is_scaled=isinstance(table, NormalDistribution))
    table, kept = law(compared), found or []
    if isinstance(table, NormalDistribution):
        start = [] if _is_stated(compared) else centre_and_spread(board, compared, "law.normal_sum")
        return [*start, *curves.under_the_curve(table, spans_of(kept), name)]
    if isinstance(table, PoissonDistribution):
        last = curves.by_poisson(board, table, runs_of(kept, 0), name)
        rate = amount(say("law.poisson_sum"), "λ", last_formula(moments.mean(board, piece)))
        return [last] if _is_stated(piece) else [rate, last]
    is_a_wait = has_own_steps and isinstance(table, EndlessDistribution)
    if is_a_wait and (steps := _own_steps(asked, kept, asked.exact().least)):
        return steps
    if isinstance(table, Moved) and 1 < len(table.offsets) <= WIDEST_GRID:
        return [Step(say("law.by_cases"), _by_cases(board, table, kept), name=name)]
    if len(kept) == 1:
        return [Step(say("law.table", of=of), board.number(kept[0].chance(table)), name=name)]
    parts = [(part, part.chance(table)) for part in kept]
    terms = (named(f"P({_spelt(part, board.name(compared))})", p) for part, p in parts if p != 0)
    return [Step(say("law.stretches"), plus(terms), name=name)]


def _own_steps(asked: Any, kept: list[Stretch] | None, least: int) -> list[Step]:
    """A wait and a game's question have whole outcomes, and their own ways to a chance."""
    match runs_of(kept or [], least):
        case [(first, None)]:
            return list(asked.at_least(first).explain())
        case [(first, int(last))] if first == last:
            return list(asked.chance(first).explain())
        case [(first, int(last))]:
            own = asked.at_most(last) if first == least else asked.chance(range(first, last + 1))
            return list(own.explain())
    return []


def _by_cases(board: Board, table: Moved, kept: list[Stretch]) -> Formula:
    terms = []
    for offset in table.offsets:
        rest = table.base.moved(table.factor, offset)
        then = carried(plus([board.number(tidy(sum(part.chance(rest) for part in kept))), 0]))
        terms.append(times([board.share(table.offsets, offset), then]))
    return plus(terms)


def _is_stated(piece: Expression) -> bool:
    return piece.leaf is not None and repeats_in(piece) is None


def _spelt(part: Stretch, of: str) -> str:
    if part.is_a_point:
        return f"{of} = {label(part.low)}"
    return " < ".join(
        x if x is of else label(x) for x in (part.low, of, part.high) if x is not None
    )


def _added_up(board: Board, table: Distribution, fitting: list[Any], how: str, name: str) -> Step:
    cases = board.table(table, {})
    names = set(map(label, fitting))
    header = [Marked(x, True) if x in names else x for x in cases.header[1:]]
    total = long_sum(fitting, lambda x: board.share(table, x), table.share_of(fitting))
    text = f"{how} {say('law.ticked' if fitting else 'steps.count_none')}"
    return Step(text, total, replace(cases, header=("x", *header)), name=name)


def centre_and_spread(board: Board, piece: Expression, key: str) -> list[Step]:
    """μ and σ of a sum, each in one line."""
    centre, spread = (last_formula(f(board, piece)) for f in (moments.mean, moments.variance))
    (term, factor), *others = form_of(piece).terms
    spread = root(spread)
    if not others and (repeated := _repeated(term)) and repeated[1] * factor == 1:
        one, size = repeated
        centre = board.number(one.mean)
        spread = over(curves.short(square_root(one.variance)), root(size))
        last = amount(say("law.spread_of_mean"), "σ", spread)
        return [amount(say("law.mean_of_mean", of=board.name(piece)), "μ", centre), last]
    return [
        amount(say(key, of=board.name(piece)), "μ", centre),
        amount(say("law.normal_spread"), "σ", spread),
    ]


def _repeated(term: Expression) -> tuple[Distribution, int] | None:
    """One value and how many there are, for a total of independent values."""
    if (summed := card_sum(term)) and summed.draw.replace and not summed.is_a_count:
        return summed.one, len(summed.places)
    repeats = repeats_in(term)
    return None if repeats is None else (repeats.one.exact(), repeats.times)
