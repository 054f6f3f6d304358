"""A drill in a notebook: one staged decision, again and again on new hidden cards."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, cast

from cardmath import Estimate
from cardmath.activity.drill import DrillActivity
from cardmath.activity.felt.screen import ItsGame
from cardmath_widgets.adapter import ActivityWidget


class Drill(ActivityWidget[DrillActivity], Generic[ItsGame]):
    """Each trial stages `game` again, with its `?` cards and its stock dealt anew.

    `success(game)` judges the game just after your action. Without it, `steady` plays the game out
    and success is a win. Leave `seed` out in a class, so that students' trials are independent.
    """

    def __init__(
        self,
        game: ItsGame,
        success: Callable[[ItsGame], object] | None = None,
        *,
        title: str | None = None,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(DrillActivity(game, success, title=title, seed=seed, language=language))
        self.trials: Counter[str] = self._activity.trials
        self.successes: Counter[str] = self._activity.successes

    @property
    def game(self) -> ItsGame:
        """The deal that is on the table."""
        return cast("ItsGame", self._activity.game)

    @property
    def tally(self) -> dict[str, Estimate]:
        """For each action tried, its chance of success. See also `trials` and `successes`."""
        return self._activity.tally

    def __repr__(self) -> str:
        return f"Drill({self._activity.title!r})"
