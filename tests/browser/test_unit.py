"""A class's second lesson on a shared computer, and a tournament on the projector."""

import openpyxl
import pytest
from playwright.sync_api import expect

from cardmath.room import Room
from cardmath.room.tournament import Entry, Tournament
from tests.browser.barriers import serious_faults
from tests.browser.test_room import (  # noqa: F401
    device,
    errors,
    hosts,
    join,
    open_class,
    predict,
    press,
)
from tests.room.school import School

NAMES = {"en": "Alexandra Abramovich", "he": "אלכסנדרה אברמוביץ"}
FITS = """board => [...board.querySelectorAll("*")].every((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(each).fontSize);
    return Math.min(left, top) >= 0 && right <= 1280 && bottom <= 720 && size >= 18;
})"""


@pytest.fixture
def serve(request, tmp_path):
    def serve():
        room = Room(tmp_path, port=0)
        request.addfinalizer(room.stop)
        return room

    return serve


def test_next_week_two_students_swap_computers(device, serve, monkeypatch, tmp_path):  # noqa: F811
    days = ["2030-01-02"]
    monkeypatch.setattr("cardmath.room.server._today", lambda: days[-1])
    teacher, left, right = device(), device(), device()
    link = open_class(teacher, serve())
    for page, name in ((left, "Noa"), (right, "Ben")):
        page.goto(link)
        join(page, name)
    predict(left, "37%")
    right.fill("[name=prediction]", "a draft")
    expect(left.get_by_text("you predicted 37.0%")).to_be_visible()
    press(teacher, "Lessons")
    press(teacher, "Give it to the class")
    expect(right.get_by_role("heading", level=1)).to_contain_text("How dangerous is 21?")
    expect(right.locator("[name=prediction]")).to_have_value("")

    days.append("2030-01-09")
    press(teacher, "Open")
    for page in (left, right):
        expect(page.get_by_text("Are you")).to_be_visible()
    expect(left.locator("body")).not_to_contain_text("37")
    for page, name in ((left, "Ben"), (right, "Noa")):
        press(page, "No, I am someone else")
        join(page, name)
        page.get_by_role("button", name="Yes, I am").click()
    expect(teacher.locator(".rm-claims li")).to_have_count(2)
    assert serious_faults(teacher, None) + serious_faults(left, None) == []
    press(teacher, "Let in all 2")
    expect(right.get_by_text("you predicted 37.0%")).to_be_visible()
    expect(left.locator(".rm-titles")).to_contain_text("Ben")

    with teacher.expect_download() as download:
        press(teacher, "Report on the unit")
    download.value.save_as(tmp_path / "unit.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "unit.xlsx").active.values)
    assert rows[1:3] == [("Noa", 0, None, 1), ("Ben", None, None, 0)]


@pytest.mark.parametrize(("language", "tied"), [("en", 1), ("he", 6), ("en", 9)])
def test_a_podium_of_36_fits_the_projector(device, serve, tmp_path, language, tied):  # noqa: F811
    school = School(tmp_path)
    teacher = school.open(10)
    students = [teacher.guest(f"{NAMES[language]} {number}") for number in range(36)]
    wins = [*[130] * tied, *range(120, 80, -1)]
    entries = [Entry(each.id, {}, won, 200) for each, won in zip(students, wins, strict=False)]
    teacher.group.record.tournaments.append(Tournament("cambio", entries))
    teacher.send("room", "show", what="tournament")
    school.store.close()
    page = device(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    address = serve().teacher_url.replace("#", f"?language={language}#")
    page.goto(f"{address}&class={teacher.code}&projector")
    expect(page.locator(".rm-podium li")).to_have_count(3 if tied == 1 else 1)
    expect(page.locator(".rm-podium strong, .rm-rest span")).to_have_count(36)
    assert page.locator(".rm-board").evaluate(FITS)
    assert serious_faults(page, None) == []
