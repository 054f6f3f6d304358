"""A damaged entry is set aside and named, and the rest of the room opens."""

import base64
import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from cardmath.errors import SaveFileError
from cardmath.room.group import TEACHER
from cardmath.room.store import FILE
from cardmath.room.tables import PROJECTOR
from tests.room.school import Person, School
from tests.room.test_own_lesson import example, upload

ENTRIES = ("settings", "group", "receipts", "work", "bookmark", "cambio-", "finished")
DAMAGE = {
    "cut off": lambda content: content[: len(content) // 2],
    "empty": lambda content: b"",
    "zeros": lambda content: bytes(len(content)),
    "text": lambda content: "not what was here",
    "a list": lambda content: b"[1, 2]",
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two classes with 30 trials each. The first has finished a game, and is the one damaged."""
    school = School(tmp_path_factory.mktemp("room"))
    teachers = school.open(), school.open()
    for teacher in teachers:
        teacher.guest("Noa").predict().send("lesson", "repeat", part="play", times=10)
        teacher.guest("Ben").predict().send("lesson", "repeat", part="play", times=20)
        teacher.send("room", "reveal", stage=2)
    teachers[0].send("room", "seat", game="cambio", seats=2)
    for name in ("Noa", "Ben"):
        Person(school, teachers[0].code, f"device of {name}").send("table", "play", action="call")
    school.store.close()
    return school.folder / FILE, *(teacher.code for teacher in teachers)


@pytest.fixture
def reopen(original, tmp_path, request):
    def reopen(entry=None, damage=None):
        """Gives the teachers of both classes, and what was put in the entry's place."""
        path, hurt, whole = original
        written = None
        if entry:
            shutil.copyfile(path, tmp_path / FILE)
            with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
                query = "SELECT rowid, content FROM entries WHERE key LIKE ? AND shelf NOT LIKE ?"
                row, content = database.execute(query, (f"%{entry}%", f"{whole}%")).fetchall()[0]
                written = damage(content)
                database.execute("UPDATE entries SET content = ? WHERE rowid = ?", (written, row))
        school = School(tmp_path)
        request.addfinalizer(lambda: school.store.close())
        return Person(school, hurt, TEACHER), Person(school, whole, TEACHER), written

    return reopen


def draw_everything(teacher):
    for board in teacher.scene().get("boards", ()):
        assert teacher.send("room", "show", what=board) is None
    for viewer in (PROJECTOR, "device of Noa", "device of Ben"):
        assert "is_fault" not in json.dumps(Person(teacher.school, teacher.code, viewer).scenes())


def named(teacher):
    return teacher.scene()["damaged"] + teacher.school.office.scene(TEACHER)["damaged"]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("entry", ENTRIES)
def test_a_damaged_entry_is_kept_and_named_and_the_rest_opens(reopen, entry, damage):
    hurt, whole, written = reopen(entry, DAMAGE[damage])
    assert whole.scene()["board"]["pooled"]["count"].endswith(" of 30")
    assert whole.scene()["damaged"] == []
    for _ in range(2):
        draw_everything(hurt)
        assert any("set aside" in line for line in named(hurt))
        hurt.school.restart()
    store = hurt.school.store
    kept = [store.shelf(shelf).contents[key] for shelf, key in store.unread()]
    assert (written.encode() if isinstance(written, str) else written) in kept
    scene = hurt.scene()
    rows = [row | scene["grid"][row["id"]] for row in scene["students"]]
    trials = {row["name"]: row["trials"] for row in rows if row["trials"]}
    assert trials.items() <= {"Noa": "10 trials", "Ben": "20 trials"}.items()
    assert len(trials) == (1 if entry == "work" else 2)


def fields_of(content, path=()):
    inside = content.items() if isinstance(content, dict) else enumerate(content)
    for key, value in inside:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from fields_of(value, (*path, key))


@pytest.mark.parametrize("seed", range(40))
def test_one_wrong_field_never_stops_the_room(reopen, seed):
    dice = Random(seed)

    def damage(content):
        whole = place = json.loads(content)
        *path, last = dice.choice(list(fields_of(whole)))
        for key in path:
            place = place[key]
        place[last] = dice.choice([None, -1, 10**6, "", "x", [], [1], {}])
        return json.dumps(whole).encode()

    hurt, _, _ = reopen(dice.choice(("group", "group", *ENTRIES)), damage)
    draw_everything(hurt)


def test_a_class_whose_record_is_lost_is_made_again_from_its_work(reopen):
    teacher, _, _ = reopen("group", DAMAGE["cut off"])
    assert "made again" in "".join(named(teacher))
    assert "ended" in teacher.guest("Noa", "a new phone").refusal
    teacher.send("room", "end", on=False)
    assert teacher.guest("Noa", "a new phone").work.trials == 10


def test_damaged_work_is_named_in_the_report_and_can_be_erased(reopen):
    teacher, _, _ = reopen("work", lambda content: b"garbled")
    assert "the work of Noa" in named(teacher)[0]
    teacher.send("room", "report", suffix=".csv")
    assert "the work of Noa" in base64.b64decode(teacher.scene()["file"]["data"]).decode()
    teacher.send("room", "erase_damaged")
    assert named(teacher) == []
    assert b"garbled" not in teacher.school.stored()


@pytest.mark.parametrize("entry", ["group", "cambio-"])
def test_a_removed_student_leaves_the_damaged_entries_too(reopen, entry):
    teacher, whole, _ = reopen(entry, lambda content: content[:-1])
    teacher.school.ask_office("delete", code=whole.code)
    (noa,) = (row["id"] for row in teacher.scene()["students"] if row["name"] == "Noa")
    teacher.send("room", "remove", student=noa)
    assert [name in teacher.school.stored() for name in (b'"Noa"', b'"Ben"')] == [False, True]


def test_a_class_whose_lesson_is_damaged_opens_when_the_file_is_given_again(school):
    teacher = Person(school, upload(school, example().encode())["opened"], TEACHER)
    noa = teacher.guest("Noa").predict()
    school.store.take(teacher.code, {"lesson.md": b"\xff"})
    school.store.save()
    school.restart()
    with pytest.raises(SaveFileError, match=r"socks\.md is damaged"):
        teacher.scene()
    assert upload(school, example().encode())["opened"] == teacher.code
    assert noa.work.prediction is not None
    assert upload(school, example().encode())["opened"] != teacher.code


def test_a_damaged_page_of_the_file_costs_only_what_was_on_it(original, tmp_path):
    content, size = original[0].read_bytes(), 4_096
    with closing(sqlite3.connect(original[0])) as database:
        entries = database.execute("SELECT shelf, key, content FROM entries").fetchall()
    for page in range(size, len(content), size):
        folder, broken = tmp_path / str(page), content[:page] + bytes(size) + content[page + size :]
        folder.mkdir()
        (folder / FILE).write_bytes(broken)
        school = School(folder)
        assert (folder / "room-unread.sqlite").read_bytes() == broken
        assert "room-unread.sqlite" in school.office.scene(TEACHER)["damaged_files"][0]
        is_a_way_to_other_pages = content[page] == 5
        for shelf, key, before in () if is_a_way_to_other_pages else entries:
            if before[:40] not in content[page : page + size] and "students" in shelf:
                assert school.store.shelf(shelf).contents[key] == before
        for code in school.office.records:
            draw_everything(Person(school, code, TEACHER))
        school.store.close()
