"""The `habits` bot again, for the kernel. `players/by_habits.py` is the one to read."""

from cardmath.cambio.kernel.rules import can_draw, top
from cardmath.cambio.kernel.state import (
    CALL,
    DISCARD,
    DRAW,
    DRAWN,
    EMPTY,
    FAR,
    GIFT,
    GIVE,
    KIND,
    NOBODY,
    PASS,
    POWER,
    RACING,
    SEEN,
    SLOTS,
    STICK,
    SWAP,
    TURN,
    State,
    move_of,
)
from cardmath.play.bots import HABIT_RANGE, MOST_ROUNDS_WAITED


def choose_by_habits(s: State, seat: int) -> int:
    more, keeps = divmod(~s.bots[seat], HABIT_RANGE)
    sticks, calls = divmod(more, HABIT_RANGE)
    if s.phase == RACING:
        return own_stick(s, seat) if sticks and s.sizes[seat] > 1 else PASS
    if s.phase == POWER:
        return PASS
    if s.phase == TURN:
        is_calling = not can_draw(s) or (s.caller == NOBODY and is_ready_to_call(s, seat, calls))
        return CALL if is_calling else DRAW
    worst, most = EMPTY, -FAR
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if s.table[place] != EMPTY:
            is_seen = s.table[place] & SEEN << seat
            worth = s.tenths[s.table[place] & KIND] if is_seen else 10 * keeps + 5
            if worth > most:
                worst, most = place, worth
    if s.phase == DRAWN and s.tenths[s.drawn & KIND] >= most:
        return DISCARD
    return move_of(GIVE if s.phase == GIFT else SWAP, worst, 0)


def is_ready_to_call(s: State, seat: int, calls: int) -> bool:
    room, unseen, whole_deck = 10 * calls, 0, 0
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if s.table[place] != EMPTY:
            if s.table[place] & SEEN << seat:
                room -= s.tenths[s.table[place] & KIND]
            else:
                unseen += 1
    for index in range(s.deck_size if unseen else 0):
        whole_deck += s.tenths[s.deck[index]]
    return bool(unseen * whole_deck <= room * s.deck_size or s.round >= MOST_ROUNDS_WAITED)


def own_stick(s: State, seat: int) -> int:
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        is_known = s.table[place] != EMPTY and s.table[place] & SEEN << seat
        if is_known and s.rank[s.table[place] & KIND] == s.rank[top(s)]:
            return move_of(STICK, place, 0)
    return PASS
