"""A real room that is stopped, or whose disk fills."""

import shutil
import signal
import subprocess
import sys
import time

import pytest

from cardmath import room as rooms
from cardmath.errors import SaveFileError
from cardmath.room.store import FILE
from tests.room.client import PATIENCE, Process
from tests.room.school import School
from tests.room.test_server import PREDICTION, open_class, student

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


def run_trials(client, times):
    client.send("lesson", "repeat", part="play", times=times)
    client.wait(lambda: not client.scenes["lesson"]["working"])


def class_with_ten_trials(room):
    teacher = open_class(room)
    noa = student(room, teacher, "Noa")
    noa.send("lesson", "predict", **PREDICTION)
    run_trials(noa, 10)
    return teacher, noa


def trials_in_a_copy(folder):
    """Of the one file, without its log."""
    (folder / "copy").mkdir()
    shutil.copyfile(folder / FILE, folder / "copy" / FILE)
    school = School(folder / "copy")
    (code,) = school.office.records
    (desk,) = school.office.group(code, 0).desks.values()
    school.store.close()
    return desk.progress.work.trials


def set_disk(room, is_full):
    most = 0 if is_full else resource.RLIM_INFINITY
    resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))


def heeding_signals():
    """A test run that is in the background would pass on its deafness to them."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def room(tmp_path):
    with Process(
        tmp_path, "--port", "0", stderr=subprocess.PIPE, preexec_fn=heeding_signals
    ) as room:
        yield room
    room.process.stderr.close()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_stopped_room_is_whole_in_its_one_file(room, tmp_path, name):
    class_with_ten_trials(room)
    room.process.send_signal(signal.Signals[name])
    assert room.process.wait(PATIENCE) == (130 if name == "SIGINT" else 0)
    assert [path.name for path in tmp_path.iterdir()] == [FILE]
    assert trials_in_a_copy(tmp_path) == 10


def test_so_is_one_that_is_killed_in_a_quiet_moment(room, tmp_path):
    class_with_ten_trials(room)
    deadline = time.monotonic() + PATIENCE
    while (tmp_path / f"{FILE}-wal").stat().st_size and time.monotonic() < deadline:
        time.sleep(0.05)
    room.kill()
    assert trials_in_a_copy(tmp_path) == 10


def test_a_full_disk_warns_until_it_is_freed_and_loses_nothing(room, tmp_path):
    teacher, noa = class_with_ten_trials(room)
    set_disk(room, is_full=True)
    run_trials(noa, 20)
    for page in (teacher, noa):
        page.wait(lambda page=page: page.scenes.get("room", {}).get("unsaved"))
    assert teacher.send("room", "lock", on=True)["unsaved"]
    room.process.send_signal(signal.SIGINT)
    assert any("Ctrl+C again" in line for line in room.process.stderr)
    set_disk(room, is_full=False)
    for page in (teacher, noa):  # and nobody presses anything
        page.wait(lambda page=page: not page.scenes["room"]["unsaved"])
    room.kill()
    assert trials_in_a_copy(tmp_path) == 30


def test_a_room_that_must_end_with_its_disk_full_says_what_is_lost(room):
    _, noa = class_with_ten_trials(room)
    set_disk(room, is_full=True)
    run_trials(noa, 20)
    room.process.terminate()
    assert room.process.wait(PATIENCE) == 1
    assert "could not be saved" in room.process.stderr.read()


def test_a_notebook_cannot_restart_a_room_that_has_unsaved_work(tmp_path):
    room = rooms.start(tmp_path, port=0)
    _, noa = class_with_ten_trials(room)
    store = room._office.store
    with store._database_lock:
        store._database.execute("PRAGMA query_only = ON")
    run_trials(noa, 20)
    with pytest.raises(SaveFileError, match="still running"):
        rooms.start(tmp_path)
    with store._database_lock:
        store._database.execute("PRAGMA query_only = OFF")
    rooms.start(tmp_path).stop()
    assert trials_in_a_copy(tmp_path) == 30
