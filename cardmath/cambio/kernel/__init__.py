"""Cambio again, on one flat state of whole numbers, for speed. `game.py` is the one to read.

A test plays both on the same deals and demands the same moves.
"""

from cardmath.cambio.kernel.games import play_games, record_game
from cardmath.cambio.kernel.playouts import play_out, value_at_once
from cardmath.cambio.kernel.state import FIELDS as FIELDS

ENTRIES = (play_games, record_game, play_out, value_at_once)
