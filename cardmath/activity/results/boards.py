"""The class's board as an activity: for an experiment of one's own, or for any of the lessons."""

from contextlib import suppress
from fractions import Fraction

from cardmath.activity import forms
from cardmath.activity.base import Activity
from cardmath.activity.folders import folder_of
from cardmath.activity.form_scenes import FormScene
from cardmath.activity.messages import Fields, Press, Scene, Viewer
from cardmath.activity.results.board import Board, rows_in_box
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.results.own_lessons import OwnLessons
from cardmath.activity.stores import Store
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.measures import CHANCE, Measure, measure_of
from cardmath.errors import CardmathError
from cardmath.language import say, speaking


class BoardActivity(Activity):
    """Its rows are kept under `name`. It always opens with the answer hidden, for the projector."""

    def __init__(
        self,
        store: Store,
        name: str,
        exact: Fraction | None,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self._store = store
        with speaking(self.language):
            self._open(name, exact)

    def _open(
        self, name: str, exact: Fraction | None, aim: int | None = None, measure: Measure = CHANCE
    ) -> None:
        self._name = name
        self._rows = Memory(self._store, f"{folder_of(name)}/rows.txt")
        self._box = Memory(self._store, f"{folder_of(name)}/board.json")
        rows = self._rows.read().decode(errors="replace")
        self.board = Board(exact, rows, aim=aim, measure=measure)
        self._restore_box(self._box.read_fields())

    def _restore_box(self, kept: Fields) -> None:
        with suppress(CardmathError):
            self.board.earlier = kept.text("earlier", "")
            self.board.draft = kept.text("draft") if "draft" in kept else None

    def _in_box(self) -> Scene:
        return {"earlier": self.board.earlier, "draft": self.board.draft}

    def save(self) -> None:
        self._rows.write(self.board.text.encode(errors="replace"))
        self._box.write_fields(self._in_box())

    def draw(self, viewer: Viewer) -> FormScene:
        return forms.form(say("lesson.phase.pool"), self._blocks()) | {"stamp": self._stamp()}

    def _blocks(self) -> forms.Blocks:
        return self.board.blocks()

    def _stamp(self) -> str:
        return f"{self._name} {self.board.stamp}"

    def on_draft(self, press: Press) -> None:
        """Every press brings what is in the box, which must outlive a reload."""
        if "rows" in press.texts("edited") and press.data.get("stamp") == self._stamp():
            self.board.draft = rows_in_box(press)

    def on_rows(self, press: Press) -> None:
        self.board.on_rows(press)

    def on_upload(self, press: Press) -> None:
        self.on_draft(press)
        self.board.on_upload(press)

    def on_reveal(self, press: Press) -> None:
        self.on_draft(press)
        self.board.on_reveal(press)


class LessonsBoardActivity(BoardActivity):
    """Each lesson has its own rows.

    A teacher may paste rows first and choose their lesson afterwards. So new rows are *loose*:
    they follow the choice of lesson, and become that lesson's when something is revealed.
    """

    def __init__(self, store: Store, language: str | None = None) -> None:
        self._memory = Memory(store, f"{TEACHER}/board.json")
        self._lessons = OwnLessons(store)
        kept, self._place, loose = self._memory.read_fields(), 0, None
        with suppress(CardmathError):
            self._place = kept.whole("lesson", 0, self._lessons.last_place, 0)
            loose = kept.text("rows") if "rows" in kept else None
        topic = self._lessons.topic(self._place)
        super().__init__(store, topic.name, None, language)
        with speaking(self.language):
            self._open_lesson(topic)
            if loose is not None:
                self.board.take(loose)
                self._restore_box(kept)

    def _open_lesson(self, topic: Topic) -> None:
        exact = topic.exact() if topic.has_experiment else None
        self._open(topic.name, exact, topic.budget, measure_of(topic))
        self._settled = self.board.text

    @property
    def _is_loose(self) -> bool:
        return self.board.text != self._settled and bool(self.board.text.strip())

    def save(self) -> None:
        loose = self._in_box() | {"rows": self.board.text} if self._is_loose else {}
        if not loose:
            self._settled = self.board.text
            super().save()
        self._memory.write_fields({"lesson": self._place, **loose})

    def _blocks(self) -> forms.Blocks:
        topic = self._lessons.topic(self._place)
        lessons = forms.row(self._lessons.field(self._place, press="lesson"))
        if not topic.has_experiment:
            return [lessons, forms.text(say("pool.no_experiment", lesson=topic.title))]
        question = topic.text("ask")
        return [lessons, forms.text(question, "question"), *self.board.blocks(question=question)]

    def on_reveal(self, press: Press) -> None:
        super().on_reveal(press)
        self._settled = self.board.text

    def on_lesson(self, press: Press) -> None:
        place = press.record("values").whole("lesson", 0, self._lessons.last_place)
        topic = self._lessons.topic(place)
        self.on_draft(press)
        board = self.board
        rows = board.text if board.draft is None else board.draft
        if press.data.get("stamp", self._stamp()) == self._stamp():  # or the box is another's
            rows = rows_in_box(press, rows)
        follow = rows.strip() and rows != self._settled
        if follow and self._box.read_fields().data.get("draft") is not None:
            self._box.write_fields({"earlier": board.earlier})  # the draft leaves with the rows
        self._place = place
        self._open_lesson(topic)
        self.board.stamp = board.stamp + 1
        if follow:
            self.board.take(rows)
