"""Nothing is lost: to a reload, to another tab, to the next student or to a bad disk."""

import base64
import json
import random
import shutil
from pathlib import Path

import pytest

from cardmath import classroom
from cardmath.activity.stores import FileStore
from cardmath.classroom.student_work import read_work
from cardmath.errors import SaveFileError
from tests.activity.lesson.student import PAGE, Student
from tests.helpers import DATA

FOLDER = Path(".cardmath", "lesson-01-eaf5fece")
ROWS = "Dana,50%,100,7\nOmer,10%,100,4"
TYPED = {
    "name": ["Noa", "Noa Levi", "דנה", ""],
    "prediction": ["30%", "1 in 5", "many"],
    "answer": ["0.1", "1/2", "0.7", "3 +", ""],
    "rows": [ROWS, "Dana, 5", ""],
}


def at_a_computer(lesson=1, **options):
    return Student(lesson, FileStore(Path.cwd()), **options)


def handed_in(student):
    (file,) = student.blocks("hand_in", "download")
    return read_work(base64.b64decode(file["data"]))


def use_at_random(student, dice):
    """Type, slide or press something that is on the page."""
    topic, part = student.topic, dice.choice(student.parts()[:-1])["part"]  # the last is only read
    if student.work.prediction is None:
        part = dice.choice(["predict", "predict", "predict", part])
    if part == "play":
        kind, action = (
            dice.choice(["play", "deal", "repeat"]),
            dice.choice(topic.experiment.actions or [""]),
        )
        return student.send(part, kind, action=action, times=3)
    typed = {}
    for field in student.blocks(part):
        if field.get("is_fixed") or "is_field" not in field or dice.random() < 0.3:
            continue
        if field["kind"] == "slider":
            typed[field["name"]] = dice.randrange(field["low"], field["high"] + 1, field["step"])
        elif field["kind"] == "choice":
            typed[field["name"]] = dice.randrange(len(field["options"]))
        elif field["name"] in TYPED:
            right = [str(student.exercise(part).answer)] if field["name"] == "answer" else []
            typed[field["name"]] = dice.choice(TYPED[field["name"]] + right)
    others = {"picture": ["move"], "bot": ["move", "game"]}.get(part, ["draft"])
    buttons = [b for b in student.blocks(part, "button") if b["details"].get("games") != 100]
    button = dice.choice([*buttons, *({"press": press, "details": {}} for press in others)])
    return student.send(part, button["press"], typed, **button["details"])


def all_the_work(student):
    """How much each student at this computer has done."""
    return {
        work.seed: work.trials
        + len(work.choices)
        + sum(len(p.wrong) + bool(p.right) for p in work.problems)
        for work in (*student.activity.progress.others, student.work)
    }


@pytest.mark.parametrize("lesson", range(1, 11))
def test_after_a_reload_at_any_moment_the_student_is_where_they_were(lesson):
    dice = random.Random(lesson)
    student, done = Student(lesson, seed=lesson, language=("en", "he")[lesson % 2]), {}
    for _ in range(90):
        use_at_random(student, dice)
        after = student.parts()
        assert student.reload().parts() == after
        now = all_the_work(student)
        assert all(now[seed] >= amount for seed, amount in done.items() if amount)
        done = now
    assert sum(done.values()) > 5
    assert "is_fault" not in student.shown()


@pytest.mark.parametrize("seed", range(3))
def test_two_tabs_used_in_turn_do_what_one_would(seed):
    alone, dice = Student(10, seed=seed, hands_in=False), random.Random(seed)
    tabs = [Student(10, seed=seed, hands_in=False)]
    tabs.append(Student(10, tabs[0].store, seed=seed, hands_in=False))
    sent = []
    handle = alone.activity.handle
    alone.activity.handle = lambda *press: (sent.append(press), handle(*press))
    for _ in range(60):
        use_at_random(alone, dice)
        tab = dice.choice(tabs).activity
        tab.handle(*sent[-1])
        while tab.is_working:
            tab.work()
    assert alone.work.trials
    assert tabs[0].reload().parts() == alone.parts()


def test_a_press_in_a_tab_that_shows_the_last_student_is_not_the_next_students():
    first = Student()
    first.predict("Noa")
    second = Student(1, first.store)
    second.press("predict", "Not Noa")
    second.predict("Omer")
    first.activity.handle(PAGE, {"type": "repeat", "part": "play", "times": 10}, 0)
    assert first.activity.scene(PAGE)["notice"]
    assert not first.activity.is_working
    assert "Omer, you predicted" in first.shown("predict")


def test_a_run_of_trials_ends_with_its_student():
    student = Student()
    student.predict()
    student.send("play", "repeat", times=100, finish=False)
    student.press("predict", "Not Noa")
    assert student.work.trials == 0


def test_what_is_typed_open_or_moved_comes_back():
    student = Student()
    student.send("predict", "draft", {"name": "No", "choice": 1})
    assert student.send("predict", "predict", {"prediction": "lots"})
    assert student.reload().values("predict") == {"choice": 1, "prediction": "lots", "name": "No"}
    student.predict()
    student.send("exit", "draft", {"answer": "3/5 × "})
    student.send("pool", "rows", {"rows": ROWS})
    student.send("pool", "reveal", stage=2)
    student.send("pool", "draft", {"rows": ROWS + "\nYa"})
    student.send("picture", "move", {"others": 30})
    student.press("derive", "first step")
    student.send("play", "play", action="stick 0.3")
    student.reload()
    assert student.values("exit") == {"answer": "3/5 × "}
    assert student.values("pool")["rows"] == ROWS + "\nYa"
    assert "5.5%" in student.shown("pool")
    assert student.values("picture") == {"others": 30, "sevens": 1}
    assert "Unseen cards: 23" in student.shown("picture")
    assert student.shown("derive").count("<li") == 1
    assert student.scene("play")["is_decided"]


def test_a_new_student_gets_a_clean_lesson_and_the_last_one_gets_theirs_back():
    student = Student()
    student.predict("Noa")
    student.send("pool", "rows", {"rows": ROWS})
    student.send("exit", "draft", {"answer": "0.4"})
    student.press("derive", "first step")
    student.send("play", "repeat", times=10)
    run = student.scene("play")["run"]
    student.press("predict", "Not Noa")
    assert student.values("predict") == {"choice": -1, "prediction": "", "name": ""}
    student.predict("Omer")
    assert (student.values("pool")["rows"], student.values("exit")["answer"]) == ("", "")
    assert "<li" not in student.shown("derive")
    assert student.scene("play")["run"]["trials"] == 0
    student.reload().press("hand_in", "Go on as Noa")
    assert (student.values("pool")["rows"], student.values("exit")["answer"]) == (ROWS, "0.4")
    assert student.scene("play")["run"] == run


def test_a_whole_class_can_share_one_computer():
    student, names = Student(), [f"Pupil {number:02}" for number in range(35)]
    for name in names:
        student.predict(name)
        student.press("predict", f"Not {name}")
    offered = [button["label"] for button in student.reload().blocks("predict", "button")]
    assert offered[1:] == [f"Go on as {name}" for name in names]
    student.press("predict", "Pupil 00")
    assert student.work.name == "Pupil 00"


def test_a_room_offers_no_other_student():
    student = Student(hands_in=False)
    student.predict()
    assert student.blocks("predict", "button") == []
    assert student.send("predict", "student")
    assert student.work.name == "Noa"


def test_a_fuller_name_is_handed_in_at_once_and_replaces_the_first_file():
    student = at_a_computer()
    student.predict("Noa")
    stamps = set()
    for name in ("Noa", "Noa", "Noa Levi"):
        student.hand_in(name=name)
        assert handed_in(student) == student.work
        stamps.add(student.blocks("hand_in", "download")[0]["stamp"])
    assert len(stamps) == 3
    assert [path.name for path in Path("handed-in").iterdir()] == ["lesson-01-Noa-Levi.json"]
    student.answer("exit", student.exercise("exit").answer)
    assert student.blocks("hand_in", "download") == []
    assert "solved 1 of 5 exercises" in student.shown("hand_in")


def test_another_name_in_hand_in_gets_a_question():
    student = Student()
    student.predict("Noa")
    student.send("play", "repeat", times=10)
    student.hand_in(name="Noa Levi")
    student.press("hand_in", "Hand in", name="Omer")
    assert "Whose is it?" in student.reload().shown("hand_in")
    assert (student.work.name, student.blocks("hand_in", "download")) == ("Noa Levi", [])
    student.press("hand_in", "Cancel")
    assert student.values("hand_in") == {"name": "Noa Levi"}

    student.press("hand_in", "Hand in", name="Omer")
    student.press("hand_in", "put it away")
    assert (student.work.trials, student.values("predict")["name"]) == (0, "Omer")
    student.predict("Noa")
    student.press("hand_in", "Hand in", name="noa levi")
    student.press("hand_in", "put it away")
    assert (student.work.name, student.work.trials) == ("Noa Levi", 10)

    student.press("hand_in", "Hand in", name="Noga Levi")
    student.hand_in("It is mine")
    assert (handed_in(student).name, handed_in(student).trials) == ("Noga Levi", 10)


def test_namesakes_both_hand_in():
    student, names = at_a_computer(), []
    for _ in range(2):
        student.predict("../נועה")
        for _ in range(2):
            student.hand_in()
        names.append(student.blocks("hand_in", "download")[0]["name"])
        student.press("hand_in", "Start as a new student")
    assert names[0] == "lesson-01-נועה.json" != names[1]
    assert {path.name for path in Path("handed-in").iterdir()} == set(names)
    assert len(classroom.report("handed-in").table) == 4


def test_all_that_the_release_stored_opens_whole():
    shutil.copytree(DATA / "lesson-folder-format-1", FOLDER)
    stored = json.loads((FOLDER / "work.json").read_text(encoding="utf-8"))
    student = at_a_computer()
    student.send("play", "deal")
    student.reload().hand_in()
    untried = {"number": 0, "wrong": [], "right": "", "help": 0}
    stored["problems"] += [{"exercise": name, **untried} for name in ("bus", "dice")]
    assert json.loads(handed_in(student).to_json()) == stored
    assert student.values("pool")["rows"] == (FOLDER / "rows.txt").read_text(encoding="utf-8")
    assert student.reply("sample_space")["look"] == "right"
    assert student.reply("blind_stick")["look"] == "wrong"
    student.press("predict", "Go on as Omer")
    assert student.work.trials == 10


@pytest.mark.parametrize("topic", json.loads((DATA / "lesson-numbers-format-1.json").read_text()))
def test_stored_work_meets_the_numbers_and_the_deals_that_it_had(topic):
    student = Student(topic["lesson"], seed=2026)
    student.predict()
    student.send("play", "repeat", times=10)
    assert [student.work.successes, student.work.points] == topic["tally"]
    assert {name: str(student.exercise(name).answer) for name in topic["answers"]} == topic[
        "answers"
    ]


def test_a_stored_mark_stands_whatever_todays_rules_say():
    student = Student(seed=1)
    student.predict()
    student.work.problems_of("exit")[0].right = "0.999"
    assert student.reply("exit")["look"] == "right"
    answer = str(student.exercise("blind_stick").answer)
    student.work.problems_of("blind_stick")[0].wrong = [[answer, ""]]
    assert student.reply("blind_stick")["text"] == ""
    student.press("blind_stick", "Check")
    assert student.reply("blind_stick")["look"] == "right"


def test_damaged_work_is_kept_aside_and_said_so():
    file, damaged = FOLDER / "work.json", []
    for length in (70, 80):
        at_a_computer().predict()
        damaged.append(file.read_text()[:length])
        file.write_text(damaged[-1])
        student = at_a_computer()
        assert "could not be opened" in student.shown("predict")
    assert "unread-2.json" in student.shown("hand_in")
    student.predict()
    assert [(FOLDER / f"unread{n}.json").read_text() for n in ("", "-2")] == damaged


@pytest.mark.parametrize(
    "bookmark",
    [
        "",
        "{",
        '{"format": "cardmath-bookmark", "version": 1, "notes": {"picture": []}}',
        '{"format": "cardmath-bookmark", "version": 1, "notes": {"picture": {"sevens": 99}}}',
    ],
)
def test_a_damaged_bookmark_costs_no_work(bookmark):
    at_a_computer(seed=1).predict()
    (FOLDER / "bookmark-1.json").write_text(bookmark)
    student = at_a_computer()
    assert student.work.name == "Noa"
    assert "<svg" in student.shown("picture")


def test_a_damaged_bookmark_is_kept_aside_and_the_warning_can_be_closed():
    student = at_a_computer(seed=1)
    student.predict()
    student.send("exit", "draft", {"answer": "3/5 × 2/4"})
    file = FOLDER / "bookmark-1.json"
    damaged = file.read_text("utf-8")[:-5]
    file.write_text(damaged, "utf-8")
    assert "what you had only typed" in student.reload().shown("predict")
    student.press("predict", "Close")
    assert "could not be opened" not in student.shown()
    assert (FOLDER / "unread-bookmark.json").read_text("utf-8") == damaged


def test_an_earlier_students_damaged_work_is_named():
    student = at_a_computer(seed=1)
    student.predict()
    student.press("predict", "Not Noa")
    (FOLDER / "student-1.json").write_text("{")
    assert "student-1.json" in student.reload().shown("predict")


@pytest.mark.parametrize("failing", ["read", "write"])
def test_work_that_cannot_be_copied_aside_is_not_written_over(failing, monkeypatch):
    at_a_computer().predict()
    file, works = FOLDER / "work.json", getattr(FileStore, failing)
    file.write_text(damaged := file.read_text()[:-5])

    def fails(store, key, *more):
        if key.endswith("work.json" if failing == "read" else "unread.json"):
            raise SaveFileError("The disk refuses.")
        return works(store, key, *more)

    with monkeypatch.context() as patch:
        patch.setattr(FileStore, failing, fails)
        student = at_a_computer()
        student.predict("Omer")
        assert student.scene("predict")["unsaved"]
        assert file.read_text() == damaged
    student.send("play", "deal")
    assert (FOLDER / "unread.json").read_text() == damaged
    assert student.reload().work.name == "Omer"


def test_a_seed_gives_its_own_deals_and_the_stored_work_is_kept_aside():
    alone, noa = Student(4, seed=1), at_a_computer(4)
    noa.predict("Noa")
    for _ in range(3):
        student = at_a_computer(4, seed=1)
        for each in (alone, student):
            each.predict("Teacher")
            each.send("play", "repeat", times=10)
        assert student.work == alone.work
        assert [work.name for work in student.activity.progress.others] == ["Noa"]
    student.press("predict", "Go on as Noa")
    assert student.reload().work == noa.work
    assert at_a_computer(4, seed=1).work.trials == 30


def test_work_that_was_only_typed_is_kept_aside_too():
    at_a_computer().send("predict", "draft", {"prediction": "1 in 5"})
    student = at_a_computer(seed=1)
    student.press("predict", "has no name")
    assert student.values("predict")["prediction"] == "1 in 5"


def test_where_nothing_can_be_saved_the_lesson_goes_on_and_says_so():
    Path(".cardmath").touch()
    Path("handed-in").touch()
    student = at_a_computer()
    student.predict()
    assert "Cannot save" in student.scene("picture")["unsaved"]
    assert "<svg" in student.shown("picture")
    student.hand_in()
    assert handed_in(student).name == "Noa"
    assert "Cannot save" in student.reply("hand_in")["text"]
    assert "Cannot save" in student.press("predict", "Not Noa")
    assert student.work.name == "Noa"
