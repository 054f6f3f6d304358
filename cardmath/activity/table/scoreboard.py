"""What a table remembers from game to game: results, the score, and the players' guesses."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from cardmath.activity.felt.screen import AnyGame
from cardmath.activity.messages import Viewer
from cardmath.activity.table.scenes import Calibration
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.svg import charts

BANDS = 5


class Result(NamedTuple):
    """One finished game, with the winners by name."""

    winners: tuple[str, ...]
    seed: int
    moves: int


class Guess(NamedTuple):
    chance: float
    came_true: bool


@dataclass
class Scoreboard:
    """A deal scores once, however often it is undone, loaded or played again."""

    results: dict[str, Result] = field(default_factory=dict)  # by deal
    points: dict[str, dict[str, float]] = field(default_factory=dict)  # by deal, and then by name
    carried: dict[str, float] = field(default_factory=dict)  # wins from saves that list no results
    guesses: dict[Viewer, list[Guess]] = field(default_factory=dict)
    # This game's guesses, by move. Marking them before the end would give cards away.
    unmarked: dict[Viewer, dict[int, Guess]] = field(default_factory=dict)

    @property
    def score(self) -> dict[str, float]:
        score = dict(self.carried)
        for points in self.points.values():
            score |= {name: score.get(name, 0) + points[name] for name in points}
        return score

    def count(self, game: AnyGame, names: Sequence[str]) -> None:
        deal = deal_of(game)
        result = Result(tuple(names[seat] for seat in game.winners), game.seed, len(game.moves))
        self.results.setdefault(deal, result)
        self.points.setdefault(
            deal, {n: float(s) for n, s in zip(names, game.scores(), strict=True) if s}
        )

    def take_in(self, other: "Scoreboard") -> None:
        """Add what a save remembers. Nothing is counted twice, and nothing is rolled back."""
        self.results, self.points = other.results | self.results, other.points | self.points
        for name, wins in other.carried.items():
            self.carried[name] = max(wins, self.carried.get(name, 0))
        for viewer, guesses in other.guesses.items():
            mine = self.guesses.setdefault(viewer, [])
            mine += (Counter(guesses) - Counter(mine)).elements()

    def catch_up_with(self, other: "Scoreboard") -> None:
        """Add another tab's score. Of a deal that both have finished, its result came first."""
        self.take_in(other)
        self.results |= other.results
        self.points |= other.points

    def rename(self, names: Mapping[str, str]) -> None:
        self.carried = {names.get(name, name): wins for name, wins in self.carried.items()}
        for deal, result in self.results.items():
            winners = tuple(names.get(name, name) for name in result.winners)
            self.results[deal] = result._replace(winners=winners)
            self.points[deal] = {names.get(name, name): n for name, n in self.points[deal].items()}

    def mark_guesses(self) -> None:
        for viewer, guesses in self.unmarked.items():
            self.guesses.setdefault(viewer, []).extend(guesses.values())
        self.unmarked = {}

    def go_back_to(self, move: int) -> None:
        for viewer, guesses in self.unmarked.items():
            self.unmarked[viewer] = {made: g for made, g in guesses.items() if made <= move}


def deal_of(game: AnyGame) -> str:
    dealt_by = repr((game.seed, sorted(game.setup.items()), game.rules))
    return hashlib.sha256(dealt_by.encode()).hexdigest()[:16]


def calibration(guesses: Sequence[Guess]) -> Calibration:
    """For each band of guesses, their mean, how often they came true, and how many there were."""
    points, lines = [], []
    for number in range(BANDS):
        if band := [g for g in guesses if min(int(g.chance * BANDS), BANDS - 1) == number]:
            means = mean(Fraction(str(g.chance)) for g in band), mean(g.came_true for g in band)
            said, true = (numerals.percent(each, places=0) for each in means)
            points.append((round(float(means[0]), 3), round(float(means[1]), 3), len(band)))
            lines.append(say("guess.band", said=said, true=true, count=len(band)))
    chart = charts.calibration(points, " ".join(lines), say("guess.you_said")) if points else ""
    return {"points": points, "chart": chart}
