"""A file that is only questions: how marks are earned, and what a student is told meanwhile."""

import json
import re
from base64 import b64encode
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from cardmath import classroom
from cardmath.activity.results.boards import LessonsBoardActivity
from cardmath.activity.results.printouts import PrintoutsActivity
from cardmath.activity.stores import FileStore, MemoryStore
from cardmath.classroom.student_work import read_work
from cardmath.errors import SettingError
from tests.activity.lesson.student import Student
from tests.own_lessons import PICTURE, QUIZ, written

HOMEWORK = re.sub(r" \[[0-9.]+ marks\]", "", QUIZ)


def sitting(text=QUIZ, seed=1):
    student = Student(written(text), FileStore(Path()), seed=seed)
    student.a, student.b, student.dice = student.topic.exercises
    return student


def answers(student):
    """Of (a) and (b), worked out from the stem as the student reads it."""
    red = int(re.search(r"holds (\d)", student.shown())[1])
    pairs = (red + 5) * (red + 4)
    return Fraction(red * (red - 1), pairs), Fraction(10 * red, pairs)


def test_a_quiz_has_its_instructions_and_its_questions_and_nothing_is_locked():
    student = sitting()
    assert student.activity.in_order() == ["start", *student.topic.questions, "hand_in"]
    stem, first, second = student.scene(student.topic.practice[0])["parts"]
    titles = [part["title"] for part in (stem, first, second)]
    assert titles == ["Question 1: Marbles · 5 marks", "(a) · 2 marks", "(b) · 3 marks"]
    assert "data-picture" in stem["blocks"][0]["html"]
    assert "<math" in first["blocks"][0]["html"]
    assert "6.5 marks in all" in student.shown("start")
    assert "base64" not in json.dumps(stem)


def test_until_the_end_no_scene_depends_on_whether_an_answer_is_right():
    student = sitting()

    def shown_after(answer, blank, argument):
        student.send(
            student.dice, "check", {"answer": answer, "cell0": blank, "argument": argument}
        )
        parts = json.dumps(student.parts(), ensure_ascii=False)
        return re.sub(r'"(value|number)": [^,]*', "", parts)

    right = shown_after("1/36", "1/6", 0)
    assert student.work.marks()[0] == 1.5
    for guess in ("1/35", "0.03", "0.027", "7"):  # wrong, too rough, nearly, and impossible
        assert shown_after(guess, "1/5", 1) == right
    assert "1/36" not in student.shown()
    for press in ("help", "give_up", "again", "fill", "argue"):
        assert "no hints" in student.send(student.dice, press)


def test_what_is_in_each_box_at_hand_in_is_marked_and_then_stays():
    student = sitting()
    both, differ = answers(student)
    student.answer(student.a, f"{float(both):.3f}", "0.999")
    student.answer(student.b, "0.999")
    student.send(student.b, "draft", {"answer": str(differ)})
    student.hand_in(name="Noa")
    assert "You have 3 of 6.5 marks" in student.reload().shown("hand_in")
    assert student.reply(student.a)["text"].startswith("0 of 2 marks")
    assert "cm-formula" in student.shown(student.a)
    assert "cannot be changed" in student.answer(student.a, f"{float(both):.3f}")[0]
    student.send(student.dice, "draft", {"answer": "1/36"})
    (file,) = Path("handed-in").iterdir()
    assert read_work(file.read_bytes()) == student.work
    assert student.work.marks() == (3, 6.5)


def test_an_answer_in_the_wrong_form_is_pointed_out_before_it_costs_marks():
    student = sitting()
    student.answer(student.a, answers(student)[0])
    assert "3 decimal places" in student.reply(student.a)["text"]
    student.press("hand_in", "Hand in", name="Noa")
    assert "not written as the question asks" in student.shown("hand_in")
    assert not any(problem.is_final for problem in student.work.problems)


@pytest.mark.parametrize("lessons", [(), "quiz.md"])
def test_the_report_has_marks_by_part_and_a_total_with_or_without_the_file(lessons):
    for seed, name in enumerate(["Noa", "Omer"]):
        student = sitting(seed=seed)
        student.answer(student.b, answers(student)[1] if seed else "=1+1")
        student.answer(student.dice, "1/36")
        student.hand_in(name=name)
    report = classroom.report("handed-in", lessons)
    assert report.marks[1:] == [["Noa", "", 0, 1.5, 1.5, 6.5], ["Omer", "", 3, 1.5, 4.5, 6.5]]
    report.save("marks.xlsx")
    book = openpyxl.load_workbook("marks.xlsx")
    assert book.sheetnames == ["Marks", "Commonest mistakes", "Answers as typed"]
    assert (book["Marks"]["E1"].value, book["Marks"]["E3"].value) == ("Total", 4.5)
    typed = book["Answers as typed"]["C2"]
    assert (typed.value, typed.data_type) == ("=1+1", "s")


def test_the_report_weighs_parts_as_the_file_does_now():
    student = sitting()
    student.answer(student.dice, "1/36")
    student.hand_in(name="Noa")
    report = classroom.report("handed-in", written(QUIZ.replace("1.5 marks", "4 marks")))
    assert report.marks[1] == ["Noa", "", "", 4, 4, 9]


def test_without_marks_each_part_replies_at_once_and_all_get_new_numbers_together():
    student = sitting(HOMEWORK)
    for round_ in range(4):
        both, differ = answers(student)
        student.answer(student.b, differ)
        assert student.reply(student.b)["look"] == "right"
        assert "New numbers" not in student.shown()
        student.answer(student.a, f"{float(both):.3f}")
        assert student.reply(student.a)["look"] == "right"
        student.press(student.b, "New numbers")
        assert student.values(student.a) == student.values(student.b) == {"answer": ""}
        assert student.work.problems_of(student.a)[-1].number == round_ + 1


def test_practice_with_the_steps_open_earns_nothing_once_the_question_has_marks():
    student = sitting(HOMEWORK)
    student.answer(student.b, answers(student)[1])
    student = sitting()
    assert student.work.marks() == (0, 6.5)
    assert [student.work.marked()[name].number for name in (student.a, student.b)] == [1, 1]
    assert student.work.problems_of(student.b)[0].right


def test_a_quiz_has_no_trials_to_pool():
    with pytest.raises(SettingError, match="no experiment"):
        classroom.pool(text="Noa, 20, 4", lesson=written(QUIZ))


def test_the_teachers_page_takes_a_quiz_with_its_picture_and_prints_it_but_pools_nothing():
    store = MemoryStore()
    printouts, board = PrintoutsActivity(store), LessonsBoardActivity(store)
    chosen = {"marbles.svg": PICTURE, "quiz.md": QUIZ}
    files = [{"name": n, "data": b64encode(text.encode()).decode()} for n, text in chosen.items()]
    printouts.handle("page", {"type": "upload", "files": files[:1]}, 0)
    assert "one lesson file" in printouts.scene("page")["error"]
    printouts.handle("page", {"type": "upload", "files": files}, 0)
    printouts = PrintoutsActivity(store)
    printouts.handle("page", {"type": "make", "kind": "worksheet", "values": {}}, 0)
    assert files[0]["data"] in printouts.scene("page")["blocks"][-1]["html"]
    board.handle("page", {"type": "lesson", "values": {"lesson": 10}}, 0)
    _, cause = LessonsBoardActivity(store).scene("page")["blocks"]
    assert "no trials to pool" in cause["text"]
