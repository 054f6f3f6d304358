"""The steps to the distribution of a variable that is made from others. They end on its mean."""

from dataclasses import replace

import sympy

from cardmath.arguments import is_symbolic
from cardmath.chance.answers.exact_numbers import is_amount, tidy
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.naming import label
from cardmath.chance.questions.algebra.exact import law_given
from cardmath.chance.questions.algebra.nodes import truth_of
from cardmath.chance.questions.algebra.terms import atoms_in, worlds_in
from cardmath.chance.values import Outcome
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.variables import moments, statistics
from cardmath.present.derivations.variables.board import Board
from cardmath.present.markup import Marked, RowHeading
from cardmath.present.worked.bell import Bell
from cardmath.present.worked.steps import Cases, Step

WIDEST_GRID = 6


def distribution(board: Board) -> list[Step]:
    expression, of = board.expression, board.name(board.expression)
    try:
        table = law_given(board.term)
    except NoExactAnswerError:
        if board.term.given is not None:
            raise
        return moments.mean(board, expression)
    if table.is_listed and not all(map(is_amount, table)):
        chances = sympy.Tuple(*map(board.number, table.values()))
        return [Step(how_made(expression, of), chances, board.table(table, {}))]
    if board.term.given is not None:
        return statistics.given(board, table, is_mean=True)
    if grid := pairs_table(board, expression):
        text = f"{say('law.gathered', of=of)} {say('statistic.mean', of=of)}"
        return [Step(say("law.grid"), cases=grid), moments.mean_from_table(board, table, of, text)]
    steps = moments.mean(board, expression)
    if table.is_listed and not expression.leaf and len(steps) == 1:
        return [replace(steps[0], text=f"{how_made(expression, of)} {steps[0].text}")]
    if table.is_listed and not expression.leaf:
        return [Step(how_made(expression, of), cases=board.table(table, {})), *steps]
    if isinstance(table, NormalDistribution) and not is_symbolic(table.mean + table.spread):
        return [Step(say("law.normal"), diagram=Bell.of(table, [])), *steps]
    return (
        [Step(say("law.poisson_formula")), *steps]
        if isinstance(table, PoissonDistribution)
        else steps
    )


def pairs_table(board: Board, expression: Expression) -> Cases | None:
    """Each pair of values of two small independent variables, and its chance."""
    atoms = atoms_in(expression)
    if len(atoms) != 2 or len(worlds_in(expression)) != 2:
        return None
    down, across = (atom.question.distribution for atom in atoms)
    if not (down.is_listed and across.is_listed and max(len(down), len(across)) <= WIDEST_GRID):
        return None

    def cell(x: Outcome, y: Outcome) -> object:
        share = board.number(tidy(down.share_of([x]) * across.share_of([y])))
        value = expression.evaluate(dict(zip(atoms, (x, y), strict=True)))
        return Marked(share, True) if isinstance(expression, Event) and truth_of(value) else share

    corner = say("show.corner", rows=board.letters[atoms[0]], columns=board.letters[atoms[1]])
    rows = [(RowHeading(label(x)), *(cell(x, y) for y in across)) for x in down]
    return Cases((corner, *map(label, across)), rows)


def how_made(expression: Expression, of: str) -> str:
    if expression.leaf:
        return say("law.table", of=of)
    return say("law.combined" if len(worlds_in(expression)) > 1 else "law.each_value", of=of)
