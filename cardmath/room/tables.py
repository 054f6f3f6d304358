"""A table whose people each sit at their own device."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from cardmath.activity.base import Work
from cardmath.activity.games import screen_for
from cardmath.activity.messages import Message, Scene, Viewer
from cardmath.activity.table.activity import TableActivity
from cardmath.activity.table.seating import HUMAN
from cardmath.errors import IllegalMoveError
from cardmath.language import say
from cardmath.room import limits
from cardmath.room.hosted import Hosted, apart, read_json, saved_version, write_json
from cardmath.room.real_games import Counts, counts_of
from cardmath.room.store import Shelf

FINISHED = "finished.json"
PROJECTOR: Viewer = "projector"
LOOKING = ("odds", "saves", "pause", "stop")  # what a page sends without playing


@dataclass
class Seating:
    """`people` are the ids of those in the first seats. Bots take the rest."""

    name: str
    game: str
    seats: int
    people: list[str]


def spread(people: Sequence[str], seats: int) -> list[list[str]]:
    """As few tables as will do, with sizes that differ by one at most."""
    tables = -(-len(people) // seats)
    return [list(people[number::tables]) for number in range(tables)]


class RoomTable(Hosted, TableActivity):
    """Nobody here is the table's host, so nobody can see its seed or take a move back."""

    def __init__(
        self, seating: Seating, shelf: Shelf, workers: Executor, language: str, now: float
    ) -> None:
        self.seating, self._workers, self.is_paused = seating, workers, False
        bots = ["steady"] * (seating.seats - len(seating.people))
        self.finished: dict[str, Counts] = read_json(shelf, FINISHED)  # by the deal's seed
        super().__init__(
            screen_for(seating.game),
            shelf,
            language=language,
            bots=[HUMAN] * len(seating.people) + bots,
            odds="hide",
            now=now,
            is_strict=True,
            version=saved_version(shelf),
        )
        self.keep_on(shelf)
        self._is_seen = True  # so that a bot's move is saved before anyone has pressed
        self._gone_since = dict.fromkeys(seating.people, now)
        self._idle_since = now  # the last move, or the last press of the player whose turn it is
        for seat, person in enumerate(seating.people):
            if self.table.house.guests.get(seat) != person:
                self.seat(person, seat, now)

    def set_paused(self, is_paused: bool, now: float) -> None:
        if is_paused != self.is_paused:
            self.is_paused, self.is_stale, self._idle_since = is_paused, True, now
            if is_paused and self.table.match.race:
                self.table.match.race.stop_clock()

    def call_people(self, names: Sequence[str], projected: Sequence[str]) -> None:
        """Set the people's names, and those that the projector shows for them."""
        before = self.table.match.names, self.table.aliases.get(PROJECTOR)
        self.table.rename(names)
        self.table.aliases[PROJECTOR] = [*projected, *self.table.match.names[len(projected) :]]
        if before[0] != self.table.match.names:
            self.keep()
        self.is_stale |= before != (self.table.match.names, self.table.aliases[PROJECTOR])

    def counts(self) -> list[Counts]:
        """One for each deal. A deal that is played again counts only the first time."""
        game = self.table.game
        is_counted = str(game.seed) in self.finished
        return [*self.finished.values(), *([] if is_counted else [counts_of(game)])]

    def admit(self, viewer: Viewer, message: Message) -> None:
        if message.get("type") in LOOKING:
            return
        if viewer not in self.seating.people:
            raise IllegalMoveError(say("play.not_yours"))
        if self.is_paused:
            raise IllegalMoveError(say("room.paused"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        seat = self.table.game.to_act
        is_their_turn = seat is not None and viewer == self.table.match.holders.get(seat)
        if is_their_turn or message.get("type") in ("away", "again"):
            self._idle_since = now
        super().handle(viewer, message, now)

    def changed(self) -> None:
        if len(self.table.game.moves) != self._moves:
            self._idle_since = self._now
        super().changed()

    def arrive(self, viewer: Viewer, now: float) -> None:
        if viewer in self.seating.people:
            self._idle_since = now
            if not self._is_attended:  # as after a restart: the others get time to come back too
                self._gone_since = dict.fromkeys(self._gone_since, now)
            self._gone_since.pop(viewer, None)
            if (seat := self.seating.people.index(viewer)) in self.table.house.away:
                self.hand_to_bot(seat, False, now)
        super().arrive(viewer, now)

    def leave(self, viewer: Viewer, now: float) -> None:
        super().leave(viewer, now)
        if viewer in self.seating.people:
            self._gone_since[viewer] = now

    def wake_at(self) -> float | None:
        """A table that everyone has left waits for them."""
        if self.is_paused or not self._is_attended:
            return None
        times = [since + limits.SECONDS_BEFORE_A_BOT for since in self._gone_since.values()]
        if self._awaited_seat is not None:
            times.append(self._move_by)
        move = super().wake_at()
        return min(times if move is None else [*times, move], default=None)

    def when_due(self, now: float) -> None:
        move, seat = super().wake_at(), self._awaited_seat
        if move is not None and move <= now:
            super().when_due(now)
        elif seat is not None and self._move_by <= now:
            self._stand_in_for(seat)
        for person, since in list(self._gone_since.items()):
            if since + limits.SECONDS_BEFORE_A_BOT <= now:
                del self._gone_since[person]
                self.table.house.away.add(self.seating.people.index(person))

    def start(self, viewer: Viewer, name: str, job: Work, goes_first: bool = False) -> None:
        changes_the_game = name == "skip"
        super().start(
            viewer, name, job if changes_the_game else apart(job, self._workers), goes_first
        )

    def save(self) -> None:
        super().save()
        game = self.table.game
        if game.is_over and str(game.seed) not in self.finished:
            self.finished[str(game.seed)] = counts_of(game)
            write_json(self.shelf, FINISHED, self.finished)

    def draw(self, viewer: Viewer) -> Scene:
        return super().draw(viewer) | {"is_watching": viewer not in self.seating.people}

    def _stand_in_for(self, seat: int) -> None:
        self.table.house.away.add(seat)
        self._tell_in_their_language(self.seating.people[seat], "room.stood_in")

    @property
    def _move_by(self) -> float:
        return self._idle_since + limits.SECONDS_TO_MOVE

    @property
    def _awaited_seat(self) -> int | None:
        """The person whose turn it is, if someone else is here and waiting for them."""
        game, match = self.table.game, self.table.match
        here = {seat for seat in match.people if match.holders[seat] in self.present}
        is_held_up = not game.is_over and game.to_act in here and len(here) > 1
        return game.to_act if is_held_up else None

    @property
    def _is_attended(self) -> bool:
        return not self.present.isdisjoint(self.seating.people)
