"""Lesson 1: a blind stick, and equally likely outcomes."""

from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath import cambio
from cardmath.cambio.rules.cards import ONE_DECK, Card, shown_name
from cardmath.chance import Chance
from cardmath.classroom.course import cambio_cards as cards
from cardmath.classroom.course.experiment import (
    CardExperiment,
    Facts,
    Outcome,
    Picture,
    Recommendation,
    Slider,
    both_ways,
    played,
)
from cardmath.play.shuffle import SplitMix64

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

KNOWN, TOP = [Card("2H"), Card("9C")], Card("7S")
HAND = [*KNOWN, None, None]


class EquallyLikely(CardExperiment):
    sliders = (Slider("others", 0, 49, len(KNOWN)), Slider("sevens", 1, 4, 1))
    actions = ("stick 0.2", "stick 0.3")

    def _question(self) -> Chance:
        return cambio.Position(hand=HAND, opponents=[cards.OPPONENT], top=TOP).stick()

    def chance(self) -> Fraction:
        return Fraction(self._question().exact())

    def facts(self) -> Facts:
        return {"known": cards.names(KNOWN), "top": shown_name(TOP)}

    def results(self) -> Facts:
        return {"times": round(1 / self.chance()) - 1}

    def steps(self) -> list["Step"]:
        return list(self._question().explain())

    def deal(self, seed: int) -> cambio.Game:
        game = cambio.Game(hands=[HAND, cards.OPPONENT], stock=TOP, first=1, seed=seed)
        return played(game, "draw", "discard", "pass")

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        card = game.hand(0)[int(action[-1])]
        game.play(action, seat=0)
        return Outcome(game, len(game.hand(0)) < len(HAND), [card])

    def recommendation(self) -> Recommendation:
        return Recommendation(self.deal(0).view(0), ["pass"])

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        sevens = [place for place, card in enumerate(ONE_DECK) if card.rank == TOP.rank]
        known = [ONE_DECK.index(card) for card in KNOWN]
        others = [place for place in range(len(ONE_DECK)) if place not in sevens + known]
        SplitMix64(seed).shuffle(others)
        gone = {*sevens[: values["sevens"]], *(known + others)[: values["others"]]}
        matches, unseen = len(sevens) - values["sevens"], len(ONE_DECK) - len(gone)
        chance = both_ways(Fraction(matches, unseen))
        caption = self.say("caption", matches=matches, unseen=unseen, chance=chance)

        def look(place: int) -> str:
            return "gone" if place in gone else "hit" if place in sevens else "plain"

        return Picture(cards.deck_picture(look, caption), caption)
