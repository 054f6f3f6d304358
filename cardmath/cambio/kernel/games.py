"""Whole games, for simulations."""

from collections.abc import Sequence

from cardmath.cambio.kernel.bots import choose
from cardmath.cambio.kernel.by_habits import choose_by_habits
from cardmath.cambio.kernel.rules import can_draw, from_stock, play, put, set_guesses, to_act
from cardmath.cambio.kernel.state import (
    EMPTY,
    GIFT,
    KIND,
    NOBODY,
    SEEN,
    SLOTS,
    TURN,
    State,
)
from cardmath.cambio.rules.events import Ending
from cardmath.cambio.rules.options import HAND_SIZE
from cardmath.play.kernels.fields import Row
from cardmath.play.kernels.streams import (
    CARDS,
    seed_streams,
    shuffle,
)
from cardmath.play.shuffle import derive
from cardmath.play.summary import CALLER, ENDING, MOVES, STANDINGS, TURNS, WINNERS

CALLED, LAST_CARD_GIVEN, TURN_LIMIT = range(len(Ending))


def play_to_the_end(s: State, record: Row, room: int) -> int:
    """Counts the moves, and records the first `room` of them."""
    moves = 0
    while not s.winners:
        seat = to_act(s)
        move = choose_by_habits(s, seat) if s.bots[seat] < 0 else choose(s, seat)
        if moves < room:
            record[moves] = seat << 32 | move
        moves += 1
        play(s, seat, move)
    return moves


def new_game(s: State, number: int, bots: Row) -> None:
    """Set up game `number`. The players move one seat on with each game."""
    seed_streams(s.streams, derive(s.seed, number), s.players)
    s.stock_size, s.discard_size = s.deck_size, 0
    for index in range(s.deck_size):
        s.stock[index] = s.deck[index]
    shuffle(s.streams, CARDS, s.stock, s.stock_size)
    for seat in range(s.players):
        s.bots[(seat + number) % s.players] = bots[seat]
        s.sizes[seat] = s.widths[seat] = 0
        for slot in range(HAND_SIZE):
            put(s, seat * SLOTS + slot, from_stock(s) | (SEEN << seat if slot < 2 else 0))
    s.phase, s.turn, s.turns, s.winners = TURN, 0, 0, 0
    s.caller, s.look_1, s.look_2 = NOBODY, EMPTY, EMPTY
    set_guesses(s)


def start_ordered_game(s: State, order: Row) -> None:
    """An order is the bot in each seat, and then the deal's number."""
    new_game(s, order[s.players], order)
    for seat in range(s.players):
        s.bots[seat] = order[seat]


def play_games(s: State, orders: Sequence[Row], out: Row) -> None:
    """Gives a row for each order, as in `play/summary.py`."""
    for game in range(len(orders)):
        start_ordered_game(s, orders[game])
        row = game * (STANDINGS + s.players)
        out[row + MOVES] = play_to_the_end(s, out, 0)
        out[row + WINNERS], out[row + TURNS], out[row + CALLER] = s.winners, s.turns, s.caller
        out[row + ENDING] = ending(s)
        for seat in range(s.players):
            tenths = 0
            for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
                if s.table[place] != EMPTY:
                    tenths += s.tenths[s.table[place] & KIND]
            out[row + STANDINGS + seat] = tenths // 10


def ending(s: State) -> int:
    if s.phase == GIFT:
        return LAST_CARD_GIVEN
    is_called = s.caller != NOBODY and (s.turn == s.caller or not can_draw(s))
    return CALLED if is_called else TURN_LIMIT


def record_game(s: State, orders: Sequence[Row], out: Row) -> None:
    start_ordered_game(s, orders[0])
    out[-1] = play_to_the_end(s, out, len(out) - 1)
