"""A copy of a game or a bot goes on by itself."""

import copy
import pickle

import pytest

from cardmath import cambio, five_alive
from tests.helpers import play_on, snapshot

pytestmark = [
    pytest.mark.parametrize("module", [cambio, five_alive]),
    pytest.mark.parametrize(
        "copied", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
    ),
]


def test_moves_in_a_copy_leave_the_game_alone(module, copied):
    game = play_on(module.Game(players=3, seed=1), module.bot("steady", seed=1), 5)
    before, other = snapshot(game), copied(game)
    play_on(other, module.bot("steady", seed=2), 20)
    assert snapshot(game) == before != snapshot(other)
    assert snapshot(play_on(game, module.bot("steady", seed=2), 20)) == snapshot(other)


def test_a_copy_of_a_bot_has_its_own_dice(module, copied):
    bot, view = module.bot("random", seed=1), module.Game(seed=1).view(0)
    other = copied(bot)
    assert [other(view) for _ in range(30)] == [bot(view) for _ in range(30)]
