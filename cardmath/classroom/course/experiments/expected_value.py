"""Lesson 5: a swap for an unseen card, and expected value."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from cardmath import cambio
from cardmath.cambio.rules.cards import ONE_DECK, Card, shown_name
from cardmath.chance import Distribution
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
    unbroken,
)
from cardmath.classroom.working import Line, as_steps
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes, plain_number
from cardmath.present.svg.shapes import LOOKS

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

KNOWN, DRAWN = (Card("2H"), Card("3C")), Card("6S")
HAND = [*KNOWN, None, None]


@cache
def unseen_card(*seen: Card) -> Distribution:
    return cards.having_seen(seen).hand_value().exact()


def in_points(number: Fraction) -> str:
    return unbroken(numerals.exactly(number, numerals.decimal(number))).replace("-", "−")


class ExpectedValue(CardExperiment):
    sliders = (Slider("drawn", -1, 13, DRAWN.value),)
    actions, counts_points = ("swap 2", "swap 3"), True

    def chance(self) -> Fraction:
        return unseen_card(*KNOWN, DRAWN).at_least(DRAWN.value + 1)

    def facts(self) -> Facts:
        return {"known": cards.names(KNOWN), "drawn": shown_name(DRAWN), "worth": DRAWN.value}

    def results(self) -> Facts:
        unseen = unseen_card(*KNOWN, DRAWN)
        return {
            "mean": in_points(unseen.mean),
            "gain": in_points(unseen.mean - DRAWN.value),
            "worse": numerals.percent(unseen.at_most(DRAWN.value - 1)),
        }

    def steps(self) -> list["Step"]:
        left = cards.worths_left([*KNOWN, DRAWN])
        higher = f"{cards.copies(lambda worth: worth > DRAWN.value, left)}/{left.total()}"
        position = cambio.Position(hand=HAND, opponents=[cards.OPPONENT], drawn=DRAWN)
        first = as_steps([Line(self.say("higher", worth=DRAWN.value), higher)])
        return [*first, *position.swap_gain()[len(KNOWN)].explain()]

    def deal(self, seed: int) -> cambio.Game:
        return played(cambio.Game(hands=[HAND, cards.OPPONENT], stock=DRAWN, seed=seed), "draw")

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        before = game.sums()[0]
        shed = before - played(game, action).sums()[0]
        note = self.say("shed", points=cards.signed(shed))
        return Outcome(game, shed > 0, [game.view(0).top], note, shed)

    def recommendation(self) -> Recommendation:
        return Recommendation(self.deal(0).view(0), self.actions)

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        worth = values["drawn"]
        drawn = next(card for card in ONE_DECK if card.value == worth and card not in KNOWN)
        left, unseen = cards.worths_left([*KNOWN, drawn]), unseen_card(*KNOWN, drawn)
        axes = Axes((-1.6, 13.6), (0, 4.4))
        bars = (
            axes.bar(each, n, LOOKS["hit" if each > worth else "plain"]) for each, n in left.items()
        )
        gain, better = in_points(unseen.mean - worth), both_ways(unseen.at_least(worth + 1))
        caption = self.say("caption", gain=gain, better=better)
        balance = axes.rule(
            float(unseen.mean), self.say("mean", mean=numerals.decimal(unseen.mean))
        )
        scales = axes.up(write=plain_number), axes.across(self.say("axis"), left)
        return Picture(axes.picture(caption, *scales, *bars, balance), caption)
