"""What every way of counting gives. Work is in steps of about a microsecond."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardmath.chance.values import Count, Outcome
from cardmath.time_limit import work_limit

MOST_BYTES = work_limit(600_000_000)


class Counted(NamedTuple):
    """A table, with a column for each expression. The ways are in proportion to the chances."""

    columns: Sequence[Sequence[Outcome]]
    ways: Sequence[Count]

    @classmethod
    def of(cls, ways: Mapping[tuple[Outcome, ...], Count]) -> "Counted":
        return cls(list(zip(*ways, strict=True)), list(ways.values()))


class Route(NamedTuple):
    work: float
    follow: Callable[[], Counted]


def if_it_fits(work: float, held_bytes: float) -> float:
    return work if held_bytes <= MOST_BYTES else math.inf


def product_work(bits: float, other_bits: float) -> float:
    """For multiplying two long numbers. Python's method gains only when both are very long."""
    short, long = sorted((bits + 30, other_bits + 30))
    return long * min(short, 24 * float(short**0.585)) / 600_000
