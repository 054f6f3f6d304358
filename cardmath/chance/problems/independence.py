"""That two events are independent is no linear fact, but it often comes down to some."""

import math
from collections.abc import Sequence
from fractions import Fraction

from cardmath.chance.problems.facts import Fact, Region, Table, chance_in, fixed

Way = list[Fact]


def ways_to_be_independent(
    tables: Sequence[Table], first: Region, second: Region
) -> list[Way] | None:
    """The events are independent in just those tables that fit all the facts of some way.

    It gives None if linear facts cannot say so.
    """
    everything = frozenset(range(len(tables[0])))
    pairs = ((first, second), (second, first))
    for event, other in pairs:
        if (value := fixed(tables, event)) is not None:
            return [[_derived(event, value, other)]]
    for event, other in pairs:
        for side in (other, everything - other):
            if (value := fixed(tables, event, side)) is not None:
                # What never happens is independent of anything, whatever the chance given it.
                usual = [_derived(event, value), _derived(event, value, other)]
                return [usual, [_derived(side, Fraction())]]
    return _along_a_line(
        tables, [first & second, first - second, second - first, everything - first - second]
    )


def _derived(region: Region, value: Fraction, within: Region | None = None) -> Fact:
    return Fact(None, region, within, value, is_from_independence=True)


def _along_a_line(tables: Sequence[Table], quarters: Sequence[Region]) -> list[Way] | None:
    """Where one number fills the whole table, independence is a quadratic equation in it."""
    start, *between, end = sorted({tuple(chance_in(t, q) for q in quarters) for t in tables})
    moves = [b - a for a, b in zip(start, end, strict=True)]
    lead = next(place for place, move in enumerate(moves) if move)

    def at(share: Fraction) -> tuple[Fraction, ...]:
        return tuple(a + share * move for a, move in zip(start, moves, strict=True))

    def gap(share: int) -> Fraction:
        both, only_first, only_second, neither = at(Fraction(share))
        return both * neither - only_first * only_second

    if any(at((point[lead] - start[lead]) / moves[lead]) != point for point in between):
        return None
    shares = _roots((gap(1) + gap(-1)) / 2 - gap(0), (gap(1) - gap(-1)) / 2, gap(0))
    if shares is None:
        return None
    return [[_derived(quarters[lead], at(share)[lead])] for share in shares]


def _roots(a: Fraction, b: Fraction, c: Fraction) -> set[Fraction] | None:
    """Of ax² + bx + c. None if every number is one, or if those from 0 to 1 are no fractions."""
    if not a:
        return {-c / b} if b else set() if c else None
    square = b * b - 4 * a * c
    if square < 0:
        return set()
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    if root**2 == square:
        return {(-b + sign * root) / (2 * a) for sign in (1, -1)}
    has_one = c * (a + b + c) < 0 or (a * c > 0 and 0 < -b / (2 * a) < 1)
    return None if has_one else set()
