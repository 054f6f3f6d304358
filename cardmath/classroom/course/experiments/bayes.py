"""Lesson 7: what a wild says about a hand, by Bayes' rule."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from cardmath import chance, five_alive
from cardmath.classroom.course.experiment import CardExperiment, Facts, Outcome, Picture, Slider
from cardmath.classroom.course.trees import two_stages
from cardmath.classroom.working import Line
from cardmath.play.shuffle import SplitMix64
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes
from cardmath.present.svg.shapes import LOOKS, WRITING
from cardmath.present.worked.tree import Tree

# With the redeal in my hand, no wild of theirs changes what they hold.
HAND, THEIRS = "4 redeal bomb", 4
HABIT = Fraction(1, 4)  # how often they play the wild when they hold a 0 as well


class Belief(NamedTuple):
    zero: Fraction
    wild_if_zero: Fraction
    wild_if_none: Fraction

    @property
    def both(self) -> Fraction:
        return self.zero * self.wild_if_zero

    @property
    def wild(self) -> Fraction:
        return self.both + (1 - self.zero) * self.wild_if_none

    @property
    def zero_if_wild(self) -> Fraction:
        return self.both / self.wild


@cache
def belief(habit: Fraction, cards: int) -> Belief:
    hand = (five_alive.deck() - HAND).draw(cards)
    has_zero, has_wild = chance.count("0") >= 1, chance.count(lambda card: card.is_wild) >= 1
    return Belief(
        hand.chance(has_zero).exact(),
        hand.chance(has_wild, given=has_zero).exact() * habit,
        hand.chance(has_wild, given=~has_zero).exact(),
    )


class Bayes(CardExperiment):
    sliders = (Slider("habit", 0, 100, int(HABIT * 100), 5), Slider("cards", 2, 10, THEIRS))

    def chance(self) -> Fraction:
        return belief(HABIT, THEIRS).zero_if_wild

    def facts(self) -> Facts:
        return {"theirs": THEIRS, "once_in": 1 / HABIT}

    def results(self) -> Facts:
        return {"before": numerals.percent(belief(HABIT, THEIRS).zero)}

    def _lines(self) -> list[Line]:
        exact = belief(HABIT, THEIRS)
        unseen = five_alive.deck() - HAND
        size, zeros = len(unseen), unseen.count("0")
        numbers = size - zeros - sum(n for card, n in unseen.counts.items() if card.is_wild)
        hands, no_zero, no_wild, neither = (
            f"C({n}, {THEIRS})" for n in (size, size - zeros, numbers + zeros, numbers)
        )
        both = f"({hands} - {no_zero} - {no_wild} + {neither})/({hands} - {no_zero}) × {HABIT}"
        tree = self._tree(exact)
        paths = [
            " × ".join(f"{branch.ways / branch.out_of}" for branch in path.branches)
            for path in tree.paths
            if path.is_hit
        ]
        return [
            Line(self.say("tree"), tree=tree),
            Line(self.say("paths"), " + ".join(paths)),
            Line(self.say("share"), f"({paths[0]})/({' + '.join(paths)})"),
            Line(self.say("prior", size=size, zeros=zeros), f"1 - {no_zero}/{hands}"),
            Line(self.say("with_zero", habit=HABIT), both),
            Line(self.say("without_zero"), f"({no_zero} - {neither})/{no_zero}"),
        ]

    def _tree(self, now: Belief) -> Tree:
        hands, plays = [self.say("has_zero"), self.say("no_zero")], self.say("plays").split(" / ")
        return two_stages(hands, plays, now, (True, False, True, False), out_of=1_000)

    def deal(self, seed: int) -> five_alive.Game:
        """A deal in which they play no wild is no trial, so it is dealt again."""
        dice = SplitMix64(seed)
        hands, limit = [HAND, "?" * THEIRS], five_alive.Rules().limit
        while True:
            game = five_alive.Game(hands=hands, total=limit, first=1, seed=dice.next())
            wilds = [card for card in game.hand(1) if card.is_wild]
            spends = dice.below(HABIT.denominator) < HABIT.numerator
            if wilds and (spends or "0" not in game.hand(1)):
                game.play(wilds[0])
                return game

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        return Outcome(game, "0" in game.hand(1), game.hand(1))

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        now = belief(Fraction(values["habit"], 100), values["cards"])
        axes = Axes((0, 1))
        shapes = [axes.up()]
        columns = (
            (0.0, float(now.zero), now.wild_if_zero, "hit", "has_zero"),
            (float(now.zero), 1.0, now.wild_if_none, "half", "no_zero"),
        )
        for start, end, wild, look, name in columns:
            middle, area = (start + end) / 2, numerals.percent((end - start) * wild)
            shapes += [
                axes.box((start, wild), (end, 1), LOOKS["plain"]),
                axes.box((start, 0), (end, wild), LOOKS[look]),
                axes.text((middle, wild / 2), area, WRITING[look]) if wild > 0.09 else "",
                axes.text((middle, 0), self.say(name), down=1.3),
                axes.text((middle, 0), numerals.percent(end - start), down=2.6),
            ]
        axes.bottom = 3
        chances = {
            "before": numerals.percent(now.zero),
            "after": numerals.percent(now.zero_if_wild),
        }
        caption = self.say("caption", **chances)
        return Picture(axes.picture(caption, *shapes, height=20), caption)
