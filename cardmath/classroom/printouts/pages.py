"""Pages to print: a lesson's plan, and its worksheets with their key."""

import os
from collections.abc import Iterable
from pathlib import Path

from cardmath import files
from cardmath.language import direction, language
from cardmath.present.markup import Html, escape

STYLE = Path(__file__).with_name("print.css")


class Printout:
    """A web page that prints on A4 or Letter, and needs no other file."""

    def __init__(self, title: str, sheets: Iterable[str]) -> None:
        self.title = title
        body = "".join(f"<section>{sheet}</section>" for sheet in sheets)
        self.html = (
            f'<!doctype html><html lang="{language()}" dir="{direction()}"><head>'
            f'<meta charset="utf-8"><title>{escape(title)}</title>'
            f"<style>{STYLE.read_text(encoding='utf-8')}</style></head><body>{body}</body></html>\n"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write(path, self.html)

    def __repr__(self) -> str:
        return f"<Printout: {self.title}>"

    def _repr_html_(self) -> str:
        source = self.html.replace("&", "&amp;").replace('"', "&quot;")
        look = "width:100%;height:40em;border:1px solid #8888;background:#fff"
        return f'<iframe title="{escape(self.title)}" style="{look}" srcdoc="{source}"></iframe>'


def tag(name: str, *content: object, look: str = "") -> Html:
    opening = f'<{name} class="{look}">' if look else f"<{name}>"
    return Html(f"{opening}{' '.join(map(escape, content))}</{name}>")


def grid(rows: Iterable[Iterable[object]]) -> Html:
    return tag("table", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
