"""The one loop that runs an activity, for a notebook, the site, the app and the room alike.

    host.receive(viewer, message, now)   # a press, or the page's "tick"
    host.wake(now)                       # after `wait(now)` seconds
    host.work(seconds)                   # while the activity `is_working`

None of these raises: a fault is shown in the scene, and the activity goes on.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from cardmath.activity.base import Activity
from cardmath.activity.messages import Message, Scene, Viewer

WORK_SECONDS = 0.05  # at a time, so that presses are answered in between


class Host:
    """A notebook's kernel has no timer, so its page sends a "tick" after a scene's `wake_in`.

    With `works_on_ticks`, long work goes on at each tick too. Otherwise the transport calls `work`.
    """

    def __init__(self, activity: Activity, works_on_ticks: bool = False) -> None:
        self.activity, self._works_on_ticks = activity, works_on_ticks
        self._ticks = 0
        self._is_stuck = False  # waking failed, so it waits for a press and does not try for ever

    def receive(self, viewer: Viewer, message: Message, now: float) -> None:
        if message.get("type") != "tick":
            self._is_stuck = False
            with self._reporting_to([viewer]):
                self.activity.receive(viewer, message, now)
            return
        self._ticks += 1
        if not message.get("is_paused"):
            self.wake(now)
        if self._works_on_ticks:
            self.work()

    def wait(self, now: float) -> float | None:
        """The seconds until `wake` has something to do."""
        due = None if self._is_stuck else self.activity.wake_at()
        return None if due is None else max(0.0, due - now)

    def wake(self, now: float) -> None:
        with self._reporting_to(self.activity.viewers):
            self._is_stuck = True
            self.activity.wake(now)
            self._is_stuck = False

    def work(self, seconds: float = WORK_SECONDS) -> None:
        """Do one slice of the long work, and more until the time is up."""
        deadline = time.monotonic() + seconds
        while waiting := self.activity.waiting_viewers:
            with self._reporting_to(waiting):
                self.activity.work()
            if time.monotonic() >= deadline:
                return

    def scene(self, viewer: Viewer, now: float) -> Scene:
        """For a page that keeps the time. `ticks` makes each tick's answer a new scene."""
        needs_tick = self._works_on_ticks and viewer in self.activity.waiting_viewers
        wait = 0 if needs_tick else self.wait(now)
        wake_in = None if wait is None else math.ceil(1000 * wait)
        return self.activity.scene(viewer) | {"wake_in": wake_in, "ticks": self._ticks}

    @contextmanager
    def _reporting_to(self, viewers: Iterable[Viewer]) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.activity.report(viewers, error)


def is_same_part(last: Scene, scene: Scene) -> bool:
    """A press in one part of a lesson gives every part a new version, and changes few of them."""
    return "part" in scene and last == scene | {"version": last.get("version")}
