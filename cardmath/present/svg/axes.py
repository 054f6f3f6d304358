"""Axes that fill the width that they are given, up to 48 ems, with text of the page's size.

Places are percentages and sizes are ems, so one markup serves a phone and a projector. A page may
set `--chart-height`, and the colours `--chart` and `--chart-exact`.
"""

import html
import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from cardmath.chance.values import Number
from cardmath.present import numerals
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.markup import Html
from cardmath.present.svg.shapes import group, lettering

Point: TypeAlias = tuple[Number, Number]
Writer: TypeAlias = Callable[[float], str]

BLUE = f'color="var(--chart,{ACCENT})"'
ORANGE = f'color="var(--chart-exact,{SAMPLE_COLOUR})"'
DASHED = f'{ORANGE} stroke="currentColor" stroke-width=".15em" stroke-dasharray=".4em .3em"'
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
LETTER = 0.55  # about the width of one, in ems
LETTERS_ACROSS = 44  # that fit along an axis on a phone
FINENESS = 1000  # of the grid that curves are drawn on


def percent(share: float) -> str:
    return numerals.significant(share * 100, 4) + "%"


def plain_number(value: float) -> str:
    return f"{value:,.10g}".replace("-", "−")


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round numbers from `low` to `high`."""
    scale = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(n * scale for n in (1, 2, 5, 10, 20) if (high - low) / (n * scale) <= most)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(number * step, 12) for number in range(first, last + 1)]


def ticks_around(values: Iterable[Number]) -> list[float]:
    """Round numbers for an axis. The first and the last enclose all of the values."""
    numbers = [float(value) for value in values] or [0]
    low, high = min(numbers), max(numbers)
    if math.isclose(low, high, abs_tol=1e-9):
        margin = max(1, abs(high) / 10)
        low, high = low - margin, high + margin
    inside = ticks(low, high, most=5)
    step = inside[1] - inside[0]
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(number * step, 12) for number in range(first, last + 1)]


def _place(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


class Axes:
    """Draws shapes by the numbers that they stand for. `picture` makes room for their labels."""

    def __init__(self, xs: Sequence[Number], ys: Sequence[Number] = (0, 1)) -> None:
        """Each axis runs from the first of its numbers to the last."""
        self.xs, self.ys = (float(xs[0]), float(xs[-1])), (float(ys[0]), float(ys[-1]))
        self.top, self.right, self.bottom, self.left = 0.7, 0.7, 0.5, 0.7  # margins, in ems

    def x(self, value: Number) -> float:
        """The share of the way across."""
        return (float(value) - self.xs[0]) / (self.xs[1] - self.xs[0])

    def y(self, value: Number) -> float:
        """The share of the way down."""
        return (self.ys[1] - float(value)) / (self.ys[1] - self.ys[0])

    def text(self, at: Point, words: object, look: str = "", down: float = 0.35) -> str:
        place = f'x="{_place(self.x(at[0]))}" y="{_place(self.y(at[1]))}" dy="{down}em"'
        return f"<text {place}{look and ' '}{look}>{lettering(words)}</text>"

    def line(self, start: Point, end: Point, look: str = "") -> str:
        x1, x2 = (_place(self.x(x)) for x, _ in (start, end))
        y1, y2 = (_place(self.y(y)) for _, y in (start, end))
        return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"{look and " "}{look}/>'

    def dot(self, at: Point, radius: float = 0.35, look: str = "") -> str:
        place = f'cx="{_place(self.x(at[0]))}" cy="{_place(self.y(at[1]))}"'
        return f'<circle {place} r="{radius:.2g}em"{look and " "}{look}/>'

    def box(self, low: Point, high: Point, look: str = "") -> str:
        left, top = self.x(low[0]), self.y(high[1])
        width, height = _place(self.x(high[0]) - left), _place(self.y(low[1]) - top)
        place = f'x="{_place(left)}" y="{_place(top)}" width="{width}" height="{height}"'
        return f"<rect {place}{look and ' '}{look}/>"

    def bar(self, at: Number, height: Number, look: str = "") -> str:
        return self.box((at - 0.42, 0), (at + 0.42, height), look)

    def curve(self, points: Iterable[Point], width: float = 0.16, look: str = "") -> str:
        """To go inside `stretched`."""
        stroke = f'stroke="currentColor" stroke-width="{width}em" stroke-linejoin="round"'
        path = f'd="{self._path(points)}" vector-effect="non-scaling-stroke"'
        return f'<path {path} fill="none" {stroke}{look and " "}{look}/>'

    def band(self, lows: Sequence[Point], highs: Sequence[Point]) -> str:
        """To go inside `stretched`."""
        return f'<path d="{self._path([*lows, *reversed(highs)])}" opacity=".2"/>'

    def _path(self, points: Iterable[Point]) -> str:
        places = (f"{self.x(x) * FINENESS:.0f} {self.y(y) * FINENESS:.0f}" for x, y in points)
        path = " ".join(places)
        return path and f"M{path}"

    def across(
        self, caption: str = "", marks: Iterable[float] = (), write: Writer = plain_number
    ) -> str:
        """The axis along the bottom."""
        (left, right), floor = self.xs, self.ys[0]
        named = [(mark, write(mark)) for mark in marks or ticks(left, right)]
        letters = sum(len(words) + 1 for _, words in named)
        labels = dict(named[:: math.ceil(letters / LETTERS_ACROSS)])
        overhang = LETTER * max(map(len, labels.values())) / 2
        self.left, self.right = max(self.left, overhang), max(self.right, overhang)
        self.bottom = 2.9 if caption else 1.6
        written = [self.text((mark, floor), words, down=1.4) for mark, words in labels.items()]
        if caption:
            written.append(self.text(((left + right) / 2, floor), caption, down=2.9))
        base = self.line((left, floor), (right, floor), 'stroke="currentColor" opacity=".5"')
        return base + group('font-size=".87em" opacity=".8"', *written)

    def up(self, marks: Iterable[float] = (), write: Writer = percent) -> str:
        """The levels, with their labels on the left."""
        left, right = self.xs
        labels = {mark: write(mark) for mark in marks or ticks(*self.ys, most=5)}
        self.left = max(self.left, LETTER * max(map(len, labels.values())) + 0.7)
        lines = (self.line((left, mark), (right, mark)) for mark in labels)
        written = (self.text((left, mark), words, 'dx="-.4em"') for mark, words in labels.items())
        return group('stroke="currentColor" opacity=".14"', *lines) + group(
            'font-size=".87em" opacity=".8" text-anchor="end"', *written
        )

    def rule(self, at: Number, words: str = "") -> str:
        """A dashed upright line, with its name above."""
        upright = self.line((at, self.ys[0]), (at, self.ys[1]), DASHED)
        if not words:
            return upright
        self.top, share = 1.6, self.x(at)
        anchor = "start" if share < 0.2 else "end" if share > 0.8 else "middle"
        look = f'font-weight="600" text-anchor="{anchor}"'
        return upright + self.text((at, self.ys[1]), words, look, down=-0.45)

    def level(self, at: Number) -> str:
        return self.line((self.xs[0], at), (self.xs[1], at), DASHED)

    def picture(self, label: str, *shapes: str, height: float = 16) -> Html:
        """The label is what a screen reader says. Axes run left to right in every language."""
        margins = " ".join(f"{m:.2g}em" for m in (self.top, self.right, self.bottom, self.left))
        style = (
            f"display:block;box-sizing:border-box;width:100%;height:var(--chart-height,{height}em);"
            f"max-width:48em;margin:auto;padding:{margins};overflow:visible;direction:ltr"
        )
        return Html(
            f'<svg class="cm-plot" role="img" aria-label="{html.escape(label)}" style="{style}" '
            f'fill="currentColor" text-anchor="middle">{"".join(shapes)}</svg>'
        )


def stretched(*curves: str) -> str:
    """A path takes no percentages, so it is stretched to fit. What passes the axes is cut off."""
    frame = f'viewBox="0 0 {FINENESS} {FINENESS}" preserveAspectRatio="none"'
    return f"<svg {frame} {BLUE}>{''.join(curves)}</svg>"
