"""The teacher's screen and the projector, with a class of 36."""

from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from cardmath.room import real_games
from cardmath.room.server import Room
from cardmath.room.tournament import Entry, Tournament
from tests.browser.barriers import serious_faults
from tests.browser.test_room import device, errors, hosts, press  # noqa: F401
from tests.room.client import Client, secret_in
from tests.room.crowd import crowd
from tests.room.school import School

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 680}
SMALLEST_TEXT = 18  # px, a fortieth of the picture's height
# Each piece of text that is small, off the screen, or cut off by a box that it is in.
UNREADABLE = """(smallest) => {
    const found = [], walker = document.createTreeWalker(document.querySelector("main"), 4);
    while (walker.nextNode()) {
        const node = walker.currentNode, range = new Range(), parent = node.parentElement;
        range.selectNode(node);
        let [text, clip] = [range.getBoundingClientRect(), parent];
        if (!node.data.trim() || !text.width || !parent.checkVisibility()) continue;
        for (; clip.parentElement; clip = clip.parentElement) {
            const { overflow, textOverflow } = getComputedStyle(clip);
            if (textOverflow === "ellipsis") text = clip.getBoundingClientRect(); // a long name
            else if (overflow !== "visible") break;
        }
        const box = clip.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(parent).fontSize);
        const isOut = text.bottom > Math.min(box.bottom, innerHeight) + 1 || text.top < box.top - 9
            || text.right > box.right + 1 || text.left < box.left - 1;
        if (isOut || size < smallest) found.push(`${node.data}: ${isOut ? "cut off" : size}`);
    }
    return found.slice(0, 3);
}"""
NOTES_VERSION = """WebSocket = class extends WebSocket {
    noted = this.addEventListener("message", ({ data }) => {
        window.version = JSON.parse(data).scenes?.room?.version ?? window.version;
    });
}"""
SCROLLS = "(box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth"


@contextmanager
def class_of_36(folder, lesson, language):
    """Gives the address of the teacher's screen, and a way to press as the teacher."""
    school = School(folder)
    teacher = school.open(lesson)
    ids, record = [student.id for student in crowd(teacher, language)], teacher.group.record
    record.cleared = dict.fromkeys(real_games.QUESTIONS, (120, 345))
    entries = [Entry(student, {}, 130 - 2 * place, 200) for place, student in enumerate(ids)]
    record.tournaments.append(Tournament("cambio", entries))
    for game, people in (("cambio", ids[:6]), ("five_alive", ids[6:12])):
        teacher.group.present = {record.member(student).device for student in people}
        teacher.send("room", "seat", game=game, seats=6)
    school.store.close()
    room = Room(folder, port=0, language=language)

    def send(kind, **fields):
        hello = {"secret": secret_in(room.teacher_url), "code": teacher.code, "language": language}
        with closing(Client(room.students_url, **hello)) as client:
            scene = client.send("room", kind, **fields)
        assert scene["error"] is None
        return scene

    try:
        yield (
            f"{room.teacher_url.replace('#', f'?language={language}#')}&class={teacher.code}",
            send,
        )
    finally:
        room.stop()


def every_board(send):
    """Puts each on the projector in turn, and gives its scene."""
    scene = send("show", what="invite")
    for reason in scene["reasons"][:9]:
        send("quote", on=True, **reason)
    for what in [*scene["boards"], *(table["what"] for table in scene["tables"])]:
        yield send("show", what=what)
    for stage in (1, 2, 3):
        yield send("reveal", stage=stage)
    for name in (each["name"] for step in scene["steps"] for each in step["exercises"]):
        yield (shown := send("show", what=f"question {name}"))
        yield send("spotlight", exercise=name, on=True)
        for view in shown["board"]["views"][1:]:
            yield send("spotlight", exercise=name, view=view)


# Lesson 6 has the widest table to fill in, and lesson 10 has the tournament.
@pytest.mark.parametrize(("lesson", "language"), [(6, "en"), (10, "en"), (10, "he")])
def test_every_board_fits_a_projector_and_reads_from_the_back(device, tmp_path, lesson, language):  # noqa: F811
    projector, faults = device(viewport=LAPTOP, reduced_motion="reduce"), {}
    with class_of_36(tmp_path, lesson, language) as (address, send):
        projector.add_init_script(NOTES_VERSION)
        projector.goto(f"{address}&projector")
        for number, scene in enumerate(every_board(send)):
            projector.wait_for_function(
                "(version) => window.version >= version", arg=scene["version"]
            )
            found = []
            if scene["board"]["kind"] == "table":  # it keeps the sizes that it has on a laptop
                expect(projector.locator(".cardmath-table")).to_be_in_viewport(ratio=1)
            else:
                found = projector.evaluate(UNREADABLE, SMALLEST_TEXT)
            if found or projector.locator("html").evaluate(SCROLLS):
                faults[number, scene["showing"]] = found
    assert faults == {}


def test_the_whole_class_is_on_one_screen_and_a_cell_leads_to_the_board(device, tmp_path):  # noqa: F811
    laptop, phone = device(viewport=LAPTOP), device(viewport=PHONE, has_touch=True)
    with class_of_36(tmp_path, 10, "en") as (address, _):
        laptop.goto(address)
        expect(laptop.locator(".rm-cell")).to_have_count(36 * 12)
        for box in ("html", ".rm-class", ".rm-pace"):
            assert not laptop.locator(box).evaluate(SCROLLS)

        laptop.locator(".rm-grid .rm-student").first.focus()
        for key in ["ArrowDown", *["ArrowRight"] * 5, "Enter"]:
            laptop.keyboard.press(key)
        expect(laptop.locator(".rm-pane h2")).to_contain_text("Ada Levi")
        asked = laptop.locator(".rm-cards .rm-wording").first.inner_text()
        assert serious_faults(laptop, None) == []
        press(laptop, "Show on the board")
        expect(laptop.locator(".rm-board .rm-wording").first).to_have_text(asked)
        expect(laptop.locator(".rm-key")).to_have_count(0)
        press(laptop, "Show the answer")
        expect(laptop.locator(".rm-key")).to_be_visible()

        phone.goto(address)
        phone.locator(".rm-cell").last.tap()
        expect(phone.locator(".rm-pane h2")).to_contain_text("Quinn Levi")
        phone.locator(".rm-step-title").nth(4).tap()
        phone.fill("[name=answer]", phone.locator("[data-mark=right] dd").first.inner_text())
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("button", name="New numbers")).to_be_visible()
        phone.get_by_text("The worked steps").scroll_into_view_if_needed()
        for control in (phone.get_by_role("button", name="Pause"), phone.locator(".rm-pace ol")):
            expect(control).to_be_in_viewport(ratio=1)
        assert not phone.locator("html").evaluate(SCROLLS)
        assert serious_faults(phone, None) == []
        expect(laptop.locator("#rm-lesson")).to_have_count(0)  # it may be facing the class
