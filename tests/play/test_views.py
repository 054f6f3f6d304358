"""Views are built from what the table keeps for speed. They must still be true snapshots."""

import pickle
import random
from dataclasses import FrozenInstanceError, fields, replace

import pytest

from cardmath import cambio, five_alive
from cardmath.play.shuffle import SplitMix64


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("module", [cambio, five_alive])
def test_a_view_is_the_same_whether_or_not_others_were_taken_before_it(module, seed):
    dice, taken = random.Random(seed), []
    options = {"last_round": True, "draw_from_discard": True} if module is cambio else {"lives": 1}
    game = module.Game(3, seed=seed, rules=module.Rules(**options))
    while not game.is_over:
        taken.append([game.view(seat) for seat in range(3)])
        legal = [action for action in game.legal_actions if action != "call" or len(taken) > 40]
        game.play("pass" if "pass" in legal and dice.random() < 0.6 else dice.choice(legal))
    for moves, views in enumerate([*taken, [game.view(seat) for seat in range(3)]]):
        fresh = game.rewound(moves)
        assert views == [fresh.view(seat) for seat in range(3)]


@pytest.mark.parametrize("module", [cambio, five_alive])
def test_a_view_is_what_its_class_would_build(module):
    view = module.Game(seed=1).view(0)
    assert vars(view).keys() == {field.name for field in fields(view)}
    assert {view, replace(view), pickle.loads(pickle.dumps(view))} == {view}
    with pytest.raises(FrozenInstanceError):
        view.seat = 1


@pytest.mark.parametrize("size", [0, 1, 2, 3, 54, 1_000])
def test_a_shuffle_takes_the_generators_numbers_one_by_one(size):
    quick, plain = SplitMix64(2**64 - 5), SplitMix64(2**64 - 5)
    shuffled, expected = list(range(size)), list(range(size))
    quick.shuffle(shuffled)
    for last in range(size - 1, 0, -1):
        other = plain.below(last + 1)
        expected[last], expected[other] = expected[other], expected[last]
    assert (shuffled, quick.state) == (expected, plain.state)
