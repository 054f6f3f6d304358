"""A class at a lesson, with no socket."""

import base64
import io
import json

import openpyxl
import pytest

from cardmath.chance import Estimate
from cardmath.classroom.course import TOPICS
from cardmath.classroom.course.slider_bots import SLIDERS
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.svg import charts
from cardmath.room import limits
from cardmath.room.live_class import LiveClass
from cardmath.room.tables import PROJECTOR
from tests.room.school import Person

EXERCISE = "sample_space"


def rows(teacher):
    scene = teacher.scene()
    return {row["name"]: row | scene["grid"][row["id"]] for row in scene["students"]}


def report(teacher, suffix=".xlsx"):
    assert teacher.send("room", "report", suffix=suffix) is None
    return base64.b64decode(teacher.scene()["file"]["data"])


def test_a_student_gives_a_name_once_and_meets_the_first_question(teacher):
    noa = teacher.guest("  Noa   Levi ")
    scene = noa.scene("lesson")
    assert scene["part"] == "predict"
    assert '"name": "name"' not in json.dumps(scene)
    assert [step["is_open"] for step in scene["steps"]].count(True) == 1
    assert "not open" in noa.send("lesson", "repeat", part="play", times=5)
    values = {"prediction": "1/3", "choice": 0, "name": "Someone else"}
    assert noa.send("lesson", "predict", part="predict", values=values) is None
    assert noa.work.name == "Noa Levi"


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("", "Type your name"),
        ("\u200f\u3164 ", "Type your name"),
        ("NOA", "already"),
        ("x" * 25, "24"),
    ],
)
def test_a_name_that_will_not_do_is_refused(teacher, name, refusal):
    teacher.guest("Noa")
    guest = teacher.guest(name, "another device")
    assert refusal in guest.refusal
    assert list(guest.streams) == ["room"]


@pytest.mark.parametrize(
    ("name", "respelt"), [("O'Neil", "O’Neil"), ("ג'וני", "ג׳וני"), ("Zo\u00eb", "Zoe\u0308")]
)
def test_two_spellings_of_a_name_are_one_student(teacher, name, respelt):
    first = teacher.guest(name).predict()
    assert "already" in teacher.guest(respelt, "another device").refusal
    teacher.send("room", "move_device", student=first.id)
    assert teacher.guest(respelt, "another device").work.prediction is not None


def test_a_refusal_goes_when_its_cause_does(teacher):
    noa = teacher.guest("Noa").predict()
    teacher.send("room", "lock", on=True)
    teacher.send("room", "pause", on=True)
    late = Person(teacher.school, teacher.code, "a late phone")
    assert late.send("room", "join", name="Late")
    assert noa.send("lesson", "go", part="play")
    teacher.send("room", "hide_names", on=True)
    assert all([late.scene()["error"], noa.scene("lesson")["error"]])
    teacher.send("room", "lock", on=False)
    teacher.send("room", "pause", on=False)
    assert [late.scene()["error"], noa.scene("lesson")["error"]] == [None, None]
    assert teacher.send("room", "report", suffix=".doc")
    assert teacher.arrive().scene()["error"] is None  # as after a reload


def test_a_class_has_a_head_count_and_can_be_locked(teacher):
    first = teacher.guest("First")
    teacher.send("room", "lock", on=True)
    assert "closed" in teacher.guest("Late").refusal
    assert first.send("room", "join", name="Twice") is None
    teacher.send("room", "lock", on=False)
    refusals = [teacher.guest(f"S{n}").refusal for n in range(limits.MOST_STUDENTS)]
    assert refusals[:-1] == [None] * (limits.MOST_STUDENTS - 1)
    assert "at most 60" in refusals[-1]


def open_steps(student):
    return [step["part"] for step in student.scene("lesson")["steps"] if step["is_open"]]


@pytest.mark.parametrize("lesson", range(1, len(TOPICS) + 1))
def test_no_student_can_reach_the_exact_value_until_the_board_shows_it(school, lesson):
    teacher, value = school.open(lesson), numerals.percent(TOPICS[lesson - 1].chance())
    noa = teacher.guest("Noa").predict()

    def all_that_she_can_see():
        seen = []
        for step in noa.scene("lesson")["steps"]:
            noa.send("lesson", "go", part=step["part"])
            for kind in ("decide", *["step"] * 12 * (step["part"] == "derive")):
                noa.send("lesson", kind, part=step["part"], values={"choice": 0})
            if noa.scene("lesson")["part"] not in TOPICS[lesson - 1].exercises:
                seen.append(json.dumps(noa.scenes(), ensure_ascii=False))
        return "".join(seen)

    teacher.send("room", "reveal", stage=2)
    assert value not in all_that_she_can_see()
    teacher.send("room", "reveal", stage=3)
    assert value in all_that_she_can_see()


def test_the_teacher_can_open_the_steps_that_give_the_value(teacher):
    noa, telling = teacher.guest("Noa").predict(), {"picture", "derive", "decide"}
    teacher.school.restart()
    teacher.send("room", "gather", step=4)
    assert not telling & set(open_steps(noa))
    teacher.send("room", "gather", step=3)
    assert telling & set(open_steps(noa)) == {"derive"}
    teacher.send("room", "open_to", step=2)
    assert open_steps(noa) == ["predict", "play", "picture"]
    teacher.send("room", "open_to", step=len(teacher.scene()["steps"]) - 1)
    assert telling < set(open_steps(noa))
    assert "exact" not in teacher.scene()["board"]


def test_one_students_long_run_counts_for_three_times_the_aim(teacher):
    keen, *others = (teacher.guest(f"S{n}").predict() for n in range(4))
    keen.work.successes, keen.work.trials = 5_810, 11_620
    for other in others:
        other.work.successes, other.work.trials = 5, 100
    for student in (keen, *others):
        student.scene("lesson")
    teacher.send("room", "reveal", stage=2)
    board = teacher.scene()["board"]
    assert board["pooled"]["count"] == "165 of 600"
    assert "At most 300" in board["capped"]


def test_the_board_says_how_many_have_decided_again(teacher):
    first, *_ = (teacher.guest(f"S{n}").predict(choice=c) for n, c in enumerate((0, 0, 0, 1)))
    teacher.send("room", "reveal", stage=3)
    assert "decided_again" not in teacher.scene()["board"]
    assert first.send("lesson", "decide", part="decide", values={"choice": 1}) is None
    board = teacher.scene()["board"]
    assert board["decided_again"] == "1 of 4 has decided again"
    assert [(each["before"], each["after"]) for each in board["choices"]] == [(3, 2), (1, 2)]


def test_the_board_shows_predictions_then_trials_then_the_exact_value(teacher):
    students = [teacher.guest(name).predict(guess) for name, guess in (("A", "50%"), ("B", "1/8"))]
    projector = Person(teacher.school, teacher.code, PROJECTOR)
    for student in students:
        student.send("lesson", "repeat", part="play", times=40)
        teacher.scene()
    boards = []
    for stage in range(4):
        teacher.send("room", "reveal", stage=stage)
        boards.append(projector.scene()["board"])
        assert boards[-1] == teacher.scene()["board"]
    parts = ("predictions", "trail", "exact")
    assert [sum(part in board for part in parts) for board in boards] == [0, 1, 2, 3]
    assert boards[0]["predicted"] == "Predictions: 2 of 2"
    assert boards[1]["predictions"] == charts.predictions([0.125, 0.5], "Predictions: 2 of 2")
    estimate = Estimate.of_chance(sum(each.work.successes for each in students) / 80, 80)
    trail = [Estimate.of_chance(students[0].work.successes / 40, 40), estimate]
    assert boards[2]["trail"] == charts.running(trail, say("room.page.trail"))
    ends = (numerals.percent(end) for end in (estimate.low, estimate.high))
    assert boards[2]["pooled"]["range"] == " – ".join(ends)
    assert boards[3]["exact"]["value"] == 1 / 17


def test_the_teacher_sees_who_is_where_who_is_stuck_and_the_commonest_mistake(teacher):
    ada, ben, chen = (teacher.guest(name).predict() for name in ("Ada", "Ben", "Chen"))
    right = str(ada.group.desks[ada.id].parts[EXERCISE].exercise().answer)
    ada.send("lesson", "go", part=EXERCISE)
    ada.answer(EXERCISE, "1/2", "0.999")
    ben.answer(EXERCISE, "0.998")
    chen.send("room", "hand", on=True)
    ben.leave()
    seen = rows(teacher)
    assert [bool(row["stuck_on"]) for row in seen.values()] == [True, False, False]
    assert [row["is_here"] for row in seen.values()] == [True, False, True]
    assert [row["has_hand_up"] for row in seen.values()] == [False, False, True]
    assert teacher.scene()["steps"][seen["Ada"]["step"]]["title"] == "Counting outcomes"
    assert sorted(step["students"] for step in teacher.scene()["steps"])[-2:] == [1, 2]
    ada.answer(EXERCISE, right)
    assert not rows(teacher)["Ada"]["stuck_on"]
    assert rows(teacher)["Ada"]["marks"][seen["Ada"]["step"]] == "helped"
    assert ada.send("lesson", "again", part=EXERCISE) is None
    ada.answer(EXERCISE, "0.997", "0.996")
    assert not rows(teacher)["Ada"]["stuck_on"]


def test_stuck_names_its_exercise_and_stands_beside_no_other(teacher):
    ada = teacher.guest("Ada").predict()
    ada.answer(EXERCISE, "0.999", "0.998")
    assert rows(teacher)["Ada"]["stuck_on"] == "Counting outcomes"
    ada.send("lesson", "go", part="dice")
    ada.answer("dice", str(ada.group.desks[ada.id].parts["dice"].exercise().answer))
    assert not rows(teacher)["Ada"]["stuck_on"]


def test_mistakes_are_counted_by_student_and_the_board_names_nobody(teacher):
    for name in ("Ada", "Ben"):
        student = teacher.guest(name).predict()
        student.work.problems[0].wrong = [["1/2", "fifty_fifty"], ["0.5", "fifty_fifty"]]
        student.scene("lesson")
    teacher.send("room", "show", what="mistakes")
    (mistake,) = teacher.scene()["mistakes"]
    assert (mistake["count"], mistake["who"]) == ("2 students", ["Ada", "Ben"])
    assert "Ada" not in json.dumps(teacher.scene()["board"])


def test_pacing_holds_students_back_and_brings_them_along(teacher):
    noa, late = teacher.guest("Noa").predict(), teacher.guest("Late")
    noa.send("lesson", "go", part=EXERCISE)
    teacher.send("room", "open_to", step=1)
    assert noa.scene("lesson")["part"] == "play"
    assert "not open" in noa.send("lesson", "step", part="derive")
    teacher.send("room", "gather", step=2)
    assert (noa.scene("lesson")["step"], late.scene("lesson")["step"]) == (2, 0)
    noa.send("lesson", "go", part="play")
    teacher.school.restart()
    assert noa.scene("lesson")["part"] == "play"
    for student in (late, teacher.guest("Later")):  # neither skips the trials
        assert student.predict().scene("lesson")["step"] == 0


def test_a_pause_stops_work_but_keeps_what_is_typed(teacher):
    noa = teacher.guest("Noa").predict()
    teacher.send("room", "pause", on=True)
    assert noa.scene()["is_paused"]
    assert "paused" in noa.send("lesson", "repeat", part="play", times=5)
    noa.send("lesson", "draft", part=EXERCISE, values={"answer": "3/5+"}, edited=["answer"])
    teacher.send("room", "pause", on=False)
    noa.send("lesson", "go", part=EXERCISE)
    assert noa.work.trials == 0
    assert "3/5+" in json.dumps(noa.scene("lesson"))


def test_hidden_names_reach_neither_of_the_teachers_screens_but_do_reach_the_report(teacher):
    teacher.guest("Zelda").predict().answer(EXERCISE, "1/2")
    teacher.send("room", "seat", game="cambio", seats=2)
    teacher.send("room", "hide_names", on=True)
    assert "Zelda" not in json.dumps(teacher.scenes())
    assert list(rows(teacher)) == ["Student 1"]
    assert "Zelda" in report(teacher, ".csv").decode()


def test_rename_remove_and_move_to_another_device(teacher):
    rude, noa = teacher.guest("Rude").predict(), teacher.guest("Noa").predict()
    noa.send("lesson", "repeat", part="play", times=7)
    assert "already" in teacher.send("room", "rename", student=rude.id, name="noa")
    teacher.send("room", "rename", student=rude.id, name="Ron")
    assert "Ron, you predicted" in json.dumps(rude.scene("lesson"))
    teacher.send("room", "remove", student=rude.id)
    assert rude.scene()["is_removed"]
    teacher.send("room", "move_device", student=noa.id)
    moved = teacher.guest("noa", "a borrowed phone")
    assert (moved.work.trials, list(noa.streams), list(rows(teacher))) == (7, ["room"], ["Noa"])


def test_a_removed_students_browser_can_join_again_unless_the_class_is_closed(teacher):
    laptop = teacher.guest("Rude").predict()
    teacher.send("room", "remove", student=laptop.id)
    teacher.send("room", "lock", on=True)
    assert "closed" in laptop.send("room", "join", name="Next")
    teacher.send("room", "lock", on=False)
    assert laptop.send("room", "join", name="Next") is None
    assert (laptop.scene()["name"], laptop.work.prediction) == ("Next", None)


def test_a_student_can_press_nothing_of_the_teachers_nor_act_for_another(teacher):
    noa, ben = teacher.guest("Noa"), teacher.guest("Ben")
    stranger = Person(teacher.school, teacher.code, "a device at the door")
    kinds = {name[3:] for name in dir(LiveClass) if name.startswith("on_")} - {"join", "hand"}
    fields = {"on": True, "student": ben.id, "name": "X", "step": 0, "stage": 3, "what": "results"}
    assert len(kinds) > 10
    for person in (noa, stranger, Person(teacher.school, teacher.code, PROJECTOR)):
        for kind in kinds:
            assert "Only the teacher" in person.send("room", kind, **fields)
    noa.send("room", "hand", on=True, student=ben.id)
    assert [row["has_hand_up"] for row in rows(teacher).values()] == [True, False]


@pytest.mark.parametrize("lesson", range(1, len(TOPICS) + 1))
def test_no_step_holds_a_seed_an_answer_or_another_students_work(school, lesson):
    teacher = school.open(lesson)
    other, noa = teacher.guest("Zelda").predict("12.34%"), teacher.guest("Noa").predict()
    teacher.send("room", "reveal", stage=3)
    assert "not open" in noa.send("lesson", "reveal", part="pool")
    desk = noa.group.desks[noa.id]
    for step in noa.scene("lesson")["steps"]:
        assert noa.send("lesson", "go", part=step["part"]) is None
        sent = json.dumps(noa.scenes(), ensure_ascii=False)
        secrets = ["Zelda", "12.34", "is_fault", other.id, noa.work.seed, other.work.seed]
        if step["part"] in desk.topic.exercises:
            secrets.append(desk.parts[step["part"]].exercise().hint)
            assert "cm-steps" not in sent
        assert [secret for secret in secrets if str(secret) in sent] == []


def test_the_report_needs_nothing_handed_in_and_a_name_stays_text(teacher):
    assert "nothing to report" in teacher.send("room", "report")
    teacher.guest("=1+1").predict("1/4").send("lesson", "repeat", part="play", times=9)
    teacher.guest("Idle")
    teacher.send("room", "end", on=True)
    teacher.school.restart()
    book = openpyxl.load_workbook(io.BytesIO(report(teacher)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    assert {"Idle", "25.0%", 9} <= {cell.value for cell in cells}
    assert "'=1+1" in report(teacher, ".csv").decode()


def test_an_ended_class_takes_no_more_work_until_it_is_opened_again(teacher):
    noa = teacher.guest("Noa")
    teacher.send("room", "end", on=True)
    assert list(noa.streams) == ["room"]
    assert "ended" in teacher.guest("Late").refusal
    assert not teacher.school.office.is_open(teacher.code)
    teacher.send("room", "end", on=False)
    noa.predict()


def test_the_tournament_ranks_the_students_bots_with_intervals(school):
    teacher = school.open(10)
    rash, idle = teacher.guest("Rash").predict(), teacher.guest("Idle").predict()
    assert "Nobody has built" in teacher.send("room", "tournament", game="cambio")
    assert rash.send("lesson", "move", part="bot", values={"calls": "import os"})
    highest = {slider.name: slider.high for slider in SLIDERS["cambio"]}
    assert rash.send("lesson", "move", part="bot", values={"calls": highest["calls"]}) is None
    assert teacher.send("room", "tournament", game="cambio") is None
    school.restart()
    first, second = teacher.scene()["board"]["rows"]
    assert {first["name"], second["name"]} == {"Rash", "The starting bot"}
    assert first["value"] + second["value"] == pytest.approx(1)
    low, high = (float(end.strip(" %")) / 100 for end in first["range"].split("–"))
    assert low < first["value"] < high < low + 0.15
    assert "of 2" in " ".join(rash.scene()["tournament"]["lines"])
    assert idle.scene()["result"] is None

    rash.send("lesson", "game", part="bot", values={"game": 1})
    rash.send("lesson", "move", part="bot", values={"wilds_from": 3})
    assert teacher.send("room", "tournament", game="five_alive") is None
    school.restart()
    assert "5 Alive" in teacher.scene()["board"]["title"]
    sheet = openpyxl.load_workbook(io.BytesIO(report(teacher)))["Tournament"]
    labels = [row[0] for row in sheet.values]
    assert (labels[0], labels[4]) == ("Tournament 1: Cambio", "Tournament 2: 5 Alive")
    assert labels.count("Rash") == 2
