"""5 Alive as the rival sees it, for the usual deck and limit. An action is a kind of card."""

from dataclasses import replace

import numpy as np
from numba import njit

from benchmarks.rival.states import ILLEGAL, NO_MOVE, state_type, table_with
from cardmath.five_alive import Rules, kernel
from cardmath.five_alive.kernel import rules, setup
from cardmath.five_alive.kernel.state import BUST, KINDS, REDEAL, SEVEN
from cardmath.five_alive.rules.cards import BOX, ORDER
from cardmath.five_alive.rules.events import Kind
from cardmath.play.kernels.streams import seed_streams

SEATS, ACTIONS, PER_SEAT = 6, BUST + 1, 17
COPIES = np.array([*BOX.values()])
TOTALS = 4 * KINDS
HANDS = TOTALS + 22
REST = HANDS + 3 * PER_SEAT
FEATURES = REST + 12
TRAINING_PLAYERS = (2, 2, 2, 2, 2, 2, 3, 4)
SHARE_ASKED = 0.06  # of the decisions, when leads are measured
OWN = [("holds_a_bust", "i1", SEATS)]  # it went bust, and has taken no card since
STATE = state_type(kernel, rules, "first_lives", own=OWN, stock=77, heap=77, box=77)
action_of = setup.MOVES.__getitem__


def move_for(action, _seat):
    return setup.MOVES.index(action)


def empty_table(players):
    return table_with(STATE, setup.rules_fields(Rules(), players))


def table_of(view):
    """A table that fits the view, good for one decision: the others' hands have only a size."""
    if replace(view.rules, lives=5) != Rules():
        raise ValueError("The rival knows only the usual deck, hand size and limit.")
    table = empty_table(view.players)
    s = table.view(np.recarray)[0]
    for card in view.hand:
        rules.give(s, view.seat, ORDER[card])
    for card in view.discards:
        s.discards[ORDER[card]] += 1
    s.sizes[: view.players], s.lives[: view.players] = view.sizes, view.lives
    s.turn, s.step, s.total = view.seat, 1 if view.clockwise else -1, view.total
    s.alive, s.stock_size, has_new_cards = sum(map(bool, view.lives)), view.stock_size, set()
    for event in reversed(view.history):
        if event.kind in (Kind.DEAL, Kind.REDEAL):
            break
        if event.kind is Kind.DRAW:
            has_new_cards.add(event.seat)
        elif event.kind is Kind.BUST and event.seat not in has_new_cards:
            s.holds_a_bust[event.seat] = 1
    return table


@njit(cache=True)
def deal(tables, which, seeds):
    """As `Game(players, seed=seed)` deals."""
    for index, seed in zip(which, seeds):  # noqa: B905 - numba's zip has no `strict`
        s = tables[index]
        seed_streams(s.streams, seed, s.players)
        for seat in range(s.players):
            s.lives[seat], s.holds_a_bust[seat] = s.first_lives, 0
        s.turn, s.round, s.winners, s.alive = 0, 1, 0, s.players
        rules.deal_round(s)


@njit(cache=True)
def play(s, move):
    sizes = s.sizes.copy()
    s.holds_a_bust[s.turn] |= move == BUST
    is_round_over = rules.play(s, move)
    for seat in range(s.players):
        if is_round_over or move == REDEAL or s.sizes[seat] > sizes[seat]:
            s.holds_a_bust[seat] = 0
    if is_round_over and not s.winners:
        s.round += 1
        rules.deal_round(s)


@njit(cache=True)
def advance(tables, which, played, features, moves, seats):
    """Make each table's move and any forced ones, and describe the decision that comes next."""
    for row in range(len(which)):
        s, move = tables[which[row]], played[row]
        while move != NO_MOVE and not s.winners:
            play(s, move)
            legal = rules.legal_moves(s)
            move = NO_MOVE if legal & legal - 1 else rules.nth_move(legal, 0)
        if not s.winners:
            legal, seats[row] = rules.legal_moves(s), s.turn
            for action in range(ACTIONS):
                moves[row, action] = action if legal >> action & 1 else ILLEGAL
            describe(s, features[row])


@njit(cache=True)
def describe(s, x):
    x[:] = 0
    rest, unseen = x[REST:], 0
    for card in range(KINDS):
        held = s.held[s.turn * KINDS + card]
        x[card], x[KINDS + card] = held > 0, max(held - 1, 0) / 2
        x[2 * KINDS + card] = (COPIES[card] - held - s.discards[card]) / COPIES[card] - 0.7
        unseen += COPIES[card] - held - s.discards[card]
        if card <= SEVEN:
            rest[0] += held * card / 10
            rest[1] += held * (card > 0) / 3
            x[3 * KINDS + card] = held > 0 and s.total + card == s.limit
        else:
            rest[2] += held / 3
            x[3 * KINDS + card] = held == 1 and s.sizes[s.turn] <= 3
    x[TOTALS + s.total] = 1
    after, before = rules.next_living(s, s.turn, s.step), rules.next_living(s, s.turn, -s.step)
    for hand, seat in enumerate((s.turn, after, before)):
        if hand < s.alive:
            at = HANDS + hand * PER_SEAT
            x[at + min(s.sizes[seat], 8) - 1], x[at + 8] = 1, s.sizes[seat] / 5 - 1
            x[at + 8 + min(s.lives[seat], 5)], x[at + 14] = 1, s.lives[seat] / 2 - 1.5
            x[at + 15], x[at + 16] = s.holds_a_bust[seat], (s.sizes[seat] - s.sizes[s.turn]) % 2
    fewest = rules.fewest_cards(s)
    rest[3], rest[4], rest[5] = s.total / 7 - 2, (s.sizes[s.turn] - fewest) / 2, fewest <= 2
    rest[6], rest[7] = unseen / 20 - 2.5, s.stock_size < 2 * s.alive
    rest[6 + min(s.alive, 5)] = 1
