"""Every textbook problem: right by each method, by sampling and in a plot, in both languages."""

import re

import pytest

import cardmath as cm
from tests.helpers import assert_four_ways, is_near
from tests.problems.textbook import CHANCES, MEANS, UNKNOWNS


@pytest.mark.parametrize("name", CHANCES)
def test_a_chance_is_right_by_every_method_and_the_textbooks_comes_first(name):
    question, method, answer = CHANCES[name]
    assert_four_ways(question, answer)
    assert question.methods[0] == method
    assert len(question.explain()) <= 5
    for language in ("en", "he"):
        cm.set_language(language)
        for each in question.methods:
            steps = question.explain(each)
            assert steps.result == answer
            assert "<li" in steps._repr_html_()
            assert all(bool(re.search("[א-ת]", step.text)) == (language == "he") for step in steps)


@pytest.mark.parametrize("name", MEANS)
def test_a_mean_is_right_every_way(name):
    question, mean = MEANS[name]
    assert question.exact().mean == question.explain().result == mean
    assert is_near(question.sample(20_000, seed=1).mean, mean)
    assert question.plot(200).data[-2].y[0] == pytest.approx(mean)


@pytest.mark.parametrize("name", UNKNOWNS)
def test_an_unknown_is_found(name):
    question_with, stated, expected = UNKNOWNS[name]
    solutions = cm.solve(question_with, **stated)
    assert solutions == expected == list(solutions.explain().result)
    assert solutions.explain()[0].equals is not None
    assert list(solutions.plot().data[-1].x) == pytest.approx(expected)
    for value, estimate in solutions.sample(seed=1).items():
        exact = question_with(value).exact()
        assert is_near(estimate, getattr(exact, "mean", exact))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("one ball", "Divide favourable by possible.\n   3/8"),
        ("two hits in five", "C(5, 2) × 0.3^2 × 0.7^3 = 0.3087"),
        ("a hit in five", "1 − 0.7^5 = 0.83193"),
        ("both red, given at least one", "● blue → red: 5/8 × 3/7"),
        ("the first ball, given the second", "the first ball is red, given that the second ball"),
        ("a shared birthday among 40", "1 − 365/365 × 364/365 × 363/365 × … × 326/365 ≈ 0.891232"),
        ("a full house", "(13 × C(4, 3) × 12 × C(4, 2))/C(52, 5)"),
        ("one positive test", "0.02 × 0.9 + 0.98 × 0.05 = 0.067"),
        ("A given B, from their union", "0.5 + 0.4 − 0.7 = 0.2"),
        ("two heads in four", "4 tosses, with replacement"),
    ],
)
def test_the_steps_are_those_of_the_board(name, line):
    assert line in repr(CHANCES[name][0].explain())


@pytest.mark.parametrize(
    ("name", "equation"),
    [
        ("how many are black", "4/(n + 4) × 3/(n + 3) = 2/15"),
        ("the chance of one shot", "1 − (1 − p)^2 = 0.64"),
        ("how many shots to be 90% sure", "1 − 0.7^n ≥ 0.9"),
    ],
)
def test_the_equation_is_the_questions_own_formula(name, equation):
    question_with, stated, _ = UNKNOWNS[name]
    assert equation in repr(cm.solve(question_with, **stated).explain())
