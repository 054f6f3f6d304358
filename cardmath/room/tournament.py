"""Every student's bot meets every other. A bot is only its sliders' settings, so no code runs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardmath.activity.messages import bad_field
from cardmath.chance import Estimate
from cardmath.classroom.course.slider_bots import RULES, SLIDERS
from cardmath.games import GAMES
from cardmath.simulation.table import table_of
from cardmath.simulation.tournaments import paired_run

GAMES_EACH = 200  # at least
COUNT_EVERY = 0.025  # of the games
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
    """Fill in the entries' wins as they come, as `cm.tournament` would. Gives the share done."""
    make = GAMES[game].bots.make
    bots = {n: make("habits", 0, is_hurried=False, **e.habits) for n, e in enumerate(entries)}
    run, counted = paired_run(game, bots, GAMES_EACH, seed, RULES[game], players=2), 0.0
    for done in run.in_steps():
        if done >= min(1, counted + COUNT_EVERY):
            table, counted = table_of(run, list(bots)), done
            for place, entry in enumerate(entries):
                scores = table[f"score_{place}"]
                # Games first, since another thread may be drawing this entry.
                entry.games, entry.wins = scores.count(1) + scores.count(0), scores.count(1)
        yield counted


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted((each for each in entries if each.games), key=lambda each: -each.estimate.value)
