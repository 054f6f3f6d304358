"""The steps to a chance under a normal curve, and to a Poisson chance."""

from collections.abc import Sequence
from fractions import Fraction

import sympy

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import Exact, is_formula, square_root
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.events.expressions import Expression
from cardmath.chance.naming import as_decimal
from cardmath.chance.questions.algebra.nodes import form_of
from cardmath.chance.questions.algebra.pieces import Run, Span
from cardmath.chance.values import Formula, Weight
from cardmath.chance.variables.moments import card_sum, repeats_in
from cardmath.language import say
from cardmath.present.derivations.variables import moments
from cardmath.present.derivations.variables.board import Board, amount
from cardmath.present.worked.bell import Bell
from cardmath.present.worked.formulas import (
    InDecimals,
    Known,
    chance,
    exp,
    factorial,
    minus,
    number,
    over,
    phi,
    plus,
    power,
    root,
    rounded,
    summed,
    times,
)
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Step, last_formula

MOST_TERMS = 4


def short(value: Exact) -> Formula:
    """As a decimal: exact if it is short, and otherwise rounded."""
    if getattr(value, "free_symbols", None):
        return chance(value, True)
    if not is_formula(value) and as_decimal(Fraction(value), 4):
        return chance(value, True)
    return Known(rounded(float(value)), number(value))


def _in_decimals(value: Formula) -> Formula:
    """Even a whole number, so that the z that it leads to is a decimal too."""
    return InDecimals(value) if value.is_Integer and value >= 0 else value


def spelt_spans(spans: Sequence[Span], of: str) -> str:
    def spelt(span: Span) -> str:
        low, high = (None if end is None else write(short(end), TEXT) for end in span)
        return f"{of} > {low}" if low and not high else " < ".join(filter(None, (low, of, high)))

    return " ∪ ".join(map(spelt, spans)) or "∅"


def under_the_curve(curve: NormalDistribution, spans: Sequence[Span], name: str) -> list[Step]:
    if not spans:
        return [Step(say("law.no_area"), plus([]), name=name)]
    steps, areas = [], {}
    for end in dict.fromkeys(end for span in spans for end in span if end is not None):
        value = short(end)
        score = over(minus(_in_decimals(value), short(curve.mean)), short(curve.spread))
        areas[end] = phi(score if score.free_symbols else short(curve.z_of(end)))
        if (curve.mean, curve.spread) != (0, 1):
            steps.append(amount(say("law.z", value=write(value, TEXT)), "z", score))
    parts = [
        top if low is None else minus(top, areas[low])
        for low, high in spans
        for top in [number(1) if high is None else areas[high]]
    ]
    has_letters = any(area.free_symbols for area in areas.values())
    bell = None if has_letters or not areas else Bell.of(curve, spans)
    return [*steps, Step(say("law.area"), plus(parts), diagram=bell, name=name)]


def by_poisson(board: Board, law: PoissonDistribution, runs: Sequence[Run], name: str) -> Step:
    rate = board.number(law.rate)

    def term(k: Weight) -> Formula:
        return over(times([exp(times([-1, rate])), power(rate, k)]), factorial(k))

    def terms(first: int, last: int) -> list[Formula]:
        if last - first < MOST_TERMS:
            return [term(k) for k in range(first, last + 1)]
        value = law.chance(range(first, last + 1))
        return [summed(term(sympy.Symbol("k")), "k", first, last, value)]

    if not runs or runs[-1][1] is not None:
        formula = plus(each for first, last in runs for each in terms(first, last or 0))
        return Step(say("law.poisson" if runs else "steps.count_none"), formula, name=name)
    starts = [0, *((last or 0) + 1 for _, last in runs[:-1])]
    gaps = [(start, first - 1) for start, (first, _) in zip(starts, runs, strict=True)]
    others = plus(each for gap in gaps for each in terms(*gap))
    return Step(say("law.poisson_opposite"), minus(1, others), name=name)


def centre_and_spread(board: Board, piece: Expression, key: str) -> list[Step]:
    """μ and σ of a sum, each in one line."""
    centre, spread = (last_formula(f(board, piece)) for f in (moments.mean, moments.variance))
    (term, factor), *others = form_of(piece).terms
    spread = root(spread)
    if not others and (repeated := _repeated(term)) and repeated[1] * factor == 1:
        one, size = repeated
        centre = board.number(one.mean)
        spread = over(short(square_root(one.variance)), root(size))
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
