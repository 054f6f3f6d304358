"""A lesson's prose outside its boxes: as HTML for a page, and as a notebook's Markdown cell."""

import re
from collections.abc import Mapping

from cardmath.classroom.lesson_file.mathematics import MATH, TEXT, pieces
from cardmath.classroom.lesson_file.pictures import Picture, with_pictures
from cardmath.classroom.lesson_file.prose import as_html, parser
from cardmath.language import direction

# Jupyter would read these as HTML, a link, mathematics or emphasis, where a lesson does not.
_READ_OTHERWISE = re.compile(r"[<$\\[]|[\w)]\*+[\w(]")
_RIGHT = 'style="text-align: right"'  # JupyterLab aligns each block to the left, whatever its dir


def for_a_page(markdown: str, pictures: Mapping[str, Picture]) -> str:
    html = with_pictures(as_html(markdown), pictures)
    if direction() == "ltr":
        return html
    # In Hebrew, a number has backticks only to keep its direction.
    return re.sub(r'<code dir="ltr">([−\d][^<]*)</code>', r'<span dir="ltr">\1</span>', html)


def for_jupyter(markdown: str, pictures: Mapping[str, Picture], hint: str = "") -> str:
    """Markdown stays as it is where it can, since a teacher may edit the cell.

    The site runs a notebook by itself, so it drops the `hint` that says how to.
    """
    hint = hint and f'<span class="cm-run-hint"><b>{hint}</b></span>'
    if direction() == "ltr" and _reads_the_same(markdown):
        return f"{markdown}\n\n{hint}".strip()
    html = _with_latex(for_a_page(markdown, pictures), markdown)
    html = html.removeprefix('<div class="cm-written">').removesuffix("</div>")
    html = re.sub(r"(</(?:p|h\d|ul|ol|table|pre)>)(?=<[^/])", "\\1\n", html)
    html = f"{html}\n{hint}".strip()
    if direction() == "ltr":
        return f"<div>\n{html}\n</div>"
    html = re.sub(r"<(p|h\d|li)>", rf"<\1 {_RIGHT}>", html)
    return f'<div dir="rtl" {_RIGHT}>\n{html}\n</div>'


def _reads_the_same(markdown: str) -> bool:
    return not any(
        _READ_OTHERWISE.search(piece.text) if piece.kind == TEXT else piece.text.startswith("\\")
        for piece in pieces(markdown)
    )


def _with_latex(html: str, markdown: str) -> str:
    """Jupyter drops MathML. It typesets between any two dollar signs, and ends HTML at a gap."""
    inline = (token for block in parser().parse(markdown) for token in block.children or ())
    formulas = (token for token in inline if token.type == MATH)

    def latex(_mathml: re.Match[str]) -> str:
        token = next(formulas)
        text = re.sub(r"(?<!\\)%", r"\\%", " ".join(token.content.split()))
        return f'<span dir="ltr">{token.markup}{text}{token.markup}</span>'

    html = html.replace("$", "&#36;").replace("\n\n", "\n&#10;")
    return re.sub("(?s)<math .*?</math>", latex, html)
