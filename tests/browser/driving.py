"""Start JupyterLab and drive it as a person would. The benchmarks use this too."""

import json
import os
import shutil
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

SCHOOL = "school.test"  # loopback under a name that a browser does not count as secure
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
# A bot may stick first, and then the control is gone.
PLAY_IF_OFFERED = """(table, action) => new Promise((done, fail) => {
    const control = table.querySelector(`[data-action='${action}']`);
    const before = table.dataset.version;
    if (!control) return done();
    const watcher = new MutationObserver(() => {
        if (table.dataset.version !== before) done(watcher.disconnect());
    });
    watcher.observe(table, { attributes: true });
    setTimeout(() => fail(new Error(`no answer to ${action}`)), 120_000);
    control.click();
})"""


@contextmanager
def chromium(fail=sys.exit, skip=sys.exit):
    names = ("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        found = (
            os.environ.get("CARDMATH_CHROMIUM"),
            *map(shutil.which, names),
            playwright.chromium.executable_path,
        )
        path = next((path for path in found if path and Path(path).exists()), None)
        if path is None:
            give_up = fail if os.environ.get("CARDMATH_REQUIRE_BROWSER") else skip
            give_up("no Chromium: install it, or set CARDMATH_CHROMIUM to its path")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


class Lab:
    def __init__(self, browser, home, command=(sys.executable, "-m", "cardmath"), options=()):
        self.browser, self.home, self.command, self.options = browser, Path(home), command, options
        self.folder, self.pages, self.errors = self.home / "work", [], []

    def __enter__(self):
        for name, values in SETTINGS.items():
            path = self.home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        folders = {
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        }
        self.log = (self.home / "lab.log").open("w")
        self.process = subprocess.Popen(
            [
                *self.command,
                "lab",
                "--folder",
                self.folder,
                "--no-browser",
                "--expose-app-in-browser",
                *self.options,
            ],
            cwd=self.home,
            env=os.environ | {name: str(self.home / folder) for name, folder in folders.items()},
            stdin=subprocess.DEVNULL,
            stdout=self.log,
            stderr=subprocess.STDOUT,
        )
        for _ in range(600):
            time.sleep(0.1)
            for path in self.home.glob("runtime/jpserver-*.json"):
                if "is running at" in (self.home / "lab.log").read_text():
                    self.info = json.loads(path.read_text())
                    return self
        self.__exit__()
        raise RuntimeError((self.home / "lab.log").read_text())

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
        self.log.close()

    def api(self, path, method="GET"):
        url = f"{self.info['url']}api/{path}?token={self.info['token']}"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(urllib.request.Request(url, method=method)) as response:
            return json.loads(response.read() or "null")

    def open(self, name, width=1280, height=1000, **options):
        """A notebook with its kernel ready. An empty name opens what `cardmath lab` opens."""
        page = self.browser.new_page(viewport={"width": width, "height": height}, **options)
        self.pages.append(page)
        page.on(
            "pageerror", lambda error: "blob:" in error.stack and self.errors.append(error.stack)
        )
        path = f"lab/workspaces/{uuid.uuid4().hex}/tree/{name}" if name else ""
        page.goto(f"{self.info['url']}{path}?token={self.info['token']}")
        wait_for_kernel(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return page

    def run(self, *cells, **options):
        """A new notebook of these cells, run."""
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells]
        )
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        page = self.open(name, **options)
        command(page, "notebook:run-all-cells")
        return page

    def close_pages(self):
        """Tidy up, and give the errors that the tables' own script threw."""
        for page in self.pages:
            page.close()
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")
        for saves in list(self.folder.rglob(".cardmath")):  # or the next test resumes these games
            shutil.rmtree(saves, ignore_errors=True)
        errors, self.pages, self.errors = self.errors, [], []
        return errors


def wait_for_kernel(page):
    status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
    page.wait_for_function(f"{status} === 'idle'", timeout=90_000)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)", [name, arguments]
    )


def table_of(page, index=0):
    table = page.locator(".cardmath-table").nth(index)
    table.wait_for(timeout=60_000)
    return table


def press(table, control):
    """Click, and wait for the table's answer."""
    control = table.locator(control).first if isinstance(control, str) else control
    before = table.get_attribute("data-version")
    control.click()
    table.page.wait_for_function(
        "([t, v]) => t.dataset.version !== v", arg=[table.element_handle(), before]
    )


def offered(table):
    """Wait until it is the viewer's move or the game is over, and give the one-press actions."""
    return table.page.wait_for_function(
        """table => {
            const actions = [...table.querySelectorAll('[data-action]')].map(n => n.dataset.action);
            return (actions.length || table.dataset.over === 'true') && actions;
        }""",
        arg=table.element_handle(),
        timeout=120_000,
    ).json_value()


def play(table, *actions):
    for action in actions:
        press(table, f'[data-action="{action}"]')


def play_to_the_end(table, choose):
    moves = 0
    while actions := offered(table):
        table.evaluate(PLAY_IF_OFFERED, choose(actions, moves))
        moves += 1
    return moves
