"""Bots that a student builds with sliders, and matches against the bot that they started from."""

from collections.abc import Iterator, Mapping

from cardmath import cambio, five_alive
from cardmath.classroom.course.experiment import Slider
from cardmath.games import GAMES
from cardmath.play.shuffle import derive

RULES = {"cambio": cambio.Rules(), "five_alive": five_alive.Rules(lives=1)}
SLIDERS = {game: tuple(Slider(*habit) for habit in GAMES[game].bots.habits) for game in RULES}


def starting_habits(game: str) -> dict[str, int]:
    return {slider.name: slider.start for slider in SLIDERS[game]}


def wins(game: str, habits: Mapping[str, int], seed: int, numbers: range) -> Iterator[bool]:
    """Whether the student's bot wins each game. A shared win counts for neither side."""
    spec = GAMES[game]
    sides = spec.bots.make("habits", None, is_hurried=False, **habits), spec.bots.make("habits")
    for number in numbers:
        match = spec.game(2, rules=RULES[game], seed=derive(seed, number), first=number % 2)
        while not match.is_over:
            match.play(sides[match.to_act](match.view(match.to_act)))
        if len(match.winners) == 1:
            yield match.winners == [0]
