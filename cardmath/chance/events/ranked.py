"""Gauges that read the cards as if they were sorted: the best few, and the longest straight."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.arguments import as_typed, is_number
from cardmath.chance.events.gauges import RunningGauge, WorthGauge
from cardmath.chance.values import Outcome
from cardmath.errors import SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from cardmath.chance.sampling import Ints, Marks

WIDEST_STRAIGHT = 2_000  # with more numbers than this, following the states is out of reach


class BestGauge(WorthGauge):
    """Adds up the `kept` highest cards, or the lowest.

    A state's lowest digit, which may be negative, is the sum. Above it are fields of bits: how
    many cards are held, and then how many of each mark, the best first.
    """

    def __init__(
        self, seen: Sequence[Outcome], columns: range, kept: int, is_highest: bool
    ) -> None:
        super().__init__(seen, columns)
        self.kept, self.is_highest = kept, is_highest
        self._reach = kept * max(map(abs, self.marks))
        self._base = 2 * self._reach + 1
        self._width = (2 * kept).bit_length()
        self._ranked = sorted(set(self.marks), reverse=is_highest)
        self._field = {mark: rank for rank, mark in enumerate(self._ranked, start=1)}

    def read(self, rows: "Ints") -> "Marks":
        from cardmath.chance.sampling.arrays import along_rows, sorted_rows

        marks = sorted_rows(self._marked(rows))
        return along_rows(
            "add", marks[:, -self.kept :] if self.is_highest else marks[:, : self.kept]
        )

    def add(self, state: int, mark: int, copies: int) -> int:
        held, total = divmod(state + self._reach, self._base)
        copies, width = min(copies, self.kept), self._width
        held += copies + (copies << width * self._field[mark])
        total += copies * mark
        while (extra := held % (1 << width) - self.kept) > 0:
            worst = (held.bit_length() - 1) // width
            dropped = min(extra, held >> width * worst)
            held -= dropped + (dropped << width * worst)
            total -= dropped * self._ranked[worst - 1]
        return held * self._base + total - self._reach

    def states(self, order: Sequence[int]) -> int:
        bulk = 1 + len(self.kinds) // 1_000  # a state with this many fields is slow to handle
        return math.comb(len(self.kinds) + self.kept, min(self.kept, len(self.kinds), 60)) * bulk

    def value(self, state: int) -> int | Fraction:
        return super().value((state + self._reach) % self._base - self._reach)


class StraightGauge(RunningGauge):
    """The most consecutive numbers. Their marks are consecutive too, and 0 is for no number.

    A state is three sets of bits: the longest straight so far, the marks of those that may
    still grow, and the marks that are closed.
    """

    counts_copies = False

    def _marks(self) -> list[int]:
        for kind in self.kinds:
            if kind is not None and not (is_number(kind) and as_typed(kind) % 1 == 0):
                raise SettingError(say("ranked.no_number", value=quoted(kind)))
        marks: dict[Outcome, int] = {None: 0}
        last = 0
        for number in sorted(kind for kind in self.kinds if kind is not None):
            last = marks[number] = last + (1 if int(number) - 1 in marks and last else 2)
        self._width = last + 1
        self._field = (1 << self._width) - 1
        used = set(marks.values()) - {0}
        self._numbers = int("".join("01"[mark in used] for mark in range(last, -1, -1)), 2)
        return [marks[kind] for kind in self.seen]

    def read(self, rows: "Ints") -> "Marks":
        import numpy as np

        from cardmath.chance.sampling.arrays import sorted_rows

        rises = np.diff(sorted_rows(self._marked(rows)), axis=1, prepend=0)
        numbers = np.cumsum(rises > 0, axis=1, dtype=np.int32)
        before = np.maximum.accumulate((numbers - 1) * (rises > 1), axis=1)
        return np.asarray((numbers - before).max(axis=1, initial=0))

    def add(self, state: int, mark: int, copies: int) -> int:
        return state | 1 << (self._width + mark) if mark else state

    def close(self, state: int, mark: int) -> int:
        width, longest = self._width, state & self._field
        held, closed = state >> width & self._field, state >> 2 * width | 1 << mark
        if held.bit_count() > longest:
            longest = max(longest, _longest_run(held))
        growing = self._numbers & ~closed
        while (wider := growing | (growing << 1 | growing >> 1) & held) != growing:
            growing = wider
        return longest | (held & growing | closed << width) << width

    def states(self, order: Sequence[int]) -> int:
        """A straight may grow wherever a mark that has come lies beside one that is not closed."""
        if self._width > WIDEST_STRAIGHT:
            return 1 << WIDEST_STRAIGHT
        last = {mark: at for at, mark in enumerate(order) if mark}
        size, started, closed, most = len(self.columns), 0, 0, 1
        for at, mark in enumerate(order):
            started |= 1 << mark
            closed |= (last.get(mark) == at) << mark
            coming = self._numbers & ~closed
            edges = (closed & coming << 1).bit_count() + (closed & coming >> 1).bit_count()
            blocks = sorted(map(len, f"{closed:b}".replace("0", " ").split()), reverse=True)
            ends = math.prod([min(block, size) + 1 for block in (blocks * 2)[:edges]])
            most = max(most, ends << (started & coming).bit_count())
        bulk = 1 + self._width // 500  # a state with this many bits is slow to handle
        answers = min(size, _longest_run(self._numbers)) // 2 + 1  # none is less than an end
        return bulk * min(1 << len(last), most * answers)

    def value(self, state: int) -> Outcome:
        return max(state & self._field, _longest_run(state >> self._width & self._field))


def _longest_run(bits: int) -> int:
    length = 0
    while bits:
        bits, length = bits & bits >> 1, length + 1
    return length
