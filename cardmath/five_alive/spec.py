"""5 Alive, as the registry knows it."""

from cardmath.five_alive.game import Game
from cardmath.five_alive.players.bots import BOTS, coaching
from cardmath.five_alive.rules.actions import Action, read_action
from cardmath.five_alive.rules.events import Ending
from cardmath.five_alive.rules.options import MOST_PLAYERS, Rules
from cardmath.five_alive.view import View
from cardmath.play.spec import GameSpec
from cardmath.play.summary import NO_CALLER, Summary

ENDINGS = tuple(Ending)


def _details(game: Game) -> tuple[int, ...]:
    return len(game.moves), ENDINGS.index(game.ending), NO_CALLER, *game.lives


SUMMARY = Summary[Game, Rules](ENDINGS, "lives", _details)
SPEC: GameSpec[Game, View, Action, Rules] = GameSpec(
    Game.name, Game, View, Rules, MOST_PLAYERS, BOTS, coaching, read_action, summary=SUMMARY
)
