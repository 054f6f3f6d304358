"""Worked steps as LaTeX and as Markdown, for a teacher's own handout."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from cardmath.language import say
from cardmath.present.markup import Marked
from cardmath.present.worked import tex
from cardmath.present.worked.tree import Tree

TextRows = list[Sequence[object]]  # its first row is its header
Item = tuple[str, list[TextRows], str]  # a step's sentence, its tables and its formula in LaTeX
MOST_COLUMNS = 8
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#{}^@]")
_OPENS_A_BLOCK = re.compile(r"^(\d*)([-+.)](?: |$)|--)")


class Math(str):
    """LaTeX that is ready, and is not to be escaped as text is."""


def as_latex(title: str, items: Sequence[Item], basis: str) -> str:
    lines = []
    for text, tables, equation in items:
        lines.append(rf"\item {tex.in_text(text)}")
        for table in tables:
            lines += _tabulars(_written(table, tex.in_text))
        if equation:
            lines.append(rf"\[ {equation} \]")
    if lines:
        lines = [r"\begin{enumerate}", *lines, r"\end{enumerate}"]
    heading = rf"\noindent\textbf{{{tex.in_text(title)}}}"
    return "\n".join([heading, *lines, tex.in_text(basis)]).rstrip() + "\n"


def _tabulars(table: list[list[str]]) -> Iterator[str]:
    """A table that is too wide for a page is cut in pieces, each with the first column."""
    pieces = math.ceil((len(table[0]) - 1) / MOST_COLUMNS) or 1
    width = math.ceil((len(table[0]) - 1) / pieces)
    for start in (1 + piece * width for piece in range(pieces)):
        rows = [[row[0], *row[start : start + width]] for row in table]
        yield rf"\begin{{center}}\begin{{tabular}}{{|{'c|' * len(rows[0])}}}\hline"
        for line in map(" & ".join, rows):
            is_tall = r"\dfrac" in line or r"\dbinom" in line
            yield line + (r"\rule[-3ex]{0pt}{7ex}" if is_tall else "") + r" \\ \hline"
        yield r"\end{tabular}\end{center}"


def as_markdown(title: str, items: Sequence[Item], basis: str) -> str:
    blocks = [f"**{_in_markdown(title)}**"]
    for place, (text, tables, equation) in enumerate(items, 1):
        indent = " " * len(f"{place}. ")
        blocks.append(f"{place}. {_in_markdown(text)}")
        for header, *rows in (_written(table, _in_markdown) for table in tables):
            lines = (header, ["---"] * len(header), *rows)
            blocks.append("\n".join(f"{indent}| {' | '.join(line)} |" for line in lines))
        if equation:
            blocks.append(f"{indent}${equation}$")
    return "\n\n".join([*blocks, _in_markdown(basis)]).rstrip() + "\n"


def _in_markdown(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\\2", escaped)


def _written(table: TextRows, escaped: Callable[[str], str]) -> list[list[str]]:
    def cell(content: object) -> str:
        if isinstance(content, Marked):
            return f"{cell(content.content)} {escaped(str(Marked('', content.is_hit)))}".strip()
        return f"${content}$" if isinstance(content, Math) else escaped(str(content))

    return [list(map(cell, row)) for row in table]


def paths_of(tree: Tree) -> TextRows:
    """A column for each stage. A branch is written once, on the first of the paths through it."""
    depth = max(path.column_at(n) + 1 for path in tree.paths for n in range(len(path.branches)))
    rows: TextRows = [[*(tree.headings or [""] * depth)[:depth], say("show.chance"), ""]]
    for path, before in zip(tree.paths, (None, *tree.paths), strict=False):
        names = [""] * depth
        for n, branch in enumerate(path.branches):
            if before is None or before.branches[: n + 1] != path.branches[: n + 1]:
                names[path.column_at(n)] = branch.name
        rows.append([*names, Math(tex.in_math(path.product())), path.mark])
    return rows
