"""The moves that are worth trying in place of the planner's, and the situation they belong to."""

from typing import Any

from cardmath.cambio.kernel.at_random import list_places
from cardmath.cambio.kernel.guesses import known_match, my_unseen, their_best
from cardmath.cambio.kernel.rules import can_draw, top
from cardmath.cambio.kernel.state import (
    BLIND_TRADE,
    CALL,
    DISCARD,
    DRAW,
    DRAWN,
    EMPTY,
    GIFT,
    GIVE,
    KIND,
    LOOK,
    LOOK_OTHER,
    LOOK_OWN,
    NOBODY,
    PASS,
    POWER,
    RACING,
    SEEN,
    SLOTS,
    STICK,
    SWAP,
    TAKE,
    TAKEN,
    TRADE,
    TURN,
    State,
    move_of,
)
from cardmath.play.kernels.plans import NO_MOVE, fold


def nth_option(s: State, n: int) -> Any:
    """Counting from 0. Past the last it gives NO_MOVE."""
    if s.phase == TURN:
        first = CALL if s.caller == NOBODY else DRAW
        last = CALL if not can_draw(s) else TAKE if s.draw_from_discard and s.discard_size else DRAW
        return first + n if first + n <= last else NO_MOVE
    if s.phase == RACING:
        return nth_stick(s, n - 1) if n else PASS
    if s.phase == POWER:
        return nth_use_of_power(s, n - 1) if n else PASS
    n -= s.phase == DRAWN
    if n >= list_places(s, s.me, True, False, 0):
        return NO_MOVE
    return DISCARD if n < 0 else move_of(GIVE if s.phase == GIFT else SWAP, s.places[n], 0)


def nth_stick(s: State, n: int) -> int:
    own = known_match(s, s.me, s.rank[top(s)], True, EMPTY)
    other = known_match(s, s.me, s.rank[top(s)], False, EMPTY)
    if own == EMPTY:
        own, other = other, own
    place = own if n == 0 else other if n == 1 else EMPTY
    return NO_MOVE if place == EMPTY else move_of(STICK, place, 0)


def nth_use_of_power(s: State, n: int) -> int:
    """A look at the card that matters most, or a trade of one of mine for their best."""
    power = s.power[top(s)]
    if power != BLIND_TRADE and s.look_2 == EMPTY:
        own = EMPTY if power == LOOK_OTHER else my_unseen(s, s.me)
        other = EMPTY if power == LOOK_OWN else their_best(s, s.me, True)
        for place in (own, other):
            n -= place != EMPTY
            if n < 0:
                return move_of(LOOK, place, 0)
    best = their_best(s, s.me, False) if power >= BLIND_TRADE else EMPTY
    if best == EMPTY or n >= list_places(s, s.me, True, False, 0):
        return NO_MOVE
    return move_of(TRADE, s.places[n], best)


def situation(s: State) -> int:
    """The cards that I have seen and where they lie, and the one that I must answer."""
    seen = fold(fold(s.phase, s.caller), s.look_2 != EMPTY)
    if s.phase == DRAWN or s.phase == TAKEN:
        seen = fold(seen, s.drawn & KIND)
    elif s.discard_size and (s.phase != TURN or s.draw_from_discard):
        seen = fold(seen, top(s))
    for holder in range(s.players):
        seen = fold(seen, s.sizes[holder])
        for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
            if s.table[place] != EMPTY and s.table[place] & SEEN << s.me:
                seen = fold(fold(seen, place), s.table[place] & KIND)
    return seen
