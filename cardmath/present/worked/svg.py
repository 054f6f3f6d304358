"""What trees and diagrams share: text in SVG, and SVG as an image."""

import base64
import html

from cardmath.language import as_a_line
from cardmath.present.markup import Html

LETTER = 7.6  # about the width of one
HIT_INK, HIT_FILL, GIVEN_INK, GIVEN_FILL = "#14508c", "#e3effb", "#8a4700", "#fdf0e0"


def text(x: float, y: float, words: str, anchor: str, colour: str) -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{html.escape(as_a_line(words))}</text>'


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
