"""Cambio: the lowest sum of cards wins."""

from typing import TYPE_CHECKING

from cardmath.cambio.game import Game
from cardmath.cambio.habits import STYLES, Style
from cardmath.cambio.odds.deck import deck
from cardmath.cambio.players.bots import bot
from cardmath.cambio.rules.actions import Action, Place
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.options import Rules
from cardmath.cambio.view import View
from cardmath.play.late_import import on_first_use

if TYPE_CHECKING:
    from cardmath.cambio.odds.position import Position
else:
    __getattr__, __dir__ = on_first_use(__name__, "odds.position")  # it loads numpy

__all__ = [
    "STYLES",
    "Action",
    "Card",
    "Game",
    "Place",
    "Position",
    "Rules",
    "Style",
    "View",
    "bot",
    "deck",
]
