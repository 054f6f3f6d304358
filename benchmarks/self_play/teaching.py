"""Teach one network: gather lessons at many tables, and learn from the latest of them."""

import math
import time

import numpy as np

from benchmarks.self_play.learning import Adam, first_weights, slopes
from benchmarks.self_play.playing import Lessons, compiled, empty_lessons, seed_the_dice
from cardmath.play.kernels.network import LAYERS, TEMPERATURE
from cardmath.play.kernels.streams import CHALLENGER, FIRST_STYLE, LEARNT, STEADY

TABLES, TABLES_IN_A_STEP, LESSONS_AT_A_TABLE = 192, 8, 64
REMEMBERED, BATCH = 32_768, 1_536
PACE = 0.0035
ONLY_ITSELF = 0.4  # the share of games that are pure self-play
STEADY_SHARE = 0.25  # of the hand-written players in the others


class KernelGame:
    """A kernel's state, with a game in progress."""

    def __init__(self, game, rules, players):
        kind = np.dtype(game.kernel.FIELDS, align=True)
        memory = np.zeros(1, kind)
        self.state = memory.view(np.recarray)[0]
        self.penalty = getattr(rules, "failed_call_penalty", 0)
        self.weights = [memory[name][0] for name in LAYERS]
        self.in_play = memory.view(np.uint8)[: game.bytes_in_play(kind, players)]
        for name, value in (game.fields(rules, players) | {"winners": 1, "horizon": 1}).items():
            memory[name].reshape(-1)[: np.size(value)] = value

    def seat(self, bot, weights):
        for mine, name in zip(self.weights, LAYERS, strict=True):
            mine[bot - LEARNT] = weights[name]


def companies(game, rng, learner, only_itself, size=2_000):
    """Rows of players. The first in each is told the chance that another is a learnt one."""
    written = [n for n, style in enumerate(game.styles) if not style.is_learnt]
    shares = np.array([game.styles[n].share for n in written])
    others = [STEADY, *(FIRST_STYLE + n for n in written)]
    rows = rng.choice(
        others, (size, 12), p=[STEADY_SHARE, *(1 - STEADY_SHARE) * shares / shares.sum()]
    )
    sharpness = np.where(rng.random(size) < only_itself, 1, rng.uniform(-0.15, 1, size).clip(0))
    rows[rng.random(rows.shape) < sharpness[:, None]] = LEARNT
    rows[:, 0] = learner
    return rows, sharpness


def teach(game, steps, seed, against=None, start=None, any_table=None):
    """By self-play, or as a challenger `against` other weights, which stay as they are."""
    rng, (gather, _) = np.random.default_rng(seed), compiled(game)
    seed_the_dice(seed)
    any_table, learner = any_table or game.any_table, CHALLENGER if against else LEARNT
    opponents = companies(game, rng, learner, 1 if against else ONLY_ITSELF)

    def new_table():
        table = KernelGame(game, *any_table(rng))
        if against:
            table.seat(LEARNT, against)
        return table

    tables = [new_table() for _ in range(TABLES)]
    shapes = {name: layer.shape[1:] for name, layer in zip(LAYERS, tables[0].weights, strict=True)}
    adam = Adam({n: w.copy() for n, w in start.items()} if start else first_weights(shapes, rng))
    lessons = empty_lessons(REMEMBERED, shapes[LAYERS[0]][0], shapes[LAYERS[2]][0])
    gathered, began = 0, time.process_time()
    for step in range(steps):
        if step % 8 == 0:
            tables[step // 8 % TABLES] = new_table()
        for index in rng.integers(TABLES, size=TABLES_IN_A_STEP):
            table, row = tables[index], gathered % REMEMBERED
            table.seat(learner, adam.weights)
            company = learner, *opponents, table.penalty
            gather(table.state, table.in_play, *company, lessons, row, row + LESSONS_AT_A_TABLE)
            gathered += LESSONS_AT_A_TABLE
        left = 1 - step / steps
        chosen = rng.integers(min(gathered, REMEMBERED), size=BATCH)
        batch = Lessons(*(part[chosen] for part in lessons))
        pace = PACE * min(1, (step + 1) / 100) * (0.3 if start else 1) * math.sin(left * 1.57) ** 2
        adam.step(slopes(adam.weights, batch, TEMPERATURE * (0.5 + 2 * left**3)), pace)
        if (step + 1) % max(steps // 10, 1) == 0:
            print(f"{gathered:,} decisions, {time.process_time() - began:.0f} s", flush=True)
    return adam.weights


def win_rate(game, weights, other, rules, players, games, sharpness=1.0):
    """Of these weights, against a table of `other`: a kernel's bot, or other weights."""
    table = KernelGame(game, rules, players)
    table.seat(CHALLENGER, weights)
    if isinstance(other, dict):
        table.seat(LEARNT, other)
    seats = np.array([CHALLENGER, *[LEARNT if isinstance(other, dict) else other] * 11])
    table.state.seed = 2**63
    return compiled(game)[1](table.state, seats, sharpness, games)
