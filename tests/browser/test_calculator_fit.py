"""On a phone, no tap of a whole game at a calculator needs a scroll."""

import random

import pytest
from playwright.sync_api import expect

from cardmath import five_alive
from cardmath_widgets import CambioCalculator, FiveAliveCalculator
from tests.browser.barriers import serious_faults

LIVE = ".cm-felt .cm-ready"
OUT_OF_REACH = """() => {
    const all = document.querySelectorAll('.cm-felt :is(.cm-ready, select), .cm-tool');
    const hidden = [...all].filter((node) => {
        const { x, y, width, height, bottom } = node.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return bottom > innerHeight || !node.contains(hit);
    });
    const { scrollWidth, scrollHeight } = document.documentElement;
    const overflows = scrollWidth > innerWidth || scrollHeight > innerHeight;
    return [...hidden.map((node) => node.outerHTML), ...(overflows ? ['the page'] : [])];
}"""
TAP = """([selector, share]) => new Promise((done) => {
    const root = document.querySelector('.cm-root'), before = root.dataset.version;
    new MutationObserver(() => root.dataset.version !== before && done())
        .observe(root, { attributes: true });
    const choices = root.querySelectorAll(selector);
    choices[Math.floor(share * choices.length)].click();
})"""
KEYS = "[...document.querySelectorAll('.cm-keypad .cm-spot')].map(k => k.getBoundingClientRect())"
TAPS_BEFORE_A_CALL = 40


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("game", ["cambio", "five_alive"])
def test_a_whole_game_fits_390_by_680(pages, game, players, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"players": players, "language": "he" if players % 2 else "en"}
    if game == "cambio":
        widget, entered = CambioCalculator(**options), 2
    else:
        widget, entered = FiveAliveCalculator(rules=five_alive.Rules(lives=1), **options), 10
    page = pages.open(widget, width=390, height=680, has_touch=True, reduced_motion="reduce")
    if players in (3, 6):  # as in JupyterLab, whose own bars take some of the height
        page.evaluate("document.body.className = 'jp-OutputArea'")
    dice, keys = random.Random(players), page.evaluate(KEYS)

    def tap(selector):
        assert page.evaluate(OUT_OF_REACH) == []
        assert page.evaluate(KEYS) == keys
        page.evaluate(TAP, [selector, dice.random()])

    for _ in range(entered):
        tap(".cm-keypad .cm-ready")
    expect(page.locator(".cm-main-odds:not(.cm-stale) b").first).to_be_in_viewport(ratio=1)
    if players == 6:
        assert serious_faults(page) == []
    monkeypatch.setattr(widget._activity, "on_odds", lambda press: None)  # to save time
    tap(".cm-buttons .cm-strong")
    taps, call = 0, "[data-action=call]"
    while not widget._activity.situation.game.is_over:
        taps += 1
        is_time = taps > TAPS_BEFORE_A_CALL and page.locator(call).count()
        tap(
            call
            if is_time
            else f"{LIVE}:not({call}, .cm-stickers *), .cm-stickers :first-child.cm-ready"
        )
    assert taps > 5
