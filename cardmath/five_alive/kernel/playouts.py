"""Play one decision out, to the end of the round.

Every entry takes a table of `deals`. Its first row is the number of orders, the first deal's
number and the orders (see `plans.py`). Each other row counts every hand's cards, then those
that the stock is drawn from, and then gives each seat's style.
"""

from typing import Any

from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.planner import planner_choice
from cardmath.five_alive.kernel.rules import from_stock, legal_moves, nth_move, play, reshuffle
from cardmath.five_alive.kernel.state import BUST, KINDS, LIFE_BITS, State
from cardmath.play.kernels.plans import (
    FIRST_MOVE,
    NO_MOVE,
    NOT_TRYING,
    begin,
    fold,
    option_to_try,
    planned_option,
)
from cardmath.play.kernels.streams import BOT, FIRST_STYLE, PLANNER


def play_out(s: State, deals: Any, out: Any) -> None:
    """For each deal and order: the standing (or minus the winners), and the situation tried."""
    for index in range(len(out) // 2):
        move = load(s, deals, index)
        while move != NO_MOVE and not play(s, move):
            move = my_choice(s) if s.turn == s.me else choose(s)
        standing = s.turn
        for seat in range(s.players):
            standing = standing << LIFE_BITS | s.lives[seat]
        out[2 * index] = 0 if move == NO_MOVE else -s.winners if s.winners else standing
        out[2 * index + 1] = s.situation_met


def bust_on_my_turn(s: State, deals: Any, out: Any) -> None:
    """For each deal and order, 1 if the turn comes back in this round and nothing of mine fits."""
    for index in range(len(out)):
        is_over = play(s, load(s, deals, index))
        while not is_over and s.turn != s.me and s.lives[s.me]:
            is_over = play(s, choose(s))
        out[index] = not is_over and s.turn == s.me and legal_moves(s) == 1 << BUST


def ask_planner(s: State, deals: Any, out: Any) -> None:
    load(s, deals, 0)
    out[0] = planner_choice(s, legal_moves(s))


def my_choice(s: State) -> Any:
    """NO_MOVE gives up a trial that would tell nothing new."""
    legal = legal_moves(s)
    move = planner_choice(s, legal)
    if legal & legal - 1 and (s.plan_size or s.trying != NOT_TRYING):
        seen = situation(s)
        option = planned_option(s, seen)
        if option:
            planned = nth_move(legal, option - 1)
            move = move if planned == NO_MOVE else planned
        option = option_to_try(s, seen)
        if option:
            tried = nth_move(legal, option - 1)
            return NO_MOVE if tried == move else tried
    return move


def situation(s: State) -> int:
    seen = fold(s.total, s.step)
    for card in range(KINDS):
        seen = fold(seen, s.held[s.me * KINDS + card])
    for seat in range(s.players):
        seen = fold(fold(seen, min(s.sizes[seat], 4)), s.lives[seat])
    return seen


def load(s: State, deals: Any, index: int) -> Any:
    """Lay out the table for one playout, and give its first move."""
    number, order = index // deals[0][0], deals[0][2 + index % deals[0][0]]
    deal = deals[1 + number]
    begin(s, order, deals[0][1] + number, BOT + s.players)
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
        s.bots[seat] = PLANNER if seat == s.me else FIRST_STYLE + style
        s.lives[seat], s.went_bust[seat] = s.lives_at_first[seat], s.bust_at_first[seat]
        s.alive += s.lives[seat] > 0
        kinds = size = 0
        for card in range(KINDS):
            copies = s.held[seat * KINDS + card] = deal[seat * KINDS + card]
            if copies:
                kinds, size = kinds | 1 << card, size + copies
        s.kinds[seat], s.sizes[seat] = kinds, size
    return order & FIRST_MOVE
