"""A call, a bust, a bomb and a win are each shown once, and never hold a press up."""

import pytest
from playwright.sync_api import expect

from cardmath import cambio, five_alive
from cardmath_widgets import CambioTable, Drill, FiveAliveTable
from tests.browser.driving import play, press, table_of

SHOWN = """table => [
    table.querySelectorAll('.cm-slots .cm-face').length,
    (table.querySelector('.cm-stamp') ?? table.querySelector('.cm-prompt strong')).textContent,
    table.querySelectorAll('.cm-winner').length,
]"""
# The moments' timers wait for `nextMoment`, so that a busy machine cannot miss one.
HOLD_MOMENTS = """() => {
    const usual = setTimeout, clear = clearTimeout, held = new Map();
    let count = 0;
    window.setTimeout = (act, wait) =>
        (/goTo/.test(act) ? held.set(--count, act) && count : usual(act, wait));
    window.clearTimeout = (id) => held.delete(id) || clear(id);
    window.nextMoment = () => [...held.values()].map((act) => act()).length;
}"""


def with_held_moments(pages, widget, **options):
    page = pages.open(widget, **options)
    page.evaluate(HOLD_MOMENTS)
    return table_of(page)


def called(pages, **options):
    widget = CambioTable(cambio.Game(hands=["2S joker", "9C 6D"], seed=1))
    table = with_held_moments(pages, widget, **options)
    play(table, "call")
    return widget, table


def all_shown(table):
    shown = [table.evaluate(SHOWN)]
    while table.page.evaluate("nextMoment()"):
        shown.append(table.evaluate(SHOWN))
    return [
        (faces, text.replace("\u2068", "").replace("\u2069", ""), won) for faces, text, won in shown
    ]


ENDING = [(4, "You won!", 1), (4, "You won! The lowest sum wins.", 1)]
COUNTING = [(1, "2", 0), (2, "2 − 1 = 1", 0), (3, "9", 0), (4, "9 + 6 = 15", 0)]


@pytest.mark.parametrize(
    ("motion", "expected"),
    [
        ("no-preference", [(0, "Cambio!", 0), *COUNTING, *ENDING]),
        ("reduce", [(4, "Cambio!", 1), *ENDING]),
    ],
)
def test_a_call_turns_the_cards_over_and_adds_them_up_once(pages, motion, expected):
    widget, table = called(pages, reduced_motion=motion)
    assert all_shown(table) == expected
    assert table_of(pages.open(widget)).evaluate(SHOWN) == list(ENDING[1])  # as after a reload
    table.get_by_label("Options").click()
    table.get_by_role("combobox").select_option("hide")
    table.press("Escape")
    press(table, table.get_by_role("button", name="Review"))
    press(table, table.get_by_role("button", name="Back to the game"))
    assert all_shown(table) == ENDING[1:]


def test_repeating_a_drill_does_not_turn_its_cards_over_again(pages):
    table = with_held_moments(pages, Drill(cambio.Game(hands=["2S ?", "? ?"]), seed=1))
    play(table, "call")
    assert len(all_shown(table)) == 7
    table.locator('[data-repeat="10"]').click()
    expect(table.locator(".cm-toast")).to_contain_text("of 10")
    assert len(all_shown(table)) == 1


def test_a_tap_skips_the_count_and_a_press_during_it_counts(pages):
    _, table = called(pages)
    table.locator(".cm-middle").click()
    assert table.evaluate(SHOWN) == list(ENDING[0])
    _, table = called(pages)
    press(table, table.get_by_role("button", name="Play again"))
    expect(table).to_have_attribute("data-over", "false")
    expect(table.locator(".cm-stamp")).to_have_count(0)
    expect(table.locator(".cm-mine .cm-face")).to_have_count(2)


@pytest.mark.parametrize(
    ("hand", "action", "word", "hit"),
    [("7 6", "bust", "Bust!", "You"), ("bomb 6 5", "bomb", "Bomb!", "Maya")],
)
def test_a_lost_life_is_shown_while_play_goes_on_under_it(pages, hand, action, word, hit):
    game = five_alive.Game(hands=[hand, "1 2 3"], total=20, seed=1)
    table = with_held_moments(pages, FiveAliveTable(game, pace=0))
    play(table, action)
    play(table, "6")
    expect(table.locator(".cm-stamp")).to_have_text(word)
    expect(table.locator(".cm-seat:has(.cm-hit) .cm-name")).to_have_text(hit)
