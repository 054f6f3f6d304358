"""A formula followed by what it comes to: exactly, and then rounded."""

from fractions import Fraction

import sympy

from cardmath.chance.naming import as_decimal
from cardmath.present import numerals
from cardmath.present.worked.formulas import (
    LONGEST_IN_DECIMALS,
    Formula,
    InDecimals,
    is_rounded,
    simplest,
    value_of,
)
from cardmath.present.worked.notation import Notation, is_long, write, write_roughly


def worked(formula: Formula, notation: Notation, value: Formula = None) -> str:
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
    elif in_decimals and (digits := as_decimal(Fraction(value))):
        shown = digits
    elif is_long(Fraction(value)) or (in_decimals and value.q > LONGEST_IN_DECIMALS):
        sign, shown = "≈", write_roughly(Fraction(value), notation)
    else:
        shown = write(value, notation)
    return written if shown == written else written + notation.sign(sign) + shown


def concluded(formula: Formula, notation: Notation, value: Formula, is_chance: bool) -> str:
    """As `worked`, and then a percentage or a short decimal, unless that would repeat it."""
    text = worked(formula, notation, value)
    if value.free_symbols or (value.is_Integer and not is_rounded(formula)):
        return text
    if not value.is_Rational and not _approximately(value):
        return text
    size = Fraction(value) if value.is_Rational else _approximately(value)
    if not value.is_Rational and not (is_chance and is_rounded(formula)):
        text += notation.sign("≈")
        if not is_chance:
            return text + numerals.decimal(size, 4)
        text += write_roughly(size, notation)
    rounded = numerals.percent(size) if is_chance else numerals.decimal(size)
    if rounded[0] in "<>" or (not is_chance and (text.endswith(rounded) or "e" in rounded)):
        return text
    is_exact = value.is_Rational and "≈" not in numerals.exactly(size, rounded)
    return text + notation.sign("=" if is_exact else "≈") + notation.words(rounded)


def in_short(formula: Formula, is_chance: bool = True) -> str:
    """For the last column of a table. It is empty for a formula with letters."""
    value = formula.doit()
    if value.free_symbols:
        return ""
    size = Fraction(value) if value.is_Rational else _approximately(value)
    return numerals.percent(size) if is_chance else numerals.decimal(size)


def _approximately(value: Formula) -> Fraction:
    """It is 0 where there is no real value, or where a far tail cancels past all precision."""
    size = value.evalf(30, maxn=400, chop=False)
    return Fraction(sympy.Rational(size)) if size.is_Float and size.is_comparable else Fraction()
