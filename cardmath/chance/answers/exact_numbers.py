"""An exact number is a Fraction where it can be, and otherwise a sympy formula."""

import math
import sys
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeGuard

from cardmath.arguments import as_fraction, is_number, is_symbolic
from cardmath.chance import symbols
from cardmath.chance.naming import written
from cardmath.chance.values import Formula
from cardmath.errors import SettingError
from cardmath.language import say

Exact = Any  # left open, as which of the two it is depends on what the user passed in
PRINTABLE_BITS = 14_000
LONGEST_FACTORED = 100  # bits. Sympy seeks square factors in a root, which takes long.
FURTHEST = 10**2_000
DIGITS = 50  # of an irrational number, where it has to be compared with fractions


class LongFraction(Fraction):
    """A fraction that prints, though Python refuses to print an int of more than 4,300 digits."""

    __slots__ = ()

    def __str__(self) -> str:
        return written(self)

    def __repr__(self) -> str:
        return f"Fraction({written(self.numerator)}, {written(self.denominator)})"


def printable(number: Fraction) -> Fraction:
    is_long = max(abs(number.numerator), number.denominator).bit_length() > PRINTABLE_BITS
    return LongFraction(number) if is_long and type(number) is Fraction else number


def is_formula(value: object) -> TypeGuard[Formula]:
    """Such as 1 − p or √2. Whoever made one has loaded sympy, so this never loads it."""
    sympy = sys.modules.get("sympy")
    if sympy is None or not isinstance(value, sympy.Expr):
        return False
    return not (isinstance(value, Rational) or value.is_Float)


def is_amount(value: object) -> bool:
    return is_number(value) or is_formula(value)


def as_exact(value: object) -> Exact:
    return value if is_formula(value) else as_fraction(value)


def nearly(value: object) -> Fraction:
    """The number itself, or if it is irrational, a fraction too close to tell from it."""
    if not is_formula(value) or value.free_symbols:
        return as_fraction(value)
    size = value.evalf(DIGITS)
    if size.is_Float and 0 < abs(size) * FURTHEST < 1:  # a far tail may have a billion zeros
        return Fraction(1 if size > 0 else -1, FURTHEST)
    if not (size.is_comparable and abs(size) < FURTHEST):
        raise SettingError(say("variable.no_value"))
    return Fraction(str(size))


def tidy(value: Exact) -> Exact:
    """A Fraction, or a formula in the shortest of its usual forms."""
    if isinstance(value, Fraction):
        return printable(value)
    value = symbols.tidy(value) if is_symbolic(value) else value
    return value if is_formula(value) else printable(as_fraction(value))


def square_root(value: Exact) -> Exact:
    import sympy

    if not is_formula(value) and value.denominator.bit_length() > LONGEST_FACTORED:
        root = Fraction(*map(math.isqrt, value.as_integer_ratio()))
        return root if root * root == value else sympy.sqrt(value, evaluate=False)
    return tidy(sympy.sqrt(value))
