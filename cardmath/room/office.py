"""The teacher's first page: open a class, go back to a past one, and choose who can reach them."""

import json
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Protocol

from cardmath.activity import forms
from cardmath.activity.base import Work
from cardmath.activity.messages import Press, Scene, Viewer, bad_field
from cardmath.classroom.course import MOST_BYTES, TOPICS, topic_from, topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.errors import SettingError
from cardmath.language import language, say
from cardmath.room import limits
from cardmath.room.friends import Friends
from cardmath.room.group import Group
from cardmath.room.hosted import Hosted, read_json, result_apart, write_json
from cardmath.room.live_class import LiveClass
from cardmath.room.record import RECORD, Record
from cardmath.room.store import RoomStore

SETTINGS, LESSON = "settings.json", "lesson.md"
CODE_DIGITS = 6  # digits, since a phone's keyboard may be in any language


@dataclass
class Settings:
    """What makes the same links work after a restart."""

    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    port: int | None = None
    shared: str = ""  # the address that the teacher has opened


class Network(Protocol):
    def share(self, address: str) -> None:
        """Listen on one more of this computer's addresses, or with "" on none."""

    def scene(self) -> Scene: ...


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
        self._store, self._workers, self._network, self._today = store, workers, network, today
        self.keep_on(store.shelf("room"))
        self.settings = Settings(**read_json(self.shelf, SETTINGS))
        stored = store.everywhere(RECORD).values()
        self.records = {r.code: r for r in (Record.from_json(json.loads(each)) for each in stored)}
        self.groups: dict[str, Group] = {}  # those that someone has asked for since the start
        self._deleted: set[str] = set()
        self._opened: str | None = None
        self.keep()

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
            self.groups[code] = self._run(record, self._topic(record), now)
        return self.groups[code]

    # Presses

    def on_open(self, press: Press) -> None:
        number = press.whole("lesson", 1, len(TOPICS))
        self._open(number, topic_of(number), press.now)

    def on_upload(self, press: Press) -> None:
        """Open a class on the teacher's own lesson file."""
        uploads = forms.uploads(press, MOST_BYTES)
        if len(uploads) != 1:
            raise bad_field("files")
        ((name, content),) = uploads
        if not isinstance(content, bytes):
            raise content
        self.start(press.viewer, "upload", self._opening(name, content, press.now))

    def _opening(self, name: str, content: bytes, now: float) -> Work:
        topic = yield from result_apart(partial(topic_from, content, name), self._workers)
        self._open(name, topic, now)
        self.changed()

    def on_friends(self, press: Press) -> None:
        self._open(None, None, press.now)

    def on_delete(self, press: Press) -> None:
        code = press.text("code")
        if code not in self.records:
            raise SettingError(say("room.no_such_class"))
        self._store.discard(code)
        self._deleted.add(code)
        self.groups.pop(code, None)
        del self.records[code]
        self._store.empty_log()

    def on_share(self, press: Press) -> None:
        self._network.share(press.text("address"))
        self.settings.shared = press.text("address")

    def save(self) -> None:
        write_json(self.shelf, SETTINGS, asdict(self.settings))

    def draw(self, viewer: Viewer) -> Scene:
        records = sorted(self.records.values(), key=lambda record: record.opened, reverse=True)
        return {
            "kind": "office",
            "lessons": [
                {"lesson": topic.number, "title": topic.bare_title, "idea": topic.text("idea")}
                for topic in TOPICS
            ],
            "groups": [_listed(record) for record in records],
            "network": self._network.scene(),
            "opened": self._opened,
            "most_bytes": MOST_BYTES,
        }

    def _open(self, lesson: int | str | None, topic: Topic | None, now: float) -> None:
        if len(self.records) >= limits.MOST_GROUPS:
            raise SettingError(say("room.too_many_groups", most=limits.MOST_GROUPS))
        spoken = (topic and topic.language) or language()
        record = Record(self._new_code(), secrets.token_urlsafe(9), spoken, self._today())
        record.lesson, record.title = lesson, topic.title if topic else say("room.friends")
        shelf = self._store.shelf(record.code)
        write_json(shelf, RECORD, asdict(record))
        if topic and isinstance(lesson, str):
            shelf.write(LESSON, topic.source.encode())
        shelf.commit()
        self.records[record.code], self._opened = record, record.code
        self.groups[record.code] = self._run(record, topic, now)

    def _run(self, record: Record, topic: Topic | None, now: float) -> Group:
        if topic is None:
            return Friends(record, self._store, self._workers, now)
        return LiveClass(record, topic, self._store, self._workers, now)

    def _topic(self, record: Record) -> Topic | None:
        if isinstance(record.lesson, str):
            source = self._store.shelf(record.code).contents[LESSON].decode()
            return topic_from(source, record.lesson)
        return None if record.lesson is None else topic_of(record.lesson)

    def _new_code(self) -> str:
        while True:
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            if code not in self.records and code not in self._deleted:
                return code


def _listed(record: Record) -> Scene:
    return {
        "code": record.code,
        "title": record.title,
        "opened": record.opened[:16],
        "head_count": say("room.head_count", count=len(record.members)),
        "is_ended": record.is_ended,
        "is_lesson": record.lesson is not None,
    }


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
