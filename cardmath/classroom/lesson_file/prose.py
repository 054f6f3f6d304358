"""A lesson's free prose, as HTML. A teacher's own HTML stays text, and nothing is fetched."""

from functools import cache
from typing import TYPE_CHECKING

from cardmath.present.markup import Html, never_typeset

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def as_html(markdown: str) -> Html:
    if not markdown:
        return Html("")
    html = _parser().render(markdown).replace("<code>", '<code dir="ltr">')
    return never_typeset(html)  # no attribute holds the teacher's text, so none is split


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    rules = ["emphasis", "backticks", "escape", "list", "heading", "blockquote", "table", "newline"]
    return MarkdownIt("zero").enable(rules)
