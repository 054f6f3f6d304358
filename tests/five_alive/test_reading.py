import random
from collections import defaultdict
from fractions import Fraction
from math import comb

import pytest

import cardmath as cm
from benchmarks.calibration import forecasts, scores
from cardmath import five_alive
from cardmath.five_alive import Game, Position, Rules, Style
from cardmath.five_alive.habits import MOMENTS, PLENTY_OF_ROOM, eagerness
from cardmath.five_alive.rules.cards import ORDER
from tests.helpers import assert_four_ways, is_near, play_on, played


def test_a_bust_is_a_proof_until_the_hand_takes_new_cards():
    game = played(Game(hands=["=21 +1 0", "5 4"], total=19, first=1), "bust")
    reading = game.view(0).reading()
    assert_four_ways(reading.bust(total=19), 1)
    assert_four_ways(reading.bomb()[1], 1)
    assert_four_ways(reading.bust(total=18), Fraction(comb(15, 2), comb(23, 2)))
    assert game.view(0).position().bust(total=19).exact() < 0.1
    drawn = played(game, "+1").view(0).reading().bust(total=19)
    assert is_near(drawn.sample(seed=1), 21 / 72)


def test_a_proof_stays_exact_among_habits():
    game = played(Game(hands=["=21 0 0", "1 5 4"], first=1), "1", "=21", "bust")
    assert game.view(0).reading().bust(total=21).exact() == 1
    with pytest.raises(cm.NoExactAnswerError):
        game.view(0).reading().bust(total=18).exact()


def test_an_unpaid_bomb_proves_that_there_is_no_zero():
    game = played(Game(hands=["bomb 1", "3", "0 2"]), "bomb")
    assert game.view(0).reading().bomb()[1].exact() == 1
    typed = Position(total=21, opponents=[1], bombed=[1]).reading()
    assert_four_ways(typed.bust(), Fraction(39, 69))


def test_a_proof_about_one_hand_moves_the_odds_of_another():
    reading = Position(total=21, opponents=[1, 3], busts={2: 21}).reading()
    assert_four_ways(reading.bust(), Fraction(36, 74))


def test_what_a_real_player_remembers():
    table = {"total": 19, "opponents": [2]}
    late = Position(**table, turns=8).reading().bust().sample(seed=1)
    assert late.high < Position(**table, turns=8).bust().exact()
    with pytest.raises(cm.ImpossibleError, match="too few"):
        Position(**table, busts={1: 15})
    with pytest.raises(cm.SettingError, match="slip"):
        Style(slip=2)


def test_reading_is_true_of_opponents_who_play_by_the_model():
    """Whole games with draws, grouped by all that seat 0 saw."""
    style, dice = Style(zero=2, one=4, step=2, slip=0.2), random.Random(1)
    rules = Rules(deck={"+1": 1, "0": 3, "1": 3, "5": 4, "pass": 4}, hand_size=2)

    def by_the_model(legal):
        eager = eagerness(style, MOMENTS[PLENTY_OF_ROOM])
        weights = [1 if a == "bust" else eager[ORDER[a]] for a in legal]
        return dice.choice(legal) if dice.random() < style.slip else dice.choices(legal, weights)[0]

    outcomes = defaultdict(list)
    for seed in range(20_000):
        game = Game(hands=["+1 pass pass", "? ? ?"], total=16, first=1, rules=rules, seed=seed)
        for mine in ("+1", "pass"):
            played(game, by_the_model(game.legal_actions), mine)
        outcomes[game.view(0)].append(all(card in ("1", "5") for card in game.hand(1)))
    common = {view: hits for view, hits in outcomes.items() if len(hits) > 500}
    assert len(common) > 6
    for view, hits in common.items():
        forecast = view.reading(style).bust(total=21).sample(50_000, seed=1)
        assert is_near(cm.Estimate.of_chance(sum(hits) / len(hits), len(hits)), forecast)


@pytest.mark.parametrize("saves", [0, 0.2, 1])
def test_a_card_that_is_passed_over_may_be_one_that_they_are_saving(saves):
    """They play 1, 2 and 3 at random, and their last card is the skip or one of three 4s."""
    rules = Rules(deck={"0": 4, "1": 1, "2": 1, "3": 1, "4": 3, "skip": 1}, hand_size=2)
    game = Game(hands=["0 0 0 0", "1 2 3 ?"], first=1, rules=rules, seed=1)
    played(game, "1", "0", "2", "0", "3")
    # Three cards come in this order once in 3! if the fourth is saved, and else once in 4!.
    with_skip, with_four = saves / 6 + (1 - saves) / 24, 3 / 24
    bust = game.view(0).reading(Style(slip=1, saves=saves)).bust(total=21)
    assert is_near(bust.sample(50_000, seed=1), with_four / (with_four + with_skip))
    with pytest.raises(cm.SettingError, match="saves"):
        Style(saves=2)


def test_the_steps_show_prior_evidence_and_posterior():
    game = played(Game(hands=["0 0 0", "pass ? ?"], total=18, first=1, seed=1), "pass")
    bust = game.view(0).reading().bust()
    steps = bust.explain()
    assert all(word in repr(steps) for word in ("Prior", "pass on 18", "Likelihood", "Posterior"))
    assert is_near(bust.sample(seed=1), steps.result)
    assert steps.result > game.view(0).position().bust().exact()


@pytest.mark.parametrize("seed", range(10))
def test_impossible_play_never_breaks_a_reading(seed):
    game, bot = Game(2 + seed % 5, seed=seed), five_alive.bot("random", seed)
    while not play_on(game, bot, 23).is_over:
        reading = game.view(0).reading(Style(one=1e9, step=100, slip=0))
        assert 0 <= reading.bust(total=20).sample(30, seed=1).value <= 1


def test_reading_has_more_skill_than_counting():
    counting, reading, truth = forecasts("five_alive", "steady", 250).T
    assert scores(reading, truth)[2] > max(0.1, scores(counting, truth)[2])


def test_a_few_trials_through_a_reshuffle_still_give_an_answer():
    game, steady, asked = Game(6, seed=1), five_alive.bot("steady"), 0
    while not play_on(game, steady, 5).is_over:
        view = game.view(0)
        if view.position()._knowledge.mixings > 1:
            for odds in (view.position(), view.reading()):
                estimate = odds.bust(total=21).sample(2, seed=1)
                assert estimate.high - estimate.low > 0.5
                asked += 1
    assert asked
