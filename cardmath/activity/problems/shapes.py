"""A sketch of a typed variable. It is redrawn at every key, so it works in floats."""

import math
from collections.abc import Sequence
from itertools import pairwise

from cardmath.notation.variables.laws import Law
from cardmath.notation.variables.tables import TypedVariable
from cardmath.present.svg import shapes as svg
from cardmath.present.worked.bell import Bell

WIDTH, HEIGHT, MARGIN, MOST_BARS = 360, 120, 30, 60
Points = Sequence[tuple[float, float]]


def sketch_of(stated: Law | TypedVariable) -> str:
    """Bars for separate values, and a curve for a normal variable."""
    if isinstance(stated, TypedVariable):
        amounts = stated.contents.amounts.items()
        return _bars(sorted((float(x), float(amount.constant)) for x, amount in amounts))
    given = {name: float(amount.constant) for name, amount in stated.parameters.items()}
    if stated.name == "normal":
        std = given.get("std") or math.sqrt(given["variance"])
        return Bell(given["mean"], std, []).svg()
    n, p = given.get("n", math.inf), given.get("p", 0.0)
    mean = given["mean"] if stated.name == "poisson" else n * p
    if mean in (0, n):
        return _bars([(mean, 1)])
    reach = 4 * math.sqrt(mean * (1 - p)) + 1
    low, high = max(0, round(mean - reach)), round(min(n, mean + reach))
    logs = {}
    for k in range(low, high + 1, 1 + (high - low) // MOST_BARS):
        rest = -k * math.log(n * (1 - p)) - math.lgamma(n - k + 1) if p else 0
        logs[k] = k * math.log(mean) - math.lgamma(k + 1) + rest
    return _bars([(k, math.exp(log - max(logs.values()))) for k, log in logs.items()])


def _bars(points: Points) -> str:
    low, high, tallest = points[0][0], points[-1][0], max(height for _, height in points)
    room, floor = WIDTH - 2 * MARGIN, HEIGHT - 22
    xs = [MARGIN + room * ((x - low) / (high - low) if high > low else 0.5) for x, _ in points]
    ys = [floor - (floor - 10) * height / tallest for _, height in points]
    width = max(1, min([24, *(0.75 * (b - a) for a, b in pairwise(xs))]))
    bars = "".join(f"M{x:.1f} {floor}V{y:.1f}" for x, y in zip(xs, ys, strict=True))
    shapes = f'<path d="{bars}" stroke="{svg.HIT_INK}" stroke-width="{width:.1f}"/>'
    free_from = 0.0
    for (value, _), x in zip(points, xs, strict=True):
        half = svg.LETTER * len(label := f"{round(value, 10):.6g}".replace("-", "−")) / 2
        if x - half >= free_from:
            shapes += svg.text(x, HEIGHT - 6, label, "middle", "#1c1c1c")
            free_from = x + half + 14
    return svg.drawing(WIDTH, HEIGHT, shapes)
