"""One property test for both games, over all player counts and options."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.games import restore
from cardmath.play import saves
from cardmath.play.game import record_of
from tests.helpers import snapshot


@st.composite
def cambio_games(draw):
    rules = cambio.Rules(
        last_round=draw(st.booleans()),
        draw_from_discard=draw(st.booleans()),
        black_king_only=draw(st.booleans()),
        caller_loses_ties=draw(st.booleans()),
        values=draw(st.sampled_from([None, {"joker": 0, "K": 10}])),
        decks=draw(st.sampled_from([None, 1, 2])),
    )
    return cambio, {"players": draw(st.integers(2, 12)), "rules": rules}


@st.composite
def five_alive_games(draw):
    players, hand_size = draw(st.integers(2, 6)), draw(st.integers(1, 10))
    deck = draw(st.none() | st.dictionaries(st.sampled_from(five_alive.Card), st.integers(0, 4)))
    if deck is not None:
        deck["4"] = deck.get("4", 0) + max(0, players * hand_size - sum(deck.values()))
    limit, lives = draw(st.integers(10, 30)), draw(st.integers(1, 5))
    rules = five_alive.Rules(deck=deck, lives=lives, hand_size=hand_size, limit=limit)
    return five_alive, {"players": players, "rules": rules}


def unseen_cards(game, seat):
    """Where each card lies that `seat` has not seen."""
    table = game._table
    if game.name == "cambio":
        lying = [card for hand in table.hands for card in hand.values()] + [game._drawn]
        spots = [(card, None) for card in lying if card and not card.seen_by >> seat & 1]
    else:
        spots = [(h, i) for s, h in enumerate(table.hands) if s != seat for i in range(len(h))]
    return spots + [(table.stock, index) for index in range(len(table.stock))]


def exchange(one, other):
    cards = [holder.card if index is None else holder[index] for holder, index in (other, one)]
    for (holder, index), card in zip((one, other), cards, strict=True):
        if index is None:
            holder.card = card
        else:
            holder[index] = card


def try_something_illegal(game, rng):
    seat = rng.randrange(game.players)
    tries = ["call", "draw", "pass", "swap 9", "stick 0.0", "trade 0.0 0.0", "give 1", "7", "bust"]
    action = rng.choice([each for each in tries if each not in game.view(seat).legal_actions])
    before = snapshot(game)
    with pytest.raises(cm.IllegalMoveError):
        game.play(action, seat=seat)
    assert snapshot(game) == before


def make_a_move(game, rng, patience):
    seat = game.to_act
    if game.name == "cambio":
        if rng.random() < 0.01:
            return game.foul(rng.randrange(game.players))
        if game.phase == "race":
            seat = rng.choice(sorted(game.view(0).racing))
    legal = game.view(seat).legal_actions
    # Pure chance would call at once and stick wrongly every time.
    calm = [a for a in legal if game.name == "cambio" and a in ("draw", "pass")]
    return game.play(rng.choice(calm if calm and rng.random() < patience else legal), seat=seat)


@settings(max_examples=120)
@given(cambio_games() | five_alive_games(), st.integers(0, 2**64), st.sampled_from([0.5, 0.95]))
def test_random_play(setup, seed, patience):
    (module, options), rng = setup, random.Random(seed)
    game = module.Game(**options, seed=seed, first=rng.randrange(options["players"]))
    deck = (
        cambio.deck(game.rules, game.players) if module is cambio else five_alive.deck(game.rules)
    )
    for _ in range(150_000):
        if game.is_over:
            break
        make_a_move(game, rng, patience)
        if rng.random() < 20 / (20 + len(game._moves)):
            assert Counter(card for pile in game._piles() for card in pile) == Counter(deck)
            try_something_illegal(game, rng)
            seat = rng.randrange(game.players)
            view, hidden = game.view(seat), unseen_cards(game, seat)
            if len(hidden) > 1:
                pair = rng.sample(hidden, 2)
                exchange(*pair)
                assert game.view(seat) == view
                exchange(*pair)
    assert game.winners
    assert (game.to_act, game.legal_actions) == (None, ())
    assert snapshot(restore(saves.from_json(saves.to_json(record_of(game))))) == snapshot(game)
