"""The compiled half of the teaching: play on, and stop now and then to try several moves.

Each is played out from the same cards with the same luck, which keeps the noise down.
"""

from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from cardmath.play.kernels import compiling
from cardmath.play.kernels.network import MOST_OPTIONS, PREFERENCE, take_in_the_view
from cardmath.play.kernels.streams import LEARNT

TRIED = 5  # moves at one decision: the three preferred, one more that is listed, and any legal one
WANDERS = 0.04  # how often the learner goes on with one of those and not its favourite
LONE_OPTION_IS_TAUGHT = 0.15  # beside a real choice


class Lessons(NamedTuple):
    """A row for each decision. Every array but the first then has one for each move tried."""

    views: np.ndarray
    moves: np.ndarray
    is_tried: np.ndarray
    wins: np.ndarray
    penalties: np.ndarray
    scores: np.ndarray


def empty_lessons(size, view_rows, move_rows):
    shapes = (view_rows,), (TRIED, move_rows), *[(TRIED,)] * 4
    return Lessons(*(np.zeros((size, *shape), np.float32) for shape in shapes))


@numba.njit
def seed_the_dice(seed):
    np.random.seed(seed)  # noqa: NPY002


@numba.njit
def dice():
    return np.random.random()  # noqa: NPY002


@numba.njit
def copy_facts(s, into):
    into[:] = 0
    for fact in range(s.facts):
        into[s.rows[fact]] += s.amounts[fact]


@numba.njit
def copy_bytes(into, source):
    for index in range(min(len(into), len(source))):
        into[index] = source[index]


@cache
def compiled(game):
    """`gather` and `play_matches` for one game."""
    compiling.register(game.kernel)
    deal, to_act, list_options, weigh, any_choice, any_move, play, play_on = game[-8:]
    describe_view, share_taught, horizons = game.describe_view, game.share_taught, game.horizons

    @numba.njit
    def moves_to_try(s, seat):
        count, preferences = s.option_count, np.empty(MOST_OPTIONS)
        for index in range(count):
            weigh(s, seat, s.options[index])
            preferences[index] = s.outputs[PREFERENCE]
        moves = s.options[:count][np.argsort(-preferences[:count])]
        if count > TRIED - 1:
            moves[TRIED - 2] = moves[TRIED - 2 + int(dice() * (count - TRIED + 2))]
        tried, extra = list(moves[: TRIED - 1]), any_move(s, seat)
        if extra not in tried and (count == 1 or dice() < 0.5):
            tried.append(extra)
        return tried

    @numba.njit
    def teach(s, seat, in_play, before, penalty, lessons, row):
        """Write one decision down, and give the move to go on with."""
        describe_view(s, seat)
        copy_facts(s, lessons.views[row])
        take_in_the_view(s, s.bots[seat] - LEARNT)
        tried = moves_to_try(s, seat)
        lessons.is_tried[row] = 0
        for index, move in enumerate(tried):
            weigh(s, seat, move)
            copy_facts(s, lessons.moves[row, index])
        # A round of a large table is long already.
        s.me, s.horizon = seat, horizons[int(dice() * len(horizons) * min(1, 3 / s.players))]
        copy_bytes(before, in_play)
        for index, move in enumerate(tried):
            play_on(s, move)
            lessons.is_tried[row, index], lessons.wins[row, index] = 1, s.win
            lessons.penalties[row, index] = s.penalty
            lessons.scores[row, index] = s.win - penalty * s.penalty
            copy_bytes(in_play, before)
        return tried[int(dice() * len(tried)) if dice() < WANDERS else 0]

    @numba.njit
    def gather(s, in_play, learner, companies, sharpness, penalty, lessons, start, stop):
        """Fill some rows. A game that is not over by then goes on at the next call."""
        before, row = np.empty_like(in_play), start
        while row < stop:
            if s.winners:
                company, number = int(dice() * len(companies)), int(dice() * 2**40)
                deal(s, number, companies[company], True)
                s.sharpness[:] = 1
                s.sharpness[number % s.players] = sharpness[company]
            seat = to_act(s)
            # A player that is wrong about its opponents is only there to be played against.
            is_taught = s.bots[seat] == learner and s.sharpness[seat] == s.sharpness.min()
            if is_taught and dice() < share_taught:
                list_options(s, seat)
                if s.option_count > 1 or dice() < LONE_OPTION_IS_TAUGHT / (s.players - 1):
                    play(s, seat, teach(s, seat, in_play, before, penalty, lessons, row))
                    row += 1
                    continue
            play(s, seat, any_choice(s, seat))

    @numba.njit
    def play_matches(s, seats, sharpness, games):
        """The first player's share of the wins. It moves one seat on with each game."""
        wins = 0.0
        for number in range(games):
            deal(s, number, seats, False)
            s.sharpness[:] = 1
            s.sharpness[number % s.players] = sharpness
            while not s.winners:
                seat = to_act(s)
                play(s, seat, any_choice(s, seat))
            winners = 0
            for seat in range(s.players):
                winners += s.winners >> seat & 1
            wins += (s.winners >> number % s.players & 1) / winners
        return wins / games

    return gather, play_matches
