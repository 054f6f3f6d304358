"""What everyone can tell of a face-down card: a player who throws a 4 away holds nothing worse.

A card's *hunch* is how many tenths of a point below average that makes it look.
"""

from cardmath.cambio.kernel.rules import play
from cardmath.cambio.kernel.state import (
    BLIND_TRADE,
    DISCARD,
    EMPTY,
    HUNCH_BIT,
    KIND,
    PLACES,
    SEEN,
    SLOTS,
    SWAP,
    State,
)


def with_hunch(face_down: int, hunch: int) -> int:
    """The card with this hunch, unless it has a stronger one already."""
    return face_down & (1 << HUNCH_BIT) - 1 | max(face_down >> HUNCH_BIT, hunch) << HUNCH_BIT


def play_in_sight(s: State, seat: int, move: int) -> None:
    """Make a move, and note what it gives away."""
    verb = move & 15
    # A card that allows a trade is thrown for its power, whatever the hand holds.
    if verb == SWAP or (verb == DISCARD and s.power[s.drawn & KIND] < BLIND_TRADE):
        thrown = s.drawn if verb == DISCARD else s.table[move >> 4 & PLACES]
        hunch = s.hunch_under[thrown & KIND] if thrown & SEEN << seat else s.hunch_if_kept
        s.drawn = with_hunch(s.drawn, hunch)
        for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
            if s.table[place] != EMPTY and s.table[place] & SEEN << seat:
                s.table[place] = with_hunch(s.table[place], hunch)
    play(s, seat, move)
