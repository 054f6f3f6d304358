"""Draws from a bag, or spins of a spinner."""

from fractions import Fraction
from random import Random
from typing import cast

from cardmath.arguments import PastLimitError, is_symbolic, whole
from cardmath.chance import Chance, Deck, Outcomes, Spinner, nouns
from cardmath.chance.decks.draw import MOST_DRAWN, Draw
from cardmath.chance.events.expressions import plain
from cardmath.chance.problems.amounts import Amount
from cardmath.language import say, worded
from cardmath.notation.events.claims import Claim, Trial
from cardmath.notation.problems.base import TrialProblem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.measuring import event_of, is_ordered, measure_of
from cardmath.notation.problems.source import Source, said_taken
from cardmath.notation.text.names import Thing


class DrawsProblem(TrialProblem):
    source: Source

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self.source = source = Source(fields)
        implied, stated = source.contents.draws, fields.draws
        self._draws = stated or Amount(Fraction(implied or 1), text=str(implied or 1))
        if implied and self._draws.constant != implied:
            raise fields.refuse("draws", "draws_differ", count=implied)
        self._size = None if self._draws.factors else int(self._draws.constant)
        if self._size != 1:
            source.check_repeated()
        if self._size != 1 and not source.contents.never_runs_out:
            self.said_put_back = self._said_draws()
        if self._size and self._size > source.most_draws:
            raise fields.refuse("draws", "many_draws", most=f"{source.most_draws:,}")
        with nouns.telling(self._telling):
            self._read_rest()

    def _read_rest(self) -> None:
        self._find_unknown(draws=[self._draws], **self.source.amounts)
        self._read_question(self.source.scope(self._size))

    @property
    def names(self) -> list[Thing]:
        return list(self.source.contents.amounts)

    @property
    def _telling(self) -> nouns.Telling:
        return nouns.Telling(self.source.telling_noun, self._size)

    def _said(self) -> list[str]:
        with nouns.telling(self._telling):
            return [self.source.said(), self._said_draws(), *self._said_question()]

    def _said_draws(self) -> str:
        source, count = self.source, self._size or worded(self._draws.text)
        if source.contents.never_runs_out or source.contents.are_chances:
            return say("notation.said.spun", count=count)
        if self._size == 1:
            return say("notation.said.one_taken")
        return said_taken(count, source.puts_back)

    def model(self) -> Deck | Spinner | None:
        is_open = self.unknown and self.source.contents.letters
        return None if is_open else self.source.at(self._value)

    def _size_at(self, unknown: Fraction) -> int:
        if is_symbolic(size := plain(self._size or self._draws.at(unknown))) or self._size:
            return cast(int, size)
        if size > MOST_DRAWN:  # the search for an unknown goes no further
            raise PastLimitError(say("draw.limit", most=MOST_DRAWN))
        return whole(say("notation.fields.draws"), size, 1, MOST_DRAWN)

    def _draw(self, unknown: Fraction, ordered: bool) -> Draw:
        source = self.source
        return source.at(unknown).draw(
            self._size_at(unknown), ordered=ordered, replace=source.replaces
        )

    def _question_at(self, unknown: Fraction) -> Chance | Outcomes:
        asked, given, _ = asking = self._asked
        quantities = [quantity for claim in asking.claims for quantity in claim.quantities]
        draw = self._draw(
            unknown, is_ordered(quantities if isinstance(asked, Claim) else [*quantities, asked])
        )
        condition = event_of(given, draw.size) if given else None
        if isinstance(asked, Claim):
            return draw.chance(event_of(asked, draw.size), condition)
        return draw.map(measure_of(asked, draw.size), condition)

    def _played(self, dice: Random) -> Trial:
        return self.source.drawn(dice, self._size_at(self._value), self._value)
