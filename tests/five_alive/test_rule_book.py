"""The fine print of 5 Alive: the box, the edges of each option, and what the table is told."""

import dataclasses

import pytest

import cardmath as cm
from cardmath import five_alive
from cardmath.five_alive import Card, Game, Rules
from tests.helpers import play_on, played


def told(game, seat=0):
    return [(event.kind.name, event.seat) for event in game.view(seat).history]


def test_the_box_holds_the_77_cards():
    numbers = {"0": 8, "1": 8, "2": 8, "3": 8, "4": 8, "5": 4, "6": 2, "7": 1}
    wilds = {"+1": 2, "+2": 2, "pass": 4, "reverse": 6, "skip": 4, "=21": 5, "=10": 2, "=0": 3}
    assert five_alive.deck().counts == numbers | wilds | {"redeal": 1, "bomb": 1}
    assert [card for card in Card if not card.is_wild] == list(numbers)


@pytest.mark.parametrize(
    ("option", "low", "high"), [("lives", 1, 99), ("hand_size", 1, 1_000), ("limit", 10, 200)]
)
def test_each_option_goes_to_its_limit_and_no_further(option, low, high):
    for fine in (low, high):
        kept = getattr(Rules(**{option: float(fine)}), option)
        assert (kept, type(kept)) == (fine, int)
    for wrong in (low - 1, high + 1):
        with pytest.raises(cm.SettingError, match=option):
            Rules(**{option: wrong})


def test_a_deck_has_from_two_to_a_thousand_cards():
    assert Rules(deck="1 skip").deck["skip"] == 1
    assert sum(Rules(deck={"1": 1_000, "2": 0}).deck.values()) == 1_000
    for deck in ({"1": 1}, {"1": 1_000, "2": 1}):
        with pytest.raises(cm.SettingError):
            Rules(deck=deck)
    assert Game(rules=Rules(deck="1 skip", hand_size=1)).view(0).stock_size == 0


def test_rules_cannot_be_changed_or_given_by_position():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().lives = 3
    with pytest.raises(TypeError):
        Rules({"1": 40})


def test_the_table_is_told_of_every_life_lost_and_of_the_next_deal():
    game = Game(hands=["bomb 1", "0 7", "6 6"], lives=[5, 5, 2], total=3, seed=1)
    played(game, "bomb", "7")
    assert told(game) == [
        *[("DEAL", 0), ("PLAY", 0), ("PAY_BOMB", 1), ("HIT_BY_BOMB", 2), ("PLAY", 1)],
        *[("GO_OUT", 1), ("CAUGHT", 0), ("CAUGHT", 2), ("NO_LIVES", 2), ("DEAL", 0)],
    ]
    view = game.view(0)
    assert (view.round, view.turns, view.history[-1].cards) == (2, 0, view.hand)


def test_the_table_is_told_of_a_redeal_a_draw_and_a_bust():
    game = played(Game(hands=["redeal 1", "1 1"], discards="2", seed=1), "redeal")
    assert told(game) == [("DEAL", 0), ("DISCARDS", 0), ("PLAY", 0), ("REDEAL", 0)]
    game = played(Game(hands=["+1 1", "5"], stock="6", total=20, seed=1), "+1", "bust")
    assert told(game)[2:] == [("DRAW", 1), ("BUST", 1)]
    assert [game.view(seat).history[2].card for seat in (0, 1)] == [None, "6"]
    assert game.view(0).turns == 2


def test_a_new_stock_and_a_redeal_are_shuffled():
    rules = Rules(deck="+1 redeal 0 0 1 2 3 4", hand_size=1)
    stage = {"hands": ["+1 redeal 0", "0"], "discards": "1 2 3 4", "rules": rules}
    drawn = [played(Game(**stage, seed=seed), "+1") for seed in range(40)]
    assert {game.view(1).history[-1].card for game in drawn} == {"+1", "1", "2", "3", "4"}
    assert ("RESHUFFLE", 1) in told(drawn[0])
    redealt = {tuple(played(Game(**stage, seed=seed), "redeal").hand(0)) for seed in range(20)}
    assert redealt == {("0",), ("+1",)}


def test_after_a_hundred_rounds_the_most_lives_win():
    rules = Rules(deck={"0": 4}, hand_size=1, lives=99)
    game = play_on(Game(rules=rules, lives=[99, 98], seed=1), lambda view: "0")
    assert (len(game.moves), game.lives, list(game.winners)) == (100, [49, 48], [0])
