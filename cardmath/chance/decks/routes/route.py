"""What every way of counting gives. Work is in steps of about a microsecond."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

WORK_FOR_A_BYTE = 0.025  # so that what is held at once stays under about 500 MB


class Counted(NamedTuple):
    """A table, with a column for each expression. The ways are in proportion to the chances."""

    columns: Sequence[Sequence[Any]]
    ways: Sequence[Any]

    @classmethod
    def of(cls, ways: Mapping[tuple[Any, ...], Any]) -> "Counted":
        return cls(list(zip(*ways, strict=True)), list(ways.values()))


class Route(NamedTuple):
    work: float
    count: Callable[[], Counted]


def product_work(bits: float, other_bits: float) -> float:
    """For multiplying two long numbers. Python's method gains only when both are very long."""
    short, long = sorted((bits + 30, other_bits + 30))
    return long * min(short, 24 * float(short**0.585)) / 600_000
