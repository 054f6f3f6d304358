"""The house style of every figure."""

import html
import math
import textwrap
from collections.abc import Sequence
from typing import SupportsFloat

import plotly.graph_objects as go

from cardmath.chance import Estimate
from cardmath.language import as_a_line, direction
from cardmath.present.colours import GRID, INK, SAMPLE_COLOUR

LONGEST_TITLE = 110  # letters in a line


def figure(title: str, note: str = "", **layout: object) -> go.Figure:
    """An empty figure in the house style."""
    axis = {"gridcolor": GRID, "zerolinecolor": GRID, "automargin": True, "title": {"standoff": 8}}
    style = {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"color": INK, "size": 13},
        "xaxis": axis,
        "yaxis": axis,
    }
    lines = textwrap.wrap(title, LONGEST_TITLE, max_lines=2, placeholder=" …")
    heading = {
        "text": "<br>".join(map(as_text, lines)),
        "subtitle": {"text": as_text(note)},
        "x": 0.02,
    }
    if direction() == "rtl":
        heading |= {"x": 0.98, "xanchor": "right"}
    result = go.Figure(layout={"template": {"layout": style}, "height": 400})
    result.update_layout(
        title={**heading, "font": {"size": 16}},
        legend={"orientation": "h", "y": -0.22},
        margin={"l": 60, "r": 20, "t": 80, "b": 60},
    )
    result.update_layout(**layout)
    return result


def as_text(words: object) -> str:
    """Plotly reads tags and $...$ in its labels, and users' text must stay text."""
    return html.escape(as_a_line(str(words)), quote=False).replace("$", "&#36;")


def rounded(numbers: Sequence[SupportsFloat]) -> list[float | None]:
    """Nine digits keep a stored notebook the same on every machine."""
    return [float(f"{float(x):.9g}") if math.isfinite(x) else None for x in numbers]


def intervals(x: Sequence[object], estimates: Sequence[Estimate], name: str) -> go.Scatter:
    return go.Scatter(
        x=list(x),
        y=rounded([each.value for each in estimates]),
        error_y={
            "array": rounded([each.high - each.value for each in estimates]),
            "arrayminus": rounded([each.value - each.low for each in estimates]),
            "thickness": 1.5,
            "width": 3,
        },
        mode="markers",
        marker={"color": SAMPLE_COLOUR, "size": 7},
        name=as_text(name),
    )
