"""Rulings, options and knowledge, beyond the worked cases."""

import pytest

import cardmath as cm
from cardmath import cambio
from cardmath.cambio import Game, Rules
from cardmath.cambio.rules.cards import ONE_DECK
from tests.helpers import play_on, played

HANDS = ["AS 2S 3S 4S", "5C 5D 6C 6D"]
ALL_PASS = ("0: pass", "1: pass")


def with_stock_of(stock, hands, **options):
    """A game whose other cards are all in a third player's hand."""
    rest = list(ONE_DECK)
    for card in " ".join([stock, options.get("discards", ""), *hands]).split():
        rest.remove(card)
    return Game(hands=[*hands, rest], stock=stock, seed=1, **options)


def test_the_deal():
    game = Game(7, seed=1, first=3)
    assert (game.to_act, game.view(0).stock_size, game.view(0).top) == (3, 108 - 28, None)
    assert list(game.view(2).cards(2).values()) == [*game.hand(2)[:2], None, None]
    assert set(game.view(2).cards(0).values()) == {None}


@pytest.mark.parametrize(
    ("card", "count", "example"),
    [
        ("8H", 4, "look 0.3"),
        ("10H", 4, "look 1.0"),
        ("QH", 16, "trade 0.0 1.3"),
        ("KS", 36, "trade 1.0 1.1"),
    ],
)
def test_each_power_offers_its_own_actions(card, count, example):
    legal = played(Game(hands=HANDS, stock=card), "draw", "discard").legal_actions
    assert len(legal) == count + 1
    assert {example, "pass"} <= set(legal)


def test_a_king_looks_at_two_different_cards_at_most():
    game = played(Game(hands=HANDS, stock="KS"), "draw", "discard", "look 1.2")
    assert "look 1.2" not in game.legal_actions
    played(game, "look 0.3")
    assert {action.verb for action in game.legal_actions} == {"trade", "pass"}
    played(game, "Trade 1.2, 0.3")
    assert game.moves[-1] == "0: trade 0.3 1.2"
    assert (game.view(0).cards(0)[3], game.view(0).cards(1)[2]) == ("6C", "4S")
    assert game.view(1).cards(1)[2] is None


def test_knowledge_follows_a_card_through_a_trade_a_gift_and_a_wrong_stick():
    game = Game(hands=["AS 2S 3S", "5C JD 6C"], stock="JH 9S")
    played(game, "draw", "discard", "trade 0.0 1.0", "1: stick 0.2", "0: stick 1.1", "give 1")
    assert game.view(0).cards(1) == {0: "AS", 1: "2S", 2: None, 3: None}
    assert game.view(1).cards(0) == {0: "5C", 2: "3S"}
    assert game.view(1).cards(1) == dict.fromkeys(range(4))


def test_only_the_drawer_sees_the_drawn_card():
    views = [played(Game(hands=HANDS, stock=top), "draw").view(1) for top in ("9H", "KS")]
    assert views[0] == views[1]
    assert hash(views[0]) == hash(views[1])
    assert views[0].drawn is None


@pytest.mark.parametrize(("held", "discard"), [("KS", "KH"), ("joker", "joker")])
def test_rank_decides_a_stick(held, discard):
    game = Game(hands=["AS", f"{held} 2S"], stock=discard, rules=Rules(black_king_only=True))
    assert played(game, "draw", "discard", "1: stick 1.0").hand(1) == ["2S"]


def test_late_and_second_answers_are_too_late():
    game = played(Game(hands=[*HANDS, "5S 9S"], stock="5H"), "draw", "discard", "0: pass")
    with pytest.raises(cm.TooLateError, match="already"):
        game.play("stick 1.0", seat=0)
    played(game, "2: stick 2.0")
    with pytest.raises(cm.TooLateError, match="over"):
        game.play("stick 1.0", seat=1)


def test_the_race_order_is_fresh_and_fair():
    firsts = [
        played(Game(hands=HANDS, stock="5H", seed=s), "draw", "discard").to_act for s in range(400)
    ]
    assert 160 < sum(firsts) < 240


def test_a_new_card_takes_the_lowest_free_slot():
    game = played(Game(hands=HANDS, stock="2H 9H"), "draw", "discard", "0: stick 0.1")
    assert list(game.view(0).cards(0)) == [0, 2, 3]
    assert played(game, "0: foul", "0: foul").hand(0) == ["AS", "9H", "3S", "4S"]


def test_a_reshuffle_keeps_the_top_discard_and_the_race():
    game = with_stock_of("3H", HANDS, discards="9H")
    played(game, "draw", "discard", "1: stick 1.0")
    assert (game.hand(1)[-1], game.view(0).discards, game.phase) == ("9H", ("3H",), "race")
    played(game, "2: stick 0.0", "0: pass")
    assert len(game.hand(2)) == 44  # no card was left, so that penalty was waived
    assert game.legal_actions == ("call",)


def test_the_cards_are_turned_over_after_1000_turns():
    game = play_on(
        Game(seed=1), lambda v: next(a for a in ("draw", "discard", "pass") if a in v.legal_actions)
    )
    assert (game.ending, game.view(0).turns) == ("turn_limit", 1000)
    assert None not in game.view(0).cards(1).values()


def test_a_last_round_puts_the_caller_out_of_reach():
    game = Game(hands=[*HANDS, "9S"], stock="KS 2H", rules=Rules(last_round=True))
    played(game, "call", "draw", "discard")
    assert all(place.seat != 0 for action in game.legal_actions for place in action.places)
    played(game, "pass")
    assert game.view(0).legal_actions == ()
    played(game, "1: pass", "2: pass", "draw", "swap 0", "1: pass", "2: pass")
    assert game.winners == [2]


def test_a_last_round_with_no_card_to_draw_ends_at_once():
    assert played(with_stock_of("", HANDS, rules=Rules(last_round=True)), "call").winners == [0]


def test_a_taken_discard_must_be_swapped_in_and_everyone_knows_it():
    game = Game(hands=HANDS, stock="AH", rules=Rules(draw_from_discard=True))
    assert "take" not in game.legal_actions
    played(game, "draw", "discard", *ALL_PASS, "take")
    assert {action.verb for action in game.legal_actions} == {"swap"}
    assert played(game, "swap 3").view(0).cards(1)[3] == "AH"


def test_a_tied_caller_loses_and_other_worths_count():
    hands = ["3S", "AH 2H", "3D"]
    assert played(Game(hands=hands, rules=Rules(caller_loses_ties=True)), "call").winners == [1, 2]
    assert played(Game(hands=hands, rules=Rules(values={"A": 0})), "call").winners == [1]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("10h, as;kD", "10H AS KD"),
        ("3♥ 4♥️ 5 ♠ ♦6", "3H 4H 5S 6D"),
        ("3♥️4♣", "3H 4C"),
        ("\u200f3H\u200e \u202b10♠\u202c\u00a0JOKER\u2067", "3H 10S joker"),
        ("3 3S q", "3H 3S QS"),
        ("AS??", "AS ? ?"),
        ("red king, black K, ג'וקר", "KH KS joker"),
        (["TH", 7, None], "10H 7S ?"),
        ("['AS', '2D']", "AS 2D"),
    ],
)
def test_cards_as_people_type_them(typed, cards):
    assert repr(cambio.Position(hand=typed)) == f"<Position: {cards}>"


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Game(hands=["AS 11H", "2S"]), cm.UnknownCardError, "11h"),
        (lambda: Game(hands=["23", "2S"]), cm.UnknownCardError, "23"),
        (lambda: Game(hands=["K", "2S"]), cm.UnknownCardError, "colour"),
        (lambda: Game(hands=["AS", "as"]), cm.TooManyCardsError, "AS: 2"),
        (lambda: Game(hands=["3 3 3", "3H 3"]), cm.TooManyCardsError, "3: 5"),
        (lambda: Game(hands=["?" * 50, "?" * 5]), cm.TooManyCardsError, "55"),
        (lambda: Game(hands=["AS", ""]), cm.ImpossibleError, "Seat 1"),
        (lambda: Game(hands="AS 2S"), cm.SettingError, "list"),
        (lambda: Game(stock="AS " * 10**6), cm.SettingError, "too long"),
        (lambda: Game(3, hands=HANDS), cm.SettingError, "disagree"),
        (lambda: Game(13), cm.SettingError, "2 to 12"),
        (lambda: Game(first=2), cm.SettingError, "first"),
        (lambda: Game(rules=cm.five_alive.Rules()), cm.SettingError, "cambio.Rules"),
        (lambda: Rules(last_round="no"), cm.SettingError, "True or False"),
        (lambda: Rules(values={"5H": 0}), cm.SettingError, "suit"),
        (lambda: Game().play("jump"), cm.IllegalMoveError, "not an action"),
        (lambda: Game().play("discard"), cm.IllegalMoveError, "call, draw"),
        (lambda: Game().play("draw", seat=1), cm.IllegalMoveError, "waits for seat 0"),
        (lambda: played(Game(), "call").foul(0), cm.IllegalMoveError, "over"),
        (lambda: Game().view(-1), cm.SettingError, "seat"),
        (lambda: cambio.bot("clever"), cm.SettingError, "steady"),
        (lambda: cambio.bot("steady").choose(Game()), cm.SettingError, "game.view"),
    ],
)
def test_bad_input_names_its_cause(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_steady_uses_powers_and_sticks_and_mostly_wins_its_calls():
    games = [play_on(Game(3, seed=seed), cambio.bot("steady")) for seed in range(150)]
    kinds = {event.kind for game in games for event in game.view(0).history}
    assert {"look", "trade", "stick", "give"} <= kinds
    assert "wrong_stick" not in kinds
    called = [game for game in games if game.ending == "call"]
    assert sum(game.view(0).caller in game.winners for game in called) > 0.65 * len(games)
