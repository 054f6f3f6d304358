"""Go on until something comes out: how many tries does that take?"""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from cardmath.chance import Chance, Deck, Outcomes, Spinner
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.errors import ImpossibleError
from cardmath.language import listed, say
from cardmath.notation.base import MOST_ATTEMPTS, Fields, Problem
from cardmath.notation.checks import CheckReader
from cardmath.notation.claims import Check, Number, Sort
from cardmath.notation.events import exactly
from cardmath.notation.measuring import as_test
from cardmath.notation.names import Thing
from cardmath.notation.parsing import readings
from cardmath.notation.pieces import Numeral, Place, pieces_of
from cardmath.notation.questions import read_condition
from cardmath.notation.scope import Scope
from cardmath.notation.source import Source
from cardmath.notation.words import Word, refusal


class _TriesReader(CheckReader):
    """Each method is a rule of the grammar."""

    def tries(self, mean: str | None, check: Check | None) -> Check | None:
        return check

    def by_try(self, numeral: Numeral) -> Check:
        return self.related("at_most", numeral)

    def on_try(self, place: Place) -> Check:
        return exactly(place.index + 1)


class WaitProblem(Problem):
    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self._source = source = Source(fields)
        source.check_repeated()
        if source.contents.draws:
            raise fields.refuse(source.field, "one_at_a_time")
        self.put_back_matters = not source.contents.never_runs_out
        self._hit = fields.read("until", self._read_hit)
        self._tries = fields.read("ask", self._read_tries) if "ask" in fields else None
        self._find_unknown(**source.amounts)

    def _read_hit(self, words: Sequence[Word]) -> Sort:
        claim = read_condition(words, self._source.scope(1))
        hits = [thing for thing in self.names if claim.holds([thing])]
        if not 0 < len(hits) < len(self.names):
            raise refusal("not_a_hit", words, name=self.names[0])
        return Sort(frozenset(hits), listed(hits))

    def _read_tries(self, words: Sequence[Word]) -> Check | None:
        scope = Scope([[1]], lambda _: None, own_nouns=self._source.scope(1).own_nouns)
        text = pieces_of(words, scope)
        check: Check | None = readings("tries", text, _TriesReader(scope), words)[0]
        is_endless = check and any(map(check.holds, range(MOST_DRAWN, MOST_DRAWN + 100)))
        if check and (check.role == "face" or (is_endless and (check.bound or "≠")[0] == "≠")):
            raise refusal("stuck.tries", words)
        return check

    @property
    def names(self) -> list[Thing]:
        return list(self._source.contents.amounts)

    @property
    def _kind(self) -> str:
        return "chance" if self._tries else "mean"

    def _check_asked(self) -> None:
        """With no question, it is the mean that is asked for."""

    def _said(self) -> list[str]:
        source = self._source
        sentences = [source.said(), say("notation.said.until", it=self._hit.words)]
        if self.put_back_matters:
            sentences.append(
                say("notation.said.each_back" if source.puts_back else "notation.said.none_back")
            )
        if self._tries is None:
            return [*sentences, say("notation.said.find_wait")]
        return [*sentences, say("notation.said.find_tries", it=self._tries.words)]

    def model(self) -> Deck | Spinner | None:
        return None if self.unknown else self._source.at(self._value)

    def _question_at(self, unknown: Fraction) -> Chance | Outcomes:
        wait = self._source.at(unknown).draw_until(
            as_test(self._hit), replace=self._source.replaces
        )
        if self._tries is None:
            return wait
        sign, bound = self._tries.bound or ("", 0)
        if sign in ("≤", "<"):
            return wait.at_most(math.floor(bound) if sign == "≤" else math.ceil(bound) - 1)
        if sign in ("≥", ">"):
            return wait.at_least(math.ceil(bound) if sign == "≥" else math.floor(bound) + 1)
        fitting = [tries for tries in range(1, MOST_DRAWN) if self._tries.holds(tries)]
        return wait.chance(bound if sign == "=" else fitting)

    def trial(self, dice: Random) -> tuple[list[Thing], bool | Number]:
        source, things = self._source, []
        size = int(sum(amount.at(self._value) for amount in source.contents.amounts.values()))
        shuffled = (
            None
            if source.replaces
            else iter(source.drawn(dice, min(size, MOST_ATTEMPTS), self._value))
        )
        for _ in range(MOST_ATTEMPTS if source.replaces else min(size, MOST_ATTEMPTS)):
            things.append(next(shuffled) if shuffled else source.drawn(dice, 1, self._value)[0])
            if things[-1] in self._hit.things:
                return things, self._tries.holds(len(things)) if self._tries else len(things)
        raise ImpossibleError(say("draw.no_trial_met"))
