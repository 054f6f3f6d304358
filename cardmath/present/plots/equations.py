"""The picture of an equation: the answer for each value of the unknown, and the target."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import plotly.graph_objects as go

from cardmath.arguments import as_float
from cardmath.chance.problems.solving import Equation
from cardmath.language import say
from cardmath.present.colours import ACCENT, INK, SAMPLE_COLOUR
from cardmath.present.plots.style import as_text, figure, rounded

STEPS = 50


def plot(equation: Equation, solutions: Sequence[Any], title: str) -> go.Figure:
    answers = dict(equation.answers)
    marked = [value for value in map(equation.as_asked, solutions) if value in answers]
    if not equation.kind and equation.among is None:
        more = replace(equation, answers=answers, asked=set())
        more.ask_about(Fraction(step, STEPS) for step in range(STEPS + 1))
    elif equation.kind:  # the search went out to millions, which would hide what matters
        reach = 2 * max(abs((marked or equation.closest(1))[-1]), 10)
        answers = {value: answer for value, answer in answers.items() if abs(value) <= reach}
    values = sorted(answers)
    x = rounded(list(map(as_float, values)))
    result = figure(
        title,
        xaxis={"title": as_text(equation.unknown)},
        yaxis={"title": as_text(say("solve.gives")), "rangemode": "tozero"},
    )
    result.add_scatter(
        x=x,
        y=rounded([as_float(answers[value]) for value in values]),
        mode="lines" if equation.among is None else "markers",
        line_color=ACCENT,
        name=say("plot.exact"),
    )
    result.add_scatter(
        x=[x[0], x[-1]],
        y=rounded([as_float(equation.target)] * 2),
        mode="lines",
        line={"color": INK, "dash": "dash"},
        name=say("solve.target"),
    )
    result.add_scatter(
        x=rounded(list(map(as_float, marked))),
        y=rounded([answers[value] for value in marked]),
        mode="markers",
        marker={"color": SAMPLE_COLOUR, "size": 11},
        name=say("solve.solutions"),
    )
    return result
