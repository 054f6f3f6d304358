"""What only a real page can show: keys, clicks, sizes, contrast and a kernel that goes away.

A test takes `lab` only if it is about JupyterLab. The others take `pages`, which is far quicker.
"""

import pytest
from playwright.sync_api import expect

from cardmath import cambio, five_alive
from cardmath_widgets import CambioTable, FiveAliveCalculator, FiveAliveTable
from tests.browser.barriers import serious_faults
from tests.browser.driving import (
    command,
    offered,
    play,
    play_to_the_end,
    press,
    table_of,
    wait_for_kernel,
)
from tests.browser.test_lab import IMPORTS

PHONE = {"width": 390, "height": 680, "reduced_motion": "reduce"}
NARROW = "document.querySelectorAll('.cm-root').forEach(root => root.style.width = '360px')"
MISFITS = """root => {
    const edge = root.getBoundingClientRect();
    const nodes = root.querySelectorAll('button, select, input:not([type=checkbox]), .cm-card');
    return [...nodes].filter(node => {
        const box = node.getBoundingClientRect();
        const isSmall = !node.matches('.cm-card') && Math.min(box.width, box.height) < 43.5;
        return box.width && (isSmall || box.left < edge.left - 1 || box.right > edge.right + 1);
    }).map(node => node.className);
}"""
AT_REST = """table => table.dataset.over === 'true'
    || document.activeElement.matches('.cm-felt .cm-ready:not([aria-disabled])')"""
PROGRESS = "table => `${table.dataset.version} ${table.querySelectorAll('.cm-picked').length}`"
COUNT_FLIGHTS = """() => {
    const animate = Element.prototype.animate;
    window.flown = 0;
    Element.prototype.animate = function (...args) {
        window.flown++;
        return animate.apply(this, args);
    };
}"""


def tool(table, picture):
    table.locator(".cm-bar .cm-tool").nth(
        ("hint", "undo", "replay", "rules", "options", "new").index(picture)
    ).click()


def play_by_keyboard(table):
    page, handle = table.page, table.element_handle()
    table.focus()
    for key in ("d", "d", "a", "x", "m", "Escape", "d", "d", "ArrowRight"):
        page.keyboard.press(key)
    for _ in range(200):
        page.wait_for_function(AT_REST, arg=handle)
        if table.get_attribute("data-over") == "true":
            return
        if table.locator(".cm-picked").count():
            page.keyboard.press("ArrowRight")
        before = table.evaluate(PROGRESS)
        page.keyboard.press("Enter")
        page.wait_for_function(f"([t, old]) => ({PROGRESS})(t) !== old", arg=[handle, before])


def test_whole_games_by_keyboard_with_no_key_reaching_jupyterlab(lab):
    page = lab.run(
        IMPORTS + "CambioTable(guided=True, pace=0.01)",
        "FiveAliveTable(five_alive.Game(lives=[1, 1], seed=2), pace=0.01)",
        "# must survive",
    )
    for table in (table_of(page, 0), table_of(page, 1)):
        play_by_keyboard(table)
        expect(table.get_by_role("status")).to_contain_text("won")
    expect(page.locator(".jp-CodeCell")).to_have_count(3)


@pytest.mark.parametrize(("language", "theme"), [("en", "Light"), ("he", "Dark")])
def test_six_players_fit_360_pixels_and_axe_finds_nothing_serious(lab, language, theme):
    options = f"language='{language}'"
    page = lab.run(
        IMPORTS + f"CambioTable(cambio.Game(6, seed=1), {options})",
        f"FiveAliveTable(five_alive.Game(6, seed=1), {options})",
        f"CambioCalculator(players=6, {options})",
        f"FiveAliveCalculator(players=6, {options})",
        f"Drill(cambio.Game(hands=['2H ?', '? ?']), {options})",
        height=2400,
    )
    table_of(page, 2)
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    expect(page.locator(".cm-figure")).not_to_have_count(0)
    tool(table_of(page), "hint")
    expect(table_of(page).locator(".cm-number").first).to_be_visible()
    assert serious_faults(page) == []
    page.evaluate(NARROW)
    expect(page.locator(".cm-wide")).to_have_count(0)  # each draws itself again for its new width
    for sheets in ((), ("new", "rules"), ("options", "new")):
        for index, name in enumerate(sheets):
            page.keyboard.press("Escape")
            table_of(page, index).press("Escape")
            tool(table_of(page, index), name)
        assert [root.evaluate(MISFITS) for root in page.locator(".cm-root").all()] == [[]] * 5
        assert serious_faults(page) == []
    command(page, "apputils:change-theme", theme="JupyterLab Light")


def test_double_clicks_and_a_second_view_never_play_twice(pages):
    table = FiveAliveTable(five_alive.Game(hands=["skip skip 1 1", "2 2 2"]), pace=0.2)
    page = pages.open(table, table, height=1800)
    first, second = table_of(page, 0), table_of(page, 1)
    first.locator('[data-action="skip"]').first.dblclick(delay=60)
    expect(second.locator('[data-action="skip"]')).to_have_count(1)
    play(second, "1")
    page.wait_for_timeout(600)  # time for a second timer to play a move too many
    assert offered(first) == ["1", "skip"]
    expect(first.locator(".cm-log li")).to_have_count(4)


def test_the_set_up_screen_a_name_that_stays_text_and_the_curtain(pages):
    table = table_of(pages.open(FiveAliveTable()))
    tool(table, "new")
    table.get_by_label("Player 1: name").press_sequentially("<b>x</b>")
    table.get_by_label("Player 2: played by").select_option("human")
    table.get_by_label("Seed").fill("7")
    press(table, table.get_by_role("button", name="Deal", exact=True))
    expect(table.locator(".cm-curtain")).to_contain_text("<b>x</b>")
    expect(table.locator(".cm-hand .cm-face")).to_have_count(0)
    press(table, ".cm-curtain button")
    expect(table.locator(".cm-hand .cm-face")).to_have_count(10)
    expect(table.locator(".cm-name b, .cm-log b")).to_have_count(0)


def test_a_dead_kernel_says_so_and_a_new_one_offers_to_resume(lab):
    page = lab.run(IMPORTS + "CambioTable(seed=5)")
    table = table_of(page)
    play(table, "draw")
    expect(table.locator(".cm-odds:not(.cm-stale)")).to_contain_text("swap")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    table.locator('[data-action="discard"]').click()
    expect(table.get_by_role("alert")).to_contain_text("not answering", timeout=15_000)
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    press(table_of(page), page.get_by_text("Resume it"))
    assert "discard" in offered(table_of(page))


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_a_trade_is_seen_to_move_unless_motion_is_reduced(pages, motion, flights):
    game = cambio.Game(hands=["AS QS", "5C 6D KC"], stock="JH", seed=1)
    page = pages.open(CambioTable(game), reduced_motion=motion)
    table = table_of(page)
    play(table, "draw", "discard")
    table.locator('[data-anchor="0.1"]').click()
    page.evaluate(COUNT_FLIGHTS)
    play(table, "trade 0.1 1.2")
    assert page.evaluate("window.flown") == flights
    expect(table.locator(".cm-mark")).to_have_count(2)
    # Seat 0 has seen the jack, but nobody has shown it the other two.
    told = "".join(page.sent)
    assert [card for card in ("J♥", "6♦", "K♣") if card in told] == ["J♥"]


def test_on_a_phone_what_a_press_brings_up_is_in_sight(pages):
    page = pages.open(CambioTable(players=6, pace=0, timed=False), **PHONE)
    table = table_of(page)
    tool(table, "new")
    table.get_by_label("Seed").fill("18446744073709551615")
    press(table, "[data-start]")
    for part in (".cm-mine", ".cm-middle"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.9)
    tool(table, "hint")
    expect(table.locator(".cm-hint .cm-option").first).to_be_in_viewport()
    expect(table.locator(".cm-figure.cm-ready")).not_to_have_count(0)
    for figure in table.locator(".cm-figure.cm-ready").all()[:3:2]:
        figure.click()
        expect(table.locator(".cm-sheet ol")).to_be_in_viewport()
        page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    play(table, "draw", "swap 0")
    while "call" not in offered(table):
        play(table, "pass")
    play(table, "call")
    table.get_by_role("button", name="Results").click()
    expect(table.locator(".cm-end")).to_contain_text("18446744073709551615")
    press(table, table.get_by_role("button", name="Review"))
    expect(table.locator(".cm-stepper")).to_be_in_viewport()
    table.locator(".cm-stepper input").fill("0")
    expect(table.locator(".cm-prompt")).to_contain_text("move 0 of")
    table.get_by_role("button", name="Next", exact=True).click(click_count=6)
    expect(table.locator(".cm-prompt")).to_contain_text("move 6 of")


def test_on_a_phone_a_calculators_keys_stay_put_and_quick_taps_all_count(pages):
    calculator = pages.open(FiveAliveCalculator(language="he"), **PHONE).locator(".cm-root")
    key = calculator.locator('[data-card="1"]')
    key.scroll_into_view_if_needed()
    place = key.bounding_box()
    for card in ("0", "1", "1", "2", "3", "4", "5", "skip", "bomb", "=21"):
        calculator.locator(f'[data-card="{card}"]').dispatch_event("click")
    expect(calculator.locator('[data-pile="hand 0"] .cm-face')).to_have_count(10)
    calculator.locator("[data-tab=odds]").click()
    verdict = calculator.locator(".cm-hint .cm-question").inner_text(timeout=60_000)
    calculator.locator("[data-tab=odds]").click()
    expect(calculator.locator(".cm-taps").get_by_text(verdict)).to_be_in_viewport()
    assert key.bounding_box() == place
    calculator.locator(".cm-buttons .cm-strong").dispatch_event("click")
    expect(calculator.locator(".cm-hand")).to_be_attached()
    assert key.bounding_box() == place
    calculator.locator("[data-tab=odds]").click()
    calculator.locator(".cm-figure.cm-ready").last.click()
    expect(calculator.locator(".cm-sheet ol")).to_be_in_viewport()


def test_each_number_in_a_hints_reason_opens_its_own_steps(pages):
    game = cambio.Game(hands=["joker AS 2D ?", "? ? ? ?"], seed=1)
    table = table_of(pages.open(CambioTable(game), **PHONE))
    tool(table, "hint")
    numbers = table.locator(".cm-hint .cm-number")
    expect(numbers).to_have_text(["12.9", "25.8", "90.3%"])
    for number, result in zip(numbers.all(), ("12.92", "25.85", "90.3%"), strict=True):
        number.click()
        expect(table.locator(".cm-sheet .cm-formula").last).to_contain_text(result)
        expect(table.locator(".cm-sheet ol")).to_be_in_viewport()
        table.page.keyboard.press("Escape")


def test_a_shared_screen_asks_who_is_sticking(pages):
    game = cambio.Game(hands=["AS QS", "9C 6D"], stock="2H", seed=1)
    table = table_of(pages.open(CambioTable(game, bots=["human"] * 2, names=["Ann", "Bob"])))
    for control in (".cm-curtain button", ".cm-buttons .cm-strong") * 2 + (".cm-curtain button",):
        press(table, control)
    play(table, "draw", "discard")
    table.locator('[data-anchor="1.0"]').click()
    press(table, table.get_by_role("button", name="Bob", exact=True))
    expect(table.locator(".cm-latest")).to_contain_text("Bob took a penalty card")


def test_the_timed_race_runs_out_by_itself(pages):
    game = cambio.Game(hands=["AS QS", "9C 6D"], stock="2H", seed=1)
    table = table_of(pages.open(CambioTable(game, timed=True)))
    play(table, "draw", "discard")
    expect(table.locator(".cm-clock")).to_have_count(1)
    expect(table.locator(".cm-log")).to_contain_text("Maya")


def test_a_game_of_cambio_to_its_end(pages):
    table = table_of(pages.open(CambioTable(cambio.Game(3, seed=4), pace=0)))
    liked = ("draw", "swap 2", "pass")
    assert (
        play_to_the_end(
            table, lambda actions, _: next((a for a in liked if a in actions), actions[0])
        )
        > 3
    )
    expect(table.locator(".cm-slots .cm-back")).to_have_count(0)
    expect(table.locator(".cm-result")).to_contain_text("won")
    press(table, "text=Play again")
    expect(table).to_have_attribute("data-over", "false")


def test_a_game_of_five_alive_to_its_end(pages):
    table = table_of(pages.open(FiveAliveTable(five_alive.Game(3, seed=4), pace=0)))
    assert play_to_the_end(table, lambda actions, _: actions[0]) > 20
    expect(table.locator(".cm-winner")).to_have_count(1)


def test_a_kings_trade_a_stick_and_a_gift_by_clicking(pages):
    game = cambio.Game(hands=["AS QS", "5C 6D KC"], stock="KH", seed=1)
    table = table_of(pages.open(CambioTable(game)))
    play(table, "draw", "discard", "look 1.2")
    expect(table.locator('[data-anchor="1.2"] .cm-rank')).to_have_text("K")
    table.get_by_text("Trade cards").click()
    table.locator('[data-anchor="1.0"]').click()
    play(table, "trade 0.1 1.0", "stick 1.2", "give 1")
    expect(table.locator(".cm-mine .cm-back")).to_have_count(1)
    expect(table.locator(".cm-log")).to_contain_text("You gave your second card to Maya")
