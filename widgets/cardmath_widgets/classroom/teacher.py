"""The teacher's kit with no shell: things to print, the class's board, and the report."""

from cardmath.activity.results.boards import LessonsBoardActivity
from cardmath.activity.results.printouts import PrintoutsActivity
from cardmath.activity.results.report import ReportActivity
from cardmath.language import language as current_language, speaking
from cardmath_widgets.classroom.form_widget import FormWidget
from cardmath_widgets.notebook import notebook_store


class TeachersKit:
    """Each method gives one widget of the teacher's page."""

    def __init__(self, *, language: str | None = None) -> None:
        with speaking(language):
            self._language = current_language()
        self._store = notebook_store()

    def printouts(self) -> FormWidget[PrintoutsActivity]:
        return FormWidget(PrintoutsActivity(self._store, self._language))

    def board(self) -> FormWidget[LessonsBoardActivity]:
        return FormWidget(LessonsBoardActivity(self._store, self._language))

    def report(self) -> FormWidget[ReportActivity]:
        return FormWidget(ReportActivity(self._store, self._language))

    def __repr__(self) -> str:
        return "TeachersKit()"
