"""The learnt player: it lists the moves worth a thought, and makes the one that it prefers."""

from cardmath.cambio.kernel.bots import choose
from cardmath.cambio.kernel.facts import describe_move, describe_view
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
    HUNCH_BIT,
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
    TRADE,
    TURN,
    State,
    move_of,
)
from cardmath.play.kernels.network import PREFERENCE, offer, take_in_the_view, weigh_the_move
from cardmath.play.kernels.streams import CHALLENGER, LEARNT


def any_choice(s: State, seat: int) -> int:
    """The move of whoever sits there."""
    if not LEARNT <= s.bots[seat] <= CHALLENGER:
        return choose(s, seat)
    list_options(s, seat)
    return s.options[0] if s.option_count == 1 else preferred(s, seat)


def preferred(s: State, seat: int) -> int:
    look_round(s, seat)
    best, most = s.options[0], -1e30
    for index in range(s.option_count):
        weigh(s, seat, s.options[index])
        if s.outputs[PREFERENCE] > most:
            best, most = s.options[index], s.outputs[PREFERENCE]
    return best


def look_round(s: State, seat: int) -> None:
    describe_view(s, seat)
    take_in_the_view(s, s.bots[seat] - LEARNT)


def weigh(s: State, seat: int, move: int) -> None:
    describe_move(s, seat, move)
    weigh_the_move(s, s.bots[seat] - LEARNT)


def list_options(s: State, seat: int) -> None:
    s.option_count = 0
    if s.phase == TURN:
        if s.caller == NOBODY:
            offer(s, CALL)
        if can_draw(s):
            offer(s, DRAW)
            if s.draw_from_discard and s.discard_size:
                offer(s, TAKE)
    elif s.phase == RACING:
        offer(s, PASS)
        if s.match_seen & SEEN << seat or s.caller != NOBODY:
            list_sticks(s, seat)
    elif s.phase == POWER:
        list_uses_of_power(s, seat)
    else:
        if s.phase == DRAWN:
            offer(s, DISCARD)
        for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
            if is_first_of_its_sort(s, seat, place):
                offer(s, move_of(GIVE if s.phase == GIFT else SWAP, place, 0))


def is_first_of_its_sort(s: State, seat: int, place: int) -> bool:
    """False for an empty slot, and for a card that looks just like an earlier one in its hand."""
    shown = -1 if s.table[place] & SEEN << seat else ~KIND
    for earlier in range(place - place % SLOTS, place):
        if s.table[earlier] != EMPTY and not (s.table[earlier] ^ s.table[place]) & shown:
            return False
    return s.table[place] != EMPTY


def list_sticks(s: State, seat: int) -> None:
    """A known match. After a call, a blind try with a card of my own may be the last hope."""
    for holder in range(s.players):
        for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
            if holder != s.caller and is_first_of_its_sort(s, seat, place):
                if s.table[place] & SEEN << seat:
                    is_worth_it = s.rank[s.table[place] & KIND] == s.rank[top(s)]
                else:
                    is_worth_it = holder == seat and s.caller != NOBODY
                if is_worth_it:
                    offer(s, move_of(STICK, place, 0))


def list_uses_of_power(s: State, seat: int) -> None:
    """A look is free, so a king trades only once it has no look left to take."""
    power = s.power[top(s)]
    for holder in range(s.players if power != BLIND_TRADE and s.look_2 == EMPTY else 0):
        if holder != s.caller and power != (LOOK_OTHER if holder == seat else LOOK_OWN):
            for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
                if not s.table[place] & SEEN << seat and is_first_of_its_sort(s, seat, place):
                    offer(s, move_of(LOOK, place, 0))
    if not s.option_count:
        offer(s, PASS)
        for distance in range(1, s.players if power >= BLIND_TRADE else 0):
            if (seat + distance) % s.players != s.caller:
                list_trades(s, seat, (seat + distance) % s.players)


def list_trades(s: State, seat: int, holder: int) -> None:
    """Any card of mine for one of theirs that I know, or for their most promising other one."""
    promising, most = EMPTY, -1
    for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
        face_down = s.table[place]
        if face_down != EMPTY and face_down & SEEN << seat:
            list_trades_for(s, seat, place)
        elif face_down != EMPTY:
            promise = 2 * (face_down >> HUNCH_BIT) + (face_down & SEEN << holder != 0)
            if promise > most:
                promising, most = place, promise
    if promising != EMPTY:
        list_trades_for(s, seat, promising)


def list_trades_for(s: State, seat: int, wanted: int) -> None:
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if is_first_of_its_sort(s, seat, place):
            offer(s, move_of(TRADE, place, wanted))
