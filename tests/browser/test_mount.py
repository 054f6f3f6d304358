"""The page's entry, loaded file by file as a site or a room loads it."""

import json
import mimetypes
import shutil

import pytest
from playwright.sync_api import expect

from cardmath import page_files as hosting
from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import topic_of
from cardmath.language import section
from cardmath_widgets import CambioTable
from tests.browser.driving import SCHOOL
from tests.browser.plain_page import HTML

MOUNT = """async (words) => {
    const { mount } = await import("./page.js");
    window.sent = [];
    window.unmount = mount(document.querySelector("main"), {
        words,
        send: (message) => sent.push(message),
        listen: (listener) => ((window.listener = listener), () => {}),
    });
}"""
TINY_FELT = """import { actionButton } from "../../drawing/controls.js";
export const felt = (ui) => actionButton(ui, "flip", "Flip", "tiny");
export const face = (card) => card.label;
"""


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    folder = shutil.copytree(hosting.page_folder(), tmp_path / "page")
    (folder / "games" / "tiny").mkdir()
    (folder / "games" / "tiny" / "index.js").write_text(TINY_FELT)
    (folder / "games" / "tiny" / "tiny.css").write_text(".tiny { width: 77px }")
    monkeypatch.setattr(hosting, "page_folder", lambda: folder)
    files, errors = hosting.page_files() | {"index.html": HTML}, []

    def serve(route):
        name = route.request.url.split("/", 3)[3]
        route.fulfill(body=files[name], content_type=mimetypes.guess_type(name)[0])

    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.route("**/*", serve)
        page.goto(f"http://{SCHOOL}/index.html")
        page.add_style_tag(url="page.css")
        page.evaluate(MOUNT, section("page"))
        yield page
    assert errors == []


def show(page, scene):
    page.evaluate("text => listener.show(JSON.parse(text))", json.dumps(scene))


def deliver(page, activity):
    for message in page.evaluate("sent.splice(0)"):
        activity.handle("page", message, 0)
    show(page, activity.scene("page"))


def test_a_whole_lesson_is_drawn_and_each_press_reaches_its_own_part(page):
    lesson = LessonActivity(topic_of(1), MemoryStore(), seed=1)
    deliver(page, lesson)
    parts = page.locator(".cardmath-lesson > section")
    names = [part["part"] for part in lesson.scene("page")["parts"]]
    assert [part.get_attribute("data-part") for part in parts.all()] == names
    predict, play = page.locator("[data-part=predict]"), page.locator("[data-part=play]")
    predict.locator(".cm-strong").click()
    deliver(page, lesson)
    expect(predict.locator(".cm-banner, .cm-reply")).to_have_count(1)
    expect(page.locator(".cm-banner, .cm-reply")).to_have_count(1)
    predict.locator("[name=name]").fill("Dana")
    predict.locator(".cm-sum-field input").fill("30%")
    predict.get_by_role("radio").first.check()
    predict.locator(".cm-strong").click()
    deliver(page, lesson)
    play.locator("[data-action], [data-trial]").first.click()
    deliver(page, lesson)
    assert lesson.progress.work.trials == 1
    expect(play.locator(".cm-run-tally")).to_contain_text("/ 1")

    show(page, CambioTable(seed=1)._state)
    expect(page.locator(".cm-root")).to_have_count(1)
    page.evaluate("unmount()")
    expect(page.locator("main")).to_be_empty()


@pytest.mark.parametrize("step", ["nothing", "type", "deal"])
def test_an_early_table_is_only_its_set_up_and_an_unfinished_one_stays_open(page, step):
    live = CambioTable(seed=1)._state
    show(page, live | {"is_early": True, "wake_in": 0})
    page.locator(".cardmath-table").press("Escape")
    expect(page.locator(".cm-felt, .cm-tool:visible")).to_have_count(0)
    if step != "nothing":
        page.get_by_label("Seed").fill("7")
    if step == "deal":
        page.locator("[data-start]").click()
    sent = [(message["type"], message["form"]["seed"]) for message in page.evaluate("sent")]
    assert sent == [("setup", "7")] * (step == "deal")
    show(page, live)
    expect(page.locator(".cm-felt")).to_have_count(1)
    expect(page.locator(".cm-sheet")).to_have_count(int(step == "type"))
    if step == "type":
        expect(page.get_by_label("Seed")).to_have_value("7")


@pytest.mark.parametrize(
    ("flag", "tools"),
    [("is_watching", ["Rules"]), ("is_strict", ["Hint", "Replay", "Rules", "Options"])],
)
def test_a_rooms_table_has_fewer_tools(page, flag, tools):
    show(page, CambioTable(seed=1)._state | {flag: True, "switches": ["reminders"]})
    expect(page.locator(".cm-tool")).to_have_text(tools)
    if "Options" in tools:
        page.get_by_label("Options").click()
        expect(page.locator(".cm-sheet").locator("select, input, .cm-button")).to_have_count(2)


def test_a_third_games_felt_needs_only_its_own_folder(page):
    show(page, CambioTable(seed=1)._state | {"game": "tiny", "legal": ["flip"]})
    expect(page.locator("[data-action=flip]")).to_have_css("width", "77px")
    page.locator("[data-action=flip]").click()
    assert page.evaluate("sent.find(message => message.type === 'play').action") == "flip"
