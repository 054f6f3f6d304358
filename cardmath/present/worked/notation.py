"""Write a formula as plain text, LaTeX or HTML, just as it was built."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import sympy

from cardmath.chance.naming import as_decimal
from cardmath.chance.values import Formula
from cardmath.present import markup
from cardmath.present.numerals import decimal, scientific, significant
from cardmath.present.worked import tex
from cardmath.present.worked.formulas import (
    InDecimals,
    Joined,
    Known,
    Phi,
    Rounded,
    Sigma,
    fraction_of,
)


@dataclass(frozen=True)
class Notation:
    """Templates for writing a formula. Sympy's own printers would reorder and cancel."""

    words: Callable[[str], str]  # for a name or a sign, which may hold anything
    fraction: str
    binomial: str
    power: str
    index: str
    brackets: str
    root: str
    nth_root: str
    sigma: str
    is_stacked: bool  # a stacked fraction needs no brackets around its top and bottom

    def sign(self, sign: str) -> str:
        return f" {self.words(sign)} "

    def digits(self, number: object) -> str:
        """With a real minus sign, and 1.2e-05 as a power of ten."""
        size, _, exponent = str(number).partition("e")
        scale = self.sign("×") + self.power.format(10, int(exponent)) if exponent else ""
        return (size + scale).replace("-", self.words("−"))


TEXT = Notation(
    str, "{}/{}", "C({}, {})", "{}^{}", "{}_{}", "({})", "√{}", "{1}^(1/{0})",
    "Σ({} = {} … {}) {}", is_stacked=False,
)  # fmt: skip
LATEX = Notation(
    tex.in_math, r"\dfrac{{{}}}{{{}}}", r"\dbinom{{{}}}{{{}}}", "{{{}}}^{{{}}}", "{}_{{{}}}",
    r"\left({}\right)", r"\sqrt{{{}}}", r"\sqrt[{}]{{{}}}",
    r"{{\displaystyle\sum_{{{} = {}}}^{{{}}}}} {}", is_stacked=True,
)  # fmt: skip
HTML = Notation(
    markup.escape,
    '<span class="cm-fraction"><span>{}</span><span>{}</span></span>',
    '<span class="cm-binomial"><span>{}</span><span>{}</span></span>',
    "{}<sup>{}</sup>", "{}<sub>{}</sub>", "({})", '√<span class="cm-radicand">{}</span>',
    '<sup>{}</sup>√<span class="cm-radicand">{}</span>',
    '<span class="cm-sigma"><span>{2}</span><span>Σ</span><span>{0} = {1}</span></span> {3}',
    is_stacked=True,
)  # fmt: skip
MOST_TERMS = 8
LONGEST_ON_A_BOARD, LONGEST_FRACTION = 10**16, 10**14  # for a fraction, its top times its bottom
_LOWERED = str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉")
_GREEK = {code[1:]: letter for letter, code in tex.SIGNS.items() if letter.isalpha()}


def write(formula: Formula, notation: Notation) -> str:
    def inner(part: Formula, bracket: bool = False) -> str:
        text = write(part, notation)
        return notation.brackets.format(text) if bracket else text

    def raised(base: str, exponent: Formula) -> str:
        is_plain = notation.is_stacked or _is_bare(exponent)
        return notation.power.format(base, inner(exponent, not is_plain))

    formula = _look(formula)
    parts = formula.args
    if _is_quotient(formula):
        top, bottom = (
            inner(x, not (notation.is_stacked or _is_simple(x)))
            for x in (parts[0], parts[1].args[0])
        )
        return notation.fraction.format(
            f"({top})" if notation is TEXT and top[0] == "√" else top, bottom
        )
    if isinstance(formula, Rounded):
        return notation.digits(decimal(fraction_of(formula), places=8))
    if isinstance(formula, InDecimals):
        digits = as_decimal(fraction_of(formula))
        return notation.digits(digits) if digits else _write_rounded(fraction_of(formula), notation)
    if formula.is_Rational:
        return _write_number(fraction_of(formula), notation)
    if formula.is_Symbol:
        return _write_letter(formula.name, notation)
    if isinstance(formula, sympy.binomial):
        return notation.binomial.format(*map(inner, parts))
    if isinstance(formula, sympy.factorial):
        return inner(parts[0], not _is_bare(parts[0])) + "!"
    if isinstance(formula, sympy.Eq):
        return notation.sign("=").join(map(inner, parts))
    if isinstance(formula, Sigma):
        return notation.sigma.format(*map(inner, parts[1:]), inner(parts[0], parts[0].is_Add))
    if isinstance(formula, sympy.exp):
        return raised("e", parts[0])
    if formula.is_Pow and parts[1].is_Rational and parts[1].p == 1 < parts[1].q:
        inside = inner(parts[0], not (notation.is_stacked or _is_bare(parts[0])))
        if parts[1].q == 2:
            return notation.root.format(inside)
        return notation.nth_root.format(parts[1].q, inside)
    if formula.is_Pow:
        return raised(inner(parts[0], not _is_bare(parts[0])), parts[1])
    if _is_subtracted(formula):
        return notation.words("−") + inner(parts[1], _needs_brackets(parts[1]))
    if isinstance(formula, Joined) or (formula.is_Mul and len(parts) == 2 and _is_a_term(*parts)):
        factors = parts if formula.is_Mul else parts[0].args
        gap = " " if notation is LATEX else ""  # or \lambda and t would run together
        texts = [inner(x, _look(x).is_Add) for x in factors]
        if all(map(_can_be_joined, factors[1:])):
            return gap.join(texts)
        return notation.sign("×").join(texts)
    if formula.is_Mul:
        texts = [inner(part, _needs_brackets(part)) for part in parts]
        return _chain(texts, ["×"] * len(texts), notation)
    if formula.is_Add:
        signs = ["−" if _is_subtracted(part) else "+" for part in parts]
        terms = [part.args[1] if _is_subtracted(part) else part for part in parts[1:]]
        texts = [inner(parts[0]), *(inner(term, _needs_brackets(term)) for term in terms)]
        return _chain(texts, signs, notation)
    if not parts:
        return notation.words(
            {sympy.E: "e", sympy.pi: "π", sympy.oo: "∞"}.get(formula, str(formula))
        )
    name = "Φ" if isinstance(formula, Phi) else type(formula).__name__
    return notation.words(name) + notation.brackets.format(", ".join(map(inner, parts)))


def is_long(number: Fraction) -> bool:
    sides = abs(number.numerator), number.denominator
    return max(sides) > LONGEST_ON_A_BOARD or (sides[1] > 1 and math.prod(sides) > LONGEST_FRACTION)


def write_roughly(number: Fraction, notation: Notation) -> str:
    """To six digits. A near certainty is written as 1 less a little, or it would read as 1."""
    if 0 < 1 - number < 1e-6:
        return "1" + notation.sign("−") + write_roughly(1 - number, notation)
    is_ordinary = not number or 1e-4 < abs(number) < 1e5
    return notation.digits(significant(number) if is_ordinary else scientific(number, 6))


def _write_number(number: Fraction, notation: Notation) -> str:
    if is_long(number):
        return _write_rounded(number, notation)
    if number.denominator == 1:
        return notation.digits(number)
    return notation.words("−" if number < 0 else "") + notation.fraction.format(
        *abs(number).as_integer_ratio()
    )


def _write_rounded(number: Fraction, notation: Notation) -> str:
    text = write_roughly(number, notation)
    return notation.brackets.format(text) if text.startswith("1 ") else text


def _write_letter(name: str, notation: Notation) -> str:
    if indexed := re.fullmatch(r"([^\W\d_]+)_(-?\w+)", name):
        if notation is TEXT and indexed[2].lstrip("-").isdecimal():
            return indexed[1] + indexed[2].translate(_LOWERED)
        return notation.index.format(*(_write_letter(each, notation) for each in indexed.groups()))
    return notation.words(_GREEK.get(name, name))


def _chain(texts: Sequence[str], signs: Sequence[str], notation: Notation) -> str:
    pairs = list(zip(signs, texts, strict=True))
    if len(pairs) > MOST_TERMS:
        pairs[3:-1] = [(signs[3], notation.words("…"))]
    return pairs[0][1] + "".join(notation.sign(sign) + text for sign, text in pairs[1:])


def _look(formula: Formula) -> Formula:
    return _look(formula.args[0]) if isinstance(formula, Known) else formula


def _is_quotient(formula: Formula) -> bool:
    if not (formula.is_Mul and len(formula.args) == 2):
        return False
    return bool(formula.args[1].is_Pow and formula.args[1].args[1] == -1)


def _is_subtracted(term: Formula) -> bool:
    # `minus` makes these. A term that is -1 times a chance reads the same way.
    return bool(
        term.is_Mul and len(term.args) == 2 and term.args[0] == -1 and not _is_quotient(term)
    )


def _is_a_term(factor: Formula, rest: Formula) -> bool:
    """Such as 25p², which needs no times sign."""
    base = rest.args[0] if rest.is_Pow else rest
    is_plain = (factor.is_Integer and factor > 1) or isinstance(factor, InDecimals)
    return bool(is_plain and base.is_Symbol and _can_be_joined(rest))


def _can_be_joined(factor: Formula) -> bool:
    base = factor.args[0] if factor.is_Pow else factor
    if base.is_Symbol:
        return len(_GREEK.get(base.name, base.name)) == 1
    return bool(base.is_Add or isinstance(base, sympy.exp))


def _needs_brackets(part: Formula) -> bool:
    return bool(_look(part).is_Add or _is_negative(part))


def _is_negative(formula: Formula) -> bool:
    formula = _look(formula)
    is_a_number = formula.is_Rational or isinstance(formula, InDecimals | Rounded)
    return _is_subtracted(formula) or bool(is_a_number and formula.doit() < 0)


def _is_bare(formula: Formula) -> bool:
    """Whether it can stand in a power with no brackets."""
    formula = _look(formula)
    return _is_simple(formula) and not (
        _is_negative(formula) or formula.is_Function or formula.is_Pow
    )


def _is_simple(formula: Formula) -> bool:
    formula = _look(formula)
    if formula.is_Rational or isinstance(formula, InDecimals):
        text = write(formula, TEXT)
        return text[0] == "(" or not {" ", "/"} & set(text)
    return bool(
        formula.is_Symbol
        or formula.is_Function
        or formula.is_Pow
        or isinstance(formula, Rounded | Phi)
    )
