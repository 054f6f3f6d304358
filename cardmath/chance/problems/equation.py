"""A question with an unknown in it, the answer that it must have, and what has been asked of it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from cardmath.arguments import PastLimitError, are_close, as_fraction
from cardmath.chance.events.expressions import COMPARISONS
from cardmath.chance.problems.asking import (
    LIMITS,
    Asker,
    OutOfTimeError,
    close_fraction,
    number_from,
)
from cardmath.chance.questions.algebra.pieces import Run
from cardmath.chance.questions.question import Question
from cardmath.chance.values import Number, UserFunction
from cardmath.errors import CardmathError, SettingError, UnknownCardError
from cardmath.language import say

if TYPE_CHECKING:
    from cardmath.chance.problems.curves import Curve
    from cardmath.chance.problems.letters import Letter
    from cardmath.chance.problems.roots import Value

WHOLE_KINDS = ("count", "draws")
Tried = TypeVar("Tried", int, Fraction)


@dataclass
class Equation(Asker):
    """`ask(x)` gives a question whose answer must stand in the relation `sign` to `target`."""

    ask: UserFunction
    sign: str
    target: Fraction
    in_decimals: bool
    among: list[Number] | None
    unknown: str
    kind: str = ""  # what the letter stands for, unless it is just a chance or one of `among`
    slack: Fraction = Fraction()  # for a target that was worked out in floats
    asked: set[Hashable] = field(default_factory=set)
    answers: dict[Any, Fraction] = field(default_factory=dict)  # of the values that make sense

    @cached_property
    def letter(self) -> "Letter":
        from cardmath.chance.problems.letters import Letter  # loads sympy

        return Letter(self.unknown)

    @cached_property
    def lettered(self) -> tuple[object, "Curve | None"]:
        """The question with the letter in it, and its formula, which is yet to be confirmed."""
        from cardmath.chance.problems.curves import curve_of
        from cardmath.chance.problems.letters import lettered

        if not (found := lettered(self.ask, [self.letter])):
            return None, None
        (question,), (formula,) = found
        return question, curve_of(formula, self.letter)

    def follows(self, curve: "Curve", values: Iterable[Number]) -> bool:
        """Whether the answers lie on the curve, but for values singled out as in `if n == 3`."""
        usual = (x for x in values if x in self.answers and x not in self.letter.compared)
        return curve.passes((as_fraction(x), self.answers[x]) for x in usual)

    def holds(self, answer: Fraction) -> bool:
        is_close = are_close(answer, self.target, self.slack) and self.sign not in "<>"
        return is_close or bool(COMPARISONS[self.sign](answer, self.target))

    def closest(self, count: int) -> list[Any]:
        """The values whose answers come nearest to the target."""
        return sorted(self.answers, key=lambda x: (abs(self.answers[x] - self.target), x))[:count]

    def refusal_at(self, value: "Value") -> CardmathError | None:
        """Why the question cannot be put with this value. Nothing is counted, so this is quick."""
        try:
            self._question_at(value)
        except OutOfTimeError:
            raise
        except CardmathError as refusal:
            return refusal
        except ZeroDivisionError:
            return SettingError(say("event.zero_division"))
        return None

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
        refusal = next(refusal for refusal in refusals if str(refusal) == words)
        if times > 10 or isinstance(refusal, UnknownCardError):
            raise refusal
        raise SettingError(say("solve.nothing_suits", unknown=self.unknown, cause=words))

    def ask_about(self, values: Iterable[Number]) -> None:
        for value in values:
            self.answer_at(value)
        if self.refusal and not self.answers:
            raise self.refusal

    def answer_at(self, value: Number) -> Fraction | None:
        """None where the problem makes no sense, as when two balls are drawn from one."""
        if value not in self.asked:
            self.asked.add(value)
            with self.trying():
                self.answers[value] = number_from(self._question_at(value))
        return self.answers.get(value)

    def as_asked(self, solution: Number) -> Number:
        return close_fraction(solution) if self.among is None else solution

    def _question_at(self, value: Number) -> object:
        asked = self.ask(value)
        if self.kind in WHOLE_KINDS and isinstance(asked, Question) and not asked.is_instant():
            raise PastLimitError(say("solve.too_large"))
        return asked


@dataclass(frozen=True)
class Findings:
    """What the search for an unknown found, and how far it went."""

    curve: "Curve | None" = None
    runs: Sequence[Run] = ()  # the whole numbers that solve it
    rounded: Sequence[Run] = ()  # those whose answers round to the stated one
    step: int = 1  # between whole numbers that make sense
    jumps_from: int | None = None  # with no curve, the first value that was not asked about
    limit: int | None = None  # with no curve, the last value, if larger ones make sense too

    @property
    def goes_on(self) -> bool:
        return bool(self.runs) and self.runs[-1][1] is None
