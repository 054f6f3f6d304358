"""From a link to the first card on the site, beside stock JupyterLite and beside bare Pyodide.

python -m benchmarks.site [--rounds 3] [--lines loopback slow] [--keep FOLDER]
"""

import argparse
import gzip
import hashlib
import json
import os
import shutil
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import ClassVar

import nbformat
import psutil

from cardmath.site import downloads, lite, runtime
from cardmath.site.building import build_site
from cardmath.site.contents import KERNEL
from tests.browser.driving import chromium
from tests.browser.hosting import Quiet, hosted

SCHOOL_LINE = {"bytes_a_second": 10_000_000 / 8, "delay": 0.04}
LINES = {"loopback": (None, 1), "slow": (SCHOOL_LINE, 0.25)}  # and the browser's share of the time
COMPRESSED = (".zip", ".pack", ".whl", ".woff2")
BUTTON = "%pip install -q ipywidgets\nimport ipywidgets\nipywidgets.Button(description='Go')"
RUN_ALL = """async () => {
    const panel = () => window.jupyterapp?.shell.currentWidget;
    while (!panel()?.sessionContext?.session?.kernel) await new Promise((go) => setTimeout(go, 30));
    await panel().context.ready;
    jupyterapp.commands.execute("notebook:run-all-cells");
}"""
BARE_PAGE = """<!doctype html><body><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) =>
  document.body.append(Object.assign(document.createElement("output"), { textContent: data }));
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide({ stdout: (line) => postMessage(line) })).runPython("print(1)");"""
CARD = ".cardmath-table .cm-card"
# Each page's address, and what a visitor waits to see on it.
PAGES = {
    "JupyterLite": ("peer/lite/notebooks/index.html?path=button.ipynb", ".widget-button"),
    "Pyodide": ("bare/index.html", "output"),
    "Cambio": ("ours/pages/tables/en/cambio.html", CARD),
    "5 Alive": ("ours/pages/tables/en/five_alive.html", CARD),
    "lesson 1": ("ours/pages/lessons/en/01_equally_likely.html", "[name=prediction]"),
}
# Runs in the page, since asking from outside would add its own delay to the shortest waits.
WATCH = """new MutationObserver((_, watcher) => {
    if (!document.querySelector(%s)) return;
    watcher.disconnect();
    requestAnimationFrame(() => (window.seenAt = performance.timeOrigin + performance.now()));
}).observe(document, { childList: true, subtree: true });"""


def build_bare(folder):
    """Stock Pyodide in a worker, printing 1."""
    shutil.copytree(downloads.pyodide(), folder)
    (folder / "index.html").write_text(BARE_PAGE)
    (folder / "worker.js").write_text(BARE_WORKER)


def build_peer(folder):
    """Stock JupyterLite with its own start-up, served from one host as ours is."""
    (folder / "contents").mkdir(parents=True)
    cells = [nbformat.v4.new_code_cell(BUTTON)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, folder / "contents" / "button.ipynb")
    (folder / "pypi").mkdir()
    for name in ("ipywidgets", "jupyterlab_widgets", "comm"):
        shutil.copy(runtime.all_wheels()[name], folder / "pypi")
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": {lite.KERNEL_PLUGIN: kernel}}
    lite.build_lite(folder, folder / "contents", folder / "lite", settings)

    python = shutil.copytree(downloads.pyodide(), folder / "lite" / "pyodide")
    lock = json.loads((python / "pyodide-lock.json").read_text())
    wanted, packages = ["micropip", "ipython", "jedi"], {}
    while wanted:
        name = wanted.pop().replace("_", "-")
        packages[name] = lock["packages"][name]
        wanted += packages[name]["depends"]
    wheels = downloads.wheels([f"{name}=={each['version']}" for name, each in packages.items()])
    for name, package in packages.items():
        wheel = Path(shutil.copy(wheels[name.replace("-", "_")], python))
        package.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (python / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))


@cache
def packed(path):
    content = Path(path).read_bytes()
    return content if path.endswith(COMPRESSED) else gzip.compress(content, 6)


class Host(Quiet):
    """Compresses as public hosts do. All downloads share one line, which may be slow."""

    sent: ClassVar = []  # the time and the size of each piece
    line, lock = None, threading.Lock()

    def send_head(self):
        path = self.translate_path(self.path)
        if not os.path.isfile(path):
            return super().send_head()
        time.sleep(Host.line["delay"] if Host.line else 0)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", len(packed(path)))
        self.send_header("Cache-Control", "max-age=600")
        if not path.endswith(COMPRESSED):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return BytesIO(packed(path))

    def copyfile(self, source, output):
        while part := source.read(32_768):
            with Host.lock:
                Host.sent.append((time.time(), len(part)))
                time.sleep(len(part) / Host.line["bytes_a_second"] if Host.line else 0)
            output.write(part)


@contextmanager
def slowed(share):
    """Pause the browser most of the time. Chromium's own throttle leaves workers at full speed."""
    done = threading.Event()

    def pause_by_turns():
        while share < 1 and not done.is_set():
            ours = [p for p in psutil.Process().children(recursive=True) if _is_renderer(p)]
            for _ in range(5):
                for step, seconds in (("suspend", 0.08 * (1 - share)), ("resume", 0.08 * share)):
                    for process in ours:
                        if process.is_running():
                            getattr(process, step)()
                    time.sleep(seconds)

    thread = threading.Thread(target=pause_by_turns)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _is_renderer(process):
    try:
        return "--type=renderer" in " ".join(process.cmdline())
    except psutil.Error:
        return False


def visit(browser, address, first_sight, share):
    """Seconds and megabytes up to the first sight, with an empty cache."""
    page = browser.new_page()
    page.add_init_script(WATCH % json.dumps(first_sight))
    Host.sent.clear()
    with slowed(share):
        start = time.time()
        page.goto(address, wait_until="commit")
        if "button" in first_sight:
            page.evaluate(RUN_ALL)
        seen = page.wait_for_function("window.seenAt", timeout=600_000).json_value() / 1000
    page.context.close()
    return seen - start, sum(size for when, size in Host.sent if when <= seen) / 1e6


def report(line, results):
    for name, (seconds, size) in results.items():
        ratios = (
            f"{seconds / results[peer][0]:.2f}x {peer}" for peer in ("JupyterLite", "Pyodide")
        )
        print(f"{line}, {name}: {seconds:.1f} s ({', '.join(ratios)}), {size:.2f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--lines", nargs="+", choices=LINES, default=list(LINES))
    parser.add_argument("--keep", type=Path, help="build the sites here, unless they are here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = (options.keep or Path(scratch)).resolve()
        for name, build in (("ours", build_site), ("peer", build_peer), ("bare", build_bare)):
            if not (home / name).exists():
                build(home / name)
        for path in filter(Path.is_file, home.rglob("*")):
            packed(str(path))  # so that no visit waits for the host to compress
        with chromium() as browser, hosted(home, Host) as port:
            links = [(f"http://127.0.0.1:{port}/{path}", sight) for path, sight in PAGES.values()]
            visit(browser, *links[1], 1)  # a browser's very first page is slow
            for line in options.lines:
                Host.line, share = LINES[line]
                rounds = [
                    [visit(browser, *link, share) for link in links] for _ in range(options.rounds)
                ]
                medians = (
                    [statistics.median(values) for values in zip(*page, strict=True)]
                    for page in zip(*rounds, strict=True)
                )
                report(line, dict(zip(PAGES, medians, strict=True)))


if __name__ == "__main__":
    main()
