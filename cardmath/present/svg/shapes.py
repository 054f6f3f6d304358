"""Shapes for drawings that shrink as a whole, such as trees, diagrams and grids of cards."""

import base64
import html
from collections.abc import Sequence

from cardmath.language import as_a_line
from cardmath.present.markup import Html

LETTER = 7.6  # about the width of one
HIT_INK, HIT_FILL, GIVEN_INK, GIVEN_FILL = "#14508c", "#e3effb", "#8a4700", "#fdf0e0"
GRID_WIDTH = 520

# Filled, outlined and dashed, so that colour is never the only signal.
LOOKS = {
    "hit": 'fill="#1b62b0" stroke="#2a7fd4"',
    "half": 'fill="#cfe3f8" stroke="#1b62b0" stroke-width="1.5"',
    "plain": 'fill-opacity=".06" stroke="currentColor" stroke-opacity=".6"',
    "gone": 'fill="none" stroke="currentColor" stroke-opacity=".25" stroke-dasharray="3"',
    "heading": 'fill="none"',
}
WRITING = {
    "hit": 'fill="#fff" font-weight="700"',
    "half": 'fill="#14231c"',
    "gone": 'opacity=".35"',
}


def lettering(words: object) -> str:
    """Words as the inside of a `<text>`."""
    # MathJax would typeset a name between two dollar signs, but never across a tag.
    safe = html.escape(as_a_line(str(words)))
    return safe.replace("$", "<tspan>$</tspan>").replace("\\", "<tspan>\\</tspan>")


def text(x: float, y: float, words: object, anchor: str, colour: str) -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{lettering(words)}</text>'


def group(look: str, *shapes: str) -> str:
    return f"<g {look}>{''.join(shapes)}</g>"


def grid(
    columns: Sequence[Sequence[tuple[object, str]]],
    label: str,
    tall: int = 48,
    captions: tuple[str, str] | None = None,
) -> Html:
    """Each tile is its words and its look. The captions name the columns, and then the rows."""
    margin = 22 if captions else 0
    wide, height = (GRID_WIDTH - margin) / len(columns), tall * max(map(len, columns)) + margin
    shapes = []
    for across, column in enumerate(columns):
        for down, (words, look) in enumerate(column):
            x, y = margin + across * wide + 1.5, margin + down * tall + 1.5
            size = f'width="{wide - 3:.0f}" height="{tall - 3}" rx="3"'
            middle = f'x="{x + wide / 2 - 1.5:.0f}" y="{y + tall / 2 + 3.5:.0f}"'
            shapes.append(f'<rect x="{x:.0f}" y="{y:.0f}" {size} {LOOKS[look]}/>')
            shapes.append(f"<text {middle} {WRITING.get(look, '')}>{lettering(words)}</text>")
    if captions:
        beside = text(-height / 2, 14, captions[1], "middle", "currentColor")
        above = text(GRID_WIDTH / 2, 14, captions[0], "middle", "currentColor")
        shapes += [above, group('transform="rotate(-90)"', beside)]
    style = "width:100%;max-width:680px;max-height:85vh;direction:ltr;font-size:14px"
    return Html(
        f'<svg viewBox="0 0 {GRID_WIDTH} {height}" role="img" aria-label="{html.escape(label)}" '
        f'fill="currentColor" text-anchor="middle" style="{style}">{"".join(shapes)}</svg>'
    )


def drawing(width: float, height: float, shapes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" font-size="13">'
        f'<rect width="100%" height="100%" rx="8" fill="#fafbfc"/>{shapes}</svg>'
    )


def image(svg: str, description: str, width: float | None = None) -> Html:
    """An image and not inline SVG, which a notebook strips until it is trusted.

    On a phone it may scroll, so the keyboard can reach it.
    """
    source = base64.b64encode(svg.encode()).decode()
    style = "max-width:100%" + (f";width:{width:.0f}px" if width else "")
    return Html(
        f'<div tabindex="0"><img alt="{html.escape(description)}" style="{style}" '
        f'src="data:image/svg+xml;base64,{source}"></div>'
    )
