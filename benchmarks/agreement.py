"""Does the coach agree with itself: without numba and with it, and from one seed to another?

python -m benchmarks.agreement [DECISIONS]
"""

import itertools
import random
import sys
from unittest.mock import patch

import numpy as np

import cardmath as cm
from benchmarks.styles import STYLES
from cardmath.coach.coach import Coach
from cardmath.games import GAMES
from cardmath.play.kernels import running

SEED = 4_000_000  # not used while tuning
PLAYERS = (2, 2, 3, 4, 6)


def without_numba():
    """As on the site."""
    return patch.multiple(running, has_numba=lambda: False, _compiled={})


def games(name):
    """Finished games between a middling player in seat 0, `steady` and a hasty one."""
    spec = GAMES[name]
    for seed in itertools.count(SEED):
        game = spec.game(PLAYERS[seed % len(PLAYERS)], seed=seed)
        others = itertools.cycle([spec.bots.make("steady"), STYLES[name]["hasty"](seed)])
        bots = [STYLES[name]["thumb"](seed), *itertools.islice(others, seed % 2, 7)]
        while not game.is_over:
            game.play(bots[game.to_act](game.view(game.to_act)))
        yield game


def decisions(name, count):
    """Four real choices from each game."""
    found = []
    for game in games(name):
        replay, views = game.rewound(0), []
        for move in game.moves:
            view = replay.view(replay.to_act)
            if len(view.legal_actions) > 1 and not move.endswith("pass"):
                views.append(view)
            replay.replay(move)
        found += random.Random(game.seed).sample(views, min(4, len(views)))
        if len(found) >= count:
            return found[:count]
    return found


def seeds_and_value(name, views):
    """The value's errors here are what `chance_error` and `gap_error` stand for."""
    changed, differs, levels, gaps, covered = 0, 0, [], [], []
    for view in views:
        first, second = (Coach(view).advise(seed) for seed in (1, 2))
        with without_numba():
            at_once = Coach(view).advise(1)
        changed += first.best.action != second.best.action
        differs += not first[at_once.best.action].is_close
        action = at_once.best.action
        levels.append(at_once.best.chance.value - first[action].chance.value)
        covered.append(first[action].chance.value in at_once.best.chance)
        for option in at_once[1:]:
            if 0 < (gap := at_once.best.score - option.score) < 0.03:
                gaps.append(gap - (first[action].score - first[option.action].score))
    level, gap = (100 * np.sqrt(np.mean(np.square(errors))) for errors in (levels, gaps))
    print(f"{name}: the best move changed with the seed in {changed} of {len(views)}")
    print(f"  The value's move is not close to the search's in {differs}")
    print(f"  Root mean square: a chance is off by {level:.1f} points, a small gap by {gap:.1f}")
    print(f"  Its interval holds the search's chance in {np.mean(covered):.0%}", flush=True)


def reviews(name, count):
    apart, mistakes = [], np.zeros(3, int)
    for game in itertools.islice(games(name), count):
        installed = cm.review(game, progress=False)
        with without_numba():
            site = cm.review(game, progress=False)
        pairs = zip(installed.decisions, site.decisions, strict=True)
        apart += [abs(one.chance.value - other.chance.value) for one, other in pairs]
        here, there = ({each.move for each in review.mistakes} for review in (installed, site))
        mistakes += len(here), len(there), len(here & there)
    print(
        f"{name}: in {len(apart)} decisions of {count} games the site's review is "
        f"{100 * np.mean(apart):.1f} points off, and at most {100 * max(apart):.0f}"
    )
    print("  Mistakes: {} installed, {} on the site, {} in both".format(*mistakes), flush=True)


if __name__ == "__main__":
    asked = int(sys.argv[1]) if sys.argv[1:] else 120
    for each in sys.argv[2:] or GAMES:
        seeds_and_value(each, decisions(each, asked))
        reviews(each, asked // (8 if each == "cambio" else 24))
