"""A board that pools a class's rows, for an experiment of the teacher's own."""

from cardmath.activity.results.boards import BoardActivity
from cardmath.classroom.results.pooling import Pool, checked_chance
from cardmath.language import speaking
from cardmath_widgets.classroom.form_widget import FormWidget
from cardmath_widgets.notebook import notebook_store


class PoolBoard(FormWidget[BoardActivity]):
    """A board for an experiment of your own. `exact` is a chance or a question, kept for last.

    Its rows are kept under `name`, so give each board in a folder a name of its own.
    """

    def __init__(
        self, exact: object = None, *, name: str = "pool", language: str | None = None
    ) -> None:
        with speaking(language):
            activity = BoardActivity(notebook_store(), str(name), checked_chance(exact))
        super().__init__(activity)

    @property
    def pool(self) -> Pool | None:
        """What the rows add up to, for the next cell."""
        return self._activity.board.pool
