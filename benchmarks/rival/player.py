"""The rival at play: as a bot, in playouts, and while it learns."""

import importlib
import time
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.rival import network
from benchmarks.rival.states import ILLEGAL, NO_MOVE

TABLES, STEPS, BATCH = 384, 48, 1_024  # each lesson is STEPS decisions at each of the TABLES
LESSONS = {"cambio": 2_800, "five_alive": 3_000}
RATE, LOOK_AHEAD = 2e-3, 0.8  # the second is GAE's lambda
FIRST_ENTROPY, LAST_ENTROPY = 0.08, 0.005


def game_of(name):
    return importlib.import_module(f"benchmarks.rival.{name}")


def weights_file(name):
    return Path(__file__).with_name(f"{name}.npz")


@cache
def layers_of(name):
    with np.load(weights_file(name)) as stored:
        return [layer.astype(np.float32) for layer in stored.values()]


def decisions(game, tables, which, played=None):
    """Make the moves, if any. Gives each table's features, kernel moves by action, and seat."""
    played = np.full(len(which), NO_MOVE) if played is None else played
    features = np.zeros((len(which), game.FEATURES), np.float32)
    moves, seats = np.zeros((len(which), game.ACTIONS), np.int64), np.zeros_like(which)
    game.advance(tables, which, played, features, moves, seats)
    return features, moves, seats


def best_moves(name, features, moves):
    scores = network.forward(layers_of(name), features)[-1][:, :-1]
    return moves[np.arange(len(moves)), np.where(moves == ILLEGAL, -np.inf, scores).argmax(axis=1)]


def bot(name):
    """A function from a view to an action, which is always the same for the same view."""
    game = game_of(name)

    def rival(view):
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        features, moves, _ = decisions(game, game.table_of(view), np.arange(1))
        return game.action_of(int(best_moves(name, features, moves)[0]))

    return rival


def shares(tables, seat):
    return (tables["winners"] >> seat & 1) / np.maximum(np.bitwise_count(tables["winners"]), 1)


def play_out(name, tables, first_move=NO_MOVE):
    """Play every table to its end, with the rival in every seat."""
    which, played = np.arange(len(tables)), np.full(len(tables), first_move)
    while len(which):
        features, moves, _ = decisions(game_of(name), tables, which, played)
        goes_on = tables["winners"][which] == 0
        which, played = which[goes_on], best_moves(name, features, moves)[goes_on]
    return tables


def train(name, seed=1):
    game, rng = game_of(name), np.random.default_rng(seed)
    layers = network.new_layers(game.FEATURES, game.ACTIONS, rng)
    adam = network.Adam(layers)
    tables = np.zeros(TABLES, game.STATE)
    for index in range(TABLES):
        tables[index] = game.empty_table(game.TRAINING_PLAYERS[index % len(game.TRAINING_PLAYERS)])[
            0
        ]
    game.deal(tables, np.arange(TABLES), rng.integers(2**62, size=TABLES, dtype=np.uint64))
    for lesson in range(LESSONS[name]):
        left = 1 - lesson / LESSONS[name]
        record, games = self_play(game, tables, layers, rng)
        entropy_weight = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left**2
        for rows in rng.permutation(TABLES * STEPS).reshape(-1, BATCH):
            slopes = network.gradients(layers, [part[rows] for part in record], entropy_weight)
            adam.step(slopes, RATE * left)
        if lesson % 100 == 0:
            length, seconds = TABLES * STEPS / max(games, 1), time.process_time()
            print(f"lesson {lesson}: {length:.1f} decisions a game, {seconds:.0f} s", flush=True)
    np.savez_compressed(weights_file(name), *(layer.astype(np.float16) for layer in layers))


def self_play(game, tables, layers, rng):
    """A lesson's decisions, as `network.gradients` takes them, and how many games ended."""
    every, steps, outcomes = np.arange(TABLES), [], []
    features, moves, seats = decisions(game, tables, every)
    for _ in range(STEPS):
        output, is_legal = network.forward(layers, features)[-1], moves != ILLEGAL
        logs = network.log_chances(output, is_legal)
        running = (np.exp(logs) * is_legal).cumsum(axis=1)
        chosen = (running > running[:, -1:] * rng.random((TABLES, 1))).argmax(axis=1)
        steps.append((features, is_legal, chosen, logs[every, chosen]))
        acted = seats
        features, moves, seats = decisions(game, tables, every, moves[every, chosen])
        outcomes.append((acted, output[:, -1], tables["winners"].copy()))
        over = np.flatnonzero(tables["winners"])
        game.deal(tables, over, rng.integers(2**62, size=len(over), dtype=np.uint64))
        features[over], moves[over], seats[over] = decisions(game, tables, over)
    columns = [np.concatenate(column) for column in zip(*steps, strict=True)]
    games = sum(np.count_nonzero(winners) for *_, winners in outcomes)
    return [*columns, *judged(outcomes, game.SEATS)], games


def judged(outcomes, most_seats):
    """Each decision's advantage and its value's target, from the same seat's later decisions."""
    every, later = np.arange(TABLES), np.full((TABLES, most_seats), np.nan, np.float32)
    targets = np.empty((STEPS, TABLES), np.float32)
    for step, (seats, values, winners) in reversed(list(enumerate(outcomes))):
        won = winners[winners > 0, None]
        later[winners > 0] = 2 * (won >> np.arange(most_seats) & 1) / np.bitwise_count(won) - 1
        targets[step] = np.where(np.isnan(later[every, seats]), values, later[every, seats])
        later[every, seats] = values + LOOK_AHEAD * (targets[step] - values)
    advantages = targets.ravel() - np.concatenate([values for _, values, _ in outcomes])
    return advantages / advantages.std(), targets.ravel()
