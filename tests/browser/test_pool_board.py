"""The board of pasted rows, on a projector."""

from random import Random

import pytest
from playwright.sync_api import expect

from cardmath.language import say, speaking
from cardmath_widgets import TeachersKit
from tests.browser.barriers import serious_faults

NAMES = {"en": "Alexandra Rosenberg", "he": "אלכסנדרה רוזנברג"}
SMALLEST_TEXT = """slide => Math.min(...[...slide.querySelectorAll("text, p, button")].map(
    (each) => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.mark.parametrize(("language", "count"), [("en", 36), ("he", 36), ("en", 12)])
def test_a_class_fits_a_projector_at_every_stage(pages, language, count):
    """Twelve are the most that are drawn as rows."""
    dice = Random(1)
    rows = (
        f"{NAMES[language]} {n}, {dice.randrange(5, 60)}%, 100, {dice.randrange(12, 30)}"
        for n in range(count)
    )
    with speaking(language):
        add_up, full, *reveals = (
            say(f"pool.{key}") for key in ("add_up", "full_screen", "show_trials", "show_exact")
        )
    page = pages.open(TeachersKit(language=language).board(), width=1280, height=720)
    page.locator("textarea").fill("\n".join(rows))
    slide = page.locator(".cm-slide:fullscreen")
    for label in (add_up, full, *reveals):
        page.get_by_role("button", name=label).click()
        if label in reveals:
            expect(page.get_by_role("button", name=label)).to_have_count(0)
        if label != add_up:
            assert slide.evaluate("each => [each.scrollWidth, each.scrollHeight]") == [1280, 720]
            assert slide.evaluate(SMALLEST_TEXT) >= 15
    expect(slide.locator(".cm-predictions circle")).to_have_count(count)
    expect(slide.locator(".cm-question")).to_be_in_viewport(ratio=1)
    expect(slide.locator(".cm-reply")).to_contain_text("20")  # the long one: "1 time in 20"
    assert serious_faults(page, None) == []
    page.get_by_role("button", name=full).click()
    expect(slide).to_have_count(0)
