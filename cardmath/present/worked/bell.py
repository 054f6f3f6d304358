"""A normal curve with some stretches shaded, drawn in SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardmath.chance.answers.exact_numbers import Exact
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.questions.algebra.pieces import Span
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.colours import ACCENT
from cardmath.present.markup import Html
from cardmath.present.svg import shapes as svg

WIDTH, HEIGHT, MARGIN, BASE, PEAK = 440, 190, 30, 140, 118
REACH, POINTS = 3.8, 80  # in standard deviations, and along a stretch


@dataclass(frozen=True)
class Bell:
    """`shaded` holds the z at both ends of each stretch."""

    mean: float
    spread: float
    shaded: Sequence[tuple[float, float]]

    @classmethod
    def of(cls, curve: NormalDistribution, spans: Sequence[Span]) -> "Bell":
        def z(end: Exact | None, side: int) -> float:
            return side * math.inf if end is None else float(curve.z_of(end))

        shaded = [(z(low, -1), z(high, 1)) for low, high in spans]
        return cls(float(curve.mean), float(curve.spread), shaded)

    def picture(self, scale: float | None = None) -> Html:
        return svg.image(self.svg(), say("law.bell"), scale and scale * WIDTH)

    def svg(self) -> str:
        return svg.drawing(WIDTH, HEIGHT, "".join(self._shapes()))

    def _shapes(self) -> Iterator[str]:
        for low, high in self.shaded:
            corners = f"{_across(high):.1f},{BASE} {_across(low):.1f},{BASE}"
            yield f'<polygon points="{_curve(low, high)} {corners}" fill="{ACCENT}" opacity="0.4"/>'
        line = f'fill="none" stroke="{svg.HIT_INK}" stroke-width="2"'
        yield f'<polyline points="{_curve(-REACH, REACH)}" {line}/>'
        yield f'<path d="M{MARGIN} {BASE}H{WIDTH - MARGIN}" stroke="#555"/>'
        yield svg.text(12, BASE + 20, "x", "middle", "#555") + svg.text(
            12, BASE + 39, "z", "middle", "#555"
        )
        ends = [z for span in self.shaded for z in span if math.isfinite(z)]
        taken: list[tuple[float, float]] = []
        for z in [*ends, 0, -2, 2, -1, 1, -3, 3]:
            x, value = _across(z), self._value_at(z)
            half = svg.LETTER * max(len(value), 4) / 2 + 3
            if z in ends:
                top = min(_up(z), BASE - 24)
                yield f'<path d="M{x:.1f} {BASE}V{top:.1f}" stroke="{svg.HIT_INK}"/>'
            if all(abs(x - other) > half + room for other, room in taken):
                taken.append((x, half))
                ink = svg.HIT_INK if z in ends else "#6b7078"
                yield f'<path d="M{x:.1f} {BASE}v5" stroke="#555"/>'
                yield svg.text(x, BASE + 20, value, "middle", ink)
                yield svg.text(x, BASE + 39, numerals.decimal(z).replace("-", "−"), "middle", ink)

    def _value_at(self, z: float) -> str:
        places = max(1, 2 - math.floor(math.log10(self.spread)))
        return numerals.decimal(round(self.mean + z * self.spread, places), places).replace(
            "-", "−"
        )


def _across(z: float) -> float:
    return WIDTH / 2 + max(-1, min(1, z / REACH)) * (WIDTH / 2 - MARGIN)


def _up(z: float) -> float:
    return BASE - PEAK * math.exp(-(min(abs(z), REACH) ** 2) / 2)


def _curve(low: float, high: float) -> str:
    low, high = (max(-REACH, min(REACH, end)) for end in (low, high))
    zs = (low + (high - low) * n / POINTS for n in range(POINTS + 1))
    return " ".join(f"{_across(z):.1f},{_up(z):.1f}" for z in zs)
