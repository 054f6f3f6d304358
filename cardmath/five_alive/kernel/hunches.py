"""What everyone can tell of a hand from its plays, since it last took new cards."""

from cardmath.five_alive.kernel.rules import play
from cardmath.five_alive.kernel.state import BUST, DRAW_ONE, DRAW_TWO, REDEAL, SEVEN, ZERO, State


def forget(s: State, seat: int) -> None:
    s.bust_under[seat] = s.wild_under[seat] = s.last_number[seat] = s.outlasted[seat] = 0


def note_move(s: State, seat: int, move: int, room: int) -> None:
    """`room` is how far the total was under the limit."""
    if move == BUST:
        s.bust_under[seat] = max(s.bust_under[seat], room + 1)  # it holds no lower number
    else:
        s.outlasted[seat] += 1
        if ZERO < move <= SEVEN:
            s.last_number[seat], s.wild_under[seat] = move, min(s.wild_under[seat], move - 1)
        else:  # most players would sooner have shed a number, had one fitted
            s.wild_under[seat] = max(s.wild_under[seat], min(room, SEVEN))
    if move == REDEAL or DRAW_ONE <= move <= DRAW_TWO:
        for other in range(s.players):
            if move == REDEAL:
                forget(s, other)
            elif other != seat:
                s.bust_under[other], s.outlasted[other] = 0, 0


def play_in_sight(s: State, move: int) -> bool:
    """Like `play`, and note what the move gives away."""
    note_move(s, s.turn, move, s.limit - s.total)
    return play(s, move)
