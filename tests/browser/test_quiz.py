"""A quiz with mathematics and a picture, in a notebook's widgets and in the room."""

import random

import pytest
from playwright.sync_api import expect

from cardmath.errors import SettingError
from cardmath_widgets import Lesson
from tests.browser.barriers import serious_faults
from tests.browser.hosting import PATIENCE
from tests.browser.test_classroom import form
from tests.browser.test_room import device, errors, hosts, join, press  # noqa: F401
from tests.own_lessons import PICTURE, QUIZ, written
from tests.room.client import Process

HAS_LOADED = "document.querySelector('img[data-picture]')?.naturalWidth === 120"


def test_in_a_notebook_the_picture_is_sent_once_and_dollars_stay_text(pages):
    quiz = Lesson(written(QUIZ))
    page = pages.open(quiz.start(), quiz.practice(1), quiz.hand_in())
    page.wait_for_function(HAS_LOADED)
    expect(page.locator(".cm-prose")).to_contain_text("$5 or $10")
    expect(page.locator("math")).to_have_count(1)
    page.locator("[name=answer]").last.fill("1/2")
    page.keyboard.press("Enter")
    expect(page.locator("section").last.get_by_text("Saved.")).to_be_visible()
    assert page.sent[-1].count("base64") == 1
    for part in (quiz.predict, quiz.play, quiz.pool, quiz.picture, quiz.derive, quiz.decide):
        with pytest.raises(SettingError, match=r"has no (Predict|Experiment) section"):
            part()


def test_in_the_room_a_large_picture_arrives_and_an_unsaved_answer_counts(device, tmp_path):  # noqa: F811
    file = written(QUIZ)
    padding = f"<!-- {random.Random(1).randbytes(1_000_000).hex()} --></svg>"
    picture = PICTURE.replace("</svg>", padding).encode()
    chosen = [(file, QUIZ.encode()), ("marbles.svg", picture)]
    teacher, phone = device(), device(viewport={"width": 390, "height": 780})
    with Process(tmp_path, "--port", "0") as room:
        teacher.goto(room.teacher_url)
        files = [{"name": n, "mimeType": "text/plain", "buffer": content} for n, content in chosen]
        teacher.set_input_files("[type=file]", files)
        phone.goto(teacher.get_by_role("link", name="Join from this").get_attribute("href"))
        join(phone, "Noa")
        press(teacher, "Start the quiz")
        expect(teacher.locator(".rm-pace .rm-shut")).to_have_count(0)
        phone.locator(".cm-step").nth(2).click()
        phone.fill("[name=answer]", "1/36")
        phone.locator(".cm-step").nth(1).click()
        expect(phone.locator("img[data-picture]")).to_have_js_property("naturalWidth", 120)
        expect(teacher.locator(".rm-grid tbody td")).to_have_text(["●", "", "1.5", "1.5"])
        press(teacher, "End the quiz and show the answers")
        expect(phone.get_by_text("You have 1.5 of 6.5 marks")).to_be_visible()
        expect(phone.locator(".cm-steps")).to_have_count(2)
        assert serious_faults(phone, None) + serious_faults(teacher, None) == []
        address = phone.locator("img[data-picture]").evaluate("picture => picture.src")
        assert "sandbox" in phone.request.get(address).headers["content-security-policy"]
        assert phone.request.get(f"{address}0").status == 404


def test_on_the_site_the_teachers_page_prints_a_key_with_steps_and_pictures(visitor):
    printouts = form(visitor.run("teacher/en/desk.ipynb"), "Plans and worksheets")
    printouts.locator("[type=file]").set_input_files([written(QUIZ), "marbles.svg"])
    expect(printouts).to_contain_text("No faults were found", timeout=PATIENCE)
    printouts.get_by_role("button", name="Answer key").click()
    key = printouts.frame_locator("iframe")
    expect(key.locator(".steps")).to_have_count(6, timeout=PATIENCE)
    expect(key.locator("img[data-picture]").first).to_have_js_property("naturalWidth", 120)
