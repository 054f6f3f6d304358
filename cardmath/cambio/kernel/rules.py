"""The rules, as the kernel plays them."""

from cardmath.cambio.kernel.state import (
    DISCARD,
    DRAW,
    DRAWN,
    EMPTY,
    EVERYONE,
    FAR,
    GIFT,
    GIVE,
    KEPT,
    KIND,
    LOOK,
    NO_POWER,
    NOBODY,
    PASS,
    PLACE_BITS,
    PLACES,
    POWER,
    RACING,
    SEEN,
    SLOTS,
    SMART_TRADE,
    STICK,
    SWAP,
    TAKE,
    TAKEN,
    TRADE,
    TURN,
    State,
)
from cardmath.cambio.rules.options import MOST_TURNS
from cardmath.cambio.thresholds import ROUNDS_TO_SORT
from cardmath.play.kernels.streams import (
    CARDS,
    RACE,
    bring_to_top,
    shuffle,
)


def put(s: State, place: int, face_down: int) -> None:
    seat = place // SLOTS
    while s.widths[seat] <= place % SLOTS:
        s.table[seat * SLOTS + s.widths[seat]] = EMPTY
        s.widths[seat] += 1
    s.table[place] = face_down
    s.sizes[seat] += 1


def lift(s: State, place: int) -> int:
    face_down = s.table[place]
    s.table[place] = EMPTY
    s.sizes[place // SLOTS] -= 1
    return face_down


def throw(s: State, face_down: int) -> None:
    s.discards[s.discard_size] = face_down & KIND
    s.discard_size += 1


def top(s: State) -> int:
    return s.discards[s.discard_size - 1]


def can_draw(s: State) -> bool:
    return s.stock_size > 0 or s.discard_size > 1


def from_stock(s: State) -> int:
    if not s.stock_size:
        s.stock_size = s.discard_size - 1
        for index in range(s.stock_size):
            s.stock[index] = s.discards[index]
        s.discards[0], s.discard_size = top(s), 1
        shuffle(s.streams, CARDS, s.stock, s.stock_size)
    elif s.shuffles_late:
        bring_to_top(s.streams, CARDS, s.stock, s.stock_size)
    s.stock_size -= 1
    return s.stock[s.stock_size]


def deal_unseen(s: State, seat: int) -> None:
    if can_draw(s):
        slot = 0
        while slot < s.widths[seat] and s.table[seat * SLOTS + slot] != EMPTY:
            slot += 1
        put(s, seat * SLOTS + slot, from_stock(s))


def open_race(s: State) -> None:
    s.phase, s.look_1, s.look_2, s.racing = RACING, EMPTY, EMPTY, 0
    for seat in range(s.players):
        if seat != s.caller:
            s.race[s.racing] = seat
            s.racing += 1
    rank, s.match_seen = s.rank[top(s)], 0
    for seat in range(s.players):
        for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
            if s.table[place] != EMPTY and s.rank[s.table[place] & KIND] == rank:
                s.match_seen |= s.table[place]
    shuffle(s.streams, RACE, s.race, s.racing)
    for index in range(s.racing // 2):  # the quickest goes last, to be popped first
        other = s.racing - 1 - index
        s.race[index], s.race[other] = s.race[other], s.race[index]


def leave_race(s: State) -> None:
    s.racing -= 1
    if not s.racing:
        end_turn(s)


def end_turn(s: State) -> None:
    s.turns += 1
    s.turn, s.phase = s.turn + 1 if s.turn + 1 < s.players else 0, TURN
    is_last = s.caller != NOBODY and (s.turn == s.caller or not can_draw(s))
    if is_last or s.turns >= MOST_TURNS:
        turn_over(s)
    set_guesses(s)


def turn_over(s: State) -> None:
    lowest = FAR
    for seat in range(s.players):
        total = 0
        for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
            if s.table[place] != EMPTY:
                total += s.tenths[s.table[place] & KIND]
        if total < lowest:
            lowest, s.winners = total, 0
        s.winners |= (total == lowest) << seat
    if s.caller_loses_ties and s.caller != NOBODY and s.winners != 1 << s.caller:
        s.winners &= ~(1 << s.caller)


def to_act(s: State) -> int:
    return s.race[s.racing - 1] if s.phase == RACING else s.giver if s.phase == GIFT else s.turn


def play(s: State, seat: int, move: int) -> None:
    verb, place, other = move & 15, move >> 4 & PLACES, move >> 4 + PLACE_BITS
    if verb == PASS:
        if s.phase == RACING:
            leave_race(s)
        else:
            open_race(s)
    elif verb == DRAW:
        s.drawn, s.phase = from_stock(s) | SEEN << seat, DRAWN
    elif verb == DISCARD:
        throw(s, s.drawn)
        s.phase = POWER
        if s.power[top(s)] == NO_POWER:
            open_race(s)
    elif verb == SWAP:
        throw(s, s.table[place])
        s.table[place] = s.drawn | KEPT
        open_race(s)
    elif verb == LOOK:
        s.table[place] |= SEEN << seat
        s.look_1, s.look_2 = place, s.look_1
        if s.power[top(s)] != SMART_TRADE:
            open_race(s)
    elif verb == TRADE:
        s.table[place], s.table[other] = s.table[other], s.table[place]
        open_race(s)
    elif verb == STICK:
        stick(s, seat, place)
    elif verb == GIVE:
        put(s, s.gift, lift(s, place))
        if s.sizes[seat]:
            end_turn(s)
        else:
            s.winners = 1 << seat
    elif verb == TAKE:
        s.drawn, s.phase = top(s) | EVERYONE, TAKEN
        s.discard_size -= 1
    else:
        s.caller = seat
        if s.last_round:
            end_turn(s)
        else:
            turn_over(s)


def stick(s: State, seat: int, place: int) -> None:
    if s.rank[s.table[place] & KIND] != s.rank[top(s)]:
        s.table[place] |= EVERYONE
        deal_unseen(s, seat)
        leave_race(s)
        return
    throw(s, lift(s, place))
    if place // SLOTS != seat:
        s.phase, s.giver, s.gift = GIFT, seat, place
        return
    if not s.sizes[seat]:
        deal_unseen(s, seat)
    end_turn(s)


def set_guesses(s: State) -> None:
    """What an unseen card is taken to be worth, which falls as the rounds go by."""
    s.round = s.turns // s.players
    gap = s.any_card - s.kept_card
    s.low_guess = s.kept_card - gap * min(s.round, 2 * ROUNDS_TO_SORT) // (5 * ROUNDS_TO_SORT)
    gap = s.any_card - s.low_guess
    s.sorted_guess = s.any_card - gap * min(s.round, ROUNDS_TO_SORT) // ROUNDS_TO_SORT
