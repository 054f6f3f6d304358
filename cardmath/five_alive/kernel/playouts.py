"""Play one decision out. `orders.py` says what the entries take and give.

A deal counts every hand's cards, then those that the stock is drawn from, and then gives each
seat's style.
"""

from collections.abc import Sequence

from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.hunches import forget, play_in_sight
from cardmath.five_alive.kernel.learnt import any_choice, list_options, look_round, preferred, weigh
from cardmath.five_alive.kernel.rules import deal_round, from_stock, legal_moves, play, reshuffle
from cardmath.five_alive.kernel.state import BUST, KINDS, State
from cardmath.play.kernels.fields import Row
from cardmath.play.kernels.orders import (
    ANSWERS,
    TO_THE_END,
    answer,
    answer_at_once,
    begin_playout,
    end_with,
    end_with_the_value,
    order_at,
)
from cardmath.play.kernels.streams import BOT, CARDS, FIRST_STYLE, LEARNT, RACE, STEADY


def play_out(s: State, deals: Sequence[Row], out: Row) -> None:
    for index in range(len(out) // ANSWERS):
        lay_out(s, deals[begin_playout(s, deals, index, BOT + s.players)])
        play_on(s, order_at(deals, index))
        answer(s, out, index, s.was_cut_short)


def value_at_once(s: State, deals: Sequence[Row], out: Row) -> None:
    """The learnt player's own opinion of each order. The hidden cards of the deal do not matter."""
    lay_out(s, deals[1])
    look_round(s)
    for index in range(len(out) // ANSWERS):
        weigh(s, order_at(deals, index))
        answer_at_once(s, out, index)


def play_a_new_round(s: State, deals: Sequence[Row], out: Row) -> None:
    """Each order is the seat that starts. Of the deal, only the styles are used."""
    for index in range(len(out) // ANSWERS):
        lay_out(s, deals[begin_playout(s, deals, index, BOT + s.players)])
        s.turn = order_at(deals, index)
        start_round(s)
        play_on(s, any_choice(s))
        answer(s, out, index, s.was_cut_short)


def bust_on_my_turn(s: State, deals: Sequence[Row], out: Row) -> None:
    """For each deal and order, 1 if the turn comes back in this round and nothing of mine fits."""
    for index in range(len(out)):
        lay_out(s, deals[begin_playout(s, deals, index, BOT + s.players)])
        is_over = play(s, order_at(deals, index))
        while not is_over and s.turn != s.me and s.lives[s.me]:
            is_over = play(s, choose(s))
        out[index] = not is_over and s.turn == s.me and legal_moves(s) == 1 << BUST


def play_on(s: State, move: int) -> None:
    """From a move to the horizon, or to my first turn of the next round if that comes sooner."""
    turns = 0
    while True:
        is_over = play_in_sight(s, move)
        if s.winners or not s.lives[s.me]:
            return end_with(s, s.winners, False)
        if is_over:
            start_round(s)
            turns = s.horizon - 1
        turns += s.turn == s.me and s.horizon != TO_THE_END
        if turns == s.horizon:
            list_options(s)
            weigh(s, preferred(s))
            return end_with_the_value(s)
        move = any_choice(s)


def start_round(s: State) -> None:
    # Playouts of one deal get the same next round, however many cards each has drawn.
    s.streams[CARDS], s.streams[RACE] = s.streams[RACE], s.streams[CARDS]
    s.round += 1
    deal_round(s)
    for seat in range(s.players):
        forget(s, seat)
        if s.horizon == TO_THE_END:  # the later rounds go to the quickest of equal players
            s.bots[seat] = STEADY


def lay_out(s: State, deal: Row) -> None:
    for card in range(KINDS):
        s.discards[card] = deal[s.players * KINDS + card]
    reshuffle(s)
    while s.stock_size > s.first_stock_size:
        from_stock(s)
    for card in range(KINDS):
        s.discards[card] = s.first_discards[card]
    s.turn, s.winners, s.alive = s.me, 0, 0
    s.step, s.total, s.round, s.turns = s.first_step, s.first_total, s.first_round, s.first_turns
    for seat in range(s.players):
        style = deal[(s.players + 1) * KINDS + seat]
        is_learnt = seat == s.me or s.learnt_styles >> style & 1
        s.bots[seat] = LEARNT if is_learnt else FIRST_STYLE + style
        s.lives[seat] = s.first_lives_left[seat]
        s.bust_under[seat], s.wild_under[seat] = s.first_bust_under[seat], s.first_wild_under[seat]
        s.last_number[seat], s.outlasted[seat] = s.first_last_number[seat], s.first_outlasted[seat]
        s.alive += s.lives[seat] > 0
        kinds = size = 0
        for card in range(KINDS):
            copies = s.held[seat * KINDS + card] = deal[seat * KINDS + card]
            if copies:
                kinds, size = kinds | 1 << card, size + copies
        s.kinds[seat], s.sizes[seat] = kinds, size
