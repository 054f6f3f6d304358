"""Where a room listens, and the links that lead to it."""

import errno
import ipaddress
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

import psutil
import segno
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from cardmath.activity.messages import Scene
from cardmath.errors import SettingError
from cardmath.language import quoted, say

LOOPBACK, USUAL_PORT = "127.0.0.1", 8421
EVERYWHERE = ("0.0.0.0", "::")
WAITING_CONNECTIONS = 512


def addresses_on_networks() -> dict[str, str]:
    """This computer's own addresses, each with its adapter's name. Nothing is sent to find them."""
    adapters = psutil.net_if_stats()
    found = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in adapters and adapters[name].isup
    }
    return {address: name for address, name in found.items() if not is_loopback(address)}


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
    """A room listens on `ip`, and on one more address while the teacher shares it."""

    def __init__(self, ip: str, public_url: str | None, prefix: str) -> None:
        self.ip, self.public_url, self.prefix = ip, public_url, prefix
        self.port, self.shared = 0, ""
        self.when_unshared: Callable[[str], None] = lambda address: None
        self._servers: dict[str, HTTPServer] = {}

    def start(self, application: Application, port: int, may_move: bool) -> None:
        """With `may_move`, a port that is taken gives way to any free one."""
        self._application, self.port = application, port
        try:
            self._listen(self.ip)
        except SettingError:
            if not may_move:
                raise
            self.start(application, 0, may_move=False)

    def share(self, address: str) -> None:
        if address == self.shared:
            return
        if address and address not in self._choices():
            raise SettingError(say("room.no_such_address", value=quoted(address)))
        if address:
            self._listen(address)
        if self.shared:
            self._servers.pop(self.shared).stop()
            self.when_unshared(self.shared)
        self.shared = address

    def stop(self) -> None:
        for server in self._servers.values():
            server.stop()

    @property
    def local_url(self) -> str:
        return self._url({"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.ip, self.ip))

    @property
    def students_url(self) -> str:
        if self.ip in EVERYWHERE and not self.public_url:
            return next(map(self._url, addresses_on_networks()), self.local_url)
        return self.public_url or (self._url(self.shared) if self.shared else self.local_url)

    def invite(self, code: str, key: str, page: str) -> Scene:
        """`page` is where the teacher sees the room. If that is behind a proxy, so are students."""
        is_local = not page or is_loopback(urlsplit(page).hostname or "")
        address = self.public_url or (self.students_url if is_local else page)
        link = f"{address}?code={code}&key={key}"
        picture = segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
        return {"code": code, "address": address, "link": link, "qr": picture}

    def scene(self) -> Scene:
        choices = ({self.shared: ""} if self.shared else {}) | self._choices()
        return {
            "can_choose": is_loopback(self.ip) and not self.public_url,
            "shared": self.shared,
            "url": self.students_url,
            "choices": [{"address": address, "name": name} for address, name in choices.items()],
        }

    def _choices(self) -> dict[str, str]:
        return addresses_on_networks() if is_loopback(self.ip) else {}

    def _listen(self, address: str) -> None:
        try:
            sockets = bind_sockets(self.port, address, backlog=WAITING_CONNECTIONS)
        except (OSError, UnicodeError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            key = "room.port_taken" if is_taken else "room.cannot_listen"
            raise SettingError(say(key, address=address, port=self.port, cause=error)) from None
        self.port = sockets[0].getsockname()[1]
        # No request has a body, and none should stay open for long.
        server = HTTPServer(self._application, max_body_size=1, idle_connection_timeout=60)
        server.add_sockets(sockets)
        self._servers[address] = server

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.prefix}"
