"""A school problem with no code: type it into a form, and project its tree and its steps."""

from cardmath.activity.problems.activity import ProblemsActivity
from cardmath_widgets.classroom.form_widget import FormWidget
from cardmath_widgets.notebook import notebook_store


class ProblemForm(FormWidget[ProblemsActivity]):
    """What is typed is kept in the notebook's folder, so it is still there after a restart."""

    def __init__(self, *, language: str | None = None) -> None:
        super().__init__(ProblemsActivity(notebook_store(), language))
