"""5 Alive again, on one flat state of whole numbers, for speed. `game.py` is the one to read.

A test plays both on the same deals and demands the same moves.
"""

from cardmath.five_alive.kernel.games import play_games, record_game
from cardmath.five_alive.kernel.playouts import (
    bust_on_my_turn,
    play_a_new_round,
    play_out,
    value_at_once,
)
from cardmath.five_alive.kernel.state import FIELDS as FIELDS

ENTRIES = (play_games, record_game, play_out, value_at_once, play_a_new_round, bust_on_my_turn)
