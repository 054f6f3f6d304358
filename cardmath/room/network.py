"""Where a room listens, and the links that lead to it."""

import errno
import ipaddress
from collections.abc import Callable
from typing import Literal
from urllib.parse import urlsplit

import segno
from tornado.netutil import bind_sockets
from tornado.web import Application

from cardmath.activity.messages import Scene
from cardmath.errors import SettingError
from cardmath.language import quoted, say
from cardmath.room.adapters import addresses_on_networks
from cardmath.room.connections import Connections, Entrance
from cardmath.room.unit_scenes import Reach

LOOPBACK, USUAL_PORT = "127.0.0.1", 8421
EVERYWHERE = ("0.0.0.0", "::")
WAITING_CONNECTIONS = 512
# It marks a stored choice of link, which must not open a later room that has no --ip.
LINK_TO = "link to "


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked_url(url: str) -> str:
    """A public address, ending in a slash."""
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        is_plain = False
    if not (is_plain and parts.scheme in ("http", "https")):
        raise SettingError(say("room.bad_url", value=quoted(url)))
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}/"


class Listeners:
    """A room listens on `ip`, and on one more address while the teacher shares it.

    If `ip` is every address, then `shared` only says which of them the students' link names.
    """

    def __init__(self, ip: str, public_url: str | None, prefix: str) -> None:
        self.ip, self.public_url, self.prefix = ip, public_url, prefix
        self.port, self.shared = 0, ""
        self.when_unshared: Callable[[str], None] = lambda address: None
        self.connections = Connections()
        self._entrances: dict[str, Entrance] = {}

    def start(self, application: Application, port: int, may_move: bool) -> None:
        """With `may_move`, a port that is taken gives way to any free one."""
        self._application, self.port = application, port
        try:
            self._listen(self.ip)
            if self.ip == "::":  # tornado keeps that to IPv6, and the students' link is IPv4
                self._listen("0.0.0.0")
        except SettingError:
            self.stop()
            if not may_move:
                raise
            self.start(application, 0, may_move=False)

    def share(self, choice: str) -> None:
        if choice == self.shared:
            return
        if choice and choice not in self._choices():
            raise SettingError(say("room.no_such_address", value=quoted(choice)))
        if self.ip not in EVERYWHERE:
            if choice:
                self._listen(choice)
            if self.shared:
                self._entrances.pop(self.shared).stop()
                self.when_unshared(self.shared)
        self.shared = choice

    def stop(self) -> None:
        while self._entrances:
            self._entrances.popitem()[1].stop()

    @property
    def local_url(self) -> str:
        return self._url({"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.ip, self.ip))

    @property
    def students_url(self) -> str:
        return self._students_url(self._choices())

    def invite(self, code: str, key: str, page: str) -> Scene:
        """`page` is where the teacher sees the room. If that is behind a proxy, so are students."""
        is_local = not page or is_loopback(urlsplit(page).hostname or "")
        is_chosen = self.shared.startswith(LINK_TO)
        address = self.public_url or (self.students_url if is_local or is_chosen else page)
        link = f"{address}?code={code}&key={key}"
        picture = segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
        return {"code": code, "address": address, "link": link, "qr": picture}

    def scene(self) -> Reach:
        choices = self._choices()
        url, can_choose = self._students_url(choices), is_loopback(self.ip) and not self.public_url
        offered = ({self.shared: ""} if self.shared else {}) | choices if can_choose else {}
        others: list[dict[Literal["address", "label"], str]] = [
            {"address": choice, "label": say("network.link_to", name=name, address=address)}
            for choice, name in choices.items()
            if (address := choice.removeprefix(LINK_TO)) != choice and self._url(address) != url
        ]
        return {
            "can_choose": can_choose,
            "shared": self.shared,
            "url": url,
            "choices": [{"address": address, "name": name} for address, name in offered.items()],
            "other_links": others,
        }

    def _choices(self) -> dict[str, str]:
        if self.ip in EVERYWHERE and not self.public_url:
            return {LINK_TO + address: name for address, name in addresses_on_networks().items()}
        return addresses_on_networks() if is_loopback(self.ip) else {}

    def _students_url(self, choices: dict[str, str]) -> str:
        chosen = self.shared
        if self.ip in EVERYWHERE and chosen not in choices:
            chosen = next(iter(choices), "")
        own = self._url(chosen.removeprefix(LINK_TO)) if chosen else self.local_url
        return self.public_url or own

    def _listen(self, address: str) -> None:
        try:
            sockets = bind_sockets(self.port, address, backlog=WAITING_CONNECTIONS)
        except (OSError, UnicodeError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            key = "room.port_taken" if is_taken else "room.cannot_listen"
            raise SettingError(say(key, address=address, port=self.port, cause=error)) from None
        self.port = sockets[0].getsockname()[1]
        self._entrances[address] = Entrance(self._application, sockets, self.connections)

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.prefix}"
