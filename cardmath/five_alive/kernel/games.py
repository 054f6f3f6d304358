"""Whole games, for simulations."""

from typing import Any

from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.rules import deal_round, play
from cardmath.five_alive.kernel.state import State
from cardmath.play.kernels.streams import seed_streams
from cardmath.play.shuffle import derive


def play_to_the_end(s: State, record: Any, room: int) -> int:
    """Deal and play round after round. Counts the moves, and records the first `room` of them."""
    moves = 0
    while not s.winners:
        s.round += 1
        deal_round(s)
        is_over = False
        while not is_over:
            move = choose(s)
            if moves < room:
                record[moves] = s.turn << 32 | move
            moves += 1
            is_over = play(s, move)
    return moves


def new_game(s: State, number: int, bots: Any) -> None:
    """The players move one seat on with each game."""
    seed_streams(s.streams, derive(s.seed, number), s.players)
    for player in range(s.players):
        s.bots[(player + number) % s.players] = bots[player]
        s.lives[player] = s.first_lives
    s.turn, s.round, s.winners, s.alive = 0, 0, 0, s.players


def play_games(s: State, job: Any, out: Any) -> None:
    """`job` is the bots, then the first game's number. Gives each game's moves and winners."""
    for game in range(len(out)):
        new_game(s, job[1][0] + game, job[0])
        out[game] = play_to_the_end(s, out, 0) << 16 | s.winners


def record_game(s: State, job: Any, out: Any) -> None:
    new_game(s, job[1][0], job[0])
    out[-1] = play_to_the_end(s, out, len(out) - 1)
