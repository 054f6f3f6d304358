"""Every student's bot meets every other. A bot is only its sliders' settings, so no code runs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardmath.activity.messages import bad_field
from cardmath.chance import Estimate
from cardmath.classroom.course.slider_bots import RULES, SLIDERS
from cardmath.games import GAMES
from cardmath.play.shuffle import derive

GAMES_EACH = 200  # at least
STARTING_BOT = ""  # in place of a student's id


@dataclass
class Entry:
    student: str
    habits: dict[str, int]
    wins: int = 0
    games: int = 0  # ties are not counted, as in the lesson

    @property
    def estimate(self) -> Estimate:
        return Estimate.of_chance(self.wins / self.games, self.games)


@dataclass
class Tournament:
    game: str
    entries: list[Entry]  # the best first

    def __post_init__(self) -> None:
        if self.game not in GAMES or not all(0 <= e.wins <= e.games > 0 for e in self.entries):
            raise bad_field("tournaments")


def entries_for(game: str, notes: Mapping[str, Mapping[str, str | int]]) -> list[Entry]:
    """The starting bot, and the bot of each student who has set this game's sliders."""
    sliders = SLIDERS[game]
    entered = {who: own for who, own in notes.items() if any(s.name in own for s in sliders)}
    return [
        Entry(who, {s.name: int(own.get(s.name, s.start)) for s in sliders})
        for who, own in {STARTING_BOT: {}, **entered}.items()
    ]


def play(game: str, entries: Sequence[Entry], seed: int) -> Iterator[float]:
    """Fill in the entries' wins. Each pair plays as many games, and takes turns to start."""
    spec, pairs = GAMES[game], list(combinations(entries, 2))
    each = 2 * math.ceil(GAMES_EACH / 2 / (len(entries) - 1))
    for place, pair in enumerate(pairs):
        bots = [spec.bots.make("habits", 0, is_hurried=False, **entry.habits) for entry in pair]
        for number in range(place * each, (place + 1) * each):
            match = spec.game(2, rules=RULES[game], seed=derive(seed, number), first=number % 2)
            while (seat := match.to_act) is not None:
                match.play(bots[seat](match.view(seat)))
            if len(match.winners) == 1:
                pair[match.winners[0]].wins += 1
                for entry in pair:
                    entry.games += 1
            yield number / (len(pairs) * each)


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted((each for each in entries if each.games), key=lambda each: -each.estimate.value)
