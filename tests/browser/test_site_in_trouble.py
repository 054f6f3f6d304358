"""The site when its host fails, when the browser will not store, and in two tabs."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.driving import offered, play, press, table_of
from tests.browser.hosting import READY_FOR_OFFLINE, STORED, Quiet, Visitor, hosted, ran

TABLE = "pages/tables/en/cambio.html"
CALCULATOR = "pages/tables/en/five_alive_calculator.html"
NOTEBOOK = "lite/notebooks/index.html?path=tables/en/cambio.ipynb&code"
FORBID = """for (const name of %s) Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
FILL_UP = """{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...details) {
        if (window.isFull) throw new DOMException("The disk is full", "QuotaExceededError");
        return put.apply(this, details);
    };
}"""
UNREADABLE = "IDBObjectStore.prototype.getAll = () => { throw new Error('unreadable'); }"
# As when Back restores a page. A write waits for the page's own reading to end.
COME_BACK = """async () => {
    const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    const database = await done(indexedDB.open("cardmath"));
    await done(database.transaction("files", "readwrite").objectStore("files").count());
}"""
COUNT_REQUESTS = """window.asked = 0;
StorageManager.prototype.persist = async () => Boolean(++window.asked);"""


def test_the_copy_is_used_when_the_host_fails_or_stalls_and_then_the_host_again(browser, site):
    trouble, is_over = [], threading.Event()

    class Failing(Quiet):
        def do_GET(self):
            match trouble:
                case [int(status)]:
                    self.send_error(status)
                case ["silent"]:
                    is_over.wait()
                case ["halfway"]:
                    self.send_response(200)
                    self.send_header("Content-Type", "text/html")
                    self.end_headers()
                    self.wfile.write(b"<!doctype html>" + b" " * 5000)
                    is_over.wait()
                    self.wfile.write(b"cut off")
                case _:
                    super().do_GET()

    with hosted(site.folder, Failing) as port:
        visitor = Visitor(browser, f"http://127.0.0.1:{port}/")
        try:
            page = ran(visitor.open(TABLE))
            play(table_of(page), "draw")
            assert page.evaluate(READY_FOR_OFFLINE)
            for kind in (503, 500, 404, None, "silent", "halfway"):
                trouble[:] = [kind]
                visitor.profile.new_cdp_session(page).send("Network.clearBrowserCache")
                status = page.reload().status
                assert status == (404 if kind == 404 else 200)  # a page that was taken down is gone
                if kind != 404:
                    assert "swap 2" in offered(table_of(ran(page))), kind
        finally:
            visitor.profile.close()
            is_over.set()


@pytest.mark.parametrize("address", [TABLE, NOTEBOOK])
def test_with_no_storage_a_table_plays_and_says_so_until_that_is_closed(visitor, address):
    visitor.profile.add_init_script(
        FORBID % json.dumps(["localStorage", "sessionStorage", "indexedDB"])
    )
    page = ran(visitor.open(address))
    play(table_of(page), "draw")
    expect(page.locator("#cm-notice")).to_contain_text("not saving your work")
    page.locator("#cm-notice").get_by_role("button", name="Close").click()
    play(table_of(page), "discard")
    expect(page.locator("#cm-notice")).to_be_hidden()


@pytest.mark.parametrize("address", [TABLE, NOTEBOOK])
def test_a_failed_save_is_tried_again_and_its_warning_lasts_until_then(visitor, address):
    visitor.profile.add_init_script(FILL_UP)
    page = ran(visitor.open(address))
    page.evaluate("window.isFull = true")
    page.locator('[data-action="draw"]').click()
    expect(page.locator("#cm-notice")).to_contain_text("not saving your work")
    is_let_go = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not page.evaluate(is_let_go)
    page.evaluate("window.isFull = false")
    expect(page.locator("#cm-notice")).to_be_hidden()
    assert page.evaluate(STORED, ["tables/en/", "0: draw"])


def test_work_that_could_not_be_read_is_not_replaced(visitor):
    page = ran(visitor.open(TABLE))
    play(table_of(page), "draw")
    assert page.evaluate(STORED, ["tables/en/", "0: draw"])
    page.close()
    page = visitor.profile.new_page()
    page.add_init_script(UNREADABLE)
    page.goto(visitor.address + TABLE)
    play(table_of(ran(page)), "draw")
    play(table_of(page), "discard")
    expect(page.locator("#cm-notice")).to_contain_text("not saving your work")
    page.close()
    assert "swap 2" in offered(table_of(ran(visitor.open(TABLE))))


@pytest.mark.parametrize("address", [TABLE, NOTEBOOK])
def test_the_browser_is_asked_to_keep_the_work_once_there_is_some(browser, site, address):
    with hosted(site.folder) as port:
        visitor = Visitor(browser, f"http://127.0.0.1:{port}/")
        visitor.profile.add_init_script(COUNT_REQUESTS)
        page = ran(visitor.open(address))
        expect(page.locator(".cm-odds:not(.cm-stale)")).to_contain_text("%")
        assert page.evaluate("window.asked") == 0
        for action in ("draw", "discard"):
            page.locator(f'[data-action="{action}"]').click()
            assert page.evaluate(STORED, ["tables/en/", f"0: {action}"])
        assert page.evaluate("window.asked") == 1
        visitor.profile.close()


@pytest.mark.parametrize("other", [TABLE, NOTEBOOK])
def test_a_move_in_an_older_tab_offers_the_game_of_the_newer_one(visitor, other):
    older, newer = ran(visitor.open(other)), ran(visitor.open(TABLE))
    play(table_of(newer), "draw")
    play(table_of(newer), "swap 2")
    assert newer.evaluate(STORED, ["tables/en/", "0: swap 2"])
    newer.close()
    play(table_of(older), "draw")
    play(table_of(older), "discard")
    expect(older.locator(".cm-offer")).to_contain_text("an earlier game")


def test_a_calculator_that_missed_another_tabs_taps_catches_up_when_it_comes_back(visitor):
    older, newer = (ran(visitor.open(CALCULATOR)) for _ in range(2))
    newer.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
    press(newer.locator(".cardmath-calculator"), newer.locator(".cm-keypad button").nth(2))
    assert newer.evaluate(STORED, ["tables/en/", "moments"])
    newer.close()
    older.evaluate(COME_BACK)
    press(older.locator(".cardmath-calculator"), older.locator(".cm-keypad button").nth(4))
    expect(older.locator(".cm-offer")).to_contain_text("Another tab")
