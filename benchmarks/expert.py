"""How often `expert` wins: against the first release's, against others, and against one tuned.

python -m benchmarks.expert released|others|tuned [GAMES] [GAME]
"""

import itertools
import random
import statistics
import sys

import cardmath as cm
from benchmarks.released import released
from benchmarks.styles import STYLES
from cardmath.games import GAMES

SEED = 2_000_000  # not used while tuning
MATCHES = [("thumb", 2), ("steady", 2), ("steady", 4)]
CANDIDATES = 200


def against_the_release(name, seed, seat):
    """Today's expert's share of one game. Each library follows it in a game of its own."""
    modules = [getattr(library, name) for library in (cm, released())]
    games = [module.Game(2, seed=seed) for module in modules]
    bots = [module.bot("expert", seed) for module in modules]
    while not games[0].is_over:
        acting = games[0].to_act
        action = str(bots[acting != seat](games[acting != seat].view(acting)))
        for game in games:
            game.play(action)
    return float(games[0].scores()[seat])


def versus_release(name, games):
    """Each deal is played from both seats."""
    pairs = []
    for seed in range(SEED, SEED + games // 2):
        pairs.append(sum(against_the_release(name, seed, seat) for seat in (0, 1)) / 2)
        if len(pairs) % 50 == 0:
            reach = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
            print(
                f"{name}, {2 * len(pairs)} games: {statistics.mean(pairs):.1%} ± {reach:.1%}",
                flush=True,
            )


def versus_others(name, games):
    for style, players in MATCHES:
        other = style if style == "steady" else STYLES[name][style](SEED)
        seats = ["expert"] + [other] * (players - 1)
        result = cm.simulate(name, seats, games, seed=SEED, workers=1, progress=False)
        print(f"{name}, {players} players, against {style}: {result.win_rate(0)}", flush=True)


def versus_tuned(name, games):
    """Search the `habits` bot's settings: all against `steady`, and the best against the expert."""
    bots = GAMES[name].bots

    def rate(habits, rival, games, seed):
        players = [bots.make("habits", **habits), rival]
        return cm.simulate(name, players, games, seed=seed, progress=False).win_rate(0)

    every = itertools.product(*(range(habit.low, habit.high + 1) for habit in bots.habits))
    names = [habit.name for habit in bots.habits]
    field = [
        dict(zip(names, each, strict=True))
        for each in random.Random(1).sample([*every], CANDIDATES)
    ]
    stages = [
        ("steady", 20, 48),
        ("steady", 80, 8),
        ("expert", games // 10, 3),
        ("expert", games // 4, 1),
    ]
    for stage, (rival, played, kept) in enumerate(stages):
        field = sorted(field, key=lambda habits: -rate(habits, rival, played, stage).value)[:kept]
    print(
        f"{name}: {field[0]} wins {rate(field[0], 'expert', games, SEED)} on new deals", flush=True
    )


if __name__ == "__main__":
    measure = {"released": versus_release, "others": versus_others, "tuned": versus_tuned}
    for game in sys.argv[3:] or GAMES:
        measure[sys.argv[1]](game, int(sys.argv[2]) if sys.argv[2:] else 600)
