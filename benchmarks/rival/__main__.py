"""Train the rival, or measure the coach by it.

python -m benchmarks.rival train cambio             # rewrites cambio.npz, the same each time
python -m benchmarks.rival match five_alive 600     # `expert` against it, for 600 games
python -m benchmarks.rival openings cambio 200      # points given up on 200 first draws
python -m benchmarks.rival positions cambio 8000    # some known openings, on 8,000 deals each
python -m benchmarks.rival leads five_alive 300     # claimed less earned leads, in 300 games
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.rival import measures, player


def points(values):
    """A mean with its 95% interval."""
    reach = 196 * np.std(values, ddof=1) / len(values) ** 0.5
    return f"{100 * np.mean(values):.1f} ± {reach:.1f}"


def for_each_seed(measure, count, options):
    measures.load_coach(options.game)
    seeds = range(measures.SEED, measures.SEED + count)
    if options.processes == 1:
        return [measure(seed) for seed in seeds]
    start = partial(measures.load_coach, options.game)
    with ProcessPoolExecutor(options.processes, initializer=start) as pool:
        return list(pool.map(measure, seeds, chunksize=4))


def train(options):
    player.train(options.game)


def match(options):
    duel = partial(measures.duel, options.game, options.bot, options.players)
    won = for_each_seed(duel, options.count // options.players, options)
    print(f"{options.bot} wins {points(won)}% of {len(won) * options.players} games")


def openings(options):
    measure = partial(measures.given_up, options.players, options.deals or 3_000)
    losses = np.array(for_each_seed(measure, options.count, options))
    print(f"Points given up: {points(losses)}. Over 5 points: {np.mean(losses > 0.05):.1%}")


def positions(options):
    measures.load_coach("cambio")
    print("In the coach's order, each move's chance by the coach / by the rival's playouts")
    for line in measures.known_openings(options.count):
        print(line, flush=True)


def leads(options):
    measure = partial(measures.leads, options.game, options.deals or 300)
    rows = [row for rows in for_each_seed(measure, options.count, options) for row in rows]
    claimed, earned = np.array(rows).T
    print(f"{len(rows)} moves: claimed {points(claimed)}, earned {points(earned)}")
    print(f"Claimed less earned: {points(claimed - earned)}")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (train, match, openings, positions, leads)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=jobs)
    parser.add_argument("game", choices=player.LESSONS)
    parser.add_argument("count", type=int, nargs="?", default=200)
    parser.add_argument("--players", type=int, default=2, help="for match and openings")
    parser.add_argument("--bot", default="expert", help="for match")
    parser.add_argument("--deals", type=int, help="playouts of each move, for openings and leads")
    parser.add_argument("--processes", type=int, default=1)
    chosen = parser.parse_args()
    if chosen.job in ("openings", "positions") and chosen.game != "cambio":
        parser.error(f"{chosen.job} is only for cambio")
    jobs[chosen.job](chosen)
