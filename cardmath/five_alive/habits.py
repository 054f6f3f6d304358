"""How people play 5 Alive: the small model that the reading and the coach rest on.

An opponent has one of a few styles, and you do not know which. Of the kinds that fit, they pick
one in proportion to how eager they are to be rid of it, except when they slip and pick any.
The reading also allows that they are saving a card, so passing it over again proves little more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cardmath.arguments import check_number, clamped_chance
from cardmath.five_alive.rules.cards import CARDS, Card

LEAST_SLIP = 1e-4  # nothing that a player chooses is ever quite impossible
NEARLY_OUT = 2  # an opponent with this few cards is about to go out, and must be held back
FAR_BEHIND = 3  # this many cards more than the leader make a redeal worth playing
PLENTY_OF_ROOM = 8  # this far under the limit, no number can reach it

# Each group of wilds, in the order in which an orderly player spends them.
ATTACKS = (Card.DRAW_TWO, Card.DRAW_ONE, Card.SET_LIMIT)
PASSES = (Card.PASS, Card.REVERSE, Card.SKIP)
RESETS = (Card.BOMB, Card.SET_TEN, Card.SET_ZERO, Card.REDEAL)
BRAKES = (Card.DRAW_TWO, Card.DRAW_ONE, Card.BOMB)
# The `steady` bot plays the first of these that it can.
STEADY_ORDER = (*CARDS[7:0:-1], *ATTACKS, *PASSES, Card.ZERO, *RESETS)


class Moment(NamedTuple):
    """What everyone can see of the table, as far as a style cares."""

    is_urgent: bool  # another player is nearly out
    is_behind: bool
    room: int  # how far the total is under the limit, up to `PLENTY_OF_ROOM`


MOMENTS = tuple(map(Moment._make, product((False, True), (False, True), range(PLENTY_OF_ROOM + 1))))


def moment_of(seat: int, sizes: Sequence[int], room: int) -> int:
    """The place in `MOMENTS` of a seat's turn."""
    fewest = min((n for other, n in enumerate(sizes) if n and other != seat), default=0)
    pressure = 2 * (fewest <= NEARLY_OUT) + (sizes[seat] >= fewest + FAR_BEHIND)
    return pressure * (PLENTY_OF_ROOM + 1) + min(room, PLENTY_OF_ROOM)


@dataclass(frozen=True)
class Style:
    """One way to play. Eagerness is measured against a pass's, which is 1."""

    name: str = "yours"
    share: float = 1.0  # how common it is, beside the other styles
    zero: float = 1.0  # their eagerness to play a 0
    one: float = 100.0  # and a 1
    step: float = 10.0  # each higher number is this many times more eagerly played
    attack: float = 1.0  # +1, +2 and =21
    reset: float = 1.0  # the wilds that lower the total
    slip: float = 0.03  # how often they pick any card that fits
    order: float = 1.0  # in each group of wilds, one is this many times more eager than the next
    squeeze: float = 1.0  # a number that reaches the limit is this many times more eager
    brakes: float = 0.0  # +2, +1 and a bomb on a player nearly out, beside their favourite card
    evens_out: float = 0.0  # a redeal when they are far behind, beside their favourite card
    is_learnt: bool = False  # playouts use the learnt player, and a reading the other fields
    saves: float = 0.0  # the chance that they keep a kind of wild, or their 0s, for last

    def __post_init__(self) -> None:
        for name in ("share", "zero", "one", "attack", "reset", "squeeze"):
            check_number(name, getattr(self, name), 1e-9, 1e9)
        for name in ("step", "order"):
            check_number(name, getattr(self, name), 0.01, 100)
        for name in ("brakes", "evens_out"):
            check_number(name, getattr(self, name), 0, 1e9)
        for name in ("slip", "saves"):
            object.__setattr__(self, name, clamped_chance(getattr(self, name)))
            check_number(name, getattr(self, name), 0, 1)


@lru_cache(maxsize=4096)
def eagerness(style: Style, moment: Moment) -> tuple[float, ...]:
    """For each of `CARDS`, how eager this style is to play it. A card that does not fit has 0."""
    eager = {Card.ZERO: style.zero}
    for number in range(1, 8):
        squeeze = style.squeeze if number == moment.room else 1
        eager[CARDS[number]] = style.one * style.step ** (number - 1) * squeeze
    for group, first in ((ATTACKS, style.attack), (PASSES, 1.0), (RESETS, style.reset)):
        eager |= {card: first / style.order**place for place, card in enumerate(group)}
    eager |= dict.fromkeys(CARDS[moment.room + 1 : 8], 0.0)
    favourite = max(eager.values())
    if moment.is_behind:
        eager[Card.REDEAL] += style.evens_out * favourite
    for place, card in enumerate(BRAKES if moment.is_urgent else ()):
        eager[card] += style.brakes * favourite / style.order**place
    return tuple(float(eager[card]) for card in CARDS)


STYLES = (
    Style(
        "orderly",
        share=0.11,
        zero=1e-5,
        one=2e6,
        step=40,
        attack=6e4,
        reset=2e-7,
        slip=0.005,
        order=40,
        brakes=1e7,
        evens_out=100,
    ),
    Style(
        "sharp",
        share=0.3,
        zero=0.21,
        one=38,
        step=1.2,
        attack=0.35,
        reset=0.25,
        slip=0.14,
        order=1.4,
        squeeze=6.7,
        brakes=0.48,
        evens_out=0.015,
        is_learnt=True,
        saves=0.02,
    ),
    Style(
        "thrifty",
        share=0.11,
        zero=0.1,
        one=500,
        step=20,
        attack=10,
        reset=0.01,
        slip=0.04,
        brakes=3,
        saves=0.02,
    ),
    Style("hoarder", share=0.1, one=300, step=20, slip=0.02, saves=0.02),
    Style("zero_first", share=0.1, zero=50, one=2_000, step=30, slip=0.02, saves=0.02),
    Style("attacker", share=0.06, zero=3, one=30, step=5, attack=1e7, slip=0.08, saves=0.03),
    Style("casual", share=0.11, zero=2, one=30, step=3, slip=0.3, saves=0.03),
    Style("low_first", share=0.04, zero=30, one=30_000, step=0.3, slip=0.05, saves=0.1),
    Style("spender", share=0.03, zero=0.05, one=0.05, step=1.2, slip=0.1, saves=0.2),
    Style("careless", share=0.04, slip=1.0, saves=0.2),
)
PLAIN_STYLES = tuple(style for style in STYLES if not style.is_learnt)
