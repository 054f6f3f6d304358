"""LaTeX in a lesson: where it stands, and how it looks as MathML and as plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from cardmath.classroom.lesson_file.faults import fault
from cardmath.language import quoted
from cardmath.present import markup

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

TEXT, CODE, FENCE, MATH = "text", "code", "fence", "math"
FENCED = r"(?m:^[ \t]*(?P<marks>```+|~~~+)[^`\n]*(?:\n.*)*?(?:\n[ \t]*(?P=marks)[`~]*[ \t]*$|\Z))"
_FORMULA = re.compile(
    r"\$\$(?P<shown>(?:\\.|[^$\\`])+)\$\$"
    r"|(?<![\d}$])\$(?P<dollars>(?:\\.|[^$\\`\n]|\n(?!\n))+)\$(?![\d{])"
    r"|\\\((?P<round>(?:\\[^()]|[^\\`])+)\\\)"
    r"|\\\[(?P<square>(?:\\[^][]|[^\\`])+)\\\]"
)
_MARK = re.compile(rf"(?P<fence>{FENCED})|(?P<code>`[^`]*`)|\\.|\$\$?")
_LATEX_SIGN = re.compile(r"\\[a-zA-Z]|[\^_=]")
# Each of these would bring in an address, a style or a macro that can grow without end.
_BARRED = re.compile(r"\\(href|url|style|class|def|let|(re)?new[a-z]+|Declare\w+)(?![a-zA-Z])")
_HEBREW = re.compile(r"(\\(?:text[a-z]*|mbox) ?\{[^{}]*\})|[א-ת]+(?:[ '\"־]+[א-ת]+)*")
_LAYOUTS = re.compile(r"[pbBvV]?matrix\*?|smallmatrix|array|cases|split|align\*")
_TAKES_TWO = re.compile(r"\\([dtc]?frac|[dt]?binom|overset|underset|stackrel|textcolor|begin)")
_TAKES_ONE = re.compile(
    r"[\^_]|\\(sqrt|(text|math|over|under|wide)[a-z]+|text|bar|hat|vec|tilde|dot|end|boxed|color"
    r"|mbox|operatorname|boldsymbol|phantom|hspace|cancel|tag|pmod)"
)
_TWO_PARTS = {"mfrac": "/", "msup": "^", "msub": "_", "munder": "_"}
_LOOKS = re.compile(
    r"display(style)?|math(variant|size|color)|stretchy|fence|form|accent|linethickness|notation"
    r"|(min|max)size|[lr]space|width|scriptlevel|movablelimits|(column|row)(align|lines|spacing)"
)


class Piece(NamedTuple):
    """A stretch of Markdown. Mathematics has its `latex` too, without the signs around it."""

    kind: str
    text: str
    start: int
    latex: str = ""

    @property
    def is_displayed(self) -> bool:
        return self.text.startswith(("$$", "\\["))


def pieces(markdown: str) -> Iterator[Piece]:
    """All of the text, cut where code and mathematics begin and end."""
    done = at = 0
    while mark := _MARK.search(markdown, at):
        kind = FENCE if mark["fence"] else CODE if mark["code"] else None
        piece = Piece(kind, mark[0], mark.start()) if kind else formula_at(markdown, mark.start())
        at = mark.end()
        if piece:
            yield Piece(TEXT, markdown[done : piece.start], done)
            yield piece
            done = at = piece.start + len(piece.text)
    yield Piece(TEXT, markdown[done:], done)


def formula_at(markdown: str, start: int) -> Piece | None:
    """Prices have dollar signs too, and an editor may put a backslash before any bracket."""
    found = _FORMULA.match(markdown, start)
    if not (found and found.lastgroup):
        return None
    latex = found[found.lastgroup]
    has_words = re.search(r"(?<![({\w])[^\W\d]{2,}", re.sub(r"\{[^{}]*\}", "", latex))
    is_padded = latex[0].isspace() and latex[-1].isspace()
    is_sure = bool(_LATEX_SIGN.search(latex))
    if found.lastgroup == "dollars":
        is_price = re.match(r"[\d{]", latex) and has_words and "\\" not in latex
        is_math = is_sure if is_padded else latex == latex.strip() and not is_price
    elif found.lastgroup == "round":
        is_label = not markdown[max(start - 1, 0) : start].strip("\n") and latex in "abcdאבגד1234"
        is_math = is_sure or not (has_words or is_label)
    else:
        is_sum = bool(re.search(r"[+/×]|\w\(", latex)) or is_padded
        is_math = found.lastgroup == "shown" or is_sure or (is_sum and not has_words)
    return Piece(MATH, found[0], start, latex) if is_math and latex.strip() else None


def free_braces(latex: str) -> Iterator[int]:
    """Where each group begins that is not the argument of a command, a power or an index."""
    owed = [0]  # for each open group, how many arguments its last command still lacks
    for found in re.finditer(r"\\[a-zA-Z]+|\\.|\[\w*\]|\S", latex):
        sign = found[0]
        if sign == "{" and not owed[-1]:
            yield found.start()
        if sign == "}":
            owed = owed[:-1] or [0]
        elif not sign.startswith("["):
            takes = 2 if _TAKES_TWO.fullmatch(sign) else 1 if _TAKES_ONE.fullmatch(sign) else 0
            owed[-1] = takes or max(owed[-1] - 1, 0)
            owed += [0] if sign == "{" else []


def as_latex(text: str, before: str, after: str) -> str:
    """A number has brackets wherever a power or a sign beside it would change its meaning."""
    if not re.fullmatch(r"−?[\d.,/]+%?", text):
        return rf"\text{{{text}}}"
    is_raised = after.lstrip().startswith(("^", "!")) and not re.fullmatch(r"[\d.]+", text)
    is_signed = text.startswith("−") and not re.search(r"[$=({\[,<>] *$", before)
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text).replace("%", r"\%").replace("−", "-")
    return rf"\left({text}\right)" if is_raised or is_signed else text


@lru_cache(maxsize=1024)
def typeset(latex: str, is_displayed: bool) -> tuple[str, str]:
    """As plain text, and as MathML, which a browser draws by itself."""
    from latex2mathml.converter import convert_to_element

    depth = 0
    for brace in re.findall(r"\\.|[{}]", latex):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        if not 0 <= depth <= 20:
            break
    if depth or len(latex) > 2_000 or latex.count("\\begin") != latex.count("\\end"):
        raise fault("latex", text=quoted(latex))
    if barred := _BARRED.search(latex):
        raise fault("latex_command", name=barred[0])
    meant = _as_meant(latex)
    for layout in re.findall(r"\\begin\{([^{}]*)\}", meant):
        if not _LAYOUTS.fullmatch(layout):
            raise fault("latex_command", name=f"\\begin{{{layout}}}")
    try:
        tree = convert_to_element(meant, display="block" if is_displayed else "inline")
    except Exception:  # the converter has an error of its own for each mistake, with no common base
        raise fault("latex", text=quoted(latex)) from None
    for node in tree.iter():
        if command := re.match(r"\\[a-zA-Z]+", node.text or ""):
            raise fault("latex_command", name=command[0])
        if node.tag in (*_TWO_PARTS, "mover", "mroot") and len(node) != 2:
            raise fault("latex", text=quoted(latex))
    return " ".join(_plain(tree).split()), _mathml(tree).replace("<math", '<math dir="ltr"', 1)


def _as_meant(latex: str) -> str:
    """LaTeX drops what follows a per cent sign, and would spell a Hebrew word backwards."""
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    latex = re.sub(r"\{(aligned|align|gathered|gather\*?)\}", "{align*}", latex)
    return _HEBREW.sub(lambda found: found[1] or f"\\text{{{found[0]}}}", latex)


def _mathml(node: "Element") -> str:
    """The converter's own writer lets HTML through."""
    if node.tag == "mover" and unescape(node[1].text or "") == "―":
        # With no font for mathematics, the bar of a complement would cover only one letter.
        return f'<mrow style="border-top:1px solid;padding-top:1px">{_mathml(node[0])}</mrow>'
    for before, sign in pairwise(node):
        if unescape(sign.text or "") == "−" and unescape(before.text or "") in tuple("=(,<>≈"):
            sign.set("form", "prefix")
    kept = ((name, value) for name, value in node.items() if _LOOKS.fullmatch(name))
    looks = "".join(f' {name}="{escape(value)}"' for name, value in kept if "\\" not in value)
    words = escape(unescape(node.text or ""))
    if node.tag == "mtext":
        words = markup.never_typeset(words)
    if re.search("[א-ת]", words):
        words = f"\u2067{words}\u2069"
    return f"<{node.tag}{looks}>{words}{''.join(map(_mathml, node))}</{node.tag}>"


def _plain(node: "Element") -> str:
    parts, text = [_plain(child).strip() for child in node], unescape(node.text or "")
    whole = [part if re.fullmatch(r"[\w.]+|\w?\([^()]*\)", part) else f"({part})" for part in parts]
    if node.get("linethickness") == "0":
        return f"C({parts[0]}, {parts[1]})"
    if node.tag == "mfrac":
        top, bottom = (f"({p})" if re.search(r"\d[^\W\d]|[^\W\d]{2}", p) else p for p in whole)
        return f" {top}/{bottom} "
    if node.tag in _TWO_PARTS:
        base = parts[0] if parts[0] == ")" else whole[0]
        return f"{base}{_TWO_PARTS[node.tag]}{whole[1]} "
    if node.tag in ("msubsup", "munderover") and len(parts) == 3:
        return f"{parts[0]}_{whole[1]}^{whole[2]} "
    if node.tag == "mover":
        return whole[0] + {"^": "\u0302", "~": "\u0303"}.get(parts[1], "\u0305")
    if node.tag == "mroot":
        return f"{whole[0]}^(1/{whole[1]})"
    if node.tag == "msqrt":
        return f"√{whole[0]} " if len(whole) == 1 else f"√({''.join(parts)})"
    if node.tag in ("mtable", "mtr"):
        return ("; " if node.tag == "mtable" else " ").join(parts)
    if len(text) == 1 and text in "=+×·⋅≈≠≤≥<>∩∪∣":
        return f" {text} "
    inside = "".join(map(_plain, node))
    inside = re.sub(r"(?<!\w)\((C\([^()]*\))\)", r"\1", inside)  # a binomial's own brackets
    return re.sub(r"(?<=\() +| +(?=[),])", "", inside) or text or " "
