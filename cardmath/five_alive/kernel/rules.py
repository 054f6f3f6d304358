"""The rules, as the kernel plays them."""

from cardmath.five_alive.kernel.state import (
    BOMB,
    BUST,
    DRAW_ONE,
    DRAW_TWO,
    KINDS,
    REDEAL,
    REVERSE,
    SET_LIMIT,
    SET_TEN,
    SEVEN,
    SKIP,
    WILDS,
    ZERO,
    State,
)
from cardmath.five_alive.rules.options import MOST_ROUNDS, MOST_TURNS
from cardmath.play.kernels.streams import CARDS as DECK_STREAM, bring_to_top, shuffle


def legal_moves(s: State) -> int:
    fitting = s.kinds[s.turn] & (WILDS | (2 << min(s.limit - s.total, SEVEN)) - 1)
    return fitting or 1 << BUST


def nth_move(moves: int, wanted: int) -> int:
    """The move of a set that has this place in it, from 0. Past the last it gives -1."""
    for move in range(BUST + 1):
        wanted -= moves >> move & 1
        if wanted < 0:
            return move
    return -1


def total_after(s: State, card: int) -> int:
    if card < SET_LIMIT:
        return s.total + (card if card <= SEVEN else 0)
    return s.limit if card == SET_LIMIT else 10 if card == SET_TEN else 0


def fewest_cards(s: State) -> int:
    """The size of the smallest hand among the other players."""
    fewest = 1 << 30
    for seat in range(s.players):
        if s.sizes[seat] and seat != s.turn:
            fewest = min(fewest, s.sizes[seat])
    return fewest


def from_stock(s: State) -> int:
    if s.shuffles_late:
        bring_to_top(s.streams, DECK_STREAM, s.stock, s.stock_size)
    s.stock_size -= 1
    return s.stock[s.stock_size]


def give(s: State, seat: int, card: int) -> None:
    s.held[seat * KINDS + card] += 1
    s.kinds[seat] |= 1 << card
    s.sizes[seat] += 1


def discard(s: State, seat: int, card: int) -> None:
    s.held[seat * KINDS + card] -= 1
    s.kinds[seat] ^= (s.held[seat * KINDS + card] == 0) << card
    s.sizes[seat] -= 1
    s.discards[card] += 1


def empty_hand(s: State, seat: int) -> None:
    for card in range(KINDS):
        s.held[seat * KINDS + card] = 0
    s.kinds[seat] = s.sizes[seat] = 0


def next_living(s: State, seat: int, step: int) -> int:
    while True:
        seat += step
        seat = 0 if seat == s.players else s.players - 1 if seat < 0 else seat
        if s.lives[seat]:
            return seat


def lose_life(s: State, seat: int) -> None:
    s.lives[seat] -= 1
    if not s.lives[seat]:
        s.alive -= 1
        empty_hand(s, seat)


def reshuffle(s: State) -> None:
    size = 0
    for card in range(KINDS):
        for _ in range(s.discards[card]):
            s.stock[size] = card
            size += 1
        s.discards[card] = 0
    s.stock_size = size
    if not s.shuffles_late:
        shuffle(s.streams, DECK_STREAM, s.stock, size)


def deal_round(s: State) -> None:
    for card in range(KINDS):
        s.discards[card] = 0
    s.stock_size = s.box_size
    for index in range(s.box_size):
        s.stock[index] = s.box[index]
    if not s.shuffles_late:
        shuffle(s.streams, DECK_STREAM, s.stock, s.box_size)
    for seat in range(s.players):
        empty_hand(s, seat)
        for _ in range(s.hand_size if s.lives[seat] else 0):
            give(s, seat, from_stock(s))
    s.step, s.total, s.turns = 1, 0, 0


def redeal(s: State, seat: int) -> None:
    size = 0
    for card in range(KINDS):
        for holder in range(s.players):
            for _ in range(s.held[holder * KINDS + card]):
                s.heap[size] = card
                size += 1
    shuffle(s.streams, DECK_STREAM, s.heap, size)
    for holder in range(s.players):
        empty_hand(s, holder)
    for place in range(size):
        seat = next_living(s, seat, 1)
        give(s, seat, s.heap[place])


def hit_the_others(s: State, seat: int, card: int) -> None:
    other = seat
    for _ in range(s.alive - 1):
        other = next_living(s, other, s.step)
        if card != BOMB:
            for _ in range(1 if card == DRAW_ONE else 2):
                if not s.stock_size:
                    reshuffle(s)
                if s.stock_size:
                    give(s, other, from_stock(s))
        elif s.held[other * KINDS + ZERO]:
            discard(s, other, ZERO)
        else:
            lose_life(s, other)


def play(s: State, move: int) -> bool:
    """Make a move. True if that ends the round, which is then for the caller to deal."""
    seat = s.turn
    s.turns += 1
    if move == BUST:
        lose_life(s, seat)
        s.total = 0
    else:
        discard(s, seat, move)
        s.total = total_after(s, move)
        if move == BOMB or (DRAW_ONE <= move <= DRAW_TWO and s.sizes[seat]):
            hit_the_others(s, seat, move)
        elif move == REDEAL and s.sizes[seat]:
            redeal(s, seat)
    if (move >= BOMB or not s.sizes[seat] or s.turns >= MOST_TURNS) and settle(s):
        s.turn = next_living(s, seat, 1)
        return True
    if move == REVERSE and s.alive > 2:
        s.step = -s.step
    s.turn = next_living(s, seat, s.step)
    if move == SKIP:
        s.turn = next_living(s, s.turn, s.step)
    return False


def settle(s: State) -> bool:
    """Take lives if someone went out, and name any winners. True if the round is over."""
    went_out, most = False, 0
    for seat in range(s.players):
        went_out |= s.lives[seat] > 0 and s.sizes[seat] == 0
    for seat in range(s.players):
        if went_out and s.sizes[seat]:
            lose_life(s, seat)
        most = max(most, s.lives[seat])
    is_over = went_out or s.alive == 1 or s.turns >= MOST_TURNS
    if is_over and (s.alive == 1 or s.round >= MOST_ROUNDS):
        for seat in range(s.players):
            s.winners |= (s.lives[seat] == most) << seat
    return bool(is_over)
