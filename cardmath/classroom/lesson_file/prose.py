"""A teacher's Markdown as HTML and as plain text. Their own HTML and links stay text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from cardmath.classroom.lesson_file.faults import Fault
from cardmath.classroom.lesson_file.mathematics import MATH, formula_at, typeset
from cardmath.language.catalogue import END_ISOLATE, LEFT_TO_RIGHT
from cardmath.present import markup
from cardmath.present.markup import Html, Written

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_HAS_MARKUP = re.compile(r"[*$\\\n`]|\b_|!\[|~~|&#?\w+;")
# 4*3*2 and 2**3 are arithmetic. A Hebrew prefix, though, stands right against a bold word.
_TIMES = re.compile(r"(?<=[\w)%!])\*(?=[\w(√])|(?<=[0-9a-zA-Z)])\*\*(?=[0-9a-zA-Z(]|[-−]\d)")
_PRODUCT = re.compile(r"(?<![\d.])\d[\d.]*(?:\*\*?\d+(?:\.\d+)?)+")
_ENDS = {"paragraph_close": "\n", "heading_close": "\n", "tr_close": "\n", "list_item_open": "• "}


def as_html(markdown: str) -> Html:
    """A section's prose as HTML."""
    html = "".join(html for _, html in _shown(parser().parse(markdown), "code"))
    return Html(f'<div class="cm-written">{html}</div>' if html else "")


@lru_cache(maxsize=1024)
def written(markdown: str) -> str:
    """An item's words as plain text. If they have markup, it is a `Written`, with HTML too."""
    if not _HAS_MARKUP.search(markdown):
        return markdown
    is_block = "\n" in markdown
    tokens = parser().parse(markdown) if is_block else parser().parseInline(markdown)
    shown = list(_shown(tokens, "bdi"))
    text, html = "".join(text for text, _ in shown).strip(), "".join(html for _, html in shown)
    if not re.search("<(?!/?(bdi|span))", html):
        return text
    tag = "div" if is_block else "span"
    return Written(text, f'<{tag} class="cm-written">{html}</{tag}>', is_block)


@cache
def parser() -> "MarkdownIt":
    """A `math` token has its LaTeX in `content`, and `$` or `$$` in `markup`."""
    from markdown_it import MarkdownIt

    blocks = ["list", "heading", "lheading", "blockquote", "table", "fence", "hr"]
    inline = ["emphasis", "strikethrough", "backticks", "escape", "entity", "newline", "image"]
    reader = MarkdownIt("zero", {"maxNesting": 40}).enable([*blocks, *inline])
    reader.inline.ruler.before("escape", MATH, _read_arithmetic)
    return reader


def _read_arithmetic(state: "StateInline", is_silent: bool) -> bool:
    if times := _TIMES.match(state.src, state.pos):
        state.pending += "" if is_silent else times[0]
        state.pos = times.end()
        return True
    formula = formula_at(state.src, state.pos)
    if not formula or state.pos + len(formula.text) > state.posMax:
        return False
    if not is_silent:
        token = state.push(MATH, "math", 0)
        token.content, token.markup = formula.latex, "$$" if formula.is_displayed else "$"
    state.pos += len(formula.text)
    return True


def _shown(tokens: Sequence["Token"], code_tag: str) -> Iterator[tuple[str, str]]:
    """Each token as plain text and as HTML."""
    for at, token in enumerate(tokens):
        text = token.content
        if token.type == "inline":
            yield from _shown(token.children or [], code_tag)
        elif token.type in ("text", "text_special"):
            if re.search("[א-ת]", text):  # or 2**3 would run from the right, and read 3**2
                text = _PRODUCT.sub(rf"{LEFT_TO_RIGHT}\g<0>{END_ISOLATE}", text)
            yield text, markup.escape(text)
        elif token.type == MATH:
            try:
                text, html = typeset(text, token.markup == "$$")
            except Fault:  # the check has reported it
                html = f'<code dir="ltr">{markup.escape(text)}</code>'
            yield f"{LEFT_TO_RIGHT}{text}{END_ISOLATE}", html
        elif token.type == "code_inline":
            html = f'<{code_tag} dir="ltr">{markup.escape(text)}</{code_tag}>'
            yield f"{LEFT_TO_RIGHT}{text}{END_ISOLATE}", html
        elif token.type == "fence":
            yield text, f'<pre dir="ltr" tabindex="0"><code>{markup.escape(text)}</code></pre>'
        elif token.type == "image":
            text = "".join(words for words, _ in _shown(token.children or [], code_tag))
            name = escape(str(token.attrs["src"]))
            yield text or "🖼", f'<img data-picture="{name}" alt="{escape(text)}">'
        elif token.type in ("softbreak", "hardbreak"):
            yield " ", "\n" if token.type == "softbreak" else "<br>"
        else:
            is_between_cells = token.type in ("th_close", "td_close") and tokens[at + 1].tag != "tr"
            yield " | " if is_between_cells else _ENDS.get(token.type, ""), _tag(token)


def _tag(token: "Token") -> str:
    if token.hidden:
        return ""
    looks = "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}{looks}>"
