"""A chain's states as a plotly figure."""

from collections.abc import Sequence

import plotly.graph_objects as go

from cardmath.language import say
from cardmath.present.colours import ACCENT, INK
from cardmath.present.plots.style import as_text, figure
from cardmath.present.svg import shapes as svg
from cardmath.present.worked import states


def of_states(title: str, diagram: states.StateDiagram) -> go.Figure:
    corner, size = diagram.frame
    result = figure(
        title,
        say("chain.partial") if any(state.is_open for state in diagram.states) else "",
        xaxis={"visible": False, "range": [corner.real, (corner + size).real]},
        yaxis={"visible": False, "range": [(corner + size).imag, corner.imag], "scaleanchor": "x"},
        height=round(size.imag) + 160,
        showlegend=False,
    )
    lines = {"mode": "lines", "line": {"color": INK, "width": 1}, "hoverinfo": "skip"}
    heads = [[*head, head[0]] for head in map(states.head_of, diagram.arrows)]
    result.add_scatter(**_apart(diagram.arrows), **lines)
    result.add_scatter(**_apart(heads), **lines, fill="toself", fillcolor=INK)
    for box in diagram.labels:
        _write(result, box, bgcolor=states.PAPER)
    for state, box in zip(diagram.states, diagram.boxes, strict=True):
        border = {
            "bordercolor": INK if state.is_open else ACCENT,
            "borderwidth": 1 + 2 * state.is_end,
        }
        fill = svg.HIT_FILL if state.is_end else "#fff"
        _write(result, box, bgcolor=fill, width=box.width - 8, height=box.height - 8, **border)
    return result


def _apart(curves: Sequence[Sequence[complex]]) -> dict[str, list[float | None]]:
    """Plotly lifts its pen at a None."""
    points = [point for curve in curves for point in (*curve, None)]
    return {
        "x": [None if point is None else round(point.real, 1) for point in points],
        "y": [None if point is None else round(point.imag, 1) for point in points],
    }


def _write(result: go.Figure, box: states.Box, **style: object) -> None:
    place = {"x": round(box.centre.real, 1), "y": round(box.centre.imag, 1), "showarrow": False}
    result.add_annotation(text=as_text(box.words), font_color=states.INK, **place, **style)
