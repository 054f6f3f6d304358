"""The learnt player as a bot, with no search."""

import numpy as np

from cardmath.games import GAMES
from cardmath.play.kernels.running import runner_at_hand
from cardmath.play.search.playouts import Effort, Playouts


def learnt_move(name, view, weights=None):
    """It takes its opponents to be sharp. `weights` stand in for the ones that were kept."""
    coaching = GAMES[name].coaching()
    study = coaching.study(view)
    if len(actions := study.worth_trying()) == 1:
        return actions[0]
    playouts = study.playouts(Effort(runner_at_hand(coaching.kernel), seed=0, deals=1))
    for layer, each in (weights or {}).items():
        playouts._state[layer][0] = each
    return actions[np.argmax([each.soundness for each in Playouts.opinions(playouts, actions)])]
