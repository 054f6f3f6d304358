"""The fine print of Cambio: every worth, the edges of each option, and what the table is told."""

import dataclasses
import operator
from itertools import product

import pytest

import cardmath as cm
from cardmath import cambio
from cardmath.cambio import Card, Game, Rules
from cardmath.cambio.rules.cards import shown_name
from tests.helpers import play_on, played

WORTHS = {"joker": -1, "KH": 0, "KD": 0, "AS": 1, "JC": 11, "QD": 12, "KS": 13, "KC": 13}
WORTHS |= {f"{number}H": number for number in range(2, 11)}


def told(game, seat=1):
    """What a seat has been told since the deal."""
    events = game.view(seat).history
    return [(e.kind.name, e.seat, e.card) for e in events if e.kind.name not in ("DEAL", "PEEK")]


def nobody_sticks(game):
    return play_on(game, lambda view: "pass", until=lambda game: game.phase.name == "TURN")


def test_every_card_has_its_worth_and_sorts_by_it():
    assert {name: Rules().value(Card(name)) for name in WORTHS} == WORTHS
    comparisons = (operator.lt, operator.le, operator.gt, operator.ge)
    for a, b, compare in product(WORTHS, WORTHS, comparisons):
        assert compare(Card(a), Card(b)) == compare((WORTHS[a], a), (WORTHS[b], b))


def test_one_card_needs_its_suit():
    assert (Card("10♥"), Card("ks"), Card("🃏")) == ("10H", "KS", "joker")
    for vague in ("7", "red K"):
        with pytest.raises(cm.UnknownCardError):
            Card(vague)


def test_the_second_deck_comes_with_the_seventh_player():
    assert [len(cambio.deck(players=n)) for n in (2, 6, 7, 12)] == [54, 54, 108, 108]
    assert [len(cambio.deck(Rules(decks=n), players=7)) for n in (1, 8)] == [54, 432]
    assert Game(players=12).players == 12


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules(decks=0),
        lambda: Rules(decks=9),
        lambda: Rules(values={"A": 101}),
        lambda: Rules(values={"A": -101}),
        lambda: Rules(last_round="yes"),
        lambda: Game(players=13),
        lambda: Game(hands=["AS"]),
    ],
)
def test_just_past_a_limit_is_refused(make):
    with pytest.raises(cm.SettingError):
        make()


def test_rules_cannot_be_changed_or_given_by_position():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().last_round = True
    with pytest.raises(TypeError):
        Rules(True)


def test_a_card_is_shown_with_its_suit():
    assert [shown_name(Card(name)).lower() for name in ("10H", "joker")] == ["10♥\ufe0e", "joker"]


def test_the_table_is_told_of_every_move_and_of_no_hidden_card():
    rules = Rules(draw_from_discard=True)
    game = Game(hands=["2S 3S", "4S 5S"], stock="6S 7S JS 5H AH", rules=rules, seed=1)
    played(game, "draw", "swap 0", "0: pass", "1: pass", "take", "swap 0", "0: pass", "1: pass")
    played(game, "draw", "discard", "look 0.0", "1: pass", "0: pass")
    played(game, "draw", "discard", "pass", "0: stick 0.1", "1: pass", "1: foul", "call")
    assert told(game) == [
        *[("DRAW", 0, None), ("SWAP", 0, "2S"), ("NO_STICK", 0, None), ("NO_STICK", 1, None)],
        *[("TAKE", 1, "2S"), ("SWAP", 1, "4S"), ("NO_STICK", 0, None), ("NO_STICK", 1, None)],
        *[("DRAW", 0, None), ("DISCARD", 0, "7S"), ("LOOK", 0, None)],
        *[("NO_STICK", 1, None), ("NO_STICK", 0, None)],
        *[("DRAW", 1, "JS"), ("DISCARD", 1, "JS"), ("END_POWER", 1, None)],
        *[("WRONG_STICK", 0, "3S"), ("PENALTY", 0, None), ("NO_STICK", 1, None)],
        *[("FOUL", 1, None), ("CALL", 0, None), ("TURN_OVER", 0, None)],
    ]
    assert (game.view(0).turns, game.view(0).fouls) == (4, (0, 1))


def test_the_table_is_told_of_trades_sticks_and_gifts():
    game = Game(hands=["2S 3S", "4S JH"], stock="JS", seed=1)
    played(game, "draw", "discard", "trade 0.0 1.0", "0: stick 1.1", "give 1")
    assert told(game)[2:] == [("TRADE", 0, None), ("STICK", 0, "JH"), ("GIVE", 0, None)]


def test_a_foul_is_saved_and_does_not_end_an_ordinary_game():
    game = Game(seed=1)
    for _ in range(47):  # a warning, and then the whole stock
        game.foul(1)
    assert (len(game.hand(1)), game.is_over, *map(str, game.legal_actions)) == (50, False, "call")
    game.save("fouls.json")
    assert cm.load("fouls.json").hand(1) == game.hand(1)


def test_a_foul_that_takes_the_last_card_ends_a_last_round():
    game = played(Game(seed=1, rules=Rules(last_round=True)), "call")
    for _ in range(46):
        game.foul(1)
    assert not game.is_over
    game.foul(1)
    assert game.is_over


def test_a_new_stock_is_the_old_discards_shuffled():
    game, drawn = Game(seed=1), []
    for _ in range(46 + 45):
        game.play("draw")
        drawn.append(game.view(game.to_act).drawn)
        nobody_sticks(played(game, "discard"))
    before, after = drawn[:45], drawn[46:]
    assert sorted(before) == sorted(after)
    assert after not in (before, before[::-1])
    assert [kind for kind, _, _ in told(game)].count("RESHUFFLE") == 1


def test_the_cards_are_turned_over_after_a_thousand_turns():
    game = Game(seed=1)
    for _ in range(1_000):
        played(game, "draw", "swap 0", "pass", "pass")
    assert (game.is_over, game.ending.name) == (True, "TURN_LIMIT")
