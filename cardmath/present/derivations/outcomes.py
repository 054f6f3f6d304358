"""Steps that any question with many outcomes can end on."""

from collections.abc import Callable, Mapping, Sequence

import sympy

from cardmath.arguments import as_fraction, is_number, is_symbolic
from cardmath.chance import naming
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.values import Formula, Key, Number, Outcome, OutcomeMap
from cardmath.language import Text, say
from cardmath.present.markup import RowHeading
from cardmath.present.worked.formulas import (
    InDecimals,
    carried,
    chance as in_style,
    number,
    plus,
    times,
    value_of,
)
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.results import in_short
from cardmath.present.worked.steps import MOST_ACROSS, MOST_DOWN, Cases, Step, last_formula


def outcome_table(text: str, chances: Mapping[Key, Formula]) -> list[Step]:
    """Each outcome with its chance, and then the mean where the outcomes are numbers."""
    cases = outcome_cases(chances)
    steps = [Step(text, sympy.Tuple(*chances.values()), cases)]
    if all(is_number(x) or is_symbolic(x) for x in chances):
        shares = chances.values() if cases.is_bare else map(carried, chances.values())
        terms = map(times, zip(map(number_as_typed, chances), shares, strict=True))
        steps.append(Step(say("steps.mean"), plus(terms), is_chance=False))
    return steps


def outcome_cases(chances: Mapping[Key, Formula], is_turned: bool = False) -> Cases:
    """A long table lies on its side if it has no working to show, and is shortened otherwise."""
    header = say("show.outcome"), say("show.chance")
    cases = Cases(header, [(naming.label(outcome), each) for outcome, each in chances.items()])
    is_long = MOST_DOWN < len(chances) <= MOST_ACROSS
    if is_turned or (is_long and all(map(_is_bare, chances.values()))):
        return cases.turned()
    shown = cases.shortened().rows
    if len(shown) < len(chances) and not any(each.free_symbols for each in chances.values()):
        sizes = [float(each.doit()) for each in chances.values()]
        likeliest = sorted(range(len(sizes)), key=lambda at: -sizes[at])[: MOST_DOWN - 1]
        rest = say("steps.less_likely", count=len(sizes) - len(likeliest))
        shown = [*(cases.rows[at] for at in sorted(likeliest)), (rest, "")]
    rows = [(name, each, "" if each == "" else in_short(each)) for name, each in shown]
    return Cases((*header, ""), rows)


def _is_bare(formula: Formula) -> bool:
    """A number, or one over another."""
    return not set(write(formula, TEXT)) & set("C( ")


def two_way_step(chances: OutcomeMap[Formula], asked: Sequence[object]) -> Step:
    """Each pair's chance in a two-way table, with its margins."""
    in_decimals = any(each.has(InDecimals) for each in chances.values())
    rows, columns = (in_order({pair[side] for pair in chances}) for side in (0, 1))
    rows, columns = (x[::-1] if isinstance(x[0], bool) else x for x in (rows, columns))

    def total(down: Sequence[Outcome], across: Sequence[Outcome]) -> Formula:
        terms = (value_of(each) for (x, y), each in chances.items() if x in down and y in across)
        return in_style(sympy.factor(sympy.Add(*terms)), in_decimals)

    lines = [
        (
            RowHeading(naming.label(x)),
            *(chances.get((x, y), 0) for y in columns),
            total([x], columns),
        )
        for x in rows
    ]
    lines.append((RowHeading(say("show.sum")), *(total(rows, [y]) for y in columns), 1))
    corner = say("show.corner", rows=asked[0], columns=asked[1])
    cases = Cases((corner, *map(naming.label, columns), say("show.sum")), lines)
    return Step(say("steps.two_way_chances"), sympy.Tuple(*chances.values()), cases)


def adding_up(chances: Distribution, holds: Callable[[Outcome], bool], name: object) -> Step:
    terms = (in_style(p, False) for x, p in chances.items() if holds(x))
    return Step(say("steps.add_up", event=name), plus(terms))


def side_by_side(by: Text, derivations: Mapping[Key, Sequence[Step]]) -> list[Step]:
    """The richest derivation in full, and then the last formula of each in a table."""
    formulas = {label: last_formula(steps) for label, steps in derivations.items()}
    example = max(derivations, key=lambda label: (len(derivations[label]), formulas[label].doit()))
    is_chance = derivations[example][-1].is_chance
    rows = [(naming.label(k), f, in_short(f, is_chance)) for k, f in formulas.items()]
    cases = Cases((by, say("show.chance" if is_chance else "show.mean"), ""), rows)
    return [
        Step(say("steps.example", by=by, label=naming.label(example))),
        *derivations[example],
        Step(say("steps.the_rest"), sympy.Tuple(*formulas.values()), cases),
    ]


def certain(text: str, value: Number, is_chance: bool = True) -> Step:
    """A step for an answer that the rules settle, with nothing to count."""
    return Step(text, number(int(value)), is_chance=is_chance)


def number_as_typed(value: object) -> Formula:
    return in_style(value if is_symbolic(value) else as_fraction(value), isinstance(value, float))
