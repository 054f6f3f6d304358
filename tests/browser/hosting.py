"""Serve a built site as a plain static host would, and visit it as a student would."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlsplit

from playwright.sync_api import Error

PATIENCE = 180_000


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, handler=Quiet):
    """Gives the port."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder))
    server.handle_error = lambda *_: None  # a closed page drops its downloads
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()


class Visitor:
    """One browser profile. Chromium is started so that no other host can be reached."""

    def __init__(self, browser, address, width=1280, height=900, locale=None, private=None):
        self.private = private
        self.address, self.requests, self.errors = address, [], []
        self.profile = browser.new_context(
            viewport={"width": width, "height": height}, locale=locale
        )
        self.profile.on("request", lambda request: self.requests.append(request.url))
        self.profile.on("requestfailed", self._forget_if_never_sent)

    def _forget_if_never_sent(self, request):
        if request.failure == "csp":
            self.requests.remove(request.url)

    def open(self, path=""):
        page = self.profile.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.goto(self.address + path)
        return page

    def run(self, notebook):
        if notebook.startswith("teacher/"):
            page = notebook.removeprefix("teacher").replace(".ipynb", ".html")
            return ran(self.open(self.private + page))
        return ran(self.open(f"lite/notebooks/index.html?path={quote(notebook)}"))

    def hold(self, pattern):
        """Keep these downloads waiting. It gives a function that lets them through."""
        held, is_open = [], threading.Event()
        self.profile.route(
            pattern, lambda route: route.continue_() if is_open.is_set() else held.append(route)
        )

        def let_through():
            is_open.set()
            for route in held:
                with suppress(Error):  # whatever asked for it may have gone
                    route.continue_()

        return let_through

    def asked_for(self, part):
        return any(part in url for url in self.requests)

    def other_hosts(self):
        hosts = {urlsplit(url).netloc for url in self.requests if url.startswith(("http", "ws"))}
        return hosts - {urlsplit(self.address).netloc}


def ran(page):
    page.locator("body[data-ran], [data-failed]").first.wait_for(state="attached", timeout=PATIENCE)
    assert not page.locator("[data-failed]").count(), page.inner_text("#cm-loading")
    assert (
        page.locator('[data-mime-type$=".error"], [data-mime-type$=".stderr"]').all_inner_texts()
        == []
    )
    return page


STORED = """async ([folder, text]) => {
    const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const textOf = (file) => (file.format === "json" ? JSON.stringify(file.content) : file.content);
    for (let tries = 0; tries < 1200; tries++) {
        const database = await done(indexedDB.open("cardmath"));
        const files = await done(database.transaction("files").objectStore("files").getAll());
        database.close();
        const inside = files.filter((file) => file.path.startsWith(folder));
        if (inside.some((file) => textOf(file).includes(text))) return true;
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""

READY_FOR_OFFLINE = """async () => {
    const hasNumpy = async (name) =>
        (await (await caches.open(name)).keys()).some(({ url }) => url.includes("numpy"));
    for (let tries = 0; tries < 1200; tries++) {
        const [name] = await caches.keys();
        if (document.body.dataset.offline && (await hasNumpy(name))) return true;
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""

RESTORE = """({ version, stores, files }) => new Promise((resolve) => {
    const request = indexedDB.open("cardmath", version);
    request.onupgradeneeded = () => {
        for (const name of stores) request.result.createObjectStore(name);
        for (const file of files) request.transaction.objectStore("files").put(file, file.path);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def reload_once_stored(page, folder, text):
    """Reload as soon as some file that the browser keeps under `folder` holds `text`."""
    assert page.evaluate(STORED, [folder, text])
    page.reload()
    return ran(page)
