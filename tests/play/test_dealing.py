"""A game that is dealt from a view or a position fits it, and is a game like any other."""

import copy
import json
import random
from collections import Counter
from itertools import chain

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.errors import CardmathError, ImpossibleError, SaveFileError

STORMY = {"0": 5, "3": 6, "7": 8, "+1": 4, "+2": 4, "redeal": 3, "bomb": 2, "reverse": 2, "=21": 3}
HOUSE = cambio.Rules(last_round=True, draw_from_discard=True, values={"joker": 0})
GAMES = {
    "cambio": lambda: cambio.Game(3, seed=2, first=1, rules=HOUSE),
    "cambio, reshuffled": lambda: cambio.Game(6, seed=3),
    "five_alive": lambda: five_alive.Game(4, seed=5, rules=five_alive.Rules(lives=2)),
    "five_alive, mixed often": lambda: five_alive.Game(
        4, seed=8, rules=five_alive.Rules(deck=STORMY, lives=2, hand_size=5)
    ),
}


def step(game, rng, calls_after=260):
    actions = [a for a in game.legal_actions if a != "call" or len(game.moves) > calls_after]
    is_racing = game.name == "cambio" and game.phase == "race"
    game.play("pass" if is_racing and rng.random() < 0.9 else rng.choice(actions or ["call"]))


def moments(game, every):
    """The game at some of its decisions, with a seat, and at its end."""
    rng = random.Random(1)
    while not game.is_over:
        if len(game.moves) % every == 0:
            yield game, rng.randrange(game.players)
        step(game, rng)
    yield game, 0


def is_near(hits, deals, chance, slack=0.0):
    return abs(hits / deals - chance) <= 4 * (chance * (1 - chance) / deals) ** 0.5 + slack


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_shows_its_seat_the_same_view_at_any_decision(name):
    for game, seat in moments(GAMES[name](), every=11):
        view = game.view(seat)
        dealt = view.deal(seed=1)
        assert dealt.view(seat) == view
        assert Counter(chain(*dealt._piles())) == Counter(chain(*game._piles()))
        other = dealt.view((seat + 1) % game.players)
        if name != "five_alive, mixed often":
            assert other.deal(seed=2).view(other.seat) == other
        if game.name == "cambio":
            real = game.view(other.seat)
            assert [bool(s.card) for s in other.slots] == [bool(s.card) for s in real.slots]
            assert other.legal_actions == real.legal_actions


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_a_dealt_game_is_saved_copied_and_rewound_like_any_other(name, tmp_path):
    game, rng = GAMES[name](), random.Random(2)
    for _ in range(45):
        step(game, rng)
    dealt = game.view(1).reading().deal(seed=7)
    twin = copy.copy(dealt)
    while not dealt.is_over:
        step(dealt, rng, calls_after=20)
    dealt.save(tmp_path / "game.json")
    loaded = cm.load(tmp_path / "game.json")
    for seat in range(game.players):
        assert loaded.view(seat) == dealt.view(seat)
        assert loaded.rewound(0).view(seat) == twin.view(seat)
    assert twin.view(1) == game.view(1)

    saved = json.loads((tmp_path / "game.json").read_text())
    for unseen in ("", ["7 7"] * game.players, 5):
        saved["setup"]["unseen"] = unseen
        (tmp_path / "bad.json").write_text(json.dumps(saved))
        with pytest.raises(SaveFileError):
            cm.load(tmp_path / "bad.json")


def test_a_dealt_game_can_be_reviewed():
    game = cambio.Position(hand="AH 2C 3D KH", opponents=["? ? ? ?"]).deal(seed=1)
    game.play("call")
    assert [decision.played for decision in cm.review(game, progress=False).decisions] == ["call"]


def test_a_deal_does_not_depend_on_the_real_hidden_cards():
    one = cambio.Game(hands=["3C 4D AS AH", "KS KC QS QH"], seed=1)
    other = cambio.Game(hands=["3C 4D 9S 9H", "2S 2C 5S 5H"], seed=2)
    assert one.view(0).deal(seed=5)._piles() == other.view(0).deal(seed=5)._piles()
    assert one.view(0).deal(seed=5)._piles() != one.view(0).deal(seed=6)._piles()


def test_after_a_reshuffle_the_stock_holds_only_what_was_shuffled():
    game, rng = cambio.Game(6, seed=3), random.Random(1)
    while not any(event.kind == "reshuffle" for event in game.view(0).history):
        step(game, rng, calls_after=10_000)
    shuffled = next(e.cards for e in game.view(0).history if e.kind == "reshuffle")
    for seed in range(20):
        assert Counter(game.view(0).deal(seed)._table.stock) <= Counter(shuffled)


def test_cambio_deals_follow_counting_or_the_reading():
    position = cambio.Position(hand="3H 4D ? ?", opponents=["? ? ? ?"], turns=6, kept={1: [2, 3]})
    counted = float(position.call().chance("win").exact())
    read = position.reading().call().chance("win").sample(40_000, seed=1).value
    assert counted - read > 0.2
    for beliefs, chance in ((position, counted), (position.reading(), read)):
        sums = [beliefs.deal(seed).sums() for seed in range(1_000)]
        assert is_near(sum(mine < theirs for mine, theirs in sums), 1_000, chance, 0.01)


def test_five_alive_deals_keep_to_the_proofs_and_are_otherwise_even():
    position = five_alive.Position(hand="0 1", opponents=[2, 9], busts={1: 17}, bombed=[2])
    games = [position.deal(seed) for seed in range(1_000)]
    assert {card for game in games for card in game.hand(1)} == {"5", "6", "7"}
    assert not any("0" in game.hand(2) for game in games)
    # Two of the seven cards that are over 4, and one of those is the 7.
    assert is_near(sum("7" in game.hand(1) for game in games), 1_000, 2 / 7)


def test_a_bust_holds_only_for_the_cards_that_were_then_in_the_hand():
    game = five_alive.Game(hands=["+1 1 2", "6 5"], total=20, first=1, seed=1)
    for action in ("bust", "+1"):
        game.play(action)
    hands = [game.view(0).deal(seed).hand(1) for seed in range(600)]
    assert all(sum((card.number or 0) > 1 for card in hand) >= 2 for hand in hands)
    # The third card is any of the other 72, of which 29 are wild: I have played one of the 30.
    assert sum(n for card, n in game.rules.deck.items() if card.is_wild) == 30
    assert is_near(sum(any(card.is_wild for card in hand) for hand in hands), 600, 29 / 72)


@pytest.mark.parametrize("plays", [["1", "+2", "3"], ["1", "redeal"]])
def test_five_alive_deals_agree_with_the_exact_count(plays):
    game = five_alive.Game(hands=["1 3 7 6", "+2 redeal 4"], seed=1)
    for action in plays:
        game.play(action)
    view = game.view(0)
    chance = float(view.position().bomb()[1].exact())
    assert is_near(sum("0" not in view.deal(s).hand(1) for s in range(1_000)), 1_000, chance, 0.01)


def test_a_game_from_a_typed_position_remembers_what_was_typed():
    cards = cambio.Position(
        hand="3H 4D ? ?", opponents=["? 9C ? ?"], seen="5H", turns=4, kept=[[2]]
    )
    numbers = five_alive.Position(total=9, hand="0 7", opponents=[2, 4], busts={1: 18}, turns=3)
    for position in (cards, numbers):
        assert position.deal(seed=1).view(0).position() == position
    game = numbers.deal(seed=1)
    game.play("0")
    assert game.view(0).reading().bust(1, 18).exact() == 1
    assert game.view(2).reading().bust(1, 18).exact() == 1


def test_the_typed_turns_still_count_once_cambio_goes_on():
    position = cambio.Position(hand="3H 4D ? ?", opponents=["? ? ? ?"], turns=8, kept=[[2, 3]])
    game = position.deal(seed=1)
    game.play("draw")
    before, after = (
        each.reading().hand_value(1).sample(seed=1).mean.value for each in (position, game.view(0))
    )
    assert abs(before - after) < 1
    assert after < position.hand_value(1).exact().mean - 5


def test_a_discard_that_is_not_said_to_be_on_top_cannot_be_taken():
    typed = {"hand": "3H ?", "opponents": ["? ?"], "rules": cambio.Rules(draw_from_discard=True)}
    assert "take" not in cambio.Position(seen="AS", **typed).deal(seed=1).legal_actions
    assert "take" in cambio.Position(top="AS", **typed).deal(seed=1).legal_actions


def test_a_position_with_nothing_to_play_deals_no_game():
    with pytest.raises(ImpossibleError, match="Nothing is left"):
        cambio.Position(hand="3H", opponents=["?"], caller=1).deal()
    for position in (cambio.Position(hand="3H"), five_alive.Position(opponents=[3])):
        with pytest.raises(CardmathError):
            position.deal()
    text = cambio.Game(seed=1).view(0).position().text
    with pytest.raises(CardmathError, match="its own cards"):
        cambio.Game(3, position=text)


def test_a_view_that_few_deals_fit_is_dealt_from_a_larger_sample():
    game = five_alive.Game(6, seed=207, rules=five_alive.Rules(limit=10))
    steady = five_alive.bot("steady")
    for _ in range(79):
        game.play(steady(game.view(game.to_act)))
    view = game.view(5)
    assert view.deal(0).view(5) == view
