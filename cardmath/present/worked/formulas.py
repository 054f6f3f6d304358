"""Sympy formulas that stay as a teacher writes them (3/51, not 1/17) until `doit()`."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Self

import sympy

from cardmath.chance.answers.exact_numbers import PRINTABLE_BITS, is_formula
from cardmath.chance.naming import as_decimal
from cardmath.chance.values import Formula as Formula, Numeric
from cardmath.present.numerals import scientific, significant

LONGEST_IN_DECIMALS = 10**6  # where the problem is in decimals, a longer denominator is rounded
IRRATIONAL_DIGITS = 5
HIGHEST_SIMPLIFIED, MOST_SIMPLIFIED = 12, 400  # in a power, and in operations


def number(value: Any) -> Formula:
    """Sympy's own expression as it is, and a number or its digits as a rational."""
    is_sympys = isinstance(value, sympy.Basic)
    formula: Formula = value if is_sympys else _rational(*Fraction(value).as_integer_ratio())
    return formula


def _unevaluated(kind: Callable[..., Formula], *parts: Numeric) -> Formula:
    return kind(*map(number, parts), evaluate=False)


def _rational(top: int, bottom: int) -> Formula:
    """They must be in lowest terms."""
    if bottom == 1 or max(abs(top), bottom).bit_length() <= PRINTABLE_BITS:
        short: Formula = sympy.Rational(top, bottom)
        return short
    long: Formula = sympy.Expr.__new__(LongRational)  # its constructor takes seconds to reduce it
    long.p, long.q = top, bottom
    return long


class Rounded(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """A number that was measured or rounded, and so is written as a decimal."""


class InDecimals(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """An exact number in a problem that is given in decimals, and so is written as one."""


class Joined(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """A product that is written with no times signs, such as 3p²(1 − p)."""


class Phi(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """The area under the standard normal curve, up to a z."""

    def doit(self, **hints: object) -> Formula:
        area: Formula = sympy.erfc(-self.args[0].doit() / sympy.sqrt(2)) / 2
        return area


class _Look(sympy.Expr):  # type: ignore[misc]
    args: tuple[Formula, ...]
    is_commutative = True

    def __new__(cls, *args: Numeric, evaluate: bool = False) -> Self:
        look: Self = super().__new__(cls, *map(number, args))
        return look


class Sigma(_Look):
    """A term, a letter, and its first and last values. It is only written, inside a `Known`."""


class Known(_Look):
    """Written as its first argument, with its second as its value. A third is where it is from."""

    def doit(self, **hints: object) -> Formula:
        return self.args[1].doit()

    @property
    def free_symbols(self) -> set[Formula]:
        return self.args[1].free_symbols


def chance(value: Any, in_decimals: bool) -> Formula:
    """A number in the problem's own style, or a sympy expression in a teacher's order."""
    if isinstance(value, sympy.Basic) and not value.is_Rational:
        return _in_order(value, in_decimals)
    value = Fraction(value)
    is_decimal = in_decimals and value.denominator > 1 and as_decimal(value)
    return InDecimals(number(value)) if is_decimal else number(value)


def given_chance(value: Numeric, in_decimals: bool) -> Formula:
    """As `chance`, but one that is irrational, such as an area under a curve, is rounded."""
    if is_formula(value) and not value.free_symbols:
        return carried(value)
    return chance(value, in_decimals)


def _in_order(value: Formula, in_decimals: bool) -> Formula:
    """Sympy keeps n + 4 as 4 + n, and p²(3 − 2p) as −p²(2p − 3)."""

    def tidy(part: Formula) -> Formula:
        return chance(part, in_decimals)

    if value.is_Add:
        terms = value.as_ordered_terms()
        if terms[0].could_extract_minus_sign():
            terms.sort(key=lambda term: term.could_extract_minus_sign())
        return plus(
            times([-1, tidy(-x)]) if x.could_extract_minus_sign() else tidy(x) for x in terms
        )
    if not (value.is_Mul or value.is_Pow):
        return value
    scale, factors = value.as_coeff_mul()
    above, below = [], []
    for base, exponent in (each.as_base_exp() for each in factors):
        if base.is_Add and exponent.is_Integer and _reads_backwards(base, exponent, scale):
            base, scale = -base, scale * (-1) ** exponent
        if base == sympy.E:
            above.append(exp(tidy(exponent)))
        elif exponent.is_negative and exponent.is_number:
            below.append(power(tidy(base), -exponent))
        else:
            above.append(power(tidy(base), chance(exponent, False)))
    size = abs(scale)
    top, bottom = (tidy(size), 1) if tidy(size).has(InDecimals) else size.as_numer_denom()
    sides = [_joined(number(n), side) for n, side in ((top, above), (bottom, below))]
    whole = sides[0] if sides[1] == 1 else over(*sides)
    return times([-1, whole]) if scale < 0 else whole


def _reads_backwards(base: Formula, exponent: Formula, scale: Formula) -> bool:
    """Whether p − 1 should be 1 − p: it clears a minus sign, or it is a chance's even power."""
    if exponent % 2:
        return bool(scale < 0 and any(term.could_extract_minus_sign() for term in base.args))
    is_a_chance = all(letter.name[0] in "pq" for letter in base.free_symbols)
    return bool(is_a_chance and base.as_coeff_Add()[0] < 0)


def _joined(scale: Formula, factors: list[Formula]) -> Formula:
    factors = sorted(
        factors, key=lambda each: (each.has(sympy.Add, sympy.exp), str(each).strip("("))
    )
    factors = factors if scale == 1 else [scale, *factors]
    return Joined(times(factors)) if len(factors) > 1 else times(factors)


def carried(formula: Formula) -> Formula:
    """A formula's value, written as the formula's own numbers are, for use in the next step."""
    if formula.is_Atom or isinstance(formula, InDecimals):
        return formula
    value, in_decimals = formula.doit(), formula.has(InDecimals)
    if value.free_symbols:
        look = simplest(formula)
    elif not value.is_Rational:
        look = rounded(float(value), IRRATIONAL_DIGITS)
    elif in_decimals and reads_as_a_decimal(value):
        look = InDecimals(value)
    else:
        look = chance(value, in_decimals)
    return Known(look, value, formula)


def reads_as_a_decimal(value: Formula) -> bool:
    """Where a problem is in decimals, 18/67 stays a fraction, but 81/1024 does not."""
    return bool(value.q > LONGEST_IN_DECIMALS or (value.q > 1 and 10**20 % value.q == 0))


def simplest(formula: Formula) -> Formula:
    """The shortest way to write a formula with letters, which may be the formula itself."""
    value = value_of(formula)
    powers = (each.exp for each in value.atoms(sympy.Pow))
    is_plain = all(each.is_Integer and abs(each) <= HIGHEST_SIMPLIFIED for each in powers)
    is_plain = is_plain and not (formula.has(Sigma) or value.has(sympy.Function))
    if not is_plain or value.count_ops() > MOST_SIMPLIFIED:
        return formula
    forms = [sympy.factor(value), *([sympy.expand(value)] if value.is_polynomial() else [])]
    return min([formula, *(chance(each, formula.has(InDecimals)) for each in forms)], key=_length)


def _length(formula: Formula) -> int:
    """About how many numbers, letters and signs are written."""
    if isinstance(formula, Known | InDecimals):
        return _length(formula.args[0])
    if isinstance(formula, Joined):
        return sum(map(_length, formula.args[0].args))
    parts = [part for part in formula.args if part != -1]
    return max(1, sum(map(_length, parts)) + len(parts) - 1 + 2 * formula.is_Function)


def in_full(formula: Formula) -> Formula:
    """The formula with the working of each `carried` value in its place."""
    if isinstance(formula, Known):
        return in_full(formula.args[2]) if formula.args[2:] else formula
    if not formula.has(Known):
        return formula
    parts = map(in_full, formula.args)
    is_inert = isinstance(formula, sympy.Tuple | sympy.UnevaluatedExpr)
    return formula.func(*parts) if is_inert else formula.func(*parts, evaluate=False)


def summed(
    term: Formula, letter: str | Formula, low: Numeric, high: Numeric, value: Numeric
) -> Formula:
    """One Σ, which is never expanded, as its value is known."""
    letter = sympy.Symbol(letter) if isinstance(letter, str) else letter
    return Known(Sigma(term, letter, low, high), value)


def named(text: str, value: Numeric) -> Formula:
    """A value that is written as its name, such as "P(X ≤ 3)"."""
    return Known(sympy.Symbol(text), value)


def phi(z: Numeric) -> Formula:
    return Phi(number(z))


def exp(exponent: Numeric) -> Formula:
    return _unevaluated(sympy.exp, exponent)


def root(value: Numeric, degree: int = 2) -> Formula:
    return power(value, Fraction(1, degree))


class LongRational(sympy.Rational):  # type: ignore[misc]
    """Prints rounded, because Python refuses to print an int of more than 4,300 digits."""

    def _sympystr(self, printer: object) -> str:
        return f"≈ {scientific(Fraction(self), 15)}"

    def _latex(self, printer: object) -> str:
        digits, exponent = scientific(Fraction(self), 15).split("e")
        return rf"\approx {digits} \cdot 10^{{{int(exponent)}}}"


def value_of(formula: Formula) -> Formula:
    value = formula.doit()
    if not value.is_Rational:
        return value.replace(sympy.binomial, _multiplied_out)
    return _rational(value.p, value.q)


def _multiplied_out(n: Formula, k: Formula) -> Formula:
    ways: Formula = sympy.binomial(n, k)
    return sympy.expand_func(ways) if k.is_Integer else ways


def rounded(value: float, digits: int = 4) -> Formula:
    return Rounded(number(significant(value, digits)))


def is_rounded(formula: Formula) -> bool:
    return bool(formula.has(Rounded))


def fraction_of(formula: Any) -> Fraction:
    """The value of one that is rational."""
    return Fraction(formula.doit())


def all_known(formulas: Iterable[Formula | None]) -> list[Formula]:
    """All of them, or none if one is missing."""
    given = list(formulas)
    known = [each for each in given if each is not None]
    return known if len(known) == len(given) else []


def choose(n: Numeric, k: Numeric) -> Formula:
    return _unevaluated(sympy.binomial, n, k)


def factorial(n: Numeric) -> Formula:
    return _unevaluated(sympy.factorial, n)


def power(base: Numeric, exponent: Numeric) -> Formula:
    return number(base) if exponent == 1 else _unevaluated(sympy.Pow, base, exponent)


def over(top: Numeric, bottom: Numeric) -> Formula:
    return times([top, power(bottom, -1)])


def times(factors: Iterable[Numeric]) -> Formula:
    return _unevaluated(sympy.Mul, *factors)


def plus(terms: Iterable[Numeric]) -> Formula:
    return _unevaluated(sympy.Add, *terms)


def minus(left: Numeric, right: Numeric) -> Formula:
    return plus([left, times([-1, right])])
