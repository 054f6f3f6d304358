"""A quiz, and a mean, in the room."""

import base64
import json

import pytest

from cardmath.present.svg import charts
from cardmath.room.group import PROJECTOR, TEACHER
from tests.own_lessons import MEAN, PICTURE, PREDICTION, QUIZ
from tests.room.school import Person


def opened(school, text, pictures=(("marbles.svg", PICTURE),)):
    chosen = [("quiz.md", text), *pictures]
    files = [{"name": n, "data": base64.b64encode(c.encode()).decode()} for n, c in chosen]
    scene = school.ask_office("upload", files=files)
    return scene["error"] or Person(school, scene["opened"], TEACHER)


def test_a_quiz_from_the_first_screen_to_the_report(school):
    teacher = opened(school, QUIZ)
    projector = Person(school, teacher.code, PROJECTOR)
    noa, ben = teacher.guest("Noa"), teacher.guest("Ben")
    first, _, dice = teacher.group.topic.exercises
    assert teacher.send("room", "start_quiz") is None
    assert [step["is_open"] for step in noa.scene("lesson")["steps"]] == [True] * 3
    assert "results" not in teacher.scene()["boards"]
    noa.answer(dice, "1/6", "1/36")
    ben.answer(dice, "1/36", "1/6")
    exercise = ben.group.desks[ben.id].parts[first].exercise()
    ben.answer(first, f"{float(exercise.mistakes['Put back']):.3f}")
    assert [row["total"] for row in teacher.scene()["grid"].values()] == ["1.5", "0"]
    assert teacher.scene()["mistakes"]
    for board in ("mistakes", "questions"):
        teacher.send("room", "show", what=board)
        assert not any(word in json.dumps(projector.scene()) for word in ("Put back", "Right"))
    assert projector.scene()["board"]["rows"][2]["count"] == "Answered: 2 of 2"
    assert noa.scene()["result"] is None
    assert noa.send("room", "end_quiz")

    assert teacher.send("room", "end_quiz") is None
    school.restart()
    assert ben.send("lesson", "check", part=dice, values={"answer": "1/36"})
    ben.send("lesson", "draft", part=dice, values={"answer": "1/36"}, edited=["answer"])
    ben.send("lesson", "go", part=first)
    assert "first marble is gone" in json.dumps(ben.scene("lesson"))
    assert noa.scene()["result"].startswith("You have 1.5 of 6.5 marks")
    assert projector.scene()["board"]["rows"][2]["count"] == "Right: 1 of 2"
    teacher.send("room", "report", suffix=".csv")
    rows = base64.b64decode(teacher.scene()["file"]["data"]).decode().splitlines()
    assert rows[1:3] == ["Ben,0,,0,0,6.5", "Noa,,,1.5,1.5,6.5"]
    (name,) = teacher.group.topic.pictures
    assert school.office.picture(name).content == PICTURE.encode()


def give(teacher, text=QUIZ):
    chosen = [("quiz.md", text), ("marbles.svg", PICTURE)]
    files = [{"name": n, "data": base64.b64encode(c.encode()).decode()} for n, c in chosen]
    assert teacher.send("room", "upload", files=files) is None


def open_steps(student):
    return [step["is_open"] for step in student.scene("lesson")["steps"]]


def test_a_quiz_that_is_set_up_today_waits_for_its_start_tomorrow(teacher):
    noa = teacher.guest("Noa")
    teacher.send("room", "pause", on=True)
    teacher.send("room", "end", on=True)
    give(teacher)
    scene = teacher.scene()
    assert [scene[each] for each in ("is_paused", "is_ended", "is_quiz_waiting")] == [True] * 3
    teacher.send("room", "pause", on=False)
    teacher.send("room", "end", on=False)
    teacher.school.restart()
    *_, dice = teacher.group.topic.exercises
    assert open_steps(noa) == [True, False, False]
    assert "not open" in noa.send("lesson", "go", part=dice)
    assert "two sixes" not in json.dumps(noa.scenes())
    assert noa.send("room", "start_quiz")

    teacher.send("room", "pause", on=True)
    teacher.send("room", "end", on=True)
    teacher.school.today = "2030-01-03 08:00"
    assert teacher.send("room", "start_quiz") is None
    noa.send("room", "confirm")
    noa.answer(dice, "1/36")
    assert (open_steps(noa), teacher.scene()["is_quiz_waiting"]) == ([True] * 3, False)
    assert teacher.scene()["unit"]["lessons"][-1]["day"] == "2030-01-03"
    teacher.send("room", "end", on=True)
    assert teacher.send("room", "start_quiz")  # from a second tab, too late
    assert teacher.scene()["is_ended"]


def test_a_lessons_marked_question_waits_even_after_the_exact_value(teacher):
    give(teacher, MEAN + QUIZ[QUIZ.index("\n## Question 2") :].replace("Question 2", "Question"))
    noa, (*_, dice) = teacher.guest("Noa").predict("7"), teacher.group.topic.exercises
    teacher.send("room", "reveal", stage=3)
    assert open_steps(noa).count(False) == 1
    teacher.send("room", "start_quiz")
    noa.answer(dice, "1/36")


def test_pause_holds_through_a_change_of_lesson(teacher):
    teacher.send("room", "pause", on=True)
    teacher.send("room", "teach", lesson=2)
    assert teacher.scene()["is_paused"]


def test_an_absent_student_has_no_mark_and_is_in_no_count(teacher):
    noa, absent, left, _idle = map(teacher.guest, ("Noa", "Ben", "Gil", "Tal"))
    absent.leave()
    teacher.send("room", "teach", lesson=2)
    left.predict().leave()
    teacher.send("room", "show", what="results")
    assert teacher.scene()["board"]["predicted"] == "Predictions: 1 of 3"
    assert sum(step["students"] for step in teacher.scene()["steps"]) == 3
    give(teacher)
    teacher.send("room", "start_quiz")
    *_, dice = teacher.group.topic.exercises
    left.arrive().send("room", "confirm")
    left.answer(dice, "1/6")
    left.leave()
    noa.answer(dice, "1/36")
    teacher.send("room", "end_quiz")
    absent.send("room", "confirm")
    absent.scene("lesson")
    assert absent.scene()["result"] is None
    assert teacher.scene()["board"]["rows"][2]["count"] == "Right: 1 of 3"
    assert [row["total"] for row in teacher.scene()["grid"].values()] == ["1.5", "", "0", ""]
    teacher.send("room", "show", what=f"question {dice}")
    assert teacher.scene()["board"]["answered"] == "Answered: 2 of 3"
    teacher.send("room", "report", suffix=".csv")
    rows = base64.b64decode(teacher.scene()["file"]["data"]).decode().splitlines()
    assert rows[1:5] == ["Ben,,,,,", "Gil,,,0,0,6.5", "Noa,,,1.5,1.5,6.5", "Tal,,,,,"]


def test_a_picture_that_was_not_chosen_is_named(school):
    assert "marbles.svg" in opened(school, QUIZ, ())


def test_a_mean_on_the_board_tells_nothing_before_its_time_and_outlives_a_restart(school):
    teacher = opened(school, MEAN, ())
    noa = teacher.guest("Noa").predict("12")
    for _ in range(2):
        noa.send("lesson", "repeat", part="play", times=100)
        teacher.send("room", "reveal", stage=1)
        board = teacher.scene()["board"]
        assert board["predictions"] == charts.predictions([12], board["predicted"], is_mean=True)
    school.restart()
    teacher.send("room", "reveal", stage=3)
    board = teacher.scene()["board"]
    shown = charts.predictions([12], board["predicted"], exact=7, is_mean=True)
    assert (board["predictions"], board["exact"]["value"]) == (shown, 7)
    assert [trials for _, trials in teacher.group.overview().trail] == [100, 200]
    assert board["pooled"]["count"] == f"a total of {int(noa.work.total):,} in 200"
    assert float(board["pooled"]["text"]) == pytest.approx(noa.work.total / 200, abs=0.006)


def test_an_experiment_with_no_prediction_starts_at_once(school):
    teacher = opened(school, MEAN.replace(PREDICTION, ""), ())
    noa = teacher.guest("Noa")
    assert noa.send("lesson", "repeat", part="play", times=10) is None
    teacher.send("room", "reveal", stage=2)
    board = teacher.scene()["board"]
    assert ("predictions" in board, board["pooled"]["count"][-6:]) == (False, " in 10")
