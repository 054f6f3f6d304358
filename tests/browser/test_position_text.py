"""A calculator shows its position as text, and opens one that is pasted in or is in a link."""

from playwright.sync_api import expect

from cardmath import cambio
from cardmath_widgets import CambioCalculator

KING = cambio.Position(hand="5C 2D ? ?", opponents=["? ? ? 9H"], top="KS", looked="1.3")


def test_a_text_is_pasted_in_and_stays_text(pages, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = CambioCalculator()
    page = pages.open(widget)
    box = page.get_by_label("Paste a position or its link")
    box.fill("<img src=x onerror=alert(1)>")
    box.press("Enter")
    expect(page.locator(".cm-refused")).to_contain_text("<img src=x")
    box.fill(f" “{KING.text}”\n")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator(".cm-position code")).to_have_text(KING.text)
    expect(page.get_by_role("button", name="Copy a link")).to_have_count(0)
    assert widget.position == KING == CambioCalculator(KING).position


def test_a_link_opens_a_position_on_the_site_and_undo_brings_back_what_was_kept(visitor):
    page = visitor.open("pages/tables/en/cambio_calculator.html")
    text, address = page.locator(".cm-position code"), page.url
    page.locator('.cm-keypad [data-card="3"]').click()
    expect(text).to_contain_text("hands 3S")
    page.goto("about:blank")
    page.goto(f"{address}#{KING.text.replace(' ', '_')}")
    expect(text).to_have_text(KING.text)
    page.get_by_role("button", name="Pass").click()
    expect(text).to_contain_text("moves 0 pass")
    page.reload()
    expect(text).to_contain_text("moves 0 pass")
    page.evaluate("document.oncopy = () => (window.copied = document.activeElement.value)")
    page.get_by_role("button", name="Copy a link").click()
    link = page.wait_for_function("window.copied").json_value()
    assert link == f"{address}#{text.inner_text().replace(' ', '_')}"
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    expect(text).to_contain_text("hands 3S")
    page.goto(link)  # the same page, so only its address changes
    expect(text).to_contain_text("moves 0 pass")
