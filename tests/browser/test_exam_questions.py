"""A lesson's forms on a plain page: a tree, an argument and a reason, Hand in, and banners."""

from playwright.sync_api import expect

from cardmath import classroom
from cardmath.cli import main
from cardmath_widgets import Lesson
from tests.browser.plain_page import plain_pages
from tests.widgets.test_lessons import predict, send

PATIENCE = 60_000


def test_what_a_student_fills_in_chooses_and_writes_reaches_the_report(browser):
    main(["lesson", "new", "socks"])
    lesson = Lesson("socks.md", seed=1)  # 3 green sweets and 4 yellow ones
    predict(lesson)
    with plain_pages(browser) as pages:
        page = pages.open(lesson.practice(1), width=390)
        for branch, typed in {
            "Green → Green": "2/6",
            "Green → Yellow": "4/6",
            "Yellow": "4/7",
        }.items():
            page.locator(".cm-tree").get_by_label(branch, exact=True).fill(typed)
        page.get_by_role("button", name="Check the tree").click()
        expect(page.get_by_text("Every blank is right.")).to_be_visible(timeout=PATIENCE)
        page.get_by_label("one sweet fewer").check()
        page.get_by_role("button", name="Check my choice").click()
        expect(page.get_by_text("That is the sound argument.")).to_be_visible(timeout=PATIENCE)
        page.get_by_label("Your reason").fill("If I put it back.")
        page.get_by_label("Your reason").press("Enter")
        expect(page.get_by_text("Saved.")).to_be_visible(timeout=PATIENCE)
    send(lesson.hand_in(), "hand_in", values={"name": "Noa"})
    send(lesson.hand_in(), "anyway")
    (row,) = classroom.report("handed-in", "socks.md").reasons[1:]
    assert (row[2], row[3][0], row[4]) == ("If I put it back.", "✓", "✓")


def test_hand_in_knows_of_an_answer_that_was_typed_a_moment_before(browser):
    lesson = Lesson(1, seed=1)
    predict(lesson)
    with plain_pages(browser) as pages:
        page = pages.open(lesson.exit_question(), lesson.hand_in())
        page.evaluate("() => { window.setTimeout = () => 0; }")  # so no draft goes by the clock
        page.get_by_label("Your answer").fill("0.9")
        page.get_by_role("button", name="Hand in").click()
        expect(page.get_by_text("you typed '0.9'")).to_be_visible(timeout=PATIENCE)
        with page.expect_download(timeout=PATIENCE) as download:
            page.get_by_role("button", name="Check what I typed").click()
        assert '"0.9"' in download.value.path().read_text("utf-8")


def test_a_refusal_can_be_closed_comes_again_and_goes_with_its_cause(browser):
    with plain_pages(browser) as pages:
        page = pages.open(Lesson(1).predict())
        banner, record = page.locator(".cm-banner"), page.locator("[data-press=predict]")
        record.click()
        expect(banner).to_contain_text("Type your name", timeout=PATIENCE)
        banner.get_by_role("button", name="Close").click()
        expect(banner).to_have_count(0)
        record.click()
        expect(banner).to_contain_text("Type your name", timeout=PATIENCE)
        page.evaluate("() => { window.setTimeout = () => 0; }")
        page.get_by_label("My name").fill("Noa")
        expect(banner).to_have_count(0)


def test_an_english_lesson_runs_left_to_right_on_a_hebrew_page(browser):
    main(["lesson", "new", "socks"])
    lesson = Lesson("socks.md", language="he")
    with plain_pages(browser) as pages:
        page = pages.open(lesson.predict())
        for words in ("Today you will", "A drawer holds", "They match", "What is the probability"):
            expect(page.get_by_text(words).first).to_have_css("direction", "ltr", timeout=PATIENCE)
        expect(page.locator("[data-press=predict]")).to_have_css("direction", "rtl")
