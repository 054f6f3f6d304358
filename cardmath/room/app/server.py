"""The app's page, its socket and its server."""

import asyncio
import json
import re
from collections.abc import Callable
from pathlib import Path

from tornado.template import Template

from cardmath.activity.messages import Fields, Message
from cardmath.arguments import whole
from cardmath.language import LANGUAGES, language as current_language, speaking
from cardmath.room import pages
from cardmath.room.app.visits import PAGES, PLACE, Visit, Visits
from cardmath.room.connections import new_loop
from cardmath.room.network import Listeners
from cardmath.room.page_socket import OpenSockets, PageSocket
from cardmath.room.sockets import words

HERE = Path(__file__).parent
USUAL_PORT = 8866
COOKIE = "cardmath_visitor"
FROM_THE_ROOMS_PAGE = ("connection.js", "memory.js")


class Front(pages.Guarded):
    """With no choice in its address, it shows what the visitor last chose."""

    def initialize(self, visits: Visits, language: str | None, files: dict[str, str]) -> None:
        self._visits, self._language, self._files = visits, language, files

    def get(self) -> None:
        first = next(iter(PAGES)), self._language or self._browsers_language()
        name, language = self._visits.last_page(self.get_cookie(COOKIE) or "") or first
        asked = self.get_query_argument("page", ""), self.get_query_argument("language", "")
        is_chosen = asked[0] in PAGES and asked[1] in LANGUAGES
        if is_chosen:
            name, language = asked
        with speaking(language):
            spoken = words()
            hello = {"page": name, "language": language, "is_chosen": is_chosen}
            self.write(
                Template((HERE / "index.html").read_bytes()).generate(
                    spoken=spoken,
                    pages=PAGES,
                    shown=name,
                    start=json.dumps({"hello": hello, "cookie": COOKIE}),
                    scripts=[path for path in self._files if path.endswith(".js")],
                )
            )

    def _browsers_language(self) -> str:
        wanted = re.findall(r"(?:^|,) *([a-z]+)", self.request.headers.get("Accept-Language", ""))
        return next((code for code in wanted if code in LANGUAGES), "en")


class AppSocket(PageSocket):
    _visit: Visit | None = None

    def initialize(self, sockets: OpenSockets, visits: Visits) -> None:  # type: ignore[override]
        super().initialize(sockets)
        self._visits = visits

    async def greet(self, hello: Fields) -> None:
        with speaking(hello.text("language")):
            self.language, spoken = current_language(), words()
        if self.sockets.are_full:
            self.turn_away("room.crowded", most=self.sockets.network.connections.most_pages)
        if not self.is_open:
            return
        choice = hello.text("visitor"), hello.text("page"), self.language
        self._visit = self._visits.open(*choice)
        self._visit.tabs.add(self)
        self.let_in()
        self.tell({"welcome": spoken})
        await self._visit.show()
        if hello.flag("is_chosen"):
            await asyncio.to_thread(self._visits.remember_page, *choice)

    async def deliver(self, place: str, press: Message, now: float) -> None:
        if self._visit and place == PLACE:
            await self._visit.show(press, now)

    def on_close(self) -> None:
        super().on_close()
        if self._visit:
            self._visit.tabs.discard(self)


def serve(
    folder: Path, ip: str, port: int | None, language: str | None, announce: Callable[[str], None]
) -> None:
    """Until the process is stopped. With no `language`, each browser gets the one it asks for."""

    async def run() -> None:
        network, visits, files = Listeners(ip, None, "/"), Visits(folder.resolve()), _files()
        sockets = OpenSockets(network)
        application = pages.application(
            [
                ("socket", AppSocket, {"sockets": sockets, "visits": visits}),
                (r"((?:app|page|shared)/.+\.(?:js|css))", pages.Files, {"files": files}),
                ("", Front, {"visits": visits, "language": language, "files": files}),
            ],
            network.prefix,
        )
        wanted = USUAL_PORT if port is None else whole("port", port, 0, 65_535)
        network.start(application, wanted, may_move=port is None)
        try:
            announce(network.students_url)
            while True:
                await asyncio.sleep(1)  # on Windows, one long wait would ignore Ctrl+C
        finally:
            network.stop()
            sockets.close()

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(run())


def _files() -> dict[str, str]:
    own = {f"app/{name}": HERE / name for name in ("main.js", "app.css")}
    own |= {f"page/{name}": pages.OWN / name for name in FROM_THE_ROOMS_PAGE}
    texts = {name: path.read_text(encoding="utf-8") for name, path in own.items()}
    return pages.shared_files() | texts
