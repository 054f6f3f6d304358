"""What a room keeps of a teacher's lesson is enough to open it again."""

import base64
import json

from cardmath.room.group import TEACHER
from cardmath.room.record import LESSON
from tests.classroom.lesson_file.test_pictures import PNG
from tests.room.school import Person
from tests.room.test_own_lesson import example, upload


def test_a_picture_outlasts_a_restart_and_is_in_no_scene(school):
    source = example().replace("in the dark.", "in the dark. ![A drawer](art/drawer.png)")
    chosen = {"socks.md": source.encode(), "drawer.png": PNG}
    files = [{"name": n, "data": base64.b64encode(data).decode()} for n, data in chosen.items()]
    noa = Person(school, school.ask_office("upload", files=files)["opened"], TEACHER).guest("Noa")
    school.restart()
    scene = json.dumps(noa.scene("lesson"))
    name = scene.partition('data-picture=\\"')[2][:24]
    assert school.office.picture(name).content == PNG
    assert "base64" not in scene


def test_a_class_goes_on_with_a_lesson_that_would_be_refused_as_an_upload(school):
    old = example().replace("- Put back: no", "- Put them back: no").encode()
    assert "Did you mean Put back?" in upload(school, old)["error"]
    code = upload(school, example().encode())["opened"]
    teacher = Person(school, code, TEACHER)
    noa = teacher.guest("Noa").predict()
    shelf = school.office.store.shelf(code)
    shelf.write(LESSON, old)
    shelf.hand_over()
    school.open()  # this saves all that waits
    school.restart()
    assert noa.send("lesson", "repeat", part="play", times=20) is None
    assert "Did you mean Put back?" in json.dumps(teacher.scene())
