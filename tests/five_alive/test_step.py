"""The pure step that the searches share, against the game itself."""

import random
from collections import Counter

import pytest

import cardmath as cm
from cardmath.five_alive import Card, Game, Rules
from cardmath.five_alive.rules.options import MOST_TURNS
from cardmath.five_alive.rules.step import PublicState, step

SHORT_OF_CARDS = "0 0 0 4 5 6 7 7 +1 +2 +2 +2 bomb bomb redeal reverse skip =21"


def public_state(game):
    view = game.view(0)
    spare = view.stock_size + len(view.discards)
    return PublicState(view.sizes, view.lives, spare, view.total, view.to_act, view.clockwise)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(lives=1, hand_size=4, limit=10),
        Rules(lives=2, hand_size=2, limit=30),
        Rules(deck=SHORT_OF_CARDS, lives=3, hand_size=3, limit=12),
    ],
    ids=["usual", "low limit", "high limit", "short of cards"],
)
def test_the_step_does_what_the_game_does(players, rules):
    dice, made = random.Random(players), Counter()
    while made.total() < 1_500:
        game = Game(players, seed=dice.getrandbits(32), rules=rules, clockwise=dice.random() < 0.5)
        while not game.is_over and (before := game.view(0)).turns < MOST_TURNS - 1:
            move = dice.choice(game.legal_actions)
            pay = [seat for seat in range(players) if Card.ZERO in game.hand(seat)]
            foreseen = step(public_state(game), move, rules, pay)
            game.play(move)
            made[move] += 1
            real = public_state(game)
            assert foreseen.is_over == (game.is_over or game.view(0).round > before.round)
            if not foreseen.is_over:
                assert foreseen == real
            assert foreseen.lives == real.lives
            assert game.is_over or foreseen.turn == real.turn
    assert made.keys() >= {card for card, copies in rules.deck.items() if copies}


@pytest.mark.parametrize(
    "setup",
    [
        {"rules": Rules(deck="+1 +2 +2 1 2", hand_size=2)},
        {
            "rules": Rules(deck={"skip": 400, "1": 4}, hand_size=2, lives=1),
            "hands": ["skip " * 400, "1 1"],
        },
    ],
    ids=["a round that need never end", "a very long line"],
)
def test_the_coach_looks_only_so_far_ahead(setup):
    view = Game(seed=1, **setup).view(0)
    assert cm.advise(view, seed=1).best.action in view.legal_actions
