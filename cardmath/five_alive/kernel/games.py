"""Whole games, for simulations."""

from collections.abc import Sequence

from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.by_habits import choose_by_habits
from cardmath.five_alive.kernel.rules import deal_round, play
from cardmath.five_alive.kernel.state import State
from cardmath.five_alive.rules.events import Ending
from cardmath.play.kernels.fields import Row
from cardmath.play.kernels.streams import seed_streams
from cardmath.play.shuffle import derive
from cardmath.play.summary import CALLER, ENDING, MOVES, NO_CALLER, STANDINGS, TURNS, WINNERS

LAST_ALIVE, ROUND_LIMIT = range(len(Ending))


def play_to_the_end(s: State, record: Row, room: int) -> int:
    """Deal and play round after round. Counts the moves, and records the first `room` of them."""
    moves = 0
    while not s.winners:
        s.round += 1
        deal_round(s)
        is_over = False
        while not is_over:
            move = choose_by_habits(s) if s.bots[s.turn] < 0 else choose(s)
            if moves < room:
                record[moves] = s.turn << 32 | move
            moves += 1
            is_over = play(s, move)
    return moves


def new_game(s: State, number: int, bots: Row) -> None:
    """Set up game `number`. The players move one seat on with each game."""
    seed_streams(s.streams, derive(s.seed, number), s.players)
    for player in range(s.players):
        s.bots[(player + number) % s.players] = bots[player]
        s.lives[player] = s.first_lives
    s.turn, s.round, s.winners, s.alive = 0, 0, 0, s.players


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
        out[row + MOVES] = out[row + TURNS] = play_to_the_end(s, out, 0)
        out[row + WINNERS], out[row + CALLER] = s.winners, NO_CALLER
        out[row + ENDING] = LAST_ALIVE if s.alive == 1 else ROUND_LIMIT
        for seat in range(s.players):
            out[row + STANDINGS + seat] = s.lives[seat]


def record_game(s: State, orders: Sequence[Row], out: Row) -> None:
    start_ordered_game(s, orders[0])
    out[-1] = play_to_the_end(s, out, len(out) - 1)
