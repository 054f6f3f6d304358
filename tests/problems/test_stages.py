"""Stories in stages and bets, against brute force and against the same problem asked as a draw."""

from fractions import Fraction as F
from itertools import combinations

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath import stage
from tests.helpers import assert_four_ways, is_near
from tests.problems.textbook import BAG, DIE, SHOT, TESTS, URNS, WHICH_URN

STORY = cm.Stages(urn=WHICH_URN, balls=lambda urn: URNS[urn].draw(2))


@settings(max_examples=40)
@given(st.lists(st.integers(1, 3), min_size=4, max_size=4), st.integers(1, 2))
def test_moving_balls_across_agrees_with_brute_force(copies, moves):
    first, second = (cm.Deck({"r": r, "b": b}) for r, b in (copies[:2], copies[2:]))
    story = cm.Stages(moved=first.draw(moves), drawn=lambda moved: second + moved)
    runs = [(moved, ball) for moved in combinations(first, moves) for ball in [*second, *moved]]
    reds = [moved for moved, ball in runs if ball == "r"]
    is_red = stage("drawn") == "r"
    for question, expected in (
        (story.chance(is_red), F(len(reds), len(runs))),
        (
            story.chance(stage("moved").count("r") == 1, given=is_red),
            F(sum(moved.count("r") == 1 for moved in reds), len(reds)),
        ),
        (
            story.chance(lambda drawn, moved: drawn in moved),
            F(sum(ball in moved for moved, ball in runs), len(runs)),
        ),
    ):
        assert all(question.explain(each).result == expected for each in (None, *question.methods))
        assert question.exact() == expected
        assert is_near(question.sample(3_000, seed=2), expected)


def test_a_story_agrees_with_the_same_draw():
    story = cm.Stages(a=BAG, b=lambda a: BAG - a, c=lambda a, b: BAG - [a, b])
    draw = BAG.draw(3, ordered=True)
    assert story.map(cm.count("red")).exact() == draw.count("red").exact()
    assert story.table("a", "c").exact() == draw.table(cm.card_at(0), cm.card_at(2)).exact()
    assert_four_ways(story.chance(stage("a") == stage("c")), F(13, 28))
    assert_four_ways(story.map("a", given=stage("b") != "red").chance("red"), F(3, 7))
    assert story.table("a", "c", given=stage("b") == "red").explain().result[0] == F(20, 42)
    dice = cm.Stages(first=DIE, others=DIE.draw(2, replace=True))
    totals = dice.map(stage("first") + stage("others").total())
    assert (
        totals.exact() == dice.map(cm.total()).exact() == DIE.draw(3, replace=True).total().exact()
    )
    assert totals.explain().result == F(21, 2)
    assert_four_ways(totals.at_least(17), F(4, 216))


def test_a_stage_may_be_one_drawn_card_a_games_deck_or_a_question_with_a_condition():
    assert_four_ways(cm.Stages(ball=BAG.draw(1)).chance(stage("ball") == "red"), F(3, 8))
    assert_four_ways(cm.Stages(card=cm.cambio.deck()).chance(stage("card") == "7"), F(4, 54))
    reds = BAG.draw(2).count("red", given=cm.count("red") > 0)
    assert_four_ways(cm.Stages(reds=reds).chance(stage("reds") == 2), F(1, 6))


def test_a_long_story_is_refused_exactly_and_can_be_sampled():
    wide = cm.Deck(range(400))
    question = cm.Stages(a=wide, b=wide).chance(stage("a") < stage("b"))
    with pytest.raises(cm.NoExactAnswerError, match="sample"):
        question.exact()
    assert is_near(question.sample(3_000, seed=1), F(399, 800))


def test_a_condition_narrows_the_trials_and_the_tree_shows_itself():
    question = TESTS.chance(stage("health") == "ill", given=stage("test") == "positive")
    assert question.sample(50_000, seed=1).trials == pytest.approx(50_000 * 0.067, rel=0.06)
    assert sum(path.chance for path in TESTS.tree().paths) == 1
    assert "<img" in TESTS._repr_html_()


def test_a_bet_has_a_mean_gain_and_a_fair_price():
    bet = cm.Bet(DIE, {6: 9, 5: 1}, price=2)
    assert (bet.mean_gain, bet.fair_price) == (F(-1, 3), F(5, 3))
    assert bet.exact() == {-2: F(2, 3), -1: F(1, 6), 7: F(1, 6)}
    assert_four_ways(bet.at_least(0), F(1, 6))
    assert "is fair" in repr(cm.Bet(DIE, {6: 9, 5: 1}, price="5/3").explain())
    for each, price in (
        (cm.Bet(SHOT, {"hit": 2.5, "miss": -1}), F("0.05")),
        (cm.Bet(BAG.draw(2).chance(cm.count("red") == 2), 28), 3),
        (cm.Bet(DIE.draw(2, replace=True), max), F(161, 36)),
        (cm.Bet(cm.cambio.deck(), {"A": 27}), 2),
    ):
        assert each.fair_price == each.explain().result == price
        assert is_near(each.sample(seed=1).mean, price)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (cm.Stages, "from 1 to 50"),
        (lambda: cm.Stages(urn={"A": 1}), "must be a deck"),
        (lambda: cm.Stages(ball=lambda urn: BAG, urn=WHICH_URN), "no earlier stage"),
        (lambda: cm.Stages(a=BAG, b=lambda a: None).map("b").exact(), "not None"),
        (lambda: STORY.chance(stage("run") == "A"), "no stage called run"),
        (lambda: STORY.chance(lambda hand: True), "no stage called hand"),
        (lambda: STORY.chance(stage("urn") == "C"), "'C' is not one of these: A, B"),
        (lambda: STORY.chance(cm.count("rde") == 1), "'rde'"),
        (lambda: STORY.chance(stage("balls") == "red").exact(), "Count them"),
        (lambda: STORY.chance(stage("urn")), "Compare it"),
        (lambda: STORY.chance(stage("urn") == "A", cm.count("red") > 2).explain(), "never be met"),
        (lambda: BAG.draw(2).chance(stage("urn") == "A"), "a draw has no stages"),
        (lambda: cm.Stages(a=DIE, b=DIE, c=DIE).tree(), "at most 81"),
        (lambda: cm.Bet(BAG, {"rde": 1}), "rde"),
        (lambda: cm.Bet(BAG, 3), "outcome: prize"),
        (lambda: cm.Bet(BAG.draw(2), {"red": 1}), "function of the hand"),
        (lambda: cm.Bet(BAG, {"red": "lots"}), "not a number"),
        (lambda: cm.Bet("die", {}), "A bet is on"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
