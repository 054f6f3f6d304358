"""An exercise takes an answer and replies at once, naming the mistake if it knows it."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, Protocol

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
from cardmath.classroom.precision import Precision, read_precision
from cardmath.classroom.working import Line, as_steps
from cardmath.errors import AnswerError, SettingError
from cardmath.language import quoted, say, section
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step, Steps

MOST_DRAWS = 50
WHOLE_PERCENT, MILLION = Fraction(1, 100), 10**6
_VERDICTS = {True: ("yes", "y", "true", "כן", "נכון"), False: ("no", "n", "false", "לא", "לא נכון")}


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
    places: Sequence[int] = ()  # of the arguments in the file, before they were shuffled


class Worded(Protocol):
    """A problem in the notation. Its steps load sympy, so they wait until they are asked for."""

    def said(self) -> list[str]: ...

    def steps(self) -> list["Step"]: ...


class Exercise:
    """`answer` is a number, arithmetic as text, or a yes-or-no question of the library's.

    `mistakes` gives the answer that each mistake leads to, under a built-in name such as
    "complement", or under a sentence of your own. A step is a sentence, or a sentence and its
    arithmetic. Without `steps`, a question explains itself. `precision` says how the answer must
    be written, such as "3 decimal places".
    """

    is_yes_or_no = False
    # A lesson file adds these. `stem` is the text that all the `parts` of a question share.
    stem = ""
    parts: Sequence["Exercise"] = ()
    worded: Worded | None = None

    def __init__(
        self,
        question: str,
        answer: object,
        *,
        mistakes: Mapping[str, object] | None = None,
        hint: str = "",
        steps: Sequence[object] = (),
        is_chance: bool = True,
        precision: str | None = None,
    ) -> None:
        self.question, self.hint, self.answer = _text(question), _text(hint), value_of(answer)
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
        self.precision = None if precision is None else self._attainable(str(precision))

    def _attainable(self, text: str) -> Precision:
        precision = read_precision(text)
        if self.answer and not precision.rounded(self.answer):
            answer = numerals.significant(self.answer, 2)
            raise SettingError(say("precision.too_coarse", how=precision.how, answer=answer))
        if precision.form in ("fraction", "lowest") and not self._is_exact:
            raise SettingError(say("precision.no_fraction"))
        return precision

    @property
    def is_clear(self) -> bool:
        """Whether each mistake gives an answer of its own."""
        answers = [self.answer, *self.mistakes.values()]
        distinct = set(map(self.precision.rounded, answers) if self.precision else answers)
        return len(distinct) == len(answers)

    def said(self) -> list[str]:
        """How its problem was read, if a lesson file gives that in the notation."""
        return self.worded.said() if self.worded else []

    def check(self, text: object) -> Reply:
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
        is_right = exact.term.has_decimals and self._mark(chain[-1])
        reply = self._right() if is_right else self._mark(exact)
        return self._to_precision(self.precision, chain, reply) if self.precision else reply

    def cannot_mark(self, text: str) -> str:
        """What is wrong with the way it is written, if anything. It gives nothing away."""
        try:
            chain = read_chain(text, self.is_chance)
        except AnswerError as refusal:
            return str(refusal)
        if self.precision and not any(map(self.precision.has_the_form, chain)):
            return str(self.precision)
        return ""

    def _to_precision(self, precision: Precision, chain: list[Typed], reply: Reply) -> Reply:
        """`reply` goes by the value alone. A right value in another form is asked for again."""
        last, answer = chain[-1], self.answer
        if reply.verdict == "wrong" or reply.message == say("exercise.out_of_range"):
            return reply
        formed = [link for link in chain if precision.has_the_form(link, link.value == answer)]
        if precision.digits is not None:
            formed = [link for link in formed if link.value == precision.rounded(answer)]
        if formed and reply:
            return reply
        if precision.has_the_form(last) and precision != Precision("percent"):
            # Its digits are all meant, so 0.300 is no rough 0.25.
            if not precision.is_near(most_exact(chain).value, answer):
                return self._wrong(None)
            key = "nearly"
        else:
            key = (
                "other_form" if reply else "too_rough" if last.is_rounding_of(answer) else "nearly"
            )
        return Reply("again", say(f"precision.{key}", how=precision.how))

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
            if self.worded:
                steps += self.worded.steps()
            elif isinstance(self._source, str) and not self._is_exact:
                steps += as_steps([Line(say("exercise.answer"), self._source, self.is_chance)])
            else:
                answer = formulas.number(self.answer)
                steps.append(Step(say("exercise.answer"), answer, is_chance=self.is_chance))
        if self.precision and self.precision.rounds:
            written = self.precision.written(self.answer).replace("-", "−")
            steps.append(Step(say("precision.step", how=self.precision.how, answer=written)))
        return Steps(say("exercise.steps"), steps)

    def reply_to(self, mistake: str) -> str:
        return self.extras.replies.get(mistake) or about_mistake(mistake)

    def __repr__(self) -> str:
        return f"<Exercise: {self.question}>"

    def shown(self, value: Fraction | None = None) -> str:
        """The answer, or the `value` of a mistake, as a reply or an answer key prints it."""
        value = self.answer if value is None else value
        if self.precision and not self.precision.rounds and self._is_exact:
            return numerals.fraction(value)
        rounded = self._rounded(value)
        is_a_fraction = value.denominator < 10**6 and (self._is_exact or value != self.answer)
        return numerals.exactly(value, rounded) if is_a_fraction else f"≈ {rounded}"

    def _rounded(self, value: Fraction) -> str:
        if self.precision and self.precision.rounds:
            return self.precision.written(value)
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


class YesOrNo(Exercise):
    """A question such as whether two events are independent. Its answer is 1 for yes."""

    is_yes_or_no = True

    def check(self, text: object) -> Reply:
        if refusal := self.cannot_mark(str(text)):
            return Reply("again", refusal)
        return self._right() if _verdict_in(str(text)) == self.answer else self._wrong(None)

    def cannot_mark(self, text: str) -> str:
        return say("quiz.yes_or_no") if _verdict_in(text) is None else ""

    def shown(self, value: Fraction | None = None) -> str:
        return say("quiz.yes" if self.answer else "quiz.no")


Maker = Callable[[random.Random], Exercise]


def drawn(make: Maker, seed: int) -> Exercise:
    """New numbers are drawn while a mistake would give the right answer, or another's answer."""
    dice = random.Random(seed)
    for _ in range(MOST_DRAWS):
        exercise = make(dice)
        if not isinstance(exercise, Exercise):
            raise SettingError(say("exercise.maker", value=quoted(exercise)))
        if all(part.is_clear for part in exercise.parts or [exercise]):
            break
    return exercise


def say_marks(marks: Fraction) -> str:
    return say("quiz.marks", count=numerals.decimal(marks))


def name_of_mistake(mistake: str) -> str:
    return section("mistake.name").get(mistake, mistake)


def about_mistake(mistake: str) -> str:
    return section("mistake.reply").get(mistake, mistake)


def value_of(answer: object) -> Fraction:
    if isinstance(answer, Chance):
        return answer.exact()
    return parse_typed(answer).value if isinstance(answer, str) else as_fraction(answer)


def _verdict_in(text: str) -> bool | None:
    word = visible(text).strip(".! ").casefold()
    return next((verdict for verdict, words in _VERDICTS.items() if word in words), None)


def _text(words: object) -> str:
    """`str` would strip a lesson file's sentence of its markup."""
    return words if isinstance(words, str) else str(words)


def _line(step: object, is_chance: bool) -> Line:
    if isinstance(step, Line):
        return step
    text, arithmetic = (step, "") if isinstance(step, str) else several("steps", step, 2, 2)
    is_chance = is_chance and bool(arithmetic) and 0 <= value_of(arithmetic) <= 1
    return Line(str(text), str(arithmetic), is_chance)
