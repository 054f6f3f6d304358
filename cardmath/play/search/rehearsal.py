"""Search my own later moves, and learn a plan where the planner's habit is not the best.

After a first move, every option at my next decision is played out on the same deals. Deals in
which I would see the same share one choice, so a plan never rests on a hidden card. It is then
measured on other deals, so its luck here does not flatter it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardmath.play.kernels.plans import order_to_try
from cardmath.play.search.playouts import Playouts

FEWEST_DEALS = 12  # that must meet a situation, for it to get a plan
CONVINCING = 2.0  # standard errors by which an option must beat the habit


def rehearse(
    playouts: Playouts[Any], moves: Sequence[int], depth: int, start: int, stop: int
) -> None:
    """Plan the decision that comes `depth` decisions after the next one."""
    options = range(playouts.most_options() + 1)
    orders = [order_to_try(move, option, depth) for move in moves for option in options]
    _, scores, situations = playouts.play(orders, start, stop)
    scores = scores.reshape(len(moves), len(options), -1)
    # Options that are the habit, or do not exist there, were given up and gain nothing.
    gains = np.nan_to_num(scores - scores[:, :1]).transpose(1, 0, 2).reshape(len(options), -1)
    met, which, deals = np.unique(
        situations[:: len(options)], return_inverse=True, return_counts=True
    )
    means, squares = (
        np.array([np.bincount(which.ravel(), row) for row in powers]) / deals
        for powers in (gains, gains**2)
    )
    errors = np.sqrt((squares - means**2 + 1 / deals / 4).clip(min=0) / deals)
    sure_gains = (means - CONVINCING * errors) * (deals >= FEWEST_DEALS) * (met != 0)
    for index in np.argsort(-sure_gains.max(axis=0) * deals, kind="stable"):
        if sure_gains[:, index].max() > 0:
            playouts.follow(int(met[index]), int(sure_gains[:, index].argmax()))
