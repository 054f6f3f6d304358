"""Undo what editors and word processors do to a file, and drop its comments.

What is left is plain Markdown, and each of its lines knows its number in the file.
"""

import re
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.mathematics import CODE, FENCED, MATH, TEXT, pieces
from cardmath.classroom.lesson_file.pictures import Picture, taken_apart

_JOIN = "\0"  # stands for the end of a line that was taken out, so that lines can still be counted
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x00-\x08\x0b-\x1f\x7f]")
_ESCAPED = re.compile(r"\\([!-/:-@[-`{-~])")
_FRONT_MATTER = re.compile(r"\A\s*---+ *\n(?:(?!## ).*\n)*?(?:---+|\.\.\.) *(?=\n)")
_DROPPED = re.compile(
    r"(?m:^ *```\{=html\}\n *<!-- -->\n *```)"
    rf"|(?P<kept>{FENCED}|`[^`\n]*`)"
    r"|\\?<\\?!--(?s:.*?)(?:--\\?>|(?P<open>\Z))|(?<![\d%])%%(?s:.*?)%%"
    r"|(?m:^ *\[(?://|comment)\]: .*|^:::.*)"
    r"|\\?</?(?:div|span|aside|u)(?: (?:dir|lang|align)=[^<>]*)?>"
)
_PICTURE = re.compile(
    r"!\[\[(?P<wiki>[^][|\n]+)(?:\|[^][\n]*)?\]\]"
    r"|!\[(?P<alt>[^][]*)\](?:\[(?P<label>[^][\n]+)\]"
    r"|\(<?(?P<path>(?:[^()<>\"\n]|\([^()\n]*\))+?)>?(?:\s+\"[^\"]*\")?\)(?:\{\w+=[^{}]*\})?)"
    r"|<img\s(?P<tag>[^<>]*?\bsrc=\"(?P<src>[^\"<>]+)\"[^<>]*)>"
)
_ADDRESS = r"(?mi)^ *\[([^][\n]+)\]: *<?(\S+\.(?:png|jpe?g|gif|webp|svg))>? *$"
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\[((?:\\.|[^][\\]){0,2000})\]\{(?:dir=|lang=|\.underline|\.mark)[^{}]*\}", r"\1"),
        (r"^( *)(?:[•●○◦▪■‣·\uf0b7\uf0a7] *|[–—] +)", r"\1- "),
        (r"^( *(?:[-*+] +)?)(?:☐|\\\[ ?\\\])", r"\1[ ]"),
        (r"^( *(?:[-*+] +)?)(?:[☒☑]|\\\[ ?[xX✓] ?\\\])", r"\1[x]"),
        (r"\A(\s*#)(?=[^#\s])|^( *##)(?=[^#\s])", r"\1\2 "),
        (r"^( *#.*?) \{[#.][^{}\n]*\} *$", r"\1"),
        (r"(?<!\\)\\$|(?<! ) +$", ""),
    )
]
# Mathematics that was typed as text, and escaped when it was saved.
_ESCAPED_LATEX = re.compile(r"(\\\$(?:\\\$)?)(?=\S)[^$\n]*?(?:\\\\[a-z]|\\\^)[^$\n]*?(?<! )\1")
_ESCAPED_BRACKETS = re.compile(r"\\\\\([^\n]{1,500}?\\\\\)|\\\\\\\[[^\n]{1,500}?\\\\\\\]")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


def lines_of(source: str, faults: Faults) -> list[Line]:
    """A picture that the source holds is called by the name that HTML gives it."""
    text, inside = taken_apart(source)
    text = _UNSEEN.sub("", re.sub("\r\n?", "\n", text)).expandtabs(4)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = re.sub(r"[^\S\n]", " ", text)
    if re.search(r"(?m)^\W{0,3}\\#\\?#", text) and not re.search("(?m)^ *##", text):
        text = _ESCAPED.sub(r"\1", re.sub("(?m)^>", " ", text))  # typed into a word processor
    lines = _without_comments(text, faults)
    text = "\n".join(line.text for line in lines)
    addresses = dict(re.findall(_ADDRESS, text))
    names = {name: Picture(content).name for name, content in inside.items()}
    parts = re.split(f"({FENCED})", text)
    del parts[2::3]  # each fence's marks
    parts[::2] = (_tidied(part, addresses, names) for part in parts[::2])
    tidy, at = [], 0
    for joined in "".join(parts).split("\n"):
        tidy.append(Line(lines[at].number, joined.replace(_JOIN, " ").rstrip()))
        at += 1 + joined.count(_JOIN)
    return tidy


def as_plain_lines(source: str) -> str:
    """With no comments, fences or mathematics, which is how cardmath first read lessons.

    A stored lesson may need that reading, as when its only `Why` stands inside a comment.
    """
    text = re.sub(r"(?m)<!--|-->|^\s*?(```+|~~~+).*|\A\s*---+(?=\s*\n#)", "", source)
    return re.sub(r"(?<!\\)\$|(?<=%)%", r"\\\g<0>", text)


def plain(markdown: str) -> str:
    """Without the backslashes that an editor adds, but for those that keep text from being more."""

    def bare(kind: str, text: str) -> str:
        if kind == TEXT:
            return re.sub(r"(?<![\w)}*])(\\[*_](?=[^\W\d_]))|\\([^\w\s$\\{}]|_)", r"\1\2", text)
        return _ESCAPED.sub(r"\1", text) if kind == CODE else text

    text = "".join(bare(piece.kind, piece.text) for piece in pieces(markdown))
    return text.replace("&gt;", ">").replace("&lt;", "<").replace("&nbsp;", " ").strip()


def _without_comments(text: str, faults: Faults) -> list[Line]:
    """A line that held only a comment leaves no gap, since a gap would end a paragraph."""

    def dropped(found: re.Match[str]) -> str:
        if found["open"] is not None:
            faults.add(text.count("\n", 0, found.start()) + 1, "open_comment")
        return found["kept"] or "\1" + _JOIN * found[0].count("\n")

    lines, number = [], 1
    for line in _DROPPED.sub(dropped, text).split("\n"):
        left = re.sub(r"^( *)\x01[ \0\x01]*|[\0\x01]", r"\1", line)
        if left.strip(" -*") or "\1" not in line:
            lines.append(Line(number, left))
        number += 1 + line.count(_JOIN)
    return lines or [Line(1, "")]


def _tidied(text: str, addresses: dict[str, str], names: dict[str, str]) -> str:
    """It keeps the count of lines."""

    def picture(found: re.Match[str]) -> str:
        described = re.search(r'\balt="([^"\][]*)"', found["tag"] or "")
        alt = found["alt"] or (described[1] if described else "")
        path = found["wiki"] or found["path"] or unescape(found["src"] or "")
        path = path or addresses.get(found["label"], found["label"])
        name = quote(re.sub(r"\\(?=[_()-])", "", unquote(path.strip())).replace("\\", "/"))
        return f"![{' '.join(alt.split())}]({names.get(name, name)})" + _JOIN * found[0].count("\n")

    def formula(latex: str, is_in_table: bool) -> str:
        if "\\begin" not in latex:
            latex = re.sub(r"\\(\\[a-zA-Z]{2})", r"\1", latex)
        latex = re.sub(r"(?<!\\)\\([-=+*_<>.]|!(?! ?[(\\]))", r"\1", latex).replace("\n", _JOIN)
        return re.sub(r"\\?\|", r"\\vert ", latex) if is_in_table else latex

    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    for pattern in (_ESCAPED_LATEX, _ESCAPED_BRACKETS):
        text = pattern.sub(lambda found: _ESCAPED.sub(r"\1", found[0]), text)
    text = re.sub(_ADDRESS, "", re.sub(r"\\`([^`\n]*)\\`", r"`\1`", text))
    tidy = []
    for kind, piece, start, _ in pieces(text):
        if kind == MATH:
            line = text[text.rfind("\n", 0, start) + 1 : start]
            tidy.append(formula(piece, line.lstrip().startswith("|")))
        else:
            tidy.append(_PICTURE.sub(picture, piece) if kind == TEXT else piece)
    return "".join(tidy)
