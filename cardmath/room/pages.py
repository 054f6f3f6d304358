"""The page itself: one small HTML file, with the room's scripts and those that every table uses."""

import json
import re
from pathlib import Path, PurePosixPath

from tornado.template import Template
from tornado.web import Application, HTTPError, RedirectHandler, RequestHandler

from cardmath.language import LANGUAGES, speaking
from cardmath.page_files import page_files
from cardmath.room import limits
from cardmath.room.office import Office
from cardmath.room.sockets import words

OWN = Path(__file__).parent / "page"
# Worked steps come with styles of their own. No script runs but the room's files.
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'self'"
)
# An SVG that is opened by itself must not run a script as the room.
PICTURE_POLICY = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
PING_SECONDS = 10  # a connection that has died with no word is noticed within twice this
Routes = list[tuple[str, type[RequestHandler], dict[str, object]]]


def application(routes: Routes, prefix: str) -> Application:
    """A proxy may pass its prefix on or cut it off, so each route takes any prefix or none."""
    anywhere = [(f"(?:/.*)?/{path}", handler, given) for path, handler, given in routes]
    add_slash = re.escape(prefix.rstrip("/")), RedirectHandler, {"url": prefix, "permanent": False}
    return Application(
        [*anywhere, add_slash],
        compress_response=True,
        websocket_max_message_size=limits.LONGEST_READ,
        websocket_ping_interval=PING_SECONDS,
        log_function=lambda _request: None,
    )


def shared_files() -> dict[str, str]:
    return {f"shared/{path}": text for path, text in page_files().items()}


def served_files() -> dict[str, str]:
    """The text of each script and style sheet, by its path. Nothing else is ever served."""
    own = (path for path in sorted(OWN.iterdir(), reverse=True) if path.suffix in TYPES)
    return shared_files() | {f"room/{path.name}": path.read_text(encoding="utf-8") for path in own}


def front_page(language: str, paths: list[str]) -> bytes:
    """Every address in it is relative, so it works under any prefix."""
    with speaking(language):
        spoken = {name: each for name, each in words().items() if name != "shared_words"}
    return Template((OWN / "index.html").read_bytes()).generate(
        spoken=spoken,
        as_json=json.dumps(spoken, ensure_ascii=False),
        styles=[path for path in paths if path.endswith(".css")],
        scripts=[path for path in paths if path.endswith(".js")],
    )


class Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")  # which asks again by its ETag
        # A proxy that reads this does not send a request on a socket that is about to close.
        self.set_header("Keep-Alive", f"timeout={limits.IDLE_SECONDS}")


class Front(Guarded):
    def initialize(self, fronts: dict[str, bytes], language: str) -> None:
        self._fronts, self._language = fronts, language

    def get(self) -> None:
        asked = self.get_query_argument("language", "")
        self.write(self._fronts[asked if asked in LANGUAGES else self._language])


class Files(Guarded):
    def initialize(self, files: dict[str, str]) -> None:
        self._files = files

    def get(self, path: str) -> None:
        if path not in self._files:
            raise HTTPError(404)
        self.set_header("Content-Type", TYPES[PurePosixPath(path).suffix])
        self.write(self._files[path])


class Pictures(RequestHandler):
    """A picture's name is a hash of it, so only someone who was shown it can ask for it."""

    def initialize(self, office: Office) -> None:
        self._office = office

    def get(self, name: str) -> None:
        picture = self._office.picture(name)
        if picture is None:
            raise HTTPError(404)
        self.set_header("Content-Type", picture.media_type)
        self.set_header("Content-Security-Policy", PICTURE_POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.write(picture.content)
