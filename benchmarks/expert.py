"""How often `expert` beats hand-written players. `benchmarks/rival/` has a self-taught one.

python -m benchmarks.expert GAME GAMES [steady|thumb] [PLAYERS]
"""

import sys

import cardmath as cm
from benchmarks.styles import STYLES

SEED = 2_000_000  # not used while tuning


def main(name, games, style="steady", players=2):
    other = STYLES[name][style](SEED) if style in STYLES[name] else style
    seats = ["expert", *[other] * (int(players) - 1)]
    result = cm.simulate(name, seats, int(games), seed=SEED, workers=1, progress=False)
    print(f"{name}, {players} players, against {style}: {result.win_rate(0)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
