"""The trials that a student sees are the ones that are counted, and they hide the exact answer."""

import json
import re
from random import Random

import pytest

from cardmath.activity.lesson.progress import TRIALS
from cardmath.classroom.course import topic_from
from tests.activity.lesson.student import Student

EXPERIMENTS = {
    "bag": "- Bag: red = 3, blue = 5\n- Draws: 2\n- Put back: no\n- Success: red = 2",
    "dice": "- Bag: two dice\n- Success: the sum is 7",
    "coins": "- Bag: a coin\n- Draws: 5\n- Success: heads ≥ 3",
    "cards": "- Bag: a deck of cards\n- Draws: 3\n- Put back: no\n- Success: at least one heart",
    "wheel": "- Spinner: red = 1/2, green = 1/3, yellow = 1/6\n- Draws: 2\n- Success: red = 2",
    "even wheel": "- Spinner: red = 1/3, green = 1/3, yellow = 1/3\n- Success: red",
    "pin": "- Spinner: up = 62%, down = 38%\n- Success: up",
    "wait": "- Spinner: goal = 10%, miss = 90%\n- Until: goal\n- Find: the mean number of tries",
    "stages": "- Stages:\n  - weather: rain 30%, dry 70%\n"
    "  - bus if rain: late 60%, early 40%\n  - bus if dry: late 10%, early 90%\n- Success: late",
}
PREDICT = """
## Predict

- Situation: Something happens.
- Decision: Would you bet?
  - [x] Yes
  - [ ] No
- Ask: What will it come to?
- Why: Because.
"""


def own_lesson(kind):
    return topic_from(f"# Trying\n{PREDICT}\n## Experiment\n\n{EXPERIMENTS[kind]}\n", "trying.md")


def began(lesson, **options):
    student = Student(own_lesson(lesson) if isinstance(lesson, str) else lesson, seed=5, **options)
    assert student.predict(prediction="0.5") is None
    return student


def run_of(student):
    return student.scene("play").get("run") or student.blocks("play", "run")[0]


def played(run):
    return [
        ([run["pieces"][at]["name"] for at in places], score) for places, score in run["recent"]
    ]


@pytest.mark.parametrize("lesson", range(1, 11))
def test_each_lesson_shows_the_cards_or_rounds_of_its_real_trials(lesson):
    student = began(lesson)
    student.send("play", "repeat", times=12)
    run, cards = run_of(student), student.topic.experiment
    seeds = (student.activity.progress.seed_for(TRIALS, number) for number in range(12))
    outcomes = [cards.trial(seed, (*cards.actions, "")[0]) for seed in seeds]
    assert run["strip"] == "".join(str(int(each.is_success)) for each in outcomes)
    assert run["score"] == student.work.successes == run["strip"].count("1")
    for (names, score), outcome in zip(played(run), outcomes, strict=True):
        assert score == outcome.is_success
        assert len(names) == len(outcome.cards) + len(outcome.rounds) > 0
        assert names.count("✓") == sum(outcome.rounds)
        assert len(set(names) - {"✓", "✗"}) == len(set(map(str, outcome.cards)))


@pytest.mark.parametrize(
    ("kind", "source", "look"),
    [
        ("bag", "bag", "ball"),
        ("dice", "die", "die"),
        ("coins", "coin", "coin"),
        ("cards", "deck", "card"),
        ("wheel", "wheel", "wheel"),
        ("stages", "word", "word"),
    ],
)
def test_a_teachers_experiment_is_shown_as_what_it_is(kind, source, look):
    student = began(kind)
    student.send("play", "repeat", times=30)
    run, seed_for = run_of(student), student.activity.progress.seed_for
    real = [student.topic.experiment.trial(Random(seed_for(TRIALS, n))) for n in range(30)]
    assert played(run) == [(list(map(str, things)), score) for things, score in real]
    assert (run["source"]["look"], {piece["look"] for piece in run["pieces"]}) == (source, {look})


def test_a_seed_gives_the_trials_that_it_gave_before_they_were_shown():
    """The scores are those of commit 29d5c27."""
    scores = []
    for lesson in (*(kind for kind in EXPERIMENTS if kind != "even wheel"), *range(1, 11)):
        student = began(lesson)
        student.send("play", "repeat", times=45)
        scores.append(student.work.score)
    assert scores == [5, 9, 19, 23, 7, 21, 506, 10, 2, 23, 2, 11, 22, 24, 4, 31, 26, 4]


def test_a_card_is_marked_with_its_own_rank_and_suit_and_an_arrow_stops_in_its_own_sector():
    student = began("cards")
    student.send("play", "repeat", times=100)
    marks = {piece["name"]: piece["mark"] for piece in run_of(student)["pieces"]}
    assert (marks["ace of hearts"], marks["10 of clubs"]) == ("A♥", "10♣")
    student = began("even wheel")
    student.send("play", "repeat", times=30)
    turns = {piece["name"]: piece["turn"] for piece in run_of(student)["pieces"]}
    assert turns == pytest.approx({"red": 1 / 6, "green": 1 / 2, "yellow": 5 / 6})


@pytest.mark.parametrize("kind", ["pin", "wheel", "wait"])
def test_a_wheel_whose_sectors_would_show_the_chances_stays_covered(kind):
    student = began(kind)
    student.send("play", "repeat", times=7)
    run = run_of(student)
    assert run["sectors"] == []
    assert not any("turn" in piece for piece in run["pieces"])
    assert not re.search(r"\b(62|38)\b", json.dumps(run | {"chart": ""}))


def test_the_plot_depends_only_on_the_trials_and_the_prediction(monkeypatch):
    student = began("bag")
    student.send("play", "repeat", times=100)
    before = run_of(student)["chart"]
    monkeypatch.setattr(student.topic.experiment, "_exact", 0.9)
    assert run_of(student.reload())["chart"] == before
    assert "Your prediction" in before


def test_a_long_wait_shows_how_it_began_and_ended():
    student = began("wait")
    student.send("play", "repeat", times=100)
    trials = played(run_of(student))
    assert all(names[-1] == "goal" and len(names) == min(20, tries) for names, tries in trials)
    assert any("…" in names for names, _ in trials)
    assert sum(tries for _, tries in trials) == student.work.total


def test_a_reload_shows_the_card_that_was_chosen():
    student = began(1)
    student.send("play", "play", action="stick 0.3")
    chosen, other = played(run_of(student)), began(1)
    other.send("play", "play", action="stick 0.2")
    student.send("play", "deal")
    assert played(run_of(student.reload())) == chosen != played(run_of(other))


def test_a_reload_keeps_the_plot_and_the_bookmark_stays_small():
    student = began(4)
    for times in (1, 100, 1000, 1000, 3):
        student.send("play", "repeat", times=times)
    before = run_of(student)
    assert run_of(student.reload()) == before
    assert len(student.activity.progress.bookmark.to_json()) < 2_000


@pytest.mark.parametrize("trail", [None, "1:1 2:1", "nonsense 0:0 30:999", "9" * 500])
def test_work_with_no_usable_trail_goes_on_from_its_totals(trail):
    whole, student = began(4), began(4)
    whole.send("play", "repeat", times=50)
    student.send("play", "repeat", times=30)
    student.activity.progress.bookmark.notes["play"] = {"trail": trail} if trail else {}
    student.activity.keep()
    assert run_of(student.reload())["trials"] == 30
    student.send("play", "repeat", times=20)
    assert student.work.successes == whole.work.successes == run_of(student)["score"]
    assert run_of(student)["strip"] == run_of(whole)["strip"][30:]


def test_a_batch_runs_in_short_slices_and_few_of_them_change_the_scene(monkeypatch):
    student, ran, versions = began(10), [], set()
    trial = student.topic.experiment.trial
    monkeypatch.setattr(
        student.topic.experiment, "trial", lambda *how: ran.append(how) or trial(*how)
    )
    student.send("play", "repeat", times=40, finish=False)
    for slices in range(1, 41):
        student.activity.work()
        assert len(ran) == slices
        versions.add(student.activity.version)
    assert (student.work.trials, len(versions)) == (40, 3)


def test_a_class_works_a_lessons_steps_out_once_and_not_during_a_press(monkeypatch):
    topic, asked = own_lesson("bag"), []
    explain = topic.explain
    monkeypatch.setattr(topic, "explain", lambda: asked.append(1) or explain())
    students = [began(topic) for _ in range(3)]
    for student in students[:2]:
        student.send("derive", "step", finish=False)
    assert asked == []
    for student in students[:2]:
        student.activity.work()
    students[2].send("derive", "step", finish=False)
    assert [student.shown("derive").count("<li") for student in students] == [1, 1, 1]
    assert asked == [1]


def test_a_teachers_picture_is_the_same_however_its_slider_got_there():
    dragged, jumped = own_lesson("bag").experiment, own_lesson("bag").experiment
    for trials in (10, 200):
        dragged.picture(1, {"trials": trials})
    assert dragged.picture(1, {"trials": 50}) == jumped.picture(1, {"trials": 50})
