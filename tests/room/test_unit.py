"""A class keeps its students from one lesson to the next."""

import base64
import io
import json
import shutil

import openpyxl
import pytest

from cardmath.room import limits, store
from cardmath.room.group import TEACHER
from cardmath.room.tables import PROJECTOR
from tests.helpers import DATA
from tests.room.school import Person, School
from tests.room.test_own_lesson import example

QUIZ = (DATA / "quiz-en.md").read_bytes()
NEXT_WEEK = "2030-01-09 08:00"


def teach(teacher, lesson):
    assert teacher.send("room", "teach", lesson=lesson) is None


def give(teacher, content, name="quiz.md"):
    file = {"name": name, "data": base64.b64encode(content).decode()}
    return teacher.send("room", "upload", files=[file])


def run_trials(student, times):
    assert student.send("lesson", "repeat", part="play", times=times) is None


def solve(student, exercise):
    """It reads the key, which the student's page is never sent."""
    desk = student.streams["lesson"].activity
    answer = desk.parts[exercise].exercise().answer
    student.answer(exercise, f"{float(answer):.3f}" if desk.topic.is_quiz else str(answer))


def unit(teacher):
    return teacher.scene()["unit"]


def unit_report(teacher):
    assert teacher.send("room", "report", is_of_unit=True) is None
    content = base64.b64decode(teacher.scene()["file"]["data"])
    return openpyxl.load_workbook(io.BytesIO(content))


def ask_as(teacher, device, name):
    stranger = teacher.guest(name, device)
    assert stranger.send("room", "claim", name=name) is None
    return stranger


@pytest.mark.parametrize("restarts", [False, True])
def test_each_lesson_waits_as_it_was_left(teacher, restarts):
    noa = teacher.guest("Noa").predict("30%")
    run_trials(noa, 10)
    teacher.send("room", "reveal", stage=3)
    first = noa.scene("lesson")["blocks"], teacher.scene()["board"]
    teach(teacher, 2)
    assert (noa.work.lesson, noa.work.prediction) == ("lesson-02", None)
    assert teacher.scene()["board"]["kind"] == "invite"
    run_trials(noa.predict("60%"), 20)
    assert "not open" in noa.send("lesson", "go", part="derive")
    if restarts:
        teacher.school.restart()
        noa.arrive()
    assert teacher.send("room", "go_back", serial=1) is None
    assert (noa.scene("lesson")["blocks"], teacher.scene()["board"]) == first
    teach(teacher, 2)
    assert (noa.work.trials, len(unit(teacher)["lessons"])) == (20, 2)


def test_a_press_that_comes_late_does_not_land_in_the_next_lesson(teacher):
    noa = teacher.guest("Noa")
    own, staff = noa.scene()["shelf"], teacher.scene()["shelf"]
    teach(teacher, 2)
    values = {"prediction": "30%", "choice": 0}
    assert noa.send("lesson", "predict", part="predict", values=values, shelf=own)
    assert teacher.send("room", "reveal", stage=3, shelf=staff)
    assert (noa.work.prediction, teacher.group.record.revealed) == (None, 0)
    own = noa.scene()["shelf"]
    assert noa.send("lesson", "predict", part="predict", values=values, shelf=own) is None


def test_a_new_lesson_opens_an_ended_class_and_looking_back_does_not(teacher):
    noa = teacher.guest("Noa")
    teacher.send("room", "seat", game="cambio", seats=2)
    teacher.send("room", "end", on=True)
    teach(teacher, 2)
    assert list(noa.streams) == ["room", "lesson"]
    teacher.send("room", "end", on=True)
    teacher.send("room", "go_back", serial=1)
    assert list(noa.streams) == ["room"]


@pytest.mark.parametrize("since", ["a week", "a lesson"])
def test_a_known_device_shows_no_work_until_its_student_says_who_they_are(teacher, since):
    noa = teacher.guest("Noa").predict("37%")
    if since == "a week":
        teacher.school.today = NEXT_WEEK
    else:
        noa.leave()
        teach(teacher, 2)
        teach(teacher, 1)
        noa.arrive()
    assert {place: scene["kind"] for place, scene in noa.scenes().items()} == {"room": "returning"}
    assert noa.send("room", "hand", on=True)
    assert "Nobody who is here" in teacher.send("room", "seat", game="cambio", seats=2)
    assert noa.send("room", "confirm") is None
    teacher.school.restart()
    assert "37.0%" in json.dumps(noa.scene("lesson"))


def test_two_students_swap_computers_and_each_gets_their_own_work(teacher):
    old = [teacher.guest(name).predict(guess) for name, guess in (("Noa", "30%"), ("Ben", "60%"))]
    teacher.school.today = NEXT_WEEK
    teacher.send("room", "lock", on=True)
    noa, ben = ask_as(teacher, "left", "Noa"), ask_as(teacher, "right", "Ben")
    assert (list(noa.streams), noa.scene()["waits_as"]) == (["room"], "Noa")
    assert "teacher" in noa.send("room", "let_in", devices=["left"])
    assert [claim["doubt"] for claim in unit(teacher)["claims"]] == [None, None]
    assert teacher.send("room", "let_in", devices=["left", "right"]) is None
    teacher.school.restart()
    assert [float(each.work.prediction) for each in (noa, ben)] == [0.3, 0.6]
    assert [each.scene()["kind"] for each in (noa, *old)] == ["student", "door", "door"]


def test_the_teacher_is_told_of_a_claim_that_may_be_false(teacher):
    noa = teacher.guest("Noa")
    one = ask_as(teacher, "one", "Noa")
    assert "also connected" in unit(teacher)["claims"][0]["doubt"]
    teacher.send("room", "turn_down", devices=["one"])
    teacher.send("room", "let_in", devices=["one"])  # from a second tab, too late
    assert "did not let" in one.scene()["notice"]
    assert noa.scene()["kind"] == "student"
    noa.leave()
    rivals = [ask_as(teacher, device, "Noa") for device in ("one", "two")]
    assert all("more than one" in claim["doubt"] for claim in unit(teacher)["claims"])
    teacher.send("room", "let_in", devices=["two", "one"])
    assert [each.scene()["kind"] for each in rivals] == ["door", "student"]
    ask_as(teacher, "three", "Noa")
    teacher.send("room", "remove", student=rivals[1].id)
    assert unit(teacher)["claims"] == []


def test_students_with_one_name_choose_which_they_are(teacher):
    teacher.guest("Dana", "first").predict("10%")
    assert "free_name" not in teacher.guest("dana", "second").scene()
    teacher.guest("Dana K", "second").predict("20%")
    teacher.school.today = NEXT_WEEK
    back = teacher.guest("Dana", "third")
    assert back.scene()["namesakes"] == ["Dana", "Dana K"]
    assert back.send("room", "join", name="Dana", is_new=True)
    back.send("room", "claim", name="Dana K")
    teacher.send("room", "let_in", devices=["third"])
    assert float(back.work.prediction) == 0.2
    new = teacher.guest("Dana Levi", "fourth")
    assert new.send("room", "join", name=new.scene()["free_name"], is_new=True) is None
    assert new.work.prediction is None


def test_the_report_has_one_row_for_each_student_across_the_lessons(teacher):
    noa, ben, _idle = (teacher.guest(name) for name in ("Noa", "Ben", "Idle"))
    solve(noa.predict(), "sample_space")
    ben.predict().answer("sample_space", "1/1000")
    teach(teacher, 10)
    ben.predict()
    assert give(teacher, QUIZ) is None
    teacher.send("room", "start_quiz")
    late = teacher.guest("=Late()")
    question = next(iter(teacher.group.topic.exercises))
    solve(late, question)
    teacher.send("room", "rename", student=noa.id, name="Noa Levi")
    teacher.send("room", "hide_names", on=True)
    worth, total = teacher.group.topic.marks_of(question), teacher.group.topic.total_marks
    teacher.school.restart()
    book = unit_report(teacher)
    head, *rows = list(book["The unit"].values)[:5]
    assert [cell.split(".")[0] for cell in head[1:3]] == ["1", "10"]
    assert head[3].endswith(f"marks (of {total})")
    assert rows == [
        ("Noa Levi", 1, None, None, 1),
        ("Ben", 0, 0, None, 2),
        ("Idle", None, None, None, 0),
        ("=Late()", None, None, worth, 1),
    ]
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    for name in ("Marks", "Students by ideas"):
        assert [row[0] for row in book[name].values][1:5] == [row[0] for row in rows]
    assert list(book["Marks"].values)[1][-2:] == (None, None)
    assert list(book["Students by ideas"].values)[5][1] == "1 of 2"  # the other two were absent
    shown = [[cell.partition("/")[0] for cell in own] for _, own in unit(teacher)["students"]]
    assert shown == [["" if n is None else str(n) for n in row[1:4]] for row in rows]
    for other in (noa, Person(teacher.school, teacher.code, PROJECTOR)):
        assert "unit" not in other.scene()


def test_a_quiz_that_is_given_twice_has_two_sets_of_marks(teacher):
    noa = teacher.guest("Noa")
    for answers in (solve, lambda student, name: student.answer(name, "1/1000")):
        give(teacher, QUIZ)
        teacher.send("room", "start_quiz")
        answers(noa, next(iter(teacher.group.topic.exercises)))
        teacher.send("room", "end_quiz")
    head, row, *_ = unit_report(teacher)["The unit"].values
    assert (row[2] > 0, row[3], "(2)" in head[3]) == (True, 0, True)


def test_a_class_in_which_nobody_has_worked_has_a_report(teacher):
    assert "Nobody has joined" in teacher.send("room", "report", is_of_unit=True)
    teacher.guest("Noa")
    assert list(unit_report(teacher).active.values)[1] == ("Noa", None, 0)


def test_a_file_that_is_no_lesson_and_a_lesson_too_many_change_nothing(teacher, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LESSONS", 1)
    noa = teacher.guest("Noa").predict()
    assert "went wrong" not in give(teacher, b"# A title alone")
    assert "Delete one first" in teacher.send("room", "teach", lesson=2)
    for press in ("go_back", "delete_lesson"):
        assert "serial" in teacher.send("room", press, serial=1)
    assert (len(unit(teacher)["lessons"]), noa.work.choices) == (1, [0])


def test_removing_and_deleting_reach_every_lesson_and_nothing_else(teacher):
    school, zelda, ben = teacher.school, teacher.guest("Zelda", "phone"), teacher.guest("Ben")
    teacher.send("room", "quote", student=zelda.id, exercise="exit", text="her words", on=True)
    give(teacher, example().encode(), "socks.md")
    for lesson in (3, 1):
        zelda.predict(), ben.predict()
        teach(teacher, lesson)
    teach(teacher, 3)
    traces = (b"Zelda", b"her words", zelda.id.encode())
    assert all(trace in school.stored() for trace in (*traces, b"in the dark"))
    teacher.send("room", "remove", student=zelda.id)
    assert [trace for trace in traces if trace in school.stored()] == []
    for serial in (1, 2):
        assert teacher.send("room", "delete_lesson", serial=serial) is None
    assert b"in the dark" not in school.stored()
    school.restart()
    assert ben.work.choices == [0]
    teach(teacher, 1)
    assert [each["serial"] for each in unit(teacher)["lessons"]] == [3, 4]
    school.ask_office("delete", code=teacher.code)
    assert school.store.shelves() == ["room"]


def test_a_class_whose_record_is_lost_gets_all_its_lessons_back(teacher):
    noa, school = teacher.guest("Noa").predict("10%"), teacher.school
    give(teacher, example().encode(), "socks.md")
    noa.predict("20%")
    school.store.take(teacher.code, {"group.json": b"{"})
    school.store.save()
    school.restart()
    teacher.send("room", "end", on=False)
    noa = teacher.guest("Noa", "a new phone")
    assert float(noa.work.prediction) == 0.2
    teacher.send("room", "go_back", serial=1)
    assert float(noa.work.prediction) == 0.1


def test_damage_in_an_earlier_lesson_is_named_and_its_file_can_be_given_again(teacher):
    school, noa, ben = teacher.school, teacher.guest("Noa"), teacher.guest("Ben")
    give(teacher, example().encode(), "socks.md")
    desk = noa.predict().streams["lesson"].activity.shelf
    ben.predict()
    teach(teacher, 1)
    school.store.take(desk.name, dict.fromkeys(desk.find(".cardmath/*/work.json"), b"garbled"))
    school.store.take(f"{teacher.code}/lessons/2", {"lesson.md": b"\xff"})
    assert "socks.md is damaged" in teacher.send("room", "go_back", serial=2)
    book = unit_report(teacher)
    notes = " ".join(row[0] for row in book["Notes"].values)
    assert ("work of Noa" in notes, "socks.md is damaged" in notes) == (True, True)
    assert list(book.active.values)[2] == ("Ben", None, 0, 1)
    file = {"name": "socks.md", "data": base64.b64encode(example().encode()).decode()}
    assert school.ask_office("upload", files=[file])["opened"] == teacher.code
    assert teacher.send("room", "go_back", serial=2) is None
    assert ben.work.choices == [0]


@pytest.mark.parametrize("version", [1, 2])
def test_a_class_of_an_earlier_format_goes_on_to_its_next_lesson(tmp_path, version):
    shutil.copyfile(DATA / f"room-format-{version}.sqlite", tmp_path / store.FILE)
    school = School(tmp_path)
    (code,) = school.office.records
    teacher, noa = (Person(school, code, viewer).arrive() for viewer in (TEACHER, "phone"))
    school.today = teacher.group.record.opened
    assert noa.scene()["kind"] == "student"
    school.today = "2031-01-01 08:00"
    assert noa.scene()["kind"] == "returning"
    noa.send("room", "confirm")
    before = noa.work.to_json(), teacher.scene()["board"]
    assert noa.work.problems_of("sample_space")[0].wrong == [["1/1000", ""]]
    teach(teacher, 2)
    noa.predict()
    school.restart()
    noa.arrive()
    teacher.send("room", "go_back", serial=1)
    assert noa.work.to_json() == before[0]
    assert teacher.scene()["board"]["pooled"] == before[1]["pooled"]
    assert teacher.scene()["damaged"] == []
    assert [row[-1] for row in unit_report(teacher).active.values][1] == 2
    school.store.close()
