import json

import pytest

import cardmath as cm
from cardmath.classroom.student_work import MOST_PROBLEMS, Work, read_work
from tests.helpers import DATA


@pytest.mark.parametrize("wrong", [["1/2"], ["1/2", 3], "ab", ["a", "b", "c"]])
def test_a_wrong_try_is_its_text_and_its_mistake(wrong):
    content = json.loads((DATA / "work-format-1.json").read_bytes())
    content["problems"][0]["wrong"] = [wrong]
    with pytest.raises(cm.SaveFileError, match="wrong is missing or wrong"):
        read_work(json.dumps(content).encode())


def test_a_long_practice_keeps_its_first_problem_and_its_latest():
    work = Work("lesson-01", 1)
    for _ in range(MOST_PROBLEMS + 2):
        work.begin("sample_space")
    assert [problem.number for problem in work.problems] == [0, *range(3, MOST_PROBLEMS + 2)]
