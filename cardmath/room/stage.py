"""Run one activity on the event loop: change it, save it, and only then show it to its pages."""

import asyncio
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

from cardmath.activity.host import Host
from cardmath.activity.messages import Viewer, as_json
from cardmath.room.hosted import Hosted
from cardmath.room.threads import LessonThreads

POLL_SECONDS = 0.03  # between looks at a job that a worker is doing


class Page(Protocol):
    def show(self, place: str, scene: str) -> None:
        """Take a scene, as JSON."""


class Stage:
    """Changes take turns, so an activity is never on two threads at once."""

    def __init__(self, activity: Hosted, threads: LessonThreads, when_changed: Callable[[], None]):
        self.activity, self._threads, self._when_changed = activity, threads, when_changed
        self.host = Host(activity)
        self.watchers: dict[tuple[Page, str], Viewer] = {}
        self._turn = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_working = self._is_closed = False

    async def run(self, change: Callable[[], object], only: Collection[Viewer] = ()) -> None:
        """A change that returns False has changed no scene. `only` limits whose are drawn again."""
        async with self._turn:
            if self._is_closed:
                return
            activity, version = self.activity, self.activity.version
            only = () if activity.is_stale else only
            viewers = {each for each in self.watchers.values() if not only or each in only}
            if activity.IS_SLOW:
                scenes = await self._threads.run(partial(self._slow_step, change, viewers))
            else:
                is_news = self._change(change)
                if activity.hand_over():  # the loop serves the others while the disk works
                    await asyncio.to_thread(activity.shelf.store.save)
                scenes = self._scenes(viewers if is_news else ())
            for (page, place), viewer in list(self.watchers.items()):
                if viewer in scenes:
                    page.show(place, scenes[viewer])
            self._plan()
        if activity.version != version:
            self._when_changed()

    def run_soon(self, change: Callable[[], object], only: Collection[Viewer] = ()) -> None:
        self._spawn(asyncio.create_task(self.run(change, only)))

    def close(self) -> None:
        self._is_closed = True
        if self._alarm:
            self._alarm.cancel()

    def _slow_step(
        self, change: Callable[[], object], viewers: Collection[Viewer]
    ) -> dict[Viewer, str]:
        is_news = self._change(change)
        self.activity.commit()
        return self._scenes(viewers if is_news else ())

    def _change(self, change: Callable[[], object]) -> bool:
        was_stale, self.activity.is_stale = self.activity.is_stale, False
        self.activity.catch_up()
        return change() is not False or was_stale

    def _scenes(self, viewers: Collection[Viewer]) -> dict[Viewer, str]:
        return {viewer: as_json(self.activity.scene(viewer)) for viewer in viewers}

    def _plan(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if (wait := self.host.wait(time.monotonic())) is not None:
            self._alarm = asyncio.get_running_loop().call_later(wait, self.run_soon, self._wake)
        if self.activity.is_working and not self._is_working:
            self._is_working = True
            self._spawn(asyncio.create_task(self._work()))

    def _wake(self) -> None:
        self.host.wake(time.monotonic())

    async def _work(self) -> None:
        try:
            while not self._is_closed and await self._has_work():
                if self.activity.IS_SLOW:
                    async with self._threads.in_a_gap():
                        await self.run(self._one_slice)
                else:
                    await asyncio.sleep(POLL_SECONDS)
                    await self.run(self._one_slice)
        finally:
            self._is_working = False

    async def _has_work(self) -> bool:
        async with self._turn:
            return self.activity.is_working

    def _one_slice(self) -> bool:
        activity, before = self.activity, self.activity.news
        self.host.work(seconds=0)
        return activity.news != before

    def _spawn(self, task: asyncio.Task[None]) -> None:
        """The loop itself would let go of a task that is still running."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
