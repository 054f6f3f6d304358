"""A hand is never silently unequal to what it plainly means."""

import copy
import pickle
from collections import Counter
from fractions import Fraction as F

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from tests.helpers import is_near

BAG = cm.Deck({"red": 3, "blue": 5})
SPINNER = cm.Spinner({"red": "3/8", "blue": ...})
DIE = cm.Deck(range(1, 7))


def routes(draw, test):
    """Every place where a user's function meets the draw's hand, as a way to ask for its chance."""
    hands = draw.map(lambda hand: hand)
    sure = {True: cm.Deck([1]), False: cm.Deck([0])}
    return [
        lambda: draw.chance(test),
        lambda: hands.chance(test),
        lambda: cm.Bet(draw, lambda hand: 1 if test(hand) else 0).chance(1),
        lambda: cm.Stages(hand=draw).chance(lambda hand: test(hand)),
        lambda: cm.Stages(a=draw, b=lambda a: sure[bool(test(a))]).chance(cm.stage("b") == 1),
    ]


def assert_gives(draw, test, expected):
    for ask in routes(draw, test):
        assert ask().exact() == expected
        assert is_near(ask().sample(2_000, seed=1), expected)


def assert_refused(draw, test):
    for ask in routes(draw, test):
        for way in ("exact", "sample"):
            with pytest.raises(cm.SettingError, match="hand"):
                getattr(ask(), way)()


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("source", [BAG, SPINNER])
def test_a_hand_of_one_card_equals_that_card(source, ordered):
    for test in (
        lambda ball: ball == "red",
        lambda ball: ball != "blue",
        lambda ball: ball in ("red", "green"),
        lambda ball: ball == ["red"],
        lambda ball: ball == ("red",),
        lambda ball: ball == {"red"},
        lambda ball: ball in cm.Hand(["red", "red"]),
        lambda ball: ball in BAG.without("blue"),
    ):
        assert_gives(source.draw(1, ordered=ordered), test, F(3, 8))


def test_a_card_may_be_a_number_or_a_tuple():
    assert_gives(DIE.draw(1), lambda roll: roll in range(5, 7), F(1, 3))
    assert_gives(cm.Deck([F(1, 10), 1]).draw(1), lambda card: card == 0.1, F(1, 2))
    pairs = cm.Deck([("H", 1), ("H", 2), ("S", 1)])
    assert_gives(pairs.draw(1), lambda card: card == ("H", 1), F(1, 3))
    assert_gives(pairs.draw(2), lambda hand: ("H", 1) in hand, F(2, 3))


def test_an_ordered_hand_is_a_tuple_that_also_equals_a_list():
    for test in (
        lambda hand: hand == ("red", "blue"),
        lambda hand: hand == ["red", "blue"],
        lambda hand: hand in {("red", "blue"), ("green", "red")},
        lambda hand: isinstance(hand, tuple) and hand[::-1] == ("blue", "red"),
        lambda hand: (*hand, 1) == ("red", "blue", 1) and repr(hand) == "('red', 'blue')",
    ):
        assert_gives(BAG.draw(2, ordered=True), test, F(3, 8) * F(5, 7))


@pytest.mark.parametrize("ordered", [False, True])
def test_what_is_unclear_is_refused(ordered):
    for test in (
        lambda hand: hand == "red",
        lambda hand: hand != "red, blue",
        lambda hand: hand in ("red", "blue"),
        lambda hand: hand == {"red", "blue"},
        lambda hand: hand == Counter(red=2),
        lambda hand: ("red", "blue") in hand,
        lambda hand: hand.count(["red", "blue"]),
    ):
        assert_refused(BAG.draw(2, ordered=ordered), test)
    assert_refused(DIE.draw(2, ordered=ordered), lambda dice: dice == 7)
    assert_refused(cm.Deck(["H", "T"]).draw(2, ordered=ordered), lambda coins: coins == "HT")
    assert_refused(BAG.draw(1, ordered=ordered), lambda ball: ball in {"red", "green"})
    assert_refused(BAG.draw(1, ordered=ordered), {"red": 5}.get)


def test_a_hand_in_no_order_equals_only_a_hand():
    assert_refused(BAG.draw(2), lambda hand: hand == ["red", "red"])
    assert_refused(BAG.draw(2), lambda hand: hand in {("red", "blue")})
    assert_gives(BAG.draw(2), lambda hand: hand == cm.Hand(["blue", "red"]), F(15, 28))
    assert cm.Hand("aab") == cm.Hand("aba") != cm.Hand("abb")
    assert len({cm.Hand("aab"), cm.Hand("aba")}) == 1


def test_a_stage_that_is_sometimes_a_word_can_be_compared_with_it():
    story = cm.Stages(roll=DIE, won=lambda roll: BAG.draw(2) if roll == 6 else cm.Deck(["none"]))
    assert story.chance(lambda won: won == "none").exact() == F(5, 6)


@pytest.mark.parametrize("ordered", [False, True])
def test_a_games_names_hold_in_any_hand(ordered):
    cards = cambio.deck().without(lambda card: card.value > 7) + "7H"  # 5 sevens in 33 cards
    assert_gives(cards.draw(1, ordered=ordered), lambda card: card == "7", F(5, 33))
    assert_gives(cards.draw(1, ordered=ordered), lambda hand: max(hand) == 7, F(5, 33))
    assert_gives(cards.draw(2, ordered=ordered), lambda hand: hand.count("7") == 2, F(20, 33 * 32))
    assert_gives(five_alive.deck().draw(1, ordered=ordered), lambda card: card == 0, F(8, 77))


def test_a_5_alive_card_equals_its_number():
    cards = five_alive.deck() - "1" + "1"
    assert_gives(cards.draw(2, ordered=True), lambda hand: hand[0] == 0, F(8, 77))
    assert_gives(cards.draw(1), lambda hand: any(card in (1, 7) for card in hand), F(9, 77))
    assert_gives(cards.draw(1), lambda hand: all(card != "2+" for card in hand), F(75, 77))
    assert cards.draw(2, ordered=True).chance(cm.card_at(1) == 0).exact() == F(8, 77)
    assert sum(card.is_wild for card in pickle.loads(pickle.dumps(list(cards)))) == 30
    assert five_alive.Game(hands=[list(cards)[:1], "2"]).hand(0)[0] is five_alive.Card.ZERO


def test_a_games_names_hold_for_one_card():
    cards = cambio.deck()
    assert cards.draw(2, ordered=True).chance(lambda hand: hand[0] != "7").exact() == F(50, 54)
    assert cm.Bet(cards, lambda card: 54 if card in ("J", "Q") else 0).fair_price == 8
    assert cards.draw(1).map(max).exact()["7"] == F(4, 54)
    assert cm.Stages(c=five_alive.deck()).chance(cm.stage("c") == 0).exact() == F(8, 77)
    assert cambio.Game(hands=[list(cards)[:2], "2 3"]).hand(0)[0] == "AS"


@pytest.mark.parametrize("ordered", [False, True])
def test_an_answer_finds_a_hand_by_its_card(ordered):
    hands = BAG.draw(1, ordered=ordered).map(lambda hand: hand)
    for name in ("red", ("red",), ["red"]):
        assert hands.exact()[name] == hands.chance(name).exact() == F(3, 8)
        assert name in hands.exact()
        assert is_near(hands.sample(seed=1)[name], F(3, 8))
    assert hands.exact().chance({"red", "green"}) == F(3, 8)
    assert hands.exact().map(lambda hand: hands.exact()[hand])[F(3, 8)] == F(3, 8)
    story = cm.Stages(a=BAG.draw(1, ordered=ordered), b=lambda a: BAG - a, c=BAG)
    assert story.chance((cm.stage("a") == "red") & (cm.stage("b") == ["red"])).exact() == F(3, 28)
    with pytest.raises(cm.SettingError, match="unclear"):
        BAG.draw(2, ordered=ordered).map(lambda hand: hand).exact()["red"]


def test_a_list_beside_ordered_hands_is_one_hand_or_a_choice_of_hands():
    hands = BAG.draw(2, ordered=True).map(lambda hand: hand).exact()
    assert hands.chance(["red", "red"]) == F(3, 28)
    assert hands.chance([("red", "blue"), ("blue", "red")]) == F(15, 28)
    assert DIE.draw(1).total().chance(frozenset({1, 2})).exact() == F(1, 3)


def test_prizes_find_their_hands():
    for game, pays, price in (
        (BAG.draw(1), {"red": 8}, 3),
        (BAG.draw(1, ordered=True), {"red": 8}, 3),
        (BAG.draw(1, ordered=True), {("red",): 8}, 3),
        (BAG.draw(1).map(lambda hand: hand), {"red": 8}, 3),
        (BAG.deal(1, 1), {("red", "red"): 28}, 3),
        (BAG.draw(2).count("red"), {2: 28, 3: 100}, 3),
        (cambio.deck(), {"KH": 54, "K": 0}, 1),
        (cambio.deck().draw(2, ordered=True), {("7", "7"): 54 * 53}, 12),
    ):
        assert cm.Bet(game, pays).fair_price == price


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (BAG.draw(1), "rde"),
        (BAG.draw(2, ordered=True), ("red", "bleu")),
        (BAG.draw(2, ordered=True), "red"),
        (BAG.draw(2).map(sorted), ("blue", "rde")),
        (BAG.draw(2).map(max), 1),
        (DIE.draw(2).total(), (7, 11)),
        (DIE.draw(2).total(), range(7, 11)),
        (DIE.draw(60, replace=True).total(), "200"),
    ],
)
def test_a_prize_for_no_outcome_is_refused(game, name):
    with pytest.raises(cm.CardmathError, match=r"has no card|is not"):
        cm.Bet(game, {name: 1}).exact()


@pytest.mark.parametrize("ordered", [False, True])
def test_hands_can_be_copied_and_pickled(ordered):
    hands = cambio.deck().draw(1, ordered=ordered).map(lambda hand: hand).exact()
    for same in (copy.deepcopy(hands), pickle.loads(pickle.dumps(hands))):
        assert same == hands
        assert same["7"] == F(4, 54)
