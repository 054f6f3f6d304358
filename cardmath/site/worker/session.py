"""Drive one page's activities. `browser/app/worker.js` passes messages in and scenes out."""

import json
import time
from collections.abc import Callable, Iterable

from cardmath.activity.host import Host, is_same_part
from cardmath.activity.messages import Scene
from cardmath.activity.pages import Plan, open_views
from cardmath.activity.stores import Store

# The first box is on show before Python has loaded, when the student's own stamp is not yet known.
# A press made on it carries this one.
EARLY_STAMP = "early"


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
        self._hosts = [Host(view.activity) for view in self._views]
        self._shown: dict[int, Scene] = {}
        self._first_stamp = self._scene(0).get("stamp")

    @property
    def is_working(self) -> bool:
        return any(view.activity.is_working for view in self._views)

    def receive(self, place: int, text: str) -> None:
        message = json.loads(text)
        if message.get("stamp") == EARLY_STAMP:
            message["stamp"] = self._first_stamp
        self._hosts[place].receive(self._views[place].viewer, message, self._clock())
        self._publish([place])

    def work(self) -> None:
        """Go on with long work for a moment. Only the boxes that wait for it are drawn again."""
        waiting = [place for place, scene in self._shown.items() if scene["working"]]
        if host := next((each for each in self._hosts if each.activity.is_working), None):
            host.work()
        self._publish(waiting)

    def stop(self) -> None:
        for view in self._views:
            view.activity.stop(view.viewer)

    def show_all(self) -> None:
        self._publish(range(len(self._views)))

    def _publish(self, places: Iterable[int]) -> None:
        for place in places:
            scene, last = self._scene(place), self._shown.get(place, {})
            if scene != last and not is_same_part(last, scene):
                self._shown[place] = scene
                self._show(place, json.dumps(scene))

    def _scene(self, place: int) -> Scene:
        return self._hosts[place].scene(self._views[place].viewer, self._clock())


def open_session(plan: str, store: Store, show: Callable[[int, str], object]) -> Session:
    """`plan` is JSON, as the build wrote it into the page."""
    return Session(Plan(**json.loads(plan)), store, show)
