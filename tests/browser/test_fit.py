"""The whole table fits a phone in every phase of a game, and nothing on it jumps."""

import random

import pytest
from playwright.sync_api import expect

from cardmath import cambio, five_alive
from cardmath_widgets import CambioTable, FiveAliveTable
from tests.browser.barriers import serious_faults
from tests.browser.driving import PLAY_IF_OFFERED, offered, play, press, table_of
from tests.browser.fitting import misfits

PHONE = {"width": 390, "height": 680, "reduced_motion": "reduce", "has_touch": True}
HEADER = "main { padding-top: 44px; }"  # the site and the room each have one
LONG_NAMES = [f"{name} Wolfeschlegelstein" for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]
PLACES = """table => JSON.stringify([
    table, ...table.querySelectorAll('.cm-seat, .cm-pile > :first-child, .cm-buttons, [data-tab]'),
].map(node => node.getBoundingClientRect()))"""
SMALLEST = """table => Math.min(...[...table.querySelectorAll('button')].flatMap(
    node => [node.offsetWidth, node.offsetHeight]))"""


def on_a_phone(pages, widget):
    page = pages.open(widget, **PHONE)
    page.add_style_tag(content=HEADER)
    return table_of(page)


def play_and_watch(table, choose):
    """Play to the end, and then step back through the replay."""
    places = table.evaluate(PLACES)
    assert table.evaluate(SMALLEST) >= 44

    def check():
        assert misfits(table) == []
        assert table.evaluate(PLACES) == places

    turn = 0
    while actions := offered(table):
        check()
        table.evaluate(PLAY_IF_OFFERED, choose(actions, turn))
        turn += 1
    check()
    press(table, ".cm-bar .cm-tool >> nth=2")
    press(table, ".cm-stepper button")
    check()
    return turn


@pytest.mark.parametrize(
    ("players", "language"), [(2, "he"), (3, "en"), (4, "he"), (5, "en"), (6, "he")]
)
def test_a_game_of_cambio_full_of_penalty_cards(pages, players, language):
    def choose(actions, turn):
        liked = ["stick 0.2"] * (turn < 12) + ["call"] * (turn > 20) + ["pass", "draw", "discard"]
        return next((action for action in liked if action in actions), actions[0])

    game = cambio.Game(players, seed=players)
    widget = CambioTable(game, pace=0, names=LONG_NAMES[:players], language=language)
    assert play_and_watch(on_a_phone(pages, widget), choose) > 4
    assert len(game.view(0).cards(0)) > 4


@pytest.mark.parametrize(
    ("players", "language"), [(2, "en"), (3, "he"), (4, "en"), (5, "he"), (6, "en")]
)
def test_a_game_of_five_alive(pages, players, language):
    dice = random.Random(players)
    game = five_alive.Game(
        players, seed=players, rules=five_alive.Rules(lives=2 if players < 4 else 1)
    )
    widget = FiveAliveTable(game, pace=0, names=LONG_NAMES[:players], language=language)
    assert play_and_watch(on_a_phone(pages, widget), lambda actions, _: dice.choice(actions)) > 4


def test_six_people_with_huge_hands_at_one_screen(pages):
    game = cambio.Game(hands=["? " * size for size in (11, 13, 5, 9, 4, 6)], stock="2H", seed=1)
    table = on_a_phone(pages, CambioTable(game, bots=["human"] * 6, names=LONG_NAMES))
    for control in (".cm-curtain button", ".cm-buttons .cm-strong") * 6 + (".cm-curtain button",):
        expect(table.locator(control)).to_be_in_viewport(ratio=1)
        assert misfits(table) == []
        press(table, control)
    play(table, "draw", "discard")
    table.locator('[data-anchor="1.12"]').click()
    expect(table.locator(".cm-chooser button")).to_have_count(6)
    assert misfits(table) == []
    press(table, ".cm-chooser button >> nth=5")
    expect(table.locator(".cm-latest")).to_contain_text("Flo")


def test_a_huge_hand_lies_in_stacks(pages):
    game = five_alive.Game(2, seed=1, rules=five_alive.Rules(hand_size=38))
    table = on_a_phone(pages, FiveAliveTable(game))
    assert misfits(table) == []
    assert sorted(offered(table)) == sorted(game.view(0).legal_actions)
    zeros = game.view(0).hand.count(five_alive.Card.ZERO)
    expect(table.locator('[data-action="0"] .cm-mark')).to_have_text(f"×{zeros}")


def test_the_odds_and_the_log_are_one_tap_away_and_cost_nothing_until_then(pages):
    game = cambio.Game(hands=["AS QS", "9C 6D"], stock="2H", seed=1)
    table = on_a_phone(pages, CambioTable(game))
    play(table, "draw")
    table.get_by_role("button", name="Log").tap()
    expect(table.locator(".cm-log li").first).to_be_in_viewport()
    expect(table.locator(".cm-odds")).to_have_count(0)
    assert "Points shed" not in "".join(table.page.sent)
    table.get_by_role("button", name="Odds").tap()
    expect(table.locator(".cm-figure.cm-ready").first).to_be_in_viewport()
    assert "Points shed" in "".join(table.page.sent)
    assert misfits(table) == []
    assert serious_faults(table.page) == []
    for _ in range(2):
        table.get_by_role("button", name="Close").tap()
        table.get_by_label("Hint").tap()
        expect(table.locator(".cm-hint .cm-option").first).to_be_in_viewport()
    play(table, "swap 1")  # your own cards can still be played, which closes the tab
    expect(table.locator(".cm-side")).to_have_count(0)


def test_a_table_follows_the_width_of_its_box_and_is_centred_on_a_laptop(pages):
    page = pages.open(CambioTable(players=6), width=1800, height=720, reduced_motion="reduce")
    table = table_of(page)

    def middle(part):
        box = part.bounding_box()
        return round(box["x"] + box["width"] / 2)

    assert middle(table) == 900
    assert middle(table.locator(".cm-mine .cm-slots")) == middle(table.locator(".cm-felt"))
    expect(table.locator(".cm-figure").first).to_be_in_viewport()
    assert misfits(table) == []
    page.add_style_tag(content="main { width: 320px; }")
    expect(table.locator(".cm-side")).to_have_count(0)
    assert misfits(table) == []
