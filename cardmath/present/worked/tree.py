"""A probability tree, drawn in SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from cardmath.chance.answers.exact_numbers import is_formula
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.values import Count, Numeric
from cardmath.language import say, worded
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.markup import GIVEN, HIT, Html
from cardmath.present.svg import shapes as svg
from cardmath.present.svg.shapes import LETTER

ROW, GAP, HEADING = 34, 84, 22
MOST_LEAVES = 81


@dataclass(frozen=True)
class Branch:
    """One step down a tree: `ways` of the `out_of` cards that are left lead this way.

    A branch of a spinner is a chance and no count, so it is `is_reduced`. `caption` is written
    in place of the chance, such as a letter for a student to fill in. `column` is the stage
    that it stands under, which matters where a path passes over one.
    """

    name: str
    ways: Count | Fraction
    out_of: Count | Fraction
    in_decimals: bool = False
    is_reduced: bool = False
    caption: str | None = None
    column: int | None = None

    @property
    def chance(self) -> Any:
        if is_formula(self.ways) or is_formula(self.out_of):
            return self.ways / self.out_of
        return Fraction(self.ways) / Fraction(self.out_of)

    def __str__(self) -> str:
        if shown := self.caption or (self.in_decimals and as_decimal(self.chance)):
            return shown
        if self.is_reduced:
            return (
                _bracketed(self.chance, self.in_decimals)
                if is_formula(self.chance)
                else written(self.chance)
            )
        return f"{_bracketed(self.ways)}/{_bracketed(self.out_of, is_below=True)}"


def _bracketed(value: Numeric, in_decimals: bool = False, is_below: bool = False) -> str:
    if not is_formula(value):
        return str(value)
    from cardmath.present.worked import formulas, notation  # these load sympy

    text = notation.write(formulas.given_chance(value, in_decimals), notation.TEXT)
    is_compound = value.is_Add or (is_below and value.is_Mul)
    return f"({text})" if is_compound and value.free_symbols else text


@dataclass(frozen=True)
class Path:
    """A hit fits the question. A path that `is_given` meets the question's condition."""

    branches: tuple[Branch, ...]
    is_hit: bool
    is_given: bool = False

    @property
    def chance(self) -> Fraction:
        return math.prod((branch.chance for branch in self.branches), start=Fraction(1))

    @property
    def mark(self) -> str:
        return HIT if self.is_hit else GIVEN if self.is_given else ""

    def column_at(self, depth: int) -> int:
        return self.branches[depth].column or depth

    def product(self) -> str:
        return " × ".join(map(str, self.branches))

    def route(self) -> str:
        return f" {say('steps.arrow')} ".join(worded(branch.name) for branch in self.branches)


@dataclass(frozen=True)
class Tree:
    """Paths in drawing order, so that those with a common start are neighbours."""

    paths: tuple[Path, ...]
    shows_products: bool = True  # a deep tree has no room for them
    headings: tuple[str, ...] = ()  # one above each level

    def __str__(self) -> str:
        return "\n".join(
            f"{path.mark or ' '} {path.route()}: {worded(path.product())}" for path in self.paths
        )

    def __repr__(self) -> str:
        return str(self)

    def outline(self, most: int) -> str:
        """As text. Of a tree with more than `most` paths, only the first that are marked."""
        if len(self.paths) <= most:
            return str(self)
        shown = [path for path in self.paths if path.mark] or list(self.paths)
        shown = shown if len(shown) <= most else shown[: most - 1]
        rest = say("steps.other_paths", count=len(self.paths) - len(shown))
        return f"{Tree(tuple(shown))}\n  {rest}"

    def _repr_html_(self) -> str:
        return self.picture()

    def bare(self) -> "Tree":
        """With no path marked, for a class to work from."""
        return replace(self, paths=tuple(Path(path.branches, False) for path in self.paths))

    def picture(self, scale: float | None = None) -> Html:
        """`scale` enlarges it, for a projector."""
        is_marked = any(path.mark for path in self.paths)
        words = say("steps.tree_picture" if is_marked else "problem.pictures.tree")
        return svg.image(self.svg(), words, scale and scale * self._width())

    def svg(self) -> str:
        top, x, shapes = 6 + HEADING * bool(self.headings), 12.0, []
        columns = self._columns()
        for heading, (gap, box) in zip(self.headings, columns, strict=False):
            shapes.append(svg.text(x + gap + box, 20, heading, "end", "#555"))
            x += gap + box
        shapes += self._shapes(self.paths, columns, 0, 12, top)
        return svg.drawing(self._width(), top + len(self.paths) * ROW + 6, "".join(shapes))

    def _width(self) -> float:
        ends = (max(len(self._end_of(path)) for path in self.paths) + 2) * LETTER
        return 20 + sum(map(sum, self._columns())) + ends

    def _end_of(self, path: Path) -> str:
        return f"{path.mark} {path.product()}" if self.shows_products and path.mark else path.mark

    def _columns(self) -> list[tuple[float, float]]:
        """For each level, the room for its chances and the width of its boxes."""
        placed = [(p.column_at(n), b) for p in self.paths for n, b in enumerate(p.branches)]
        columns = []
        for level in range(max((column + 1 for column, _ in placed), default=0)):
            branches = [branch for column, branch in placed if column == level]
            box = 16 + LETTER * max((len(branch.name) for branch in branches), default=0)
            gap = max([GAP, *(40 + LETTER * len(str(branch)) for branch in branches)])
            heading = LETTER * len("".join(self.headings[level : level + 1]))
            columns.append((max(gap, heading - box), box))
        return columns

    def _shapes(
        self,
        paths: Sequence[Path],
        columns: Sequence[tuple[float, float]],
        level: int,
        x: float,
        top: float,
    ) -> Iterator[str]:
        y = top + len(paths) * ROW / 2
        if len(paths[0].branches) == level:
            if paths[0].mark:
                ink = svg.HIT_INK if paths[0].is_hit else svg.GIVEN_INK
                yield svg.text(x + 10, y + 4, self._end_of(paths[0]), "start", ink)
            return
        column = paths[0].column_at(level)
        box = columns[column][1]
        gap = 12 + sum(map(sum, columns[: column + 1])) - box - x  # across any stage passed over
        for branch, same in groupby(paths, key=lambda path: path.branches[level]):
            below = list(same)
            end, (stroke, fill) = top + len(below) * ROW / 2, _paint(below)
            bend = f"M{x:.0f} {y:.0f}c24 0 8 {end - y:.0f} 34 {end - y:.0f}"
            yield f'<path d="{bend}H{x + gap:.0f}" fill="none" {stroke}/>'
            yield svg.text(x + gap - 4, end - 5, str(branch), "end", "#444")
            yield (
                f'<rect x="{x + gap:.0f}" y="{end - 12:.0f}" width="{box:.0f}" height="24" rx="5" '
                f'fill="{fill}" {stroke}/>'
            )
            yield svg.text(x + gap + box / 2, end + 4, branch.name, "middle", "#1c1c1c")
            yield from self._shapes(below, columns, level + 1, x + gap + box, top)
            top += len(below) * ROW


def _paint(paths: Sequence[Path]) -> tuple[str, str]:
    """The stroke and the fill of a branch that leads to these paths."""
    if any(path.is_hit for path in paths):
        return f'stroke="{ACCENT}" stroke-width="2"', svg.HIT_FILL
    if any(path.is_given for path in paths):
        return f'stroke="{SAMPLE_COLOUR}" stroke-width="2"', svg.GIVEN_FILL
    return 'stroke="#9aa3ab"', "#fff"
