"""An exercise takes an answer and replies at once, naming the mistake if it knows it."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from cardmath.arguments import DRIFT, as_fraction, several, switch
from cardmath.chance import Chance
from cardmath.classroom.answers import (
    FAIR_ROUNDING,
    NEAR,
    Typed,
    is_within,
    last_place,
    most_exact,
    parse_typed,
    read_chain,
    visible,
)
from cardmath.classroom.fill_in import FillIn
from cardmath.classroom.working import Line, as_steps
from cardmath.errors import AnswerError, SettingError
from cardmath.language import quoted, say, section
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

MOST_DRAWS = 50
WHOLE_PERCENT, MILLION = Fraction(1, 100), 10**6


@dataclass(frozen=True)
class Reply:
    """`verdict` is "right", "wrong", or "again" for an answer that cannot be marked as it is."""

    verdict: str
    message: str
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "right"


class Argument(NamedTuple):
    """One of the arguments to choose between. The sound one has no `mistake`."""

    text: str
    mistake: str


class Extras(NamedTuple):
    """What a lesson file adds to an exercise. `replies` are its own words for its mistakes."""

    replies: Mapping[str, str] = MappingProxyType({})
    fill_in: FillIn | None = None
    choose: str = ""
    arguments: Sequence[Argument] = ()
    explain: str = ""


class Exercise:
    """`answer` is a number, arithmetic as text, or a yes-or-no question of the library's.

    `mistakes` gives the answer that each mistake leads to, under a built-in name such as
    "complement", or under a sentence of your own. A step is a sentence, or a sentence and its
    arithmetic. Without `steps`, a question explains itself.
    """

    def __init__(
        self,
        question: str,
        answer: Any,
        *,
        mistakes: Mapping[str, Any] | None = None,
        hint: str = "",
        steps: Sequence[Any] = (),
        is_chance: bool = True,
    ) -> None:
        self.question, self.hint, self.answer = str(question), str(hint), value_of(answer)
        self.is_chance = switch("is_chance", is_chance)
        if is_chance and not 0 <= self.answer <= 1:
            raise SettingError(say("exercise.not_a_chance", value=numerals.fraction(self.answer)))
        if not isinstance(mistakes, Mapping | None):
            raise SettingError(say("exercise.mistakes", value=quoted(mistakes)))
        self.mistakes = {str(name): value_of(wrong) for name, wrong in (mistakes or {}).items()}
        self.lines = [_line(step, is_chance) for step in several("steps", steps, 0, 50)]
        self.extras = Extras()
        self._source = answer
        # A root, or a float that was calculated, is known only to so many digits.
        self._is_exact = (
            parse_typed(answer).is_exact
            if isinstance(answer, str)
            else not isinstance(answer, float)
        )

    def check(self, text: Any) -> Reply:
        printed = self._rounded(self.answer)
        if printed[0] in "<>" and isinstance(text, str) and visible(text).endswith(printed):
            # A chance too small to round is printed as a bound, which is no number to read.
            text = visible(text).removesuffix(printed).rstrip("≈ ")
            if not text:
                return self._right()
        if self.answer == 1 and isinstance(text, str) and visible(text) == "50/50":
            return self._right()  # all of fifty cards, and not fifty-fifty
        try:
            chain = read_chain(text, self.is_chance)
        except AnswerError as refusal:
            return Reply("again", str(refusal))
        exact = most_exact(chain)
        # Working with rounded numbers may still end on the answer, rightly rounded.
        if exact.term.has_decimals and self._mark(chain[-1]):
            return self._right()
        return self._mark(exact)

    def _mark(self, typed: Typed) -> Reply:
        """By its value alone, except that only a decimal or a percentage can be a rounding."""
        is_exact = self._is_exact and typed.term.is_exact
        if is_within(typed.value, self.answer, Fraction(0) if is_exact else DRIFT):
            return self._right()
        coarse, fine = self._as_roundings(typed)
        mistake = self._mistake_behind(fine)
        is_fair = fine.is_rounding_of(self.answer) and self._is_fairly_near(typed.value)
        if typed.unit and (self._is_as_printed(typed) or (is_fair and not mistake)):
            return self._right()
        if mistake and typed.value == self.mistakes[mistake] and not (typed.unit and is_fair):
            return self._wrong(mistake)
        if is_fair and not typed.unit:  # 6/50 for 6/51 is a miscount, though it comes to 12%
            is_rounded = typed.term.has_decimals
            return Reply("again", say("exercise.nearly")) if is_rounded else self._wrong(None)
        if is_fair:
            return Reply("again", say("exercise.two_ways"))
        if coarse.is_rounding_of(self.answer):
            return Reply("again", say("exercise.more_digits"))
        mistake = mistake or self._mistake_behind(coarse)
        if mistake and is_within(typed.value, self.mistakes[mistake], 4 * FAIR_ROUNDING):
            return self._wrong(mistake)
        if self.is_chance and not 0 <= typed.value <= 1:
            return Reply("again", say("exercise.out_of_range"))
        if self._is_nearly(fine):
            return Reply("again", say("exercise.nearly"))
        return self._wrong(None)

    def _as_roundings(self, typed: Typed) -> tuple[Typed, Typed]:
        """Rounded as far as it may have been, and as far as a right answer may be.

        So 0.5 may stand for 0.49, but it is right only for what rounds to 50%.
        """
        unit = typed.unit or last_place(typed.value)
        if unit is None:
            return typed, typed
        size = abs(typed.value)
        most = WHOLE_PERCENT if size < 1 or self.is_chance else 1 if size < MILLION else unit
        fine = typed._replace(unit=min(unit, Fraction(most)))
        return fine if self.is_chance and unit == 1 else typed._replace(unit=unit), fine

    def _is_fairly_near(self, value: Fraction) -> bool:
        is_a_claim = self.is_chance and value in (0, 1)  # that it is impossible, or certain
        return not is_a_claim and is_within(value, self.answer, FAIR_ROUNDING)

    def _wrong(self, mistake: str | None) -> Reply:
        return Reply("wrong", self.reply_to(mistake) if mistake else say("exercise.wrong"), mistake)

    def explain(self) -> "Steps":
        from cardmath.present.worked import formulas
        from cardmath.present.worked.steps import Step, Steps

        if isinstance(self._source, Chance) and not self.lines:
            return self._source.explain()
        steps = as_steps(self.lines)
        if not any(line.arithmetic for line in self.lines):
            if isinstance(self._source, str) and not self._is_exact:
                steps += as_steps([Line(say("exercise.answer"), self._source, self.is_chance)])
            else:
                answer = formulas.number(self.answer)
                steps.append(Step(say("exercise.answer"), answer, is_chance=self.is_chance))
        return Steps(say("exercise.steps"), steps)

    def reply_to(self, mistake: str) -> str:
        return self.extras.replies.get(mistake) or about_mistake(mistake)

    def __repr__(self) -> str:
        return f"<Exercise: {self.question}>"

    def shown(self, value: Fraction | None = None) -> str:
        """The answer, or the `value` of a mistake, as a reply or an answer key prints it."""
        value = self.answer if value is None else value
        rounded = self._rounded(value)
        return numerals.exactly(value, rounded) if value.denominator < 10**6 else f"≈ {rounded}"

    def _rounded(self, value: Fraction) -> str:
        if not self.is_chance:
            return numerals.decimal(value)
        return numerals.percent(value, None if 0 <= value <= 1 else 1)

    def _right(self) -> Reply:
        return Reply("right", say("exercise.right", answer=self.shown()))

    def _is_as_printed(self, typed: Typed) -> bool:
        """What we print as the answer is right, even where a mistake would print the same."""
        text = self._rounded(self.answer)
        return text[0] not in "<>" and typed.value == Decimal(text.replace("%", "e-2"))

    def _mistake_behind(self, typed: Typed) -> str | None:
        gaps = {
            name: abs(wrong - typed.value)
            for name, wrong in self.mistakes.items()
            if wrong != self.answer and typed.is_rounding_of(wrong)
        }
        return min(gaps, key=gaps.__getitem__, default=None)

    def _is_nearly(self, typed: Typed) -> bool:
        """Cut off where it should be rounded, or worked out from rounded numbers."""
        if typed.unit and abs(typed.value - self.answer) < typed.unit:
            return self._is_fairly_near(typed.value)
        is_decimal = typed.term.has_decimals or (typed.unit and typed.value.denominator > 1)
        return bool(is_decimal) and is_within(typed.value, self.answer, NEAR)


Maker = Callable[[random.Random], Exercise]


def drawn(make: Maker, seed: int) -> Exercise:
    """New numbers are drawn while a mistake would give the right answer, or another's answer."""
    dice = random.Random(seed)
    for _ in range(MOST_DRAWS):
        exercise = make(dice)
        if not isinstance(exercise, Exercise):
            raise SettingError(say("exercise.maker", value=quoted(exercise)))
        if len({exercise.answer, *exercise.mistakes.values()}) > len(exercise.mistakes):
            break
    return exercise


def name_of_mistake(mistake: str) -> str:
    return section("mistake.name").get(mistake, mistake)


def about_mistake(mistake: str) -> str:
    return section("mistake.reply").get(mistake, mistake)


def value_of(answer: Any) -> Fraction:
    if isinstance(answer, Chance):
        return answer.exact()
    return parse_typed(answer).value if isinstance(answer, str) else as_fraction(answer)


def _line(step: Any, is_chance: bool) -> Line:
    if isinstance(step, Line):
        return step
    text, arithmetic = (step, "") if isinstance(step, str) else several("steps", step, 2, 2)
    is_chance = is_chance and bool(arithmetic) and 0 <= value_of(arithmetic) <= 1
    return Line(str(text), str(arithmetic), is_chance)
