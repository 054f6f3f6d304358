"""A formula followed by what it comes to: exactly, and then rounded."""

from fractions import Fraction

import sympy

from cardmath.chance.answers.exact_numbers import FURTHEST, nearly
from cardmath.chance.naming import as_decimal
from cardmath.chance.values import Formula
from cardmath.errors import SettingError
from cardmath.present import numerals
from cardmath.present.worked.formulas import (
    IRRATIONAL_DIGITS,
    InDecimals,
    fraction_of,
    is_rounded,
    reads_as_a_decimal,
    simplest,
    value_of,
)
from cardmath.present.worked.notation import Notation, is_long, write, write_roughly


def worked(formula: Formula, notation: Notation, value: Formula | None = None) -> str:
    """The formula and then its value, unless that would repeat it."""
    written = write(formula, notation)
    if isinstance(formula, sympy.Eq):
        return written
    value = value_of(formula) if value is None else value
    in_decimals, sign = formula.has(InDecimals), "="
    if value.free_symbols:
        shown = write(simplest(formula), notation)
    elif not value.is_Rational or is_rounded(formula):
        return written
    elif in_decimals and (digits := as_decimal(fraction_of(value))):
        shown = notation.digits(digits)
    elif is_long(fraction_of(value)) or (in_decimals and reads_as_a_decimal(value)):
        sign, shown = "≈", write_roughly(fraction_of(value), notation)
    else:
        shown = write(value, notation)
    return written if shown == written else written + notation.sign(sign) + shown


def concluded(formula: Formula, notation: Notation, value: Formula, is_chance: bool) -> str:
    """As `worked`, and then a percentage or a short decimal, unless that would repeat it."""
    text = worked(formula, notation, value)
    if value.free_symbols or (value.is_Integer and not is_rounded(formula)):
        return text
    if (size := fraction_of(value) if value.is_Rational else _approximately(value)) is None:
        return text
    if not value.is_Rational and abs(size) * FURTHEST <= 1:
        return text + notation.sign("≈") + "0"
    if not (value.is_Rational or is_chance):
        return text + notation.sign("≈") + notation.digits(_to_five_digits(size))
    if not (value.is_Rational or is_rounded(formula)):
        text += notation.sign("≈") + write_roughly(size, notation)
    rounded = numerals.percent(size) if is_chance else _as_a_decimal(size, is_rounded(formula))
    shown = notation.digits(rounded.rstrip("%")) + notation.words("%" if is_chance else "")
    is_said = "e" in rounded or text.split()[-1] == shown or notation.sign("≈") in text
    if rounded[0] in "<>" or (is_said and not is_chance):
        return text
    is_exact = value.is_Rational and "≈" not in numerals.exactly(size, rounded)
    return text + notation.sign("=" if is_exact else "≈") + shown


def _as_a_decimal(number: Fraction, is_rough: bool) -> str:
    """Two places, or four where they are exact or where two would make it look whole."""
    short = numerals.decimal(number)
    needs_more = as_decimal(number, 4) or "." not in short
    return numerals.decimal(number, 4) if needs_more and not is_rough else short


def _to_five_digits(number: Fraction) -> str:
    is_large = abs(number) >= 10**IRRATIONAL_DIGITS
    return (
        numerals.decimal(number, 0) if is_large else numerals.significant(number, IRRATIONAL_DIGITS)
    )


def in_short(formula: Formula, is_chance: bool = True) -> str:
    """For the last column of a table. It is empty for a formula with letters."""
    value = formula.doit()
    if (size := None if value.free_symbols else _approximately(value)) is None:
        return ""
    return numerals.percent(size) if is_chance else numerals.decimal(size)


def _approximately(value: Formula) -> Fraction | None:
    try:
        return nearly(value)
    except SettingError:  # it has no real value, or one that is far too large to write
        return None
