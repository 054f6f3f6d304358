"""A notebook's Markdown as HTML, with its formulas as MathML, which a browser draws by itself."""

import re
from collections.abc import Callable
from html import escape, unescape

from latex2mathml.converter import convert
from markdown_it import MarkdownIt

# Code comes first, since a dollar sign in it starts no formula.
_CODE_OR_FORMULA = re.compile(
    r"(`+).+?\1|\\\$|\$\$(?P<block>.+?)\$\$|\$(?P<inline>[^$\n]+)\$", re.DOTALL
)
_HELD = re.compile("\ue000([0-9]+)\ue001")
_ADDRESS = re.compile(r'\b(href|src)="(?![a-zA-Z][\w+.-]*:|[/#])([^"]+)"')


def prose_html(markdown: str, address_of: Callable[[str], str]) -> str:
    """`address_of` gives the address on the site of a file that the notebook links to."""
    formulas: list[str] = []

    def hold(found: re.Match[str]) -> str:
        """Markdown would take a formula's underscores and backslashes for its own."""
        if not (found["block"] or found["inline"]):
            return found[0]
        formulas.append(_mathml(found["block"] or found["inline"], is_block=bool(found["block"])))
        return f"\ue000{len(formulas) - 1}\ue001"

    held = _CODE_OR_FORMULA.sub(hold, markdown.replace("\ue000", ""))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(held)
    html = _ADDRESS.sub(lambda link: f'{link[1]}="{escape(address_of(unescape(link[2])))}"', html)
    return _HELD.sub(lambda found: formulas[int(found[1])], html)


def _mathml(latex: str, is_block: bool) -> str:
    try:
        mathml = convert(unescape(latex), display="block" if is_block else "inline")
    except Exception:  # the converter has an error of its own for each mistake, with no common base
        return f'<code dir="ltr">{escape(latex)}</code>'
    return mathml.replace("<math ", '<math dir="ltr" ', 1)
