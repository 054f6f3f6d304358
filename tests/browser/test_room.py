"""A whole class in real browsers: a teacher, a projector, a laptop and a phone in Hebrew."""

import time
from urllib.parse import urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect

from cardmath.language import say, speaking
from tests.browser.barriers import serious_faults
from tests.browser.driving import SCHOOL
from tests.room.client import Process, secret_in

MARKUP, FORGET = "<img src=x>Ben", "Forget my link on this computer"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def hebrew(key):
    with speaking("he"):
        return say(key)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def predict(page, prediction):
    page.locator(".cm-choice").first.click()
    page.fill("[name=prediction]", prediction)
    page.keyboard.press("Enter")


@pytest.fixture
def errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def hosts():
    return set()


@pytest.fixture
def device(browser, request, errors, hosts):
    def device(**options):
        profile = browser.new_context(**options)
        request.addfinalizer(profile.close)
        profile.set_default_timeout(60_000)
        profile.on("weberror", lambda error: errors.append(error.error))
        profile.on("request", lambda sent: hosts.add(urlsplit(sent.url).hostname))
        profile.on("dialog", lambda dialog: dialog.accept())
        return profile.new_page()

    return device


def open_class(teacher, room):
    """Gives the students' link."""
    teacher.goto(room.teacher_url)
    teacher.click("[data-lesson='1']")
    return teacher.get_by_role("link", name="Join from this computer").get_attribute("href")


def join(page, name):
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")


def test_a_class_from_the_code_to_the_report(device, hosts, tmp_path):
    teacher, laptop = device(), device()
    phone = device(viewport={"width": 390, "height": 780}, is_mobile=True, has_touch=True)
    with Process(tmp_path, "--port", "0") as room:
        link = open_class(teacher, room)
        with teacher.context.expect_page() as opened:
            press(teacher, "Projector window")
        projector = opened.value
        code = projector.locator(".rm-code").inner_text()
        assert secret_in(room.teacher_url) not in teacher.url + projector.url

        # The phone follows the QR code's link, on plain http under a prefix. The laptop types.
        phone.goto(link.replace("127.0.0.1", SCHOOL).replace("/?", "/a/b/?") + "&language=he")
        laptop.goto(room.students_url)
        for typed in ("12", code):
            laptop.fill("[name=code]", typed)
            laptop.keyboard.press("Enter")
            if typed != code:
                expect(laptop.get_by_text("No class is open")).to_be_visible()
        for page, name in ((phone, "נועה"), (laptop, MARKUP)):
            join(page, name)
            expect(page.locator("[name=prediction]")).to_be_visible()
        expect(projector.locator(".rm-chips li")).to_have_text(["נועה", MARKUP])
        assert phone.evaluate("[document.dir, document.documentElement.scrollWidth]") == [
            "rtl",
            390,
        ]

        predict(phone, "30%")
        press(teacher, "Results")
        expect(projector.get_by_text("Predictions: 1 of 2")).to_be_visible()
        expect(projector.locator(".rm-chart")).to_have_count(0)
        phone.click(".cm-turn-on")
        phone.locator("[data-action]").first.click()
        press(teacher, "Show the exact value")
        expect(projector.locator(".rm-pooled")).to_contain_text("of 1 ")
        assert serious_faults(phone, None) + serious_faults(teacher, None) == []

    # The room has been killed. A press that is made now waits for it to start again.
    expect(laptop.get_by_text("No connection to the room")).to_be_visible()
    predict(laptop, "1/2")
    with Process(tmp_path):
        expect(projector.get_by_text("Predictions: 2 of 2")).to_be_visible()
        expect(projector.locator(".rm-pooled")).to_contain_text("of 1 ")
        phone.reload()
        expect(phone.locator("[aria-current=step]")).to_have_attribute("data-go", "play")

        press(teacher, "Pause")
        expect(phone.get_by_text(hebrew("room.page.paused"))).to_be_visible()
        press(teacher, "Resume")
        press(teacher, "Hide names")
        press(teacher, "Tables")
        teacher.select_option("[name=seats]", "2")
        press(teacher, "Seat the class")
        press(teacher, "Show on the board")
        expect(projector.locator(".cardmath-table")).to_contain_text("Student 2")
        for page in (phone, laptop):
            expect(page.locator("#rm-table .cardmath-table")).to_contain_text(MARKUP)
        (first,) = (p for p in (phone, laptop) if p.locator("[data-action=call]").count())
        first.click("[data-action=call]")
        for page in (phone, laptop, projector):
            expect(page.locator(".cardmath-table")).to_have_attribute("data-over", "true")
        press(teacher, "Tables")
        press(teacher, "End the games")
        expect(phone.locator("[aria-current=step]")).to_have_attribute("data-go", "play")

        with teacher.expect_download() as download:
            press(teacher, "Report")
        download.value.save_as(tmp_path / "report.xlsx")
        book = openpyxl.load_workbook(tmp_path / "report.xlsx")
        assert {"נועה", MARKUP} <= {row[0] for row in book.active.values}
        assert "Real games" in book.sheetnames

        press(teacher, "Lessons")
        press(teacher, "End the class")
        press(teacher, "Board")
        for board in ("Results", "Join"):
            press(teacher, board)
            expect(teacher.get_by_role("button", name=board, pressed=True)).to_be_visible()
            for page in (teacher, projector):
                expect(page.locator("body")).not_to_contain_text(code)
        expect(projector.get_by_text("This class has ended.")).to_be_visible()
        expect(projector.locator("img")).to_have_count(0)

        teacher.get_by_role("link", name="All classes").click()
        press(teacher, "Delete")
        expect(laptop.get_by_text("That class has been deleted.")).to_be_visible()
    assert hosts - {None} == {"127.0.0.1", SCHOOL}


def test_the_teachers_address_opens_in_a_new_tab_for_a_day_or_until_she_forgets_it(
    device, tmp_path
):
    teacher, refusal = device(), "This is not the teacher's link"

    def in_a_new_tab(address, text):
        tab = teacher.context.new_page()
        tab.goto(address)
        expect(tab.get_by_text(text).first).to_be_visible()
        return tab

    with Process(tmp_path, "--port", "0") as room:
        open_class(teacher, room)
        address = teacher.url
        teacher.close()
        in_a_new_tab(room.teacher_url + "x", refusal).close()
        in_a_new_tab(address, "Projector window").close()
        press(tab := in_a_new_tab(address.partition("&")[0], "Your room"), FORGET)
        expect(tab.get_by_text(refusal)).to_be_visible()
        in_a_new_tab(address, refusal)

        in_a_new_tab(room.teacher_url, "Start a class").close()
        teacher.context.clock.set_system_time(time.time() + 13 * 3_600)
        in_a_new_tab(address, refusal)


def test_a_browser_that_blocks_storage_still_has_a_lesson(device, tmp_path):
    teacher, phone = device(), device()
    for page in (teacher, phone):
        page.context.add_init_script(NO_STORAGE)
    with Process(tmp_path, "--port", "0") as room:
        phone.goto(open_class(teacher, room))
        join(phone, "Noa")
        predict(phone, "30%")
        expect(phone.get_by_text("you predicted")).to_be_visible()
        phone.reload()
        phone.get_by_role("link", name="עברית").click()
        expect(phone.locator("html")).to_have_attribute("dir", "rtl")
        expect(phone.locator(".rm-titles")).to_contain_text("Noa")
        teacher.reload()
        expect(teacher.locator(".rm-student")).to_have_count(1)


def test_the_next_pupil_joins_on_a_removed_students_laptop_and_a_refusal_closes(device, tmp_path):
    teacher, laptop = device(), device()
    with Process(tmp_path, "--port", "0") as room:
        laptop.goto(open_class(teacher, room))
        join(laptop, "Rude")
        teacher.click(".rm-student")
        teacher.get_by_text("Rename, move or remove").click()
        press(teacher, "Remove")
        press(teacher, "Lessons")
        press(teacher, "Close to newcomers")
        expect(teacher.get_by_role("button", name="newcomers", pressed=True)).to_be_visible()
        expect(laptop.locator("[name=name]")).to_have_value("")
        refusal = laptop.get_by_text("closed this class to newcomers")
        join(laptop, "Next")
        press(laptop, "Close")
        expect(refusal).to_have_count(0)
        join(laptop, "Next")
        expect(refusal).to_be_visible()
        press(teacher, "Close to newcomers")
        expect(refusal).to_have_count(0)
        join(laptop, "Next")

        predict(laptop, "30%")
        laptop.click(".cm-turn-on")
        expect(laptop.get_by_text("has not opened the next step")).to_be_visible()
        laptop.get_by_role("button", name="Meanwhile").click()
        expect(laptop.locator("[aria-current=step]")).to_have_attribute("data-go", "sample_space")
        press(laptop, "Back")
        expect(laptop.locator("[aria-current=step]")).to_have_attribute("data-go", "play")
