"""Sympy formulas that stay as a teacher writes them (3/51, not 1/17) until `doit()`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import sympy

from cardmath.chance.answers.distribution import PRINTABLE_BITS
from cardmath.chance.naming import as_decimal
from cardmath.present.numerals import scientific, significant

Formula = Any  # sympy ships no types


def number(value: Any) -> Formula:
    if isinstance(value, sympy.Basic):
        return value
    fraction = Fraction(value)
    return sympy.Rational(fraction.numerator, fraction.denominator)


class Rounded(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """A number that was measured or rounded, and so is written as a decimal."""


class InDecimals(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """An exact number that the problem gave as a decimal, and so is written as one."""


def chance(value: Fraction, in_decimals: bool) -> Formula:
    is_decimal = in_decimals and value.denominator > 1 and as_decimal(value)
    return InDecimals(number(value)) if is_decimal else number(value)


def carried(formula: Formula) -> Formula:
    """A formula's value, written as the formula's own numbers are, for use in the next step."""
    return chance(fraction_of(formula), formula.has(InDecimals))


class LongRational(sympy.Rational):  # type: ignore[misc]
    """Prints rounded, because Python refuses to print an int of more than 4,300 digits."""

    def _sympystr(self, printer: object) -> str:
        return f"≈ {scientific(Fraction(self.p, self.q), 15)}"

    def _latex(self, printer: object) -> str:
        digits, exponent = scientific(Fraction(self.p, self.q), 15).split("e")
        return rf"\approx {digits} \cdot 10^{{{int(exponent)}}}"


def value_of(formula: Formula) -> Formula:
    value = formula.doit()
    is_long = value.is_Rational and max(abs(value.p), value.q).bit_length() > PRINTABLE_BITS
    return LongRational(value.p, value.q) if is_long else value


def rounded(value: float) -> Formula:
    return Rounded(number(significant(value, 4)))


def is_rounded(formula: Formula) -> bool:
    return bool(formula.has(Rounded))


def fraction_of(formula: Formula) -> Fraction:
    value = formula.doit()
    return Fraction(int(value.p), int(value.q))


def choose(n: Any, k: Any) -> Formula:
    return sympy.binomial(number(n), number(k), evaluate=False)


def factorial(n: Any) -> Formula:
    return sympy.factorial(number(n), evaluate=False)


def power(base: Any, exponent: Any) -> Formula:
    if exponent == 1:
        return number(base)
    return sympy.Pow(number(base), number(exponent), evaluate=False)


def over(top: Any, bottom: Any) -> Formula:
    return sympy.Mul(number(top), power(bottom, -1), evaluate=False)


def times(factors: Iterable[Any]) -> Formula:
    return sympy.Mul(*map(number, factors), evaluate=False)


def plus(terms: Iterable[Any]) -> Formula:
    return sympy.Add(*map(number, terms), evaluate=False)


def minus(left: Any, right: Any) -> Formula:
    return plus([left, sympy.Mul(-1, number(right), evaluate=False)])
