"""Shapes for drawings of a fixed size, such as trees and diagrams."""

import html

from cardmath.language import as_a_line


def lettering(words: object) -> str:
    """Words as the inside of a `<text>`."""
    # MathJax would typeset a name between two dollar signs, but never across a tag.
    safe = html.escape(as_a_line(str(words)))
    return safe.replace("$", "<tspan>$</tspan>").replace("\\", "<tspan>\\</tspan>")
