"""What each way of hosting costs: bytes sent by a notebook, and the app's memory.

python -m benchmarks.hosts
"""

import tempfile

from tests.browser.driving import Lab, chromium, command, wait_for_kernel
from tests.room.app import running_app
from tests.room.client import Client

LESSON, VISITORS = "lessons/en/04_no_replacement.ipynb", 30


def sent_by_run_all(lab):
    """Every frame of the kernel's socket, until it has been quiet for two seconds."""
    page, sizes = lab.open(LESSON), []

    def count(frame):
        sizes.append(len(frame.encode() if isinstance(frame, str) else frame))

    page.on("websocket", lambda socket: socket.on("framereceived", count))
    page.reload()
    wait_for_kernel(page)
    sizes.clear()
    command(page, "notebook:run-all-cells")
    page.locator(".cm-root").first.wait_for()
    seen = 0
    while seen != (seen := len(sizes)):
        page.wait_for_timeout(2_000)
    return sum(sizes), page.locator(".cm-root").count()


def app_memory(folder):
    """Megabytes with one visitor, and with them all. Each has a table open, with its odds."""
    sizes, pages = [], []
    with running_app("--folder", folder) as app:
        for number in range(VISITORS):
            pages.append(
                page := Client(app.address, visitor=f"{number:032}", page="cambio", language="en")
            )
            page.send("game", "play", action="draw")
            scene = page.send("game", "odds")
            while scene["working"]:
                scene = page.send("game", "tick")
            sizes.append(app.process.memory_info().rss / 1e6)
    return sizes[0], sizes[-1]


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        with Lab(browser, home) as lab:
            size, boxes = sent_by_run_all(lab)
        print(f"Run All in lesson 4 sends {size / 1e6:.2f} MB for {boxes} boxes (target 0.3)")
        one, everyone = app_memory(f"{home}/games")
        print(f"The app takes {one:.0f} MB for one visitor, and {everyone:.0f} for {VISITORS}")


if __name__ == "__main__":
    main()
