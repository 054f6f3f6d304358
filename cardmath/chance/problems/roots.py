"""The real roots of a polynomial. Sympy finds an interval for each, and halving closes in on it."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.chance.symbols import exactly

if TYPE_CHECKING:
    from sympy import Poly

Value = Fraction | float
BITS, LONGEST_DENOMINATOR = 90, 10**12


def real_roots(poly: "Poly", start: Value = -math.inf, end: Value = math.inf) -> list[Value]:
    """Each is a Fraction, or a float if no fraction is exactly right."""
    poly = poly.sqf_part().clear_denoms(convert=True)[1]
    factors = [*map(int, poly.all_coeffs())]
    if len(factors) == 2:
        return [root] if start <= (root := Fraction(-factors[1], factors[0])) <= end else []
    inf, sup = (None if math.isinf(x) else exactly(x) for x in (start, end))
    intervals = poly.intervals(inf=inf, sup=sup, sqf=True)
    return sorted(_root_in(factors, Fraction(low), Fraction(high)) for low, high in intervals)


def _root_in(factors: Sequence[int], low: Fraction, high: Fraction) -> Value:
    if low == high:
        return low
    scale = low.denominator * high.denominator
    below, above = int(low * scale), int(high * scale)
    # The low end may itself be another root, and then the slope says which side of 0 comes next.
    slopes = [power * each for power, each in enumerate(reversed(factors))][:0:-1]
    rises = (_scaled(factors, below, scale) or _scaled(slopes, below, scale)) < 0
    while (above - below) << BITS > min(abs(below), scale):
        middle, scale = below + above, 2 * scale
        is_past = (_scaled(factors, middle, scale) > 0) == rises
        below, above = (2 * below, middle) if is_past else (middle, 2 * above)
    simple = Fraction(below, scale).limit_denominator(LONGEST_DENOMINATOR)
    return simple if low < simple < high and not value_at(factors, simple) else below / scale


def value_at(factors: Sequence[int | Fraction], x: Fraction) -> Fraction:
    """By Horner's rule in whole numbers, which is far quicker than sympy's `eval`."""
    common = math.lcm(*(each.denominator for each in factors))
    whole = [each.numerator * (common // each.denominator) for each in factors]
    top, bottom = x.as_integer_ratio()
    return Fraction(_scaled(whole, top, bottom), common * bottom ** (len(whole) - 1))


def _scaled(factors: Sequence[int], top: int, bottom: int) -> int:
    """The value at top/bottom, times the power of `bottom` that makes it whole."""
    total, power = 0, 1
    for factor in factors:
        total, power = total * top + factor * power, power * bottom
    return total
