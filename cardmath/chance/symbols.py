"""Sympy symbols in place of a chance, a count or a prize. Only using one loads sympy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardmath.arguments import as_fraction, is_symbolic
from cardmath.chance.values import Formula
from cardmath.errors import SettingError
from cardmath.language import quoted, say

MOST_FACTORED = 32  # with more terms or a higher degree, only repeated factors are sought


def read_formula(given: Any) -> Formula:
    """A user's expression, with each float in it as the fraction that was typed."""
    import sympy

    if given.has(sympy.I, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise SettingError(say("spinner.not_a_number", value=quoted(given)))
    formula: Formula = given.xreplace(
        {x: exactly(as_fraction(float(x))) for x in given.atoms(sympy.Float)}
    )
    return formula


def exactly(number: object) -> Formula:
    """A number or a formula as sympy's own."""
    import sympy

    exact: Formula = (
        number
        if isinstance(number, sympy.Basic)
        else sympy.Rational(*as_fraction(number).as_integer_ratio())
    )
    return exact


def tidy(formula: Any) -> Any:
    """In its shortest usual form, such as 1 − (1 − p)**5. A rational number gives a Fraction."""
    if is_symbolic(formula):
        import sympy

        if (ratio := as_ratio(formula, sorted(formula.free_symbols, key=str))) is not None:
            top, bottom = ratio.numer, ratio.denom
            forms = [_factored(top, bottom), 1 - _factored(bottom - top, bottom)]
        elif formula.has(sympy.exp) and not formula.has(sympy.erf):
            forms = [formula, sympy.factor(formula), 1 - sympy.factor(1 - formula)]
        else:
            return formula
        formula = min(forms, key=_length)
    return Fraction(formula.p, formula.q) if getattr(formula, "is_Rational", False) else formula


def _length(formula: Formula) -> tuple[int, int]:
    """A polynomial is best with few letters, so 1 − (1 − p)³ comes before p(p² − 3p + 3)."""
    import sympy

    parts = list(sympy.preorder_traversal(formula))
    return sum(part.is_Symbol for part in parts) if formula.is_polynomial() else 0, len(parts)


def as_ratio(formula: Formula, letters: Sequence[Formula]) -> Any:
    """As one polynomial over another with no common factor, if that is what it is."""
    import sympy

    field = sympy.field(letters, sympy.ZZ)[0]
    try:
        return field.from_expr(formula)
    except ValueError:
        return None


def is_a_chance(letter: Formula) -> bool:
    """By its name, as p or q1 is. This settles how a formula looks, and never its value."""
    return letter.name[0] in "pq"


def _factored(top: Any, bottom: Any) -> Formula:
    import sympy

    scale, powers = sympy.S.One, []
    for side, way in ((top, 1), (bottom, -1)):
        is_long = len(side) > MOST_FACTORED or max(side.degrees()) > MOST_FACTORED
        number, factors = side.sqf_list() if is_long else side.factor_list()
        scale *= sympy.Integer(number) ** way
        powers += [(factor.as_expr(), times * way) for factor, times in factors]
    # Sympy writes p − 1 where people write 1 − p, and −(n − 10) for 10 − n.
    powers.sort(key=lambda pair: pair[0].as_coeff_Add()[0])
    for place, (base, times) in enumerate(powers):
        is_of_chances = all(map(is_a_chance, base.free_symbols))
        if base.as_coeff_Add()[0] < 0 and (is_of_chances or (scale < 0 and times % 2)):
            scale, powers[place] = scale * (-1) ** abs(times), (-base, times)
    product: Formula = sympy.Mul(scale, *(base**times for base, times in powers))
    return product
