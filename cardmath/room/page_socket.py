"""One page's socket, in a room or in the app: what it may send, and how it is answered.

The page's first message says who it is. Every later one is {"id", "to", "press"}, where "to" is a
place on the page. The server sends {"scenes": {place: scene}, "answered": [id]}, and answers a
press only after saving it. Until then the page keeps the press, and sends it on a new socket.
"""

import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardmath.activity.base import LONGEST_ID
from cardmath.activity.messages import Fields, Message, bad_field
from cardmath.errors import CardmathError, SettingError
from cardmath.language import say, speaking
from cardmath.room import limits
from cardmath.room.network import Listeners
from cardmath.room.rate_limits import Allowance

HELLO_SECONDS = 20


@dataclass
class OpenSockets:
    network: Listeners
    all: set["PageSocket"] = field(default_factory=set)
    strangers: list["PageSocket"] = field(default_factory=list)  # not let in yet, earliest first

    @property
    def are_full(self) -> bool:
        return len(self.all) - len(self.strangers) >= self.network.connections.most_pages

    def close(self, address: str = "") -> None:
        """Close those that came in on one of this computer's addresses, or else all of them."""
        for socket in list(self.all):
            if address in ("", socket.came_in_on):
                socket.drop()


class PageSocket(WebSocketHandler):
    """Write `greet`, which calls `let_in` unless it refuses, and `deliver`."""

    language: str | None = None
    most_bytes = limits.MESSAGE_BYTES

    async def greet(self, hello: Fields) -> None:
        raise NotImplementedError

    async def deliver(self, place: str, press: Message, now: float) -> None:
        """Return once the press is saved, and `show` has been given its scenes."""
        raise NotImplementedError

    # What tornado calls

    def initialize(self, sockets: OpenSockets) -> None:
        self.sockets = sockets
        self.came_in_on = self.request.connection.stream.socket.getsockname()[0]  # type: ignore[union-attr]
        self._presses = Allowance(limits.MESSAGES_AT_ONCE, 1 / limits.MESSAGES_A_SECOND)
        self._shown: dict[str, str] = {}
        self._unsent: dict[str, str] = {}
        self._answered: list[str] = []
        self._sender: asyncio.Task[None] | None = None
        self._greeting: asyncio.Task[None] | None = None

    def check_origin(self, origin: str) -> bool:
        """Only the server's own page may connect: at this address, or at the public one."""
        public = urlsplit(self.sockets.network.public_url or "")
        is_public = bool(public.netloc) and origin.lower() == f"{public.scheme}://{public.netloc}"
        return is_public or super().check_origin(origin)

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._patience = asyncio.get_running_loop().call_later(HELLO_SECONDS, self.close)
        self.sockets.all.add(self)
        self.sockets.strangers.append(self)
        # The earliest gives way and tries again, so sockets that say nothing keep nobody out.
        if len(self.sockets.strangers) > limits.MOST_STRANGERS:
            self.sockets.strangers[0].drop()

    def on_close(self) -> None:
        self.sockets.all.discard(self)
        self.let_in()

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more of the socket until this returns, so presses keep their order."""
        now = time.monotonic()
        if not self.is_open:
            return
        try:
            with speaking(self.language):
                fields = self._read(message)
            if self._greeting is None:
                # A greeting may wait long, and meanwhile the socket must answer pings.
                self._patience.cancel()
                self._greeting = asyncio.create_task(self._greet_or_refuse(fields))
            elif self not in self.sockets.strangers:
                await self._press(fields, now)
        except CardmathError as refusal:
            self._refuse(str(refusal))

    # What a subclass calls

    @property
    def is_open(self) -> bool:
        return self in self.sockets.all

    def let_in(self) -> None:
        """It is no longer a stranger, so its presses count."""
        with suppress(ValueError):
            self.sockets.strangers.remove(self)

    def show(self, place: str, scene: str) -> None:
        """A page that reads slowly misses the scenes in between, and costs no memory."""
        if self._shown.get(place) != scene:
            self._shown[place] = self._unsent[place] = scene
            self._send_soon()

    def tell(self, content: Mapping[str, object]) -> None:
        with suppress(WebSocketClosedError):
            # Whether it arrived is of no interest, but the loop complains of an unread failure.
            self.write_message(json.dumps(content)).add_done_callback(lambda sent: sent.exception())

    def turn_away(self, refusal: str, **values: object) -> None:
        """Close the connection for good. `refusal` is a key in the catalogue."""
        with speaking(self.language):
            self._refuse(say(refusal, **values))

    def drop(self) -> None:
        self.close()
        self.on_close()

    async def _greet_or_refuse(self, hello: Fields) -> None:
        try:
            with speaking(self.language):
                await self.greet(hello)
        except CardmathError as refusal:
            self._refuse(str(refusal))

    def _read(self, message: str | bytes) -> Fields:
        if len(message.encode() if isinstance(message, str) else message) > self.most_bytes:
            raise SettingError(say("room.too_long", most=f"{self.most_bytes:,}"))
        try:
            return Fields({"message": json.loads(message)}).record("message")
        except (ValueError, RecursionError):
            raise bad_field("message") from None

    async def _press(self, envelope: Fields, now: float) -> None:
        with speaking(self.language):
            name, place = envelope.text("id")[:LONGEST_ID], envelope.text("to", "")
            press = {**envelope.record("press").data, "id": name}
            if self._presses.wait(now):
                # A tick that was dropped would leave the page waiting, so it is only held back.
                if press.get("type") != "tick":
                    self.tell({"warning": say("room.too_fast", most=limits.MESSAGES_A_SECOND)})
                    place = ""
                await asyncio.sleep(self._presses.wait(now))
        self._presses.spend(now)
        await self.deliver(place, press, now)
        self._answered = [*self._answered, name][-limits.MESSAGES_AT_ONCE :]
        self._send_soon()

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

    def _refuse(self, words: str) -> None:
        self.tell({"refused": words})
        self.drop()
