"""The step that states an unknown's solutions, and how far the search for them went."""

import math
from collections.abc import Iterator, Sequence

import sympy

from cardmath.arguments import as_fraction
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.solving import WHOLE_KINDS, Equation, Findings
from cardmath.chance.problems.spans import Span, Value
from cardmath.language import listed, say
from cardmath.present import numerals
from cardmath.present.worked.formulas import Formula, number
from cardmath.present.worked.steps import Step

MOST_NAMED = 6


def found(
    equation: Equation,
    solutions: Sequence[Value | Span],
    findings: Findings | None,
    has_roots: bool,
) -> Step:
    result = sympy.Tuple(*map(_as_formula, solutions))
    if findings:
        return Step(" ".join(_sentences(equation, solutions, findings, has_roots)), result)
    key = "solve.found" if solutions else "solve.none"
    key += "_chance" if equation.among is None else "_among"
    return Step(say(key, solutions=named(equation, solutions)), result)


def reach(findings: Findings | None) -> list[Step]:
    """With no formula, what was not tried."""
    sentences = []
    if findings and findings.jumps_from is not None:
        sentences.append(say("solve.jumps", first=findings.jumps_from))
    if findings and findings.limit is not None:
        sentences.append(say("solve.limit", most=findings.limit))
    return [Step(" ".join(sentences))] if sentences else []


def named(equation: Equation, values: Sequence[Value | Span]) -> str:
    spans = (x if isinstance(x, Span) else Span(x, x) for x in values)
    return listed((_written(equation, span) for span in spans), MOST_NAMED)


def _sentences(
    equation: Equation, solutions: Sequence[Value | Span], findings: Findings, has_roots: bool
) -> Iterator[str]:
    spans, is_whole = findings.spans, equation.kind in WHOLE_KINDS
    is_bound, is_endless = equation.sign != "=", bool(spans) and spans[-1].high == math.inf
    key = "found" if spans else "unfit" if has_roots and not is_bound else "none"
    is_few = not is_bound and not is_endless and len(solutions) <= MOST_NAMED
    words = {"solutions": named(equation, solutions if is_few else spans)}
    yield say(f"solve.{key}_{'whole' if is_whole else 'suits'}", unknown=equation.unknown, **words)
    if is_whole and findings.step > 1 and len(equation.answers) > 1:
        yield say("solve.step", step=findings.step)
    if is_whole and spans and not is_few and (is_endless or len(solutions) > 1):
        yield say("solve.least", value=spans[0].low)
        if not is_endless and findings.limit is None:
            yield say("solve.greatest", value=spans[-1].high)
    if findings.rounded and not spans:
        yield say("solve.rounded", solutions=named(equation, findings.rounded))


def _written(equation: Equation, span: Span) -> str:
    def is_rounded(value: Value) -> bool:
        return isinstance(value, float) and (equation.among is None or bool(equation.kind))

    def shown(value: Value) -> str:
        if is_rounded(value):
            return numerals.significant(value) + ("" if span.low == span.high else "…")
        return (equation.in_decimals and as_decimal(as_fraction(value))) or written(value)

    letter = equation.unknown
    if span.low == span.high:
        return f"{letter} {'≈' if is_rounded(span.low) else '='} {shown(span.low)}"
    if span.high == math.inf and span.low == -math.inf:
        return say("solve.any_value", unknown=letter)
    if span.high == math.inf:
        return f"{letter} {'≥' if span.has_low else '>'} {shown(span.low)}"
    start = "" if span.low == -math.inf else f"{shown(span.low)} {'≤' if span.has_low else '<'} "
    return f"{start}{letter} {'≤' if span.has_high else '<'} {shown(span.high)}"


def _as_formula(value: Value | Span) -> Formula:
    if isinstance(value, Span):
        ends = map(_as_formula, (value.low, value.high))
        return sympy.Interval(*ends, not value.has_low, not value.has_high)
    return value if isinstance(value, float | int) else number(as_fraction(value))
