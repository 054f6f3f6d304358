"""Lesson 10: is a bot better, or lucky? Intervals and significance."""

import math
from fractions import Fraction
from functools import cache

from cardmath import five_alive
from cardmath.chance import Estimate
from cardmath.classroom.course import binomial
from cardmath.classroom.course.experiment import CardExperiment, Facts, Outcome, Picture, Slider
from cardmath.classroom.working import Line
from cardmath.five_alive.players.steady import choose
from cardmath.play.shuffle import derive
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes
from cardmath.present.svg.shapes import LOOKS

WINS, GAMES, SLIGHTLY_BETTER, FAIR = 14, 20, 0.55, Fraction(1, 2)
SHORT = five_alive.Rules(lives=1, hand_size=3)


@cache
def _games_needed() -> int:
    return binomial.games_needed(SLIGHTLY_BETTER)


class Significance(CardExperiment):
    sliders = (Slider("games", GAMES, 640, GAMES, GAMES), Slider("share", 50, 80, 70, 5))
    trials_at_once, builds_bots = 1, True

    def chance(self) -> Fraction:
        return binomial.at_least(WINS, GAMES, FAIR)

    def facts(self) -> Facts:
        return {"wins": WINS, "games": GAMES}

    def results(self) -> Facts:
        return {
            "interval": Estimate.of_chance(WINS / GAMES, GAMES),
            "better": numerals.percent(SLIGHTLY_BETTER, 0),
            "needed": _games_needed(),
        }

    def _lines(self) -> list[Line]:
        return self._tail(WINS, GAMES, FAIR)

    def deal(self, seed: int) -> five_alive.Game:
        """A coin decides who starts, so that two copies of one bot have just the same chance."""
        return five_alive.Game(2, rules=SHORT, seed=seed, first=derive(seed, 100) % 2)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        won = []
        for each in (game, *(self.deal(derive(game.seed, 200 + n)) for n in range(1, GAMES))):
            while each.to_act is not None:
                each.play(choose(each.view(each.to_act)))
            won.append(each.winners == [0])
        note = self.say("won", wins=sum(won), games=GAMES)
        return Outcome(game, sum(won) >= WINS, note=note, rounds=won)

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        games = values["games"]
        wins = games * values["share"] // 100
        chances = [math.comb(games, count) / 2**games for count in range(games + 1)]
        axes = Axes((games * 0.15, games * 0.85), (0, max(chances) * 1.1))
        shown = range(games // 5, games - games // 5 + 1)
        bars = (axes.bar(k, chances[k], LOOKS["hit" if k >= wins else "plain"]) for k in shown)
        luck = numerals.percent(binomial.at_least(wins, games, FAIR))
        interval = Estimate.of_chance(wins / games, games)
        caption = self.say("caption", wins=wins, games=games, luck=luck, interval=interval)
        shapes = axes.up(), axes.across(self.say("axis")), *bars, axes.rule(wins, str(wins))
        return Picture(axes.picture(caption, *shapes), caption)

    def _tail(self, wins: int, games: int, fair: Fraction) -> list[Line]:
        counts = range(wins, games + 1)
        if fair == FAIR:
            tail = f"({' + '.join(f'C({games}, {k})' for k in counts)})/2^{games}"
        else:
            terms = (f"C({games}, {k}) × ({fair})^{k} × ({1 - fair})^{games - k}" for k in counts)
            tail = " + ".join(terms)
        return [Line(self.say("suppose", fair=fair)), Line(self.say("tail", wins=wins), tail)]
