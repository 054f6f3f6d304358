"""The steps to a chance about variables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import tidy
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.answers.unlisted import Moved
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.naming import label
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.nodes import LOGIC, truth_of
from cardmath.chance.questions.algebra.pieces import Pieces, Stretch, as_compared, runs_of, spans_of
from cardmath.chance.questions.algebra.terms import Atom, linked_groups
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.values import Formula, Outcome
from cardmath.chance.variables.moments import repeats_in
from cardmath.language import say
from cardmath.present.derivations.variables import curves, moments
from cardmath.present.derivations.variables.board import Board, amount, long_sum
from cardmath.present.derivations.variables.distributions import WIDEST_GRID, how_made, pairs_table
from cardmath.present.markup import Marked
from cardmath.present.worked.formulas import carried, minus, named, number, plus, times
from cardmath.present.worked.steps import Step, last_formula

FAR = 10**6  # below any outcome of a game


def chance_of_event(board: Board, event: Expression) -> list[Step]:
    name = f"P({board.name(event)})"
    if isinstance(event.leaf, Atom):
        *steps, last = event.leaf.question.explain()
        return [*steps, replace(last, name=name)]
    pieces = Pieces(event)
    is_apart = len(linked_groups(event.operands, lambda each: each)) == len(event.operands)
    if event.sign in LOGIC and is_apart and (len(pieces.parts) > 1 or event.operands[0].leaf):
        return _by_rule(board, event, name)
    if grid := pairs_table(board, event):
        ticked = (cell.content for row in grid.rows for cell in row if isinstance(cell, Marked))
        return [
            Step(
                f"{say('law.grid')} {say('law.ticked')}", plus(map(number, ticked)), grid, name=name
            )
        ]
    if len(pieces.parts) == 1 and not any(isinstance(x, Event) for x in pieces.parts.values()):
        return _about_one(board, pieces, name)
    return [Step(say("law.pairs"), board.number(law(event)[True]), name=name)]


def _by_rule(board: Board, event: Expression, name: str) -> list[Step]:
    """For the opposite of an event, or for two independent ones."""
    steps = [result_alone(chance_of_event(board, each)) for each in event.operands]
    chances = [carried(step.formula) for step in steps]
    formula = times(chances)
    if event.sign != "and":
        formula = minus(1, formula) if event.sign == "not" else minus(plus(chances), formula)
    return [*steps, Step(say(f"law.{event.sign}"), formula, name=name)]


def result_alone(steps: Sequence[Step]) -> Step:
    """The result alone, as the working of every part would not fit on a board."""
    last = steps[-1]
    return last if len(steps) == 1 else Step(say("law.part"), last_formula(steps), name=last.name)


def _about_one(board: Board, pieces: Pieces, name: str) -> list[Step]:
    ((leaf, piece),) = pieces.parts.items()

    def holds(value: Outcome) -> bool:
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
        if has_own_steps and (
            (own := asked.chance(set(fitting))).methods or own.calculation.steps_to
        ):
            return list(own.explain())
        return [_added_up(board, table, fitting, how_made(piece, of), name)]
    law(pieces.expression)  # refuses what a variable with no list of values cannot answer
    compared, found = as_compared(pieces, is_scaled=isinstance(table, NormalDistribution))
    table, kept = law(compared), found or []
    if isinstance(table, NormalDistribution):
        start = (
            []
            if _is_stated(compared)
            else curves.centre_and_spread(board, compared, "law.normal_sum")
        )
        plain = f"P({curves.spelt_spans(spans_of(kept), board.name(compared))})"
        is_plain = plain == name.replace("≤", "<").replace("≥", ">") or "∅" in plain
        return [
            *start,
            *curves.under_the_curve(
                table, spans_of(kept), name if is_plain else f"{name} = {plain}"
            ),
        ]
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
    if isinstance(table, EndlessDistribution):
        kept = [
            Stretch(low - 1, None if high is None else high + 1)
            for low, high in runs_of(kept, table.least)
        ]
    parts = [(part, part.chance(table)) for part in kept]
    terms = (named(f"P({_spelt(part, board.name(compared))})", p) for part, p in parts if p != 0)
    return [Step(say("law.stretches"), plus(terms), name=name)]


def _own_steps(asked: Outcomes, kept: list[Stretch] | None, least: int) -> list[Step]:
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


def _added_up(
    board: Board, table: Distribution, fitting: list[Outcome], how: str, name: str
) -> Step:
    cases = board.table(table, {}, around=fitting)
    names = set(map(label, fitting))
    header = [Marked(x, True) if x in names else x for x in cases.header[1:]]
    total = long_sum(fitting, lambda x: board.share(table, x), table.share_of(fitting))
    text = f"{how} {say('law.ticked' if fitting else 'steps.count_none')}"
    return Step(text, total, replace(cases, header=("x", *header)), name=name)
