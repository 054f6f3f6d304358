"""What only a browser shows of a lesson: trials that play one by one, and typing on a tree."""

from itertools import accumulate

import pytest
from playwright.sync_api import expect

from cardmath_widgets.adapter import ActivityWidget
from tests.activity.lesson.test_figures import TABLE, TAKEN, at
from tests.activity.lesson.test_own_lesson import at_the_example
from tests.activity.lesson.test_trials import began, run_of
from tests.browser.barriers import serious_faults

WATCH = """(run) => {
    window.counts = new Set();
    const note = () => counts.add(run.querySelector(".cm-run-tally > span").firstChild?.data);
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(run, changes);
}"""


def opened(pages, student, part, **options):
    student.activity.watch(part, part)
    return pages.open(ActivityWidget(student.activity, part), width=390, **options)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_trials_are_counted_one_by_one_unless_motion_is_unwanted(pages, motion):
    student = at_the_example("he")
    student.send("play", "repeat", times=1)
    page = opened(pages, student, "play", reduced_motion=motion)
    page.locator("cardmath-run").evaluate(WATCH)
    page.get_by_role("button", name="10 פעמים").click()
    expect(page.locator("cardmath-run [role=status]")).to_contain_text("ניסוי 11", timeout=30_000)
    run = run_of(student)
    counts = [f"{hits} / {n}" for n, hits in enumerate(accumulate(map(int, run["strip"])), 1)]
    seen = [count for count in page.evaluate("[...counts]") if count != counts[0]]
    assert seen == (counts[-1:] if motion == "reduce" else counts[1:])
    names = [run["pieces"][place]["name"] for place in run["recent"][-1][0]]
    expect(page.locator(".cm-came-out bdi")).to_have_text(names)
    expect(page.locator('.cm-strip [data-result="1"]')).to_have_count(student.work.successes)
    assert serious_faults(page) == []


def test_a_lessons_own_cards_turn_over(pages):
    student = began(3)
    student.send("play", "repeat", times=5)
    page = opened(pages, student, "play")
    expect(page.locator(".cm-came-out .cm-card")).to_have_count(2)
    expect(page.locator(".cm-run-chart")).to_be_visible()


@pytest.mark.parametrize(
    ("figure", "typed", "wrong"),
    [(TAKEN, "3/8 5/7 5/8 3/7 4/7", "Red → Red"), (TABLE, "0.1 0.3 0.5 0.6", "No sport, Music")],
    ids=["tree", "table"],
)
def test_a_figure_is_filled_in_by_keyboard_on_a_phone(pages, figure, typed, wrong):
    student = at(figure)
    page = opened(pages, student, student.part)
    page.locator(".cm-blank input").first.focus()
    for number in typed.split():
        page.keyboard.type(number)
        page.keyboard.press("Enter")
    expect(page.locator("[aria-invalid]")).to_have_accessible_name(f"{wrong} (wrong)")
    assert student.work.problems[0].fillings == [1]
    assert page.locator(".cm-scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert serious_faults(page) == []
