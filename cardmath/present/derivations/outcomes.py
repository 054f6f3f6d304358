"""Steps that any question with many outcomes can end on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sympy

from cardmath.arguments import as_fraction, is_number
from cardmath.chance import naming
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.two_way import JointDistribution
from cardmath.language import Text, say
from cardmath.present import numerals
from cardmath.present.panels import two_way_grid
from cardmath.present.worked.formulas import (
    Formula,
    carried,
    chance as in_style,
    fraction_of,
    number,
    plus,
    times,
)
from cardmath.present.worked.steps import Cases, Step, last_formula


def outcome_table(text: str, chances: Mapping[Any, Formula]) -> list[Step]:
    """Each outcome with its chance, and then the mean where the outcomes are numbers."""
    rows = [
        (naming.label(outcome), chance, numerals.percent(fraction_of(chance)))
        for outcome, chance in chances.items()
    ]
    cases = Cases((say("show.outcome"), say("show.chance"), ""), rows)
    steps = [Step(text, sympy.Tuple(*chances.values()), cases)]
    if all(map(is_number, chances)):
        terms = (times([number_as_typed(x), carried(chance)]) for x, chance in chances.items())
        steps.append(Step(say("steps.mean"), plus(terms), is_chance=False))
    return steps


def two_way_cases(
    sums: Mapping[Any, Formula], asked: Sequence[object], whole: Formula, in_decimals: bool
) -> Cases:
    """Each pair's term in a two-way table, with margins that add up to `whole`."""
    weights = Distribution({pair: fraction_of(term) for pair, term in sums.items()})
    joint, scale = JointDistribution(weights, *map(str, asked)), fraction_of(whole)
    return Cases(*two_way_grid(joint, lambda share: in_style(share * scale, in_decimals)))


def adding_up(chances: Distribution, holds: Callable[[Any], bool], name: object) -> Step:
    return Step(say("steps.add_up", event=name), plus(p for x, p in chances.items() if holds(x)))


def side_by_side(by: Text, derivations: Mapping[Any, Sequence[Step]]) -> list[Step]:
    """The richest derivation in full, and then the last formula of each in a table."""
    formulas = {label: last_formula(steps) for label, steps in derivations.items()}
    example = max(derivations, key=lambda label: (len(derivations[label]), formulas[label].doit()))
    is_chance = derivations[example][-1].is_chance
    rounded = numerals.percent if is_chance else numerals.decimal
    rows = [(naming.label(k), f, rounded(fraction_of(f))) for k, f in formulas.items()]
    cases = Cases((by, say("show.chance" if is_chance else "show.mean"), ""), rows)
    return [
        Step(say("steps.example", by=by, label=naming.label(example))),
        *derivations[example],
        Step(say("steps.the_rest"), sympy.Tuple(*formulas.values()), cases),
    ]


def certain(text: str, value: Any, is_chance: bool = True) -> Step:
    """A step for an answer that the rules settle, with nothing to count."""
    return Step(text, number(int(value)), is_chance=is_chance)


def number_as_typed(value: Any) -> Formula:
    return in_style(as_fraction(value), isinstance(value, float))
