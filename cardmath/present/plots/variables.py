"""The picture of a statistic: where it lies among the outcomes, and its estimate settling."""

import math
from contextlib import suppress

import plotly.graph_objects as go

from cardmath.arguments import is_symbolic
from cardmath.chance.answers.sample import Sample, float_of
from cardmath.chance.questions.algebra.spelling import letters_for, spelt, spelt_term
from cardmath.chance.variables.statistics import Statistic
from cardmath.errors import ImpossibleError, NoExactAnswerError
from cardmath.language import say
from cardmath.present.colours import INK, SAMPLE_COLOUR
from cardmath.present.plots import equations, questions
from cardmath.present.plots.style import as_text, rounded

MOST_DOTS = 1_500


def plot_statistic(statistic: Statistic, trials: int, seed: int | None) -> go.Figure:
    exact, variable = questions.exact_or_none(statistic.exact), statistic.of
    if exact is not None and is_symbolic(exact):
        return equations.of_formula(statistic.title, exact)
    samples, estimates = questions.growing_samples(variable, trials, seed), []
    for sample in samples[:-1]:
        with suppress(ImpossibleError):  # the first few trials may all be alike
            estimates.append(statistic.estimate(sample))
    estimates.append(statistic.estimate(samples[-1]))
    letters = letters_for(variable.term.whole)
    name = statistic.name.format(spelt_term(variable.term, letters))
    result = questions.two_panels(
        statistic, exact is not None, say("show.outcome"), of_chances=True
    )
    if statistic.kind in ("covariance", "correlation"):
        _dots(result, samples[-1], [spelt(x, letters) for x in variable.term.expression.operands])
    else:
        law = questions.exact_or_none(variable.exact) if variable.is_instant() else None
        result.update_layout(meta=questions.ON_A_LINE)
        try:
            questions.draw_outcomes(result, law, samples[-1])
        except NoExactAnswerError:  # a wait may be too long for an array of its chances
            questions.draw_outcomes(result, None, samples[-1])
        value = float(estimates[-1] if exact is None else exact)
        _mark(result, statistic.kind, name, value, float((law or samples[-1]).mean))
    questions.settle(result, name, estimates, exact)
    return result


def _mark(result: go.Figure, kind: str, name: str, value: float, mean: float) -> None:
    """A line at a mean or a quantile. For a spread, a band of one σ on either side of the mean."""
    ends = [value, value]
    if kind in ("variance", "std"):
        spread = math.sqrt(value) if kind == "variance" else value
        ends, name = [mean - spread, mean + spread], "μ ± σ"
    low, high = rounded(ends)
    look: dict[str, object] = {
        "fillcolor": "rgba(128,128,128,0.12)",
        "layer": "below" if low != high else "above",
    }
    result.add_shape(
        type="rect",
        x0=low,
        x1=high,
        y0=0,
        y1=1,
        yref="paper",
        line={"color": INK, "dash": "dot"},
        **look,
    )
    place = {"x": rounded([sum(ends) / 2])[0], "y": 1, "yref": "paper", "yanchor": "bottom"}
    result.add_annotation(text=as_text(name), showarrow=False, **place)


def _dots(result: go.Figure, sample: Sample, names: list[str]) -> None:
    """A dot for each pair that came up, whose area is how often it did."""
    # Sorting by hash thins a cloud of single points evenly.
    pairs = sorted(sample, key=lambda pair: (-sample.weights[pair], hash(pair)))[:MOST_DOTS]
    top = sample.weights[pairs[0]]
    largest = 26 if len(sample) < MOST_DOTS else 6
    result.add_scatter(
        x=rounded([float_of(x) for x, _ in pairs]),
        y=rounded([float_of(y) for _, y in pairs]),
        mode="markers",
        marker_size=rounded([3 + largest * math.sqrt(sample.weights[x] / top) for x in pairs]),
        marker={"color": SAMPLE_COLOUR, "opacity": 0.6, "line_width": 0},
        showlegend=False,
    )
    result.update_layout(
        xaxis_title=as_text(names[0]),
        yaxis={"title": as_text(names[1]), "tickformat": "", "rangemode": "normal"},
    )
