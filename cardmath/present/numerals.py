"""Numbers as people read them: percentages, decimals and fractions.

Halves round away from zero, as schools teach. A float stands for the decimal that it prints as.
"""

import math
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Rational

LONGEST_FRACTION = 10**18


def rounded(number: Fraction | float, places: int) -> str:
    """The number with just so many places, trailing zeros included."""
    if _is_not_finite(number):
        return str(number)
    top, bottom = _exact(number).as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    digits = str(units).zfill(places + 1)
    sign = "-" if top < 0 and units else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def signed(number: Fraction | float, places: int) -> str:
    """Like `rounded`, with a plus before a gain."""
    written = rounded(number, places)
    return written if written.startswith("-") else f"+{written}"


def percent(chance: Fraction | float, places: int | None = None) -> str:
    """A percentage. Unless `places` is given, it shows 0% or 100% only when it is exactly that."""
    if places is None:
        if chance in (0, 1):
            return f"{int(chance) * 100}%"
        gap = min(float(chance), float(1 - chance)) * 100
        if gap < 1e-6:
            return "<0.000001%" if float(chance) < 0.5 else ">99.999999%"
        places = max(1, 1 - math.floor(math.log10(gap) + 1e-6))
    return rounded(chance if _is_not_finite(chance) else _exact(chance) * 100, places) + "%"


def decimal(number: Fraction | float, places: int = 2) -> str:
    if isinstance(number, Fraction) and abs(number) >= 10**12:
        is_short = abs(number) <= LONGEST_FRACTION**2
        return rounded(number, 0) if is_short else scientific(number, 6)
    if number and -(10**-places) < number < 10**-places:
        return significant(number, 2) if float(number) else scientific(Fraction(number), 2)
    written = rounded(number, places)
    return written.rstrip("0").rstrip(".") if places else written


def significant(number: Fraction | float, digits: int = 6) -> str:
    if _is_not_finite(number):
        return str(number)
    return f"{float(_to_digits(number, digits)):.{digits}g}"


def scientific(number: Fraction, digits: int) -> str:
    """Such as 1.23457e+4400, for a number of any size."""
    return f"{_to_digits(number, digits):.{digits - 1}e}"


def fraction(number: Fraction) -> str:
    """The fraction in full, unless it is too long to read."""
    is_short = max(abs(number.numerator), number.denominator) <= LONGEST_FRACTION**2
    return str(number) if is_short else scientific(number, 6)


def exactly(number: Fraction, shown: str) -> str:
    """A fraction beside its rounded form, unless the fraction is too long to read."""
    if number.denominator == 1:
        return shown
    if number.denominator > LONGEST_FRACTION or abs(number) > LONGEST_FRACTION:
        return f"≈ {shown}"
    return f"{number} {'=' if _loses_nothing(number, shown) else '≈'} {shown}"


def _loses_nothing(number: Fraction, shown: str) -> bool:
    if shown[0] in "<>":
        return False
    return Fraction(shown.rstrip("%")) == number * (100 if shown.endswith("%") else 1)


def _to_digits(number: Fraction | float, digits: int) -> Decimal:
    # Decimal takes seconds to read a very long int, so only the leading digits are handed to it.
    top, bottom = _exact(number).as_integer_ratio()
    shift = digits + 3 - int((top.bit_length() - bottom.bit_length()) * math.log10(2))
    leading = abs(top) * 10 ** max(shift, 0) // (bottom * 10 ** max(-shift, 0))
    context = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.scaleb(leading if top > 0 else -leading, -shift) if top else Decimal()


def _exact(number: Fraction | float) -> Fraction:
    if isinstance(number, Fraction):
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(repr(float(number)))


def _is_not_finite(number: Fraction | float) -> bool:
    return not isinstance(number, Rational) and not math.isfinite(number)
