"""The learnt players: what they see, how they are kept, and that they can be taught again."""

import random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from benchmarks.self_play import tables, teaching
from cardmath import cambio, five_alive
from cardmath.cambio.kernel import hunches, playouts, rules, setup, state
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.players.playouts import hunch_of
from cardmath.games import GAMES
from cardmath.play.kernels.running import Runner, runner_for
from cardmath.play.kernels.streams import RANDOM
from cardmath.play.kernels.weights import weights_file
from cardmath.play.search.playouts import Effort
from tests.play.test_random_play import cambio_games, five_alive_games


def playouts_of(game, runner=runner_for, deals=6):
    coaching = GAMES[game.name].coaching()
    study = coaching.study(game.view(game.to_act))
    return study.playouts(Effort(runner(coaching.kernel), seed=1, deals=deals))


def test_the_weights_are_small():
    files = (weights_file(spec.coaching().kernel) for spec in GAMES.values())
    assert sum(file.stat().st_size for file in files) < 300_000


@settings(max_examples=20)
@given(cambio_games() | five_alive_games(), st.integers(0, 2**32))
def test_an_opinion_is_the_same_on_every_deal_and_on_both_engines(setup, seed):
    """The plain engine also checks each index, which the compiled one does not."""
    module, options = setup
    game, dice = module.Game(**options, seed=seed), random.Random(seed)
    bots = [module.bot(name, seed) for name in ("steady", "steady", "random")]
    while not game.is_over and len(game.moves) < 80:
        if dice.random() < 0.1:
            compiled, plain = playouts_of(game), playouts_of(game, Runner)
            moves = [compiled.move_for(action) for action in game.legal_actions[:20]]
            blind = compiled._run("value_at_once", moves, 0, compiled._any_deal())
            for deal in compiled._dealt.rows[compiled._dealt.weights > 0]:
                assert (compiled._run("value_at_once", moves, 0, deal[None]) == blind).all()
            slow = plain._run("value_at_once", moves, 0, plain._any_deal())
            assert slow == pytest.approx(blind, rel=1e-3, abs=1e-3)
        game.play(dice.choice(bots)(game.view(game.to_act)))


def test_a_cambio_view_gives_the_hunches_that_the_kernel_would_have_noted():
    seen = 0
    for seed in range(12):
        game, steady = cambio.Game(3, seed=seed), cambio.bot("steady")
        s = playouts_of(game, Runner)._state
        kinds = [setup.kind_of(card) for seat in range(3) for card in game.hand(seat)]
        playouts.lay_out(s, [0] * state.KINDS + kinds + [0] * 3)
        s.stock, s.shuffles_late = [setup.kind_of(card) for card in game._table.stock], 0
        s.stock_size = len(s.stock)
        while not game.is_over and s.stock_size:
            view = game.view(seat := game.to_act)
            reading = Reading(view.position()._knowledge)
            for slot in view.slots:
                noted = s.table[setup.place_of(slot.place)] >> state.HUNCH_BIT
                assert hunch_of(slot, reading) == noted
                seen += noted > 0
            game.play(action := steady(view))
            hunches.play_in_sight(s, seat, setup.move_for(action, seat))
            assert s.winners or rules.can_draw(s)
    assert seen > 100


def test_a_bust_tells_the_five_alive_player_what_a_hand_lacks():
    game = five_alive.Game(hands=["2 3 pass", "5 6"], total=16, seed=1)
    game.play("2")
    game.play("bust")
    s = playouts_of(game)._state
    assert list(s.first_bust_under[:2]) == [0, 4]


def test_a_short_teaching_beats_a_random_player(monkeypatch):
    monkeypatch.setattr(teaching, "TABLES", 16)
    game, usual = tables.FIVE_ALIVE, five_alive.Rules()
    untaught, taught = (teaching.teach(game, steps, seed=1) for steps in (0, 200))
    before, after = (teaching.win_rate(game, w, RANDOM, usual, 2, 500) for w in (untaught, taught))
    assert after > max(before + 0.1, 0.8)
    again = (teaching.teach(game, 3, seed=1) for _ in range(2))
    assert all(map(np.array_equal, *(weights.values() for weights in again)))
