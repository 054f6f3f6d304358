"""A past mistake is solved by tapping the felt of a phone, and the game is still there after it."""

from playwright.sync_api import expect

from cardmath import cambio
from cardmath_widgets import CambioTable
from tests.browser.barriers import serious_faults
from tests.browser.driving import play, press, table_of
from tests.browser.fitting import misfits
from tests.browser.test_tables import MISFITS, PHONE


def test_a_puzzle_is_played_on_the_felt_and_leaves_the_game_as_it_was(pages, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lost = CambioTable(cambio.Game(hands=["KS QS", "AC 2D"], seed=1), autosave=True)
    lost.game.play("call")
    lost.refresh()
    widget = CambioTable(seed=2)
    table = table_of(pages.open(widget, **PHONE))
    play(table, "draw")
    table.get_by_role("button", name="Odds").click()
    press(table, table.get_by_role("button", name="Practise my mistakes"))
    expect(table).to_contain_text("Puzzle 1 of 1")
    expect(table.locator(".cm-mine")).to_be_in_viewport()
    play(table, "call")
    expect(table.locator(".cm-hint")).to_contain_text("played in the game")
    expect(table.locator(".cm-advised")).to_have_attribute("data-action", "draw")
    assert table.evaluate(MISFITS) == []
    assert misfits(table) == []
    assert serious_faults(table.page) == []
    table.get_by_role("button", name="Close").click()
    play(table, "draw")
    expect(table.locator(".cm-hint")).to_be_in_viewport()  # a second try has its verdict too
    press(table, table.get_by_role("button", name="Back to the game"))
    play(table, "swap 0")
    assert widget.game.moves[:2] == ["0: draw", "0: swap 0"]
