"""Sympy symbols in place of a chance, a count or a prize. Only using one loads sympy."""

from fractions import Fraction
from typing import Any

from cardmath.arguments import as_fraction, is_symbolic
from cardmath.errors import SettingError
from cardmath.language import quoted, say

Formula = Any  # sympy ships no types
HIGHEST_FACTORED = 24  # above this degree, only repeated factors are sought


def read_formula(given: Formula) -> Formula:
    """A user's expression, with each float in it as the fraction that was typed."""
    import sympy

    if given.has(sympy.I, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise SettingError(say("spinner.not_a_number", value=quoted(given)))
    return given.xreplace({x: exactly(as_fraction(float(x))) for x in given.atoms(sympy.Float)})


def exactly(number: Any) -> Formula:
    """A number or a formula as sympy's own."""
    import sympy

    if isinstance(number, sympy.Basic):
        return number
    return sympy.Rational(*as_fraction(number).as_integer_ratio())


def tidy(formula: Formula) -> Formula:
    """In its shortest usual form, such as 1 − (1 − p)**5. A rational number gives a Fraction."""
    if is_symbolic(formula) and formula.is_rational_function():
        import sympy

        (top, bottom), _ = sympy.parallel_poly_from_expr(formula.as_numer_denom())
        top, bottom = top.cancel(bottom, include=True)
        forms = _factored(top, bottom), 1 - _factored(bottom - top, bottom)
        formula = min(forms, key=lambda form: len(list(sympy.preorder_traversal(form))))
    return Fraction(formula.p, formula.q) if getattr(formula, "is_Rational", False) else formula


def is_a_chance(letter: Formula) -> bool:
    """By its name, as p or q1 is. This settles how a formula looks, and never its value."""
    return letter.name[0] in "pq"


def _factored(top: Formula, bottom: Formula) -> Formula:
    import sympy

    scale, powers = sympy.S.One, []
    for side, way in ((top, 1), (bottom, -1)):
        is_long = side.total_degree() > HIGHEST_FACTORED
        number, factors = side.sqf_list() if is_long else side.factor_list()
        scale *= number**way
        powers += [(factor.as_expr(), times * way) for factor, times in factors]
    # Sympy writes p − 1 where people write 1 − p, and −(n − 10) for 10 − n.
    powers.sort(key=lambda pair: pair[0].as_coeff_Add()[0])
    for place, (base, times) in enumerate(powers):
        is_of_chances = all(map(is_a_chance, base.free_symbols))
        if base.as_coeff_Add()[0] < 0 and (is_of_chances or (scale < 0 and times % 2)):
            scale, powers[place] = scale * (-1) ** abs(times), (-base, times)
    return sympy.Mul(scale, *(base**times for base, times in powers))
