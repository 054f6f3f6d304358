"""Lesson 9: call now or look first. Spread, and what information is worth."""

from fractions import Fraction
from functools import cache

from cardmath import cambio
from cardmath.cambio.rules.cards import Card, shown_name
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
)
from cardmath.classroom.working import Line
from cardmath.coach.advice import Advice
from cardmath.coach.coach import Coach
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes
from cardmath.present.svg.shapes import LOOKS

KNOWN, THEIRS = [Card("AS"), Card("2H")], [Card("5C"), Card("6D")]
KINGS, EARLIER = [Card("KS"), Card("KC")], [Card("8D"), Card("QH")]  # all are discards by now
AVERAGE_CARD = Card("6C")  # worth just what the unseen card is worth on average
MINE, TO_BEAT = (sum(card.value for card in hand) for hand in (KNOWN, THEIRS))


@cache
def position(third: Card | None = None) -> cambio.Position:
    return cambio.Position(hand=[*KNOWN, third], opponents=[THEIRS], seen=KINGS + EARLIER)


@cache
def my_sum() -> Distribution:
    return position().hand_value().exact()


@cache
def advice(third: Card | None = None) -> Advice:
    return Coach(position(third), wait=False).advise(seed=1)


class Information(CardExperiment):
    sliders = (Slider("theirs", MINE - 1, MINE + 14, TO_BEAT),)
    actions = ("call",)

    def chance(self) -> Fraction:
        return my_sum().at_most(TO_BEAT - 1)

    def facts(self) -> Facts:
        hands = {"known": cards.names(KNOWN), "theirs": cards.names(THEIRS)}
        hands["gone"] = cards.names(EARLIER + KINGS)
        return {**hands, "to_beat": TO_BEAT, "mean": numerals.decimal(my_sum().mean)}

    def _lines(self) -> list[Line]:
        left, most = cards.worths_left([*KNOWN, *THEIRS, *KINGS, *EARLIER]), TO_BEAT - MINE - 1
        low = cards.copies(lambda worth: worth <= most, left)
        table: list[list[object]] = [[self.say("third"), *self.say("moves").split(" / ")]]
        for third, name in ((None, "?"), (AVERAGE_CARD, shown_name(AVERAGE_CARD))):
            chances = {str(option.action): option.chance for option in advice(third)}
            table.append([name, chances["call"], chances["draw"]])
        return [
            Line(self.say("low_enough", most=most), f"{low}/{left.total()}"),
            Line(self.say("coach", mean=numerals.decimal(my_sum().mean)), table=table),
            Line(self.say("same_mean_but")),
        ]

    def deal(self, seed: int) -> cambio.Game:
        """My king shows me both of their cards, and then they throw the other king away."""
        hands = [[*KNOWN, None], THEIRS]
        game = cambio.Game(hands=hands, stock=KINGS, discards=EARLIER, seed=seed)
        played(game, "draw", "discard", "look 1.0", "look 1.1", "pass", "pass", "pass")
        return played(game, "draw", "discard", "pass", "pass", "pass")

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        return Outcome(game, played(game, action).winners == [0], game.hand(0)[-1:])

    def recommendation(self) -> Recommendation:
        return Recommendation(self.deal(0).view(0), ["draw"])

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        theirs, sums = values["theirs"], my_sum()
        axes = Axes((MINE - 1.8, MINE + 14.6), (0, 0.1))
        bars = (axes.bar(s, p, LOOKS["hit" if s < theirs else "plain"]) for s, p in sums.items())
        sure = MINE + AVERAGE_CARD.value
        caption = self.say(
            "caption",
            spread=both_ways(sums.at_most(theirs - 1)),
            sure=numerals.percent(sure < theirs),
            mean=sure,
            std=numerals.decimal(sums.std),
        )
        mark = axes.dot((sure, 0.092), 0.45)
        rule = axes.rule(theirs, self.say("their_sum", total=theirs))
        scales = axes.up(), axes.across(self.say("axis"), range(MINE - 1, MINE + 15))
        return Picture(axes.picture(caption, *scales, *bars, mark, rule), caption)
