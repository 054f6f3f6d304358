"""The states of a chain, with an arrow for each move, drawn in SVG. A point is a complex number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from cardmath.language import say
from cardmath.present.colours import ACCENT
from cardmath.present.markup import Html
from cardmath.present.svg import shapes as svg

HEIGHT, MARGIN, LONGEST_NAME = 30, 14, 22
INK, LINE, PAPER = "#1c1c1c", "#69707a", "#fafbfc"
BENDS = [way * size for size in range(0, 520, 20) for way in (1, -1)]
PIECES = 40  # of each curve


@dataclass(frozen=True)
class Box:
    """Some words, and the room that they take."""

    words: str
    centre: complex
    width: float
    height: float = HEIGHT

    def covers(self, point: complex, across: float = 0, down: float = 0) -> bool:
        gap = point - self.centre
        return abs(gap.real) < self.width / 2 + across and abs(gap.imag) < self.height / 2 + down

    @property
    def corners(self) -> tuple[complex, complex]:
        half = complex(self.width, self.height) / 2
        return self.centre - half, self.centre + half


@dataclass(frozen=True)
class State:
    """`place` is its column and its row. It `is_open` if its own moves are not drawn."""

    name: str
    place: complex
    is_start: bool
    is_end: bool
    is_open: bool


@dataclass(frozen=True)
class StateDiagram:
    """Each move is from one state to another, by their indexes, with its chance in words."""

    states: Sequence[State]
    moves: Sequence[tuple[int, int, str]]
    is_a_ring: bool = False

    @cached_property
    def boxes(self) -> list[Box]:
        names = [_shortened(state.name) for state in self.states]
        widths = [max(HEIGHT + 4, svg.LETTER * len(name) + 20) for name in names]
        gap = 28 + max([20, *(svg.LETTER * len(words) for _, _, words in self.moves)])
        rows = max(state.place.imag for state in self.states)
        across = max(widths) + gap + 50 * rows
        pairs = {(a, b) for a, b, _ in self.moves}
        down = 88.0 if any(a == b for a, b in pairs) else 60
        if any(a != b and (b, a) in pairs for a, b in pairs):
            down = 140  # two-way arrows need room to bend apart
        if self.is_a_ring:
            across = down = max(widths) + gap + 70
        places = [complex(across * x.place.real, down * x.place.imag) for x in self.states]
        return list(map(Box, names, places, widths))

    @cached_property
    def arrows(self) -> list[list[complex]]:
        """A curve for each move, and then a short one into each start."""
        curves = [self._loop(a) if a == b else self._curve(a, b) for a, b, _ in self.moves]
        for state, box in zip(self.states, self.boxes, strict=True):
            if state.is_start:
                is_clear = all(other.centre.real >= box.centre.real for other in self.boxes)
                tip, way = (box.width / 2, -1 + 0j) if is_clear else (HEIGHT / 2, 1j)
                curves.append([box.centre + way * (tip + 26), box.centre + way * (tip + 2)])
        return curves

    def _loop(self, state: int) -> list[complex]:
        out = self._outwards(state)
        foot = self.boxes[state].centre + out * (HEIGHT / 2 + 1)
        return _bezier([foot - 7, foot - 26 + 36 * out, foot + 26 + 36 * out, foot + 7])

    def _outwards(self, state: int) -> complex:
        """Loops stand on top of their states, except in the lower half of a ring."""
        return 1j if self.is_a_ring and self.states[state].place.imag > 0.01 else -1j

    def _curve(self, start: int, end: int) -> list[complex]:
        """The least bend that clears the other states. Two-way arrows bend apart."""
        ends = self.boxes[start], self.boxes[end]
        first, last = (box.centre for box in ends)
        others = [box for box in self.boxes if box not in ends]
        others += [
            Box("", self.boxes[a].centre + 36 * self._outwards(a), 36, 36)
            for a, b, _ in self.moves
            if a == b != start and a != end
        ]
        least = 0.0
        if any((a, b) == (end, start) for a, b, _ in self.moves):
            least = 30
        if first.imag == last.imag and any(
            box.covers((first + last) / 2, abs(last - first) / 2 - 40) for box in others
        ):
            least = 0.4 * abs(last - first)  # so that longer arcs pass over shorter ones
        left = (last - first) / abs(last - first) * -1j
        for bend in (least + each for each in BENDS if each >= 0 or not least):
            points = _bezier([first, (first + last) / 2 + left * bend, last], 3 * PIECES)
            if not any(box.covers(point, 8, 8) for point in points[::3] for box in others):
                break
        return [point for point in points if not any(box.covers(point, 1, 1) for box in ends)]

    @cached_property
    def labels(self) -> list[Box]:
        """Each chance sits on its own arrow, where it hides the least."""
        labels: list[Box] = []
        for (start, end, words), curve in zip(self.moves, self.arrows, strict=False):
            width, middle = svg.LETTER * len(words) + 4, len(curve) // 2
            others = [point for each in self.arrows if each is not curve for point in each[::2]]

            def hidden(box: Box, others: list[complex] = others) -> int:
                near = (x.covers(box.centre, box.width / 2, 9) for x in [*labels, *self.boxes])
                return 100 * sum(near) + sum(box.covers(point, 3, 3) for point in others)

            spots = sorted(
                range(len(curve) // 8, len(curve) * 7 // 8, 2), key=lambda at: abs(at - middle)
            )
            places = (
                [curve[middle] + 9 * self._outwards(start)]
                if start == end
                else [curve[at] for at in spots or [middle]]
            )
            labels.append(min((Box(words, place, width, 15) for place in places), key=hidden))
        return labels

    @cached_property
    def frame(self) -> tuple[complex, complex]:
        """The top left corner, and the size."""
        points = [*chain(*self.arrows), *chain(*(box.corners for box in self.boxes + self.labels))]
        across, down = [point.real for point in points], [point.imag for point in points]
        corner = complex(min(across) - MARGIN, min(down) - MARGIN)
        return corner, complex(max(across) + MARGIN, max(down) + MARGIN) - corner

    def picture(self, scale: float | None = None) -> Html:
        return svg.image(self.svg(), say("chain.picture"), scale and scale * self.frame[1].real)

    def svg(self) -> str:
        corner, size = self.frame
        shift = f'transform="translate({-corner.real:.0f} {-corner.imag:.0f})"'
        return svg.drawing(size.real, size.imag, f"<g {shift}>{''.join(self._shapes())}</g>")

    def _shapes(self) -> Iterator[str]:
        for curve in self.arrows:
            points = _listed([*curve[:-1:3], curve[-1]])
            yield f'<polyline points="{points}" fill="none" stroke="{LINE}"/>'
            yield f'<polygon points="{_listed(head_of(curve))}" fill="{LINE}"/>'
        for box in self.labels:
            yield _pill(box, 0, f'fill="{PAPER}"')
        for state, box in zip(self.states, self.boxes, strict=True):
            fill, dashes = (
                svg.HIT_FILL if state.is_end else "#fff",
                "4 3" if state.is_open else "none",
            )
            paint = (
                f'fill="{fill}" stroke="{ACCENT}" stroke-width="1.5" stroke-dasharray="{dashes}"'
            )
            yield from (_pill(box, inset, paint) for inset in ((0, 3) if state.is_end else (0,)))
        for box in self.labels + self.boxes:
            yield svg.text(box.centre.real, box.centre.imag + 4.5, box.words, "middle", INK)

    def _repr_html_(self) -> str:
        return self.picture()


def head_of(curve: Sequence[complex]) -> list[complex]:
    tip = curve[-1]
    back = next((point for point in reversed(curve) if abs(point - tip) > 7), curve[0]) - tip
    return [tip, *(tip + back / abs(back) * complex(9, side) for side in (3.5, -3.5))]


def _bezier(controls: list[complex], pieces: int = PIECES) -> list[complex]:
    def at(share: float, points: list[complex]) -> complex:
        between = [a + (b - a) * share for a, b in pairwise(points)]
        return at(share, between) if between else points[0]

    return [at(piece / pieces, controls) for piece in range(pieces + 1)]


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def _listed(points: Sequence[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _pill(box: Box, inset: int, paint: str) -> str:
    corner, height = box.corners[0] + complex(inset, inset), box.height - 2 * inset
    place = f'x="{corner.real:.0f}" y="{corner.imag:.0f}" rx="{height / 2:.0f}"'
    return f'<rect {place} width="{box.width - 2 * inset:.0f}" height="{height:.0f}" {paint}/>'
