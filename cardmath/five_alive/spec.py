"""5 Alive, as the registry knows it."""

from cardmath.five_alive.game import Game
from cardmath.five_alive.players.bots import BOTS, coaching
from cardmath.five_alive.rules.actions import Action, read_action
from cardmath.five_alive.rules.options import MOST_PLAYERS, Rules
from cardmath.five_alive.view import View
from cardmath.play.spec import GameSpec

SPEC: GameSpec[Game, View, Action, Rules] = GameSpec(
    Game.name, Game, View, Rules, MOST_PLAYERS, BOTS, coaching, read_action
)
