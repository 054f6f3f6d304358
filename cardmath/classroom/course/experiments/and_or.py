"""Lesson 3: two unseen cards, on a tree."""

from fractions import Fraction
from functools import cache

from cardmath import cambio
from cardmath.cambio.rules.cards import JOKER, ONE_DECK, Card
from cardmath.classroom.course import cambio_cards as cards
from cardmath.classroom.course.experiment import (
    CardExperiment,
    Facts,
    Outcome,
    Picture,
    Recommendation,
    Slider,
    both_ways,
)
from cardmath.classroom.course.trees import two_cards, ways_of
from cardmath.classroom.working import Line
from cardmath.present import numerals
from cardmath.present.svg.shapes import grid

KNOWN, BOUND = (JOKER, Card("AS")), 3


@cache
def under(bound: int) -> Fraction:
    position = cambio.Position(hand=[*KNOWN, None, None], opponents=["?"])
    return Fraction(position.hand_value().at_most(bound - 1).exact())


class AndOr(CardExperiment):
    sliders = (Slider("bound", 0, 26, BOUND),)
    actions = ("call",)

    def chance(self) -> Fraction:
        return under(BOUND)

    def facts(self) -> Facts:
        return {"bound": BOUND}

    def results(self) -> Facts:
        lowest = self.deal(0).view(0).position().call().exact()["win"]
        return {"once_in": round(1 / self.chance()), "lowest": numerals.percent(lowest)}

    def _lines(self) -> list[Line]:
        size = len(ONE_DECK) - len(KNOWN)
        paths = two_cards(cards.worths_left(KNOWN), lambda a, b: a + b < BOUND).paths
        ways = sum(path.branches[0].ways * path.branches[1].ways for path in paths)
        by_counting = Line(self.say("by_counting", pairs=ways // 2), f"{ways // 2}/C({size}, 2)")
        return [*self._under_bound(), by_counting]

    def deal(self, seed: int) -> cambio.Game:
        return cambio.Game(hands=[[*KNOWN, None, None], cards.OPPONENT], seed=seed)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        game.play(action)
        return Outcome(game, game.sums()[0] < BOUND, game.hand(0)[len(KNOWN) :])

    def recommendation(self) -> Recommendation:
        """The bet on being under 3 is a bad one, but the lowest sum wins, so the call is good."""
        return Recommendation(self.deal(0).view(0), ["call"])

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        left, bound = cards.worths_left(KNOWN), values["bound"]
        headings = [(cards.signed(worth), "heading") for worth in left]
        columns: list[list[tuple[object, str]]] = [[("", "heading"), *headings]]
        ways = 0
        for heading, second in zip(headings, left, strict=True):
            columns.append([heading])
            for first in left:
                count = left[first] * (left[second] - (first == second))
                is_hit = first + second < bound
                ways += count * is_hit
                columns[-1].append((count, "hit" if is_hit and count else "gone"))
        pairs = left.total() * (left.total() - 1)
        caption = self.say(
            "caption", ways=ways, pairs=pairs, chance=both_ways(Fraction(ways, pairs))
        )
        return Picture(grid(columns, caption, 23, (self.say("second"), self.say("first"))), caption)

    def _under_bound(self) -> list[Line]:
        most, left = BOUND - 1 - sum(card.value for card in KNOWN), cards.worths_left(KNOWN)
        tree, size = two_cards(left, lambda a, b: a + b <= most, cards.signed), left.total()
        return [
            Line(self.say("room", most=cards.signed(most), size=size)),
            Line(self.say("paths"), f"({ways_of(tree)})/({size} × {size - 1})", tree=tree),
        ]
