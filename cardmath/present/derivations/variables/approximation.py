"""The normal approximation to a sum or a count, with the half step."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from cardmath.arguments import as_fraction
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import Exact, nearly, square_root
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.answers.unlisted import Moved
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.questions.algebra.deriving import has_plain_title
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.nodes import form_of
from cardmath.chance.questions.algebra.pieces import (
    Pieces,
    Span,
    Stretch,
    as_compared,
    runs_of,
    spans_of,
)
from cardmath.chance.questions.algebra.terms import Term
from cardmath.chance.variables.moments import card_sum, covariance_of, mean_of, repeats_in
from cardmath.errors import CardmathError, SettingError
from cardmath.language import say
from cardmath.present.derivations.variables import curves
from cardmath.present.derivations.variables.board import Board
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Step

FEWEST_ADDED, LEAST_SPREAD = 10, 2  # the spread is a variance, in steps between values
Grid = tuple[Fraction, Fraction]  # one value, and the step between values, or 0 if there is none


def by_normal_curve(term: Term) -> list[Step]:
    board = Board(term, opens=True, events=True)
    piece, kept = _one_sum(board)
    curve = NormalDistribution(mean_of(piece), square_root(covariance_of(piece, piece)))
    opening = [board.introduced()] if board.opening or has_plain_title(term) else []
    steps = [*opening, *curves.centre_and_spread(board, piece, "law.near_mean")]
    (origin, step), spans = _grid(piece), spans_of(kept)
    if step:
        spans = _widened(kept, origin, step)
        event = curves.spelt_spans(spans, board.name(piece))
        words = {"of": board.name(piece), "step": write(curves.short(step), TEXT), "event": event}
        steps.append(Step(say("law.half_step", **words)))
    return [*steps, *curves.under_the_curve(curve, spans, "")]


def is_near_normal(term: Term) -> bool:
    try:
        piece, _ = _one_sum(Board(term, opens=True, events=True))
        step, spread = _grid(piece)[1], nearly(covariance_of(piece, piece))
        added = sum(_added_in(each) for each, _ in form_of(piece).terms)
    except CardmathError:
        return False
    return bool(step) and added >= FEWEST_ADDED and spread >= LEAST_SPREAD * step**2


def _one_sum(board: Board) -> tuple[Expression, list[Stretch]]:
    pieces = Pieces(board.expression)
    piece, *others = pieces.parts.values()
    if not (others or board.term.given is not None or isinstance(piece, Event)):
        piece, kept = as_compared(pieces)
        if kept is not None and covariance_of(piece, piece) != 0:
            return piece, kept
    raise SettingError(say("variable.not_normal"))


def _added_in(term: Expression) -> Exact:
    if summed := card_sum(term):
        return len(summed.places)
    if repeats := repeats_in(term):
        return repeats.times
    table = law(term)
    return nearly(table.rate) if isinstance(table, PoissonDistribution) else 1


def _grid(piece: Expression) -> Grid:
    grids = []
    for term, factor in form_of(piece).terms:
        if summed := card_sum(term):
            times, one = len(summed.places), summed.one
        elif repeats := repeats_in(term):
            times, one = repeats.times, repeats.one.exact()
        else:
            times, one = 1, law(term)
        origin, step = _grid_of(one)
        grids.append((times * nearly(factor) * origin, nearly(factor) * step))
    steps = [step for _, step in grids]
    return sum((origin for origin, _ in grids), Fraction()), _common(steps) if all(
        steps
    ) else Fraction()


def _grid_of(table: Distribution) -> Grid:
    if table.is_listed:
        values = list(map(as_fraction, table))
        return values[0], _common(value - values[0] for value in values) or Fraction(1)
    if isinstance(table, Moved) and not table.is_continuous:
        gaps = [nearly(x) - nearly(next(iter(table.offsets))) for x in table.offsets]
        return nearly(next(iter(table.offsets))), _common([nearly(table.factor), *gaps])
    return Fraction(), Fraction(not table.is_continuous)


def _common(steps: Iterable[Fraction]) -> Fraction:
    """The largest step that all of these are multiples of."""

    def both(a: Fraction, b: Fraction) -> Fraction:
        return Fraction(math.gcd(a.numerator, b.numerator), math.lcm(a.denominator, b.denominator))

    return reduce(both, steps, Fraction())


def _widened(kept: list[Stretch], origin: Fraction, step: Fraction) -> list[Span]:
    """Each value that fits takes half a step on either side of it."""

    def in_steps(end: Exact | None) -> Fraction | None:
        return None if end is None else (nearly(end) - origin) / step

    counted = [Stretch(in_steps(part.low), in_steps(part.high)) for part in kept]
    ends = [end for part in counted for end in (part.low, part.high) if end is not None]
    least = math.floor(min(ends, default=0)) - 2
    return [
        (
            None if first == least else origin + (first - Fraction(1, 2)) * step,
            None if last is None else origin + (last + Fraction(1, 2)) * step,
        )
        for first, last in runs_of(counted, least)
    ]
