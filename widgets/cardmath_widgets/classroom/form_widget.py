"""Show an activity whose scene is a form: see `cardmath.activity.forms`."""

from cardmath_widgets.adapter import ActivityWidget, Shown


class FormWidget(ActivityWidget[Shown]):
    _run_again = "lesson.run_again"

    def __repr__(self) -> str:
        return f"<{self._state['title']}>"
