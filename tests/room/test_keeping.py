"""The store: what outlasts a restart, what a failure does, and what deleting leaves."""

import json
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from cardmath.errors import SaveFileError
from cardmath.language import language, speaking
from cardmath.room import database, limits, store
from cardmath.room.group import TEACHER
from cardmath.room.hosted import apart
from cardmath.room.rate_limits import GuessLimiter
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


def test_the_teacher_is_warned_until_all_is_saved_and_nobody_need_press_again(teacher):
    noa, ben, school = teacher.guest("Noa").predict(), teacher.guest("Ben"), teacher.school
    noa.send("lesson", "repeat", part="play", times=10)
    school.store._database.execute("PRAGMA query_only = ON")
    noa.send("lesson", "repeat", part="play", times=20)
    assert "cannot save" in ben.scene()["unsaved"]
    for kind in ("lock", "pause", "no such press"):
        teacher.send("room", kind, on=False)
        assert "readonly" in teacher.scene()["unsaved"]
    assert "readonly" in school.ask_office("friends")["unsaved"]
    school.store._database.execute("PRAGMA query_only = OFF")
    school.store.save()
    assert [teacher.scene()["unsaved"], ben.scene()["unsaved"]] == [None, None]
    school.restart()
    assert (noa.work.trials, len(school.office.records)) == (30, 2)


def test_what_is_unsaved_is_tried_again_at_the_stop(teacher):
    noa, school = teacher.guest("Noa"), teacher.school
    school.store._database.execute("PRAGMA query_only = ON")
    noa.predict()
    school.store._database.execute("PRAGMA query_only = OFF")
    school.store.close()
    school.restart()
    assert noa.work.prediction is not None


def test_a_commit_waits_for_the_disk(school):
    full = 2
    assert school.store._database.execute("PRAGMA synchronous").fetchone() == (full,)


def test_a_removed_student_leaves_no_trace(school):
    teacher = school.open(10)
    others = [teacher.guest(f"Pupil {n}").predict() for n in range(12)]
    zelda = teacher.guest("Zeldina", "her phone").predict()
    teacher.send("room", "rename", student=zelda.id, name="Zelda")
    zelda.send("lesson", "move", part="bot", values={"calls": 9})
    zelda.send("lesson", "draft", part="exit", values={"answer": "her own"}, edited=["answer"])
    for other in others:
        other.send("lesson", "repeat", part="play", times=1)
    teacher.send("room", "quote", student=zelda.id, exercise="exit", text="her words", on=True)
    teacher.send("room", "tournament", game="cambio")
    teacher.send("room", "seat", game="cambio", seats=4)
    traces = (b"Zeld", b"her own", b"her words")
    assert all(trace in school.stored() for trace in traces)
    teacher.send("room", "remove", student=zelda.id)
    assert [trace for trace in traces if trace in school.stored()] == []
    assert b"Pupil 11" in school.stored()


def test_a_deleted_class_leaves_no_trace_and_no_other_class_is_touched(school):
    gone, kept = school.open(), school.open()
    desk = gone.guest("Zelda").predict().streams["lesson"].activity
    gone.send("room", "seat", game="cambio", seats=2)
    kept.guest("Quentin").predict()
    school.ask_office("delete", code=gone.code)
    desk.changed()
    desk.commit()  # as a job that was under way would
    stored = school.stored()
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
        (f"{database.SCHEMA} PRAGMA user_version = 4;", "newer cardmath"),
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


def test_two_rooms_cannot_share_a_folder_even_after_its_file_has_been_read(school):
    school.restart()
    with pytest.raises(SaveFileError, match="already running"):
        RoomStore(school.folder)
    school.stored()  # which takes SQLite's own lock away
    command = [sys.executable, "-m", "cardmath", "room", "--no-browser", "--port", "0", "--folder"]
    second = subprocess.run([*command, school.folder], capture_output=True, text=True, timeout=120)
    assert "already running" in second.stderr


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
    limiter, now = GuessLimiter(), 0.0
    for _ in range(limits.FREE_GUESSES):
        assert limiter.wait("school", now) == 0
        limiter.note_wrong_code("school", now)
    for _ in range(100):
        now += limiter.wait("school", now)
        limiter.note_wrong_code("school", now)
    assert now == 100 * limits.SECONDS_A_GUESS
    assert limiter.wait("school", now) == limits.SECONDS_A_GUESS
    assert limiter.wait("elsewhere", now) == 0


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
    assert all(step["is_open"] for step in teacher.scene()["steps"])
    assert teacher.scene()["damaged"] == []
    school.store.close()


def test_a_killed_room_of_format_1_opens_with_its_log_and_its_tournament(tmp_path):
    for end in ("", "-wal"):
        kept = ROOT / "tests" / "data" / f"killed-room-format-1.sqlite{end}"
        shutil.copyfile(kept, tmp_path / f"{store.FILE}{end}")
    school = School(tmp_path)
    (code,) = school.office.records
    teacher, rash = (Person(school, code, viewer) for viewer in (TEACHER, "device of Rash"))
    for _ in range(2):  # and again once it has been written in the new format
        board = teacher.scene()["board"]
        assert board["title"] == "The tournament of Cambio"
        assert {row["name"] for row in board["rows"]} == {"Rash", "The starting bot"}
        assert rash.work.trials == 10
        teacher.send("room", "lock", on=True)
        school.restart()
    teacher.send("room", "show", what="reasons")
    assert "Because" in json.dumps(teacher.scene()["board"])
    school.store.close()
