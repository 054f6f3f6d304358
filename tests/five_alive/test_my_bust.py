"""My own chance of going bust when the turn comes back."""

import random
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath import five_alive
from cardmath.five_alive import Game, Position
from tests.helpers import assert_four_ways, is_near, played


def by_real_games(setup, card, choose, games=3_000):
    busts = 0
    for seed in range(games):
        game = played(Game(**setup, seed=seed), card)
        while game.to_act and game.view(0).round == 1 and game.lives[0]:
            game.play(choose(game.view(game.to_act)))
        busts += game.to_act == 0 and game.view(0).round == 1 and game.legal_actions == ("bust",)
    return cm.Estimate.of_chance(busts / games, games)


def test_a_case_worked_by_hand():
    """They hold two of 1, 3 and pass. Only their 3 takes 16 past the 17 that my 4 needs."""
    rules = five_alive.Rules(deck="2 4 1 3 pass", hand_size=1)
    position = Position(total=14, hand="2 4", opponents=[2], rules=rules)
    assert_four_ways(position.my_bust_after()["2"], Fraction(1, 3))


@pytest.mark.parametrize(
    ("sizes", "card"), [([2], "3"), ([1], "+1"), ([3, 2], "3"), ([4], "redeal")]
)
def test_it_comes_true_in_real_games(sizes, card):
    hand, dice = f"{card} 5 2", random.Random(1)
    question = Position(total=14, hand=hand, opponents=sizes).my_bust_after()[card]
    setup = {"hands": [hand, *("?" * size for size in sizes)], "total": 14}
    real = by_real_games(setup, card, lambda view: dice.choice(view.legal_actions))
    sampled = question.sample(50_000, seed=1)
    assert real.value > 0.002
    assert is_near(real, sampled)
    if sizes == [2]:
        assert is_near(sampled, question.exact())


def test_reading_plays_the_opponent_in_their_style():
    setup, orderly = {"hands": ["3 5 2", "?????"], "total": 12}, five_alive.STYLES[0]
    question = Game(**setup).view(0).reading(orderly).my_bust_after()["3"]
    assert is_near(
        by_real_games(setup, "3", five_alive.bot("steady")), question.sample(50_000, seed=1)
    )
    with pytest.raises(cm.NoExactAnswerError, match="sample"):
        question.exact()


def test_some_answers_are_certain():
    position = Position(total=20, hand="skip 1 pass", opponents=[9], seen="redeal")
    assert position.my_bust_after().exact() == {"1": 0, "pass": 0, "skip": 0}
    assert_four_ways(Position(total=20, hand="skip 5", opponents=[9]).my_bust_after()["skip"], 1)
