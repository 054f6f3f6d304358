"""The widgets around the activities: their public members, and what they hand to Jupyter."""

import json
import sys
from types import SimpleNamespace

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath_widgets import CambioCalculator, CambioTable, Drill, Explorer
from tests.helpers import is_near, played


def send(widget, kind, **details):
    widget._receive(widget, {"type": kind, "version": widget._state["version"], **details}, [])
    while widget._state.get("working"):
        widget._receive(widget, {"type": "tick", "is_paused": True}, [])


def play(widget, *actions):
    for action in actions:
        send(widget, "play", action=action)


def test_a_table_gives_its_game_score_results_and_guesses_to_the_next_cell():
    table = CambioTable(cambio.Game(hands=["joker", "KS"], seed=7), names=["Dana"], odds="guess")
    send(table, "guess", percent=70)
    play(table, "call")
    assert (table.game.winners, table.score) == ([0], {"Dana": 1, "Maya": 0})
    assert (table.results, table.guesses) == ([(("Dana",), 7, 1)], [(0.7, True)])


def test_only_the_scene_and_the_words_are_synced():
    traits = CambioTable(seed=123456789).get_state()
    assert "123456789" not in json.dumps({k: v for k, v in traits.items() if k != "layout"})


def test_a_bot_moves_at_the_pages_tick_unless_a_sheet_is_open():
    table = CambioTable(cambio.Game(seed=3, first=1), pace=0)
    send(table, "tick", is_paused=True)
    assert (table._state["wake_in"], table.game.moves) == (0, [])
    send(table, "tick")
    assert table.game.moves == ["1: draw"]


def test_a_game_played_on_in_code_is_picked_up_and_running_that_code_again_starts_anew():
    for _ in range(2):
        table = CambioTable()
        send(table, "odds")
        table.game.play("draw")
        table.refresh()
        assert "discard" in table._state["legal"]
    assert table._state["offer"]


def test_a_calculator_gives_its_position_to_the_next_cell():
    calculator = CambioCalculator()
    send(calculator, "key", card="3")
    typed = cambio.Position(hand="3 ? ? ?", opponents=["????"])
    assert calculator.position.call().exact() == typed.call().exact()


def test_a_drill_deals_new_hidden_cards_and_keeps_a_tally():
    staged = played(cambio.Game(hands=["2H 3H ? ?", "? ?"], stock="7C"), "draw", "discard", "pass")
    drill = Drill(staged, lambda game: len(game.hand(0)) == 3, seed=1)
    play(drill, "stick 0.2", "stick 0.3")
    for _ in range(10):
        drill._receive(drill, {"type": "repeat", "times": 100, "version": 1}, [])
    send(drill, "deal")
    assert drill.trials == {"stick 0.2": 1001}
    assert is_near(drill.tally["stick 0.2"], 1 / 17)
    assert drill._state["tally"][0]["count"] == f"{drill.successes['stick 0.2']} / 1001"
    assert "stick 0.2" in drill._state["legal"]
    assert json.dumps(Drill(staged)._state) == json.dumps(Drill(staged)._state)


def test_a_drill_with_no_judge_plays_the_game_out():
    drill = Drill(five_alive.Game(hands=["skip 1", "2"], lives=[1, 1]))
    play(drill, "skip")
    assert drill.successes == drill.trials == {"skip": 1}


def test_the_other_games_game_is_refused():
    with pytest.raises(cm.SettingError, match="own kind"):
        CambioTable(five_alive.Game())


def test_an_explorer_follows_its_sliders_and_shows_a_refusal():
    explorer = Explorer(
        lambda total: five_alive.Position(total=total, opponents=[1]).bust(), total=(0, 30, 21)
    )
    assert "39/77" in explorer.output.outputs[0]["data"]["text/html"]
    explorer.controls["total"].value = 22
    assert "0 to 21" in explorer.output.outputs[0]["data"]["text/plain"]


def test_under_colab_a_table_is_shown_with_the_metadata_that_colab_needs(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    shown = []
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr("IPython.display.display", lambda _, **options: shown.append(options))
    CambioTable(seed=1)._ipython_display_()
    (metadata,) = shown[0]["metadata"].values()
    assert metadata == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
