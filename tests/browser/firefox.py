"""Drive the system's Firefox through WebDriver BiDi. Playwright needs a patched build of it."""

import itertools
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import websocket

# With no names to look up and no proxy, it can reach only the addresses that a test gives it.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}
PATIENCE_SECONDS = 180


@contextmanager
def firefox(profile, fail, skip):
    found = (os.environ.get("CARDMATH_FIREFOX"), *map(shutil.which, ("firefox-esr", "firefox")))
    if not any(found):
        give_up = fail if os.environ.get("CARDMATH_REQUIRE_BROWSER") else skip
        give_up("no Firefox: install it, or set CARDMATH_FIREFOX to its path")
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    command = [next(filter(None, found)), *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        server = profile / "WebDriverBiDiServer.json"
        port = json.loads(until(lambda: server.exists() and server.read_text()))["ws_port"]
        yield Tab(f"ws://127.0.0.1:{port}/session")
    finally:
        process.terminate()
        process.wait(60)


def until(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return seen


class Tab:
    def __init__(self, address):
        self._socket = websocket.create_connection(
            address, PATIENCE_SECONDS, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        self._ids = itertools.count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, code):
        target = {"context": self._tab}
        reply = self._ask("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def find(self, selector, text=""):
        """Wait for an element that holds `text`."""
        code = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((node) => node.textContent.includes({json.dumps(text)}))"""
        return until(lambda: self.evaluate(code).get("sharedId"))

    def click(self, selector):
        element = {"sharedId": self.find(selector)}
        self.evaluate(
            f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'center'}})"
        )
        move = {
            "type": "pointerMove",
            "x": 0,
            "y": 0,
            "origin": {"type": "element", "element": element},
        }
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *presses])

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform("key", keys)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])
