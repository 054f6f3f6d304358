"""Teach the learnt players, or see how far a player that is trained against one can beat it.

python -m benchmarks.self_play teach [GAME]             # rewrites each kernel's weights.npz
python -m benchmarks.self_play respond [GAME] [--games 1000]

The games go side by side, one on each core. Neither ever meets the players of `benchmarks/rival/`
or `benchmarks/styles.py`.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: more threads only slow small sums

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import cardmath as cm
from benchmarks.self_play.player import learnt_move
from benchmarks.self_play.tables import GAMES
from benchmarks.self_play.teaching import teach, win_rate
from cardmath.games import GAMES as SPECS
from cardmath.play.kernels.streams import STEADY
from cardmath.play.kernels.weights import weights_file, weights_of

STEPS, RESPONSE_STEPS = {"cambio": 28_000, "five_alive": 44_000}, 5_000
QUICK_GAMES = 40_000


def teach_and_keep(name, options):
    game = GAMES[name]
    weights = teach(game, options.steps or STEPS[name], seed=1)
    halves = {layer: each.astype(np.float16) for layer, each in weights.items()}
    np.savez_compressed(weights_file(game.kernel), **halves)
    wins = win_rate(game, weights, STEADY, SPECS[name].rules(), 2, QUICK_GAMES, sharpness=0)
    return f"{name}: with no search it wins {wins:.1%} against steady"


def respond(name, options):
    """The challenger starts as the learnt player, and then learns only to beat it, between two."""
    game, rules = GAMES[name], SPECS[name].rules()
    learnt = {layer: each[0] for layer, each in weights_of(game.kernel).items()}
    steps = options.steps or RESPONSE_STEPS
    weights = teach(game, steps, 2, against=learnt, start=learnt, any_table=lambda _: (rules, 2))
    alone = cm.Estimate.of_chance(
        win_rate(game, weights, learnt, rules, 2, QUICK_GAMES), QUICK_GAMES
    )
    players = {"response": partial(learnt_move, name, weights=weights), "expert": "expert"}
    result = cm.tournament(name, players, games=options.games, seed=1, progress=False)
    return (
        f"{name}: the response wins {alone} against the learnt player, "
        f"and leads the expert by {result.lead('response', 'expert')}"
    )


if __name__ == "__main__":
    jobs = {"teach": teach_and_keep, "respond": respond}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=jobs)
    parser.add_argument("game", choices=GAMES, nargs="?")
    parser.add_argument("--steps", type=int, help="of 512 decisions each")
    parser.add_argument("--games", type=int, default=1_000, help="against the expert")
    chosen = parser.parse_args()
    names = [chosen.game] if chosen.game else list(GAMES)
    with ProcessPoolExecutor(len(names)) as pool:
        print(*pool.map(partial(jobs[chosen.job], options=chosen), names), sep="\n")
