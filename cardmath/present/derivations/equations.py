"""The steps for unknowns: the question's own formula with letters in it, solved and checked."""

import math
from collections.abc import Sequence
from contextlib import suppress

import sympy

from cardmath.arguments import as_fraction
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.curves import Quotient
from cardmath.chance.problems.equation import WHOLE_KINDS, Equation, Findings
from cardmath.chance.problems.pairs import Pair, System
from cardmath.chance.questions.question import Chance, Question
from cardmath.chance.symbols import exactly, tidy
from cardmath.chance.values import Formula, Number
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.derivations import conclusions, rearranging
from cardmath.present.markup import Marked
from cardmath.present.worked.formulas import Known, all_known, chance
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step

MOST_CHECKED, LONGEST_SHOWN = 20, 120  # values, and characters


def derive(equation: Equation, solutions: Sequence[Number], findings: Findings) -> list[Step]:
    (question, curve), answers, steps = equation.lettered, equation.answers, []
    curve, left = findings.curve or curve, None
    checked = [*equation.closest(MOST_CHECKED), *[*answers][:: len(answers) // MOST_CHECKED + 1]]
    if curve and curve.passes((as_fraction(x), answers[x]) for x in checked):
        left = _own_formula(question, curve.formula, equation.in_decimals)
    if curve and left is not None:
        text, target = say("solve.equation", unknown=equation.unknown), equation.target
        steps = [Step(text, left, equals=chance(target, equation.in_decimals), sign=equation.sign)]
        steps += rearranging.solving(equation, curve, left, solutions)
    is_solved = len(steps) > 1
    roots = None
    if curve and steps and (equation.kind or (is_solved and not isinstance(curve, Quotient))):
        is_of_draws = equation.kind in WHOLE_KINDS and not isinstance(curve, Quotient)
        roots = curve.giving(equation.target, 0 if is_of_draws else -math.inf)
    if roots and (equation.sign != "=" or roots != solutions):
        steps.append(Step(say("solve.roots", roots=conclusions.named(equation, roots, True))))
    is_plain = is_solved and (solutions or (equation.kind and not findings.rounded))
    if equation.among is not None and not is_plain:
        steps.append(_tried(equation, solutions))
    steps.append(conclusions.found(equation, solutions, findings, bool(roots)))
    if solutions and equation.sign == "=" and left is not None:
        steps += _check(equation, solutions[0], left)
    return [*steps, *conclusions.not_tried(findings)]


def derive_pair(system: System, solutions: Sequence[Pair]) -> list[Step]:
    in_decimals, steps = system.in_decimals, []
    lefts = [_own_formula(x, y, in_decimals) for x, y in zip(*system.lettered or (), strict=True)]
    if written_out := all_known(lefts):
        for number, (left, target) in enumerate(zip(written_out, system.targets, strict=True), 1):
            text = say(f"solve.equation_{number}")
            steps.append(Step(text, left, equals=chance(target, in_decimals)))
    values = [dict(zip(system.letters, system.as_asked(x), strict=True)) for x in solutions]
    if written_out and system.has_areas:
        steps += [step for left in written_out for step in rearranging.standardised(left, values)]
    elif written_out and system.is_settled:
        steps += _eliminating(system, values)
    if len(steps) <= len(lefts):
        steps.append(Step(say("solve.tried_pairs")))
    return [*steps, conclusions.found_pairs(system, solutions)]


def _eliminating(system: System, solutions: Sequence[object]) -> list[Step]:
    """Substitute, if an equation is linear in an unknown. The shortest substitution is shown."""
    gaps, letters, ways = system.gaps or [], system.letters, []
    for at, gone in ((at, gone) for at in (0, 1) for gone in (0, 1)):
        if gaps[at].degree(letters[gone]) == 1:
            factor, rest = gaps[at].as_expr().as_poly(letters[gone]).all_coeffs()
            if all(factor.subs(each) != 0 for each in solutions):  # or dividing would lose one
                ways.append((exactly(tidy(-rest / factor)), at, gone))
    if not ways and (alone := [gap.exclude() for gap in gaps if 0 in gap.degree_list()]):
        return rearranging.factored(say("solve.alone", unknown=alone[0].gen.name), alone[0])
    if not ways:
        text = say("solve.eliminate", unknown=letters[1].name)
        return rearranging.factored(text, system.eliminated(0).sqf_part())
    value, at, gone = min(ways, key=lambda way: way[0].count_ops())
    text = say(f"solve.express_{at + 1}", unknown=letters[gone].name)
    other = sympy.cancel(gaps[1 - at].as_expr().subs(letters[gone], value))
    gap = sympy.Poly(other.as_numer_denom()[0], letters[1 - gone], domain="QQ")
    expressed = Step(text, letters[gone], equals=chance(value, system.in_decimals))
    return [expressed, *rearranging.factored(say("solve.substitute"), gap)]


def _own_formula(question: object, formula: Formula, in_decimals: bool) -> Formula | None:
    """As the question's steps write it, or else in its shortest form, unless both are too long."""
    forms = []
    with suppress(CardmathError):
        own = question.explain().formula if isinstance(question, Question) else None
        # The steps to a question with many outcomes may end on something other than its mean.
        if isinstance(own, sympy.Expr) and tidy(sympy.expand_func(own.doit() - formula)) == 0:
            names = [each.args[0] for each in own.atoms(Known) if each.free_symbols]
            forms = [] if any(name.is_Symbol for name in names) else [own]  # m₀ hides the letter
    forms.append(chance(tidy(formula), in_decimals))
    return next((each for each in forms if len(write(each, TEXT)) <= LONGEST_SHOWN), None)


def _check(equation: Equation, solution: Number, left: Formula) -> list[Step]:
    if equation.as_asked(solution) != solution or (equation.kind and isinstance(solution, float)):
        return []
    in_decimals = equation.in_decimals and bool(as_decimal(as_fraction(solution)))
    asked = equation.ask(float(solution) if in_decimals and equation.among is None else solution)
    tree = asked.explain().tree if isinstance(asked, Chance) else None
    text = say("solve.check", solution=conclusions.named(equation, [solution]))
    filled = _filled(left, equation.letter, chance(as_fraction(solution), in_decimals))
    return [Step(text, filled, tree=tree, is_chance=isinstance(asked, Chance), is_check=True)]


def _filled(formula: Formula, letter: Formula, value: Formula) -> Formula:
    """With a number in place of its letter, and nothing worked out."""
    if formula == letter:
        return value
    if not formula.has(letter):
        return formula
    parts = [_filled(part, letter, value) for part in formula.args]
    if isinstance(formula, Known):
        return Known(parts[0], parts[1].doit())
    can_evaluate = formula.is_Add or formula.is_Mul or formula.is_Pow or formula.is_Function
    return formula.func(*parts, evaluate=False) if can_evaluate else formula.func(*parts)


def _tried(equation: Equation, solutions: Sequence[Number]) -> Step:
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
