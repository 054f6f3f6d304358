"""A lesson from a teacher's file, and what its exercises ask beside a number."""

import base64
import shutil
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from cardmath import classroom
from cardmath.activity.results.boards import LessonsBoardActivity
from cardmath.activity.results.printouts import PrintoutsActivity
from cardmath.activity.results.report import ReportActivity
from cardmath.classroom.course import TOPICS, topic_from
from cardmath.classroom.course.shipped import EXAMPLE, shipped_source
from cardmath.classroom.student_work import read_work
from cardmath.language import LANGUAGES, speaking
from tests.activity.lesson.student import Student
from tests.activity.test_teachers_page import Page

SWEETS = "Two green sweets"


def at_the_example(language="en"):
    with speaking(language):
        student = Student(topic_from(shipped_source(EXAMPLE), "socks.md"), seed=1)
    student.predict()
    return student


def blanks(student, part):
    figure = student.exercise(part).extras.fill_in
    return {f"cell{place}": str(blank.value) for place, blank in enumerate(figure.blanks)}


def argue(student, part, is_sound):
    arguments = student.exercise(part).extras.arguments
    chosen = next(at for at, each in enumerate(arguments) if bool(each.mistake) != is_sound)
    return student.send(part, "argue", {"argument": chosen})


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_file_is_a_whole_lesson_in_its_own_language(language):
    student = at_the_example(language)
    assert student.scene("predict")["language"] == language
    assert "<strong>" in student.shown("predict")
    for times in (1, 100, 100):
        assert student.send("play", "repeat", times=times) is None
    assert student.work.trials == 201
    assert abs(student.work.successes / 201 - 13 / 28) < 0.11
    assert "46.4" not in student.shown("predict", "picture", "derive", "decide")
    for _ in range(4):
        student.send("derive", "step")
    assert "46.4" in student.shown("derive")
    for name in student.topic.exercises:
        student.answer(name, student.exercise(name).answer)
    assert all(problem.is_unaided for problem in student.work.problems)
    student.send("decide", "decide", {"choice": 1})
    assert student.reply("decide")["look"] == "right"
    assert "is_fault" not in student.shown()
    assert student.parts() == student.reload().parts()


def test_a_page_shows_the_courses_prose_but_its_notebook_does_not_show_it_twice():
    student = Student(6)
    student.predict()
    assert "as the new sample space" in student.shown()
    assert "as the new sample space" not in student.shown("derive")


def test_a_tree_names_its_wrong_blanks_and_keeps_what_was_typed():
    student = at_the_example()
    right = blanks(student, SWEETS)
    student.send(SWEETS, "fill", right | {"cell1": ""})
    assert student.reply(SWEETS)["text"] == "One box is still empty."
    student.send(SWEETS, "fill", right | {"cell0": "1", "cell2": "0"})
    assert student.reply(SWEETS)["text"].startswith("2 boxes are not right yet.")
    assert student.reload().values(SWEETS).items() >= (right | {"cell0": "1", "cell2": "0"}).items()
    student.send(SWEETS, "fill", right)
    assert student.reply(SWEETS)["look"] == "right"
    assert student.work.problems_of(SWEETS)[0].fillings == [2, 0]
    student.answer(SWEETS, student.exercise(SWEETS).answer)
    student.press(SWEETS, "New numbers")
    assert {student.values(SWEETS)[name] for name in right} == {""}


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
def test_every_blank_of_the_course_takes_what_the_key_prints(topic):
    student = Student(topic.number, seed=2)
    student.predict()
    figures = {name: student.exercise(name).extras.fill_in for name in topic.exercises}
    for name in filter(figures.get, figures):
        typed = {f"cell{at}": blank.shown for at, blank in enumerate(figures[name].blanks)}
        student.send(name, "fill", typed)
    assert [p.exercise for p in student.work.problems if p.fillings == [0]] == [
        name for name in figures if figures[name]
    ]


def test_an_argument_is_chosen_once_and_the_scene_does_not_mark_the_sound_one():
    student = at_the_example()
    assert "Put back" not in student.shown(SWEETS)
    assert "Choose one" in student.send(SWEETS, "argue")
    argue(student, SWEETS, is_sound=False)
    assert "a known mistake: Put back" in student.reload().shown(SWEETS)
    assert "cannot be changed" in argue(student, SWEETS, is_sound=True)
    assert student.work.problems_of(SWEETS)[0].mistakes == ["Put back"]


def test_a_reason_that_was_only_typed_is_handed_in():
    student = at_the_example()
    assert "Write a sentence" in student.send(SWEETS, "reason", {"reason": " "})
    student.send(SWEETS, "draft", {"reason": "x" * 300})
    assert read_work(student.work.to_json().encode()).problems_of(SWEETS)[0].reason == "x" * 200


@pytest.fixture
def handed_in():
    student = at_the_example()
    student.send(SWEETS, "fill", blanks(student, SWEETS))
    argue(student, SWEETS, is_sound=False)
    student.send(SWEETS, "reason", {"reason": "=1+1 <b>if put back</b>"})
    student.send("decide", "decide", {"choice": 1})
    Path("class").mkdir()
    Path("class/noa.json").write_text(student.work.to_json(), encoding="utf-8")
    Path("socks.md").write_text(student.topic.source, encoding="utf-8")


def test_the_report_shows_reasons_arguments_and_figures(handed_in):
    report = classroom.report("class", "socks.md")
    wrong = "✗ It is the same, since both sweets are taken at random."
    assert report.reasons[1:] == [[SWEETS, "Noa", "=1+1 <b>if put back</b>", wrong, "✓"]]
    assert report.mistakes[1:] == [["Put back", "Two socks in the dark", 1, "Noa"]]
    assert report.table[0] == ["Student", SWEETS, "Glasses", "Exit: No faulty bulb"]
    assert report.sheets["Predictions and trials"][1][5:7] == ["✗", "✓"]
    assert "&lt;b&gt;if put back" in report._repr_html_()
    assert "if put back" in repr(report)
    report.save("report.xlsx")
    cell = openpyxl.load_workbook("report.xlsx")["Reasons and arguments"]["C2"]
    assert (cell.value[:4], cell.data_type) == ("=1+1", "s")


def test_the_report_marks_no_decision_without_the_file_and_finds_one_in_the_folder(handed_in):
    without = classroom.report("class")
    assert without.sheets["Predictions and trials"][1][5:7] == ["", ""]
    assert ["was not given" in line for line in without.warnings] == [True]
    named = classroom.report("class", ["socks.md"]).sheets
    Path("socks.md").rename("class/socks.md")
    assert classroom.report("class").sheets == named
    assert classroom.report(shutil.make_archive("zipped", "zip", "class")).sheets == named


def upload(page, name, data):
    return page.send("upload", files=[{"name": name, "data": base64.b64encode(data).decode()}])


def test_a_file_added_to_the_teachers_page_is_printed_pooled_and_reported(handed_in):
    printouts, source = Page(PrintoutsActivity), Path("socks.md").read_bytes()
    faulty = source.replace(b"{faulty}", b"{fauly}")
    assert "Did you mean faulty?" in upload(printouts, "socks.md", faulty)
    for _ in range(2):
        assert upload(printouts, "socks.md", source) is None
    assert printouts.reload().blocks("select")[0]["options"][10:] == ["Two socks in the dark"]
    printouts.click("Lesson plan")
    assert "13/28" in printouts.blocks("page")[0]["html"]
    board = Page(LessonsBoardActivity, printouts.store)
    board.send("lesson", {"lesson": 10})
    assert board.reload().activity.board.exact == Fraction(13, 28)
    report = Page(ReportActivity, printouts.store)
    upload(report, "noa.json", Path("class/noa.json").read_bytes())
    assert "Exit: No faulty bulb" in report.text


@pytest.mark.parametrize(("language", "title"), [("he", "Cambio"), ("en", "The socks of נועה")])
def test_a_name_in_the_title_does_not_change_a_lessons_language(language, title):
    with speaking(language):
        rest = shipped_source(EXAMPLE).partition("\n")[2]
    assert topic_from(f"# {title}\n{rest}", "own.md").language == language
