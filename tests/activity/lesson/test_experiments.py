"""Trials, rows, pooling and the report, for each kind of experiment that a file can have."""

import math
from fractions import Fraction
from pathlib import Path

import pytest

from cardmath import classroom
from cardmath.activity.stores import FileStore
from cardmath.errors import SheetError
from tests.activity.lesson.student import Student
from tests.own_lessons import MEAN, PREDICTION, written

EXPERIMENTS = {
    "- Stages:\n  - urn: A 1/3, B rest\n  - bead if A: 2 red, 3 blue\n  - bead if B: 4 red, 1 blue"
    "\n- Success: red": Fraction(2, 3),
    "- Bag: 2 red, 3 blue\n- Draws: 2\n- Success: red then blue": Fraction(3, 10),
    "- Spinner: a die\n- Until: 6": Fraction(6),
    "- Spinner: a die\n- Draws: 2\n- Find: mean total": Fraction(7),
    "- Spinner: a die\n- Prizes: 6: 9, 5: 1\n- Price: 2.5": Fraction(-5, 6),
}


@pytest.mark.parametrize(("experiment", "exact"), EXPERIMENTS.items())
def test_a_class_pools_its_rows_to_about_the_exact_answer(experiment, exact):
    file, rows = written(f"# Try it\n\n## Experiment\n\n{experiment}\n"), []
    for seed in range(8):
        student = Student(file, FileStore(Path()), seed=seed)
        assert student.send("start", "name", {"name": f"Student {seed}"}) is None
        student.send("play", "repeat", times=100)
        rows.append(student.reload().work.row())
        student.hand_in()
    result = classroom.pool(text="".join(rows), lesson=file)
    estimate = result.estimate
    assert (result.trials, result.exact, result.warnings) == (800, exact, [])
    assert abs(estimate.value - exact) < estimate.high - estimate.low
    student.send("pool", "rows", {"rows": "".join(rows)})
    student.send("pool", "reveal", stage=2)
    student.send("derive", "step")
    assert "The exact value is" in student.shown("pool")
    assert "is_fault" not in student.shown()
    sheet = classroom.report("handed-in", file).sheets["Predictions and trials"]
    assert sum(row[4] for row in sheet[1:]) == result.successes
    assert "Try it" in classroom.plan(file).html + classroom.worksheet(file).key.html


def test_a_means_prediction_is_any_number_and_its_row_is_never_read_as_successes():
    student = Student(written(MEAN))
    assert "at most" in student.predict(prediction="10^12")
    assert student.predict(prediction="-7") is None
    student.send("play", "repeat", times=100)
    row = student.reload().work.row()
    assert "you predicted -7." in student.shown("predict")
    assert classroom.pool(text=row, lesson="quiz.md").predictions == [-7]
    for lesson in (None, 1):
        with pytest.raises(SheetError, match="asks for a mean"):
            classroom.pool(text=row, lesson=lesson)


@pytest.mark.parametrize("header", ["", "Name, Trials, Total\n", "שם, ניסויים, סכום\n"])
def test_rows_typed_by_hand_give_the_mean_and_its_interval(header):
    text = f"{header}Table 1, 20, 150\nTable 2, 30, 190\nTotal, 50, 340"
    estimate = classroom.pool(text=text, lesson=written(MEAN.replace(PREDICTION, ""))).estimate
    assert estimate.value == 6.8
    assert estimate.high - 6.8 == pytest.approx(1.96 * math.sqrt(35 / 6 / 50))


def test_a_long_run_counts_at_its_own_mean_for_three_times_the_aim():
    result = classroom.pool(text="Noa, 100, 600\nOmer, 3000, 24000", lesson=written(MEAN))
    assert (result.trials, result.estimate.value) == (400, 7.5)
