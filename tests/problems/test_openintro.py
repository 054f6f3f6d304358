"""A textbook's exercises as they come: each is answered rightly, in steps that fit on a board."""

import re

import pytest
import sympy

import cardmath as cm
from tests.problems.openintro import EXERCISES

MOST_LINES = 13
WITHOUT_STEPS = ("3.16", "4.9")


def test_rounded_shares_that_add_up_past_one_are_refused():
    with pytest.raises(cm.ImpossibleError):
        EXERCISES["3.16"][0]()


def test_the_gap_between_two_quantiles_is_a_number():
    ask, answer = EXERCISES["4.9"]
    assert float(ask()) == pytest.approx(answer)


@pytest.mark.parametrize("number", [each for each in EXERCISES if each not in WITHOUT_STEPS])
def test_an_exercise_is_right_and_its_steps_are_short(number):
    ask, answer = EXERCISES[number]
    question = ask()
    exact = question[0] if isinstance(question, list) else question.exact()
    if isinstance(answer, bool):
        assert exact is answer
    elif isinstance(answer, sympy.Expr):
        third = dict.fromkeys(answer.free_symbols, sympy.Rational(1, 3))
        assert sympy.simplify((exact - answer).subs(third)) == 0
    else:
        result = question.explain().result
        assert float(exact) == pytest.approx(answer, rel=1e-9)
        assert float(result[0] if isinstance(question, list) else result) == pytest.approx(answer)
    for language in ("en", "he"):
        cm.set_language(language)
        steps = ask().explain()
        assert len(repr(steps).splitlines()) <= MOST_LINES
        assert all(bool(re.search("[א-ת]", step.text)) == (language == "he") for step in steps)
        assert steps.to_latex().count(r"\item") == len(steps)
