"""A school problem with no code: type it into a form, and project its tree and its steps."""

from pathlib import Path

from cardmath.activity.problems.activity import ProblemsActivity
from cardmath.activity.stores import FileStore
from cardmath_widgets.classroom.form_widget import FormWidget


class ProblemForm(FormWidget[ProblemsActivity]):
    """What is typed is kept in the notebook's folder, so it is still there after a restart."""

    def __init__(self, *, language: str | None = None) -> None:
        super().__init__(ProblemsActivity(FileStore(Path.cwd()), language))
