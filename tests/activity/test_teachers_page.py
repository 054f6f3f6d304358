"""The teacher's page with no screen: presses in, scenes out, and a reload whenever one likes."""

import base64
import io
import itertools
import json
import random
import subprocess
import sys
from fractions import Fraction

import openpyxl
import pytest

from cardmath.activity.results.boards import BoardActivity, LessonsBoardActivity
from cardmath.activity.results.printouts import PrintoutsActivity
from cardmath.activity.results.report import ReportActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import TOPICS
from cardmath.classroom.student_work import StudentWork
from cardmath_widgets import PoolBoard, TeachersKit
from tests.classroom.lesson_file.test_reading import SMALL

FIRST, SECOND = "Noa,50%,100,7\nOmer,10%,100,4", "Dana,20%,100,1\nBen,30%,100,2"


class Page:
    """Sends what the real page sends: every field's value, and which ones were edited."""

    def __init__(self, make, store=None):
        self.make, self.store = make, store or MemoryStore()
        self.reload()

    def reload(self):
        self.activity = self.make(self.store)
        return self

    @property
    def scene(self):
        return self.activity.scene("teacher")

    @property
    def text(self):
        return json.dumps(self.scene["blocks"], ensure_ascii=False)

    def blocks(self, kind=None):
        def inside(block):
            return [leaf for each in block.get("blocks", ()) for leaf in inside(each)] or [block]

        flat = inside(self.scene)
        return [block for block in flat if kind in (None, block["kind"])]

    @property
    def values(self):
        return {block["name"]: block["value"] for block in self.blocks() if "is_field" in block}

    def send(self, press, typed=None, **details):
        message = {"type": press, "values": self.values | (typed or {}), "edited": [*(typed or ())]}
        self.activity.handle("teacher", message | {"stamp": self.scene.get("stamp")} | details, 0)
        return self.scene["error"]

    def click(self, label):
        (button,) = (block for block in self.blocks("button") if block["label"] == label)
        return self.send(button["press"], **button["details"])

    def upload(self, **files):
        sent = [{"name": n, "data": base64.b64encode(data).decode()} for n, data in files.items()]
        return self.send("upload", files=sent)


@pytest.fixture
def board():
    return Page(LessonsBoardActivity)


@pytest.mark.parametrize("press", [None, "draft", "rows"])
def test_rows_stay_when_the_lesson_is_chosen_after_them(board, press):
    if press:
        board.send(press, {"rows": FIRST})
        board.reload().send("lesson", {"lesson": 2})
    board.send("lesson", {"lesson": 3} if press else {"lesson": 3, "rows": FIRST})
    assert board.reload().values == {"lesson": 3, "rows": FIRST, "sheet": ""}
    board.click("Show the trials")
    board.click("Show the exact answer")
    assert "25.3%" in board.text
    for lesson, rows in ((0, ""), (2, ""), (3, FIRST)):
        board.send("lesson", {"lesson": lesson})
        assert board.values["rows"] == rows


def test_rows_that_pass_through_a_lesson_leave_its_own_alone(board):
    board.store.write(".cardmath/lesson-01-eaf5fece/rows.txt", FIRST.encode())  # as first released
    assert board.reload().values["rows"] == FIRST
    board.send("rows", {"rows": SECOND})
    board.send("lesson", {"lesson": 1})
    board.click("Show the trials")
    board.send("lesson", {"lesson": 0})
    assert board.values["rows"] == FIRST


def test_a_second_class_starts_from_the_predictions_and_the_answer_can_be_hidden(board):
    def shown():
        return ["2 predictions" in board.text, "Together" in board.text, "5.9%" in board.text]

    for rows, hide in ((FIRST, None), (SECOND, board.reload), (SECOND, None)):
        board.send("rows", {"rows": rows})
        assert shown() == [True, False, False]
        board.click("Show the trials")
        assert shown() == [True, True, False]
        board.click("Show the exact answer")
        assert shown() == [True, True, True]
        if hide:
            hide()
    board.click("Hide the results again")
    assert shown() == [True, False, False]


def test_rows_that_a_file_replaced_can_be_brought_back_or_added(board):
    board.send("rows", {"rows": FIRST})
    board.upload(late=b"successes;name;trials\n4;Late;20")
    board.reload().click("Bring back the earlier rows")
    assert board.values["rows"] == FIRST
    board.click("Add the earlier rows to these")
    pool = board.activity.board.pool
    assert (pool.trials, pool.successes) == (220, 15)
    assert pool.predictions == [Fraction(1, 2), Fraction(1, 10)]
    assert "earlier rows" not in board.text


def test_a_workbook_with_two_classes_asks_which_on_the_page():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, trials in (("8A", 20), ("8B", 30)):
        book.create_sheet(name).append(["Noa", trials, 4])
    book.save(content)
    board = Page(lambda store: BoardActivity(store, "mine", None))
    assert board.upload(both=content.getvalue()) is None
    assert "--sheet" not in board.text
    board.click("8B")
    assert board.activity.board.pool.trials == 30


@pytest.mark.parametrize("name", ["דנה", "ãðä"])
def test_a_file_that_reads_in_several_ways_asks_which_on_the_page(board, name):
    board.send("rows", {"rows": FIRST})
    assert board.upload(short="דנה,20,4".encode("cp1255")) is None
    assert (board.values["rows"], "encoding=" in board.text) == (FIRST, False)
    board.click(name)
    assert "more than one way" not in board.text
    assert board.reload().activity.board.pool.groups[0].name == name


def test_a_lesson_file_that_reads_in_several_ways_asks_too():
    page = Page(PrintoutsActivity)
    page.upload(mine=SMALL.replace("# Socks", "# דנה").encode("cp1255"))
    assert len(page.blocks("select")[0]["options"]) == len(TOPICS)
    page.click("# דנה")
    assert "דנה" in page.reload().blocks("select")[0]["options"][-1]


def test_the_board_caps_a_share_by_the_lesson_that_is_chosen(board):
    board.send("rows", {"rows": "Noa,100,7\nOmer,11620,581"})
    assert "Omer ran 11,620 trials. They count as 300" in board.reload().text
    assert "22 successes in 400 trials" in board.text
    board.send("lesson", {"lesson": 3})
    assert "37 successes in 700 trials" in board.text


@pytest.mark.parametrize("seed", range(5))
def test_after_any_press_a_reload_finds_the_same_box_and_no_rows_vanish_unasked(board, seed):
    chance, numbers = random.Random(seed), itertools.count(10)
    for _ in range(40):
        before, rows = board.values["rows"], f"Group,10%,{next(numbers)},1"
        step = chance.choice(["draft", "rows", "lesson", "upload", "click", "click"])
        if step == "click":
            board.click(chance.choice(board.blocks("button"))["label"])
        elif step == "upload":
            board.upload(sheet=rows.encode())
        elif step == "lesson":
            board.send(step, {"lesson": chance.randrange(3)})
        else:
            board.send(step, {"rows": rows})
        again = Page(board.make, board.store)
        assert again.values == board.values
        assert again.activity.board.earlier == board.activity.board.earlier
        if step == "upload" and before:
            assert board.activity.board.earlier


def test_print_never_offers_what_was_chosen_before():
    page = Page(PrintoutsActivity)
    page.click("Worksheets")
    for typed, name, sheets in (({"lesson": 3}, "04", 2), ({"versions": 3}, "04", 3)):
        page.send("draft", typed)
        assert page.blocks("page") == []
        while page.activity.is_working:
            page.activity.work()
        (made,) = page.blocks("page")
        assert made["name"] == f"lesson-{name}-worksheet-en.html"
        assert made["html"].count("<section") == sheets
        assert TOPICS[3].title in made["html"]
    assert "Versions must be a whole number from 1" in page.send("draft", {"versions": 0})
    assert page.blocks("page") == []
    assert page.reload().values == {"lesson": 3, "versions": 3, "seed": 1, "file": ""}


def work_of(name, seed):
    return StudentWork("lesson-01", seed, name).to_json().encode()


def test_a_late_file_joins_the_class():
    page = Page(ReportActivity)
    assert "No handed-in work" in page.upload(cut=b"{")
    page.upload(a=work_of("Noa", 1), b=work_of("Omer", 2), c=work_of("Late", 3)[:50])
    page.click("Keep it on this computer")
    assert "c was left out" in page.reload().text
    page.upload(c=work_of("Late", 3), a=work_of("Noa", 1))
    assert ("made from 3 files" in page.text, "left out" in page.text) == (True, False)
    page.reload().click("Save as CSV")
    lines = base64.b64decode(page.blocks("download")[0]["data"]).decode().splitlines()
    assert [line.split(",")[0] for line in lines[1:4]] == ["Late", "Noa", "Omer"]


def test_handed_in_work_stays_on_the_computer_only_while_the_teacher_wants_it():
    page = Page(ReportActivity)
    page.upload(a=work_of("Noa", 1))
    assert ("Noa" in page.text, page.store.contents) == (True, {})
    page.click("Keep it on this computer")
    page.reload().click("Stop keeping it")
    assert ("Noa" in page.text, page.store.contents) == (True, {})


def test_a_report_that_was_stored_unasked_opens_and_stays():
    page = Page(ReportActivity)
    kept = {"format": "cardmath-teacher", "version": 1, "works": [work_of("Noa", 1).decode()]}
    page.store.write(".cardmath/teacher/report.json", json.dumps(kept | {"notes": {}}).encode())
    page.reload().upload(b=work_of("Omer", 2))
    assert "made from 2 files" in page.reload().text


def test_a_new_report_asks_first_and_leaves_no_work_behind():
    page = Page(ReportActivity)
    page.upload(a=work_of("Noa", 1))
    page.click("Keep it on this computer")
    page.click("Start a new report")
    page.click("No, keep it")
    assert "Noa" in page.reload().text
    page.click("Start a new report")
    page.click("Yes, remove it")
    assert ("Noa" in page.text, page.store.contents) == (False, {})


def test_these_activities_need_no_widgets():
    code = "import sys, cardmath.activity.results.boards, cardmath.activity.results.report\n"
    code += "assert not {'ipywidgets', 'anywidget', 'IPython', 'chardet'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_widgets_show_these_activities_and_keep_their_rows_in_the_folder():
    board = PoolBoard("1/17")
    board._receive(None, {"type": "rows", "values": {"rows": FIRST}}, None)
    assert (PoolBoard().pool.trials, PoolBoard(name="other").pool) == (200, None)
    kit = TeachersKit(language="he")
    titles = [repr(part()) for part in (kit.printouts, kit.board, kit.report)]
    assert titles == ["<מערכי שיעור ודפי עבודה>", "<מאחדים תוצאות>", "<מי הבין>"]
