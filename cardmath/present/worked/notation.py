"""Write a formula as plain text, LaTeX or HTML, just as it was built."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import sympy

from cardmath.chance.naming import as_decimal
from cardmath.present.numerals import LONGEST_FRACTION, decimal, scientific, significant
from cardmath.present.worked.formulas import Formula, InDecimals, Rounded, fraction_of, is_rounded


@dataclass(frozen=True)
class Notation:
    """Templates for writing a formula. Sympy's own printers would reorder and cancel."""

    atom: str
    sign: Callable[[str], str]
    fraction: str
    binomial: str
    power: str
    brackets: str
    row: str
    is_stacked: bool  # a stacked fraction needs no brackets around its top and bottom
    root: str = "√({})"


_LATEX_SIGNS = {"×": r"\cdot", "−": "-", "…": r"\cdots", "≈": r"\approx", "%": r"\%"}
_LATEX_SIGNS |= {"≥": r"\ge", "≤": r"\le"}
TEXT = Notation(
    "{}", lambda sign: sign if sign == "%" else f" {sign} ",
    "{}/{}", "C({}, {})", "{}^{}", "({})", "{}", is_stacked=False,
)  # fmt: skip
LATEX = Notation(
    "{}", lambda sign: f" {_LATEX_SIGNS.get(sign, sign)} ",
    r"\dfrac{{{}}}{{{}}}", r"\dbinom{{{}}}{{{}}}", "{{{}}}^{{{}}}", r"\left({}\right)", "{}",
    is_stacked=True, root=r"\sqrt{{{}}}",
)  # fmt: skip
HTML = Notation(
    "{}", TEXT.sign,
    '<span class="cm-fraction"><span>{}</span><span>{}</span></span>',
    '<span class="cm-binomial"><span>{}</span><span>{}</span></span>',
    "{}<sup>{}</sup>", "({})", "{}", is_stacked=True,
)  # fmt: skip
MOST_TERMS = 8
LONGEST_ON_A_BOARD, LONGEST_IN_DECIMALS = 10**12, 10**6  # a longer denominator is rounded away


def write(formula: Formula, notation: Notation) -> str:
    def inner(part: Formula, bracket: bool) -> str:
        text = write(part, notation)
        return notation.brackets.format(text) if bracket else text

    if _is_quotient(formula):
        top, bottom = formula.args[0], formula.args[1].args[0]
        flat = not notation.is_stacked
        return notation.fraction.format(
            inner(top, flat and not _is_simple(top)), inner(bottom, flat and not _is_simple(bottom))
        )
    if isinstance(formula, Rounded):
        return notation.atom.format(decimal(fraction_of(formula), places=8))
    if isinstance(formula, InDecimals):
        return notation.atom.format(as_decimal(fraction_of(formula)))
    if formula.is_Rational:
        return _write_number(formula, notation)
    if formula.is_Symbol:
        return notation.atom.format(formula.name)
    if isinstance(formula, sympy.binomial):
        return notation.binomial.format(*(write(part, notation) for part in formula.args))
    if isinstance(formula, sympy.factorial):
        return inner(formula.args[0], not _is_simple(formula.args[0])) + "!"
    if formula.is_Pow:
        base, exponent = formula.args
        if exponent == sympy.S.Half:
            return notation.root.format(write(base, notation))
        plain_base = _is_simple(base) and not _is_negative(base) and not base.is_Function
        return notation.power.format(
            inner(base, not plain_base),
            inner(exponent, not (notation.is_stacked or _is_simple(exponent))),
        )
    if formula.is_Mul and len(formula.args) == 2 and _is_a_term(*formula.args):
        return notation.row.format("".join(write(part, notation) for part in formula.args))
    if formula.is_Mul:
        factors = [inner(part, part.is_Add or _is_negative(part)) for part in formula.args]
        return _chain(factors, ["×"] * len(factors), notation)
    terms = [part.args[1] if _is_subtracted(part) else part for part in formula.args]
    signs = ["−" if _is_subtracted(part) else "+" for part in formula.args]
    texts = [inner(t, i > 0 and (t.is_Add or _is_negative(t))) for i, t in enumerate(terms)]
    return _chain(texts, signs, notation)


def worked(formula: Formula, notation: Notation, value: Formula = None) -> str:
    """The formula and then its value, unless that would repeat it."""
    written, value = write(formula, notation), formula.doit() if value is None else value
    if not value.is_Rational or is_rounded(formula) or write(value, notation) == written:
        return written
    exact = fraction_of(value)
    if formula.has(InDecimals) and (digits := as_decimal(exact)):
        shown = notation.atom.format(digits)
        return written if shown == written else written + notation.sign("=") + shown
    longest = LONGEST_IN_DECIMALS if formula.has(InDecimals) else LONGEST_ON_A_BOARD
    if value.q > longest and _is_ordinary(exact):
        return written + notation.sign("≈") + notation.atom.format(significant(exact))
    is_long = max(abs(value.p), value.q) > LONGEST_FRACTION**2
    return written + notation.sign("≈" if is_long else "=") + write(value, notation)


def _chain(texts: Sequence[str], signs: Sequence[str], notation: Notation) -> str:
    pairs = list(zip(signs, texts, strict=True))
    if len(pairs) > MOST_TERMS:
        pairs[3:-1] = [(signs[3], notation.sign("…").strip() + " " * notation.is_stacked)]
    rest = "".join(notation.sign(sign) + text for sign, text in pairs[1:])
    return notation.row.format(pairs[0][1] + rest)


def _is_ordinary(number: Fraction) -> bool:
    """Whether six digits write it well: it is not huge, not tiny, and not a near certainty."""
    return 1e-4 < abs(number) < 1e5 and abs(number - 1) > 1e-6


def _write_number(value: Formula, notation: Notation) -> str:
    if value.q > LONGEST_FRACTION**2 and _is_ordinary(fraction_of(value)):
        return notation.atom.format(significant(fraction_of(value)))
    if max(abs(value.p), value.q) > LONGEST_FRACTION**2:
        digits, _, exponent = scientific(fraction_of(value), 6).partition("e")
        scale = notation.power.format(*map(notation.atom.format, (10, int(exponent))))
        return notation.row.format(notation.atom.format(digits) + notation.sign("×") + scale)
    if value.q == 1:
        return notation.atom.format(value.p)
    return notation.fraction.format(notation.atom.format(value.p), notation.atom.format(value.q))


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
    is_plain = factor.is_Integer or isinstance(factor, InDecimals)
    return bool(is_plain and base.is_Symbol and len(base.name) == 1 and factor != -1)


def _is_negative(formula: Formula) -> bool:
    return bool((formula.is_Rational or isinstance(formula, InDecimals)) and formula.doit() < 0)


def _is_simple(formula: Formula) -> bool:
    return bool(
        (formula.is_Integer and abs(formula) <= LONGEST_FRACTION**2)  # a longer one is a product
        or formula.is_Symbol
        or isinstance(formula, sympy.binomial | sympy.factorial | InDecimals)
    )
