"""Students who share a computer: one change serves every lesson, and namesakes stay apart."""

import json
import random
import shutil
from pathlib import Path

import pytest

from cardmath import classroom
from cardmath.activity.lesson.roster import KEY, UNREAD
from cardmath.activity.stores import FileStore, MemoryStore
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import SaveFileError
from cardmath_widgets import Lesson, Workbook
from tests.activity.lesson.student import PAGE, Student
from tests.helpers import DATA


def tabs(*lessons, store=None):
    store = store or MemoryStore()
    return [Student(lesson, store) for lesson in lessons]


def looked_at(tab):
    """As when a tab comes back into sight."""
    tab.send("predict", "draft")
    return tab


def offered(tab):
    return [button["label"] for button in tab.activity.place.choices()]


def choose(tab, label):
    (button,) = (each for each in tab.activity.place.choices() if label in each["label"])
    return tab.send("predict", button["press"], **button["details"])


def stored_by_the_release(store, lesson, *names):
    """The first is on show, and the others have been put away. Each has run its own trials."""
    folder = Student(lesson).activity.progress.files._folder
    for number, name in enumerate(names):
        work = StudentWork(f"lesson-0{lesson}", 10 * lesson + number, name, 1, [0], number + 1)
        file = f"student-{work.seed}" if number else "work"
        store.write(f"{folder}/{file}.json", work.to_json().encode())


def test_a_change_of_student_in_one_lesson_is_a_change_in_all():
    first, second = tabs(1, 2)
    first.predict("Noa")
    assert looked_at(second).values("predict")["name"] == "Noa"
    second.predict("Noa")
    second.send("exit", "draft", {"answer": "3/5 ×"})
    choose(first, "Not Noa")
    first.predict("Omer")
    for tab in (looked_at(second), Student(2, first.store)):
        assert tab.values("predict") == {"choice": -1, "prediction": "", "name": "Omer"}
    choose(Student(3, first.store), "Go on as Noa")
    assert looked_at(second).values("exit") == {"answer": "3/5 ×"}
    assert "Noa, you predicted" in looked_at(first).shown("predict")


def test_a_press_in_a_lesson_that_still_shows_the_last_student_counts_for_nobody():
    first, second = tabs(1, 2)
    second.predict("Noa")
    choose(looked_at(first), "Not Noa")
    assert second.send("play", "repeat", times=10)
    assert second.work.trials == 0
    choose(second, "Go on as Noa")
    assert (second.work.name, second.work.trials) == ("Noa", 0)


def test_a_tab_that_slept_through_two_changes_shows_the_student_who_is_here():
    (asleep,) = tabs(1)
    asleep.predict("Noa")
    awake = Student(1, asleep.store)
    choose(awake, "Not Noa")
    awake.predict("Omer")
    choose(Student(2, asleep.store), "Go on as Noa")
    assert looked_at(asleep).work.name == "Noa"


def test_a_tab_that_only_looks_writes_nothing_and_so_cannot_undo_a_change_of_student():
    store = MemoryStore()
    stored_by_the_release(store, 2, "Noa", "Omer")
    Student(1, store).predict("Noa")
    before = dict(store.contents)
    assert [looked_at(tab).work.name for tab in tabs(2, 3, store=store)] == ["Noa", "Noa"]
    assert store.contents == before


def test_what_the_first_student_typed_before_they_had_a_name_is_theirs():
    first, second = tabs(1, 2)
    second.send("predict", "draft", {"prediction": "1 in 5"})
    first.predict("Noa")
    assert looked_at(second).values("predict") == {
        "choice": -1,
        "prediction": "1 in 5",
        "name": "Noa",
    }


def test_typing_over_the_name_is_another_student_but_a_fuller_name_handed_in_is_not():
    first, second = tabs(1, 2)
    first.predict("Noa")
    looked_at(second).predict("Omer")
    assert (looked_at(first).work.name, first.work.prediction) == ("Omer", None)
    choose(second, "Go on as Noa")
    assert second.work.prediction is None
    second.hand_in(name="Noa Levi")
    assert "Noa Levi, you predicted" in first.reload().shown("predict")
    assert offered(first) == ["Not Noa Levi? Start as a new student", "Go on as Omer"]


def test_work_that_was_done_under_the_wrong_name_goes_alone_to_its_student():
    first, second = tabs(1, 2)
    first.predict("Noa")
    looked_at(second).predict("Noa")
    second.press("hand_in", "Hand in", name="Omer")
    second.hand_in("It is mine")
    assert looked_at(first).work.prediction is None
    choose(first, "Go on as Noa")
    assert first.work.prediction is not None
    assert looked_at(second).work.prediction is None


def test_one_lesson_in_two_folders_is_two_works_with_their_own_numbers_and_owners():
    common = MemoryStore()
    english, hebrew = (Student(2, common=common, folder=f"lessons/{c}") for c in ("en", "he"))
    Student(1, english.store, **english.options).predict("Noa")
    looked_at(english).predict("Noa", "1/3")
    assert looked_at(hebrew).work.seed != english.work.seed
    hebrew.predict("Omer")
    assert (looked_at(english).work.name, english.work.prediction) == ("Omer", None)
    choose(hebrew, "Go on as Noa")
    assert (str(looked_at(english).work.prediction), hebrew.work.prediction) == ("1/3", None)


def test_a_student_whose_first_work_goes_to_another_keeps_the_rest_from_a_namesake():
    first, second = tabs(1, 2)
    first.predict("Noa")
    looked_at(second).predict("Noa")
    first.press("hand_in", "Hand in", name="Omer")
    first.hand_in("It is mine")
    third = Student(3, first.store)
    assert "Go on as Noa" in offered(third)
    choose(third, "Not Omer")
    third.predict("Noa")
    assert third.work.card
    assert second.reload().work.prediction is None


@pytest.mark.parametrize("has_his_own", [False, True])
def test_work_that_a_known_student_says_is_his_joins_him_unless_he_has_his_own(has_his_own):
    first, second = tabs(1, 2)
    first.predict("Omer")
    if has_his_own:
        looked_at(second).predict("Omer")
    choose(first, "Not Omer")
    looked_at(second).predict("Noa")
    second.press("hand_in", "Hand in", name="Omer")
    second.hand_in("It is mine")
    assert bool(second.work.card) == has_his_own
    assert (looked_at(first).work.prediction is None) == has_his_own


def test_handing_in_again_replaces_the_copies_under_an_earlier_card_or_name_and_no_others():
    first, second = tabs(1, 2)
    first.predict("Omer")
    choose(first, "Not Omer")
    looked_at(second).predict("Omer")
    classmates = StudentWork("lesson-02", second.work.seed, "Dana").to_json().encode()
    first.store.write("handed-in/lesson-02-Dana.json", classmates)
    second.hand_in()
    choose(second, "No, I am Omer")
    second.hand_in()
    looked_at(first).hand_in(name="Omer Levi")
    looked_at(second).hand_in()
    names = {key.removeprefix("handed-in/lesson-02-") for key in first.store.find("handed-in/*02*")}
    assert names == {"Dana.json", "Omer-Levi.json"}


@pytest.mark.parametrize("seed", range(6))
def test_a_tab_that_sleeps_through_other_students_turns_loses_none_of_their_trials(seed):
    dice, names = random.Random(seed), ["Noa", "Omer", "Dana"]
    *twins, other = lessons = tabs(1, 1, 2)
    for name in names:
        other.predict(name)
        choose(other, f"Not {name}")
    run, here, tab = dict.fromkeys(names, 0), "", twins[0]
    for _ in range(120):
        tab = looked_at(dice.choice(lessons) if dice.random() < 0.3 else tab)
        if not here or dice.random() < 0.5:
            here = dice.choice([name for name in names if name != here])
            choose(tab, f"Go on as {here}")
        if tab in twins:
            assert (tab.work.name, tab.work.trials) == (here, run[here])
            if dice.random() < 0.4:
                tab.predict(here)
                tab.send("play", "repeat", times=1)
                run[here] += 1
    assert all(run.values())


def test_work_that_a_tab_took_up_but_never_saved_is_read_again_before_it_is_used():
    asleep, other = tabs(1, 2)
    asleep.predict("Omer")
    choose(asleep, "Not Omer")
    asleep.predict("Noa")
    choose(looked_at(other), "Go on as Omer")
    looked_at(asleep)
    awake = Student(1, asleep.store)
    awake.send("play", "repeat", times=40)
    choose(awake, "Go on as Noa")
    choose(looked_at(other), "Go on as Omer")
    assert (looked_at(asleep).work.name, asleep.work.trials) == ("Omer", 40)


def test_namesakes_are_told_apart_when_choosing_in_their_files_and_in_the_report():
    lessons, labels = tabs(1, 2, store=FileStore(Path.cwd())), []
    for trials in (10, 20):
        for tab in lessons:
            looked_at(tab).predict("Noa")
            tab.send("play", "repeat", times=trials)
            tab.hand_in()
        labels.append(tab.work.label)
        assert tab.work.row().startswith(f"{labels[-1]}\t")
        assert ("Another Noa" in tab.shown("predict")) == (trials == 20)
        choose(tab, "Start as a new student")
    assert labels[0] == "Noa" != labels[1]
    assert offered(looked_at(lessons[0])) == [
        "Go on as Noa (with no card)",
        f"Go on as {labels[1]}",
    ]
    choose(lessons[0], labels[1])
    assert [looked_at(tab).work.trials for tab in lessons] == [20, 20]
    report = classroom.report("handed-in")
    assert ([row[0] for row in report.table[1:-1]], report.warnings) == (labels, [])


def test_a_student_who_came_back_as_a_newcomer_can_say_so():
    first, second = tabs(1, 2)
    first.predict("Noa")
    choose(looked_at(second), "Not Noa")
    second.predict("noa", "1 in 4")
    assert not any("No, I am" in label for label in offered(Student(3, first.store)))
    choose(second, "No, I am Noa")
    assert (second.work.label, str(second.work.prediction)) == ("Noa", "1/4")
    assert offered(looked_at(first)) == ["Not Noa? Start as a new student"]
    assert str(first.work.prediction) == "1/2"


def test_the_releases_work_goes_by_its_name_and_is_never_guessed_between_namesakes():
    store = MemoryStore()
    stored_by_the_release(store, 1, "Noa", "Omer")
    stored_by_the_release(store, 2, "Omer", "Noa")
    stored_by_the_release(store, 3, "Noa", "Noa")
    assert [tab.work.name for tab in tabs(1, 2, store=store)] == ["Noa", "Omer"]
    Student(1, store).send("play", "deal")
    second, third = tabs(2, 3, store=store)
    assert (second.work.name, second.work.trials, third.work.trials) == ("Noa", 2, 0)
    choices = offered(third)
    found = set()
    for label in (each for each in choices if each.startswith("Go on as Noa")):
        choose(third, label)
        found.add(third.work.trials)
    assert found == {1, 2}
    choose(third, "Go on as Noa (with no card)")
    stored_by_the_release(store, 4, "Noa")
    assert (Student(4, store).work.label, Student(4, store).work.trials) == ("Noa", 1)


def test_the_releases_work_and_bookmark_open_whole_after_another_student_has_come():
    folder = Path(".cardmath", "lesson-01-eaf5fece")
    shutil.copytree(DATA / "lesson-folder-format-1", folder)
    alone = Student(1, FileStore(Path.cwd()))
    name, before = alone.work.name, [part for part in alone.parts() if "student" not in part]
    Student(2, alone.store).predict("Dana")
    assert looked_at(alone.reload()).work.name == "Dana"
    choose(Student(2, alone.store), f"Go on as {name}")
    assert [part for part in alone.reload().parts() if "student" not in part] == before


@pytest.mark.parametrize("damage", [b"{", b'{"format": "cardmath-students", "version": 9}'])
def test_a_damaged_list_of_students_is_kept_aside_and_costs_no_work(damage):
    (tab,) = tabs(1)
    for _ in range(2):
        tab.predict("Noa")
        choose(tab, "Start as a new student")
    before = offered(tab)
    tab.store.write(KEY, damage)
    assert offered(looked_at(tab.reload())) == before
    assert tab.store.contents[UNREAD] == damage
    choose(tab, "with no card")
    assert len(json.loads(tab.store.contents[KEY])["students"]) == 2


def test_work_that_cannot_be_put_away_stays_on_show_under_its_own_name(monkeypatch):
    first, second = tabs(1, 2)
    first.predict("Noa")
    choose(looked_at(second), "Not Noa")

    def refuse(*_):
        raise SaveFileError("The disk is full.")

    monkeypatch.setattr(first.store, "write", refuse)
    assert looked_at(first.reload()).work.name == "Noa"
    assert first.shown("predict").count("The disk is full.") == 1


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_order_each_students_trials_are_their_own(seed):
    dice, run = random.Random(seed), {}
    lessons, here = tabs(1, 1, 2, 3), ""
    for _ in range(60):
        tab = dice.choice(lessons)
        tab = tab.reload() if dice.random() < 0.3 else looked_at(tab)
        assert (tab.work.label, tab.work.trials) == (here, run.get((here, tab.topic.number), 0))
        if here and dice.random() < 0.4:
            button = dice.choice([b for b in tab.activity.place.choices() if b["press"] != "same"])
            tab.send("predict", "student", **button["details"])
        if tab.work.prediction is None:
            tab.predict(tab.work.name or dice.choice(["Noa", "Noa Levi", "Omer"]))
        here = tab.work.label
        assert not tab.send("play", "play", action=(tab.topic.experiment.actions or [""])[0])
        tab.send("play", "deal")
        run[here, tab.topic.number] = run.get((here, tab.topic.number), 0) + 1
    assert len({label for label, _ in run}) > 3


def test_the_courses_notebooks_in_both_languages_and_a_workbook_share_the_student(monkeypatch):
    top = Path.cwd()

    def opened(folder, start):
        (top / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(top / folder)
        return start()._activity

    values = {"name": "Noa", "prediction": "1/2", "choice": 0}
    press = {"type": "predict", "part": "predict", "values": values}
    opened("lessons/en", lambda: Lesson(1)).handle(PAGE, press, 0)
    works = [opened(f"lessons/{code}", lambda: Lesson(2)).progress.work for code in ("en", "he")]
    assert [work.name for work in works] == ["Noa", "Noa"]
    assert works[0].seed != works[1].seed
    assert opened(".", lambda: Workbook("Dice")).progress.work.name == "Noa"
    assert opened("another class", lambda: Lesson(1)).progress.work.name == ""
