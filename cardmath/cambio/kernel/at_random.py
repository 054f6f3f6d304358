"""The `random` bot: it counts the legal actions in the plain engine's order, and picks one."""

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
    LOOK,
    LOOK_OTHER,
    LOOK_OWN,
    NO_POWER,
    NOBODY,
    PASS,
    POWER,
    RACING,
    SLOTS,
    SMART_TRADE,
    STICK,
    SWAP,
    TAKE,
    TRADE,
    TURN,
    State,
    move_of,
)
from cardmath.play.kernels.streams import BOT, below


def list_places(s: State, seat: int, own: bool, others: bool, count: int) -> int:
    for holder in range(s.players):
        if holder != s.caller and (own if holder == seat else others):
            for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
                if s.table[place] != EMPTY:
                    s.places[count] = place
                    count += 1
    return count


def random_choice(s: State, seat: int) -> int:
    stream = BOT + seat
    if s.phase == TURN:
        first = CALL if s.caller == NOBODY else DRAW
        last = CALL if not can_draw(s) else TAKE if s.draw_from_discard and s.discard_size else DRAW
        return first + below(s.streams, stream, last - first + 1)
    if s.phase != POWER and s.phase != RACING:
        extra = int(s.phase == DRAWN)
        pick = below(s.streams, stream, list_places(s, seat, True, False, 0) + extra) - extra
        return (
            DISCARD if pick < 0 else move_of(GIVE if s.phase == GIFT else SWAP, s.places[pick], 0)
        )
    power = NO_POWER if s.phase == RACING else s.power[top(s)]
    own = list_places(s, seat, power != LOOK_OTHER, power not in (LOOK_OWN, BLIND_TRADE), 0)
    if power == BLIND_TRADE:
        others = list_places(s, seat, False, True, own) - own
        pick = below(s.streams, stream, own * others + 1)
        if pick == own * others:
            return PASS
        return move_of(TRADE, s.places[pick // others], s.places[own + pick % others])
    if power == SMART_TRADE:
        return random_use_of_king(s, stream, own)
    pick = below(s.streams, stream, own + 1)
    return PASS if pick == own else move_of(LOOK if power else STICK, s.places[pick], 0)


def random_use_of_king(s: State, stream: int, count: int) -> int:
    looks = 0 if s.look_2 != EMPTY else count - (s.look_1 != EMPTY)
    pick = below(s.streams, stream, looks + count * (count - 1) // 2 + 1)
    for index in range(count if looks else 0):
        if s.places[index] != s.look_1:
            if not pick:
                return move_of(LOOK, s.places[index], 0)
            pick -= 1
    for index in range(count):
        if pick < count - 1 - index:
            return move_of(TRADE, s.places[index], s.places[index + 1 + pick])
        pick -= count - 1 - index
    return PASS
