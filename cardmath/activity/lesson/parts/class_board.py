"""The student's own row to copy, and the class's rows once they are pasted in."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.base import TopicPart, capped_note
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.messages import Press
from cardmath.activity.results.board import Board
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.measures import measure_of
from cardmath.classroom.results.sheet_reading import MOST_BYTES
from cardmath.language import language, say


class ClassBoard(TopicPart):
    name, heading = "pool", "lesson.phase.pool"
    DRAFTS: ClassVar[Mapping[str, int]] = {"rows": MOST_BYTES}

    def __init__(self, progress: Progress, topic: Topic) -> None:
        super().__init__(progress, topic)
        measure = measure_of(topic)
        self._read = lru_cache(maxsize=1)(
            lambda text, _for: Board(topic.exact(), text, aim=topic.budget, measure=measure)
        )

    def blocks(self) -> Blocks:
        mine = self.progress.work.row()
        copy = forms.copy(say("pool.copy"), mine.rstrip("\n"), say("pool.copied"))
        capped = forms.text(capped_note(self.progress.work.trials, self.topic), "fine")
        return [copy, capped, *self._board().blocks(mine)]

    def on_rows(self, press: Press) -> None:
        board = self._board()
        board.on_rows(press)
        self._keep(board)

    def on_upload(self, press: Press) -> None:
        board = self._board()
        board.on_upload(press)
        self._keep(board)

    def on_reveal(self, press: Press) -> None:
        board = self._board()
        board.on_reveal(press)
        self._keep(board)

    def _board(self) -> Board:
        """As the bookmark has it. The rows are read again only when they change."""
        board = self._read(self.noted_text("text"), (language(), self.stamp()))
        board.stage, board.stamp = self.noted("stage"), self.noted("taken")
        board.earlier = self.noted_text("earlier")
        board.draft = self.noted_text("rows") if "rows" in self._notes else None
        return board

    def _keep(self, board: Board) -> None:
        if board.text != self.noted_text("text"):
            self._read.cache_clear()
        if board.draft is None:
            self.forget("rows")
        self.note(text=board.text, stage=board.stage, taken=board.stamp, earlier=board.earlier)
