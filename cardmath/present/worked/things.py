"""Pictures of what is drawn from: a bag, a spinner, dice and coins."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle, islice

from cardmath.language import as_a_line
from cardmath.present.svg import shapes as svg
from cardmath.present.svg.shapes import LETTER
from cardmath.present.worked.paints import INK, paints_for

PITCH, IN_A_ROW, MOST_OF_A_KIND, MOST_KINDS = 26, 10, 30, 8
RADIUS, LINE, MOST_LABELS = 74, 18, 12
PIECE, MOST_PIECES = 62, 6
# A die's spots on a grid of three by three, for the faces 1 to 6.
SPOTS = ("4", "08", "048", "0268", "02468", "023568")


def bag(counts: Mapping[str, int]) -> str:
    """Each kind has its own rows, with its name beside them, so no colour has to be told apart."""
    are_numbered = set(counts.values()) == {1} and all(len(name) <= 3 for name in counts)
    width, rows, things = _numbered(list(counts)) if are_numbered else _by_kind(counts)
    wide, tall = max(width, 3 * PITCH) + 44, rows * PITCH + 24
    neck = wide / 2
    sack = (
        f"M{neck - 16} 24q-8 10 -34 12H30q-22 0 -22 24v{tall - 44}q0 24 24 24H{wide - 32}"
        f"q24 0 24 -24V60q0 -24 -22 -24H{neck + 50}q-26 -2 -34 -12l10 -16q-13 6 -26 0q-13 6 -26 0z"
    )
    shapes = (
        f'<path d="{sack}" fill="#f6ecd9" stroke="#9a7b4a" stroke-width="2"/>'
        f'<path d="M{neck - 18} 24h36" stroke="#7a5a2a" stroke-width="5" stroke-linecap="round"/>'
        f'<g transform="translate({(wide - width) / 2:.0f} 50)">{things}</g>'
    )
    return svg.drawing(wide, tall + 48, shapes)


def _numbered(names: Sequence[str]) -> tuple[float, int, str]:
    """The width, the number of rows and the shapes, for things that are each one of a kind."""
    if len(names) > 4 * IN_A_ROW:
        names = [*names[: 3 * IN_A_ROW - 2], "…", names[-1]]
    shapes, step = [], PITCH + 6
    for place, name in enumerate(names):
        row, column = divmod(place, IN_A_ROW)
        x, y = (column + 0.5) * step, row * step + PITCH / 2
        shapes += [_disc(x, y, 15, "#fff"), svg.text(x, y + 4, name, "middle", INK)]
    rows = math.ceil(len(names) / IN_A_ROW)
    return min(len(names), IN_A_ROW) * step, math.ceil(rows * step / PITCH), "".join(shapes)


def _by_kind(counts: Mapping[str, int]) -> tuple[float, int, str]:
    kinds = dict(islice(counts.items(), MOST_KINDS))
    are_heaped = max(kinds.values()) > MOST_OF_A_KIND
    captions = [f"{as_a_line(name)} × {count:,}" for name, count in kinds.items()]
    across = (2 if are_heaped else min(max(kinds.values()), IN_A_ROW)) * PITCH + 8
    shapes, row = [], 0
    for count, caption, paint in zip(kinds.values(), captions, paints_for(kinds), strict=True):
        y = (row + 0.5) * PITCH
        shapes.append(svg.text(across, y + 4, caption, "start", INK))
        for place in range(min(count, 4) if are_heaped else count):
            down, along = divmod(place, IN_A_ROW)
            x = PITCH / 2 + along * (8 if are_heaped else PITCH)
            shapes.append(_disc(x, y + down * PITCH, 11, paint))
        row += 1 if are_heaped else max(1, math.ceil(count / IN_A_ROW))
    if len(counts) > len(kinds):
        shapes.append(svg.text(across, (row + 0.5) * PITCH, "…", "start", INK))
        row += 1
    return across + LETTER * max(map(len, captions)), row, "".join(shapes)


def spinner(chances: Mapping[str, Fraction], captions: Sequence[str]) -> str:
    """A line leads from each sector to its caption."""
    shapes, turned = [], 0.0
    sides: dict[int, list[tuple[float, float, str]]] = {-1: [], 1: []}
    every = math.ceil(len(chances) / MOST_LABELS)
    sectors = zip(chances.values(), captions, paints_for(chances), strict=True)
    for place, (chance, caption, paint) in enumerate(sectors):
        shapes.append(_sector(turned, float(chance), paint))
        x, y = _at(turned + float(chance) / 2, RADIUS)
        if place % every == 0 or chance > Fraction(1, MOST_LABELS):
            sides[1 if x >= 0 else -1].append((y, x, caption))
        turned += float(chance)
    bottom = float(RADIUS)
    for side, labels in sides.items():
        level = -math.inf
        for y, x, caption in sorted(labels):
            level, edge = max(y * 1.1, level + LINE), side * (RADIUS + 18)
            line = f"M{x:.0f} {y:.0f}L{x * 1.1:.0f} {level:.0f}H{edge - side * 4}"
            shapes.append(f'<path d="{line}" fill="none" stroke="#7b8088"/>')
            shapes.append(svg.text(edge, level + 4, caption, "start" if side > 0 else "end", INK))
            bottom = max(bottom, level)
    # The arrow rests on a border, so that it points at no outcome.
    shapes.append(f'<path d="M-5 8L0 {14 - RADIUS}L5 8z" fill="{INK}" stroke="#fff"/>')
    shapes.append(_disc(0, 0, 6, "#fff"))
    left, right = (
        RADIUS + 28 + LETTER * max((len(caption) for *_, caption in labels), default=0)
        for labels in sides.values()
    )
    placed = f'<g transform="translate({left:.0f} {RADIUS + 22})">{"".join(shapes)}</g>'
    return svg.drawing(left + right, RADIUS + bottom + 42, placed)


def _sector(start: float, share: float, paint: str) -> str:
    if share == 1:
        return _disc(0, 0, RADIUS, paint)
    (x, y), (x_end, y_end) = _at(start, RADIUS), _at(start + share, RADIUS)
    arc = f"A{RADIUS} {RADIUS} 0 {int(share > 0.5)} 1 {x_end:.2f} {y_end:.2f}"
    edge = f'stroke="{INK}" stroke-width="{min(1, 40 * share):.1f}" stroke-linejoin="round"'
    return f'<path d="M0 0L{x:.2f} {y:.2f}{arc}z" fill="{paint}" {edge}/>'


def dice(count: int, sides: int) -> str:
    return _lined_up(count, (_die(sides - place % sides, sides) for place in range(count)))


def _die(face: int, sides: int) -> str:
    paint = f'fill="#fff" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"'
    if sides == len(SPOTS):
        places = (divmod(int(spot), 3) for spot in SPOTS[face - 1])
        spots = "".join(_disc(13 * x - 13, 13 * y - 13, 4, INK) for y, x in places)
        return f'<rect x="-24" y="-24" width="48" height="48" rx="9" {paint}/>{spots}'
    corners = {4: 3, 8: 4, 10: 4, 12: 5}.get(sides, 6)
    outline = " ".join("{:.0f},{:.0f}".format(*_at(n / corners, 28)) for n in range(corners))
    return f'<polygon points="{outline}" {paint}/>{svg.text(0, 5, str(face), "middle", INK)}'


def coins(count: int, faces: Sequence[str]) -> str:
    blank = _disc(0, 0, 28, "#f3d27a") + '<circle r="24" fill="none" stroke="#a8842a"/>'
    shapes = (blank + svg.text(0, 4, face, "middle", INK) for face in cycle(faces))
    return _lined_up(count, shapes)


def _lined_up(count: int, pieces: Iterator[str]) -> str:
    """One piece stands for them all when there are too many to draw."""
    shapes = [
        f'<g transform="translate({10 + (place + 0.5) * PIECE} 40)">{piece}</g>'
        for place, piece in enumerate(islice(pieces, count if count <= MOST_PIECES else 1))
    ]
    width, times = 20 + len(shapes) * PIECE, f"× {count:,}" if count > MOST_PIECES else ""
    shapes.append(svg.text(width - 4, 45, times, "start", INK))
    return svg.drawing(width + LETTER * len(times), 80, "".join(shapes))


def _at(turns: float, radius: float) -> tuple[float, float]:
    """The point that is this far round the clock from 12."""
    return radius * math.sin(math.tau * turns), -radius * math.cos(math.tau * turns)


def _disc(x: float, y: float, radius: float, paint: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{paint}" stroke="{INK}"/>'
