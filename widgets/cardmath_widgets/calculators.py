"""The calculators of a notebook: odds and advice for someone who is holding real cards."""

from typing import Generic, cast

from cardmath import cambio, five_alive
from cardmath.activity.calculator.activity import CalculatorActivity
from cardmath.activity.felt.screen import ItsPosition
from cardmath.activity.games import screen_for
from cardmath.play.odds.position import Position
from cardmath_widgets.adapter import ActivityWidget
from cardmath_widgets.notebook import notebook_name, notebook_store
from cardmath_widgets.tables import ItsRules


class Calculator(ActivityWidget[CalculatorActivity], Generic[ItsPosition, ItsRules]):
    _game_name: str

    def __init__(
        self,
        position: ItsPosition | str | None = None,
        *,
        players: int = 2,
        rules: ItsRules | None = None,
        language: str | None = None,
    ) -> None:
        """`position` is one to start from, or its text."""
        activity = CalculatorActivity(
            screen_for(self._game_name),
            notebook_store(),
            players=players,
            rules=rules,
            language=language,
            name=notebook_name(),
            position=position.text if isinstance(position, Position) else position,
        )
        super().__init__(activity)

    @property
    def position(self) -> ItsPosition:
        """The position as it now stands, for questions of your own."""
        return cast("ItsPosition", self._activity.situation.position)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class CambioCalculator(Calculator["cambio.Position", cambio.Rules]):
    """The odds, the advice and the steps for a real game of Cambio."""

    _game_name = "cambio"


class FiveAliveCalculator(Calculator["five_alive.Position", five_alive.Rules]):
    """The odds, the advice and the steps for a real game of 5 Alive."""

    _game_name = "five_alive"
