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
