"""Work backwards: the unknown count or chance that gives a stated answer."""

import inspect
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from cardmath.arguments import (
    PastLimitError,
    are_close,
    as_fraction,
    function_of,
    is_number,
    several,
    slack_of,
)
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.naming import written
from cardmath.chance.questions.question import TRIALS, Chance, Outcomes, Question
from cardmath.chance.typed_chances import read_number
from cardmath.errors import CardmathError, NoExactAnswerError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from cardmath.chance.problems.curves import Curve, Value

MOST_CANDIDATES = 10_000
# A function may branch on the unknown, so its formula is checked from end to end.
CHECKED_SHARES = [Fraction(n, 1_000) for n in (1, *range(10, 1_000, 20), 999)]
CHECKED_AMOUNTS = [Fraction(way * 3**n) for way in (-1, 1) for n in range(13)]
RELATIONS = {
    "=": operator.eq,
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
WHOLE_KINDS, LIMITS = ("count", "draws"), (NoExactAnswerError, PastLimitError)
Number = float | Fraction | str
Run = tuple[int, int | None]  # the first and the last of some whole numbers, or None with no end
Tried = TypeVar("Tried", int, Fraction)


class OutOfTimeError(NoExactAnswerError):
    """The whole search has taken too long. It says nothing about the value being tried."""


@dataclass
class Equation:
    """`ask(x)` gives a question whose answer must stand in the relation `sign` to `target`."""

    ask: Callable[[Any], object]
    sign: str
    target: Fraction
    in_decimals: bool
    among: list[Any] | None
    unknown: str
    kind: str = ""  # what the letter of a typed problem stands for
    asked: set[Any] = field(default_factory=set)
    answers: dict[Any, Fraction] = field(default_factory=dict)  # of the values that make sense
    refusal: CardmathError | None = None  # the first that was met

    def holds(self, answer: Fraction) -> bool:
        return bool(RELATIONS[self.sign](answer, self.target))

    def closest(self, count: int) -> list[Any]:
        """The values whose answers come nearest to the target."""
        return sorted(self.answers, key=lambda x: (abs(self.answers[x] - self.target), x))[:count]

    def refusal_at(self, value: "Value") -> CardmathError | None:
        """Why the question cannot be put with this value. Nothing is counted, so this is quick."""
        try:
            asked = self.ask(value)
        except OutOfTimeError:
            raise
        except CardmathError as refusal:
            return refusal
        is_slow = (
            self.kind in WHOLE_KINDS and isinstance(asked, Question) and not asked.is_instant()
        )
        return PastLimitError(say("solve.too_large")) if is_slow else None

    def suits(self, value: "Value") -> bool:
        return self.refusal_at(value) is None

    def first_that_suits(self, values: Iterable[Tried]) -> Tried:
        refusals: list[CardmathError] = []
        for value in values:
            if not (refusal := self.refusal_at(value)):
                return value
            if isinstance(refusal, LIMITS):
                raise refusal
            refusals.append(refusal)
        # A misspelling is refused in the same words every time, unlike a value that is too small.
        words, times = Counter(map(str, refusals)).most_common(1)[0]
        if times > 10:
            raise next(refusal for refusal in refusals if str(refusal) == words)
        raise SettingError(say("solve.nothing_suits", unknown=self.unknown, cause=words))

    def ask_about(self, values: Iterable[Any]) -> None:
        for value in values:
            if value not in self.asked:
                self.answer_at(value)
        if self.refusal and not self.answers:
            raise self.refusal

    def answer_at(self, value: Any) -> Fraction | None:
        """None where the problem makes no sense, as when two balls are drawn from one."""
        self.asked.add(value)
        try:
            asked = self.ask(value)
            if self.kind and isinstance(asked, Question) and not asked.is_instant():
                raise PastLimitError(say("solve.too_large"))
            answer = asked.exact() if isinstance(asked, Chance | Outcomes) else asked
        except LIMITS:
            raise
        except CardmathError as refusal:
            self.refusal = self.refusal or refusal
            return None
        answer = answer.mean if isinstance(answer, Distribution) else answer
        if not is_number(answer):
            raise SettingError(say("solve.not_a_question", value=quoted(asked)))
        self.answers[value] = as_fraction(answer)
        return self.answers[value]

    def as_asked(self, solution: Any) -> Any:
        """A root such as √½ is asked about as a close fraction, which keeps the numbers short."""
        is_root = isinstance(solution, float) and self.among is None
        return Fraction(solution).limit_denominator(10**9) if is_root else solution


@dataclass(frozen=True)
class Findings:
    """What the search for a typed problem's letter found, and how far it went."""

    curve: "Curve | None" = None
    runs: Sequence[Run] = ()  # the whole numbers that solve it
    rounded: Sequence[Run] = ()  # those whose answers round to the stated one
    step: int = 1  # between whole numbers that make sense
    jumps_from: int | None = None  # with no curve, the first value that was not asked about
    limit: int | None = None  # with no curve, the last value, if larger ones make sense too

    @property
    def goes_on(self) -> bool:
        return bool(self.runs) and self.runs[-1][1] is None


class Solutions(list[Any]):
    """A sorted list of all the solutions, which can also be sampled, explained and drawn."""

    _findings = Findings()

    def __init__(
        self, equation: Equation, found: Iterable[Any], findings: Findings = _findings
    ) -> None:
        super().__init__(found)
        self._equation, self._findings = equation, findings

    @property
    def goes_on(self) -> bool:
        """Whether larger whole numbers solve it too, after the last that is listed."""
        return self._findings.goes_on

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, ...]" if self.goes_on else super().__repr__()

    @property
    def title(self) -> str:
        return say("solve.title", unknown=self._equation.unknown)

    def exact(self) -> list[Any]:
        """The solutions as a plain list."""
        return list(self)

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> dict[Any, Estimate]:
        """A check of each solution that was asked about: the answer that a sample gives with it."""
        found = {}
        for value in (x for x in self if self._equation.as_asked(x) in self._equation.answers):
            asked = self._equation.ask(self._equation.as_asked(value))
            if not isinstance(asked, Chance | Outcomes):
                raise SettingError(say("solve.nothing_to_sample"))
            sample = asked.sample(trials, seed)
            found[value] = sample if isinstance(sample, Estimate) else sample.mean
        return found

    def explain(self) -> "presenting.steps.Steps":
        """The equation, its solutions, and a check of one. The `result` is a tuple of them all."""
        steps = presenting.equation_steps.derive(self._equation, self, self._findings)
        return presenting.steps.Steps(self.title, steps)

    def plot(self) -> "Figure":
        """The answer for each value of the unknown, with the target across it."""
        return presenting.equation_plots.plot(self._equation, self, self.title)

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()


def solve(
    question_with: Callable[[Any], object],
    equals: Number | None = None,
    among: Iterable[Any] | None = None,
    *,
    at_least: Number | None = None,
    at_most: Number | None = None,
) -> Solutions:
    """The values for which a question's answer `equals` a number, or is `at_least` or `at_most` it.

    `question_with(value)` gives the question. The answer to one with many outcomes is its mean.
    Every value `among` those given is tried. With no `among` the unknown is a chance, and each
    solution is a Fraction, or a float if no fraction is exactly right.
    """
    targets = zip("=≥≤", (equals, at_least, at_most), strict=True)
    stated = [(sign, target) for sign, target in targets if target is not None]
    if len(stated) != 1 or (among is None and equals is None):
        raise SettingError(say("solve.one_target"))
    sign, target = stated[0]
    values = None if among is None else several("among", among, 1, MOST_CANDIDATES)
    for value in values or ():
        as_fraction(value)  # refuses what is no number
    in_decimals = not isinstance(target, Fraction) and "/" not in written(target)
    ask = function_of(1, question_with)
    equation = Equation(ask, sign, read_number(target), in_decimals, values, _argument_of(ask))
    if values is not None:
        return Solutions(equation, sorted(_tried(equation, values, slack_of([target]))))
    return Solutions(equation, roots_between(equation, 0, 1)[1])


def _argument_of(function: Callable[[Any], object]) -> str:
    with suppress(ValueError, StopIteration):
        return next(iter(inspect.signature(function).parameters))
    return "x"


def _tried(equation: Equation, values: list[Any], slack: Fraction) -> list[Any]:
    equation.ask_about(values)
    answers = equation.answers.items()
    return [x for x, y in answers if equation.holds(y) or are_close(y, equation.target, slack)]


def roots_between(equation: Equation, low: "Value", high: "Value") -> tuple["Curve", list["Value"]]:
    """The answer's formula, and where it gives the target."""
    from cardmath.chance.problems.curves import curve_through  # loads sympy

    # With no end, the points lie far out, where the unknown is the largest of the prizes.
    end = Fraction(max(low, 0) + 2_000 if high == math.inf else high)
    start = end - 1_000 if high == math.inf or low == -math.inf else Fraction(low)
    # They are scattered, and in thousandths so that floats made from them stay exact.
    scattered = (start + (end - start) * (step * 383 % 1_000) / 1_000 for step in range(1, 1_000))
    curve = curve_through((x, y) for x in scattered if (y := equation.answer_at(x)) is not None)
    if equation.refusal and not equation.answers:
        needs_among = SettingError(say("solve.needs_among", cause=equation.refusal))
        raise equation.refusal if equation.kind else needs_among
    if curve is not None:
        equation.ask_about(start + (end - start) * share for share in CHECKED_SHARES)
        equation.ask_about(x for x in CHECKED_AMOUNTS if low < x < high)
        roots = curve.giving(equation.target, low, high)
        # A root is dropped if the problem makes no sense there, as when the chances add up past 1.
        kept = [x for x in roots or () if equation.answer_at(equation.as_asked(x)) is not None]
        if curve.passes((Fraction(x), y) for x, y in equation.answers.items()):
            if roots is None:
                raise SettingError(say("solve.always"))
            return curve, kept
    key = "solve.no_pattern" if equation.kind else "solve.no_formula"
    raise NoExactAnswerError(say(key, unknown=equation.unknown))
