"""A textbook's exercises as they come: each is answered rightly, in steps that fit on a board."""

import re

import pytest
import sympy

import cardmath as cm
from tests.problems.openintro import EXERCISES

MOST_LINES = 13
# The first has rounded shares that add up to 1.0001. The second subtracts two quantiles.
REFUSED = {"3.16": cm.ImpossibleError, "4.9": cm.SettingError}


@pytest.mark.parametrize(("number", "error"), REFUSED.items())
def test_an_exercise_that_cannot_be_asked_is_refused(number, error):
    with pytest.raises(error):
        EXERCISES[number][0]()


@pytest.mark.parametrize("number", [each for each in EXERCISES if each not in REFUSED])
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
