"""A wait for a sum that only rises to pass a bound. It needs no states.

The wait is longer than n exactly when the first n cards, in any order, fall short.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from operator import add

from cardmath.chance.chains.memories import RisingSum
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.time_limit import MOST_WORK

BITS_IN_A_MICROSECOND = 6_000
SHORT_WAIT = 150  # with replacement, the mean of a longer one comes far quicker than its table


@dataclass(frozen=True)
class Passing:
    """The deck has `copies[n]` cards that add n, and the wait ends at a sum of `goal`."""

    copies: Counter[int]
    goal: int
    replace: bool
    most_short: int  # the most cards that can fall short

    @property
    def longest(self) -> int | None:
        return None if self.replace and self.most_short > SHORT_WAIT else self.most_short + 1

    @property
    def width(self) -> int:
        size, cards = self.copies.total(), self.most_short
        return (
            1
            + (size**cards if self.replace else math.comb(size, min(cards, size // 2))).bit_length()
        )

    def going(self, steps: int) -> Iterator[tuple[int, int]]:
        """The ways that 0 cards, 1 card and so on fall short, each with all the ways."""
        size, whole = self.copies.total(), 1
        short = self._with_replacement() if self.replace else self._without_replacement()
        for cards in range(min(steps, self.most_short + 1) + 1):
            yield next(short, 0), whole
            whole *= size if self.replace else size - cards

    def _with_replacement(self) -> Iterator[int]:
        """`ways[i]` is for the sum that is i above the least that so many cards can have."""
        least, ways, room = min(self.copies), [1], self.goal
        while ways:
            yield sum(ways)
            room -= least
            longer = [0] * min(room, len(ways) + max(self.copies) - least)
            for adds, copies in self.copies.items():
                at, more = adds - least, ways if copies == 1 else [n * copies for n in ways]
                longer[at : at + len(ways)] = map(add, longer[at : at + len(ways)], more)
            ways = longer

    def _without_replacement(self) -> Iterator[int]:
        """`hands[n]` packs the hands of n cards into one long number, `width` bits for each sum."""
        width = self.width
        hands, kept = [1] + [0] * self.most_short, (1 << self.goal * width) - 1
        for adds, copies in self.copies.items():
            for cards in range(self.most_short, 0, -1):
                for taken in range(
                    1, min(copies, cards, (self.goal - 1) // adds if adds else cards) + 1
                ):
                    more = hands[cards - taken] << taken * adds * width & kept
                    hands[cards] += more * math.comb(copies, taken)
        # Modulo 2^width − 1, a packed polynomial is the sum of its coefficients.
        return (ways % (2**width - 1) * math.factorial(n) for n, ways in enumerate(hands))


def of(draw: DrawSpec, rising: RisingSum | None) -> Passing | None:
    """None for any other wait, and for one that is too large for this way."""
    if rising is None or rising.sign not in ">≥" or rising.settled_at < 1 or draw.is_symbolic:
        return None
    goal, copies = rising.settled_at, Counter[int]()
    for adds, count in zip(rising.adds, draw.copies, strict=True):
        copies[min(adds, goal)] += count
    if draw.replace:
        if copies[0]:  # then the wait has no longest length
            return None
        most_short = (goal - 1) // min(copies)
        bits = most_short * math.log2(draw.deck_size)
        work = most_short * goal * len(copies) * (0.03 + bits / 100_000)
        return Passing(copies, goal, True, most_short) if work < MOST_WORK else None
    most_short, room = 0, goal - 1
    for adds in sorted(copies):
        taken = min(copies[adds], room // adds) if adds else copies[adds]
        most_short, room = most_short + taken, room - taken * adds
    if most_short > MOST_DRAWN:
        return None
    passing = Passing(copies, goal, False, most_short)
    terms = most_short * sum(min(count, most_short) for count in copies.values())
    return passing if terms * goal * passing.width < MOST_WORK * BITS_IN_A_MICROSECOND / 2 else None
