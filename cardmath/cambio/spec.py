"""Cambio, as the registry knows it."""

from cardmath.cambio.game import Game
from cardmath.cambio.players.bots import BOTS, coaching
from cardmath.cambio.rules.actions import Action, read_action
from cardmath.cambio.rules.events import Ending
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.cambio.view import View
from cardmath.play.spec import GameSpec
from cardmath.play.summary import NO_CALLER, Summary

ENDINGS = tuple(Ending)


def _details(game: Game) -> tuple[int, ...]:
    caller = NO_CALLER if game.caller is None else game.caller
    return game.turns, ENDINGS.index(game.ending), caller, *game.sums()


SUMMARY = Summary[Game, Rules](ENDINGS, "sum", _details, lambda rules: rules.failed_call_penalty)
SPEC: GameSpec[Game, View, Action, Rules] = GameSpec(
    Game.name, Game, View, Rules, MOST_PLAYERS, BOTS, coaching, read_action, summary=SUMMARY
)
