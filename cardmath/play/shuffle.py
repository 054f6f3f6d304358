"""The one random generator behind every game. It is part of the save format: never change it."""

import secrets
import struct
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from cardmath.arguments import checked_seed

Item = TypeVar("Item")
MASK = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15
FIRST_MIX, SECOND_MIX = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Stream(IntEnum):
    """Separate streams, so that a race or a bot's choice never moves the cards."""

    CARDS = 0
    RACE = 1
    BOT = 2
    UNSEEN = 3  # for a game that is dealt from a position


def mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * FIRST_MIX & MASK
    bits = (bits ^ bits >> 27) * SECOND_MIX & MASK
    return bits ^ bits >> 31


def derive(seed: int, branch: int) -> int:
    """An unrelated seed for each `branch` of `seed`."""
    return mix((mix(seed) + (branch + 1) * GOLDEN) & MASK)


def seed_or_random(seed: object) -> int:
    checked = checked_seed(seed)
    return secrets.randbits(64) if checked is None else checked


class SplitMix64:
    """Steele, Lea and Flood's generator: 64 bits of state, and the same on every Python."""

    def __init__(self, state: int) -> None:
        self.state = state

    def next(self) -> int:
        self.state = (self.state + GOLDEN) & MASK
        return mix(self.state)

    def below(self, bound: int) -> int:
        """From 0 to `bound - 1`. The bias is under `bound` parts in 4 billion."""
        return (self.next() >> 32) * bound >> 32

    def shuffle(self, items: list[Item]) -> None:
        """Fisher and Yates's, from the last item down."""
        lasts = range(len(items) - 1, 0, -1)
        for last, high_half in zip(lasts, self._high_halves(len(lasts)), strict=True):
            other = high_half * (last + 1) >> 32
            items[last], items[other] = items[other], items[last]

    def _high_halves(self, count: int) -> tuple[int, ...]:
        """The top 32 bits of the next `count` numbers.

        This is `mix` on all of them at once, side by side in one long integer, for speed.
        """
        ones, steps, masks, layout = _lanes(count)
        bits = (self.state * ones + steps) & masks
        bits = ((bits ^ bits >> 30) & masks) * FIRST_MIX & masks
        bits = ((bits ^ bits >> 27) & masks) * SECOND_MIX & masks
        self.state = (self.state + count * GOLDEN) & MASK
        return layout.unpack((bits ^ bits >> 31).to_bytes(layout.size, "little"))


@lru_cache(maxsize=128)
def _lanes(count: int) -> tuple[int, int, int, struct.Struct]:
    """Each number has a lane of 128 bits, so that a product never spills into the next."""
    ones = sum(1 << 128 * lane for lane in range(count))
    steps = sum((lane + 1) * GOLDEN << 128 * lane for lane in range(count))
    return ones, steps, ones * MASK, struct.Struct("<" + "4xI8x" * count)
