"""The live room on loopback: its answers under load, 400 students at once, and its first page.

python -m benchmarks.room [--only load rush crowd link] [--site FOLDER]

The room runs in a process of its own. This one plays all the students, on the same machine.
"""

import argparse
import asyncio
import itertools
import json
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psutil
from tornado.websocket import websocket_connect

from benchmarks import site
from cardmath.classroom.course import topic_of
from cardmath.room import limits
from cardmath.site.building import build_site
from tests.browser.driving import chromium
from tests.browser.hosting import hosted
from tests.room.client import Process, secret_in

STUDENTS, TABLES, SEATS, CLASSES = 40, 10, 4, 10
SECONDS_ALONE, SECONDS_TOGETHER, PATIENCE, ROUNDS = 12, 25, 120, 3
# Seconds between one person's presses. A lone student presses faster, to give enough samples.
THINKING, THINKING_ALONE = (1.0, 3.0), (0.05, 0.15)
EXERCISE = "sample_space"
JOIN_AT_ONCE = """new MutationObserver((_, watcher) => {
    const field = document.querySelector("[name=name]");
    if (!field) return;
    watcher.disconnect();
    field.value = String(Math.random()).slice(2, 12);
    field.dispatchEvent(new Event("input"));
    field.form.requestSubmit();
}).observe(document, { childList: true, subtree: true });"""
IDS = itertools.count()


class Page:
    @classmethod
    async def open(cls, room, **hello):
        page = cls()
        page.scenes, page.waiting, page.heard = {}, {}, asyncio.Event()
        address = room.students_url.replace("http", "ws") + "socket"
        page.socket = await websocket_connect(address, on_message_callback=page.hear)
        page.socket.write_message(json.dumps(hello))
        await page.until(lambda: page.scenes.get("room" if "code" in hello else "office"))
        return page

    def hear(self, text):
        heard = json.loads(text or "{}")
        self.scenes |= heard.get("scenes", {})
        for name in heard.get("answered", ()):
            self.waiting.pop(name).set_result(time.perf_counter())
        self.heard.set()

    async def until(self, is_so):
        while not is_so():
            self.heard.clear()
            await self.heard.wait()

    async def press(self, to, kind, **fields):
        """Gives the seconds until the press is saved and its scene has arrived."""
        name, start = str(next(IDS)), time.perf_counter()
        answer = self.waiting[name] = asyncio.get_running_loop().create_future()
        press = {"type": kind, **fields}
        self.socket.write_message(json.dumps({"id": name, "to": to, "press": press}))
        return await answer - start

    async def study(self, kind, part, **fields):
        seconds = await self.press("lesson", kind, part=part, **fields)
        assert not self.scenes["lesson"]["error"], self.scenes["lesson"]["error"]
        return seconds


async def open_class(room, size, lesson=1):
    """A teacher with the live results on show, and students who have predicted."""
    secret = secret_in(room.teacher_url)
    office = await Page.open(room, secret=secret)
    await office.press("office", "open", lesson=lesson)
    code = office.scenes["office"]["opened"]
    office.socket.close()
    teacher = await Page.open(room, secret=secret, code=code)
    teacher.code = code
    await teacher.press("room", "reveal", stage=3)
    students = [await Page.open(room, code=code, device=f"{n:020}") for n in range(size)]

    async def begin(number, student):
        await student.press("room", "join", name=f"Student {number}")
        await student.study("predict", "predict", values={"prediction": "1/4", "choice": 0})

    await asyncio.gather(*itertools.starmap(begin, enumerate(students)))
    return teacher, students


def lesson_presses(student):
    """A round of trials, and then an answer with a slip in it. Each is a type, a part and more."""
    while True:
        yield "go", "play", {}
        for _ in range(3):
            yield "play", "play", {"action": student.scenes["lesson"]["legal"][0]}
            yield "deal", "play", {}
        yield "repeat", "play", {"times": 10}
        yield "go", EXERCISE, {}
        yield "check", EXERCISE, {"values": {"answer": "1/1000"}}


async def work(student, dice, thinking, end, times):
    for kind, part, fields in lesson_presses(student):
        await asyncio.sleep(dice.uniform(*thinking))
        if time.monotonic() > end:
            return
        times.append(await student.study(kind, part, **fields))
        await student.until(lambda: not student.scenes["lesson"]["working"])


async def play(player, dice, thinking, end, times):
    """Like the real page, it asks for odds after each move."""
    seen = None
    while time.monotonic() < end:
        await asyncio.sleep(dice.uniform(*thinking) / 2)
        scene = player.scenes["table"]
        legal = [action for action in scene["legal"] if action != "call"]
        if scene["version"] != seen:
            seen = scene["version"]
            await player.press("table", "odds")
        if scene["over"]:
            await player.press("table", "again")
        elif legal:
            action = "pass" if "pass" in legal else dice.choice(legal)
            times.append(await player.press("table", "play", action=action, version=seen))


async def timed(room, students, tables, thinking, seconds):
    """The times of presses in the lesson, and of moves at the tables."""
    _teacher, working = await open_class(room, students)
    host, playing = await open_class(room, tables * SEATS)
    if tables:
        await host.press("room", "seat", game="cambio", seats=SEATS)
    for player in playing:
        await player.until(lambda player=player: player.scenes.get("table"))
    lesson, moves, end = [], [], time.monotonic() + seconds
    await asyncio.gather(
        *(work(each, Random(n), thinking, end, lesson) for n, each in enumerate(working)),
        *(play(each, Random(n), thinking, end, moves) for n, each in enumerate(playing)),
    )
    for page in (_teacher, host, *working, *playing):
        page.socket.close()
    return lesson, moves


async def load(room):
    await timed(room, 1, 1, THINKING_ALONE, 3)  # so that neither side pays for a first import
    alone, _ = await timed(room, 1, 0, THINKING_ALONE, SECONDS_ALONE)
    _, one_table = await timed(room, 0, 1, THINKING_ALONE, SECONDS_ALONE / 2)
    lesson, moves = await timed(room, STUDENTS, TABLES, THINKING, SECONDS_TOGETHER)
    for name, busy, quiet in (("lesson", lesson, alone), ("table", moves, one_table)):
        high, low = (1000 * statistics.quantiles(each, n=20)[-1] for each in (busy, quiet))
        print(
            f"{STUDENTS} students and {TABLES} tables, a press in a {name}: 95th percentile "
            f"{high:.1f} ms of {len(busy)}, beside {low:.1f} ms of {len(quiet)} alone: "
            f"{high / low:.2f}x (target 3x)"
        )


async def run_trials(student):
    await student.study("go", "play")
    await student.study("repeat", "play", times=100)
    await student.until(lambda: not student.scenes["lesson"]["working"])


async def open_the_steps(student):
    for kind, part in (("go", "picture"), ("go", "derive"), ("step", "derive")):
        await student.study(kind, part)
        await student.until(lambda: not student.scenes["lesson"]["working"])


async def light_presses(student, is_over):
    """The times of one student's presses as they type an answer."""
    part, times = student.exercise, []
    while not (times and is_over()):
        times.append(
            await student.study(
                "draft", part, values={"answer": f"1/{len(times)}"}, edited=["answer"]
            )
        )
        await asyncio.sleep(0.05)
    return times


async def rush(room):
    """The other 59 all start within a second of the teacher's word."""

    async def soon(number, student, heavy):
        await asyncio.sleep(Random(number).random())
        await heavy(student)

    for name, lesson, heavy in (
        ("run 100 trials of lesson 1", 1, run_trials),
        ("run 100 trials of lesson 5", 5, run_trials),
        ("run 100 trials of lesson 10", 10, run_trials),
        ("open lesson 9's steps", 9, open_the_steps),
    ):
        teacher, (student, *others) = await open_class(room, limits.MOST_STUDENTS, lesson)
        student.exercise = topic_of(lesson).practice[0]
        await student.study("go", student.exercise)
        await asyncio.sleep(1)
        end = time.monotonic() + 3
        idle = await light_presses(student, lambda end=end: time.monotonic() > end)
        start = time.monotonic()
        busy = asyncio.gather(*(soon(n, each, heavy) for n, each in enumerate(others)))
        times = await light_presses(student, busy.done)
        await busy
        quiet, middle = 1000 * statistics.median(idle), 1000 * statistics.median(times)
        print(
            f"A light press while {len(others)} {name}, which takes them "
            f"{time.monotonic() - start:.1f} s: median {middle:.1f} ms of {len(times)}, slowest "
            f"{1000 * max(times):.0f} ms, beside {quiet:.1f} ms idle: "
            f"{middle / quiet:.1f}x (target 10x)",
            flush=True,
        )
        for page in (teacher, student, *others):
            page.socket.close()


async def crowd(room):
    """All work at once, as far as worked steps. Gives what each class's pages were last shown."""
    classes = [await open_class(room, STUDENTS) for _ in range(CLASSES)]

    async def one(student):
        for answer in ("1/1000", "2/1000"):
            await student.study("check", EXERCISE, values={"answer": answer})
        for kind, part in (("go", "picture"), ("go", "derive"), ("step", "derive"), ("go", "play")):
            await student.study(kind, part)
        await student.study("repeat", "play", times=20)
        await student.until(lambda: not student.scenes["lesson"]["working"])
        return student.scenes["lesson"]["run"]

    shown = await asyncio.gather(*(asyncio.gather(*map(one, each)) for _, each in classes))
    return {teacher.code: tallies for (teacher, _), tallies in zip(classes, shown, strict=True)}


async def lost(room, shown):
    """How many students come back to less than they were shown, or than the teacher should see."""
    count = 0
    for code, tallies in shown.items():
        teacher = await Page.open(room, secret=secret_in(room.teacher_url), code=code)
        for number, tally in enumerate(tallies):
            page = await Page.open(room, code=code, device=f"{number:020}")
            await page.until(lambda page=page: page.scenes.get("lesson"))
            rows = teacher.scenes["room"]["students"]
            (row,) = (row for row in rows if row["name"] == f"Student {number}")
            row = teacher.scenes["room"]["grid"][row["id"]]
            is_whole = row["stuck_on"] and row["trials"] == "20 trials"
            count += not (is_whole and page.scenes["lesson"].get("run") == tally)
            page.socket.close()
    return count


@contextmanager
def peak_memory(process):
    """Gives a list whose largest item is the peak, in megabytes."""
    sizes, done = [], threading.Event()

    def watch():
        while not done.wait(0.1):
            sizes.append(psutil.Process(process.pid).memory_info().rss / 1e6)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield sizes
    finally:
        done.set()
        thread.join()


def bounded(job):
    return asyncio.run(asyncio.wait_for(job, PATIENCE))


def measure_load(home, _options):
    with Process(home / "load", "--port", "0") as room:
        bounded(load(room))


def measure_rush(home, _options):
    with Process(home / "rush", "--port", "0") as room:
        asyncio.run(asyncio.wait_for(rush(room), 4 * PATIENCE))


def measure_crowd(home, _options):
    with Process(home / "crowd", "--port", "0") as room, peak_memory(room.process) as sizes:
        shown = bounded(crowd(room))
    with Process(home / "crowd") as room:  # the first was killed
        missing = bounded(lost(room, shown))
    print(
        f"{STUDENTS * CLASSES} students in {CLASSES} classes: {max(sizes):.0f} MB at the peak "
        f"(target 1,000), and after a kill {missing} had lost anything"
    )


def first_question(browser, link):
    """Seconds with an empty cache. The name is typed in no time."""
    page = browser.new_page()
    page.add_init_script(JOIN_AT_ONCE)
    page.add_init_script(site.WATCH % json.dumps("[name=prediction]"))
    start = time.time()
    page.goto(link, wait_until="commit")
    seen = page.wait_for_function("() => window.seenAt").json_value() / 1000
    page.context.close()
    return seen - start


def measure_link(home, options):
    folder = (options.site or home / "site").resolve()
    if not folder.exists():
        build_site(folder)
    path, card = site.PAGES["Cambio"]
    with Process(home / "link", "--port", "0") as room:
        teacher, _ = bounded(open_class(room, 0))
        with chromium() as browser, hosted(folder, site.Host) as port:
            link = f"{room.students_url}?code={teacher.code}"
            table = f"http://127.0.0.1:{port}/{path.removeprefix('ours/')}"
            rounds = [
                (first_question(browser, link), site.visit(browser, table, card, 1)[0])
                for _ in range(1 + ROUNDS)
            ]
    # The first round warms the browser up, and has the site's host compress its files.
    ours, theirs = map(statistics.median, zip(*rounds[1:], strict=True))
    print(
        f"Link to the first question: {ours:.2f} s, beside {theirs:.2f} s to the site's first "
        f"card: {ours / theirs:.2f}x (target 0.2x)"
    )


def main():
    measures = {
        "load": measure_load,
        "rush": measure_rush,
        "crowd": measure_crowd,
        "link": measure_link,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--site", type=Path, help="build the site here, unless it is here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only:
            measures[name](Path(scratch), options)


if __name__ == "__main__":
    main()
