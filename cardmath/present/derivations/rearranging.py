"""The algebra that solves an equation: a root, a logarithm, or factors."""

from collections.abc import Sequence

import sympy

from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.asking import (
    close_fraction,
)
from cardmath.chance.problems.curves import Curve, Quotient
from cardmath.chance.problems.equation import Equation
from cardmath.chance.problems.roots import Value
from cardmath.chance.symbols import exactly, tidy
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present.worked.formulas import (
    Phi,
    chance,
    fraction_of,
    over,
    power,
    root,
    rounded,
    times,
)
from cardmath.present.worked.steps import Step

HIGHEST_SHOWN = 6
TURNED = {"=": "=", "≥": "≤", "≤": "≥", ">": "<", "<": ">"}


def solving(equation: Equation, curve: Curve, left: Formula, found: Sequence[Value]) -> list[Step]:
    """The steps after `left` is set against the stated value. There may be none to show."""
    values = [{equation.letter: exactly(close_fraction(x))} for x in found]
    if steps := standardised(left, values) or _isolated(equation, tidy(curve.formula), values):
        return steps
    if isinstance(curve, Quotient) and equation.sign == "=":
        return factored(say("solve.rearranged"), curve.gap(equation.target))
    return []


def standardised(left: Formula, values: Sequence[object]) -> list[Step]:
    """For one area under the normal curve: its z at the one solution, which `values` holds."""
    if not len(areas := left.atoms(Phi)) == len(values) == 1:
        return []
    z = areas.pop().args[0]
    return [Step(say("solve.z"), z, equals=rounded(float(z.doit().subs(values[0]))), sign="≈")]


def factored(text: str, gap: sympy.Poly) -> list[Step]:
    """That a polynomial is 0, with whole coefficients, and then its factors."""
    if not 0 < gap.degree() <= HIGHEST_SHOWN:
        return []
    gap = gap.monic().clear_denoms(convert=True)[1]
    steps = [Step(text, _written_out(gap), equals=sympy.S.Zero)]
    factors = gap.factor_list()[1]
    if sum(repeats for _, repeats in factors) > 1:
        product = times(power(_written_out(each), repeats) for each, repeats in factors)
        steps.append(Step(say("solve.factored"), product, equals=sympy.S.Zero))
    return steps


def _written_out(poly: sympy.Poly) -> Formula:
    return chance(poly.as_expr(), False)


def _isolated(equation: Equation, formula: Formula, values: Sequence[object]) -> list[Step]:
    """For a formula whose letter stands in just one power, which is then never expanded."""
    letter, in_decimals = equation.letter, equation.in_decimals
    added, rest = exactly(formula).as_independent(letter, as_Add=True)
    scale, core = rest.as_independent(letter, as_Add=False)
    base, exponent = core.as_base_exp()
    level = (exactly(equation.target) - added) / scale
    if exponent == 1 or core.count(letter) != 1 or not (level.is_Rational and level > 0):
        return []
    sign = TURNED[equation.sign] if scale < 0 else equation.sign
    if exponent.is_Integer and exponent < 0:
        exponent, level = -exponent, 1 / level
    right, in_style = chance(level, in_decimals), chance(base, in_decimals)
    left = (
        chance(core, in_decimals) if base == sympy.E else power(in_style, chance(exponent, False))
    )
    steps = [Step(say("solve.isolate"), left, equals=right, sign=sign)] if formula != core else []
    if base == sympy.E:
        logarithm, text = sympy.Function("ln")(right), say("solve.natural_logarithm")
    elif base.is_Rational:
        logarithm = over(*(sympy.log(each, evaluate=False) for each in (right, in_style)))
        text = say("solve.logarithm")
        if base < 1 and sign != "=":
            shown = (in_style.doit() != in_style and as_decimal(fraction_of(base))) or written(base)
            text, sign = f"{text} {say('solve.turned', base=shown)}", TURNED[sign]
    elif sign == "=" and exponent.is_Integer and exponent > 1:
        is_positive = all(base.subs(each) > 0 for each in values)  # or ± would be needed
        return [*steps, _root(base, right, int(exponent))] if is_positive else []
    else:
        return []
    return [*steps, Step(text, chance(exponent, in_decimals), equals=logarithm, sign=sign)]


def _root(base: Formula, right: Formula, degree: int) -> Step:
    names = say("solve.degrees").split("|")
    text = say("solve.high_root", degree=degree)
    if degree - 2 < len(names):
        text = say("solve.root", degree=names[degree - 2])
    return Step(text, root(right, degree), is_chance=False, name=written(base))
