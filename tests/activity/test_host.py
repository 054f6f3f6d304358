"""The loop that every transport shares."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from cardmath.activity.base import Activity
from cardmath.activity.host import Host
from cardmath.room import threads


class Clock(Activity):
    is_broken, rung = False, 0

    def draw(self, viewer):
        return {}

    def wake_at(self):
        return 2.0

    def when_due(self, now):
        if self.is_broken:
            raise KeyError("spring")
        self.rung += 1

    def on_mend(self, press):
        self.is_broken = False

    def on_crash(self, press):
        raise KeyError("press")

    def on_wind(self, press):
        self.start(press.viewer, "wind", (1 / (2 - turn) for turn in range(3)))


def test_a_timer_that_fails_is_shown_and_waits_for_a_press():
    host = Host(Clock())
    host.activity.is_broken = True
    assert host.scene("ann", 0.5)["wake_in"] == 1500
    host.receive("ann", {"type": "tick"}, 2)
    assert "spring" in host.scene("ann", 2)["error"]
    assert host.wait(2) is None
    host.receive("ann", {"type": "mend"}, 3)
    assert host.wait(3) == 0


def test_one_viewers_fault_neither_stops_the_timer_nor_shows_to_another():
    host = Host(Clock())
    host.receive("ann", {"type": "crash"}, 0)
    assert "press" in host.scene("ann", 0)["error"]
    assert (host.scene("bob", 0)["error"], host.wait(0)) == (None, 2)


def test_only_whoever_waits_for_a_job_ticks_for_it_and_hears_of_its_fault():
    host = Host(Clock(), works_on_ticks=True)
    host.receive("ann", {"type": "wind"}, 0)
    assert [host.scene(viewer, 0)["wake_in"] for viewer in ("ann", "bob")] == [0, 2000]
    while host.activity.is_working:
        host.receive("ann", {"type": "tick"}, 0)
    assert "ZeroDivision" in host.scene("ann", 0)["error"]
    assert host.scene("bob", 0)["error"] is None


def test_in_a_room_long_work_waits_for_a_press(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_WAIT_SECONDS", 600)
    order, may_answer = [], threading.Event()

    async def room(pool):
        lessons = threads.LessonThreads(pool)

        async def job():
            async with lessons.in_a_gap():
                order.append("job")

        press = asyncio.create_task(
            lessons.run(lambda: may_answer.wait() and order.append("press"))
        )
        waiting = asyncio.create_task(job())
        await asyncio.sleep(0.01)
        may_answer.set()
        await asyncio.gather(press, waiting)

    with ThreadPoolExecutor(2) as pool:  # Playwright may have a loop running on this thread
        pool.submit(asyncio.run, room(pool)).result()
    assert order == ["press", "job"]
