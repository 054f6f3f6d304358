"""The costliest mistakes of each person's finished games.

A finished game is only stored. The coach judges it when its player opens the review or asks to
practise, so someone who does neither never waits for the coach.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cardmath.activity.autosave import Autosave
from cardmath.activity.base import Job
from cardmath.activity.felt.screen import AnyGame, AnyScreen, AnyView
from cardmath.activity.table import past_games
from cardmath.activity.table.past_games import BACK, NEW, RESTING, PastGame, Puzzle
from cardmath.activity.table.seating import Seat
from cardmath.activity.table.sitting import Sitting, read_sitting
from cardmath.coach import Decision, judging
from cardmath.errors import CardmathError
from cardmath.play import saves

MOST_FROM_A_GAME = 3
MOST_PUZZLES, MOST_UNJUDGED = 20, 10  # for each person
MOST_GAMES, MOST_MOVES = 100, 30_000  # in the whole file, which keeps it under a megabyte


class Mistake(NamedTuple):
    """`game` stands just before `seat` chose `played`, which gave up `cost` of a win."""

    game: AnyGame
    seat: int
    played: str
    cost: float

    @staticmethod
    def of(finished: AnyGame, seat: int, puzzle: Puzzle) -> "Mistake":
        played = finished.moves[puzzle.move].partition(": ")[2]
        return Mistake(finished.rewound(puzzle.move), seat, played, puzzle.cost)

    @property
    def view(self) -> AnyView:
        """What the player knew then."""
        return self.game.view(self.seat)


class MistakeBook:
    def __init__(self, screen: AnyScreen, autosave: Autosave | None) -> None:
        self.screen, self.autosave = screen, autosave
        self._games: dict[str, PastGame] = {}  # by key, oldest first
        self.is_saved = True
        self._catch_up()

    def puzzles_of(self, person: str) -> list[tuple[PastGame, Puzzle]]:
        """The costliest first."""
        pairs = [(past, each) for past in self._games_of(person) for each in past.puzzles or ()]
        return sorted(pairs, key=lambda pair: -pair[1].cost)

    def due_for(self, person: str) -> list[tuple[PastGame, Puzzle]]:
        return [pair for pair in self.puzzles_of(person) if pair[1].stage != RESTING]

    def unjudged(self, person: str) -> list[PastGame]:
        return [past for past in self._games_of(person) if past.puzzles is None]

    def add(self, game: AnyGame, seats: Sequence[Seat], seat: int) -> None:
        """Keep a finished game, for the person who sat at `seat`."""
        past = PastGame.of(game, seats, seat)
        with self._changing():
            for _, puzzle in self.puzzles_of(past.person):
                puzzle.stage = BACK if puzzle.stage == RESTING else puzzle.stage
            if len(game.moves) <= MOST_MOVES / 10:  # or one game would crowd out the rest
                self._games.setdefault(past.key, past)

    def judge(self, person: str) -> Job:
        """Go through the games that have not been judged, from the newest."""
        while waiting := self.unjudged(person):
            past, decisions = waiting[0], []
            if sitting := self.open(past):
                for decision in judging.judge(sitting.game, past.seat, seed=0, wait=False):
                    decisions.append(decision)
                    yield decision.move / len(past.record.moves)
                self._take(past, decisions)

    def take_review(
        self, game: AnyGame, seats: Sequence[Seat], seat: int, decisions: Iterable[Decision]
    ) -> None:
        """A game that has been reviewed need not be judged again."""
        self._take(PastGame.of(game, seats, seat), decisions)

    def open(self, past: PastGame) -> Sitting | None:
        """A game that cannot be played again is damaged, and is dropped."""
        try:
            return read_sitting(self.screen, saves.to_json(past.record).encode())
        except CardmathError:
            with self._changing():
                self._games.pop(past.key, None)
            return None

    def mark(self, past: PastGame, puzzle: Puzzle, is_solved: bool) -> None:
        with self._changing():
            kept = self._games.get(past.key, past).puzzles or []  # another tab may have saved
            for each in [each for each in kept if each.move == puzzle.move]:
                if is_solved and each.stage == BACK:
                    kept.remove(each)
                else:
                    each.stage = RESTING if is_solved else NEW

    def mistakes_of(self, person: str) -> list[Mistake]:
        self._catch_up()
        for _ in self.judge(person):
            pass
        return [
            Mistake.of(sitting.game, past.seat, puzzle)
            for past, puzzle in self.puzzles_of(person)
            if (sitting := self.open(past))
        ]

    def save(self) -> None:
        self._catch_up()
        if self.autosave and not self.is_saved:
            self.autosave.write(past_games.to_json(self._games.values()))
        self.is_saved = True

    def _games_of(self, person: str) -> list[PastGame]:
        """The newest first."""
        return [past for past in reversed(self._games.values()) if past.person == person]

    def _take(self, judged: PastGame, decisions: Iterable[Decision]) -> None:
        worst = sorted((each for each in decisions if each.cost), key=lambda each: -each.cost)
        with self._changing():
            past = self._games.get(judged.key)
            is_waiting = past and past.puzzles is None and past.seat == judged.seat
            if past and is_waiting and past.record.moves == judged.record.moves:
                past.puzzles = [Puzzle(d.move, round(d.cost, 3)) for d in worst[:MOST_FROM_A_GAME]]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._catch_up()
        yield
        self._trim()
        self.is_saved = False

    def _catch_up(self) -> None:
        """Take in what another tab, or another table of this notebook, has written."""
        if self.autosave and (stored := self.autosave.read(past_games.from_json)) is not None:
            self._games = stored if self.is_saved else self._games | stored
        if self.autosave and self.autosave.trouble:
            self.is_saved = False  # so that the damaged file is replaced, and reported once

    def _trim(self) -> None:
        for person in {past.person for past in self._games.values()}:
            for past, puzzle in self.puzzles_of(person)[MOST_PUZZLES:]:
                past.puzzles = [each for each in past.puzzles or () if each is not puzzle]
            for past in self.unjudged(person)[MOST_UNJUDGED:]:
                del self._games[past.key]
        games = [past for past in self._games.values() if past.puzzles != []][-MOST_GAMES:]
        while sum(len(past.record.moves) for past in games) > MOST_MOVES:
            del games[0]
        self._games = {past.key: past for past in games}
