"""The store: what outlasts a restart, what a failure does, and what deleting leaves."""

import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from cardmath.errors import SaveFileError
from cardmath.language import language, speaking
from cardmath.room import limits, store
from cardmath.room.door import Door
from cardmath.room.group import TEACHER
from cardmath.room.hosted import apart
from cardmath.room.store import RoomStore
from tests.helpers import ROOT
from tests.room.school import Person, School


def test_a_message_counts_once_before_and_after_a_restart(teacher):
    noa = teacher.guest("Noa").predict()
    for restarts in (False, False, True):
        if restarts:
            teacher.school.restart()
        assert noa.send("lesson", "repeat", part="play", times=10, id="once") is None
    assert noa.work.trials == 10


def test_everyones_screen_is_the_same_after_a_restart(teacher):
    noa = teacher.guest("נועה").predict()
    noa.send("lesson", "go", part="sample_space")
    noa.answer("sample_space", "1/2")
    teacher.send("room", "open_to", step=5)
    teacher.send("room", "reveal", stage=3)
    secret, before = teacher.school.office.settings.secret, (teacher.scenes(), noa.scenes())
    teacher.school.restart()
    noa.arrive()
    assert (teacher.scenes(), noa.scenes()) == before
    assert teacher.school.office.is_teacher(secret)


def test_a_save_that_fails_is_shown_and_is_made_whole_by_the_next(teacher):
    noa, school = teacher.guest("Noa"), teacher.school
    school.store._database.execute("PRAGMA query_only = ON")
    assert "readonly" in noa.predict().scene("lesson")["unsaved"]
    school.store._database.execute("PRAGMA query_only = OFF")
    noa.send("lesson", "go", part="play")
    assert noa.scene("lesson")["unsaved"] is None
    school.restart()
    assert noa.work.prediction is not None


def test_a_deleted_class_leaves_no_trace_and_no_other_class_is_touched(school):
    gone, kept = school.open(), school.open()
    desk = gone.guest("Zelda").predict().streams["lesson"].activity
    gone.send("room", "seat", game="cambio", seats=2)
    kept.guest("Quentin").predict()
    school.ask_office("delete", code=gone.code)
    desk.changed()
    desk.commit()  # as a job that was under way would
    stored = b"".join(path.read_bytes() for path in school.folder.iterdir())
    assert (b"Zelda" in stored, b"Quentin" in stored) == (False, True)
    school.restart()
    assert list(school.office.records) == [kept.code]
    assert not school.store.shelf(desk.shelf.name).contents


def test_a_room_keeps_a_stated_number_of_classes(school, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROUPS", 1)
    school.open()
    assert "Delete a past one" in school.ask_office("friends")["error"]


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("CREATE TABLE grades (name)", "not a room's file"),
        (f"{store.SCHEMA} PRAGMA user_version = 2;", "newer cardmath"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_this_rooms_is_refused_and_left_alone(tmp_path, script, refusal):
    path = tmp_path / store.FILE
    if script is None:
        path.write_text("name,grade\n" * 100)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    before = path.read_bytes()
    with pytest.raises(SaveFileError, match=refusal):
        RoomStore(tmp_path)
    assert path.read_bytes() == before


def test_two_rooms_cannot_share_a_folder(school):
    school.restart()
    with pytest.raises(SaveFileError, match="already running"):
        RoomStore(school.folder)


def test_a_job_that_is_done_apart_holds_nothing_up_and_keeps_its_language():
    may_end, spoken = threading.Event(), []

    def slow():
        may_end.wait()
        spoken.append(language())
        yield 0.5

    with ThreadPoolExecutor(1) as workers:
        job = apart(slow(), workers)
        with speaking("he"):
            assert [next(job) for _ in range(3)] == [0, 0, 0]
        may_end.set()
        list(job)
    assert spoken == ["he"]


def test_the_door_slows_a_guesser_and_forgives_a_class_its_typing():
    door, now = Door(), 0.0
    for _ in range(limits.FREE_GUESSES):
        assert door.wait("school", now) == 0
        door.note_wrong_code("school", now)
    for _ in range(100):
        now += door.wait("school", now)
        door.note_wrong_code("school", now)
    assert now == 100 * limits.SECONDS_A_GUESS
    assert door.wait("school", now) == limits.SECONDS_A_GUESS
    assert door.wait("elsewhere", now) == 0


def test_a_store_of_format_1_opens_whole(tmp_path):
    shutil.copyfile(ROOT / "tests" / "data" / "room-format-1.sqlite", tmp_path / store.FILE)
    school = School(tmp_path)
    (code,) = school.office.records
    teacher, noa, ben = (Person(school, code, viewer) for viewer in (TEACHER, "phone", "laptop"))
    assert school.office.is_teacher("not a secret")
    assert teacher.scene()["board"]["pooled"]["count"] == "2 of 30"
    assert (noa.scene()["name"], noa.scene("lesson")["part"]) == ("נועה", "sample_space")
    assert noa.work.problems_of("sample_space")[0].wrong == [["1/1000", ""]]
    assert ben.scene("table")["drawn"]["label"] == "J♠︎, worth 11"
    school.store.close()
