"""What every kind of problem shares: its fields, its unknown and its stated answer."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, Self, TypeVar

from cardmath.chance import Chance, Deck, Outcomes, Spinner, Stages, Venn
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.unknowns import solve_for
from cardmath.errors import ImpossibleError, SettingError, WordingError
from cardmath.language import listed, say
from cardmath.notation.amounts import amount_in
from cardmath.notation.checks import RELATIONS
from cardmath.notation.claims import Claim, Number, Trial
from cardmath.notation.names import Thing
from cardmath.notation.questions import Asking, read_condition, read_question
from cardmath.notation.scope import Scope
from cardmath.notation.vocabulary import phrases_in
from cardmath.notation.words import Word, in_field, lines_of, refusal

Read = TypeVar("Read")
MOST_ATTEMPTS = 100_000  # at a trial that meets the condition


class Fields:
    """The text of each field that is filled in."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def __contains__(self, name: str) -> bool:
        return name in self.texts

    def read(self, name: str, reader: Callable[[list[Word]], Read]) -> Read:
        return self.read_lines(name, lambda lines: reader([w for line in lines for w in line]))

    def read_lines(self, name: str, reader: Callable[[list[list[Word]]], Read]) -> Read:
        with in_field(name, self.texts.get(name, "")):
            if lines := lines_of(self.texts.get(name, "")):
                return reader(lines)
            raise WordingError(say("notation.empty"))

    def refuse(self, name: str, key: str, **values: object) -> WordingError:
        try:
            with in_field(name):
                raise WordingError(say(f"notation.{key}", **values))
        except WordingError as error:
            return error

    def allow_only(self, *names: str) -> None:
        """A field that is filled in and then ignored would be a different question."""
        for name in self.texts.keys() - set(names):
            raise self.refuse(name, "not_used", other=say(f"notation.fields.{names[0]}"))

    @property
    def put_back(self) -> bool | None:
        return self.read("put_back", _is_yes) if "put_back" in self else None

    @property
    def draws(self) -> Amount | None:
        return self.read("draws", _number_of_draws) if "draws" in self else None


def _is_yes(words: list[Word]) -> bool:
    meant = {kind for _, kinds in phrases_in(words) for kind in kinds if kind != "STOP"}
    is_yes, is_no = bool(meant & {"YES", "PUT_BACK"}), bool(meant & {"NAY", "KEPT_OUT"})
    if (
        is_yes == is_no
        or not all(kinds for _, kinds in phrases_in(words))
        or "NOT" in meant - {"NAY"}
        and is_yes
    ):
        raise refusal("yes_or_no", words)
    return is_yes


def _number_of_draws(words: list[Word]) -> Amount:
    phrases = list(phrases_in(words))
    if len(phrases) == 1 and "TALLY" in phrases[0][1]:
        return Amount(phrases[0][1]["TALLY"], text=str(phrases[0][1]["TALLY"]))
    kept = [
        w for these, kinds in phrases if "NOUN" not in kinds or len(phrases) == 1 for w in these
    ]
    amount = amount_in(kept or words)
    if not amount.factors and (amount.constant.denominator > 1 or amount.constant < 1):
        raise refusal("bad_draws", words)
    return amount


class Problem(ABC):
    """A problem that has been read. Nothing is worked out until `question` is called."""

    unknown = ""  # its letter
    put_back_matters = False

    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self._value, self._unknown_kind = Fraction(), ""

    @property
    @abstractmethod
    def names(self) -> list[Thing]:
        """The outcomes or the events that it names."""

    @property
    def kind(self) -> str:
        """What is asked for: "chance", "mean", "outcomes", "independence" or "unknown"."""
        return "unknown" if self.unknown else self._kind

    @property
    @abstractmethod
    def _kind(self) -> str: ...

    def said(self) -> list[str]:
        """What was read, in sentences."""
        sentences = self._said()
        if self.unknown and "answer" in self._fields:
            sign, amount = self._stated()
            stated = say("notation.said.stated", sign=sign, answer=amount.text, letter=self.unknown)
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
            return self._question_at(self._value)
        self._check_asked()
        if "answer" not in self._fields:
            raise self._fields.refuse("answer", "needs_answer", letter=self.unknown)
        sign, amount = self._stated()
        stated = (
            amount.text
            if amount.text.rstrip("%").replace(".", "").isdigit()
            else str(amount.constant)
        )
        return solve_for(self._question_at, self.unknown, self._unknown_kind, stated, sign)

    @abstractmethod
    def _question_at(self, unknown: Fraction) -> Chance | Outcomes: ...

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
            raise SettingError(
                say("notation.one_unknown", letters=listed(sorted(x for x, _ in found)))
            )
        if found:
            self.unknown, self._unknown_kind = found.pop()
        if "answer" in self._fields:
            if not self.unknown:
                raise self._fields.refuse("answer", "needs_unknown")
            self._stated()

    def _stated(self) -> tuple[str, Amount]:
        return self._fields.read("answer", _bound_in)


def _bound_in(words: list[Word]) -> tuple[str, Amount]:
    """Such as "2/15", or "at least 90%"."""
    phrases = list(phrases_in(words))
    relation = phrases[0][1].get("RELATION") or phrases[-1][1].get("LIMIT")
    if relation and len(phrases) > 1:
        phrases.pop(0 if "RELATION" in phrases[0][1] else -1)
    amount = amount_in([word for these, _ in phrases for word in these])
    sign = RELATIONS[(relation or "equal").removesuffix("_sign")][0]
    if amount.factors or sign == "≠":
        raise refusal("not_a_number", words)
    return sign, amount


class TrialProblem(Problem):
    """One that asks about what comes out at some draws or stages."""

    _asking: Asking | None = None

    def _read_question(self, scope: Scope) -> None:
        fields = self._fields
        if "ask" in fields:
            self._asking = fields.read("ask", lambda words: read_question(words, scope))
        if "given" in fields:
            given = fields.read("given", lambda words: read_condition(words, scope))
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
        if self._asking is None or isinstance(self._asking.asked, Claim):
            return "chance"
        return "mean" if self._asking.is_mean else "outcomes"

    def _said_question(self) -> list[str]:
        if self._asking is None:
            return []
        asked, given, _ = self._asking
        sentences = [say(f"notation.said.find_{self._kind}", it=asked.words)]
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
