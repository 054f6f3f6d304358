import json

import pytest

import cardmath as cm
from cardmath.classroom.student_work import read_work
from tests.helpers import DATA


@pytest.mark.parametrize("wrong", [["1/2"], ["1/2", 3], "ab", ["a", "b", "c"]])
def test_a_wrong_try_is_its_text_and_its_mistake(wrong):
    content = json.loads((DATA / "work-format-1.json").read_bytes())
    content["problems"][0]["wrong"] = [wrong]
    with pytest.raises(cm.SaveFileError, match="wrong is missing or wrong"):
        read_work(json.dumps(content).encode())
