"""Keep a room's open sockets within what the computer can hold and watch."""

import asyncio
import copy
import select
import selectors
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakSet

from tornado.http1connection import HTTP1ServerConnection
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate
from tornado.iostream import IOStream
from tornado.web import Application

from cardmath.room import limits

IS_WINDOWS = sys.platform == "win32"
MOST_IN_SELECT = 512  # FD_SETSIZE in CPython's selectmodule.c
TURN_SECONDS, PAUSE_SECONDS = 0.005, 0.05
FIRST_REQUEST_SECONDS = 20
SPARE_FILES = 96  # for the store, imports and the rest of the process

Ready = list[tuple[selectors.SelectorKey, int]]


def new_loop() -> asyncio.AbstractEventLoop:
    """On Windows' own loops, tornado stops serving for good at the 513th socket."""
    return asyncio.SelectorEventLoop(SelectorInParts() if IS_WINDOWS else None)


class SelectorInParts(selectors.SelectSelector):
    """Watches any number of sockets, by asking select() about a part of them at a time."""

    def select(self, timeout: float | None = None) -> Ready:
        if len(self.get_map()) <= MOST_IN_SELECT:
            return super().select(timeout)
        keys = list(self.get_map().values())
        parts = [keys[at : at + MOST_IN_SELECT] for at in range(0, len(keys), MOST_IN_SELECT)]
        # Only one part can be waited on, so the wait is short, and the loop then asks again.
        wait = TURN_SECONDS if timeout is None else min(max(timeout, 0), TURN_SECONDS)
        return [each for part in parts for each in _ready(part, 0)] or _ready(parts[0], wait)


def _ready(keys: list[selectors.SelectorKey], seconds: float) -> Ready:
    read, write = selectors.EVENT_READ, selectors.EVENT_WRITE
    readers, writers = ([key.fd for key in keys if key.events & event] for event in (read, write))
    # Windows reports a failed writer only in the third list.
    readable, writable, failed = map(set, select.select(readers, writers, writers, seconds))
    writable |= failed
    events = (read * (key.fd in readable) | write * (key.fd in writable) for key in keys)
    return [(key, event) for key, event in zip(keys, events, strict=True) if event]


class Connections:
    """Every socket that a room has accepted, whether it is a page's own or fetches a file."""

    def __init__(self) -> None:
        self._most = min(limits.MOST_CONNECTIONS, _allow_open_files() - SPARE_FILES)
        self._streams: WeakSet[IOStream] = WeakSet()

    @property
    def most_pages(self) -> int:
        """The rest stay free for the teacher, and for telling a page that the room is full."""
        return min(limits.MOST_SOCKETS, self._most * 2 // 3)

    def has_room(self) -> bool:
        if len(self._streams) >= self._most:
            self._streams = WeakSet(stream for stream in self._streams if not stream.closed())
        return len(self._streams) < self._most

    def add(self, connection: socket.socket) -> IOStream:
        self._streams.add(stream := IOStream(connection))
        return stream


def _allow_open_files() -> int:
    """Ask for as many as a room needs, and give how many it got. macOS starts with 256."""
    wanted = limits.MOST_CONNECTIONS + SPARE_FILES
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    usual, most = (wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in (soft, hard))
    if usual < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            return most
    return usual


class Entrance:
    """Accepts while there is room. Until then a newcomer waits in the system's queue.

    Tornado's own accepting has no limit, and spins once the process can open no more files.
    """

    def __init__(
        self, application: Application, listeners: Iterable[socket.socket], held: Connections
    ) -> None:
        # No request has a body.
        self._server = _Server(
            application, max_body_size=1, idle_connection_timeout=FIRST_REQUEST_SECONDS
        )
        self._listeners, self._held = list(listeners), held
        self._loop = asyncio.get_running_loop()
        for listener in self._listeners:
            self._watch(listener)

    def stop(self) -> None:
        while self._listeners:
            listener = self._listeners.pop()
            self._loop.remove_reader(listener)
            listener.close()

    def _watch(self, listener: socket.socket) -> None:
        if listener in self._listeners:
            self._loop.add_reader(listener, self._accept, listener)

    def _accept(self, listener: socket.socket) -> None:
        try:
            while self._held.has_room():
                connection, address = listener.accept()
                self._server.handle_stream(self._held.add(connection), address)
        except (BlockingIOError, ConnectionError):  # nobody is waiting, or they gave up
            return
        except OSError:  # something else in the process has used up its files
            pass
        self._loop.remove_reader(listener)
        self._loop.call_later(PAUSE_SECONDS, self._watch, listener)


class _Server(HTTPServer):
    """Soon closes the six sockets on which a browser has fetched the page's files.

    Closing each after one file would cost a new connection for every script. A first request has
    longer, since a browser tries again only when a socket that it has used before is closed.
    """

    def start_request(
        self, server_conn: object, request_conn: HTTPConnection
    ) -> HTTPMessageDelegate:
        assert isinstance(server_conn, HTTP1ServerConnection)
        server_conn.params = copy.copy(self.conn_params)  # for the request after this one
        server_conn.params.header_timeout = limits.IDLE_SECONDS
        return super().start_request(server_conn, request_conn)
