"""Numbers as people read them: percentages, decimals and fractions."""

import math
from decimal import Context
from fractions import Fraction

LONGEST_FRACTION = 10**18


def percent(chance: Fraction | float) -> str:
    """A percentage that shows 0% or 100% only when it is exactly that."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    gap = min(float(chance), float(1 - chance)) * 100
    if gap < 1e-6:
        return "<0.000001%" if float(chance) < 0.5 else ">99.999999%"
    places = max(1, 1 - math.floor(math.log10(gap) + 1e-6))
    return f"{float(chance) * 100:.{places}f}%"


def decimal(number: Fraction | float, places: int = 2) -> str:
    if isinstance(number, Fraction) and abs(number) >= 10**12:  # a float would make up its digits
        is_short = abs(number) <= LONGEST_FRACTION**2
        return str(round(number)) if is_short else scientific(number, 6)
    if number and -(10**-places) < number < 10**-places:
        return f"{float(number):.2g}" if float(number) else scientific(Fraction(number), 2)
    return f"{float(number):.{places}f}".rstrip("0").rstrip(".")


def significant(number: Fraction) -> str:
    return f"{float(number):.6g}"


def scientific(number: Fraction, digits: int) -> str:
    """Such as 1.23457e+4400, for a number of any size."""
    return f"{Context(prec=digits).divide(*number.as_integer_ratio()):.{digits - 1}e}"


def fraction(number: Fraction) -> str:
    """The fraction in full, unless it is too long to read."""
    is_short = max(abs(number.numerator), number.denominator) <= LONGEST_FRACTION**2
    return str(number) if is_short else scientific(number, 6)


def exactly(number: Fraction, rounded: str) -> str:
    """A fraction beside its rounded form, unless the fraction is too long to read."""
    if number.denominator == 1:
        return rounded
    if number.denominator > LONGEST_FRACTION or abs(number) > LONGEST_FRACTION:
        return f"≈ {rounded}"
    return f"{number} {'=' if _loses_nothing(number, rounded) else '≈'} {rounded}"


def _loses_nothing(number: Fraction, rounded: str) -> bool:
    if rounded[0] in "<>":
        return False
    return Fraction(rounded.rstrip("%")) == number * (100 if rounded.endswith("%") else 1)
