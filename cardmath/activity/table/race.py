"""A race is won by the quickest reaction, and not by the quickest connection.

Each page reports how long its player took. An answer is held for `lag` seconds, in case a quicker
one is still on its way. So a page that lies about its time can gain `lag` seconds at most.
"""

from collections.abc import Collection
from typing import NamedTuple

from cardmath.play.shuffle import SplitMix64

# A person takes this long, in seconds, to recall a card and reach for it.
QUICKEST, SLOWEST, LENGTH = 1.4, 3.0, 3.6


class Answer(NamedTuple):
    reaction: float
    seat: int
    action: str | None  # a bot chooses only when its time comes


class Race:
    def __init__(self, now: float, version: int, lag: float) -> None:
        self.opened, self.version, self.lag = now, version, lag
        self.is_timed = False
        self.answers: list[Answer] = []

    def start_clock(self, bots: Collection[int], move: int) -> None:
        # Every bot gets a time, with a match or without, or the clock would give its cards away.
        dice, self.is_timed = SplitMix64(move), True
        for seat in sorted(bots):
            self.add(Answer(QUICKEST + (SLOWEST - QUICKEST) * dice.below(1000) / 1000, seat, None))

    def stop_clock(self) -> None:
        self.is_timed = False
        self.answers = [answer for answer in self.answers if answer.action]

    def anew(self, now: float, version: int) -> "Race":
        """The same race from its start. An answer that is being held stays ahead of any other."""
        race, held = Race(now, version, self.lag), [each for each in self.answers if each.action]
        race.answers = [each._replace(reaction=n - len(held)) for n, each in enumerate(held)]
        return race

    def add(self, answer: Answer) -> None:
        self.answers = sorted([*self.answers, answer], key=lambda each: each[:2])

    def has_answered(self, seat: int) -> bool:
        return any(answer.seat == seat and answer.action for answer in self.answers)

    def due(self) -> float | None:
        """When the quickest answer can no longer be beaten, or else when time is up."""
        times = [answer.reaction for answer in self.answers[:1]] + [LENGTH] * self.is_timed
        return self.opened + min(times) + self.lag if times else None
