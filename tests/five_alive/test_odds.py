import random
from collections import defaultdict
from fractions import Fraction
from math import comb

import pytest

import cardmath as cm
from cardmath import five_alive
from cardmath.five_alive import Game, Position, Rules
from tests.helpers import assert_four_ways, is_near, play_on, played


def test_the_curve_holds_the_bust_on_every_total():
    curve = Position(hand="0", opponents=[1]).bust_curve()
    unplayable = [0] * 15 + [1, 3, 7, 15, 23, 31, 39]
    assert curve.exact() == {total: Fraction(n, 76) for total, n in enumerate(unplayable)}
    assert list(curve.explain().result) == list(curve.exact().values())
    assert all(is_near(curve.sample(seed=1)[t], chance) for t, chance in curve.exact().items())
    assert len(Position(opponents=[1], rules=Rules(limit=15)).bust_curve()) == 16


def test_bust_after_minds_skips_reverses_and_draws():
    after = Position(
        total=19, hand="2 3 skip reverse +2 =10 bomb", opponents=[1, 2, 3]
    ).bust_after()

    def all_of(bad, held):
        return Fraction(comb(bad, held), comb(70, held))

    expected = {
        "2": all_of(37, 1),
        "+2": all_of(22, 3),
        "reverse": all_of(22, 3),
        "skip": all_of(22, 2),
        "=10": 0,
        "bomb": 0,
    }
    assert after.exact() == expected
    for card, chance in expected.items():
        assert_four_ways(after[card], chance)


def test_nobody_busts_after_a_last_card_or_a_skip_between_two():
    assert Position(total=19, hand="2", opponents=[1]).bust_after().exact() == {"2": 0}
    assert Position(total=21, hand="skip 1", opponents=[1]).bust_after().exact() == {"skip": 0}


def test_a_draw_past_the_stock_comes_from_the_discards():
    rules = Rules(deck={"+2": 1, "5": 5, "0": 1}, hand_size=1)
    position = Position(total=20, hand="+2 5", opponents=[1], seen="5 5 0", rules=rules)
    assert_four_ways(position.bust_after()["+2"], Fraction(2, 4))


def test_direction_and_lives_choose_the_next_player():
    options = {"total": 21, "opponents": [1, 2, 0], "lives": [5, 5, 5, 0]}
    assert Position(**options).bust().exact() == Fraction(39, 77)
    assert Position(**options, clockwise=False).bust().exact() == Fraction(39 * 38, 77 * 76)


def test_a_bomb():
    bomb = Position(hand="bomb 1 1 1 1 2 2 2 2 3", opponents=[10, 1]).bomb()
    assert_four_ways(bomb[1], Fraction(comb(59, 10), comb(67, 10)))
    assert bomb.exact()[2] == Fraction(59, 67)


def test_bust_in_symbols():
    assert five_alive.bust_formula().subs({"N": 74, "U": 38, "n": 1}) == Fraction(19, 37)
    assert "C(U, n)/C(N, n)" in repr(Position(total=21, opponents=[2]).bust().explain())


def test_after_a_redeal_my_old_card_is_known_to_be_with_them():
    for seed in range(20):
        game = played(Game(hands=["redeal 7", "1"], seed=seed), "redeal")
        expected = 1 if game.hand(0) == ["1"] else Fraction(38, 75)
        assert_four_ways(game.view(0).position().bust(total=21), expected)


def test_after_a_reshuffle_there_are_two_pools():
    rules = Rules(deck={"+1": 1, "5": 4, "0": 2}, hand_size=1)
    game = played(Game(hands=["+1 0", "5", "0"], discards="5 5 5", total=20, rules=rules), "+1")
    assert_four_ways(game.view(0).position().bust(), Fraction(1, 2) * Fraction(3, 4))


def test_counting_comes_true_when_opponents_play_their_cards_blindly():
    """Whole games through redeals and reshuffles, grouped by all that seat 0 saw."""
    deck = {"redeal": 1, "+2": 1, "0": 3, "1": 3, "pass": 2}
    rules, rng, outcomes = Rules(deck=deck, hand_size=2), random.Random(1), defaultdict(list)
    for seed in range(30_000):
        opener = ("redeal", "+2")[seed % 2]
        game = Game(
            hands=[f"{opener} 0 1", "? ?", "? ?"], discards="pass 1", rules=rules, seed=seed
        )
        game.play(opener)
        game.play(rng.choice(game.hand(1)))
        if game.view(0).round == 1:
            outcomes[game.view(0)].append("0" not in game.hand(2))
    common = {view: hits for view, hits in outcomes.items() if len(hits) > 300}
    assert len(common) > 10
    for view, hits in common.items():
        bomb = view.position().bomb()[2]
        assert is_near(cm.Estimate.of_chance(sum(hits) / len(hits), len(hits)), bomb.exact())
        assert_four_ways(bomb, bomb.exact())


@pytest.mark.parametrize("seed", range(8))
def test_exact_and_sample_agree_all_through_a_crowded_game(seed):
    game, bot = Game(6, seed=seed), five_alive.bot("random", seed=seed)
    for _ in range(8):
        bust = play_on(game, bot, 7).view(0).position().bust(total=21)
        if bust.is_instant():
            assert is_near(bust.sample(3_000, seed=1), bust.exact())
            assert bust.explain().result == bust.exact()


def test_a_round_too_tangled_to_count_is_still_sampled():
    game = Game(3, rules=Rules(deck={"redeal": 20, "5": 20}), seed=1)
    play_on(game, lambda view: "redeal" if "redeal" in view.legal_actions else "5", 11)
    bust = game.view(0).position().bust(total=21)
    with pytest.raises(cm.NoExactAnswerError):
        bust.exact()
    assert 0 < bust.sample(seed=1).value < 1


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Position(total=22, opponents=[1]), "0 to 21"),
        (lambda: Position(opponents=[70, 8]), "78"),
        (lambda: Position(opponents=[0]), "empty"),
        (lambda: Position(opponents=3), "list"),
        (lambda: Position(opponents=[1], hand="bomb", seen="bomb"), "bomb: 2"),
        (lambda: Position(opponents=[1], lives=[5]), "lives"),
        (lambda: Position(opponents=[1]).bust(seat=0), "your own"),
        (lambda: Position(opponents=[1], total=21, hand="3").bust_after(), "no card"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
