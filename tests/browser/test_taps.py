"""What happens between two scenes: the curtain's every frame, and taps that are early or late."""

import pytest
from playwright.sync_api import expect

from cardmath import cambio, five_alive
from cardmath_widgets import CambioCalculator, CambioTable, FiveAliveCalculator, FiveAliveTable
from tests.browser.barriers import serious_faults
from tests.browser.driving import play, press, table_of

WATCH_FRAMES = """table => {
    window.frames_seen = [];
    const note = () => frames_seen.push(table.outerHTML);
    new MutationObserver(note).observe(
        table, { subtree: true, childList: true, attributes: true, characterData: true });
    (function everyFrame() { note(); requestAnimationFrame(everyFrame); })();
}"""
PRIVATE = """table => [
    ...[...table.querySelectorAll('.cm-figure, .cm-mine .cm-spot:has(.cm-face)')]
        .map(node => `aria-label="${node.ariaLabel}"`),
    ...[...table.querySelectorAll('.cm-hint p:not(.cm-fine)')].map(node => node.innerHTML),
]"""
HOLD_KERNEL = "() => { window.kernelIsFree = new Promise(done => (window.freeKernel = done)); }"
# The page's long timers wait for `runTimers`, so a busy machine cannot make a tap late.
HOLD_TIMERS = """() => {
    const usual = setTimeout, held = [];
    window.setTimeout = (act, wait) =>
        (wait >= 300 && wait < 1000 ? held.push(act) && 0 : usual(act, wait));
    window.runTimers = () => held.splice(0).forEach(act => act());
}"""


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def under(page, point):
    return page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent", point
    )


def is_answered(table):
    """Wait for Python to deal with all that has been sent, by sending one more press."""
    table.get_by_label("Options").dispatch_event("click")
    before = table.get_attribute("data-version")
    table.get_by_role("combobox").select_option("hide")
    expect(table).not_to_have_attribute("data-version", before)
    table.press("Escape")


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_no_frame_after_the_curtain_holds_anything_of_the_first_players(pages, name):
    people = {"bots": ["human"] * 2, "names": ["Ann", "Bob"]}
    if name == "cambio":
        widget = CambioTable(cambio.Game(hands=["AS 2S 3S 4S", "QC JD 6C 6D"], seed=1), **people)
    else:
        widget = FiveAliveTable(five_alive.Game(hands=["1 2 bomb", "4 5 6"], seed=1), **people)
    page = pages.open(widget)
    table, fresh_odds = table_of(page), page.locator(".cm-odds:not(.cm-stale) .cm-figure").first
    press(table, ".cm-curtain button")
    expect(fresh_odds).to_be_visible()
    if name == "five_alive":
        table.get_by_label("Hint").click()
        expect(table.locator(".cm-hint .cm-option").first).to_be_visible()
    anns = table.evaluate(PRIVATE)
    press(table, '[data-action="1"]' if name == "five_alive" else ".cm-buttons .cm-strong")
    table.evaluate(WATCH_FRAMES)
    press(table, ".cm-curtain button")
    expect(fresh_odds).to_be_visible()
    only_anns = set(anns) - set(table.evaluate(PRIVATE))
    frames = set(page.evaluate("frames_seen"))
    assert len(only_anns) > 4
    assert len(frames) > 2
    assert {each for each in only_anns if any(each in frame for frame in frames)} == set()


def test_between_my_moves_the_last_odds_stay_and_say_that_they_are_old(pages, monkeypatch):
    widget = CambioTable(cambio.Game(seed=1))
    table = table_of(pages.open(widget))
    figures = table.locator(".cm-figure")
    expect(figures.first).to_be_enabled()
    before = figures.all_inner_texts()
    monkeypatch.setattr(widget._activity, "on_odds", lambda press: None)  # the new ones never come
    play(table, "draw")
    assert figures.all_inner_texts() == before
    assert "Not yet updated" in table.locator(".cm-odds .cm-heading").inner_text()
    expect(figures.first).to_be_disabled()
    assert serious_faults(table.page) == []


def race_before_my_turn(pages, **options):
    """Maya has discarded. The race ends when the test moves the game on, and I am next."""
    game = cambio.Game(hands=["KS QS", "AC 2D"], stock="5H", first=1, seed=1)
    for move in ("1: draw", "1: discard", "1: pass"):
        game.replay(move)
    page = pages.open(CambioTable(game), **options)
    page.evaluate(HOLD_TIMERS)
    return game, page, table_of(page)


def end_race(game, table):
    game.play("pass", seat=0)
    table.get_by_label("Hint").dispatch_event("click")  # any message brings the new scene
    expect(table.locator("[data-action=call]")).to_be_attached()


@pytest.mark.parametrize("is_held", [False, True])
def test_a_tap_on_dont_stick_as_the_race_ends_does_nothing(pages, is_held):
    game, page, table = race_before_my_turn(pages)
    point = centre(table.locator("[data-action=pass]"))
    page.mouse.move(*point)
    end_race(game, table)
    assert under(page, point) == "Call Cambio"
    page.mouse.down()
    if is_held:
        page.evaluate("runTimers()")
    page.mouse.up()
    is_answered(table)
    assert not game.is_over
    page.evaluate("runTimers()")
    play(table, "call")
    assert game.is_over


def test_a_second_tap_on_call_does_not_deal_again(pages):
    game, page, table = race_before_my_turn(pages, has_touch=True)
    end_race(game, table)
    page.evaluate("runTimers()")
    play(table, "call")
    again = table.get_by_role("button", name="Play again")
    page.touchscreen.tap(*centre(again))
    is_answered(table)
    expect(table).to_have_attribute("data-over", "true")


def test_quick_play_loses_no_tap(pages):
    game = cambio.Game(hands=["5S QS", "AC 2D"], stock="5H", seed=1)
    page = pages.open(CambioTable(game, pace=10))
    page.evaluate(HOLD_TIMERS)
    for action in ("draw", "discard", "stick 0.0"):
        page.mouse.click(*centre(page.locator(f'[data-action="{action}"]')))
    expect(page.locator(".cm-log")).to_contain_text("You stuck")


def test_a_foul_is_named_and_takes_a_second_tap(pages):
    game = cambio.Game(seed=1)
    table = table_of(pages.open(CambioTable(game)))
    table.get_by_role("button", name="Report a foul").click()
    maya = table.get_by_role("dialog").get_by_role("button", name="Maya")
    expect(maya).to_be_visible()
    assert game.moves == []
    press(table, maya)
    assert game.moves == ["1: foul"]


CAMBIO_TAPS = [
    "J",
    "discards",
    "0.0",
    "1.1",
    "1.2",
    "5",
    "Stick: \u2068You\u2069",
    "0.2",
    "5",
    "3",
    "0.3",
    "9",
]
CAMBIO_MOVES = [
    (0, "draw", "J"),
    (0, "discard"),
    (0, "trade 0.0 1.1"),
    (1, "swap 2", "5"),
    (0, "stick 0.2", "5"),
    (0, "draw", "3"),
    (0, "swap 3", "9"),
]
FIVE_ALIVE_TAPS = ["1 0", "4", "2 0", "5", "bomb 0", "No", "6"]
FIVE_ALIVE_MOVES = [
    (0, "1"),
    (1, "play", "4"),
    (0, "2"),
    (1, "play", "5"),
    (0, "bomb", "no"),
    (1, "play", "6"),
]


@pytest.mark.parametrize("speed", ["a little behind", "not answering"])
@pytest.mark.parametrize(
    ("kind", "hand", "taps", "moves"),
    [
        (CambioCalculator, [], CAMBIO_TAPS, CAMBIO_MOVES),
        (FiveAliveCalculator, ["1", "2", "bomb", "3"], FIVE_ALIVE_TAPS, FIVE_ALIVE_MOVES),
    ],
)
def test_a_calculator_counts_keypad_and_table_taps_in_order(pages, kind, hand, taps, moves, speed):
    widget = kind()
    page = pages.open(widget, delay=100, has_touch=True, reduced_motion="reduce")
    root = page.locator(".cm-root")
    for card in hand:
        press(root, f'[data-card="{card}"]')
    press(root, ".cm-buttons .cm-strong")
    if speed == "not answering":
        page.evaluate(HOLD_KERNEL)
    for count, tap in enumerate(taps, 1):
        named = root.get_by_role("button", name=tap, exact=True)
        control = root.locator(f'[data-card="{tap}"], [data-anchor="{tap}"]').or_(named)
        control.dispatch_event("click", {"detail": count})  # as a phone counts quick taps
        page.wait_for_timeout(300 if speed == "a little behind" else 0)
    page.evaluate("window.freeKernel?.()")
    expect(root).to_have_attribute("data-version", str(2 + len(hand) + len(taps)))
    counted = widget._activity.situation.now.moves
    assert [(move.seat, move.action, *move.answers) for move in counted] == moves


def test_a_refusal_can_be_closed_and_the_next_one_shows(pages):
    root = pages.open(FiveAliveCalculator()).locator(".cm-root")
    press(root, '[data-card="7"]')
    for _ in range(2):
        root.locator('[data-card="7"]').dispatch_event("click")
        expect(root.get_by_role("alert")).to_contain_text("No 7")
        root.get_by_role("alert").get_by_label("Close").click()
        expect(root.get_by_role("alert")).to_have_count(0)


def test_a_refused_set_up_leaves_no_banner_once_it_is_closed(pages):
    table = table_of(pages.open(CambioTable()))
    table.get_by_label("New game").click()
    table.get_by_label("Seed").fill("abc")
    table.locator("[data-start]").click()
    expect(table.get_by_role("alert")).to_contain_text("The seed must")
    table.press("Escape")
    expect(table.locator(".cm-sheet, .cm-banner")).to_have_count(0)
