"""The yardstick in `benchmarks/rival` must itself be fair."""

import numpy as np
import pytest

import cardmath as cm

pytest.importorskip("numba")

from benchmarks.rival import measures, player


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [("cambio", 2, 60), ("cambio", 3, 60), ("five_alive", 2, 6), ("five_alive", 4, 2)],
)
def test_the_bot_sees_in_a_view_all_that_its_compiled_self_sees(name, players, games):
    """So the compiled one, whose table holds every card, uses nothing that is hidden."""
    rival, bot, one = player.game_of(name), player.bot(name), np.arange(1)
    for seed in range(games):
        game, table = getattr(cm, name).Game(players, seed=seed), rival.empty_table(players)
        rival.deal(table, one, np.array([seed], np.uint64))
        by_itself = player.play_out(name, table.copy())
        while not game.is_over:
            view = game.view(game.to_act)
            compiled = player.decisions(rival, table, one)
            from_view = player.decisions(rival, rival.table_of(view), one)
            assert all(map(np.array_equal, compiled, from_view))
            game.play(action := bot(view))
            rival.play(table[0], rival.move_for(action, view.seat))
        assert by_itself["winners"][0] == sum(1 << seat for seat in game.winners)


def test_playouts_of_a_call_agree_with_the_exact_chance():
    view = cm.cambio.Game(hands=["4S 6H ? ?", "? ? ? ?"], seed=1).view(0)
    call = view.position().call()
    exact = float(call.chance("win").exact() + call.chance("tie").exact() / 2)
    wins = measures.opening_wins(view, [cm.cambio.Action("call")], 10_000, seed=1)
    assert wins.mean() == pytest.approx(exact, abs=0.015)
