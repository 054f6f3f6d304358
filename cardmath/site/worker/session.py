"""Drive one page's activities. `browser/app/worker.js` passes messages in and scenes out."""

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from cardmath.activity.messages import Scene
from cardmath.activity.stores import Store
from cardmath.errors import CardmathError
from cardmath.site.worker.opening import Plan, View, open_views

# The first box is on show before Python has loaded, when the student's own stamp is not yet known.
# A press made on it carries this one.
EARLY_STAMP = "early"
WORK_SECONDS = 0.08  # at a time, so that presses are answered in between


class Session:
    """`show(place, scene)` is given a box's scene, as JSON, whenever that scene has changed."""

    def __init__(
        self,
        plan: Plan,
        store: Store,
        show: Callable[[int, str], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._show, self._clock = show, clock
        self._views = open_views(plan, store, clock())
        self._shown: dict[int, Scene] = {}
        self._ticks = 0
        self._has_failed = False  # then the page waits for a press, and does not try for ever
        self._first_stamp = self._scene(self._views[0]).get("stamp")

    @property
    def is_working(self) -> bool:
        return any(view.activity.is_working for view in self._views)

    def receive(self, place: int, text: str) -> None:
        view, message = self._views[place], json.loads(text)
        if message.get("stamp") == EARLY_STAMP:
            message["stamp"] = self._first_stamp
        self._has_failed = False
        with self._reporting(view):
            if message.get("type") != "tick":
                view.activity.handle(view.viewer, message, self._clock())
            else:
                self._ticks += 1
                if not message.get("is_paused"):
                    view.activity.wake(self._clock())
        self._publish([place])

    def work(self) -> None:
        """Go on with long work for a moment. Only the boxes that wait for it are drawn again."""
        waiting = [place for place, scene in self._shown.items() if scene["working"]]
        view = next((v for v in self._views if v.activity.is_working), None)
        deadline = time.monotonic() + WORK_SECONDS
        while view and view.activity.is_working and time.monotonic() < deadline:
            with self._reporting(self._views[waiting[0]] if waiting else view):
                view.activity.work()
        self._publish(waiting)

    def stop(self) -> None:
        for view in self._views:
            view.activity.stop(view.viewer)

    def show_all(self) -> None:
        self._publish(range(len(self._views)))

    def _publish(self, places: Iterable[int]) -> None:
        for place in places:
            scene, last = self._scene(self._views[place]), self._shown.get(place)
            # A press in one part of a lesson gives every part a new version, and changes few.
            is_part = "part" in scene
            if last is None or last != scene | ({"version": last["version"]} if is_part else {}):
                self._shown[place] = scene
                self._show(place, json.dumps(scene))

    def _scene(self, view: View) -> Scene:
        due = None if self._has_failed else view.activity.wake_at()
        wait = None if due is None else max(0, math.ceil(1000 * (due - self._clock())))
        return view.activity.scene(view.viewer) | {"wake_in": wait, "ticks": self._ticks}

    @contextmanager
    def _reporting(self, view: View) -> Iterator[None]:
        try:
            yield
        except ConnectionError as error:  # a package could not be downloaded
            self._has_failed = True
            with view.activity.answering(view.viewer):
                raise CardmathError(str(error)) from None
        except Exception as error:
            self._has_failed = True
            view.activity.report(view.viewer, error)


def open_session(plan: str, store: Store, show: Callable[[int, str], object]) -> Session:
    """`plan` is JSON, as the build wrote it into the page."""
    return Session(Plan(**json.loads(plan)), store, show)
