"""Play one decision out, to the end of the game.

Every entry takes a table of `deals`. Its first row is the number of orders, the first deal's
number and the orders (see `plans.py`). Each other row counts the stock's cards by kind, then
gives the kind at each place, and then each seat's style.
"""

from typing import Any

from cardmath.cambio.kernel.bots import choose
from cardmath.cambio.kernel.options import nth_option, situation
from cardmath.cambio.kernel.rules import play, put, set_guesses, to_act
from cardmath.cambio.kernel.state import (
    EVERYONE,
    RACING,
    SEEN,
    SEEN_THROUGH,
    State,
)
from cardmath.play.kernels.plans import (
    FIRST_MOVE,
    NO_MOVE,
    NOT_TRYING,
    UNFOOLED_BIT,
    begin,
    option_to_try,
    planned_option,
)
from cardmath.play.kernels.streams import (
    BOT,
    FIRST_STYLE,
    PLANNER,
    RACE,
    shuffle,
)

I_CALLED = 1 << 15


def play_out(s: State, deals: Any, out: Any) -> None:
    """For each deal and order: the winners and whether I called, and the situation tried."""
    for index in range(len(out) // 2):
        order = load(s, deals, index)
        if order >> UNFOOLED_BIT:
            s.drawn |= SEEN_THROUGH
        seat, move = s.me, order & FIRST_MOVE
        while move != NO_MOVE:
            play(s, seat, move)
            if s.winners:
                break
            seat = to_act(s)
            move = my_choice(s) if seat == s.me else choose(s, seat)
        out[2 * index] = s.winners and s.winners | I_CALLED * (s.caller == s.me)
        out[2 * index + 1] = s.situation_met


def ask_planner(s: State, deals: Any, out: Any) -> None:
    load(s, deals, 0)
    out[0] = choose(s, s.me)


def my_choice(s: State) -> Any:
    """NO_MOVE gives up a trial that would tell nothing new."""
    move = choose(s, s.me)
    if not s.plan_size and s.trying == NOT_TRYING:
        return move
    if (s.phase == RACING and not s.match_seen & SEEN << s.me) or nth_option(s, 1) == NO_MOVE:
        return move
    seen = situation(s)
    option = planned_option(s, seen)
    if option:
        planned = nth_option(s, option - 1)
        move = move if planned == NO_MOVE else planned
    option = option_to_try(s, seen)
    if option:
        tried = nth_option(s, option - 1)
        return NO_MOVE if tried == move else tried
    return move


def load(s: State, deals: Any, index: int) -> Any:
    """Lay out the table for one playout, and give its order."""
    number, order = index // deals[0][0], deals[0][2 + index % deals[0][0]]
    deal = deals[1 + number]
    begin(s, order, deals[0][1] + number, BOT + s.players)
    s.stock_size, s.winners, s.giver, s.match_seen = 0, 0, s.me, EVERYONE
    for kind in range(len(s.tenths)):
        for _ in range(deal[kind]):
            s.stock[s.stock_size] = kind
            s.stock_size += 1
    s.phase, s.turn, s.turns, s.caller = s.start[0], s.start[1], s.start[2], s.start[3]
    s.drawn, s.gift, s.look_1, s.look_2 = s.start[4], s.start[5], s.start[6], s.start[7]
    s.racing, s.discard_size = 0, s.start[9]
    for index in range(s.discard_size):
        s.discards[index] = s.first_discards[index]
    for seat in range(s.players):
        s.sizes[seat] = s.widths[seat] = 0
        s.bots[seat] = (
            PLANNER if seat == s.me else FIRST_STYLE + deal[len(s.tenths) + s.laid + seat]
        )
        if s.start[8] >> seat & 1 and seat != s.me:
            s.race[s.racing] = seat
            s.racing += 1
    shuffle(s.streams, RACE, s.race, s.racing)
    s.race[s.racing] = s.me  # I answer now, ahead of those who have yet to
    s.racing += 1
    for index in range(s.laid):
        put(s, s.first_places[index], deal[len(s.tenths) + index] | s.first_flags[index])
    set_guesses(s)
    return order
