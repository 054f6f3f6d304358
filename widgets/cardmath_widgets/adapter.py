"""Show any activity in a notebook: the page's messages go in, and one viewer's scene comes out."""

import html
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar
from weakref import WeakSet

import anywidget
import traitlets

from cardmath.activity.base import Activity
from cardmath.activity.host import Host, is_same_part
from cardmath.activity.messages import Message, Scene, Viewer, as_json
from cardmath.language import say, speaking
from cardmath_widgets import bundle

Shown = TypeVar("Shown", bound=Activity)
NOTEBOOK: Viewer = "notebook"

_lock = threading.RLock()  # a kernel may take messages on one thread and run cells on another
_widgets: "WeakSet[ActivityWidget[Activity]]" = WeakSet()


def _as_text(scene: Scene, _widget: object) -> str:
    """Jupyter copies and compares what it is given at every step, which is quickest for text."""
    return as_json(scene)


class ActivityWidget(anywidget.AnyWidget, Generic[Shown]):
    """Several widgets may show one activity. A press in any of them redraws them all."""

    _esm = bundle.loader()
    _run_again = "play.run_again"
    _clock = staticmethod(time.monotonic)
    # Every synced trait reaches the page, so these hold only what the viewer may see.
    _state = traitlets.Dict(read_only=True).tag(sync=True, to_json=_as_text)
    _answers = traitlets.Int(read_only=True).tag(sync=True)  # by which the page knows it is heard
    _page = traitlets.Unicode(read_only=True).tag(sync=True)

    def __init__(self, activity: Shown, viewer: Viewer = NOTEBOOK) -> None:
        self._activity, self._viewer = activity, viewer
        self._host = Host(activity, works_on_ticks=True)
        self.set_trait("_page", bundle.shared_model_id())
        self._publish()
        super().__init__()  # last, since a page may draw the opening message before any update
        self.on_msg(self._receive)
        _widgets.add(self)

    def _scene(self) -> Scene:
        return self._host.scene(self._viewer, self._clock())

    @contextmanager
    def _changing(self) -> Iterator[Shown]:
        """Change the activity from code inside this, and its widgets follow."""
        with _lock, speaking(self._activity.language):
            yield self._activity
            for widget in list(_widgets):
                if widget._activity is self._activity:  # noqa: SLF001
                    widget._publish()  # noqa: SLF001

    def _receive(self, _widget: object, message: Message, _buffers: object) -> None:
        with self.hold_sync():  # the scene and the answer go as one message
            try:
                with self._changing():
                    self._host.receive(self._viewer, message, self._clock())
            except Exception as error:  # in a callback, a fault in drawing would leave no trace
                with self._changing() as activity:
                    activity.report([self._viewer], error)
            self.set_trait("_answers", self._answers + 1)

    def _publish(self) -> None:
        if not is_same_part(self._state, scene := self._scene()):
            self.set_trait("_state", scene)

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
