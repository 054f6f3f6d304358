"""A teacher types a random variable into the form in Chromium, on a phone."""

from playwright.sync_api import expect

from cardmath_widgets import ProblemForm
from tests.browser.barriers import serious_faults


def test_a_variable_is_refused_put_right_solved_and_projected(pages):
    page = pages.open(ProblemForm(language="en"), width=390, height=700)
    page.get_by_label("A random variable").check()
    page.get_by_label("The variable", exact=True).fill("N(100, 225)")
    expect(page.locator(".cm-refusal")).to_contain_text("variance or the standard deviation")
    page.get_by_label("The variable", exact=True).fill("normal, mean 100, variance 225")
    page.get_by_label("Find", exact=True).fill("between 85 and 115")
    expect(page.locator(".cm-glance")).to_contain_text("from 85 to 115")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-steps")).to_contain_text("68.3%")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert serious_faults(page) == []
    page.get_by_role("button", name="Project it").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".cm-stage li")).to_have_count(1)
