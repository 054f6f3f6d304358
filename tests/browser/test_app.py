"""`cardmath play` in a browser."""

import re

from playwright.sync_api import expect

from tests.browser.driving import offered, play, table_of
from tests.browser.hosting import Visitor
from tests.room.app import running_app


def test_each_visitor_has_a_game_of_their_own(browser):
    with running_app() as app:
        first, second = Visitor(browser, app.address), Visitor(browser, app.address)
        page = first.open()
        play(table_of(page), "draw")
        table_of(page).get_by_role("button", name="Options").click()
        page.get_by_text("Save this game").click()
        expect(page.get_by_role("button", name="cambio-1.json")).to_be_visible()

        other = second.open()
        assert "draw" in offered(table_of(other))
        table_of(other).get_by_role("button", name="Options").click()
        expect(other.get_by_text("Save this game")).to_be_visible()
        other.wait_for_timeout(500)
        assert not re.search("Resume it|cambio-1", other.inner_text("body"))
        page.reload()
        assert "discard" in offered(table_of(page))

        other.get_by_role("link", name="5 Alive", exact=True).click()
        expect(other).to_have_title("5 Alive · cardmath")
        play(table_of(other), offered(table_of(other))[0])
        assert offered(table_of(other))  # the bot has had its turn
        other.get_by_role("link", name="Cambio calculator").click()
        expect(other.locator(".cardmath-calculator")).to_be_visible()
        other.get_by_role("link", name="עברית").click()
        expect(other.locator(".cardmath-calculator")).to_have_attribute("dir", "rtl")
        other.wait_for_timeout(300)
        expect(second.open().locator(".cardmath-calculator")).to_have_attribute("dir", "rtl")
        third = Visitor(browser, app.address, locale="he-IL")
        expect(table_of(third.open())).to_have_attribute("dir", "rtl")
        assert app.process.children() == []
    expect(page.get_by_role("alert").first).to_contain_text("No connection")
    for visitor in (first, second, third):
        visitor.profile.close()
        assert (visitor.other_hosts(), visitor.errors) == (set(), [])
