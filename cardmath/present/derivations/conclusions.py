"""The step that states an unknown's solutions, and how far the search for them went."""

from collections.abc import Iterator, Sequence

import sympy

from cardmath.arguments import as_fraction
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.equation import WHOLE_KINDS, Equation, Findings
from cardmath.chance.problems.pairs import Pair, System
from cardmath.chance.problems.roots import Value
from cardmath.chance.questions.algebra.pieces import Run
from cardmath.language import listed, say
from cardmath.present import numerals
from cardmath.present.worked.formulas import number
from cardmath.present.worked.steps import Step

MOST_NAMED = 6


def found(
    equation: Equation, solutions: Sequence[Value], findings: Findings, has_roots: bool
) -> Step:
    sentences = _sentences(equation, solutions, findings, has_roots)
    return Step(" ".join(sentences), _gathered(solutions))


def found_pairs(system: System, solutions: Sequence[Pair]) -> Step:
    pairs = listed((f"({_named_pair(system, pair)})" for pair in solutions), MOST_NAMED)
    text = say("solve.found_pairs", solutions=pairs) if solutions else say("solve.none_pairs")
    return Step(text, sympy.Tuple(*map(_gathered, solutions)))


def _gathered(values: Sequence[Value]) -> sympy.Tuple:
    return sympy.Tuple(*(x if isinstance(x, float) else number(as_fraction(x)) for x in values))


def not_tried(findings: Findings) -> list[Step]:
    sentences = []
    if findings.jumps_from is not None:
        sentences.append(say("solve.jumps", first=findings.jumps_from))
    if findings.limit is not None:
        sentences.append(say("solve.limit", most=findings.limit))
    return [Step(" ".join(sentences))] if sentences else []


def named(equation: Equation, values: Sequence[Value], are_roots: bool = False) -> str:
    """Such as "n = 3, n = 7". A float is an approximation, unless the user listed it."""
    is_listed = equation.among is not None and not equation.kind and not are_roots
    shown = (_stated(equation.unknown, x, equation.in_decimals, is_listed) for x in values)
    return listed(shown, MOST_NAMED)


def _named_pair(system: System, pair: Pair) -> str:
    parts = zip(system.letters, pair, system.among, strict=True)
    return ", ".join(_stated(x.name, y, system.in_decimals, bool(own)) for x, y, own in parts)


def _stated(letter: str, value: Value, in_decimals: bool, is_listed: bool) -> str:
    shown = f"= {(in_decimals and as_decimal(as_fraction(value))) or written(value)}"
    if isinstance(value, float) and not is_listed:
        shown = f"≈ {numerals.significant(value)}"
    return f"{letter} {shown.replace(' -', ' −')}"


def _sentences(
    equation: Equation, solutions: Sequence[Value], findings: Findings, has_roots: bool
) -> Iterator[str]:
    letter, runs, is_bound = equation.unknown, findings.runs, equation.sign != "="
    verdict = "found" if solutions else "unfit" if has_roots and not is_bound else "none"
    if equation.kind:
        allowed = "whole" if equation.kind in WHOLE_KINDS else "suits"
    else:
        allowed = "chance" if equation.among is None else "among"
    as_runs = bool(runs) and (is_bound or findings.goes_on or len(solutions) > MOST_NAMED)
    values = _named_runs(letter, runs) if as_runs else named(equation, solutions)
    yield say(f"solve.{verdict}_{allowed}", unknown=letter, solutions=values)
    if findings.step > 1 and len(equation.answers) > 1:
        yield say("solve.step", step=findings.step)
    if as_runs and (findings.goes_on or len(solutions) > 1):
        yield say("solve.least", value=solutions[0])
        if not findings.goes_on and findings.limit is None:
            yield say("solve.greatest", value=solutions[-1])
    if findings.rounded and not solutions:
        yield say("solve.rounded", solutions=_named_runs(letter, findings.rounded))


def _named_runs(letter: str, runs: Sequence[Run]) -> str:
    def shown(first: int, last: int | None) -> str:
        if last is None:
            return f"{letter} ≥ {first}"
        return f"{letter} = {first}" if first == last else f"{first} ≤ {letter} ≤ {last}"

    return listed((shown(*run) for run in runs), MOST_NAMED)
