"""5 Alive again, on one flat state of whole numbers, for speed. `game.py` is the one to read.

A test plays both on the same deals and demands the same moves.
"""

from cardmath.five_alive.kernel.games import play_games, play_on, record_game
from cardmath.five_alive.kernel.playouts import ask_planner, bust_on_my_turn, play_out
from cardmath.five_alive.kernel.state import FIELDS as FIELDS

ENTRIES = (play_games, record_game, play_on, play_out, ask_planner, bust_on_my_turn)
