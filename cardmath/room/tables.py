"""A table whose people each sit at their own device."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from cardmath.activity.base import Job
from cardmath.activity.games import screen_for
from cardmath.activity.messages import Message, Press, Viewer
from cardmath.activity.table.activity import TableActivity
from cardmath.activity.table.rematch import Rematch
from cardmath.activity.table.scenes import TableScene
from cardmath.activity.table.seating import HUMAN
from cardmath.errors import IllegalMoveError, SaveFileError
from cardmath.language import say
from cardmath.room import entries, limits
from cardmath.room.hosted import Hosted, apart, saved_version
from cardmath.room.real_games import Counts, could_be_counted, counts_of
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
        self._rematch: Rematch | None = None
        bots = ["steady"] * (seating.seats - len(seating.people))
        self.finished = entries.read(shelf, FINISHED, dict[str, Counts]) or {}  # by the deal's seed
        if not all(map(could_be_counted, self.finished.values())):
            shelf.set_aside(FINISHED)
            self.finished = {}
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
            self.is_paused, self.is_stale = is_paused, True
            self.withdraw_refusals()
            self._wind_back_clocks(now)

    def call_people(self, names: Sequence[str], projected: Sequence[str]) -> None:
        """Set the people's names, and those that the projector shows for them."""
        before = self.table.match.names, self.table.aliases.get(PROJECTOR)
        self.table.rename(names)
        bots = dict(enumerate(self.table.match.names[len(names) :], len(names) + 1))
        if list(projected) != list(names):  # a bot may be called what a student is
            bots = {number: say("play.bot", number=number) for number in bots}
        self.table.aliases[PROJECTOR] = [*projected, *bots.values()]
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
        is_pressed = str(message.get("type")) not in self.SENT_BY_THE_PAGE
        if (is_their_turn and is_pressed) or self._awaited_seat is None:
            self._idle_since = now
        super().handle(viewer, message, now)

    def on_again(self, press: Press) -> None:
        """Ask for another game, or agree to one, or `decline` it."""
        seat, is_same = self.seating.people.index(press.viewer), press.flag("same")
        self._require(self.table.game.is_over, "activity.moved_on")
        if press.flag("decline"):
            self._decline(seat)
            return
        if not self._rematch or self._rematch.is_same_deal != is_same:
            self._rematch = Rematch(is_same, press.now, [])
        if seat not in self._rematch.willing:
            self._rematch.willing.append(seat)
        self.table.house.away.discard(seat)
        if not self._undecided(self._rematch):
            self.table.replays.pop(press.viewer, None)
            self._close_rematch(self._rematch)

    def on_replay(self, press: Press) -> None:
        """Whoever leaves the review of the game before has come to play this one."""
        was_behind = self.table.game_of(press.viewer) is not self.table.game
        super().on_replay(press)
        if was_behind and press.viewer not in self.table.replays:
            self.table.house.away.discard(self.seating.people.index(press.viewer))

    def changed(self) -> None:
        if len(self.table.game.moves) != self._moves:
            self._idle_since = self._now
        super().changed()

    def arrive(self, viewer: Viewer, now: float) -> None:
        if viewer in self.seating.people:
            if self._awaited_seat is None:
                self._idle_since = now
            if not self._is_attended:  # as after a restart: the others get time to come back too
                self._gone_since = dict.fromkeys(self._gone_since, now)
                self._wind_back_clocks(now)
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
        if self._rematch:
            times.append(self._deal_by(self._rematch))
        move = super().wake_at()
        return min(times if move is None else [*times, move], default=None)

    def when_due(self, now: float) -> None:
        move, seat = super().wake_at(), self._awaited_seat
        if move is not None and move <= now:
            super().when_due(now)
        elif seat is not None and self._move_by <= now:
            self._stand_in_for(seat)
        elif self._rematch and self._deal_by(self._rematch) <= now:
            self._close_rematch(self._rematch)
        for person, since in list(self._gone_since.items()):
            if since + limits.SECONDS_BEFORE_A_BOT <= now:
                del self._gone_since[person]
                self.table.house.away.add(self.seating.people.index(person))

    def when_unreadable(self, trouble: str) -> None:
        raise SaveFileError(trouble)

    def start(self, viewer: Viewer, name: str, job: Job, goes_first: bool = False) -> None:
        changes_the_game = name == "skip"
        super().start(
            viewer, name, job if changes_the_game else apart(job, self._workers), goes_first
        )

    def save(self) -> None:
        super().save()
        game = self.table.game
        if game.is_over and str(game.seed) not in self.finished:
            self.finished[str(game.seed)] = counts_of(game)
            entries.write(self.shelf, FINISHED, self.finished)

    def draw(self, viewer: Viewer) -> TableScene:
        people, rematch = self.seating.people, self._rematch
        scene = self.game_scene(viewer)
        scene["is_watching"] = viewer not in people
        if rematch and viewer in people:
            awaited, names = self._undecided(rematch), self.table.match.names
            scene["rematch"] = rematch.scene(people.index(viewer), awaited, names)
        return scene

    def _wind_back_clocks(self, now: float) -> None:
        """Time in which nobody could play counts against nobody."""
        self._now = self._idle_since = now
        if self._rematch:
            self._rematch.asked_at = now
        if self.table.match.race:
            self.table.match.race.stop_clock()
            if not self.is_paused:
                self.changed()  # which starts the race again

    def _undecided(self, rematch: Rematch) -> list[int]:
        return [seat for seat in self._seats_here if seat not in rematch.willing]

    def _deal_by(self, rematch: Rematch) -> float:
        return rematch.deadline if self._undecided(rematch) else rematch.asked_at

    def _close_rematch(self, rematch: Rematch) -> None:
        """Deal, unless all who wanted it have left. An open review stays open."""
        self._rematch, reviews = None, self.table.replays
        if set(rematch.willing) & set(self._seats_here):
            for seat in self._undecided(rematch):
                self._stand_in_for(seat)
            self._deal_again(rematch.is_same_deal)
            self.table.replays = reviews

    def _decline(self, seat: int) -> None:
        willing, self._rematch = self._rematch.willing if self._rematch else [], None
        for person in (self.seating.people[each] for each in willing if each != seat):
            with self.answering(person):
                self.tell(person, say("rematch.declined", name=self.table.match.names[seat]))

    def _stand_in_for(self, seat: int) -> None:
        self.table.house.away.add(seat)
        self._tell_in_their_language(self.seating.people[seat], "room.stood_in")

    @property
    def _move_by(self) -> float:
        return self._idle_since + limits.SECONDS_TO_MOVE

    @property
    def _awaited_seat(self) -> int | None:
        """The person whose turn it is, if someone else is here and waiting for them."""
        game, here = self.table.game, self._seats_here
        is_held_up = not game.is_over and game.to_act in here and len(here) > 1
        return game.to_act if is_held_up else None

    @property
    def _seats_here(self) -> list[int]:
        """Those of the people who are connected, and are playing for themselves."""
        match = self.table.match
        return [seat for seat in match.people if match.holders[seat] in self.present]

    @property
    def _is_attended(self) -> bool:
        return not self.present.isdisjoint(self.seating.people)
