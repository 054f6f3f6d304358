"""Go on until something happens: how many tries does that take?"""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from cardmath.chance import Deck, Spinner, nouns
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.notation.events.checks import CheckReader, exactly
from cardmath.notation.events.claims import Check, Number
from cardmath.notation.events.endings import read_ending
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import Place, pieces_of
from cardmath.notation.events.scope import Scope
from cardmath.notation.problems.base import MOST_ATTEMPTS, Problem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.measuring import as_test, event_of
from cardmath.notation.problems.source import Source
from cardmath.notation.text.names import Thing
from cardmath.notation.text.parsing import Nonsense, readings
from cardmath.notation.text.terms import terms_in
from cardmath.notation.text.vocabulary import is_in, unprefixed, with_lists_apart
from cardmath.notation.text.words import Word, refusal


class _TriesReader(CheckReader):
    """Each method is a rule of the grammar."""

    def tries(self, check: Check | None) -> Check | str:
        return check or ""

    def statistic(self, name: str) -> str:
        return name

    def by_try(self, end: Numeral | Place) -> Check:
        last = end if isinstance(end, Numeral) else Numeral((Fraction(end.index + 1),))
        return self.related("at_most", last)

    def on_try(self, place: Place) -> Check:
        if place.index < 0:
            raise Nonsense("stuck.tries")
        return exactly(place.index + 1)


class WaitProblem(Problem):
    source: Source

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self.source = source = Source(fields)
        source.check_repeated()
        if source.contents.draws:
            raise fields.refuse(source.field, "one_at_a_time")
        if not source.contents.never_runs_out:
            self.said_put_back = say(f"notation.said.{'each' if source.puts_back else 'none'}_back")
        self._ending = fields.read("until", lambda words: read_ending(words, source.scope(1)))
        asked = fields.read("ask", self._read_tries) if "ask" in fields else ""
        self._tries = asked if isinstance(asked, Check) else None
        self.statistic = asked if isinstance(asked, str) else ""
        self._find_unknown(**source.amounts)

    def _read_tries(self, words: Sequence[Word]) -> Check | str:
        """A check of their number, or the name of a statistic."""
        scope = Scope([[1]], lambda _: None, own_nouns=self.source.scope(1).own_nouns)
        terms = terms_in(unprefixed(words))
        for term in (x for x in terms if not (x.has("NUMBER_OF") or scope.has_word(x.key))):
            if is_in("kinds", term.key) or is_in("numbers", term.key) or term.has("UNIT"):
                raise refusal("stuck.tries", words)  # the mean score
        text = pieces_of(with_lists_apart(words), scope)
        asked: Check | str = readings("tries", text, _TriesReader(), words)[0]
        if isinstance(asked, Check):
            is_from = terms[0].has("IN") and not terms[0].has("BY")  # from the third roll
            is_exact = asked.bound and asked.bound[0] == "="
            if (is_from and is_exact) or asked.role == "face" or not asked.only_compares:
                raise refusal("stuck.tries", words)
        return asked

    @property
    def names(self) -> list[Thing]:
        return list(self.source.contents.amounts)

    @property
    def _kind(self) -> str:
        return "chance" if self._tries else "mean"

    def _check_asked(self) -> None:
        """With no question, it is the mean that is asked for."""

    def _said(self) -> list[str]:
        key = "until" if self._ending.sort else "until_so"
        with nouns.telling(nouns.Telling(self.source.telling_noun, None)):
            until = say(f"notation.said.{key}", it=self._ending.words)
        find = self._said_find(say("notation.said.tries"))
        if self._tries:
            find = say("notation.said.find_tries", it=self._tries.words)
        return list(filter(None, [self.source.said(), until, self.said_put_back, find]))

    def model(self) -> Deck | Spinner | None:
        return None if self.unknown else self.source.at(self._value)

    def _question_at(self, unknown: Fraction) -> Chance | Outcomes:
        source, ending, replace = self.source.at(unknown), self._ending, self.source.replaces
        counted = ending.quantities[0]
        sign, hits = (ending.check and ending.check.bound) or ("", 0)
        if counted.sort and counted.kind == "count" and sign in ("=", "≥"):
            wait = source.draw_until(as_test(counted.sort), hits=int(hits), replace=replace)
        else:
            wait = source.draw_until(event_of(ending, 0), replace=replace)
        return self._tries.holds(wait) if self._tries else wait

    def trial(self, dice: Random) -> tuple[list[Thing], bool | Number]:
        source, things, hit = self.source, list[Thing](), self._ending.sort
        left = {x: amount.at(self._value) for x, amount in source.contents.amounts.items()}
        while len(things) < MOST_ATTEMPTS and any(left.values()):
            things += dice.choices(list(left), list(map(float, left.values())))
            if self._ending.holds(things[-1:] if hit else things):
                return things, self._tries.holds(len(things)) if self._tries else len(things)
            left[things[-1]] -= 0 if source.replaces else 1
        raise ImpossibleError(say("draw.no_trial_met"))
