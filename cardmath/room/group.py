"""People who came in by one code, and their tables. A class and a table of friends are groups."""

import secrets
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import ClassVar

from cardmath.activity.messages import Message, Press, Scene, Viewer, bad_field
from cardmath.errors import CardmathError, SettingError
from cardmath.games import GAMES
from cardmath.language import say, speaking
from cardmath.room import damage, entries, limits
from cardmath.room.board_scenes import Board, Person, ProjectorScene
from cardmath.room.console_scenes import GroupConsole, TableRow
from cardmath.room.group_scenes import Door, GameOnOffer, Heading
from cardmath.room.hosted import Hosted, Stream
from cardmath.room.real_games import Counts, summed
from cardmath.room.record import RECORD, Member, Record
from cardmath.room.store import RoomStore
from cardmath.room.tables import PROJECTOR, RoomTable, Seating, spread

TEACHER: Viewer = "teacher"
STAFF = (TEACHER, PROJECTOR)
TABLE = "table "  # and its name, as what the projector is showing


class Group(Hosted):
    """A viewer is the teacher, the projector, or the hash of a student's device."""

    MOST_MEMBERS: ClassVar[int]
    MEMBERS_MAY: ClassVar[frozenset[str]]  # send these. Everything else is the teacher's.
    ANYONE_MAY: ClassVar[frozenset[str]] = frozenset({"join"})  # at the door

    def __init__(self, record: Record, store: RoomStore, workers: Executor, now: float) -> None:
        super().__init__(record.language)
        self.record, self._store, self._workers, self._now = record, store, workers, now
        self.keep_on(store.shelf(record.code))
        self.tables = {each.name: self._open_table(each, now) for each in record.tables}
        if record.showing not in self._boards():
            record.showing = "invite"
        self.pass_on()
        for activity in self.activities():  # so that whatever they found damaged is named
            activity.hand_over()

    # For the transport

    def streams(self, viewer: Viewer) -> dict[str, Stream]:
        """All that a viewer's page may see and press in, by its place on the page."""
        streams, member = {"room": Stream(self, viewer)}, self.record.at_device(viewer)
        if viewer in STAFF and (table := self.tables.get(self.record.showing.removeprefix(TABLE))):
            streams["table"] = Stream(table, PROJECTOR)
        if member and not self.record.is_ended:
            streams |= self._own_streams(member)
        return streams

    def activities(self) -> list[Hosted]:
        return [self, *self.tables.values()]

    def take_stock(self) -> None:
        """Called now and then while students work, before the teacher's screens are drawn."""

    def is_here(self, member: Member) -> bool:
        return member.device in self.present

    def admit(self, viewer: Viewer, message: Message) -> None:
        kind, is_member = message.get("type"), self.record.at_device(viewer) is not None
        if viewer == TEACHER:
            return
        if self.record.is_ended:
            raise SettingError(say("room.ended"))
        is_joining = str(kind) in self.ANYONE_MAY and viewer != PROJECTOR
        if not (is_joining or (is_member and str(kind) in self.MEMBERS_MAY)):
            raise SettingError(say("room.teachers_only"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        self._now, terms = now, self._terms_of_joining()
        super().handle(viewer, message, now)
        if terms != self._terms_of_joining() and viewer == TEACHER:
            self.withdraw_refusals()

    def _terms_of_joining(self) -> object:
        """All that a student can be refused over."""
        record = self.record
        return record.is_locked, record.is_ended, [(m.name, m.device) for m in record.members]

    def leave(self, viewer: Viewer, now: float) -> None:
        super().leave(viewer, now)
        if viewer not in STAFF and not self.record.at_device(viewer):
            self.forget(viewer)

    def changed(self) -> None:
        self.pass_on()
        super().changed()

    def pass_on(self) -> None:
        """Bring the activities inside this one into line with the record."""
        record = self.record
        names = {member.id: member.name for member in record.members}
        with speaking(record.language):
            for table in self.tables.values():
                people = table.seating.people
                table.set_paused(record.is_paused or record.is_ended, self._now)
                table.call_people(
                    [names.get(person, say("room.gone")) for person in people],
                    [record.shown_name(person) for person in people],
                )

    def save(self) -> None:
        entries.write(self.shelf, RECORD, self.record)

    def hand_over(self) -> bool:
        # The tables go first, so that the record never names a lost deal.
        dealt = [table.hand_over() for table in self.tables.values()]
        return super().hand_over() or any(dealt)

    # Scenes

    def scene(self, viewer: Viewer) -> Scene:
        key = "room.store.unsaved" if viewer == TEACHER else "room.store.unsaved_for_student"
        with self.answering(viewer):
            unsaved = self._store.trouble and say(key, cause=self._store.trouble)
        return super().scene(viewer) | {"unsaved": unsaved}

    def damaged(self) -> list[str]:
        return [damage.named(each, self.record) for each in self._store.unread(self.record.code)]

    def draw(self, viewer: Viewer) -> Mapping[str, object]:
        record, member = self.record, self.record.at_device(viewer)
        heading: Heading = {
            "title": self.title(),
            "is_ended": record.is_ended,
            "shelf": record.desk_shelf(member.id) if member else record.lesson_shelf(),
        }
        if viewer == TEACHER:
            return {**heading, **self._teacher_scene()}
        if viewer == PROJECTOR:
            return {**heading, **self._projector_scene()}
        if member is None:
            return {**heading, **self._door(viewer)}
        return {**heading, **self._member_scene(member)}

    def _door(self, viewer: Viewer) -> Door:
        return {"kind": "door", "is_removed": viewer in self.record.removed}

    def title(self) -> str:
        raise NotImplementedError

    def _board(self) -> Board:
        if self.record.showing.startswith(TABLE):
            return {"kind": "table"}
        people: list[Person] = [
            {"name": self.record.shown_name(member.id), "is_here": self.is_here(member)}
            for member in self.record.members
        ]
        head_count = say("room.head_count", count=len(people))
        return {"kind": "invite", "head_count": head_count, "people": people}

    def _projector_scene(self) -> ProjectorScene:
        return {"kind": "projector", "is_paused": self.record.is_paused, "board": self._board()}

    def _teacher_scene(self) -> GroupConsole:
        record = self.record
        return {
            "kind": "teacher",
            "is_paused": record.is_paused,
            "is_locked": record.is_locked,
            "hides_names": record.hides_names,
            "showing": record.showing,
            "board": self._board(),
            "head_count": say("room.head_count", count=len(record.members)),
            "students": [
                {"id": each.id, "name": record.shown_name(each.id), "is_here": self.is_here(each)}
                for each in record.members
            ],
            "damaged": self.damaged(),
            "tables": [
                self._table_row(n, table) for n, table in enumerate(self.tables.values(), 1)
            ],
            "games": games_on_offer(),
            "most_seats": limits.MOST_SEATS,
        }

    def _table_row(self, number: int, table: RoomTable) -> TableRow:
        game = table.table.game
        state = say("room.game_over") if game.is_over else say("room.moves", count=len(game.moves))
        return {
            "what": TABLE + table.seating.name,
            "title": say("room.table", number=number, game=say(f"{game.name}.name")),
            "people": [self.record.shown_name(person) for person in table.seating.people],
            "state": state,
        }

    def _member_scene(self, member: Member) -> Mapping[str, object]:
        raise NotImplementedError

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        raise NotImplementedError

    # Presses

    def on_join(self, press: Press) -> None:
        if press.viewer in STAFF:
            raise bad_field("type")
        if not self.record.at_device(press.viewer):
            self.record.add(press.viewer, press.text("name"), self.MOST_MEMBERS)

    def on_rename(self, press: Press) -> None:
        self.record.rename(self.record.member(press.text("student")), press.text("name"))

    def on_remove(self, press: Press) -> None:
        member = self.record.member(press.text("student"))
        if member.device:
            self.record.removed.append(member.device)
        self._erase(member)

    def on_erase_damaged(self, _press: Press) -> None:
        damage.erase(self._store, self._store.unread(self.record.code))

    def on_move_device(self, press: Press) -> None:
        member = self.record.member(press.text("student"))
        member.device = ""
        self.tell(press.viewer, say("room.may_move", name=self.record.shown_name(member.id)))

    def on_lock(self, press: Press) -> None:
        self.record.is_locked = press.flag("on")

    def on_end(self, press: Press) -> None:
        self.record.is_ended = press.flag("on")

    def on_hide_names(self, press: Press) -> None:
        self.record.hides_names = press.flag("on")

    def on_show(self, press: Press) -> None:
        if press.text("what") not in self._boards():
            raise bad_field("what")
        self.record.showing = press.text("what")

    def on_clear_tables(self, _press: Press) -> None:
        self.clear_tables()

    def clear_tables(self) -> None:
        """The games go, and what was counted in them stays."""
        record = self.record
        record.cleared = self.real_counts()
        former, self.tables, record.tables = self.tables, {}, []
        if record.showing.startswith(TABLE):
            record.showing = "invite"
        self.keep()
        self.hand_over()
        for table in former.values():
            self._store.discard(table.shelf.name)

    def _erase(self, member: Member) -> None:
        """Their name and their work leave the store, and a bot keeps their seat."""
        record = self.record
        record.members.remove(member)
        for lesson in record.lessons():
            lesson.forget(member.id)
        self.changed()
        self.hand_over()
        for lesson in record.lessons():
            self._store.discard(record.desk_shelf(member.id, lesson))
        damage.erase(self._store, damage.mentioning(self._store, record.code, member.name))

    # Tables

    def real_counts(self) -> Counts:
        games = (each for table in self.tables.values() for each in table.counts())
        return summed([self.record.cleared, *games])

    def table_of(self, member: Member) -> RoomTable | None:
        return next((t for t in self.tables.values() if member.id in t.seating.people), None)

    def _boards(self) -> list[str]:
        return ["invite", *(TABLE + name for name in self.tables)]

    def _seat(self, people: Sequence[str], press: Press) -> None:
        game, seats = press.text("game"), press.whole("seats", 2, limits.MOST_SEATS)
        if game not in GAMES:
            raise bad_field("game")
        if not people:
            raise SettingError(say("room.nobody_to_seat"))
        for party in spread(people, seats):
            seating = Seating(secrets.token_hex(4), game, seats, party)
            self.tables[seating.name] = self._open_table(seating, press.now)
            self.record.tables.append(seating)

    def _open_table(self, seating: Seating, now: float) -> RoomTable:
        shelf = self._store.shelf(f"{self.record.code}/tables/{seating.name}")
        try:
            return RoomTable(seating, shelf, self._workers, self.language, now)
        except CardmathError:
            for key in shelf.find(".cardmath/*.json"):
                shelf.set_aside(key)
        table = RoomTable(seating, shelf, self._workers, self.language, now)
        with speaking(self.language):
            for person in seating.people:
                table.tell(person, say("room.damage.new_deal"))
        return table


def games_on_offer() -> list[GameOnOffer]:
    return [{"game": game, "name": say(f"{game}.name")} for game in GAMES]
