"""All that the rest of cardmath needs to know of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from cardmath.play.bots import Bots
from cardmath.play.game import AnyRules, AnyView
from cardmath.play.summary import PLAIN_SUMMARY, Summary
from cardmath.play.view import Action

if TYPE_CHECKING:
    from cardmath.play.search.coaching import Coaching

AnyGame = TypeVar("AnyGame")


@dataclass(frozen=True)
class GameSpec(Generic[AnyGame, AnyView, Action, AnyRules]):
    """Each game exports one of these, and `cardmath/games.py` lists them."""

    name: str
    game: type[AnyGame]
    view: type[AnyView]
    rules: type[AnyRules]
    most_players: int
    bots: Bots[AnyView, Action]
    # A function, so that numpy loads only when advice is first wanted. None for a game with none.
    coaching: "Callable[[], Coaching[AnyView, Action]] | None" = None
    read_action: Callable[[object], str] = str  # the action that some notation stands for
    summary: Summary[AnyGame, AnyRules] = PLAIN_SUMMARY
