"""The pictures of formulas and equations: the answer for each value of a letter, and the target."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import plotly.graph_objects as go

from cardmath.arguments import as_float, needs_numbers
from cardmath.chance.problems.asking import (
    LIMITS,
)
from cardmath.chance.problems.equation import WHOLE_KINDS, Equation
from cardmath.chance.problems.pairs import Pair, System
from cardmath.chance.symbols import exactly, is_a_chance
from cardmath.chance.values import Formula, Number, Numeric
from cardmath.language import say
from cardmath.present.colours import ACCENT, INK, SAMPLE_COLOUR
from cardmath.present.plots.style import as_text, figure, rounded

STEPS, GRID_STEPS = 50, 25
CHANCES = [Fraction(step, STEPS) for step in range(STEPS + 1)]


def of_formula(title: str, formula: Formula) -> go.Figure:
    """A formula against the one chance that it holds."""
    letter, *others = formula.free_symbols
    if others or not is_a_chance(letter):
        raise needs_numbers(formula)
    values = {x: y for x in CHANCES if (y := formula.subs(letter, exactly(x))).is_real}
    return _graph(title, letter.name, values, "lines")


def plot(equation: Equation, solutions: Sequence[Number], title: str) -> go.Figure:
    answers = dict(equation.answers)
    marked = [value for value in map(equation.as_asked, solutions) if value in answers]
    centre = marked or equation.closest(1)
    reach = 2 * max(10, *centre, *(-x for x in centre))
    if equation.among is None or equation.kind:
        is_short = equation.kind in ("", "chance") and all(0 <= x <= 1 for x in centre)
        more: Sequence[Number] = [
            round(reach * (x if centre[0] >= 0 else 2 * x - 1), 2) for x in CHANCES
        ]
        more = [*map(int, more)] if equation.kind in WHOLE_KINDS else CHANCES if is_short else more
        with suppress(*LIMITS):
            replace(equation, answers=answers, asked=set()).ask_about(more)
        # The search may have gone out to millions, which would hide what matters.
        answers = {x: y for x, y in answers.items() if more[0] <= x <= more[-1] or x in centre}
    result = _graph(title, equation.unknown, answers, "markers" if equation.among else "lines")
    result.add_scatter(
        x=rounded([as_float(min(answers)), as_float(max(answers))]),
        y=rounded([as_float(equation.target)] * 2),
        mode="lines",
        line={"color": INK, "dash": "dash"},
        name=say("solve.target"),
    )
    return _marked(result, [(value, answers[value]) for value in marked])


def plot_pair(system: System, solutions: Sequence[Pair], title: str) -> go.Figure:
    across, up = (_axis(system, solutions, place) for place in (0, 1))
    grid = [[system.answers_at((x, y)) for x in across] for y in up]
    first, second = (as_text(letter.name) for letter in system.letters)
    result = figure(title, xaxis={"title": first}, yaxis={"title": second})
    for at, colour in enumerate((ACCENT, INK)):
        level = as_float(system.targets[at])
        result.add_contour(
            x=rounded(across),
            y=rounded(up),
            z=[[each and rounded([each[at]])[0] for each in row] for row in grid],
            contours={"start": level, "end": level, "size": 1, "coloring": "none"},
            line={"color": colour, "width": 2, "dash": "dash" if at else "solid"},
            name=say(f"solve.curve_{at + 1}"),
            showlegend=True,
            hoverinfo="skip",
        )
    return _marked(result, solutions)


def _axis(system: System, solutions: Sequence[Pair], place: int) -> list[Number]:
    """Values of one unknown, which take in its solutions."""
    found = [system.as_asked(pair)[place] for pair in solutions]
    reach = 2 * max([5, *map(abs, found)])
    values: Sequence[Number]
    if among := system.among[place]:
        values = sorted(x for x in among if not found or -reach <= x <= reach)
    elif all(0 <= x <= 1 and type(x) is not int for x in found):
        values = CHANCES[::2]
    else:
        low = -reach if min(found) < 0 else 0
        values = [round(low + (reach - low) * x) for x in CHANCES[::2]]
    return sorted({*values[:: len(values) // (GRID_STEPS + 2) + 1], *found})


def _graph(title: str, letter: str, answers: Mapping[Fraction, Numeric], mode: str) -> go.Figure:
    values, axis = sorted(answers), {"title": as_text(say("solve.gives")), "rangemode": "tozero"}
    result = figure(title, xaxis={"title": as_text(letter)}, yaxis=axis)
    result.add_scatter(
        x=rounded(list(map(as_float, values))),
        y=rounded([answers[value] for value in values]),
        mode=mode,
        line_color=ACCENT,
        name=say("plot.exact"),
    )
    return result


def _marked(result: go.Figure, points: Sequence[Pair]) -> go.Figure:
    result.add_scatter(
        x=rounded([x for x, _ in points]),
        y=rounded([y for _, y in points]),
        mode="markers",
        marker={"color": SAMPLE_COLOUR, "size": 11},
        name=say("solve.solutions"),
    )
    return result
