"""The step that states an unknown's solutions, and how far the search for them went."""

from collections.abc import Iterator, Sequence

import sympy

from cardmath.arguments import as_fraction
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.curves import Value
from cardmath.chance.problems.solving import WHOLE_KINDS, Equation, Findings, Run
from cardmath.language import listed, say
from cardmath.present import numerals
from cardmath.present.worked.formulas import number
from cardmath.present.worked.steps import Step

MOST_NAMED = 6


def found(
    equation: Equation, solutions: Sequence[Value], findings: Findings, has_roots: bool
) -> Step:
    values = (x if isinstance(x, float) else number(as_fraction(x)) for x in solutions)
    sentences = _sentences(equation, solutions, findings, has_roots)
    return Step(" ".join(sentences), sympy.Tuple(*values))


def not_tried(findings: Findings) -> list[Step]:
    sentences = []
    if findings.jumps_from is not None:
        sentences.append(say("solve.jumps", first=findings.jumps_from))
    if findings.limit is not None:
        sentences.append(say("solve.limit", most=findings.limit))
    return [Step(" ".join(sentences))] if sentences else []


def named(equation: Equation, values: Sequence[Value]) -> str:
    """Such as "n = 3, n = 7"."""

    def shown(value: Value) -> str:
        if isinstance(value, float) and (equation.among is None or equation.kind):
            return f"≈ {numerals.significant(value)}"
        return f"= {(equation.in_decimals and as_decimal(as_fraction(value))) or written(value)}"

    signed = (shown(value).replace(" -", " −") for value in values)
    return listed((f"{equation.unknown} {value}" for value in signed), MOST_NAMED)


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
