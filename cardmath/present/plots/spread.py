"""Variables with too many values for a bar each: ranges that share a bar, and the bell curve."""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count, pairwise

import numpy as np
import plotly.graph_objects as go

from cardmath.arguments import is_number
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import nearly
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.sample import Sample, float_of
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.pieces import Pieces, Span, as_compared, spans_of
from cardmath.chance.questions.algebra.terms import Term, atoms_in
from cardmath.chance.values import Numeric, Outcome
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.colours import ACCENT
from cardmath.present.plots.style import rounded

MOST_SINGLE, MOST_RANGES, IN_A_TAIL, REACH = 400, 50, 1e-4, 3.8


def needs_ranges(exact: Collection[Outcome] | None, sample: Sample | None) -> bool:
    if exact is not None and not getattr(exact, "is_listed", True):
        return True
    outcomes = exact or sample or ()
    return len(outcomes) > MOST_SINGLE and all(map(is_number, outcomes))


def in_ranges(
    exact: Distribution | None, sample: Sample | None
) -> tuple[dict[float, float], dict[float, Estimate]]:
    """The exact and the sampled chance of each range, by its middle. Far tails are left out."""
    if exact is not None and exact.is_continuous:
        mean, reach = float(nearly(exact.mean)), REACH * exact.std
        edges = _edges(mean - reach, mean + reach, 0)
        below = [float(exact.at_most(edge)) for edge in edges]
    else:
        answer = sample if exact is None else exact
        assert answer is not None
        values, chances = answer.to_numpy()
        order = np.argsort(values)
        values, so_far = values[order].astype(float), np.append(0, chances[order].cumsum())
        low, high = values[np.searchsorted(so_far[1:-1], [IN_A_TAIL, 1 - IN_A_TAIL])]
        edges = _edges(low, high, float(np.diff(values).min()) if len(values) > 1 else 1)
        below = so_far[np.searchsorted(values, edges)].tolist()
    middles = [(low + high) / 2 for low, high in pairwise(edges)]
    exactly = {} if exact is None else dict(zip(middles, np.diff(below).tolist(), strict=True))
    if sample is None:
        return exactly, {}
    outcomes = sorted(sample, key=float_of)
    places = [bisect_left(outcomes, edge, key=float_of) for edge in edges]
    shares = (sample.share_of(outcomes[start:stop]) for start, stop in pairwise(places))
    return exactly, dict(zip(middles, shares, strict=True))


def _edges(low: float, high: float, gap: float) -> list[float]:
    """Where values are `gap` apart, each range holds as many of them as the next."""
    unit = gap or 10 ** math.floor(math.log10((high - low) / MOST_RANGES))
    widths = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if width * MOST_RANGES > high - low)
    start = low - gap / 2 if gap else math.floor(low / width) * width
    return [start + width * n for n in range(math.ceil((high - start) / width) + 1)]


def shading(term: Term) -> tuple[NormalDistribution, list[Span]] | None:
    """The curve and the stretches under it, for a chance about one normal variable."""
    if term.given is not None or not any(
        a.question.calculation.numbers for a in atoms_in(term.whole)
    ):
        return None
    if len((pieces := Pieces(term.expression)).parts) == 1:
        piece, kept = as_compared(pieces)
        with suppress(NoExactAnswerError):
            if isinstance(curve := law(piece), NormalDistribution) and kept is not None:
                return curve, spans_of(kept)
    return None


def draw_curve(result: go.Figure, curve: NormalDistribution, spans: Sequence[Span]) -> None:
    mean, spread = float(nearly(curve.mean)), curve.std

    def points(low: Numeric | None, high: Numeric | None) -> dict[str, object]:
        ends = (
            side * REACH if x is None else float(curve.z_of(x))
            for x, side in ((low, -1), (high, 1))
        )
        first, last = (max(-REACH, min(REACH, end)) for end in ends)
        z = np.linspace(first, last, 120)
        heights = np.exp(-z * z / 2) / (spread * math.sqrt(2 * math.pi))
        return {
            "x": rounded((mean + z * spread).tolist()),
            "y": rounded(heights.tolist()),
            "mode": "lines",
        }

    for place, span in enumerate(spans):
        look = {"fill": "tozeroy", "fillcolor": "rgba(42,127,212,0.4)", "line_width": 0}
        result.add_scatter(
            **points(*span), **look, name=say("variable.shaded"), showlegend=not place
        )
    result.add_scatter(**points(None, None), line={"color": ACCENT, "width": 3}, showlegend=False)
    result.update_layout(yaxis={"title": say("variable.density"), "tickformat": ""})
