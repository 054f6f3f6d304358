"""Pictures of answers: a sample over the exact answer, and an estimate settling."""

import math
import secrets
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np
import plotly.graph_objects as go

from cardmath.arguments import is_number, whole
from cardmath.chance import naming
from cardmath.chance.answers.distribution import ByOutcome, Distribution, in_order
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import is_amount, is_formula, nearly
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.sample import Sample, float_of
from cardmath.chance.questions.comparison import Comparison
from cardmath.chance.questions.question import Chance, Experiment, Question
from cardmath.chance.sampling import Tally
from cardmath.chance.values import Formula, Number, Numeric, Outcome, OutcomeMap, Result
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.plots import equations, spread
from cardmath.present.plots.style import as_text, figure, intervals, rounded

MOST_PLOTTED = 2_000_000
MOST_BARS, MOST_RANGES, IN_THE_LAST_BAR = 150, 30, 0.002
LOST_AT_THE_START = 1e-9
ON_A_LINE = "on a line"  # marks a figure whose bars stand at their numbers, however few they are
AXIS_LETTERS = 50  # about as many as fit under the bars


def plot_experiment(question: Experiment, trials: int, seed: int | None) -> go.Figure:
    exact = exact_or_none(question.exact)
    if (formula := formula_in(exact)) is not None:
        return equations.of_formula(question.title, formula)
    samples = growing_samples(question, trials, seed)
    final, order = samples[-1], question.calculation.order
    if isinstance(question, Chance) and exact is not None:
        if shading := spread.shading(question.term):
            result = two_panels(question, True, "", of_chances=False)
            spread.draw_curve(result, *shading)
            settle(result, say("show.chance"), [each[True] for each in samples], exact)
            return result
        exact = {True: exact, False: 1 - exact}
    if isinstance(exact, EndlessDistribution):
        return _plot_endless(question, exact, samples)
    if spread.needs_ranges(exact, final):
        result = two_panels(question, exact is not None, say("show.outcome"), of_chances=True)
        draw_outcomes(result, exact, final)
        settle(result, say("show.mean"), [each.mean for each in samples], exact and exact.mean)
        return result
    outcomes = order or in_order({*final, *(exact or ())})
    if isinstance(question, Chance):
        outcomes = [True, False]
    likeliest = sorted(outcomes, key=lambda outcome: -float((exact or final)[outcome]))
    if not all(map(is_number, outcomes)) and len(outcomes) > MOST_BARS:
        outcomes = likeliest[:MOST_BARS]
    result = two_panels(question, exact is not None, say("show.outcome"), of_chances=True)
    _compare(result, outcomes, final, exact)
    followed = outcomes[0] if order or isinstance(question, Chance) else likeliest[0]
    if isinstance(question, Chance) or not all(map(is_number, outcomes)):
        name = say("plot.chance_of", outcome=naming.label(followed))
        settle(result, name, [s[followed] for s in samples], exact and exact[followed])
    else:
        settle(result, say("show.mean"), [s.mean for s in samples], exact and exact.mean)
    return result


def formula_in(exact: object) -> Formula | None:
    """The chance or the mean, if a symbol is in it."""
    if isinstance(exact, Distribution) and (not exact.is_listed or all(map(is_amount, exact))):
        exact = exact.mean
    return exact if is_formula(exact) and exact.free_symbols else None


def plot_answer(answer: ByOutcome[object]) -> go.Figure:
    """An exact distribution or a sample by itself."""
    axes = {"title": say("show.outcome"), "showgrid": False}, {"title": say("show.chance")}
    result = figure("", xaxis=axes[0], yaxis=axes[1] | {"tickformat": "~%"}, showlegend=False)
    result.update_layout(height=320, margin_t=20)
    if isinstance(answer, NormalDistribution):
        spread.draw_curve(result, answer, [])
    elif isinstance(answer, Sample):
        draw_outcomes(result, None, answer)
    elif isinstance(answer, Distribution):
        draw_outcomes(result, answer, None)
    return result


def draw_outcomes(result: go.Figure, exact: Distribution | None, sample: Sample | None) -> None:
    """The exact bars, a sample's intervals, or both. Many numbers share a bar."""
    if spread.needs_ranges(exact, sample):
        chances, sampled = spread.in_ranges(exact, sample)
        _compare(result, list(chances or sampled), sampled, chances or None)
        return
    outcomes = list(dict.fromkeys([*(exact or ()), *(sample or ())]))
    outcomes = (
        sorted(outcomes, key=float_of) if all(map(is_amount, outcomes)) else outcomes[:MOST_BARS]
    )
    _compare(result, outcomes, sample, exact)


def _plot_endless(
    question: Experiment, exact: EndlessDistribution, samples: Sequence[Sample]
) -> go.Figure:
    """A long wait's outcomes share bars, and the last bar holds all the rest."""
    first, last = exact.reach(1 - LOST_AT_THE_START), exact.reach(IN_THE_LAST_BAR)
    first = exact.least if first - exact.least < MOST_RANGES else first
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if width * MOST_RANGES > last - first)
    sampled, chances = {}, {}
    for low in range(first, last + 1, width):
        high = low + width - 1
        name = f"{low}–{high}" if width > 1 else str(low)
        sampled[name] = samples[-1].chance(range(low, high + 1))
        chances[name] = exact.beyond(low - 1) - exact.beyond(high)
    rest = f"{high + 1}+"
    sampled[rest], chances[rest] = samples[-1].at_least(high + 1), exact.beyond(high)
    result = two_panels(question, True, say("show.outcome"), of_chances=True)
    _compare(result, list(sampled), sampled, chances)
    names, apart = list(sampled), math.ceil(len(sampled) * (len(rest) + len(name)) / AXIS_LETTERS)
    result.update_layout(xaxis={"tickangle": 0, "tickvals": [*names[:-apart:apart], rest]})
    settle(result, say("show.mean"), [sample.mean for sample in samples], exact.mean)
    return result


def plot_comparison(
    question: Comparison, by: object, is_curve: bool, trials: int, seed: int | None
) -> go.Figure:
    seed = secrets.randbits(64) if seed is None else seed
    of_chances = isinstance(question[next(iter(question))], Chance)
    final = question.sample(whole("trials", trials, 1, MOST_PLOTTED), seed)
    exact = exact_or_none(question.exact)
    result = two_panels(question, exact is not None, by, of_chances)
    _compare(result, list(final), final, exact, is_curve)
    followed = max(final, key=lambda label: final[label].high - final[label].low)
    samples = growing_samples(question[followed], trials, seed)
    estimates = [s[True] if of_chances else s.mean for s in samples]
    name = f"{by}: {naming.label(followed)}"
    settle(result, name, estimates, exact[followed] if exact else None)
    return result


def exact_or_none(ask: Callable[[], Result]) -> Result | None:
    try:
        return ask()
    except NoExactAnswerError:
        return None


def growing_samples(question: Experiment, trials: int, seed: int | None) -> list[Sample]:
    """The sample that `sample(trials, seed)` gives, as it stood at some 60 points on the way."""
    trials = whole("trials", trials, 1, MOST_PLOTTED)
    stops = np.unique(np.geomspace(min(10, trials), trials, 60).round().astype(int)).tolist()
    tally, samples = Tally(), []
    for batch in question.calculation.batches(trials, seed):
        before, size = tally.trials, len(batch.which)
        for stop in [*(s - before for s in stops if before < s < before + size), size]:
            tally.add(batch.part(slice(tally.trials - before, stop)))
            if tally.weights and tally.trials in stops:
                samples.append(tally.sample(question.calculation.order))
    if not samples or samples[-1].trials < tally.trials:
        samples.append(tally.sample(question.calculation.order))
    return samples


def two_panels(question: Question, is_exact: bool, across: object, of_chances: bool) -> go.Figure:
    notes = [question.basis, None if is_exact else say("plot.no_exact")]
    up = say("show.chance" if of_chances else "show.mean")
    return figure(
        question.title,
        " ".join(str(note) for note in notes if note),
        xaxis={"domain": [0, 0.52], "title": as_text(across), "showgrid": False},
        yaxis={"title": up, "tickformat": "~%" if of_chances else "", "rangemode": "tozero"},
        xaxis2={"domain": [0.65, 1], "anchor": "y2", "type": "log", "title": say("plot.trials")},
        yaxis2={"anchor": "x2"},
    )


def _compare(
    result: go.Figure,
    labels: Sequence[Outcome],
    sampled: OutcomeMap[Estimate] | None,
    exact: OutcomeMap[Number] | None,
    is_curve: bool = False,
) -> None:
    x: Sequence[object] = [as_text(naming.label(label)) for label in labels]
    if (len(labels) > 6 and all(map(is_number, labels))) or result.layout.meta == ON_A_LINE:
        x = rounded(list(map(float_of, labels)))
    else:
        result.update_layout(xaxis_type="category")
    if exact is not None:
        chances = [exact[k] if isinstance(exact[k], float) else nearly(exact[k]) for k in labels]
        trace = {"x": x, "y": rounded(chances), "name": say("plot.exact")}
        if is_curve:
            result.add_scatter(**trace, mode="lines", line={"color": ACCENT, "width": 3})
        else:
            result.add_bar(**trace, marker_color=ACCENT, opacity=0.6)
    if sampled:
        estimates = [sampled[label] for label in labels]
        name = say("plot.sampled", trials=f"{estimates[0].trials:,}")
        result.add_trace(intervals(x, estimates, name))


def settle(
    result: go.Figure, name: str, estimates: Sequence[Estimate], exact: Numeric | None
) -> None:
    x = [estimate.trials for estimate in estimates]
    panel = {"xaxis": "x2", "yaxis": "y2", "mode": "lines", "showlegend": False}
    edge = {"x": x, "line": {"width": 0}, "hoverinfo": "skip", **panel}
    result.add_scatter(y=rounded([each.low for each in estimates]), **edge)
    highs = rounded([each.high for each in estimates])
    result.add_scatter(y=highs, fill="tonexty", fillcolor="rgba(224,123,20,0.18)", **edge)
    if exact is not None:
        level = rounded([exact, exact])
        result.add_scatter(
            x=[x[0], x[-1]], y=level, line_color=ACCENT, name=say("plot.exact"), **panel
        )
    values = rounded([each.value for each in estimates])
    result.add_scatter(x=x, y=values, line_color=SAMPLE_COLOUR, name=say("plot.running"), **panel)
    result.update_layout(
        xaxis2={"dtick": 1, "tickformat": ","},
        yaxis2={"title": as_text(name), "tickformat": "~%" if estimates[0].is_chance else ""},
    )
