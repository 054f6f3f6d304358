"""Lesson 2: a bust on 21, and what frequency does in the long run."""

from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath import five_alive
from cardmath.chance import Chance
from cardmath.classroom.course.experiment import CardExperiment, Facts, Outcome, Picture, Slider
from cardmath.present import numerals
from cardmath.present.svg import charts

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

RULES, DECK = five_alive.Rules(), five_alive.deck()
STUDENTS, MOST_TRIALS, STREAK = 12, 1_000, 3


def bust(total: int) -> Chance:
    return five_alive.Position(total=total, opponents=[1]).bust()


class LongRun(CardExperiment):
    shows_my_cards = False
    sliders = (Slider("trials", 10, MOST_TRIALS, 10, 10),)

    def chance(self) -> Fraction:
        return Fraction(bust(RULES.limit).exact())

    def facts(self) -> Facts:
        return {"size": len(DECK), "streak": STREAK}

    def steps(self) -> list["Step"]:
        return list(bust(RULES.limit).explain())

    def deal(self, seed: int) -> five_alive.Game:
        return five_alive.Game(hands=["? ? ?", "?"], total=RULES.limit, first=1, seed=seed)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        outcome = Outcome(game, game.legal_actions == ("bust",), game.hand(1))
        if outcome.is_success:  # a last card played would start a new round
            game.play("bust")
        return outcome

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        import numpy as np

        trials = values["trials"]
        box = [not RULES.can_play(c, RULES.limit) for c, n in DECK.counts.items() for _ in range(n)]
        busts = np.random.default_rng(seed).choice(box, (STUDENTS, MOST_TRIALS))[:, :trials]
        shares = busts.cumsum(axis=1) / np.arange(1, trials + 1)
        ends = {
            "low": numerals.percent(shares[:, -1].min()),
            "high": numerals.percent(shares[:, -1].max()),
        }
        caption = self.say("caption", students=STUDENTS, trials=trials, **ends)
        after = busts[:, STREAK:][sum(busts[:, n : n - STREAK] for n in range(STREAK)) == 0]
        if after.size:
            caption += " " + self.say("due", streak=STREAK, busts=after.sum(), cases=after.size)
        chart = charts.runs(
            shares.tolist(), float(self.chance()), self.say("slider.trials"), caption
        )
        return Picture(chart, caption)
