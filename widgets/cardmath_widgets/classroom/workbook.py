"""Exercises that reply at once, keep a student's answers, and hand them in."""

from collections.abc import Callable
from pathlib import Path

import traitlets

from cardmath import SettingError
from cardmath.activity.lesson.activity import WorkbookActivity
from cardmath.activity.messages import Scene
from cardmath.activity.stores import FileStore
from cardmath.arguments import checked_seed
from cardmath.classroom.exercises import Maker
from cardmath.classroom.names import tidy_name
from cardmath.language import language as current_language, quoted, say, speaking
from cardmath_widgets.adapter import ActivityWidget
from cardmath_widgets.classroom.form_widget import FormWidget
from cardmath_widgets.notebook import common_store, notebook_folder, notebook_store

# Running the first cell again must not leave the other cells' widgets with an older copy.
_open: dict[tuple[Path, type, str, str, str], WorkbookActivity] = {}


class PartWidget(ActivityWidget[WorkbookActivity]):
    """One part of a lesson, in a cell of its own."""

    _pictures = traitlets.Dict(read_only=True).tag(sync=True)  # those that it has shown

    def __init__(self, activity: WorkbookActivity, part: str, with_prose: bool = False) -> None:
        viewer = f"{part} with prose" if with_prose else part
        self._unsent = dict(activity.topic.pictures) if activity.topic else {}
        activity.watch(viewer, part, with_prose)
        super().__init__(activity, viewer=viewer)
        with self._changing():  # another tab may have gone on since the last press here
            activity.progress.catch_up()

    def _scene(self) -> Scene:
        """Each picture is sent once, when a scene first names it."""
        scene = super()._scene()
        text = str(scene) if self._unsent else ""
        if new := [name for name in self._unsent if name in text]:
            addresses = {name: self._unsent.pop(name).address for name in new}
            self.set_trait("_pictures", self._pictures | addresses)
        return scene

    def __repr__(self) -> str:
        return f"<{self._state['title']}>"


class FormPart(PartWidget, FormWidget[WorkbookActivity]):
    pass


class Workbook:
    """A set of your own exercises. `name` files each student's work, so keep it unchanged.

    Leave `seed` out in a class: each student then gets numbers of their own.
    """

    def __init__(self, name: str, *, seed: int | None = None, language: str | None = None) -> None:
        with speaking(language):
            name, seed = _checked_name(name), checked_seed(seed)
            self._open(
                name,
                seed,
                lambda store: WorkbookActivity(
                    name, store, seed=seed, common=common_store(), folder=notebook_folder()
                ),
            )

    def exercise(self, idea: str, make: Maker) -> FormPart:
        """`make(dice)` takes a `random.Random` and gives an `Exercise`. The report shows `idea`."""
        with speaking(self._activity.language):
            idea = _checked_name(idea)
            if not callable(make):
                raise SettingError(say("exercise.maker", value=quoted(make)))
            return self._part(self._activity.add_exercise(idea, make))

    def hand_in(self) -> FormPart:
        return self._part("hand_in")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._activity.progress.work.lesson!r})"

    def _open(
        self,
        name: str,
        seed: int | None,
        start: Callable[[FileStore], WorkbookActivity],
        source: str = "",
    ) -> None:
        """A lesson file whose `source` has been edited is opened anew."""
        key = Path.cwd(), type(self), name, current_language(), source
        if key not in _open:
            _open[key] = start(notebook_store())
        self._activity = _open[key]
        self._activity.take_seed(seed)

    def _part(self, name: str) -> FormPart:
        return FormPart(self._activity, name)


def _checked_name(name: object) -> str:
    if not isinstance(name, str) or not tidy_name(name):
        raise SettingError(say("work.title", value=quoted(name)))
    return tidy_name(name)
