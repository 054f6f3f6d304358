"""A Venn diagram of up to three events, drawn in SVG."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from cardmath.language import say
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.markup import GIVEN, HIT, Html
from cardmath.present.svg import shapes as svg

WIDTH, RADIUS = 400, 96
CENTRES = ((148, 132), (252, 132), (200, 218))
NAMES = ((120, 26), (280, 26), (200, 334))
COLOURS = (ACCENT, SAMPLE_COLOUR, "#2f9e62")
# Where each region's number goes. Bit i of a region says whether it is inside event i.
OF_ONE = ((352, 238), (148, 136))
OF_TWO = ((352, 238), (104, 136), (296, 136), (200, 136))
OF_THREE = (
    *((350, 316), (104, 118), (296, 118), (200, 104)),
    *((200, 274), (146, 196), (254, 196), (200, 164)),
)


@dataclass(frozen=True)
class Diagram:
    """`numbers[region]` is written in each region. Regions in `hits` and `given` are marked."""

    names: Sequence[str]
    numbers: Sequence[str]
    hits: Collection[int] = ()
    given: Collection[int] = ()

    def picture(self, scale: float | None = None) -> Html:
        return svg.image(self.svg(), say("venn.picture"), scale and scale * WIDTH)

    def svg(self) -> str:
        return svg.drawing(WIDTH, 346 if len(self.names) > 2 else 256, "".join(self._shapes()))

    def _shapes(self) -> Iterator[str]:
        for name, (x, y), place, colour in zip(self.names, CENTRES, NAMES, COLOURS, strict=False):
            paint = f'fill="{colour}" fill-opacity="0.07" stroke="{colour}" stroke-width="1.5"'
            yield f'<circle cx="{x}" cy="{y}" r="{RADIUS}" {paint}/>'
            yield svg.text(*place, name, "middle", "#1c1c1c")
        for region, (x, y) in enumerate((OF_ONE, OF_TWO, OF_THREE)[len(self.names) - 1]):
            words, ink = self.numbers[region], "#1c1c1c"
            if region in self.hits or region in self.given:
                is_hit = region in self.hits
                words += f" {HIT if is_hit else GIVEN}"
                ink, fill = (
                    (svg.HIT_INK, svg.HIT_FILL) if is_hit else (svg.GIVEN_INK, svg.GIVEN_FILL)
                )
                width = svg.LETTER * len(words) + 8
                box = f'x="{x - width / 2:.0f}" y="{y - 15}" width="{width:.0f}" height="21"'
                yield f'<rect {box} rx="10" fill="{fill}" stroke="{ink}"/>'
            yield svg.text(x, y, words, "middle", ink)

    def _repr_html_(self) -> str:
        return self.picture()
