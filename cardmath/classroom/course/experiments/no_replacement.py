"""Lesson 4: the bomb, and drawing without replacement."""

from fractions import Fraction
from functools import cache

from cardmath import five_alive
from cardmath.chance import count
from cardmath.classroom.course.experiment import (
    CardExperiment,
    Facts,
    Outcome,
    Picture,
    Recommendation,
    Slider,
)
from cardmath.classroom.working import Line
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes
from cardmath.present.svg.shapes import LOOKS

HAND, THEIRS = "1 2 2 3 4 5 pass skip =21 bomb", 10
DECK = five_alive.deck()
ZEROS, UNSEEN = DECK.count("0"), len(DECK - HAND)
MOST_SHOWN = 20


@cache
def bomb_hits() -> Fraction:
    return Fraction(five_alive.Position(total=0, hand=HAND, opponents=[THEIRS]).bomb().exact()[1])


def bomb_deal(seed: int) -> five_alive.Game:
    return five_alive.Game(hands=[HAND, "?" * THEIRS], seed=seed)


def throw_bomb(game: five_alive.Game) -> bool:
    lives = game.lives[1]
    game.play("bomb")
    return bool(game.lives[1] < lives)


class NoReplacement(CardExperiment):
    sliders = (Slider("cards", 1, MOST_SHOWN, THEIRS), Slider("unseen", MOST_SHOWN, UNSEEN, UNSEEN))
    actions = ("bomb",)

    def chance(self) -> Fraction:
        return bomb_hits()

    def facts(self) -> Facts:
        put_back = (DECK - HAND).draw(THEIRS, replace=True)
        mistaken = put_back.chance(count("0") == 0).exact()
        # Halfway between the two answers, so that the mistake changes the decision.
        enough = round(100 * (mistaken + self.chance()) / 2)
        sizes = {"size": len(DECK), "zeros": ZEROS, "theirs": THEIRS, "mine": len(HAND.split())}
        return {**sizes, "mistaken": numerals.percent(mistaken), "enough": enough}

    def _lines(self) -> list[Line]:
        return self._card_by_card(THEIRS, UNSEEN, ZEROS)

    def deal(self, seed: int) -> five_alive.Game:
        return bomb_deal(seed)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        theirs = game.hand(1)
        return Outcome(game, throw_bomb(game), theirs)

    def recommendation(self) -> Recommendation:
        view = self.deal(0).view(0)
        return Recommendation(view, [str(card) for card in view.legal_actions if card != "bomb"])

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        cards, unseen = values["cards"], values["unseen"]
        axes = Axes((0.4, cards + 0.6), (0, 1))
        shapes, right, mistaken = [axes.up()], Fraction(1), Fraction(1)
        for drawn in range(cards):
            right *= Fraction(max(unseen - ZEROS - drawn, 0), unseen - drawn)
            mistaken *= Fraction(unseen - ZEROS, unseen)
            shapes.append(axes.bar(drawn + 1, mistaken, LOOKS["plain"]))
            shapes.append(axes.bar(drawn + 1, right, LOOKS["hit"]))
        shapes.append(axes.across(self.say("axis"), range(1, cards + 1)))
        caption = self.say(
            "caption", right=numerals.percent(right), mistaken=numerals.percent(mistaken)
        )
        return Picture(axes.picture(caption, *shapes), caption)

    def _card_by_card(self, cards: int, unseen: int, zeros: int) -> list[Line]:
        others = unseen - zeros
        path = " × ".join(f"{others - drawn}/{unseen - drawn}" for drawn in range(cards))
        return [
            Line(self.say("others", unseen=unseen), f"{unseen} - {zeros}", is_chance=False),
            Line(self.say("path"), path),
            Line(self.say("by_counting"), f"C({others}, {cards})/C({unseen}, {cards})"),
        ]
