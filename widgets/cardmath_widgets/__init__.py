"""Tables, calculators and lessons for cardmath's games. What they show is ipywidgets."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardmath_widgets.calculators import CambioCalculator, FiveAliveCalculator
from cardmath_widgets.drill import Drill
from cardmath_widgets.sliders import Explorer
from cardmath_widgets.tables import CambioTable, FiveAliveTable

if TYPE_CHECKING:
    from cardmath_widgets.classroom.lesson import Lesson
    from cardmath_widgets.classroom.pool_board import PoolBoard
    from cardmath_widgets.classroom.problem_form import ProblemForm
    from cardmath_widgets.classroom.teacher import TeachersKit
    from cardmath_widgets.classroom.workbook import Workbook

__all__ = [
    "CambioCalculator",
    "CambioTable",
    "Drill",
    "Explorer",
    "FiveAliveCalculator",
    "FiveAliveTable",
    "Lesson",
    "PoolBoard",
    "ProblemForm",
    "TeachersKit",
    "Workbook",
]
_CLASSROOM = {
    "Lesson": "lesson",
    "PoolBoard": "pool_board",
    "ProblemForm": "problem_form",
    "TeachersKit": "teacher",
    "Workbook": "workbook",
}


def __getattr__(name: str) -> Any:
    """The course loads when it is first asked for, so that a table opens sooner in a browser."""
    if name not in _CLASSROOM:
        raise AttributeError(name)
    return getattr(import_module(f"cardmath_widgets.classroom.{_CLASSROOM[name]}"), name)


def __dir__() -> list[str]:
    return __all__
