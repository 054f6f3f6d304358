"""A teacher types a problem into the form in Chromium, sees what was read, and projects it."""

import re

import pytest
from playwright.sync_api import expect

from cardmath_widgets import ProblemForm
from tests.browser.barriers import serious_faults

PHONE, LAPTOP, PROJECTOR = (390, 700), (1280, 720), (1024, 600)
PASTE = """(cell, flavours) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(flavours)) clipboardData.setData(type, text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
CELLS = """rows => rows.map((row) => [...row.querySelectorAll("input")].map((cell) => cell.value))
    .filter((row) => row.length)"""
PLACES = """buttons => buttons.map((button) => {
    const { x, y, width } = button.getBoundingClientRect();
    return [button.textContent, x, y + %s, width];
})"""
# The start of the newest step is in sight, and so is its end if there is room for it.
IS_IN_VIEW = """() => {
    const box = document.querySelector(".cm-stage").getBoundingClientRect();
    const step = document.querySelector(".cm-stage li:last-child").getBoundingClientRect();
    const isWhole = step.bottom <= box.bottom + 1 || step.top <= box.top + 1;
    return step.top >= box.top - 1 && isWhole && box.bottom <= innerHeight;
}"""
TRAVEL = [["", "walk", "bus", "car"], ["boys", "9", "12", "4"], ["girls", "11", "10", "4"]]
FROM_WORD = """<table><tr><td><p>&nbsp;</p><td><p><b>walk</b></p><td><p>bus</p><td><p>car</p>
<tr><td><p>boys</p><td><p>9</p><td><p>12</p><td><p>4</p>
<tr><td><p>girls</p><td><p>11</p><td><p>10</p><td><p>4<img src="" onerror="fail()"></p></table>"""


def form_on(pages, size=LAPTOP, language="en", **options):
    return pages.open(ProblemForm(language=language), width=size[0], height=size[1], **options)


def grid_on(pages, size=LAPTOP):
    page = form_on(pages, size)
    page.get_by_label("A two-way table").check()
    expect(page.get_by_label("boys, glasses")).to_have_value("12")
    return page


def cells(page):
    return page.locator(".cm-cells tr").evaluate_all(CELLS)


def test_a_typed_problem_is_solved_projected_and_kept(pages):
    page = form_on(pages, PHONE)
    page.get_by_label("A tree in stages").check()
    page.get_by_label("The stages, in order").fill("a: hit 0.5, miss 0.5\nb: goal 0.2, wide rest")
    page.get_by_label("Given that").fill("")
    page.get_by_label("Find the chance of").fill("hit and gaol")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-reply")).to_contain_text("gaol")
    page.get_by_label("Find the chance of").fill("hit and goal")
    page.get_by_role("button", name="Project it").click()
    expect(page.locator(".cm-steps img")).to_be_visible()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".cm-steps")).to_contain_text("0.5 × 0.2 = 0.1")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    page = form_on(pages)
    page.get_by_role("button", name="Back to the form").click()
    expect(page.get_by_label("Find the chance of")).to_have_value("hit and goal")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_typing_is_said_back_and_moves_neither_the_caret_nor_a_button(pages, size):
    page = form_on(pages, size, delay=150)
    bag, buttons = page.get_by_label("What is in the bag"), page.locator(".cm-button")
    places = buttons.evaluate_all(PLACES % "scrollY")
    bag.fill("5 red, 3 blue")
    page.keyboard.press("Home")
    page.keyboard.type("4 ")
    expect(bag).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".cm-refusal")).to_be_visible()
    assert buttons.evaluate_all(PLACES % "scrollY") == places
    page.keyboard.type("green, 26 white, ", delay=120)
    expect(page.locator(".cm-said:visible").first).to_contain_text("4 green, 26 white, 5 red")
    expect(page.locator(".cm-said:visible").first).to_be_in_viewport()
    expect(bag).to_have_value("4 green, 26 white, 5 red, 3 blue")
    expect(bag).to_be_focused()
    assert bag.evaluate("bag => bag.selectionStart") == len("4 green, 26 white, ")
    assert buttons.evaluate_all(PLACES % "scrollY") == places


def test_steps_go_at_the_first_key_and_so_does_the_tick_of_an_example(pages):
    page = form_on(pages)
    expect(page.locator(".cm-fields input:checked")).to_have_count(0)
    page.get_by_role("button", name="Another example").click()
    expect(page.get_by_label("No, it stays out")).to_be_checked()
    expect(page.locator(".cm-steps")).to_be_visible()
    page.evaluate("() => { window.kernelIsFree = new Promise((free) => (window.free = free)); }")
    page.get_by_label("What is in the bag").fill("4 red and 5 blue")
    expect(page.locator(".cm-steps")).to_be_hidden()
    page.get_by_role("button", name="Solve").click()
    page.evaluate("() => window.free()")
    expect(page.locator(".cm-reply")).to_contain_text("put back")
    expect(page.locator(".cm-fields input:checked")).to_have_count(0)


@pytest.mark.parametrize(
    "flavours",
    [
        {"text/plain": "\twalk\tbus\tcar\r\nboys\t9\t12\t4\r\ngirls\t11\t10\t4\r\n"},
        {"text/plain": "walk\tbus\tcar\nboys\t9\t12\t4\ngirls\t11\t10\t4"},
        {"text/plain": "| | walk | bus | car |\n|-|-|-|-|\n|boys|9|12|4|\n|girls|11|10|4|"},
        {"text/plain": "walk bus car\nboys 9 12 4\ngirls 11 10 4"},
        {"text/plain": "walk\nbus\ncar\nboys\n9", "text/html": FROM_WORD},
    ],
)
def test_a_whole_table_is_pasted_into_any_cell(pages, flavours):
    page = grid_on(pages)
    page.get_by_label("girls, no glasses").evaluate(PASTE, flavours)
    expect(page.get_by_label("girls, car")).to_have_value("4")
    assert cells(page) == TRAVEL
    page.get_by_label("Given that").fill("bus")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-steps")).to_contain_text("54.5%")


def test_numbers_are_pasted_where_the_caret_is_and_can_be_undone(pages):
    page = grid_on(pages)
    before = cells(page)
    page.get_by_label("girls, glasses").evaluate(PASTE, {"text/plain": "1\tx\n3\t4\n"})
    assert cells(page) == [*before[:2], ["girls", "1", "x"], ["", "3", "4"]]
    page.get_by_role("button", name="Undo").click()
    page.get_by_label("girls, glasses").evaluate(PASTE, {"text/plain": "1\t2\n" * 500})
    expect(page.locator(".cm-grid-field")).to_contain_text("too large")
    assert cells(page) == before


def test_the_grid_is_reshaped_and_filled_from_the_keyboard(pages):
    page = grid_on(pages, PHONE)
    for name in ("Add a row", "Add a row", "Add a column"):
        page.get_by_role("button", name=name).press("Enter")
    page.get_by_label("Heading of row 3").focus()
    for key in [*"staff", "Enter", *"total", "Tab", *"25", "ArrowUp", "5"]:
        page.keyboard.press(key)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    page.locator('[aria-label^="Remove"][aria-label*="column 3"]').press("Enter")
    assert cells(page) == [
        ["", "glasses", "no glasses"],
        ["boys", "12", "18"],
        ["girls", "8", "22"],
        ["staff", "5", ""],
        ["total", "25", ""],
    ]
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".cm-steps")).to_contain_text("48.0%")
    assert serious_faults(page) == []


@pytest.mark.parametrize(("size", "language"), [(PROJECTOR, "en"), (LAPTOP, "he"), (PHONE, "he")])
def test_each_projected_step_comes_into_view_under_buttons_that_stay_still(pages, size, language):
    page = form_on(pages, size, language)
    page.locator(".cm-kinds input").nth(1).check()
    expect(page.locator("[name=stages-stages]")).to_be_visible()
    page.locator("[data-press=project]").click()
    buttons = page.locator(".cm-projector .cm-button")
    expect(buttons.first).to_be_focused()
    expect(buttons.first).to_be_in_viewport(ratio=1)
    places, box = buttons.evaluate_all(PLACES % "0"), buttons.first.bounding_box()
    for shown in (1, 2, 3, 3):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        expect(page.locator(".cm-stage li")).to_have_count(shown)
        page.wait_for_function(IS_IN_VIEW)
        assert buttons.evaluate_all(PLACES % "0") == places
    expect(page.locator(".cm-said")).to_be_in_viewport()
    page.keyboard.press("PageUp")
    expect(page.locator(".cm-stage li")).to_have_count(2)
    assert serious_faults(page) == []


@pytest.mark.parametrize(("size", "language"), [(PHONE, "en"), (LAPTOP, "he")])
def test_a_question_and_a_refusal_put_nothing_in_a_disabled_users_way(pages, size, language):
    page = form_on(pages, size, language)
    page.locator("[name=draws_bag-ask]").fill("zzz")
    expect(page.locator("[name=draws_bag-ask]")).to_have_accessible_description(re.compile("zzz"))
    assert serious_faults(page) == []
