"""The teacher's first page: open a class, go back to a past one, and choose who can reach them."""

import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from cardmath.activity.base import Job
from cardmath.activity.messages import Press, Scene, Viewer, bad_field
from cardmath.activity.results.uploaded_lesson import UploadedLesson, uploaded_lesson
from cardmath.classroom.course import MOST_BYTES, TOPICS, topic_from, topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.pictures import SUFFIXES, Picture
from cardmath.errors import SettingError
from cardmath.language import language, say, speaking
from cardmath.room import damage, entries, lesson_files, limits
from cardmath.room.database import kept_files
from cardmath.room.friends import Friends
from cardmath.room.group import Group
from cardmath.room.hosted import Hosted, result_apart
from cardmath.room.record import RECORD, Record, read_record
from cardmath.room.store import RoomStore
from cardmath.room.unit import Unit
from cardmath.room.unit_scenes import ListedGroup, OfficeScene, Reach

OWN_SHELF, SETTINGS = "room", "settings.json"
SHORTEST_SECRET = 8
CODE_DIGITS = 6  # digits, since a phone's keyboard may be in any language


@dataclass
class Settings:
    """What makes the same links work after a restart."""

    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    port: int | None = None
    shared: str = ""  # the address that the teacher has opened

    def __post_init__(self) -> None:
        if len(self.secret) < SHORTEST_SECRET or not 0 <= (self.port or 0) <= 65_535:
            raise bad_field(SETTINGS)


class Network(Protocol):
    def share(self, address: str) -> None:
        """Listen on one more of this computer's addresses, or with "" on none."""

    def scene(self) -> Reach: ...


class Office(Hosted):
    """Only the teacher ever views it. `today` gives the time that a class is filed under."""

    def __init__(
        self,
        store: RoomStore,
        workers: Executor,
        network: Network,
        today: Callable[[], str],
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self.store, self._workers, self._network, self._today = store, workers, network, today
        self.keep_on(store.shelf(OWN_SHELF))
        self.settings = entries.read(self.shelf, SETTINGS, Settings) or Settings()
        shelves = store.shelves()
        codes = {name.partition("/")[0] for name in shelves}
        with speaking(self.language):
            self.records = {c: self._record(c, shelves) for c in sorted(codes) if c.isdecimal()}
        self.groups: dict[str, Group] = {}  # those that someone has asked for since the start
        self._deleted: set[str] = set()
        self._opened: str | None = None
        self.keep()

    def date(self) -> str:
        return self._today()[:10]

    # The door

    def is_teacher(self, secret: str) -> bool:
        return _is_same(secret, self.settings.secret)

    def knows(self, code: str, key: str, device: str) -> bool:
        """Whether this is no guess: it has the link's key, or comes from a student's own device."""
        record = self.records.get(code)
        if record is None:
            return False
        return (
            _is_same(key, record.key) or device in record.removed or bool(record.at_device(device))
        )

    def is_open(self, code: str) -> bool:
        return code in self.records and not self.records[code].is_ended

    def group(self, code: str, now: float) -> Group:
        if code not in self.records:
            raise SettingError(say("room.no_such_class"))
        if code not in self.groups:
            record = self.records[code]
            topic = lesson_files.kept(self.store, record, record) if record.lesson else None
            self.groups[code] = self._run(record, topic, now)
        return self.groups[code]

    def picture(self, name: str) -> Picture | None:
        classes = (group for group in self.groups.values() if isinstance(group, Unit))
        return next((each.pictures[name] for each in classes if name in each.pictures), None)

    # Presses

    def on_open(self, press: Press) -> None:
        number = press.whole("lesson", 1, len(TOPICS))
        self._open(number, topic_of(number), press.now)

    def on_upload(self, press: Press) -> None:
        """Open a class on the teacher's own lesson file."""
        self.start(press.viewer, "upload", self._opening(uploaded_lesson(press), press.now))

    def _opening(self, file: UploadedLesson, now: float) -> Job:
        """If a class's copy of that file is damaged, the file mends it instead."""
        topic = yield from result_apart(partial(topic_from, *file), self._workers)
        copies = [(r, each) for r in self.records.values() for each in r.lessons()]
        for record, given in (copy for copy in copies if copy[1].lesson == file.name):
            read = partial(lesson_files.kept_if_whole, self.store, record, given)
            if not (yield from result_apart(read, self._workers)):
                lesson_files.keep(self.store, record, given, topic)
                self._opened = record.code
                break
        else:
            self._open(file.name, topic, now)
        self.changed()

    def on_friends(self, press: Press) -> None:
        self._open(None, None, press.now)

    def on_delete(self, press: Press) -> None:
        code = press.text("code")
        if code not in self.records:
            raise SettingError(say("room.no_such_class"))
        self.store.discard(code)
        self.store.scrub()
        self._deleted.add(code)
        self.groups.pop(code, None)
        del self.records[code]

    def on_erase_damaged(self, _press: Press) -> None:
        damage.erase(self.store, self.store.unread(OWN_SHELF))

    def on_share(self, press: Press) -> None:
        self._network.share(press.text("address"))
        self.settings.shared = press.text("address")

    def save(self) -> None:
        entries.write(self.shelf, SETTINGS, self.settings)

    def scene(self, viewer: Viewer) -> Scene:
        with self.answering(viewer):
            unsaved = self.store.trouble and say("room.store.unsaved", cause=self.store.trouble)
        return super().scene(viewer) | {"unsaved": unsaved}

    def draw(self, viewer: Viewer) -> OfficeScene:
        records = sorted(self.records.values(), key=_last_used, reverse=True)
        return {
            "kind": "office",
            "lessons": [
                {"lesson": topic.number, "title": topic.bare_title, "idea": topic.text("idea")}
                for topic in TOPICS
            ],
            "groups": [self._listed(record) for record in records],
            "damaged": [damage.named(each, None) for each in self.store.unread(OWN_SHELF)],
            "damaged_files": [say("room.damage.file", path=p) for p in kept_files(self.store.path)],
            "network": self._network.scene(),
            "opened": self._opened,
            "most_bytes": MOST_BYTES,
            "suffixes": ",".join((".md", ".markdown", ".txt", *SUFFIXES)),
        }

    def _open(self, lesson: int | str | None, topic: Topic | None, now: float) -> None:
        if len(self.records) >= limits.MOST_GROUPS:
            raise SettingError(say("room.too_many_groups", most=limits.MOST_GROUPS))
        spoken = (topic and topic.language) or language()
        today, title = self._today(), say("room.friends")
        record = Record(self._new_code(), secrets.token_urlsafe(9), spoken, today, title=title)
        if lesson and topic:
            record.turn_to(lesson_files.begun(lesson, topic, record.serial, today))
            lesson_files.keep(self.store, record, record, topic)
        shelf = self.store.shelf(record.code)
        entries.write(shelf, RECORD, record)
        shelf.hand_over()
        self.records[record.code], self._opened = record, record.code
        self.groups[record.code] = self._run(record, topic, now)

    def _run(self, record: Record, topic: Topic | None, now: float) -> Group:
        if topic is None:
            return Friends(record, self.store, self._workers, now)
        return Unit(record, topic, self.store, self._workers, now, self._today)

    def _record(self, code: str, shelves: list[str]) -> Record:
        shelf = self.store.shelf(code)
        record = read_record(shelf) or damage.rebuilt(shelf, shelves, language(), self._today())
        shelf.hand_over()
        return record

    def _listed(self, record: Record) -> ListedGroup:
        title, code = record.shown_title(), record.code
        about = [
            title if record.name else "",
            say("unit.lessons", count=len(record.lessons())) if record.others else "",
            record.day or record.opened[:10],
            say("room.head_count", count=len(record.members)),
            say("room.page.is_ended") if record.is_ended else say("room.page.is_open", code=code),
        ]
        return {
            "code": code,
            "title": record.name or title,
            "about": list(filter(None, about)),
            "damaged": [damage.named(each, record) for each in self.store.unread(code)],
        }

    def _new_code(self) -> str:
        while True:
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            if code not in self.records and code not in self._deleted:
                return code


def _last_used(record: Record) -> tuple[str, str]:
    return record.day or record.opened[:10], record.opened


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
