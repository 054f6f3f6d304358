"""The `habits` bot again, for the kernel. `players/by_habits.py` is the one to read."""

from cardmath.five_alive.kernel.rules import fewest_cards, legal_moves, nth_move
from cardmath.five_alive.kernel.state import BOMB, DRAW_ONE, DRAW_TWO, SEVEN, WILDS, State
from cardmath.play.bots import HABIT_RANGE

NUMBERS, DRAWS = (2 << SEVEN) - 1, 1 << DRAW_ONE | 1 << DRAW_TWO


def choose_by_habits(s: State) -> int:
    more, high_first = divmod(~s.bots[s.turn], HABIT_RANGE)
    attacks, wilds_from = divmod(more, HABIT_RANGE)
    legal = legal_moves(s)
    if legal & DRAWS and fewest_cards(s) <= attacks:
        return nth_move(legal & DRAWS, 0)
    if legal & WILDS and (s.total >= wilds_from or not legal & NUMBERS):
        return last_move(legal, BOMB) if legal & DRAWS else nth_move(legal & WILDS, 0)
    return last_move(legal, SEVEN) if high_first and legal & NUMBERS else nth_move(legal, 0)


def last_move(moves: int, up_to: int) -> int:
    while not moves >> up_to & 1:
        up_to -= 1
    return up_to
