"""Start a room, and stop it."""

import asyncio
import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import datetime
from urllib.parse import urlsplit

from tornado.web import Application

from cardmath import files
from cardmath.arguments import whole
from cardmath.errors import SaveFileError, SettingError
from cardmath.language import LANGUAGES, language as current_language, quoted, say, speaking
from cardmath.present.markup import escape
from cardmath.room import pages
from cardmath.room.connections import new_loop
from cardmath.room.network import LOOPBACK, USUAL_PORT, Listeners, checked_url
from cardmath.room.office import Office
from cardmath.room.page_socket import OpenSockets
from cardmath.room.sockets import Hall, Socket
from cardmath.room.store import RoomStore
from cardmath.room.switchboard import Switchboard

USUAL_FOLDER = "cardmath-room"
LESSON_THREADS, WORKERS = 8, 2


class Room:
    """A running room. It has a thread of its own, so a notebook stays free while it runs."""

    def __init__(
        self,
        folder: str | os.PathLike[str] = USUAL_FOLDER,
        *,
        port: int | None = None,
        ip: str | None = None,
        url: str | None = None,
        language: str | None = None,
    ) -> None:
        with speaking(language):
            self.language, self.folder = current_language(), files.path_of(folder).resolve()
            self._port = None if port is None else whole("port", port, 0, 65_535)
            if not (ip is None or (isinstance(ip, str) and ip.strip())):
                raise SettingError(say("room.no_such_address", value=quoted(ip)))
            public = None if url is None else checked_url(str(url))
        prefix = urlsplit(public).path if public else "/"
        self._network = Listeners(ip or LOOPBACK, public, prefix)
        started: Future[None] = Future()
        self._thread = threading.Thread(
            target=self._run, args=[started], name="cardmath room", daemon=True
        )
        self._thread.start()
        started.result()

    @property
    def teacher_url(self) -> str:
        """It holds the teacher's secret, after a # so that no server's log gets it."""
        address = self._network.public_url or self._network.local_url
        return f"{address}#teacher={self._office.settings.secret}"

    @property
    def students_url(self) -> str:
        return self._network.students_url

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self, *, even_if_unsaved: bool = False) -> None:
        """A room started again in the same folder goes on from here.

        While its disk is full, a room refuses to stop, so that nothing is lost.
        """
        if not self.is_running:
            return
        store = self._office.store
        store.save()
        if store.trouble and store.has_unsaved and not even_if_unsaved:
            raise self._unsaved("room.store.cannot_stop")
        with suppress(RuntimeError):  # it has just stopped
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        if store.trouble and store.has_unsaved:
            raise self._unsaved("room.store.lost")

    def _unsaved(self, key: str) -> SaveFileError:
        with speaking(self.language):
            return SaveFileError(say(key, cause=self._office.store.trouble))

    def __repr__(self) -> str:
        return f"Teacher: {self.teacher_url}\nStudents: {self.students_url}"

    def _repr_html_(self) -> str:
        with speaking(self.language):
            links = {
                say("room.teacher"): self.teacher_url,
                say("room.for_students"): self.students_url,
            }
        link = (
            '<p dir="auto">{0}: <a dir="ltr" href="{1}" target="_blank" rel="noopener">{1}</a></p>'
        )
        return "".join(link.format(escape(who), escape(url)) for who, url in links.items())

    def _run(self, started: Future[None]) -> None:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(self._serve(started))

    async def _serve(self, started: Future[None]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        try:
            with ExitStack() as ending:
                with speaking(self.language):
                    self._open(ending)
                started.set_result(None)
                await self._stopping.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def _open(self, ending: ExitStack) -> None:
        network, store = self._network, RoomStore(self.folder)
        ending.callback(store.close)
        threads = ending.enter_context(ThreadPoolExecutor(LESSON_THREADS, "cardmath lesson"))
        workers = ThreadPoolExecutor(WORKERS, "cardmath worker")
        ending.callback(workers.shutdown, wait=False, cancel_futures=True)
        office = self._office = Office(store, workers, network, _today, self.language)
        hall = Hall(Switchboard(office, threads), OpenSockets(network))
        network.when_unshared = hall.sockets.close
        for end in (hall.switchboard.close, hall.sockets.close, network.stop):
            ending.callback(end)

        # The port and the shared address are those of last time, so the same links work.
        last_port = office.settings.port
        port = (last_port or USUAL_PORT) if self._port is None else self._port
        network.start(self._application(hall), port, may_move=self._port is None and not last_port)
        with suppress(SettingError):  # the computer is on another network now
            network.share(office.settings.shared)
        office.settings.port, office.settings.shared = network.port, network.shared
        office.keep()
        office.commit()

    def _application(self, hall: Hall) -> Application:
        files = pages.served_files()
        fronts = {code: pages.front_page(code, list(files)) for code in LANGUAGES}
        routes: pages.Routes = [
            ("socket", Socket, {"hall": hall}),
            (r"((?:room|shared)/.+\.(?:js|css))", pages.Files, {"files": files}),
            ("pictures/([0-9a-f]+)", pages.Pictures, {"office": hall.switchboard.office}),
            ("", pages.Front, {"fronts": fronts, "language": self.language}),
        ]
        return pages.application(routes, self._network.prefix)


def _today() -> str:
    return datetime.now().isoformat(" ")
