"""The class's predictions and results, drawn."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from cardmath.chance import Estimate
from cardmath.classroom import drawing
from cardmath.classroom.drawing import BLUE, INK, Axes
from cardmath.classroom.results.measures import CHANCE, Measure, ticks_around
from cardmath.language import say
from cardmath.present.markup import Html

MOST_NAMED, MOST_DRAWN, LONGEST_LABEL = 45, 300, 15
Named = tuple[str, Estimate]


def predictions_picture(
    predictions: Sequence[Fraction], exact: Fraction | None, measure: Measure
) -> Html:
    """A dot for each prediction, stacked to the nearest fiftieth of the axis."""
    shown = [*predictions, *([] if exact is None else [exact])]
    marks = ticks_around(list(map(float, shown))) if measure.is_mean else []
    low, high = (Fraction(marks[0]), Fraction(marks[-1])) if marks else (Fraction(0), Fraction(1))
    width = (high - low) / 50
    stacks = Counter((each - low + width / 2) // width for each in predictions[:MOST_DRAWN])
    tallest = max(stacks.values())
    step = min(10, 140 / tallest)
    axes = Axes((float(low), float(high)), (0, 1), height=82 + tallest * step, left=20)
    dots = (
        drawing.dot(axes.x(float(low + place * width)), axes.bottom - 6 - level * step, 4.5, BLUE)
        for place, count in stacks.items()
        for level in range(count)
    )
    caption = say("pool.predictions", count=len(predictions))
    scale = axes.across(caption, marks) if marks else axes.across(caption, write=drawing.percent)
    return drawing.svg(axes.height, caption, scale, *dots, _exact(axes, exact, measure))


def estimates_picture(
    rows: Sequence[Named], exact: Fraction | None, caption: str, measure: Measure = CHANCE
) -> Html:
    """Each estimate with its interval. The last one is drawn bold."""
    rows = rows[-MOST_DRAWN:]
    step = 19 if len(rows) <= MOST_NAMED else 19 * MOST_NAMED / len(rows)
    ends = [end for _, each in rows for end in (each.low, each.high)]
    ends += [] if exact is None else [float(exact)]
    margin = (max(ends) - min(ends)) / 20 or 1
    low, high = min(ends) - margin, max(ends) + margin
    span = (low, high) if measure.is_mean else (max(0, low), min(1, high))
    axes = Axes(span, (0, 1), height=88 + len(rows) * step, left=132)
    shapes = []
    for place, (name, estimate) in enumerate(rows, 1):
        is_last = place == len(rows)
        y, colour = axes.top + (place - 0.5) * step + 6 * is_last, INK if is_last else BLUE
        reach = [(axes.x(estimate.low), y), (axes.x(estimate.high), y)]
        shapes.append(drawing.line(reach, colour, 4 if is_last else 2))
        shapes.append(drawing.dot(axes.x(estimate.value), y, 6 if is_last else step / 5, colour))
        if is_last or len(rows) <= MOST_NAMED:
            label = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
            shapes.append(drawing.text(124, y, label, "end", "font-weight:700" * is_last))
    scale = axes.across(caption) if measure.is_mean else axes.across(caption, write=drawing.percent)
    label = f"{rows[-1][0]}: {rows[-1][1]}"
    return drawing.svg(axes.height, label, scale, *shapes, _exact(axes, exact, measure))


def _exact(axes: Axes, exact: Fraction | None, measure: Measure) -> str:
    return "" if exact is None else axes.rule(float(exact), measure.write(exact))
