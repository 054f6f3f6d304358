"""The derivation for an unknown: the equation, its solutions, and a check.

The equation is the question's own formula with a letter in it. The question is explained at a few
values, and the numbers that change from one formula to the next are fitted to the unknown. The
result is kept only if it gives the right answer at other values too.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy

from cardmath.arguments import as_fraction
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.curves import Curve, X, curve_through, exactly
from cardmath.chance.problems.solving import Equation, Findings
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.derivations import conclusions
from cardmath.present.markup import Marked
from cardmath.present.worked.formulas import (
    Formula,
    InDecimals,
    chance,
    fraction_of,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.steps import Cases, Step

SAMPLES, MOST_CHECKED, HIGHEST_SHOWN = 4, 40, 6


def derive(equation: Equation, solutions: Sequence[Any], findings: Findings) -> list[Step]:
    letter, target = sympy.Symbol(equation.unknown), chance(equation.target, equation.in_decimals)
    curve = findings.curve if equation.kind else _fitted(equation)
    left = _own_formula(equation, letter)
    if left is None and curve:
        left = _quotient(curve, letter)
    steps = []
    if left is not None:
        text = say("solve.equation", unknown=letter)
        steps.append(Step(text, left, equals=target, sign=equation.sign))
    if curve and equation.sign == "=":
        steps += _rearranged(curve, equation.target, letter)
    is_solved = len(steps) > 1
    roots = curve.giving(equation.target) if equation.kind and curve and steps else None
    if roots and (equation.sign != "=" or roots != solutions):
        steps.append(Step(say("solve.roots", roots=conclusions.named(equation, roots))))
    is_plain = is_solved and (solutions or (equation.kind and not findings.rounded))
    if equation.among is not None and not is_plain:
        steps.append(_tried(equation, solutions))
    is_checked = solutions and equation.sign == "=" and left is not None
    checked = _check(equation, solutions[0], left, letter) if is_checked else []
    found = conclusions.found(equation, solutions, findings, bool(roots))
    return [*steps, found, *checked, *conclusions.not_tried(findings)]


def _fitted(equation: Equation) -> Curve | None:
    points = sorted((as_fraction(x), y) for x, y in equation.answers.items())
    curve = curve_through(reversed(points), highest=30)
    return curve if curve and curve.passes(points[-MOST_CHECKED:]) else None


def _check(equation: Equation, solution: Any, left: Formula, letter: Formula) -> list[Step]:
    if equation.among is None and isinstance(solution, float):
        return []
    in_decimals = equation.in_decimals and bool(as_decimal(as_fraction(solution)))
    value = chance(as_fraction(solution), in_decimals)

    def filled(part: Formula) -> Formula:
        if not part.has(letter):
            return part
        return value if part == letter else part.func(*map(filled, part.args), evaluate=False)

    asked = equation.ask(float(solution) if in_decimals and equation.among is None else solution)
    tree = asked.explain().tree if isinstance(asked, Chance) else None
    text = say("solve.check", solution=conclusions.named(equation, [solution]))
    return [Step(text, filled(left), tree=tree, is_chance=isinstance(asked, Chance), is_check=True)]


def _tried(equation: Equation, solutions: Sequence[Any]) -> Step:
    """The values around the place where the answer comes closest to the target."""
    values, found = sorted(equation.answers), set(solutions)
    closest = values.index(equation.closest(1)[0])
    values = values[max(0, closest - 2) : closest + 3]
    answers = {equation.answers[value] for value in values}
    # Answers that differ must not look alike.
    enough = (n for n in range(6, 12) if len({round(y, n) for y in answers}) == len(answers))
    places, rows = next(enough, 12), []
    for value in values:
        answer = numerals.decimal(equation.answers[value], places)
        is_found = value in found or equation.holds(equation.answers[value])
        rows.append((written(value), Marked(answer, True) if is_found else answer))
    return Step(say("solve.tried"), cases=Cases((equation.unknown, say("solve.gives")), rows))


def _own_formula(equation: Equation, letter: Formula) -> Formula | None:
    values = list(equation.answers)
    # Small counts are often special cases, in which some branch of the tree is missing.
    middle = min(len(values) // 2, 12) if equation.among else 0
    chosen = values[middle : middle + SAMPLES]
    questions = [equation.ask(value) for value in chosen]
    askable = [each for each in questions if isinstance(each, Chance | Outcomes)]
    if len(askable) < SAMPLES:
        return None
    xs = list(map(as_fraction, chosen))
    # A formula that holds for small counts may fail where it matters.
    checked = [*values[middle : middle + MOST_CHECKED], *equation.closest(3)]
    for method in askable[0].methods or (None,):
        if method and not all(method in each.methods for each in askable):
            continue
        formulas = [_in_full(list(each.explain(method))) for each in askable]
        formula = _merged(formulas, xs, letter)
        if formula is not None and all(
            formula.doit().subs(letter, exactly(as_fraction(x))) == exactly(equation.answers[x])
            for x in checked
        ):
            return formula
    return None


def _in_full(steps: Sequence[Step]) -> Formula:
    """The last formula, with the working of the steps before it in place of their values."""
    steps = steps[:-1] if steps[-1].text == say("steps.again") else steps
    formulas = [step.formula for step in steps if step.formula is not None]
    last = formulas[-1]
    if len(formulas) > 2 and steps[-1].text == say("steps.divide"):
        return over(formulas[-2], formulas[-3])
    if len(formulas) > 1 and steps[-1].text == say("steps.one_less"):
        return plus([1, times([-1, formulas[-2]])])
    if steps[-1].text.startswith(say("bet.gain")):
        return plus([formulas[-2], last.args[1]])
    return last


def _merged(formulas: Sequence[Formula], xs: Sequence[Fraction], letter: Formula) -> Formula | None:
    first = formulas[0]
    if all(each.is_Rational or isinstance(each, InDecimals) for each in formulas):
        return _line(formulas, xs, letter)
    if any(each.func != first.func or len(each.args) != len(first.args) for each in formulas):
        return None
    parts = [_merged(same, xs, letter) for same in zip(*(f.args for f in formulas), strict=True)]
    if any(part is None for part in parts) or isinstance(first, sympy.Tuple):
        return None
    return first.func(*parts, evaluate=False)


def _line(numbers: Sequence[Formula], xs: Sequence[Fraction], letter: Formula) -> Formula | None:
    ys = list(map(fraction_of, numbers))
    slope = (ys[1] - ys[0]) / (xs[1] - xs[0])
    start = ys[0] - slope * xs[0]
    if any(y != start + slope * x for x, y in zip(xs, ys, strict=True)):
        return None
    if not slope:
        return numbers[0]
    terms = [(slope, 1), (start, 0)]
    return _polynomial(terms if slope > 0 else terms[::-1], letter)


def _polynomial(terms: Sequence[tuple[Fraction, int]], letter: Formula) -> Formula:
    """From the factor and the power of each term."""
    parts: list[Formula] = []
    for factor, degree in ((factor, degree) for factor, degree in terms if factor):
        size = chance(abs(factor) if parts else factor, bool(as_decimal(factor, 4)))
        raised = power(letter, degree)
        term = size if not degree else raised if size == 1 else times([size, raised])
        parts.append(times([-1, term]) if factor < 0 and parts else term)
    return plus(parts)


def _written_out(poly: Formula, letter: Formula) -> Formula:
    terms = [(fraction_of(factor), degree) for (degree,), factor in poly.terms()]
    return _polynomial(terms[::-1] if terms[0][0] < 0 < terms[-1][0] else terms, letter)


def _quotient(curve: Curve, letter: Formula) -> Formula | None:
    if max(curve.top.degree(), curve.bottom.degree()) > HIGHEST_SHOWN:
        return None
    if curve.bottom.degree() == 0:
        return _written_out(curve.top, letter)
    scale = math.lcm(*(int(each.q) for each in curve.top.coeffs() + curve.bottom.coeffs()))
    return over(
        *(_written_out(side.mul_ground(scale), letter) for side in (curve.top, curve.bottom))
    )


def _rearranged(curve: Curve, target: Fraction, letter: Formula) -> list[Step]:
    gap = curve.top - curve.bottom.mul_ground(exactly(target))
    if not 0 < gap.degree() <= HIGHEST_SHOWN:
        return []
    gap = sympy.Poly(gap.monic().clear_denoms()[1], X, domain="ZZ")
    steps = [Step(say("solve.rearranged"), _written_out(gap, letter), equals=sympy.Integer(0))]
    factors = gap.factor_list()[1]
    if sum(repeats for _, repeats in factors) > 1:
        product = times(power(_written_out(each, letter), repeats) for each, repeats in factors)
        steps.append(Step(say("solve.factored"), product, equals=sympy.Integer(0)))
    return steps
