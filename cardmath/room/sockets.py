"""One page's socket: who it is, what it may send, and what it is sent.

The page's first message says who it is. Every later one is {"id", "to", "press"}, where "to" is a
place on the page. The room sends {"scenes": {place: scene}, "answered": [id]}, and answers a press
only after saving it. Until then the page keeps the press, and sends it again on a new socket.
"""

import asyncio
import hashlib
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from tornado.websocket import WebSocketClosedError, WebSocketHandler, WebSocketProtocol13

from cardmath.activity.base import LONGEST_ID
from cardmath.activity.messages import Fields, Json, bad_field
from cardmath.errors import CardmathError, SettingError
from cardmath.language import LANGUAGES, direction, language, say, section, speaking
from cardmath.room import limits
from cardmath.room.group import STAFF, TEACHER
from cardmath.room.network import Listeners
from cardmath.room.rate_limits import Allowance, GuessLimiter, forwarded_address
from cardmath.room.switchboard import NO_SCENE, Switchboard, Visitor
from cardmath.room.tables import PROJECTOR

HELLO_SECONDS = 20
SHORTEST_SECRET = 20  # of a device


@dataclass
class Hall:
    """What all of a room's sockets share."""

    switchboard: Switchboard
    network: Listeners
    guesses: GuessLimiter = field(default_factory=GuessLimiter)
    sockets: set["Socket"] = field(default_factory=set)
    strangers: list["Socket"] = field(default_factory=list)  # not let in yet, the earliest first
    queues: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def close_sockets(self, address: str = "") -> None:
        """Close those that came in on one of this computer's addresses, or else all of them."""
        for socket in list(self.sockets):
            if address in ("", socket.came_in_on):
                socket.drop()


class Socket(WebSocketHandler, Visitor):
    def initialize(self, hall: Hall) -> None:
        self._hall, self._office = hall, hall.switchboard.office
        self.streams, self.language = {}, self._office.language
        self._address = str(self.request.remote_ip)
        if hall.network.public_url:  # with no proxy, the header is the visitor's own word
            forwarded_for = self.request.headers.get("X-Forwarded-For", "")
            self._address = forwarded_address(self._address, forwarded_for)
        self.came_in_on = self.request.connection.stream.socket.getsockname()[0]  # type: ignore[union-attr]
        self._presses = Allowance(limits.MESSAGES_AT_ONCE, 1 / limits.MESSAGES_A_SECOND)
        self._shown: dict[str, str] = {}
        self._unsent: dict[str, str] = {}
        self._answered: list[str] = []
        self._sender: asyncio.Task[None] | None = None
        self._greeting: asyncio.Task[None] | None = None

    def check_origin(self, origin: str) -> bool:
        """Only the room's own page may connect: at this address, or at the public one."""
        public = urlsplit(self._hall.network.public_url or "")
        is_public = bool(public.netloc) and origin.lower() == f"{public.scheme}://{public.netloc}"
        return is_public or super().check_origin(origin)

    def open(self, *_path: str, **_named: str) -> None:
        hall = self._hall
        self.set_nodelay(True)
        self._patience = asyncio.get_running_loop().call_later(HELLO_SECONDS, self.close)
        hall.sockets.add(self)
        hall.strangers.append(self)
        # The earliest gives way and tries again, so sockets that say nothing keep nobody out.
        if len(hall.strangers) > limits.MOST_STRANGERS:
            hall.strangers[0].drop()

    def drop(self) -> None:
        self.close()
        self.on_close()

    def on_close(self) -> None:
        self._hall.sockets.discard(self)
        self._stop_being_a_stranger()
        self._hall.switchboard.exit(self)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more of the socket until this returns, so presses keep their order."""
        now = time.monotonic()
        if self not in self._hall.sockets:
            return
        try:
            with speaking(self.language):
                fields = self._read(message)
            if self._greeting is None:
                # It may wait long at the door, and meanwhile the socket must answer pings.
                self._greeting = asyncio.create_task(self._greet_or_refuse(fields))
            elif self not in self._hall.strangers:
                await self._press(fields, now)
        except CardmathError as refusal:
            self._refuse(str(refusal))

    # What a Visitor does

    def show(self, place: str, scene: str) -> None:
        """A page that reads slowly misses the scenes in between, and costs no memory."""
        if self._shown.get(place) != scene:
            self._shown[place] = self._unsent[place] = scene
            self._send_soon()

    def welcome(self) -> None:
        with speaking(self.language):
            self._send({"welcome": words() | {"invite": self._invite()}})

    def turn_away(self, refusal: str, **values: object) -> None:
        with speaking(self.language):
            self._refuse(say(refusal, **values))

    # Coming in

    async def _greet_or_refuse(self, hello: Fields) -> None:
        try:
            with speaking(self.language):
                await self._greet(hello)
        except CardmathError as refusal:
            self._refuse(str(refusal))

    async def _greet(self, hello: Fields) -> None:
        office, code = self._office, hello.text("code", "")
        self._patience.cancel()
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
        if self not in self._hall.sockets:
            return None
        with speaking(self.language):
            self.group = office.group(code, time.monotonic()) if code else None
        if self.group and asked not in LANGUAGES:
            self.language = self.group.language
        return self._let_in()

    async def _is_right_code(self, code: str) -> bool:
        hall = self._hall
        if hall.guesses.wait(self._address, time.monotonic()):
            self._send({"is_queued": True})
        async with hall.queues.setdefault(self._address, asyncio.Lock()):
            while self in hall.sockets and (
                wait := hall.guesses.wait(self._address, time.monotonic())
            ):
                await asyncio.sleep(wait)
            if self not in hall.sockets:
                return False
            if not self._office.is_open(code):
                hall.guesses.note_wrong_code(self._address, time.monotonic())
            return self._office.is_open(code)

    def _let_in(self) -> None:
        hall, most = self._hall, self._hall.network.connections.most_pages
        if self.viewer not in STAFF and len(hall.sockets) - len(hall.strangers) >= most:
            self.turn_away("room.crowded", most=most)
            return
        self._stop_being_a_stranger()
        if self.viewer == TEACHER and isinstance(self.ws_connection, WebSocketProtocol13):
            self.ws_connection.params.max_message_size = 2 * limits.TEACHERS_MESSAGE_BYTES
        self.welcome()
        hall.switchboard.enter(self)
        for place in {"lesson", "table"} - set(self.streams):  # it may show one from before
            self.show(place, NO_SCENE)

    def _invite(self) -> Json:
        if self.group is None or self.viewer not in STAFF:
            return None
        record, origin = self.group.record, self.request.headers.get("Origin", "")
        page = origin + self.request.path.removesuffix("socket") if origin else ""
        return self._hall.network.invite(record.code, record.key, page)

    def _stop_being_a_stranger(self) -> None:
        if self in self._hall.strangers:
            self._hall.strangers.remove(self)

    # Pressing

    def _read(self, message: str | bytes) -> Fields:
        is_teacher = self.viewer == TEACHER
        most = limits.TEACHERS_MESSAGE_BYTES if is_teacher else limits.MESSAGE_BYTES
        if len(message.encode() if isinstance(message, str) else message) > most:
            raise SettingError(say("room.too_long", most=f"{most:,}"))
        try:
            return Fields({"message": json.loads(message)}).record("message")
        except (ValueError, RecursionError):
            raise bad_field("message") from None

    async def _press(self, envelope: Fields, now: float) -> None:
        with speaking(self.language):
            name, place = envelope.text("id")[:LONGEST_ID], envelope.text("to", "")
            press = {**envelope.record("press").data, "id": name}
            if self._presses.wait(now):
                self._send({"warning": say("room.too_fast", most=limits.MESSAGES_A_SECOND)})
                place = ""
                await asyncio.sleep(self._presses.wait(now))
        self._presses.spend(now)
        await self._hall.switchboard.press(self, place, press, now)
        self._answered = [*self._answered, name][-limits.MESSAGES_AT_ONCE :]
        self._send_soon()

    # Sending

    def _send_soon(self) -> None:
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        with suppress(WebSocketClosedError):
            while self._unsent or self._answered:
                scenes = ",".join(f'"{place}":{scene}' for place, scene in self._unsent.items())
                text = f'{{"scenes":{{{scenes}}},"answered":{json.dumps(self._answered)}}}'
                self._unsent, self._answered = {}, []
                await self.write_message(text.encode(errors="replace"))

    def _send(self, content: dict[str, Json]) -> None:
        with suppress(WebSocketClosedError):
            # Whether it arrived is of no interest, but the loop complains of an unread failure.
            self.write_message(json.dumps(content)).add_done_callback(lambda sent: sent.exception())

    def _refuse(self, words: str) -> None:
        self._send({"refused": words})
        self.drop()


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
