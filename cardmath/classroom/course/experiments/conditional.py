"""Lesson 6: a kept card, conditional probability and two-way tables."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import count

from cardmath import cambio
from cardmath.cambio.rules.cards import ONE_DECK
from cardmath.chance import total
from cardmath.classroom.course import cambio_cards as cards
from cardmath.classroom.course.experiment import (
    CardExperiment,
    Facts,
    Outcome,
    Picture,
    Slider,
    both_ways,
    played,
)
from cardmath.classroom.working import Line
from cardmath.language import say
from cardmath.play.shuffle import derive
from cardmath.present import markup

KEEPS, LOW = 6, 3
CARD = cambio.deck().draw(1)
CountRows = list[list[object]]


@cache
def low_if_kept(low: int, keeps: int) -> Fraction:
    return CARD.chance(total() <= low, given=total() <= keeps).exact()


def _drawn(game: cambio.Game) -> cambio.Card:
    card = game.view(1).drawn
    assert card is not None
    return card


def two_way(rows: Sequence[str], columns: Sequence[str], cells: Sequence[int]) -> CountRows:
    a, b, c, d = cells
    return [
        ["", *columns, say("show.sum")],
        [rows[0], a, b, a + b],
        [rows[1], c, d, c + d],
        [say("show.sum"), a + c, b + d, a + b + c + d],
    ]


class Conditional(CardExperiment):
    shows_my_cards = False
    sliders = (Slider("keeps", -1, 13, KEEPS), Slider("low", -1, 13, LOW))

    def chance(self) -> Fraction:
        return low_if_kept(LOW, KEEPS)

    def facts(self) -> Facts:
        return {"keeps": KEEPS, "low": LOW}

    def results(self) -> Facts:
        return {"before": both_ways(low_if_kept(LOW, max(cards.WORTHS)))}

    def _lines(self) -> list[Line]:
        return self._by_table(KEEPS, self._at_most(LOW), lambda worth: worth <= LOW)

    def deal(self, seed: int) -> cambio.Game:
        """A deal in which they would throw the card away is no trial, so it is dealt again."""
        games = (played(cambio.Game(2, first=1, seed=derive(seed, n)), "draw") for n in count())
        return next(game for game in games if _drawn(game).value <= KEEPS)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        kept = _drawn(game)  # it is not swapped in, or a card that does not matter would turn up
        return Outcome(game, kept.value <= LOW, [kept], self.say("shown", card=cards.names([kept])))

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        keeps, low = values["keeps"], values["low"]
        chances = {
            "before": low_if_kept(low, max(cards.WORTHS)),
            "after": low_if_kept(low, keeps),
            "reversed": low_if_kept(keeps, low),
        }
        words = {name: both_ways(chance) for name, chance in chances.items()}
        caption = self.say("caption", low=cards.signed(low), **words)

        def look(place: int) -> str:
            worth = ONE_DECK[place].value
            return "gone" if worth > keeps else "hit" if worth <= low else "plain"

        header, *rows = self._table(keeps, self._at_most(low), lambda worth: worth <= low)
        return Picture(cards.deck_picture(look, caption) + markup.table(header, rows), caption)

    def _at_most(self, low: int) -> tuple[str, str]:
        return self.say("at_most", worth=cards.signed(low)), self.say("at_least", worth=low + 1)

    def _table(self, keeps: int, columns: Sequence[str], fits: Callable[[int], bool]) -> CountRows:
        kinds = [(card.value <= keeps, fits(card.value)) for card in ONE_DECK]
        cells = [kinds.count((kept, fit)) for kept in (True, False) for fit in (True, False)]
        return two_way((self.say("kept"), self.say("thrown")), columns, cells)

    def _by_table(
        self, keeps: int, columns: Sequence[str], fits: Callable[[int], bool]
    ) -> list[Line]:
        table = self._table(keeps, columns, fits)
        both, kept, size = table[1][1], table[1][3], len(ONE_DECK)
        return [
            Line(self.say("table"), table=table),
            Line(self.say("one_row"), f"{both}/{kept}"),
            Line(self.say("by_formula"), f"({both}/{size})/({kept}/{size})"),
        ]
