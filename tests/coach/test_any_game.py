"""The coach gives an answer and a reason at every moment of any game, under any rules."""

import random

from hypothesis import given, settings, strategies as st

import cardmath as cm
from tests.play.test_random_play import cambio_games, five_alive_games


@settings(max_examples=25)
@given(cambio_games() | five_alive_games(), st.integers(0, 2**32))
def test_every_legal_action_gets_a_chance_and_what_is_called_certain_happens(setup, seed):
    module, options = setup
    game, dice = module.Game(**options, seed=seed), random.Random(seed)
    bots, sure = [module.bot(name, seed) for name in ("steady", "steady", "random")], None
    while not game.is_over and len(game.moves) < 150:
        view = game.view(game.to_act)
        action = dice.choice(bots)(view)
        if view.seat == sure or dice.random() < 0.06 or getattr(view, "caller", None) is not None:
            advice = cm.advise(view, seed=1, seconds=0.002)
            assert sorted(option.action for option in advice) == sorted(view.legal_actions)
            assert all(0 <= option.chance.value <= 1 + 1e-9 for option in advice)
            assert all(option.reason for option in advice[:2])
            if advice.best.is_certain or view.seat == sure:
                action, sure = advice.best.action, view.seat
        game.play(action)
    assert sure is None or not game.is_over or game.winners == [sure]
