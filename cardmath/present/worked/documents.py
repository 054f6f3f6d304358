"""Worked steps as LaTeX and as Markdown, for a teacher's own handout."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from cardmath.language import say
from cardmath.present.markup import Marked
from cardmath.present.worked import tex
from cardmath.present.worked.notation import LATEX
from cardmath.present.worked.steps import Step, Steps
from cardmath.present.worked.tree import Tree

Table = list[list[str]]
MOST_COLUMNS = 8
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#{}^@]")
_OPENS_A_BLOCK = re.compile(r"^(\d*)([-+.)](?: |$)|--)")


class _Math(str):
    """LaTeX that is ready, and is not to be escaped as text is."""


def as_latex(steps: Steps) -> str:
    lines = [rf"\noindent\textbf{{{tex.in_text(steps.title)}}}"]
    items = []
    for step in steps:
        items.append(rf"\item {tex.in_text(step.text)}")
        for table in _tables(step, tex.in_text):
            items += _tabulars(table)
        if equation := step.equation(LATEX):
            items.append(rf"\[ {equation} \]")
    if items:
        lines += [r"\begin{enumerate}", *items, r"\end{enumerate}"]
    return "\n".join([*lines, tex.in_text(steps.basis)]).rstrip() + "\n"


def _tabulars(table: Table) -> Iterator[str]:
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


def as_markdown(steps: Steps) -> str:
    blocks = [f"**{_in_markdown(steps.title)}**"]
    for place, step in enumerate(steps, 1):
        start, indent = f"{place}. ", " " * (len(str(place)) + 2)
        blocks.append(start + _in_markdown(step.text))
        for header, *rows in _tables(step, _in_markdown):
            lines = (header, ["---"] * len(header), *rows)
            blocks.append("\n".join(f"{indent}| {' | '.join(line)} |" for line in lines))
        if equation := step.equation(LATEX):
            blocks.append(f"{indent}${equation}$")
    return "\n\n".join([*blocks, _in_markdown(steps.basis)]).rstrip() + "\n"


def _in_markdown(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\\2", escaped)


def _tables(step: Step, escaped: Callable[[str], str]) -> Iterator[Table]:
    def cell(content: object) -> str:
        if isinstance(content, Marked):
            return f"{cell(content.content)} {escaped(str(Marked('', content.is_hit)))}".strip()
        return f"${content}$" if isinstance(content, _Math) else escaped(str(content))

    tables = [_paths(step.tree)] if step.tree else []
    if step.cases:
        tables.append([step.cases.header, *step.cases.written(LATEX, _Math)])
    return ([list(map(cell, row)) for row in rows] for rows in tables)


def _paths(tree: Tree) -> list[Sequence[object]]:
    """A column for each stage. A branch is written once, on the first of the paths through it."""
    depth = max(path.column_at(n) + 1 for path in tree.paths for n in range(len(path.branches)))
    rows: list[Sequence[object]] = [
        [*(tree.headings or [""] * depth)[:depth], say("show.chance"), ""]
    ]
    for path, before in zip(tree.paths, (None, *tree.paths), strict=False):
        names = [""] * depth
        for n, branch in enumerate(path.branches):
            if before is None or before.branches[: n + 1] != path.branches[: n + 1]:
                names[path.column_at(n)] = branch.name
        rows.append([*names, _Math(tex.in_math(path.product())), path.mark])
    return rows
