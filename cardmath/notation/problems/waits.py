"""Go on until something comes out: how many tries does that take?"""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from cardmath.chance import Chance, Deck, Outcomes, Spinner
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.errors import ImpossibleError
from cardmath.language import listed, say
from cardmath.notation.events.checks import CheckReader, exactly
from cardmath.notation.events.claims import Check, Number, Sort
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import Place, pieces_of
from cardmath.notation.events.questions import read_condition
from cardmath.notation.events.scope import Scope
from cardmath.notation.problems.base import MOST_ATTEMPTS, Problem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.measuring import as_test
from cardmath.notation.problems.source import Source
from cardmath.notation.text.names import Thing
from cardmath.notation.text.parsing import Nonsense, readings
from cardmath.notation.text.terms import terms_in
from cardmath.notation.text.vocabulary import unprefixed
from cardmath.notation.text.words import Word, refusal


class _TriesReader(CheckReader):
    """Each method is a rule of the grammar."""

    def tries(self, mean: str | None, check: Check | None) -> Check | None:
        if mean and check:
            raise Nonsense("stuck.tries")
        return check

    def by_try(self, end: Numeral | Place) -> Check:
        last = end if isinstance(end, Numeral) else Numeral((Fraction(end.index + 1),))
        return self.related("at_most", last)

    def on_try(self, place: Place) -> Check:
        if place.index < 0:
            raise Nonsense("stuck.tries")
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
        is_running = any(quantity.sort is None for quantity in claim.quantities)  # such as a total
        terms = [] if claim.sort else terms_in(unprefixed(words))
        is_of_the_bag = any(x.has("NO") or x["PLACE"] == 0 for x in terms)  # until the last red
        if is_running or is_of_the_bag or not 0 < len(hits) < len(self.names):
            raise refusal("not_a_hit", words, name=self.names[0])
        return Sort(frozenset(hits), listed(hits))

    def _read_tries(self, words: Sequence[Word]) -> Check | None:
        scope = Scope([[1]], lambda _: None, own_nouns=self._source.scope(1).own_nouns)
        text = pieces_of(words, scope)
        check: Check | None = readings("tries", text, _TriesReader(), words)[0]
        lead = terms_in(unprefixed(words))[0]
        is_from = lead.has("IN") and not lead.has("BY")
        if is_from and check and check.bound and check.bound[0] == "=":  # from the third roll
            raise refusal("stuck.tries", words)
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
        source, things = self._source, list[Thing]()
        left = {x: amount.at(self._value) for x, amount in source.contents.amounts.items()}
        while len(things) < MOST_ATTEMPTS and any(left[hit] for hit in self._hit.things):
            things += dice.choices(list(left), list(map(float, left.values())))
            if things[-1] in self._hit.things:
                return things, self._tries.holds(len(things)) if self._tries else len(things)
            left[things[-1]] -= 0 if source.replaces else 1
        raise ImpossibleError(say("draw.no_trial_met"))
