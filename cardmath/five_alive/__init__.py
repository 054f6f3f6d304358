"""5 Alive: keep the total at 21 or under, and be the last player with a life."""

from typing import TYPE_CHECKING

from cardmath.five_alive.game import Game
from cardmath.five_alive.habits import STYLES, Style
from cardmath.five_alive.odds.deck import deck
from cardmath.five_alive.players.bots import bot
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.options import Rules
from cardmath.five_alive.view import View
from cardmath.play.late_import import on_first_use

if TYPE_CHECKING:
    from cardmath.five_alive.odds.position import Position, bust_formula
else:
    __getattr__, __dir__ = on_first_use(__name__, "odds.position")  # it loads numpy

__all__ = [
    "STYLES",
    "Action",
    "Card",
    "Game",
    "Position",
    "Rules",
    "Style",
    "View",
    "bot",
    "bust_formula",
    "deck",
]
