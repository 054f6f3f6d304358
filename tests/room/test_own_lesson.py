"""A teacher's own lesson file in a room, and written reasons."""

import base64
import json
from pathlib import Path

import pytest

from cardmath.classroom import course
from cardmath.room.group import TEACHER
from tests.room.school import Person

EXAMPLES = Path(course.__file__).parent / "lessons"


def example(language="en"):
    return (EXAMPLES / language / "example.md").read_text(encoding="utf-8")


def upload(school, content, name="socks.md"):
    file = {"name": name} | (
        {} if content is None else {"data": base64.b64encode(content).decode()}
    )
    return school.ask_office("upload", files=[file])


@pytest.mark.parametrize(("language", "encoding"), [("en", "utf-8-sig"), ("he", "utf-16")])
def test_an_own_lesson_runs_and_its_class_opens_again_with_no_file(school, language, encoding):
    content = example(language).replace("\n", "\r\n").encode(encoding)
    teacher = Person(school, upload(school, content)["opened"], TEACHER)
    noa = teacher.guest("Noa").predict()
    assert noa.send("lesson", "repeat", part="play", times=20) is None
    school.restart()
    teacher.send("room", "reveal", stage=3)
    for step in noa.scene("lesson")["steps"]:
        assert noa.send("lesson", "go", part=step["part"]) is None
        assert "is_fault" not in json.dumps(noa.scene("lesson"))
    board, topic = teacher.scene()["board"], course.topic_from(example(language), "socks.md")
    assert board["exact"]["value"] == float(topic.chance())
    assert teacher.group.overview().trail[-1][1] == 20
    assert noa.scene()["language"] == language
    assert teacher.send("room", "report") is None


@pytest.mark.parametrize("content", [b"", b"# A title alone", b"\x89PNG\0\xff\xfe", None])
def test_a_file_that_is_no_lesson_opens_no_class(school, content):
    scene = upload(school, content)
    assert scene["error"]
    assert "went wrong" not in scene["error"]
    assert (scene["opened"], scene["groups"]) == (None, [])


def test_a_written_reason_reaches_the_teacher_and_the_report_and_no_other_student(teacher):
    noa, ben = (teacher.guest(name).predict() for name in ("Noa", "Ben"))
    desk, reason = noa.streams["lesson"].activity, "=Because <b>three</b> are left"
    part = next(n for n in desk.topic.exercises if desk.parts[n].exercise().extras.explain)
    assert noa.send("lesson", "reason", part=part, values={"reason": reason}) is None
    teacher.send("room", "show", what="reasons")
    teacher.send("room", "hide_names", on=True)
    (read,) = teacher.scene()["reasons"]
    assert teacher.scene()["board"]["rows"] == []
    teacher.send("room", "quote", on=True, **read)
    noa.send("lesson", "reason", part=part, values={"reason": "Something rude"})
    (row,) = teacher.scene()["board"]["rows"]
    noa.send("lesson", "reason", part=part, values={"reason": reason})
    assert row == {"text": reason, "idea": read["idea"]}
    assert read["name"] == "Student 1"
    ben.send("lesson", "go", part=part)
    assert "three</b>" not in json.dumps(ben.scenes())
    teacher.send("room", "report", suffix=".csv")
    assert f"'{reason}" in base64.b64decode(teacher.scene()["file"]["data"]).decode()
