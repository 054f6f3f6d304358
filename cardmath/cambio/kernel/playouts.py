"""Play one decision out. `orders.py` says what the entries take and give.

A deal counts the stock's cards by kind, then gives the kind at each place and each seat's style.
"""

from collections.abc import Sequence

from cardmath.cambio.kernel.hunches import play_in_sight
from cardmath.cambio.kernel.learnt import any_choice, list_options, look_round, preferred, weigh
from cardmath.cambio.kernel.rules import play, put, set_guesses, to_act
from cardmath.cambio.kernel.state import EVERYONE, KIND, KINDS, SEEN_THROUGH, TURN, State
from cardmath.play.kernels.fields import Row
from cardmath.play.kernels.orders import (
    ANSWERS,
    UNFOOLED,
    answer,
    answer_at_once,
    begin_playout,
    end_with,
    end_with_the_value,
    order_at,
)
from cardmath.play.kernels.streams import BOT, FIRST_STYLE, LEARNT, RACE, shuffle


def play_out(s: State, deals: Sequence[Row], out: Row) -> None:
    for index in range(len(out) // ANSWERS):
        lay_out(s, deals[begin_playout(s, deals, index, BOT + s.players)])
        order = order_at(deals, index)
        move = order & ~UNFOOLED
        if order & UNFOOLED:  # nobody gets a hunch from the swap, and a high card shows through
            s.drawn |= SEEN_THROUGH if s.tenths[s.drawn & KIND] > s.any_card else 0
            play(s, s.me, move)
            move = any_choice(s, to_act(s))
        play_on(s, move)
        answer(s, out, index, s.was_cut_short)


def value_at_once(s: State, deals: Sequence[Row], out: Row) -> None:
    """The learnt player's own opinion of each order. The hidden cards of the deal do not matter."""
    lay_out(s, deals[1])
    look_round(s, s.me)
    for index in range(len(out) // ANSWERS):
        weigh(s, s.me, order_at(deals, index))
        answer_at_once(s, out, index)


def play_on(s: State, move: int) -> None:
    """From the next move to the end of the game, or to the horizon."""
    seat, turns = to_act(s), 0
    while True:
        play_in_sight(s, seat, move)
        if s.winners:
            return end_with(s, s.winners, s.caller == s.me and not s.winners >> s.me & 1)
        seat = to_act(s)
        turns += seat == s.me and s.phase == TURN
        if turns == s.horizon:
            list_options(s, seat)
            weigh(s, seat, preferred(s, seat))
            return end_with_the_value(s)
        move = any_choice(s, seat)


def lay_out(s: State, deal: Row) -> None:
    s.stock_size, s.winners, s.giver, s.match_seen = 0, 0, s.me, EVERYONE
    for kind in range(KINDS):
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
        style = deal[KINDS + s.laid + seat]
        s.bots[seat] = (
            LEARNT if seat == s.me or s.learnt_styles >> style & 1 else FIRST_STYLE + style
        )
        if s.start[8] >> seat & 1 and seat != s.me:
            s.race[s.racing] = seat
            s.racing += 1
    shuffle(s.streams, RACE, s.race, s.racing)
    s.race[s.racing] = s.me  # I answer now, ahead of those who have yet to
    s.racing += 1
    for index in range(s.laid):
        put(s, s.first_places[index], deal[KINDS + index] | s.first_flags[index])
    set_guesses(s)
