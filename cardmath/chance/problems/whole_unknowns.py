"""Find the whole numbers that solve a problem, without asking about each one. This loads sympy.

Values are asked about until the answer cannot cross the target between two neighbours among them.
A formula's roots show where to ask. With no formula, the gaps are halved, and the steps say so.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, groupby, pairwise

from cardmath.arguments import PastLimitError
from cardmath.chance.problems.asking import (
    LIMITS,
    AlwaysError,
)
from cardmath.chance.problems.curves import Curve
from cardmath.chance.problems.equation import Equation, Findings
from cardmath.chance.problems.fitting import curve_through
from cardmath.chance.questions.algebra.pieces import Run
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import say

FAR = 10**7  # a count that makes sense up to here has no end
SCANNED, SCANNED_IF_JAGGED, SOUGHT, EDGE, MOST_LISTED = 60, 201, 2_000, 20, 100_000
ROUND_NUMBERS = [digit * 10**zeros for zeros in range(3, 7) for digit in range(1, 10)]


def search(
    equation: Equation, stated: str, needs_formula: bool = False
) -> tuple[Iterable[int], Findings]:
    """Numbers that go on without end are listed up to the first of the endless run."""
    if needs_formula and equation.lettered[0] is None:
        equation.first_that_suits(range(SOUGHT))  # a misspelling is the more useful refusal
        raise SettingError(say("solve.needs_among"))
    is_equality = equation.sign == "="
    rounding = _rounding(stated, equation.target) if is_equality else Fraction()
    findings, answers = _findings(equation, rounding, needs_formula), equation.answers.values()
    if is_equality and len(answers) > 1 and {*answers} == {equation.target}:
        raise AlwaysError(say("solve.always"))
    runs = [range(first, (last or first) + 1, findings.step) for first, last in findings.runs]
    if sum(map(len, runs)) > MOST_LISTED:
        words = {"low": runs[0][0], "high": runs[-1][-1], "most": f"{MOST_LISTED:,}"}
        raise PastLimitError(say("solve.too_many", **words))
    return chain(*runs), findings


def _rounding(stated: str, target: Fraction) -> Fraction:
    """Half of the last place of 0.133 or of 13%. A fraction or a whole number is not rounded."""
    places = re.search(r"[.,](\d+)", stated)
    if "/" in stated or "⁄" in stated or target in (0, 1):
        return Fraction()
    digits = (len(places[1]) if places else 0) + (2 if "%" in stated else 0)
    return Fraction(1, 2 * 10**digits) if digits else Fraction()


def _findings(equation: Equation, rounding: Fraction, needs_formula: bool) -> Findings:
    """An answer that is within `rounding` of the target rounds to it."""
    (values, goes_on), curve, target = _sensible(equation), equation.lettered[1], equation.target
    singled_out = [int(x) for x in equation.letter.compared if x.denominator == 1]
    equation.ask_about(chain(values[:SCANNED], *(_around(x, values) for x in singled_out)))
    equation.ask_about(() if goes_on else values[-EDGE:])
    if not (curve or needs_formula) and equation.kind == "count":  # such as a wait from a bag
        curve = curve_through(
            ((Fraction(x), y) for x, y in equation.answers.items()), equation.letter
        )

    def close_in() -> None:
        for level in dict.fromkeys((target, target - rounding, target + rounding)):
            if curve:
                _ask_around_roots(equation, curve, level, values, goes_on)
            while not curve and (gaps := _open_gaps(equation, level, values.step)):
                equation.ask_about(gaps)
            if target in equation.answers.values():
                break

    if curve and equation.follows(curve, equation.answers):
        close_in()
    if not (curve and equation.follows(curve, equation.answers)):
        if needs_formula and (goes_on or len(values) > SCANNED):
            raise SettingError(say("solve.needs_among"))
        curve, (values, goes_on) = None, _explore(equation, values, goes_on)
        close_in()
    equation.ask_about(_around(equation.closest(1)[0], values))  # for the table in the steps
    equation.answers = dict(sorted(equation.answers.items()))
    equation.among = list(equation.answers)

    found = _runs(equation, equation.holds, goes_on)
    near = _runs(equation, lambda answer: -rounding <= answer - target < rounding, goes_on)
    if curve:
        return Findings(curve, found, near, values.step)
    skipped = next((x for x in values if x not in equation.asked), None)
    return Findings(None, found, near, values.step, skipped, values[-1] if goes_on else None)


def _explore(equation: Equation, values: range, goes_on: bool) -> tuple[range, bool]:
    """Ask in growing jumps. Where that cannot be trusted, the search is cut to fewer values."""
    if is_jagged := _is_jagged(equation, values[SCANNED // 2 : SCANNED]):
        goes_on, values = goes_on or len(values) > SCANNED_IF_JAGGED, values[:SCANNED_IF_JAGGED]
        equation.answers = {x: y for x, y in equation.answers.items() if x in values}
    jumps = (values[int(SCANNED * 1.5**n)] for n in range(40) if SCANNED * 1.5**n < len(values))
    equation.ask_about(values if is_jagged else chain(jumps, values[-2:]))
    if goes_on and _may_yet_arrive(equation, EDGE if is_jagged else 1):
        raise PastLimitError(say("solve.past_limit", unknown=equation.unknown, most=values[-1]))
    return values, goes_on


def _runs(equation: Equation, holds: Callable[[Fraction], bool], goes_on: bool) -> list[Run]:
    """Each stretch of the values that were asked about in which the answers pass this test."""
    answers = equation.answers
    runs = ([*run] for passes, run in groupby(answers, lambda x: holds(answers[x])) if passes)
    return [(run[0], None if goes_on and run[-1] == max(answers) else run[-1]) for run in runs]


def _sensible(equation: Equation) -> tuple[range, bool]:
    """The values that make sense, and whether there are more past the limit of what is asked.

    Counts are linear in the unknown, so these values are evenly spaced between two ends.
    """
    start = equation.first_that_suits(chain(range(SOUGHT), ROUND_NUMBERS))
    suits = equation.suits
    step = next((n for n in range(1, SOUGHT) if suits(start + n) or suits(start - n)), FAR)
    if any((x - start) % step and suits(x) for x in ROUND_NUMBERS):
        raise NoExactAnswerError(say("solve.no_pattern", unknown=equation.unknown))
    below, above = range(start % step, start, step), range(start, FAR + step, step)
    first = start - step * (len(below) - bisect_left(below, True, key=suits))
    count = bisect_left(above, True, key=lambda x: not suits(x))
    goes_on = count == len(above) or isinstance(equation.refusal_at(above[count]), LIMITS)
    return range(first, start + count * step, step), goes_on


def _ask_around_roots(
    equation: Equation, curve: Curve, level: Fraction, values: range, goes_on: bool
) -> None:
    end = math.inf if goes_on else values[-1]
    for root in curve.giving(level, values[0], end) or ():
        below = values[0] + int((root - values[0]) // values.step) * values.step
        around = range(below - values.step, below + 3 * values.step, values.step)
        if any(values[-1] < x <= end and not equation.suits(x) for x in around):
            raise PastLimitError(say("solve.root_too_large", unknown=equation.unknown, near=below))
        equation.ask_about(x for x in around if values[0] <= x <= end)


def _around(value: int, values: range) -> range:
    place = bisect_left(values, value)
    return values[max(0, place - 2) : place + 3]


def _is_jagged(equation: Equation, values: Sequence[int]) -> bool:
    """Whether the answer goes up and down, as when it matters if the number is even."""
    answers = [equation.answers[x] for x in values if x in equation.answers]
    moves = [(a < b) - (a > b) for a, b in pairwise(answers)]
    return sum(a != b for a, b in pairwise(moves)) > 2


def _may_yet_arrive(equation: Equation, width: int) -> bool:
    """Whether the last answers are still heading for the target, or have not begun to move."""
    distances = [abs(answer - equation.target) for _, answer in sorted(equation.answers.items())]
    return len({*distances}) == 1 or min(distances[-width:]) < min(distances[-2 * width : -width])


def _open_gaps(equation: Equation, level: Fraction, step: int) -> set[int]:
    """The middle of each gap in which the answer crosses the level, or turns back from it."""
    points = sorted(equation.answers.items())
    sides = [(answer > level) - (answer < level) for _, answer in points]
    distances = [abs(answer - level) for _, answer in points]
    gaps = {n for n, (a, b) in enumerate(pairwise(sides)) if a != b}
    for n, ((before, here), (_, after)) in enumerate(pairwise(pairwise(distances))):
        if before >= here <= after and before + after > 2 * here and len({*sides[n : n + 3]}) == 1:
            gaps |= {n, n + 1}
    ends = ((points[n][0], points[n + 1][0]) for n in gaps)
    return {low + (high - low) // (2 * step) * step for low, high in ends} - equation.asked
