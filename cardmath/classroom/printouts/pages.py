"""Pages to print: a lesson's plan, and its worksheets with their key."""

import html
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardmath import files
from cardmath.classroom.lesson_file.pictures import Picture, with_pictures
from cardmath.language import direction, language
from cardmath.present.markup import WRITTEN_CSS, Html, Written, escape

STYLE = Path(__file__).with_name("print.css")


class Printout:
    """A web page that prints on A4 or Letter, and needs no other file."""

    def __init__(self, title: str, sheets: Iterable[str], pictures: Mapping[str, Picture]) -> None:
        self.title = title
        first, *others = (f"<section>{sheet}</section>" for sheet in sheets)
        body = with_pictures(first, pictures) + "".join(others)
        # The later sheets share one copy of each picture, or a class's set could take a gigabyte.
        shared = "".join(
            f'img[data-picture="{name}"]:not([src]){{content:url({picture.address})}}'
            for name, picture in pictures.items()
            if any(name in sheet for sheet in others)
        )
        style = STYLE.read_text(encoding="utf-8") + WRITTEN_CSS + shared
        self.html = (
            f'<!doctype html><html lang="{language()}" dir="{direction()}"><head>'
            f'<meta charset="utf-8"><title>{html.escape(title)}</title>'
            f"<style>{style}</style></head><body>{body}</body></html>\n"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write(path, self.html)

    def __repr__(self) -> str:
        return f"<Printout: {self.title}>"

    def _repr_html_(self) -> str:
        source = self.html.replace("&", "&amp;").replace('"', "&quot;")
        look = "width:100%;height:40em;border:1px solid #8888;background:#fff"
        return (
            f'<iframe title="{html.escape(self.title)}" style="{look}" srcdoc="{source}"></iframe>'
        )


def tag(name: str, *content: object, look: str = "") -> Html:
    inside = " ".join(map(_shown, content))
    if name == "p" and "<div" in inside:  # a paragraph cannot hold a teacher's paragraphs
        name = "div"
    opening = f'<{name} class="{look}">' if look else f"<{name}>"
    return Html(f"{opening}{inside}</{name}>")


def _shown(content: object) -> Html:
    if not isinstance(content, Written):
        return escape(content)
    return tag("div" if content.is_block else "span", content.html, look="cm-written")


def grid(rows: Iterable[Iterable[object]]) -> Html:
    return tag("table", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
