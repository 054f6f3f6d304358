"""Small SVG pictures for lessons. They need no plotly, and take the page's own text colour."""

import html
import math
from collections.abc import Callable, Iterable, Sequence

from cardmath.language import as_a_line
from cardmath.present import numerals
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.markup import Html

WIDTH = 520
INK, BLUE, ORANGE = "currentColor", ACCENT, SAMPLE_COLOUR
DEEP_BLUE, PALE_BLUE = "#1b62b0", "#cfe3f8"
Point = tuple[float, float]


def svg(height: float, label: str, *shapes: str) -> Html:
    style = (
        "width:100%;max-width:680px;max-height:85vh;direction:ltr;font:14px system-ui,sans-serif"
    )
    return Html(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0f}" role="img" '
        f'aria-label="{html.escape(label)}" style="{style}">{"".join(shapes)}</svg>'
    )


def text(x: float, y: float, words: object, anchor: str = "middle", look: str = "") -> str:
    # MathJax would typeset a name between two dollar signs, but never across a tag.
    safe = html.escape(as_a_line(str(words)))
    safe = safe.replace("$", "<tspan>$</tspan>").replace("\\", "<tspan>\\</tspan>")
    place = f'x="{x:.1f}" y="{y + 5:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{INK}" style="{look}">{safe}</text>'


def box(x: float, y: float, width: float, height: float, look: str) -> str:
    size = f'width="{max(width, 0):.1f}" height="{max(height, 0):.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} style="{look}"/>'


def line(points: Iterable[Point], colour: str = INK, width: float = 1, look: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f"fill:none;stroke:{colour};stroke-width:{width};{look}"
    return f'<polyline points="{path}" style="{style}"/>'


def dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'


# Filled, outlined and dashed, so that colour is never the only signal.
LOOKS = {
    "hit": (f"fill:{DEEP_BLUE};stroke:{DEEP_BLUE}", "fill:#fff;font-weight:700"),
    "half": (f"fill:{PALE_BLUE};stroke:{DEEP_BLUE};stroke-width:1.5", "fill:#14231c"),
    "plain": (f"fill:{INK};fill-opacity:.06;stroke:{INK};stroke-opacity:.6", ""),
    "gone": (f"fill:none;stroke:{INK};stroke-opacity:.25;stroke-dasharray:3", "opacity:.35"),
}
DASHED = "stroke-dasharray:6 4"


def tile(x: float, y: float, width: float, height: float, words: object, look: str) -> str:
    shape, letters = LOOKS[look]
    inside = text(x + width / 2, y + height / 2, words, look=letters) if words != "" else ""
    return box(x, y, width, height, f"rx:3px;{shape}") + inside


def card_grid(columns: Sequence[Sequence[tuple[str, str]]], label: str) -> Html:
    """Each card is its text and its look."""
    step = WIDTH / len(columns)
    tiles = (
        tile(across * step + 2, down * 48 + 2, step - 4, 44, *card)
        for across, column in enumerate(columns)
        for down, card in enumerate(column)
    )
    return svg(48 * max(map(len, columns)) + 2, label, *tiles)


def percent(share: float) -> str:
    return numerals.significant(share * 100, 4) + "%"


def plain_number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round numbers from `low` to `high`."""
    scale = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(n * scale for n in (1, 2, 5, 10) if (high - low) / (n * scale) <= most)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(number * step, 12) for number in range(first, last + 1)]


class Axes:
    """Puts numbers in their places on a chart."""

    def __init__(self, xs: Point, ys: Point, height: float = 250, left: float = 48) -> None:
        self.xs, self.ys, self.height = xs, ys, height
        self.left, self.right, self.top, self.bottom = left, WIDTH - 20.0, 26.0, height - 46

    def x(self, value: float) -> float:
        share = (float(value) - self.xs[0]) / (self.xs[1] - self.xs[0])
        return self.left + share * (self.right - self.left)

    def y(self, value: float) -> float:
        share = (float(value) - self.ys[0]) / (self.ys[1] - self.ys[0])
        return self.bottom - share * (self.bottom - self.top)

    def across(
        self,
        caption: str,
        marks: Iterable[float] = (),
        write: Callable[[float], str] = plain_number,
    ) -> str:
        labels = (text(self.x(m), self.bottom + 13, write(m)) for m in marks or ticks(*self.xs))
        base = line([(self.left, self.bottom), (self.right, self.bottom)])
        middle = (self.left + self.right) / 2
        return base + "".join(labels) + text(middle, self.height - 11, caption)

    def up(self, write: Callable[[float], str] = percent) -> str:
        return "".join(
            line([(self.left, self.y(level)), (self.right, self.y(level))], look="opacity:.15")
            + text(self.left - 6, self.y(level), write(level), "end")
            for level in ticks(*self.ys, most=5)
        )

    def curve(self, points: Iterable[Point], colour: str, width: float = 2, look: str = "") -> str:
        return line(((self.x(x), self.y(y)) for x, y in points), colour, width, look)

    def bar(self, at: float, height: float, look: str) -> str:
        left, width, top = self.x(at - 0.42), self.x(0.84) - self.x(0), self.y(height)
        return box(left, top, width, self.bottom - top, LOOKS[look][0])

    def rule(self, at: float, words: str) -> str:
        """A dashed upright line, with its name above."""
        x, reach = self.x(at), 4 * len(words)
        upright = line([(x, self.top - 4), (x, self.bottom)], ORANGE, 2, DASHED)
        middle = min(max(x, reach), WIDTH - reach)
        return upright + text(middle, 9, words, look="font-weight:600")


def runs(
    shares: Sequence[Sequence[float]], exact: float, across: str, label: str, is_mean: bool = False
) -> Html:
    """Each student's share of successes, or mean, after each trial, around the exact answer."""
    trials = len(shares[0])
    low, high = (end(exact, *map(end, shares)) for end in (min, max))
    margin = (high - low) / 20 or 1
    axes = Axes((0, trials), (low - margin, high + margin) if is_mean else (0, 1), height=290)
    shown = sorted({(trials - 1) * point // 119 for point in range(120)})
    curves = (
        axes.curve(((at + 1, run[at]) for at in shown), BLUE, 1.3, "opacity:.65") for run in shares
    )
    truth = axes.curve([(0, exact), (trials, exact)], ORANGE, 2.5, DASHED)
    levels = axes.up(plain_number if is_mean else percent)
    return svg(axes.height, label, levels, axes.across(across), *curves, truth)
