"""Answers that are not rational chances, in a lesson file's questions and experiments."""

from math import sqrt
from statistics import NormalDist

import pytest

import cardmath as cm
from cardmath.classroom.course import topic_from


def exercise_with(*items):
    lines = "".join(f"- {item}\n" for item in items)
    return topic_from(f"# Quiz\n## Question 1\nFind it.\n\n{lines}", "a.md").exercise("Q1", 0)


@pytest.mark.parametrize(
    ("items", "answer", "is_chance"),
    [
        (["Variable: normal, mean 170, sd 8", "Ask: over 182"], 1 - NormalDist().cdf(1.5), True),
        (
            ["Let: m = 72", "משתנה: נורמלית, ממוצע {m}, סטיית תקן 8", "Ask: האחוזון ה-90"],
            NormalDist(72, 8).inv_cdf(0.9),
            False,
        ),
        (["Let: n = 10", "Variable: B(n, 0.3)", "Ask: variance"], 2.1, False),
        (
            ["Variable:\n  | x | 0 | 4 |\n  |-|-|-|\n  | P(x) | 0.5 | ? |", "Ask: Var(2X)"],
            16,
            False,
        ),
        (["Spinner: two dice", "Ask: standard deviation of the total"], sqrt(35 / 6), False),
        (["Spinner: a die", "Prizes: 6: 6", "Ask: variance"], 5, False),
        (["Spinner: a coin", "Until: two heads in a row"], 6, False),
    ],
)
def test_a_question_is_marked_and_explained(items, answer, is_chance):
    exercise = exercise_with(*items)
    assert (float(exercise.answer), exercise.is_chance) == (pytest.approx(answer), is_chance)
    assert exercise.check(f"{answer:.4f}")
    assert not exercise.check(f"{answer * 1.2:.4f}")
    assert float(exercise.explain().result) == pytest.approx(answer)


@pytest.mark.parametrize(
    "items", ["Spinner: two dice\n- Ask: variance of the total", "Variable: B(5, 0.5)\n- Ask: 2"]
)
def test_an_experiment_needs_something_to_play(items):
    with pytest.raises(cm.CardmathError, match="needs a chance or a mean"):
        topic_from(f"# A lesson\n## Experiment\n- {items}\n", "a.md").experiment  # noqa: B018


def test_a_key_prints_no_fraction_for_a_normal_chance():
    assert exercise_with("Variable: normal, mean 168, sd 8", "Ask: over 182").shown() == "≈ 4.0%"
