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

MOST_LINES = 4_000
# These stand for a line's end and for text that were taken out, so that lines can still be counted.
_JOIN, _GONE = "\0", "\1"
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x00-\x08\x0b-\x1f\x7f]")
_ESCAPED = re.compile(r"\\([!-/:-@[-`{-~])")
_FRONT_MATTER = re.compile(r"\A\s*---+ *\n(?=[\w-]+:|---)(?:(?!## ).*\n)*?(?:---+|\.\.\.) *(?=\n)")
# pandoc wraps each run of Hebrew in one of these.
_SPAN = re.compile(
    r"(?<![\\!])\[((?:\\!\[|\\.|[^][\\])*)\]\{(?:dir=|lang=|\.underline|\.mark)[^{}\n]*\}"
    r"|</?(?:span|u)(?:\s(?:dir|lang)=[^<>\n]*)?>"
)
_DASHES = r"(?:\\?-\\?-|[–—])"  # a word processor escapes them, or makes one of two
# Comments, as HTML, pandoc and Obsidian write them, and the wrappers that only set a direction.
_DROPPED = re.compile(
    r"(?m:^ *```\{=html\}\n *<!-- -->\n *```)"
    rf"|(?P<kept>{FENCED}|`[^`\n]*`)"
    rf"|\\?<\\?!{_DASHES}(?s:.*?)(?:{_DASHES}\\?>|(?P<open>\Z))|(?<![\d%])%%(?s:.*?)%%"
    r"|(?m:^ *\[(?://|comment)\]: .*|^:::.*)"
    r"|\\?</?(?:div|aside)(?: (?:dir|lang|align)=[^<>]*)?>"
)
# As pandoc writes a word processor's table: the runs of dashes show where its columns are.
_RULED_TABLE = re.compile(
    rf"(?P<kept>{FENCED})|(?m:^(?P<edge> *-{{5,}}\n)?(?P<head>(?(edge)(?:.+\n){{1,5}}?|.+\n))"
    r"(?P<ruler> *--+(?: +--+)+) *\n(?P<rows>(?(edge)(?:.*\n){1,200}? *--+$|.+(?:\n.+)*)))"
)
# As Obsidian, Markdown and Typora write one.
_PICTURE = re.compile(
    r"!\[\[(?P<wiki>[^][|\n]+)(?:\|[^][\n]*)?\]\]"
    r"|!\[(?P<alt>[^][]*)\](?:\[(?P<label>[^][\n]+)\]"
    r"|\(<?(?P<path>(?:[^()<>\"\n]|\([^()\n]*\))+?)>?(?:\s+\"[^\"]*\")?\)(?:\{\w+=[^{}]*\})?)"
    r"|<img\s(?P<tag>[^<>]{0,500}?\bsrc=\"(?P<src>[^\"<>]+)\"[^<>]{0,500})>"
)
_ADDRESS = r"(?mi)^ *\[([^][\n]+)\]: *<?(\S+\.(?:png|jpe?g|gif|webp|svg))>? *$"
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^( *)(?:[•●○◦▪■‣·\uf0b7\uf0a7] *|[–—] +)", r"\1- "),  # bullets
        (r"^( *(?:[-*+] +)?)(?:☐|\\\[ ?\\\])", r"\1[ ]"),  # options
        (r"^( *(?:[-*+] +)?)(?:[☒☑]|\\\[ ?[xX✓] ?\\\])", r"\1[x]"),
        (r"\A(\s*#)(?=[^#\s])|^( *##)(?=[^#\s])", r"\1\2 "),  # a heading with no space
        (r"^( *#.*?) \{[#.][^{}\n]*\} *$", r"\1"),  # a heading's anchor
        (r"<br ?/?>", " "),
        (r"\$`([^`]+)`\$", r"$\1$"),  # GitHub's mathematics
        (r"(?<!\\)\\$|(?<! ) +$", ""),  # forced ends of lines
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
    """The file's tidy lines. A picture that is embedded in the source gets its `Picture.name`."""
    text, inside = taken_apart(source)
    text = _UNSEEN.sub("", re.sub("\r\n?", "\n", text)).expandtabs(4)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = re.sub(r"[^\S\n]", " ", text)
    text = _RULED_TABLE.sub(_with_pipes, text)
    text = _SPAN.sub(lambda span: span[1] or _JOIN * span[0].count("\n"), text)
    if re.search(r"(?m)^\W{0,3}\\#\\?#", text) and not re.search("(?m)^ *##", text):
        text = _as_typed(text)
    lines = _without_comments(text, faults)
    if len(lines) > MOST_LINES:
        faults.add(lines[MOST_LINES].number, "many_lines", most=f"{MOST_LINES:,}")
    text = "\n".join(line.text for line in lines[:MOST_LINES])
    text = re.sub(r"(?m)^( *)``` ?math *((?:\n[^`\n]*)+?\n *)```", r"\1$$\2$$", text)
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


def plain(markdown: str) -> str:
    """Remove an editor's backslashes, except where text would become emphasis or mathematics."""

    def bare(kind: str, text: str) -> str:
        if kind == TEXT:
            return re.sub(r"(?<![\w)}*])(\\[*_](?=[^\W\d_]))|\\([^\w\s$\\{}]|_)", r"\1\2", text)
        return _ESCAPED.sub(r"\1", text) if kind == CODE else text

    text = markdown
    if "\\" in text:
        text = "".join(bare(piece.kind, piece.text) for piece in pieces(text))
    return text.replace("&gt;", ">").replace("&lt;", "<").replace("&nbsp;", " ").strip()


def _as_typed(text: str) -> str:
    """For Markdown that was typed into a word processor, which escaped it and wrapped its lines."""
    text = _ESCAPED.sub(r"\1", re.sub("(?m)^>", " ", text))
    wrapped = r"(?m)^(?:#.*[^\\ \n]\n(?![-#]).+|\|.*\n(?!\|.).*\|)$"
    text = re.sub(wrapped, lambda found: found[0].replace("\n", f" {_JOIN}"), text)
    return re.sub(r"(?m)(?<=\|)\n(?=\n\|)", f"\n{_GONE}", text)


def _with_pipes(table: re.Match[str]) -> str:
    if table["kept"]:
        return table[0]
    starts = [run.start() for run in re.finditer("-+", table["ruler"])]
    rows = (
        table["rows"].rpartition("\n")[0].split("\n\n")
        if table["edge"]
        else table["rows"].split("\n")
    )

    def piped(row: str) -> str:
        columns = map(slice, starts, [*starts[1:], None])
        cells = (" ".join(line[column] for line in row.split("\n")) for column in columns)
        return f"| {' | '.join(' '.join(cell.split()) for cell in cells)} |"

    lines = [piped(table["head"]), "|-" * len(starts) + "|", *map(piped, filter(str.strip, rows))]
    margin = " " * (starts[0] - 2)
    lines += [_GONE] * (table[0].count("\n") + 1 - len(lines))
    return "\n".join(margin + line for line in lines)


def _without_comments(text: str, faults: Faults) -> list[Line]:
    """A line that held only a comment leaves no gap, since a gap would end a paragraph."""

    def dropped(found: re.Match[str]) -> str:
        if found["open"] is not None:
            faults.add(len(re.findall("[\n\0]", text[: found.start()])) + 1, "open_comment")
        return found["kept"] or _GONE + _JOIN * len(re.findall("[\n\0]", found[0]))

    lines, number = [], 1
    for line in _DROPPED.sub(dropped, text).split("\n"):
        left = re.sub(r"^( *)\x01[ \0\x01]*|[\0\x01]", r"\1", line)
        if left.strip(" -*") or _GONE not in line:
            lines.append(Line(number, left))
        number += 1 + line.count(_JOIN)
    return lines or [Line(1, "")]


def _tidied(text: str, addresses: dict[str, str], names: dict[str, str]) -> str:
    """Rewrite bullets, pictures and mathematics in one form each. No line is added or lost."""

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
