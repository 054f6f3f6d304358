"""Call a user's function with values for its unknowns, and read the answer that it gives."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any

from cardmath.arguments import (
    PastLimitError,
    as_fraction,
    is_symbolic,
    needs_numbers,
    several,
)
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import Exact, is_amount, is_formula, nearly
from cardmath.chance.naming import written
from cardmath.chance.questions.question import Question
from cardmath.chance.values import Number
from cardmath.errors import CardmathError, NoExactAnswerError, SettingError
from cardmath.language import quoted, say

MOST_CANDIDATES = 10_000
LIMITS = (NoExactAnswerError, PastLimitError)
PAST_CHANCES = [n + Fraction(383, 1_000) for n in (3, 20, 500)]
NAMES_A_CHANCE = re.compile(r"[pq]_?\d*|p_.*|.*(chance|prob).*")
Stated = Number | str  # an answer as it was given, such as 0.3 or "3/10"


class OutOfTimeError(NoExactAnswerError):
    """The whole search has taken too long. It says nothing about the value being tried."""


class NoAnswerError(SettingError):
    """A function that returns the wrong kind of thing. No other value would mend that."""


class AlwaysError(SettingError):
    """An equation that holds whatever its unknown is."""


class Asker:
    """Tries values for its unknowns, and passes over those for which the problem makes no sense."""

    refusal: CardmathError | None = None  # the first that was met

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except (NoAnswerError, *LIMITS):
            raise
        except CardmathError as refusal:
            self.refusal = self.refusal or refusal
        except ZeroDivisionError:
            pass


def read_values(among: Iterable[Number] | None) -> list[Number] | None:
    values = None if among is None else several("among", among, 1, MOST_CANDIDATES)
    for value in values or ():
        as_fraction(value)  # refuses what is no number
    return values


def is_decimal(target: Stated) -> bool:
    return not isinstance(target, Fraction) and "/" not in written(target)


def answer_to(asked: object) -> Exact:
    """A number or a formula. For a question with many outcomes, it is the mean."""
    answer = asked.exact() if isinstance(asked, Question) else asked
    answer = answer.mean if isinstance(answer, Distribution) else answer
    if not is_amount(answer):
        raise NoAnswerError(say("solve.not_a_question", value=quoted(asked)))
    return answer


def number_from(asked: object) -> Fraction:
    """The answer, where the function was given numbers. An irrational one is very nearly right."""
    if is_symbolic(answer := answer_to(asked)):
        raise NoAnswerError(needs_numbers(answer))
    return nearly(answer)


def read_target(stated: Any) -> Any:
    """An irrational answer, such as another question's exp(-3), counts as a computed float."""
    return float(nearly(stated)) if is_formula(stated) else stated


def estimate_of(asked: object, trials: int, seed: int | None) -> Estimate:
    if not isinstance(asked, Question):
        raise SettingError(say("solve.nothing_to_sample"))
    sample = asked.sample(trials, seed)
    return sample if isinstance(sample, Estimate) else sample.mean


def close_fraction(root: Number) -> Number:
    """A root such as √½ is asked about as a close fraction, which keeps the numbers short."""
    if not isinstance(root, float):
        return root
    return Fraction(root).limit_denominator(round(10**9 / min(abs(root) or 1, 1)))


def scattered(scale: Fraction | int = 1) -> Iterator[Fraction]:
    """All the thousandths of `scale`, out of order. Floats made from them stay exact."""
    return (Fraction(scale * (step * 383 % 1_000), 1_000) for step in range(1, 1_000))


def takes_more(
    ask: Callable[[Number], object], values: Iterable[Number] = PAST_CHANCES, name: str = "p"
) -> bool:
    """Whether the function accepts a value that is too large to be a chance.

    A function that gives a plain number may take any value, so there the unknown's name decides.
    """
    for value in values:
        with suppress(ValueError, ArithmeticError, AssertionError):
            return isinstance(ask(value), Question) or not NAMES_A_CHANCE.fullmatch(name)
    return False
