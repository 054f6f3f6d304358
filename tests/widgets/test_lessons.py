"""What a notebook adds to a lesson: a widget for each part. Flows are in `tests/activity`."""

from fractions import Fraction
from pathlib import Path

import pytest

import cardmath as cm
from cardmath import classroom
from cardmath.cli import main
from cardmath_widgets import Lesson, PoolBoard, Workbook


def send(widget, kind, **details):
    widget._receive(None, {"type": kind, **details}, None)
    while widget._state["working"]:
        widget._receive(None, {"type": "tick"}, None)
    return widget._state["error"]


def predict(lesson):
    return send(
        lesson.predict(), "predict", values={"name": "Noa", "prediction": "1/2", "choice": 0}
    )


def test_each_part_has_a_widget_that_is_sent_again_only_when_it_changes():
    lesson = Lesson(10, seed=1)
    names = (
        "play",
        "pool",
        "picture",
        "derive",
        "exit_question",
        "decide",
        "build_a_bot",
        "hand_in",
    )
    parts = {name: getattr(lesson, name)() for name in names} | {2: lesson.practice(2)}
    assert [repr(parts[name]) for name in ("play", 2)] == ["<Play>", "<How many games>"]
    assert predict(lesson) is None
    before = {name: part._state for name, part in parts.items()}
    assert send(parts["play"], "repeat", times=3) is None
    assert {name for name, part in parts.items() if part._state != before[name]} == {"play", "pool"}
    assert "Choose" in send(parts["decide"], "decide", values={"choice": -1})
    assert [name for name, part in parts.items() if part._state["error"]] == ["decide"]


def test_running_the_first_cell_again_keeps_the_other_cells_in_step():
    picture = Lesson(1).picture()
    predict(Lesson(1))
    assert "<svg" in str(picture._state)
    assert "התחזית שלכם היא" in str(Lesson(1, language="he").predict()._state)


def test_a_seed_counts_in_a_kernel_that_already_has_the_lesson_or_the_workbook_open():
    def question(**seed):
        quiz = Workbook("Quiz", **seed)
        part = quiz.exercise("Any", lambda dice: classroom.Exercise(str(dice.random()), 1))
        send(part, "check", values={"answer": "0"})
        return part._state["blocks"][0]["text"]

    first, seeded = question(), question(seed=1)
    assert first != seeded == question(seed=1) == question() != question(seed=2)
    assert question(seed=1) == seeded

    earlier = Lesson(4).predict()
    predict(Lesson(4))
    for _ in range(2):
        shown = Lesson(4, seed=1).predict()
        assert [b["label"] for b in buttons(shown)][1:] == ["Go on as Noa"]
    assert earlier._state["blocks"] == shown._state["blocks"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Lesson(11),
        lambda: Lesson(1).practice(5),
        lambda: Workbook(" "),
        lambda: Workbook("Quiz").exercise("Halves", "1/2"),
        lambda: Workbook("Quiz").exercise("Halves", lambda dice: "1/2"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(make):
    with pytest.raises(cm.SettingError):
        make()


def test_a_teachers_own_exercise_joins_the_report():
    def make(dice):
        return classroom.Exercise(f"<b>{dice.randint(1, 10**6)}</b>", "1/4", mistakes={"No!": 0.5})

    quiz = Workbook("Quiz")
    practice = quiz.exercise("Halves", make)
    send(practice, "check", values={"answer": "50%"})
    send(practice, "draft", values={"answer": "0.9"}, edited=["answer"])
    send(hand_in := quiz.hand_in(), "hand_in", values={"name": "Noa"})
    assert "Halves: you typed '0.9', but did not check it" in hand_in._state["blocks"][0]["text"]
    send(hand_in, "anyway")
    report = classroom.report("handed-in")
    assert report.table[:2] == [["Student", "Halves"], ["Noa", "✗ 0/1"]]
    assert report.mistakes[1] == ["No!", "Quiz", 1, "Noa"]


def test_a_lesson_file_is_shown_whole_and_an_edit_keeps_the_work(monkeypatch):
    main(["lesson", "new", "socks"])
    shown = []
    monkeypatch.setattr("cardmath_widgets.classroom.lesson.display", shown.append)
    Lesson("socks.md").show()
    parts = "Predict, Play, Pool, Move the picture, Why it is so, Two green sweets"
    parts += ", Exam question: Glasses, Exit question, Decide again, Hand in"
    assert [part._state["title"] for part in shown] == parts.split(", ")
    predict(Lesson("socks.md"))
    assert send(shown[1], "repeat", times=10) is None
    file = Path("socks.md")
    file.write_text(file.read_text("utf-8").replace("Take two socks", "Grab"), "utf-8")
    edited = str(Lesson(file).play()._state)
    assert "Grab" in edited
    assert "Trials so far: 10" in edited


def test_a_pool_board_adds_up_rows_keeps_them_by_name_and_shows_the_answer_last():
    board = PoolBoard(cm.Deck({"a": 3, "b": 4}).draw(1).chance(cm.count("a") == 1), name="urn")
    assert board.pool is None
    rows = {"rows": "Noa,50%,100,41\nOmer,10%,50,24"}
    assert send(board, "rows", values=rows) is None
    assert (board.pool.successes, board.pool.trials) == (65, 150)
    seen = []
    while reveals := [b for b in buttons(board) if b["press"] == "reveal"]:
        seen.append("42.9%" in str(board._state))
        send(board, "reveal", values=rows, **reveals[0]["details"])
        if "42.9%" in str(board._state):
            break
    assert seen == [False] * len(seen) != []
    assert "42.9%" in str(board._state)
    again = PoolBoard(Fraction(3, 7), name="urn")
    assert again.pool.trials == 150
    assert "42.9%" not in str(again._state)
    assert PoolBoard(name="other").pool is None
    with pytest.raises(cm.SettingError):
        PoolBoard(2)


def buttons(widget):
    blocks = list(widget._state["blocks"])
    for block in blocks:  # which grows by what is inside each
        blocks += block.get("blocks", ())
    return [block for block in blocks if block["kind"] == "button"]
