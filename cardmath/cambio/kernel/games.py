"""Whole games, for simulations."""

from typing import Any

from cardmath.cambio.kernel.bots import choose
from cardmath.cambio.kernel.rules import from_stock, play, put, set_guesses, to_act
from cardmath.cambio.kernel.state import (
    EMPTY,
    NOBODY,
    SEEN,
    SLOTS,
    TURN,
    State,
)
from cardmath.cambio.rules.options import HAND_SIZE
from cardmath.play.kernels.streams import (
    CARDS,
    seed_streams,
    shuffle,
)
from cardmath.play.shuffle import derive


def play_to_the_end(s: State, record: Any, room: int) -> int:
    """Counts the moves, and records the first `room` of them."""
    moves = 0
    while not s.winners:
        seat = to_act(s)
        move = choose(s, seat)
        if moves < room:
            record[moves] = seat << 32 | move
        moves += 1
        play(s, seat, move)
    return moves


def new_game(s: State, number: int, bots: Any) -> None:
    """The players move one seat on with each game."""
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


def play_games(s: State, job: Any, out: Any) -> None:
    """`job` is the bots, then the first game's number. Gives each game's moves and winners."""
    for game in range(len(out)):
        new_game(s, job[1][0] + game, job[0])
        out[game] = play_to_the_end(s, out, 0) << 16 | s.winners


def record_game(s: State, job: Any, out: Any) -> None:
    new_game(s, job[1][0], job[0])
    out[-1] = play_to_the_end(s, out, len(out) - 1)
