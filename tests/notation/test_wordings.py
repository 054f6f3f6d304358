"""Problems as a teacher would type them. They are model-written, with brute-forced answers."""

import json
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath.notation import read_problem
from tests.helpers import ROOT


def cases(*names):
    files = (ROOT / "tests/data/wordings" / f"{name}.json" for name in names)
    found = [case for path in files for case in json.loads(path.read_text(encoding="utf-8"))]
    return pytest.mark.parametrize("case", found, ids=lambda case: str(case["typed"].get("ask")))


def result(typed):
    try:
        question = cm.problem(**typed)
        answer = list(question) if isinstance(question, list) else question.exact()
        return answer.mean if isinstance(answer, cm.Distribution) else answer
    except cm.CardmathError:
        return "refused"


def expected(case):
    answer = case["answer"]
    if isinstance(answer, list):
        return [Fraction(each) for each in answer]
    if isinstance(answer, float):
        return pytest.approx(answer)
    return answer if answer == "refused" else Fraction(answer)


@cases("cases", "practice", "held_out", "traps", "variables")
def test_a_wording_gets_its_answer_or_is_refused_as_unclear(case):
    found = result(case["typed"])
    assert (float(found) if isinstance(case["answer"], float) else found) == expected(case)


@cases("out_of_reach")
def test_a_wording_that_the_grammar_lacks_is_never_misread(case):
    assert result(case["typed"]) in (expected(case), "refused")


@pytest.mark.parametrize("language", ["en", "he"])
@cases("cases")
def test_it_is_said_back_and_its_steps_reach_the_answer(case, language):
    cm.set_language(language)
    if case["answer"] == "refused":
        with pytest.raises(cm.ImpossibleError):
            cm.problem(**case["typed"])
        return
    assert all(sentence[-1] in ".?" for sentence in read_problem(**case["typed"]).said())
    reached, answer = cm.problem(**case["typed"]).explain().result, expected(case)
    assert (list(reached) if isinstance(answer, list) else Fraction(reached.p, reached.q)) == answer
