"""Work backwards: the unknown count or chance that gives a stated answer."""

import inspect
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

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
from cardmath.chance.questions.question import TRIALS, Chance, Outcomes
from cardmath.chance.typed_chances import read_number
from cardmath.errors import CardmathError, NoExactAnswerError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

MOST_CANDIDATES = 10_000
# A function may branch on the unknown, so its formula is checked from end to end.
CHECKED_CHANCES = [Fraction(n, 1_000) for n in (1, *range(10, 1_000, 20), 999)]
RELATIONS = {"=": operator.eq, "≥": operator.ge, "≤": operator.le}
Number = float | Fraction | str


@dataclass
class Equation:
    """`ask(x)` gives a question whose answer must stand in the relation `sign` to `target`."""

    ask: Callable[[Any], object]
    sign: str
    target: Fraction
    in_decimals: bool
    among: list[Any] | None
    answers: dict[Any, Fraction] = field(default_factory=dict)  # of the values that make sense
    refusal: CardmathError | None = None  # the first that was met

    @property
    def unknown(self) -> str:
        with suppress(ValueError, StopIteration):
            return next(iter(inspect.signature(self.ask).parameters))
        return "x"

    def answer_at(self, value: Any) -> Fraction | None:
        """None where the problem makes no sense, as when two balls are drawn from one."""
        try:
            asked = self.ask(value)
            answer = asked.exact() if isinstance(asked, Chance | Outcomes) else asked
        except (NoExactAnswerError, PastLimitError):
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

    def points(self) -> Iterator[tuple[Fraction, Fraction]]:
        """Scattered chances, in thousandths so that floats made from them stay exact."""
        for step in range(1, 1_000):
            chance = Fraction(step * 383 % 1_000, 1_000)
            if (answer := self.answer_at(chance)) is not None:
                yield chance, answer


class Solutions(list[Any]):
    """A sorted list of all the solutions, which can also be sampled, explained and drawn."""

    def __init__(self, equation: Equation, found: Iterable[Any]) -> None:
        super().__init__(sorted(found))
        self._equation = equation

    @property
    def title(self) -> str:
        return say("solve.title", unknown=self._equation.unknown)

    def exact(self) -> list[Any]:
        """The solutions as a plain list."""
        return list(self)

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> dict[Any, Estimate]:
        """A check of each solution: the answer that a sample gives with it."""
        found = {}
        for value in self:
            asked = self._equation.ask(self._equation.as_asked(value))
            if not isinstance(asked, Chance | Outcomes):
                raise SettingError(say("solve.nothing_to_sample"))
            sample = asked.sample(trials, seed)
            found[value] = sample if isinstance(sample, Estimate) else sample.mean
        return found

    def explain(self) -> "presenting.steps.Steps":
        """The equation, its solutions, and a check of one. The `result` is a tuple of them all."""
        steps = presenting.equation_steps.derive(self._equation, self)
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
    targets = zip(RELATIONS, (equals, at_least, at_most), strict=True)
    stated = [(sign, target) for sign, target in targets if target is not None]
    if len(stated) != 1 or (among is None and equals is None):
        raise SettingError(say("solve.one_target"))
    sign, target = stated[0]
    values = None if among is None else several("among", among, 1, MOST_CANDIDATES)
    for value in values or ():
        as_fraction(value)  # refuses what is no number
    in_decimals = not isinstance(target, Fraction) and "/" not in written(target)
    equation = Equation(
        function_of(1, question_with), sign, read_number(target), in_decimals, values
    )
    found = _chances(equation) if values is None else _tried(equation, values, slack_of([target]))
    return Solutions(equation, found)


def _tried(equation: Equation, values: list[Any], slack: Fraction) -> list[Any]:
    for value in values:
        equation.answer_at(value)
    if equation.refusal and not equation.answers:
        raise equation.refusal
    holds, target = RELATIONS[equation.sign], equation.target
    answers = equation.answers.items()
    return [x for x, answer in answers if holds(answer, target) or are_close(answer, target, slack)]


def _chances(equation: Equation) -> list[Fraction | float]:
    from cardmath.chance.problems.curves import curve_through  # loads sympy

    curve = curve_through(equation.points())
    if equation.refusal and not equation.answers:
        raise SettingError(say("solve.needs_among", cause=equation.refusal))
    if curve is None:
        raise NoExactAnswerError(say("solve.no_formula"))
    for chance in CHECKED_CHANCES:
        equation.answer_at(chance)
    roots = curve.chances_giving(equation.target)
    # A root is dropped if the problem makes no sense there, as when the chances add up past 1.
    answers = {root: equation.answer_at(equation.as_asked(root)) for root in roots or ()}
    if not curve.passes((Fraction(x), y) for x, y in equation.answers.items()):
        raise NoExactAnswerError(say("solve.no_formula"))
    if roots is None:
        raise SettingError(say("solve.always"))
    return [root for root, answer in answers.items() if answer is not None]
