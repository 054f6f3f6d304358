"""How long advice takes, with its reason, beside the first release on the same decisions.

python -m benchmarks.advice_time
"""

import statistics
import sys
import time
from unittest.mock import patch

import cardmath as cm
from benchmarks.released import released
from cardmath.games import GAMES
from cardmath.play.kernels import running


def seconds(name, players, decisions):
    """For each decision, today's time and the release's."""
    rows, libraries = [], (cm, released())
    for seed in range(100):
        games = [getattr(library, name).Game(players, seed=seed) for library in libraries]
        steady, turns = getattr(cm, name).bot("steady"), seed
        while not games[0].is_over and len(games[0].moves) < 40 * players:
            view = games[0].view(games[0].to_act)
            if view.seat == 0 and len(view.legal_actions) > 1 and (turns := turns + 1) % 3 == 0:
                rows.append([timed(*pair) for pair in zip(libraries, games, strict=True)])
                if len(rows) > decisions:
                    return rows[1:]  # the first loads the kernels
            action = str(steady(view))
            for game in games:
                game.play(action)
    return rows[1:]


def timed(library, game):
    start = time.process_time()
    assert library.advise(game.view(0), seed=1).reason
    return time.process_time() - start


def report(label, decisions):
    for name in GAMES:
        for players in (2, 6):
            now, then = zip(*seconds(name, players, decisions), strict=True)
            print(
                f"{name}, {players} players, {label}: {sum(now) / sum(then):.2f}x. "
                f"Median {statistics.median(now):.2f} s, at most {max(now):.2f} s",
                flush=True,
            )


def main(decisions):
    report("with numba", decisions)
    with (
        patch.multiple(running, has_numba=lambda: False, _compiled={}),
        patch.multiple(released().play.engine, has_numba=lambda: False, _compiled={}),
    ):
        report("without", decisions // 5)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
