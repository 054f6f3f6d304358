"""Each visitor's games: their own folder, and the pages that they have open."""

import asyncio
import re
import time
from contextlib import suppress
from pathlib import Path

from cardmath.activity.host import Host
from cardmath.activity.messages import Message, as_json, bad_field
from cardmath.activity.pages import GAME_PAGES, GamePage, Plan, open_views
from cardmath.activity.stores import FileStore
from cardmath.errors import SaveFileError
from cardmath.language import LANGUAGES
from cardmath.room.stage import Page

PAGES = {page.name: page for page in GAME_PAGES}
PLACE = "game"  # a page has just this one
LAST_PAGE = ".cardmath/app.txt"  # its name and language, for the next visit
MOST_UNWATCHED = 100  # kept in memory, so that a press sent again on a new socket counts once


class Visit:
    """One visitor's table or calculator. All of their tabs that show it share it."""

    def __init__(self, page: GamePage, language: str, store: FileStore) -> None:
        plan = Plan(page.kind, page.game, [], language, notebook="")
        (view,) = open_views(plan, store, time.monotonic())
        self._host, self._viewer = Host(view.activity, works_on_ticks=True), view.viewer
        self._turn = asyncio.Lock()
        self.language = language
        self.tabs: set[Page] = set()

    async def show(self, press: Message | None = None, now: float = 0.0) -> None:
        """Act on the press, if there is one, and then draw every tab."""
        async with self._turn:
            scene = await asyncio.to_thread(self._scene_after, press, now)
            for tab in self.tabs:
                tab.show(PLACE, scene)

    def _scene_after(self, press: Message | None, now: float) -> str:
        if press:
            self._host.receive(self._viewer, press, now)
        return as_json(self._host.scene(self._viewer, time.monotonic()))


class Visits:
    """A visitor is known by a secret in a cookie, which is also the name of their folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: dict[tuple[str, str], Visit] = {}  # the latest last

    def last_page(self, visitor: str) -> tuple[str, str] | None:
        with suppress(ValueError):  # which every refusal is too
            name, language = (self._store(visitor).read(LAST_PAGE, 100) or b"").decode().split()
            if name in PAGES and language in LANGUAGES:
                return name, language
        return None

    def open(self, visitor: str, name: str, language: str) -> Visit:
        store = self._store(visitor)
        if name not in PAGES:
            raise bad_field("page")
        visit = self._open.pop((visitor, name), None)
        if not visit or visit.language != language:
            visit = Visit(PAGES[name], language, store)
        unwatched = [key for key, each in self._open.items() if not each.tabs]
        for key in unwatched[:-MOST_UNWATCHED]:
            del self._open[key]
        self._open[visitor, name] = visit
        return visit

    def remember_page(self, visitor: str, name: str, language: str) -> None:
        with suppress(SaveFileError):  # the page itself reports a folder that cannot be written
            self._store(visitor).write(LAST_PAGE, f"{name} {language}".encode())

    def _store(self, visitor: str) -> FileStore:
        if not re.fullmatch("[0-9a-f]{32}", visitor):
            raise bad_field("visitor")
        return FileStore(self._folder / visitor)
