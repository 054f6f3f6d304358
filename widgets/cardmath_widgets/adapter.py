"""Show any activity in a notebook: the page's messages go in, and one viewer's scene comes out."""

import html
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar
from weakref import WeakSet

import anywidget
import traitlets

from cardmath.activity.base import Activity
from cardmath.activity.messages import Message, Scene, Viewer
from cardmath.language import say, section, speaking
from cardmath_widgets import bundle

Shown = TypeVar("Shown", bound=Activity)
NOTEBOOK: Viewer = "notebook"
WORK_SECONDS = 0.05  # at a time, so that presses are answered in between

_lock = threading.RLock()  # a kernel may take messages on one thread and run cells on another
_widgets: "WeakSet[ActivityWidget[Activity]]" = WeakSet()


class ActivityWidget(anywidget.AnyWidget, Generic[Shown]):
    """Several widgets may show one activity. A press in any of them redraws them all.

    A kernel has no timer to rely on, so the page sends a "tick" after the scene's `wake_in`.
    """

    _esm = bundle.script()
    _css = bundle.styles()
    _run_again = "play.run_again"
    _clock = staticmethod(time.monotonic)
    # Every synced trait reaches the page, so these hold only what the viewer may see.
    _state = traitlets.Dict(read_only=True).tag(sync=True)
    _words = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, activity: Shown, viewer: Viewer = NOTEBOOK) -> None:
        self._activity, self._viewer, self._ticks = activity, viewer, 0
        self._has_failed = False  # then the page waits for a press, and does not try for ever
        with speaking(activity.language):
            self.set_trait("_words", section("page"))
        self._publish()
        super().__init__()  # last, since a page may draw the opening message before any update
        self.on_msg(self._receive)
        _widgets.add(self)

    def _scene(self) -> Scene:
        return self._activity.scene(self._viewer)

    @contextmanager
    def _changing(self) -> Iterator[Shown]:
        """Change the activity from code inside this, and its widgets follow."""
        with _lock, speaking(self._activity.language):
            yield self._activity
            for widget in list(_widgets):
                if widget._activity is self._activity:  # noqa: SLF001
                    widget._publish()  # noqa: SLF001

    def _receive(self, _widget: object, message: Message, _buffers: object) -> None:
        self._has_failed = False
        try:
            with self._changing() as activity:
                if message.get("type") == "tick":
                    self._tick(is_paused=bool(message.get("is_paused")))
                else:
                    activity.handle(self._viewer, message, self._clock())
        except Exception as error:  # in a callback it would vanish without a trace
            self._has_failed = True
            with self._changing() as activity:
                activity.report(self._viewer, error)
        self.send({"answered": message.get("id")})  # the page reports a kernel that stays silent

    def _tick(self, is_paused: bool) -> None:
        self._ticks += 1
        if not is_paused:
            self._activity.wake(self._clock())
        deadline = time.monotonic() + WORK_SECONDS
        while self._activity.is_working and time.monotonic() < deadline:
            self._activity.work()

    def _publish(self) -> None:
        due = None if self._has_failed else self._activity.wake_at()
        wait = None if due is None else max(0, math.ceil(1000 * (due - self._clock())))
        timing = {"wake_in": 0 if self._activity.is_working else wait, "ticks": self._ticks}
        self.set_trait("_state", self._scene() | timing)

    def _ipython_display_(self, **_options: object) -> None:
        from IPython.display import display

        # A reopened notebook has lost the widget but keeps this line, which a live widget hides.
        with speaking(self._activity.language):
            words = say(self._run_again)
        note = f'<div class="cm-rerun" dir="auto">{html.escape(words)}</div>'
        # Colab draws a widget only if its metadata comes along.
        widget = self._repr_mimebundle_() or ({}, {})
        for output, metadata in (widget, ({"text/html": note, "text/plain": words}, {})):
            display(output, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
