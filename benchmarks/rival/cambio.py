"""Cambio as the rival sees it, for two or three players and the usual rules.

Each hand is summed up in six roles: its known cards in order, and two of its unknown ones. An
action is a verb and roles, so the same output always means the same kind of move.
"""

import numpy as np
from numba import njit

from benchmarks.rival.states import ILLEGAL, NO_MOVE, let_numba_call, state_type, table_with
from cardmath.cambio import Rules, kernel
from cardmath.cambio.kernel import rules, setup, state as k
from cardmath.cambio.rules.cards import EXAMPLES
from cardmath.cambio.rules.events import Phase
from cardmath.play.kernels.streams import CARDS, seed_streams, shuffle

SEATS, KNOWN, ROLES, PER_ROLE, PER_HAND, KINDS = 3, 4, 6, 7, 10, len(EXAMPLES)
HAND = ROLES * PER_ROLE + PER_HAND
REST = SEATS * HAND
FEATURES = REST + 28 + KINDS
CALLS, DRAWS, DISCARDS, PASSES, SWAPS, GIVES, LOOKS, STICKS, TRADES = 0, 1, 2, 3, 4, 10, 16, 22, 25
TRADED = (0, 1, KNOWN, KNOWN + 1)  # the roles that a trade may name
ACTIONS = TRADES + (SEATS - 1) * len(TRADED) ** 2
TRAINING_PLAYERS = (2, 2, 3)
SHARE_ASKED = 0.3  # of the decisions, when leads are measured
STATE = state_type(kernel, rules, "deck", "deck_size", table=SEATS * k.SLOTS)
let_numba_call(k.move_of)
action_of, move_for = setup.action_of, setup.move_for


def empty_table(players):
    return table_with(STATE, setup.rules_fields(Rules(), players))


def table_of(view):
    """A table that fits the view. The cards that it hides lie in the deck's order."""
    if view.rules != Rules() or view.players > SEATS:
        raise ValueError("The rival knows only the usual rules, for two or three players.")
    table = empty_table(view.players)
    s = table.view(np.recarray)[0]
    hidden = s.deck[: s.deck_size].tolist()
    for card in filter(None, (*view.discards, view.drawn, *(slot.card for slot in view.slots))):
        hidden.remove(setup.kind_of(card))
    for slot in view.slots:
        kind = setup.kind_of(slot.card) if slot.card else hidden.pop()
        flags = slot.seen_by * k.SEEN & k.EVERYONE | slot.was_kept * k.KEPT
        rules.put(s, setup.place_of(slot.place), kind | flags)
    s.stock_size, s.discard_size = len(hidden), len(view.discards)
    s.stock[: len(hidden)] = hidden
    s.discards[: len(view.discards)] = [setup.kind_of(card) for card in view.discards]
    s.phase, s.turn, s.turns = list(Phase).index(view.phase), view.turn, view.turns
    s.caller, s.giver, s.racing, s.race[0] = k.NOBODY, view.seat, 1, view.seat
    s.drawn = setup.kind_of(view.drawn) | k.SEEN << view.seat if view.drawn else 0
    s.look_1, s.look_2 = [*map(setup.place_of, reversed(view.looked)), k.EMPTY, k.EMPTY][:2]
    return table


@njit(cache=True)
def deal(tables, which, seeds):
    """As `Game(players, seed=seed)` deals."""
    for index, seed in zip(which, seeds):  # noqa: B905 - numba's zip has no `strict`
        s = tables[index]
        seed_streams(s.streams, seed, s.players)
        s.stock_size, s.discard_size = s.deck_size, 0
        for card in range(s.deck_size):
            s.stock[card] = s.deck[card]
        shuffle(s.streams, CARDS, s.stock, s.stock_size)
        for seat in range(s.players):
            s.sizes[seat] = s.widths[seat] = 0
            for slot in range(4):
                seen = k.SEEN << seat if slot < 2 else 0
                rules.put(s, seat * k.SLOTS + slot, rules.from_stock(s) | seen)
        s.phase, s.turn, s.turns, s.winners = k.TURN, 0, 0, 0
        s.caller, s.look_1, s.look_2 = k.NOBODY, k.EMPTY, k.EMPTY


@njit(cache=True)
def deal_hidden_again(tables, seat):
    """Shuffle together all that the seat has not seen, which is fair only on a first turn."""
    for s in tables:
        for holder in range(s.players):
            for place in range(holder * k.SLOTS, holder * k.SLOTS + s.widths[holder]):
                if s.table[place] != k.EMPTY and not s.table[place] & k.SEEN << seat:
                    s.stock[s.stock_size] = s.table[place] & k.KIND
                    s.stock_size += 1
        shuffle(s.streams, CARDS, s.stock, s.stock_size)
        for holder in range(s.players):
            for place in range(holder * k.SLOTS, holder * k.SLOTS + s.widths[holder]):
                if s.table[place] != k.EMPTY and not s.table[place] & k.SEEN << seat:
                    s.table[place] = s.table[place] & ~k.KIND | rules.from_stock(s)


@njit(cache=True)
def play(s, move):
    rules.play(s, rules.to_act(s), move)


@njit(cache=True)
def advance(tables, which, played, features, moves, seats):
    """Make each table's move and any forced ones, and describe the decision that comes next."""
    roles, counts = np.empty((SEATS, ROLES), np.int64), np.empty((3, KINDS), np.int64)
    for row in range(len(which)):
        s, move = tables[which[row]], played[row]
        if move != NO_MOVE:
            play(s, move)
        while not s.winners:
            seat = seats[row] = rules.to_act(s)
            cast(s, seat, roles)
            if list_moves(s, seat, roles, moves[row]) > 1 or move == NO_MOVE:
                describe(s, seat, roles, counts, features[row])
                break
            play(s, moves[row].max())


@njit(cache=True)
def rough_worth(s, seat, place):
    """In tenths. For an unknown card it only sets an order, and the network learns the rest."""
    card = s.table[place]
    if card & k.SEEN << seat:
        return s.tenths[card & k.KIND]
    is_seen = card & k.EVERYONE != 0
    return 30 if card & k.KEPT else 50 if card & k.SEEN << place // k.SLOTS else 64 - is_seen


@njit(cache=True)
def cast(s, seat, roles):
    """The place in each role. My cards go from the highest, and the others' from the lowest."""
    roles[:] = k.EMPTY
    for hand in range(s.players):
        holder, sign = (seat + hand) % s.players, 1 if hand else -1
        for place in range(holder * k.SLOTS, holder * k.SLOTS + s.widths[holder]):
            if s.table[place] == k.EMPTY:
                continue
            is_known = s.table[place] & k.SEEN << seat
            for role in range(KNOWN) if is_known else range(KNOWN, ROLES):
                other = roles[hand, role]
                if other == k.EMPTY:
                    roles[hand, role] = place
                    break
                gap = sign * (rough_worth(s, seat, place) - rough_worth(s, seat, other))
                if gap == 0 and not is_known:
                    break  # alike cards share a role
                if (gap < 0) != (role == ROLES - 1):  # the last role is the other extreme
                    roles[hand, role], place = place, other


@njit(cache=True)
def list_moves(s, seat, roles, moves):
    """The kernel's move for each action, and how many are legal. It never sticks blind."""
    moves[:] = ILLEGAL
    power = s.power[rules.top(s)] if s.phase == k.POWER else k.NO_POWER
    if s.phase == k.TURN:
        moves[CALLS], moves[DRAWS] = k.CALL, k.DRAW if rules.can_draw(s) else ILLEGAL
    elif s.phase == k.DRAWN:
        moves[DISCARDS] = k.DISCARD
    elif s.phase != k.GIFT:
        moves[PASSES] = k.PASS
    for hand in range(s.players):
        may_look = power == (k.LOOK_OTHER if hand else k.LOOK_OWN) or power == k.SMART_TRADE
        for role in range(ROLES - 1, -1, -1):
            place = roles[hand, role]
            if place == k.EMPTY:
                continue
            if s.phase == k.DRAWN and not hand:
                moves[SWAPS + role] = k.move_of(k.SWAP, place, 0)
            elif s.phase == k.GIFT and not hand:
                moves[GIVES + role] = k.move_of(k.GIVE, place, 0)
            elif s.phase == k.RACING and role < KNOWN:
                if s.rank[s.table[place] & k.KIND] == s.rank[rules.top(s)]:
                    moves[STICKS + hand] = k.move_of(k.STICK, place, 0)
            elif may_look and role >= KNOWN and s.look_2 == k.EMPTY:
                moves[LOOKS + 2 * hand + role - KNOWN] = k.move_of(k.LOOK, place, 0)
                moves[PASSES] = k.PASS if power == k.SMART_TRADE else ILLEGAL
        for pair in range(16 if hand and power >= k.BLIND_TRADE else 0):
            mine, theirs = roles[0, TRADED[pair // 4]], roles[hand, TRADED[pair % 4]]
            if mine != k.EMPTY and theirs != k.EMPTY:
                moves[TRADES + 16 * (hand - 1) + pair] = k.move_of(k.TRADE, mine, theirs)
    legal = 0
    for move in moves:
        legal += move != ILLEGAL
    return legal


@njit(cache=True)
def describe(s, seat, roles, counts, x):
    x[:], counts[:] = 0, 0
    mine, theirs, unseen = counts[0], counts[1], counts[2]  # by rank
    in_play = s.drawn & k.KIND if s.phase == k.DRAWN else rules.top(s) if s.discard_size else 0
    tenths = cards = 0
    for index in range(s.deck_size):
        unseen[s.rank[s.deck[index]]] += 1
        tenths, cards = tenths + s.tenths[s.deck[index]], cards + 1
    for index in range(s.discard_size + (s.phase == k.DRAWN)):
        kind = s.discards[index] if index < s.discard_size else in_play
        unseen[s.rank[kind]] -= 1
        tenths, cards = tenths - s.tenths[kind], cards - 1
    my_sum, lowest = 0, k.FAR
    for hand in range(s.players):
        holder, at, total = (seat + hand) % s.players, hand * HAND + ROLES * PER_ROLE, 0
        for place in range(holder * k.SLOTS, holder * k.SLOTS + s.widths[holder]):
            card = s.table[place]
            if card == k.EMPTY:
                continue
            total += rough_worth(s, seat, place)
            x[at] += 0.5 * (card & k.SEEN << holder == 0)
            if card & k.SEEN << seat:
                kind = card & k.KIND
                counts[min(hand, 1), s.rank[kind]] += 1
                unseen[s.rank[kind]] -= 1
                tenths, cards = tenths - s.tenths[kind], cards - 1
                x[at + 1] += s.tenths[kind] / 100
            else:
                x[at + (2 if card & k.KEPT else 3 if card & k.SEEN << holder else 4)] += 0.5
        x[at + 5], x[at + 5 + min(s.sizes[holder], 4)] = total / 100 - 1.5, 1
        my_sum, lowest = (my_sum, min(lowest, total)) if hand else (total, lowest)
    for hand in range(s.players):
        holder = (seat + hand) % s.players
        for role in range(ROLES):
            if roles[hand, role] == k.EMPTY:
                continue
            card, at = s.table[roles[hand, role]], hand * HAND + role * PER_ROLE
            x[at], x[at + 1] = 1, rough_worth(s, seat, roles[hand, role]) / 50 - 1
            x[at + 2] = card & k.EVERYONE & ~(k.SEEN << seat) != 0
            if role < KNOWN:
                rank = s.rank[card & k.KIND]
                x[at + 3] = s.phase != k.TURN and rank == s.rank[in_play]
                x[at + 4], x[at + 5] = mine[rank] > (hand == 0), theirs[rank] > (hand > 0)
                x[at + 6] = unseen[rank] / 3 - 0.5
            else:
                x[at + 3], x[at + 4] = card & k.KEPT != 0, card & k.SEEN << holder != 0
    rest = x[REST:]
    rest[s.phase] = 1
    if s.phase == k.POWER:
        rest[5 + s.power[in_play]] = 1
        rest[10], rest[11] = s.look_1 != k.EMPTY, s.look_2 != k.EMPTY
    rest[12 + min(s.turns // s.players, 5)] = 1
    rest[18], rest[19 + (s.turn - seat) % s.players] = min(s.turns / s.players / 5, 3), 1
    rest[22], rest[23] = (lowest - my_sum) / 50, tenths / max(cards, 1) / 10 - 6.4
    if s.phase == k.DRAWN:
        rank = s.rank[in_play]
        rest[24], rest[25], rest[26] = s.tenths[in_play] / 40 - 1.5, mine[rank], theirs[rank]
        rest[28 + in_play] = 1
    elif s.discard_size:
        rest[27] = s.tenths[in_play] / 50 - 1.5
