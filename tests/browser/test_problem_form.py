"""A teacher types a problem into the form in Chromium, and projects it."""

from playwright.sync_api import expect

from cardmath_widgets import ProblemForm
from tests.browser.plain_page import plain_pages


def test_a_typed_problem_is_solved_projected_and_kept(browser):
    with plain_pages(browser) as pages:
        page = pages.open(ProblemForm(), width=390)
        page.get_by_label("A tree in stages").check()
        page.get_by_label("The stages, in order").fill("a: hit 0.5, miss 0.5\nb: in 0.2, out rest")
        page.get_by_label("Given that").fill("")
        page.get_by_label("Find the chance of").fill("hit and inn")
        page.keyboard.press("Enter")
        expect(page.locator(".cm-reply")).to_contain_text("'inn' is not one of these")
        page.get_by_label("Find the chance of").fill("hit and in")
        page.get_by_role("button", name="Project it").click()
        expect(page.locator(".cm-steps img")).to_be_visible()
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(".cm-steps")).to_contain_text("0.5 × 0.2 = 0.1")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        page = pages.open(ProblemForm())
        page.get_by_role("button", name="Back to the form").click()
        expect(page.get_by_label("Find the chance of")).to_have_value("hit and in")
