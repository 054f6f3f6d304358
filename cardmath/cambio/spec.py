"""Cambio, as the registry knows it."""

from cardmath.cambio.game import Game
from cardmath.cambio.players.bots import BOTS, coaching
from cardmath.cambio.rules.actions import Action, read_action
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.cambio.view import View
from cardmath.play.spec import GameSpec

SPEC: GameSpec[Game, View, Action, Rules] = GameSpec(
    Game.name, Game, View, Rules, MOST_PLAYERS, BOTS, coaching, read_action
)
