"""A tree, an argument and a reason, on a phone."""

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
        tree, blanks = page.locator("img"), page.locator("[name^=cell]")
        expect(tree).to_be_visible(timeout=PATIENCE)
        box = tree.bounding_box()
        assert box["y"] + box["height"] < blanks.first.bounding_box()["y"]
        for blank, typed in zip(blanks.all(), ("2/6", "4/6", "4/7"), strict=True):
            blank.fill(typed)
        page.get_by_role("button", name="Check the tree").click()
        expect(page.get_by_text("Every blank is right.")).to_be_visible(timeout=PATIENCE)
        page.get_by_label("one sweet fewer").check()
        page.get_by_role("button", name="Check my choice").click()
        expect(page.get_by_text("That is the sound argument.")).to_be_visible(timeout=PATIENCE)
        page.get_by_label("Your reason").fill("If I put it back.")
        page.get_by_label("Your reason").press("Enter")
        expect(page.get_by_text("Saved.")).to_be_visible(timeout=PATIENCE)
    send(lesson.hand_in(), "hand_in", values={"name": "Noa"})
    (row,) = classroom.report("handed-in", "socks.md").reasons[1:]
    assert (row[2], row[3][0], row[4]) == ("If I put it back.", "✓", "✓")
