"""Pieces of HTML for a notebook: tables, lines and panels. All text is escaped here."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardmath.language import direction, say
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR

HIT, GIVEN = "✓", "●"
LONGEST_UNBROKEN = 32
_CELL = "padding:3px 12px;text-align:end;white-space:nowrap"
WRITTEN_CSS = """
.cm-written img { max-width: 100%; max-height: 24em; vertical-align: middle }
.cm-written table { border-collapse: collapse; margin: 0.5em 0; width: auto }
.cm-written :is(th, td) { border: 1px solid #8888; padding: 0.2em 0.7em; text-align: start }
.cm-written :is(pre, math[display="block"]) { overflow: auto hidden; padding: 0.3em 0 }
.cm-written pre { text-align: left }
"""


class Html(str):
    """Markup that is already safe to show."""


class Written(str):
    """A teacher's words as plain text, with the HTML that shows their emphasis and mathematics."""

    html: Html
    is_block: bool

    def __new__(cls, text: str, html: str = "", is_block: bool = False) -> "Written":
        words = super().__new__(cls, text)
        words.html, words.is_block = Html(html), is_block
        return words


class RowHeading(str):
    """The first cell of a row, where it names the row."""


def escape(value: object) -> Html:
    if isinstance(value, Html):
        return value
    if isinstance(value, Written):
        return value.html
    return never_typeset(html.escape(str(value), quote=False).replace('"', "&quot;"))


def joined(separator: str, parts: Iterable[str]) -> str:
    """As `str.join`, but what was `Written` keeps its HTML."""
    texts = list(parts)
    own = [text for text in texts if isinstance(text, Written)]
    if not own:
        return separator.join(texts)
    markup = escape(separator).join(map(escape, texts))
    return Written(separator.join(texts), markup, any(text.is_block for text in own))


def said(key: str, /, **values: object) -> str:
    """As `say`, but what was `Written` keeps its HTML."""
    own = {name: value for name, value in values.items() if isinstance(value, Written)}
    marked = {name: f"\0{value}\0" for name, value in own.items()}
    by_text = {str(value): value for value in own.values()}
    return joined("", (by_text.get(p, p) for p in say(key, **values | marked).split("\0")))


def never_typeset(text: str) -> Html:
    """For markup that is already safe. MathJax finds no delimiter that is split across tags."""
    return Html(text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>"))


def bar(share: float) -> Html:
    style = f"display:inline-block;height:10px;width:{share * 140:.0f}px;background:{ACCENT}"
    return Html(f'<div style="text-align:start"><span style="{style}"></span></div>')


@dataclass(frozen=True)
class Marked:
    """A table's cell that fits the question, or that only meets its condition."""

    content: object
    is_hit: bool

    def __str__(self) -> str:
        return f"{self.content} {HIT if self.is_hit else GIVEN}".strip()


def _cell(tag: str, cell: object) -> str:
    style, content = _CELL, escape(cell)
    if type(cell) is str and len(cell) > LONGEST_UNBROKEN:
        style = style.replace("nowrap", "normal;min-width:9em")
    if isinstance(cell, RowHeading):
        style += ";font-weight:bold"
    if isinstance(cell, Marked):
        style += f";background:{ACCENT if cell.is_hit else SAMPLE_COLOUR}33"
        content = Html(f"{escape(cell.content)} {HIT if cell.is_hit else GIVEN}")
    return f'<{tag} style="{style}"><bdi>{content}</bdi></{tag}>'


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(_cell(tag, cell) for cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    return Html(
        '<div tabindex="0" style="max-height:26em;overflow:auto;width:fit-content;max-width:100%">'
        '<table style="margin:6px 0;font-size:inherit;table-layout:auto">'
        f"<thead>{line('th', header)}</thead><tbody>{body}</tbody></table></div>"
    )


def line(content: object, style: str = "") -> Html:
    return Html(f'<div style="margin:4px 0;{style}">{escape(content)}</div>')


def heading(content: object) -> Html:
    return line(content, "font-weight:bold")


def headline(content: object) -> Html:
    return line(Html(f"<bdi>{escape(content)}</bdi>"), "font-size:1.4em")


def small(content: object) -> Html:
    return line(content, "opacity:0.8;font-size:0.9em")


def panel(*parts: str) -> str:
    style = f"border-inline-start:3px solid {ACCENT};padding:2px 12px;text-align:start"
    return f'<div dir="{direction()}" style="{style}">{"".join(parts)}</div>'
