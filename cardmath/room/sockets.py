"""Who may come into a room: the teacher by a secret, and a student by the class's code."""

import asyncio
import hashlib
import re
import time
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from tornado.websocket import WebSocketProtocol13

from cardmath.activity.messages import Fields, Json, Message, bad_field
from cardmath.language import LANGUAGES, direction, language, say, section, speaking
from cardmath.room import limits
from cardmath.room.group import STAFF, TEACHER
from cardmath.room.page_socket import OpenSockets, PageSocket
from cardmath.room.rate_limits import GuessLimiter, forwarded_address
from cardmath.room.switchboard import NO_SCENE, Switchboard, Visitor
from cardmath.room.tables import PROJECTOR

SHORTEST_SECRET = 20  # of a device


@dataclass
class Hall:
    """What all of a room's sockets share."""

    switchboard: Switchboard
    sockets: OpenSockets
    guesses: GuessLimiter = field(default_factory=GuessLimiter)
    queues: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)


class Socket(PageSocket, Visitor):
    def initialize(self, hall: Hall) -> None:  # type: ignore[override]
        super().initialize(hall.sockets)
        self._hall, self._office = hall, hall.switchboard.office
        self.streams, self.language = {}, self._office.language
        self._address = str(self.request.remote_ip)
        if hall.sockets.network.public_url:  # with no proxy, the header is the visitor's own word
            forwarded_for = self.request.headers.get("X-Forwarded-For", "")
            self._address = forwarded_address(self._address, forwarded_for)

    def on_close(self) -> None:
        super().on_close()
        self._hall.switchboard.exit(self)

    async def deliver(self, place: str, press: Message, now: float) -> None:
        await self._hall.switchboard.press(self, place, press, now)

    def welcome(self) -> None:
        with speaking(self.language):
            self.tell({"welcome": words() | {"invite": self._invite()}})

    async def greet(self, hello: Fields) -> None:
        office, code = self._office, hello.text("code", "")
        asked = hello.text("language", "")
        self.language = asked if asked in LANGUAGES else self.language
        if "secret" in hello:
            if not office.is_teacher(hello.text("secret")):
                return self.turn_away("room.wrong_secret")
            self.viewer = PROJECTOR if hello.flag("is_projector") and code else TEACHER
        else:
            self.viewer = _hashed(hello.text("device"))
            is_known = office.knows(code, hello.text("key", ""), self.viewer)
            if not (is_known or await self._is_right_code(code)):
                return self.turn_away("room.wrong_code")
        if not self.is_open:
            return None
        with speaking(self.language):
            self.group = office.group(code, time.monotonic()) if code else None
        if self.group and asked not in LANGUAGES:
            self.language = self.group.language
        return self._enter()

    async def _is_right_code(self, code: str) -> bool:
        hall = self._hall
        if hall.guesses.wait(self._address, time.monotonic()):
            self.tell({"is_queued": True})
        async with hall.queues.setdefault(self._address, asyncio.Lock()):
            while self.is_open and (wait := hall.guesses.wait(self._address, time.monotonic())):
                await asyncio.sleep(wait)
            if not self.is_open:
                return False
            if not self._office.is_open(code):
                hall.guesses.note_wrong_code(self._address, time.monotonic())
            return self._office.is_open(code)

    def _enter(self) -> None:
        if self.viewer not in STAFF and self.sockets.are_full:
            self.turn_away("room.crowded", most=self.sockets.network.connections.most_pages)
            return
        self.let_in()
        if self.viewer == TEACHER and isinstance(self.ws_connection, WebSocketProtocol13):
            self.most_bytes = limits.TEACHERS_MESSAGE_BYTES
            self.ws_connection.params.max_message_size = 2 * self.most_bytes
        self.welcome()
        self._hall.switchboard.enter(self)
        for place in {"lesson", "table"} - set(self.streams):  # it may show one from before
            self.show(place, NO_SCENE)

    def _invite(self) -> Json:
        if self.group is None or self.viewer not in STAFF:
            return None
        record, origin = self.group.record, self.request.headers.get("Origin", "")
        page = origin + self.request.path.removesuffix("socket") if origin else ""
        return self.sockets.network.invite(record.code, record.key, page)


def words() -> dict[str, Json]:
    """All that a page says in its own words, in the current language."""
    other = next(code for code in LANGUAGES if code != language())
    with speaking(other):
        offered = {"code": other, "name": say("meta.name")}
    own: dict[str, Json] = {"language": language(), "direction": direction(), "other": offered}
    return {**own, "words": section("room.page"), "shared_words": section("page")}


def _hashed(secret: str) -> str:
    if not re.fullmatch(rf"[\w-]{{{SHORTEST_SECRET},100}}", secret, re.ASCII):
        raise bad_field("device")
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
