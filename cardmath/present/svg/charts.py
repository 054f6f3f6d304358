"""The charts that scenes carry, as escaped markup. Each `label` is for a screen reader."""

import html
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from cardmath.chance import Estimate
from cardmath.chance.values import Number
from cardmath.present import numerals
from cardmath.present.markup import Html, escape
from cardmath.present.svg.axes import (
    BLUE,
    ORANGE,
    QUARTERS,
    Axes,
    Point,
    percent,
    plain_number,
    stretched,
    ticks,
    ticks_around,
)
from cardmath.present.svg.shapes import group, lettering

Item = TypeVar("Item")

STACK_WIDTH = 1 / 25  # of the axis
STACK_ROOM = 11  # dots. In a taller stack they overlap.
MOST_POINTS = 120  # on a curve
MOST_ROWS, MOST_NAMED, LONGEST_NAME = 12, 45, 11  # of a class's groups
MOST_SPOKEN = 25  # stacks
SETTLED = 30  # trials. The intervals before that may run off a chart that is zoomed in.
GUIDE = 'stroke="currentColor" opacity=".6" stroke-dasharray="3"'


def predictions(
    values: Iterable[Number],
    label: str,
    *,
    exact: Number | None = None,
    is_mean: bool = False,
    caption: str = "",
) -> Html:
    """A dot for each prediction. Those that are close make one stack, midway between them."""
    ordered = sorted(map(float, values))
    marks = ticks_around([*ordered, *_if_any(exact)]) if is_mean else QUARTERS
    stacks: list[list[float]] = []
    for value in ordered:
        if not stacks or value - stacks[-1][0] >= STACK_WIDTH * (marks[-1] - marks[0]):
            stacks.append([])
        stacks[-1].append(value)
    counts = {(stack[0] + stack[-1]) / 2: len(stack) for stack in stacks}
    tallest = max(counts.values(), default=0)
    is_crowded = tallest > STACK_ROOM
    axes = Axes(marks, (0, STACK_ROOM))
    step = (STACK_ROOM - 2.5) / (tallest - 1) if is_crowded else 1
    dots, numbers = [], []
    for at, count in counts.items():
        levels = _thinned([0.55 + level * step for level in range(count)], 40)
        dots += [axes.dot((at, level), 0.42) for level in levels]
        if is_crowded and count > 1:
            numbers.append(axes.text((at, levels[-1]), count, down=-0.9))
    write = plain_number if is_mean else percent
    spoken = [f"{_written(at, is_mean)}: {count}" for at, count in counts.items()]
    return axes.picture(
        _with_details(label, spoken),
        axes.across(caption, marks, write),
        "" if exact is None else axes.rule(exact, _written(exact, is_mean)),
        group(f'{BLUE} fill-opacity=".85"', *dots),
        group('font-size=".75em"', *numbers),
        height=14,
    )


def running(
    trail: Sequence[Estimate],
    label: str,
    *,
    exact: Number | None = None,
    is_mean: bool = False,
    until: int | None = None,
    guess: tuple[Number, str] | None = None,
    caption: str = "",
) -> Html:
    """An estimate and its interval as the trials add up.

    The axis counts evenly up to `until`. With no `until` it grows by tens, and the chart zooms in.
    `guess` is a student's own prediction, with its name.
    The curve and its band have the class `cm-trail`, and the last point has `cm-now`.
    """
    trail = _thinned(trail, MOST_POINTS)
    counts = [each.trials for each in trail] or [1]
    settled = [each for each in trail if each.trials >= SETTLED] or trail[-1:]
    ends = [end for each in settled for end in (each.low, each.high) if math.isfinite(end)]
    ends += [float(guess[0])] if guess and ends else []
    is_zoomed = is_mean or (until is None and bool(ends))
    levels = ticks_around([*ends, *_if_any(exact)]) if is_zoomed else QUARTERS
    places: Sequence[float] = counts
    if until is None:
        places = [math.log10(count) for count in counts]
        first = math.floor(places[0])
        tens = range(first, max(first + 1, math.ceil(places[-1])) + 1)
        axes = Axes(tens, levels)
        scale = axes.across(caption, tens[:: 1 + len(tens) // 6], lambda n: plain_number(10**n))
    else:
        axes = Axes((0, max(until, counts[-1])), levels)
        scale = axes.across(caption, [n for n in ticks(*axes.xs, most=5) if n == int(n)])
    points = list(zip(places, trail, strict=False))
    low, high = axes.ys
    band = axes.band(
        [(x, max(each.low, low)) for x, each in points],
        [(x, min(each.high, high)) for x, each in points],
    )
    curve = axes.curve((x, each.value) for x, each in points)
    now = (axes.dot((x, each.value), look=f'class="cm-now" {BLUE}') for x, each in points[-1:])
    return axes.picture(
        _with_details(label, [str(each) for each in trail[-1:]]),
        axes.up(levels, plain_number if is_mean else percent),
        scale,
        stretched(group('class="cm-trail"', band, curve)),
        "" if exact is None else axes.level(exact),
        _guess(axes, *guess) if guess and low <= guess[0] <= high else "",
        *now,
        height=13,
    )


def runs(
    shares: Sequence[Sequence[float]], exact: float, caption: str, label: str, is_mean: bool = False
) -> Html:
    """Each student's share of successes, or mean, after each trial, around the exact answer."""
    levels = ticks_around([exact, *map(min, shares), *map(max, shares)]) if is_mean else QUARTERS
    axes = Axes((0, len(shares[0])), levels)
    points = (_thinned(list(enumerate(run, 1)), MOST_POINTS) for run in shares)
    curves = stretched(*(axes.curve(each, 0.09, 'opacity=".65"') for each in points))
    scales = axes.up(levels, plain_number if is_mean else percent) + axes.across(caption)
    return axes.picture(label, scales, curves, axes.level(exact), height=19)


def _guess(axes: Axes, at: Number, words: str) -> str:
    left, right = axes.xs
    look, down = 'text-anchor="end" font-size=".87em"', 1.2 if axes.y(at) < 0.15 else -0.4
    return axes.line((left, at), (right, at), GUIDE) + axes.text((right, at), words, look, down)


class Row(NamedTuple):
    """One of `intervals`. The note is small, under the name."""

    name: str
    estimate: Estimate
    note: str = ""
    is_bold: bool = False


def intervals(
    rows: Sequence[Row],
    *,
    exact: Number | None = None,
    is_mean: bool = False,
    span: Sequence[float] = (),
) -> Html:
    """Each estimate as a dot in its interval. Charts with one `span`, from `span_of`, compare."""
    axes = Axes(span or span_of(rows, exact))
    rule = "" if exact is None else axes.rule(exact)
    track = '<svg width="100%" height="100%" style="contain:size;overflow:visible"'
    cells = []
    for name, estimate, note, is_bold in rows:
        low, high = max(estimate.low, axes.xs[0]), min(estimate.high, axes.xs[1])
        reach = axes.line((low, 0.5), (high, 0.5), 'stroke="currentColor" opacity=".45"')
        dot = axes.dot((estimate.value, 0.5), 0.42 if is_bold else 0.32)
        tag, small = "strong" if is_bold else "span", note and f"<br/><small>{escape(note)}</small>"
        cells.append(
            f"<{tag}><bdi>{escape(name)}</bdi>{small}</{tag}>"
            f'{track} role="img" aria-label="{html.escape(str(estimate))}">'
            f"{rule}{reach + dot if is_bold else group(BLUE, reach, dot)}</svg>"
            f'<{tag} dir="ltr">{escape(_written(estimate.value, is_mean))}</{tag}>'
        )
    write = plain_number if is_mean else percent
    shown = ticks(*axes.xs, most=3)
    scale = group('stroke-width="1"', axes.across("", shown if len(shown) > 1 else axes.xs, write))
    style = (
        "display:grid;grid-template-columns:fit-content(40%) minmax(0,1fr) auto;gap:0 .9em;"
        "align-items:center;overflow-wrap:anywhere;font-variant-numeric:tabular-nums;"
        "fill:currentColor;stroke-width:.3em;text-anchor:middle"
    )
    return Html(
        f'<div class="cm-intervals" style="{style}">{"".join(cells)}'
        '<svg aria-hidden="true" width="100%" height="1" style="grid-column:2;overflow:visible;'
        f'direction:ltr;margin:.2em 0 1.5em">{scale}</svg></div>'
    )


def pooled(rows: Sequence[Row], *, exact: Number | None = None, is_mean: bool = False) -> Html:
    """The groups' intervals, and last the whole class's. Many stand upright, to fit one screen."""
    *groups, together = rows
    if len(groups) <= MOST_ROWS:
        return intervals([*groups, together._replace(is_bold=True)], exact=exact, is_mean=is_mean)
    levels, count, whole = span_of(rows, exact), len(groups), together.estimate
    axes = Axes((0, count), levels)
    thickness, bars, names = min(0.3, max(0.1, 8 / count)), [], []
    for place, (name, estimate, *_) in enumerate(groups):
        at = place + 0.5
        bars.append(axes.line((at, estimate.low), (at, estimate.high), 'opacity=".45"'))
        bars.append(axes.dot((at, estimate.value), thickness, 'stroke="none"'))
        short = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        upright = f'<text transform="rotate(-90)" dx="-.5em" dy=".35em">{lettering(short)}</text>'
        names.append(f'<svg x="{at / count:.1%}" y="100%" overflow="visible">{upright}</svg>')
    is_named = count <= MOST_NAMED
    axes.top = 2
    axes.bottom += 0.5 * min(LONGEST_NAME, max(len(row.name) for row in groups)) * is_named
    small = f'text-anchor="end" style="font-size:min(.87em,{88 / count:.1f}cqi)"'
    heading = f"{together.name}: {_written(whole.value, is_mean)}"
    picture = axes.picture(
        f"{together.name}: {whole}",
        axes.up(levels, plain_number if is_mean else percent),
        axes.box((0, whole.low), (count, whole.high), 'opacity=".2"'),
        group(f'{BLUE} stroke="currentColor" stroke-width="{thickness:.2g}em"', *bars),
        axes.line((0, whole.value), (count, whole.value), 'stroke="currentColor" stroke-width="2"'),
        "" if exact is None else axes.level(exact),
        axes.text((count / 2, levels[-1]), heading, 'font-weight="700"', down=-0.7),
        group(small, *names) if is_named else "",
        height=22,
    )
    return Html(f'<div style="container-type:inline-size;width:100%">{picture}</div>')


def span_of(rows: Iterable[Row], exact: Number | None = None) -> list[float]:
    ends = (end for row in rows for end in (row.estimate.low, row.estimate.high))
    return ticks_around([*filter(math.isfinite, ends), *_if_any(exact)])


def game_review(
    curve: Sequence[Point],
    band: Sequence[tuple[int, float, float]],
    mistakes: Iterable[Point],
    label: str,
    *,
    at: int,
    moves: int,
    caption: str = "",
) -> Html:
    """The chance to win by move, in a band of (move, low, high). A cross marks each mistake."""
    axes = Axes((0, max(moves, 1)))
    lows, highs = [(x, low) for x, low, _ in band], [(x, high) for x, _, high in band]
    return axes.picture(
        label,
        axes.up(QUARTERS[::2]),
        axes.across(caption, [n for n in ticks(*axes.xs, most=5) if n == int(n)]),
        stretched(axes.band(lows, highs), axes.curve(curve)),
        axes.line((at, 0), (at, 1), GUIDE),
        group(f'{ORANGE} font-weight="700"', *(axes.text(point, "✕") for point in mistakes)),
        height=10,
    )


def calibration(points: Iterable[tuple[float, float, int]], label: str, caption: str = "") -> Html:
    """Each point is a chance that was guessed, how often it came true, and how many guesses."""
    axes = Axes((0, 1))
    dots = (axes.dot((x, y), min(0.7, 0.2 + math.sqrt(count) / 14)) for x, y, count in points)
    scales = axes.up(QUARTERS[::2]) + axes.across(caption, QUARTERS[::2], percent)
    diagonal = axes.line((0, 0), (1, 1), GUIDE)
    return axes.picture(label, scales, diagonal, group(BLUE, *dots), height=13)


def _written(value: Number, is_mean: bool) -> str:
    return numerals.significant(value, 4).replace("-", "−") if is_mean else numerals.percent(value)


def _with_details(label: str, details: Sequence[str]) -> str:
    return (
        f"{label.rstrip('.')}. {'; '.join(details)}" if 0 < len(details) <= MOST_SPOKEN else label
    )


def _if_any(number: Number | None) -> list[Number]:
    return [] if number is None else [number]


def _thinned(items: Sequence[Item], most: int) -> Sequence[Item]:
    """Evenly spaced, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[(len(items) - 1) * place // (most - 1)] for place in range(most)]
