"""Worked steps: sentences with formulas, tables of cases and trees. Importing this loads sympy."""

import html
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import sympy

from cardmath.chance.values import Formula
from cardmath.language import Text, say
from cardmath.present import markup, plain_text
from cardmath.present.worked import documents
from cardmath.present.worked.formulas import in_full, number, value_of
from cardmath.present.worked.notation import HTML, LATEX, LONGEST_ON_A_BOARD, TEXT, Notation, write
from cardmath.present.worked.results import concluded, worked
from cardmath.present.worked.tree import Tree

MOST_ROWS = 80
MOST_DOWN, MOST_ACROSS = 6, 16  # the rows and the columns of cases that fit on a board


class Picture(Protocol):
    def picture(self, scale: float | None = None) -> markup.Html: ...

    def svg(self) -> str: ...


@dataclass(frozen=True)
class Cases:
    """A table. A cell is text, a number or a formula."""

    header: Sequence[object]
    rows: Sequence[Sequence[Any]]
    is_bare: bool = False  # then a formula is not followed by its value

    def turned(self) -> "Cases":
        """On its side, where it takes only a line for each column."""
        header, *rows = zip(self.header, *self.rows, strict=True)
        return Cases(header, [(markup.RowHeading(name), *cells) for name, *cells in rows], True)

    def shortened(self) -> "Cases":
        """Its first rows and its last, which show how the others go."""
        if len(self.rows) <= MOST_DOWN + 1:
            return self
        gap = self._more(len(self.rows) - MOST_DOWN + 1)
        return Cases(self.header, [*self.rows[: MOST_DOWN - 2], gap, self.rows[-1]])

    def _more(self, count: int) -> list[object]:
        return [say("show.more", count=count), *[""] * (len(self.header) - 1)]

    def written(
        self, notation: Notation, wrapped: Callable[[str], str] = str
    ) -> list[list[object]]:
        """The rows, with each formula written out and then `wrapped`."""

        def math(formula: Formula) -> str:
            return wrapped((write if self.is_bare else worked)(formula, notation))

        def shown(cell: object) -> object:
            if isinstance(cell, markup.Marked):
                return replace(cell, content=shown(cell.content))
            return math(number(cell)) if _is_math(cell) else cell

        rows = [list(map(shown, row)) for row in self.rows[:MOST_ROWS]]
        if len(self.rows) > MOST_ROWS:
            rows.append(self._more(len(self.rows) - MOST_ROWS))
        return rows


@dataclass(frozen=True)
class Step:
    """One sentence, with what it points at. `formula` is unevaluated, and `value` evaluates it."""

    text: str
    formula: Any = None  # a `Formula`, where the step has one
    cases: Cases | None = None
    tree: Tree | None = None
    is_chance: bool = True
    diagram: Picture | None = None
    equals: Formula | None = None  # makes the step an equation, with `formula` as its left side
    sign: str = "="
    is_check: bool = False  # it confirms the result, and is not the result
    name: str = ""  # such as "E(X)", which is written before the formula

    @cached_property
    def value(self) -> Any:
        return None if self.formula is None else value_of(self.formula)

    def equation(self, notation: Notation) -> str:
        """The line under the sentence. A tuple has none: it only gathers what its table shows."""
        if self.formula is None or isinstance(self.formula, sympy.Tuple):
            return ""
        start = notation.words(self.name) + notation.sign("=") if self.name else ""
        if self.equals is None:
            return start + concluded(self.formula, notation, self.value, self.is_chance)
        sides = (write(side, notation) for side in (self.formula, self.equals))
        return start + notation.sign(self.sign).join(sides)


class Steps(Sequence[Step]):
    """A derivation. Its `result` is the value of its last formula."""

    def __init__(self, title: str, steps: Sequence[Step], basis: Text | None = None) -> None:
        self.title = title
        self._steps = tuple(steps)
        self.basis = "" if basis is None else str(basis)

    @property
    def result(self) -> Any:
        """The value that the steps arrive at, or None if they are all words."""
        has_formula = any(step.formula is not None for step in self._steps)
        return value_of(last_formula(self._steps)) if has_formula else None

    @property
    def formula(self) -> Any:
        """The last formula, with the working of earlier steps in place of their values."""
        has_formula = any(step.formula is not None for step in self._steps)
        return in_full(last_formula(self._steps)) if has_formula else None

    @property
    def tree(self) -> Tree | None:
        """The tree by itself, if the steps have one."""
        return next((step.tree for step in self._steps if step.tree), None)

    def __getitem__(self, index: Any) -> Any:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return "\n".join([self.title, *self._lines(), self.basis]).rstrip()

    def _lines(self) -> Iterator[str]:
        for place, step in enumerate(self._steps, 1):
            yield f"{place}. {step.text}"
            blocks = [step.tree.outline(MOST_DOWN)] if step.tree else []
            if step.cases:
                rows = step.cases.written(TEXT)
                blocks.append(plain_text.text_table(step.cases.header, rows))
            blocks.append(step.equation(TEXT))
            yield from ("   " + line for block in blocks for line in block.splitlines())

    def to_latex(self) -> str:
        """A fragment for a document that loads amsmath. A tree becomes a table of its paths."""
        return documents.as_latex(self.title, list(map(_as_an_item, self._steps)), self.basis)

    def to_markdown(self) -> str:
        """With mathematics between dollar signs. A tree becomes a table of its paths."""
        return documents.as_markdown(self.title, list(map(_as_an_item, self._steps)), self.basis)

    def _repr_html_(self) -> str:
        return as_html(self, LATEX, r'<span dir="ltr">\({}\)</span>')


def _as_an_item(step: Step) -> documents.Item:
    tables = [documents.paths_of(step.tree)] if step.tree else []
    if step.cases:
        tables.append([step.cases.header, *step.cases.written(LATEX, documents.Math)])
    return step.text, tables, step.equation(LATEX)


def as_html(steps: Steps, notation: Notation, wrapper: str, scale: float | None = None) -> str:
    """`wrapper` is the markup around each formula, with `{}` in its place. `scale` sizes trees."""

    def wrapped(text: str) -> markup.Html:
        return markup.Html(wrapper.format(text if notation is HTML else html.escape(text, False)))

    items = []
    for step in steps:
        parts = [
            markup.escape(step.text),
            *(art.picture(scale) for art in (step.tree, step.diagram) if art),
        ]
        if step.cases:
            parts.append(markup.table(step.cases.header, step.cases.written(notation, wrapped)))
        if equation := step.equation(notation):
            parts.append(markup.line(wrapped(equation), "overflow-x:auto;padding:6px 0"))
        items.append(f'<li style="margin:6px 0">{"".join(parts)}</li>')
    numbered = f"<ol>{''.join(items)}</ol>"
    return markup.panel(markup.heading(steps.title), numbered, markup.small(steps.basis))


def on_a_sheet(steps: Steps, scale: float | None = None) -> str:
    """For a page or a printout. These have no MathJax, so their CSS sets the formulas."""
    return as_html(steps, HTML, '<span class="cm-formula" dir="ltr">{}</span>', scale)


def _is_math(cell: object) -> bool:
    """A formula, or a count so long that it is written as a power of ten."""
    return isinstance(cell, sympy.Basic) or (
        isinstance(cell, int) and abs(cell) > LONGEST_ON_A_BOARD
    )


def last_formula(steps: Sequence[Step]) -> Formula:
    formula: Formula = next(
        s.formula for s in reversed(steps) if s.formula is not None and not s.is_check
    )
    return formula
