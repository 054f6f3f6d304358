"""What every kind of problem shares: how it is said back, asked, and solved for its unknown."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import Any, Self

from cardmath import chance
from cardmath.chance import Chance, Deck, Outcomes, Spinner, Stages, Venn
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.unknowns import solve_for
from cardmath.chance.questions.question import Question
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import listed, say, worded
from cardmath.notation.events.claims import Claim, Number, Quantity, Trial
from cardmath.notation.events.clauses import Asking
from cardmath.notation.events.questions import read_condition, read_question
from cardmath.notation.events.scope import Scope
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.source import Source
from cardmath.notation.text.names import Thing

MOST_ATTEMPTS = 100_000  # at a trial that meets the condition


class Problem(ABC):
    """A problem that has been read. Nothing is worked out until `question` is called."""

    unknown = ""  # its letter
    statistic = ""  # "mean", "variance", "std" or "median", if one of these is asked for
    said_put_back = ""  # the sentence that says whether things go back, if that matters
    source: Source | None = None  # its bag or spinner

    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self._value, self._unknown_kind = Fraction(), ""

    @property
    @abstractmethod
    def names(self) -> list[Thing]:
        """The outcomes or the events that it names."""

    @property
    def kind(self) -> str:
        """What is asked for: a statistic, "chance", "outcomes", "independence" or "unknown"."""
        return "unknown" if self.unknown else self.statistic or self._kind

    @property
    @abstractmethod
    def _kind(self) -> str: ...

    def said(self) -> list[str]:
        """What was read, in sentences."""
        sentences = self._said()
        if self.unknown and "answer" in self._fields:
            sign, amount = self._stated()
            answer = worded(amount.text if sign == "=" else f"{sign} {amount.text}")
            stated = say("notation.said.stated", answer=answer, letter=self.unknown)
            sentences.append(stated)
        return sentences

    @abstractmethod
    def _said(self) -> list[str]: ...

    @abstractmethod
    def model(self) -> Deck | Spinner | Stages | Venn | None:
        """What the question is about. There is none while it has an unknown."""

    def question(self) -> Any:
        """A question or, if there is an unknown, its solutions."""
        if not self.unknown:
            return self._asked_at(self._value)
        self._check_asked()
        sign, amount = self._stated()
        is_plain = amount.text.rstrip("%").replace(".", "").isdigit()  # it may be a rounded one
        stated = amount.text if is_plain else str(amount.constant)
        return solve_for(self._asked_at, self.unknown, self._unknown_kind, stated, sign)

    def variable(self) -> Chance | Outcomes:
        """What the statistic is of."""
        question = self._question_at(self._value)
        assert isinstance(question, Chance | Outcomes)
        return question

    def _asked_at(self, unknown: Fraction) -> Question:
        question = self._question_at(unknown)
        return getattr(chance, self.statistic)(question) if self.statistic else question

    def _said_find(self, it: object) -> str:
        return say(f"notation.said.find_{self.statistic or self._kind}", it=it)

    @abstractmethod
    def _question_at(self, unknown: Fraction) -> Question: ...

    def _check_asked(self) -> None:
        if "ask" not in self._fields:
            raise self._fields.refuse("ask", "empty")

    def at(self, value: Number) -> Self:
        """The same problem, with this number for its unknown."""
        settled = copy.copy(self)
        settled.unknown, settled._value = "", Fraction(value)  # noqa: SLF001 (a copy of itself)
        return settled

    def trial(self, dice: Random) -> tuple[list[Thing], bool | Number | None]:
        """What came out, and its answer to the question. It takes no help from `chance`."""
        raise SettingError(say("notation.no_trials"))

    def _find_unknown(self, **amounts: Iterable[Amount]) -> None:
        """Each keyword is a kind of unknown, such as "count"."""
        found = {(x, kind) for kind, some in amounts.items() for each in some for x in each.factors}
        if len(found) > 1:
            letters = listed(sorted(letter for letter, _ in found))
            raise SettingError(say("notation.one_unknown", letters=letters))
        if found:
            self.unknown, self._unknown_kind = found.pop()
        if "answer" in self._fields:
            if not self.unknown:
                raise self._fields.refuse("answer", "needs_unknown")
            self._stated()

    def _stated(self) -> tuple[str, Amount]:
        if "answer" not in self._fields:
            raise self._fields.refuse("answer", "needs_answer", letter=self.unknown)
        return self._fields.answer


class TrialProblem(Problem):
    """One that asks about what comes out at some draws or stages."""

    _asking: Asking | None = None

    def _read_question(self, scope: Scope) -> None:
        fields = self._fields
        if "ask" in fields:
            self._asking = fields.read("ask", lambda _: read_question(fields.asked, scope))
            self.statistic = self._asking.statistic
        if given := fields.read_condition(lambda words: read_condition(words, scope)):
            if self._asking and self._asking.given:
                raise fields.refuse("given", "two_conditions")
            self._asking = self._asking and self._asking._replace(given=given)

    @property
    def _asked(self) -> Asking:
        self._check_asked()
        assert self._asking
        return self._asking

    @property
    def _kind(self) -> str:
        return "outcomes" if self._asking and isinstance(self._asking.asked, Quantity) else "chance"

    def _said_question(self) -> list[str]:
        if self._asking is None:
            return []
        asked, given, _ = self._asking
        sentences = [self._said_find(asked.words)]
        return [say("notation.said.given", it=given.words), *sentences] if given else sentences

    @abstractmethod
    def _played(self, dice: Random) -> Trial: ...

    def trial(self, dice: Random) -> tuple[list[Thing], bool | Number | None]:
        if self.unknown:
            return super().trial(dice)
        asked, given, _ = self._asked
        for _ in range(MOST_ATTEMPTS):
            trial = self._played(dice)
            if given is None or given.holds(trial):
                answer = asked.holds(trial) if isinstance(asked, Claim) else asked.of(trial)
                return [thing for thing in trial if thing is not None], answer
        raise ImpossibleError(say("draw.no_trial_met"))
