"""A lesson from its prediction to its exit question, with no screen."""

import re
import subprocess
import sys

import pytest

from cardmath import classroom
from cardmath.activity.lesson.parts import practice
from cardmath.activity.lesson.parts.ends import FURTHER
from cardmath.classroom.course import TOPICS
from cardmath.classroom.student_work import Problem
from cardmath.language import LANGUAGES
from cardmath.present import numerals
from tests.activity.lesson.student import PAGE, Student


@pytest.fixture
def noa():
    student = Student(1, seed=1)
    student.predict()
    return student


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
def test_a_whole_lesson_and_no_answer_before_its_time(topic, language):
    seed = 1234567890123456789
    student = Student(topic.number, seed=seed, language=language, hands_in=False)
    answer = numerals.percent(topic.chance())
    assert student.send("play", "repeat", times=10)
    assert student.work.trials == 0
    assert answer not in student.shown()

    assert student.predict(prediction="0.999") is None
    assert answer not in student.shown("pool", "derive", "decide")
    for name in topic.exercises:
        assert student.exercise(name).hint not in student.shown(name)
    assert student.send("play", "play", action=next(iter(topic.experiment.actions), "")) is None
    assert student.scene("play")["is_decided"]
    assert student.send("play", "repeat", times=10) is None
    run = student.scene("play")["run"]
    assert (run["score"], run["trials"]) == (student.work.successes, 11)
    presses = [
        student.send("pool", "reveal", stage=2),
        student.send("picture", "move", {s.name: s.high for s in topic.experiment.sliders}),
        student.send("derive", "step"),
        *student.answer("exit", "0.123", "0.987", "0.765"),
        student.send("decide", "decide", {"choice": topic.best}),
    ]
    assert presses == [None] * 7
    assert answer in student.shown("pool")
    assert "cm-formula" in student.shown("exit")
    assert student.reply("decide")["look"] == "right"
    assert "is_fault" not in student.shown()
    assert str(seed) not in student.shown()
    assert [part["part"] for part in student.parts()] == [
        *("predict", "play", "pool", "picture", "derive", *topic.practice[:2]),
        *(["bot"] if topic.number == 10 else []),
        *(*topic.practice[2:], "exit", "decide", FURTHER),
    ]
    if language == "he":
        parts = ("predict", *topic.exercises)
        words = [block["text"] for part in parts for block in student.blocks(part, "text")]
        assert not re.search("[a-z]{3}", " ".join(words).replace("Alive", ""))


def test_a_prediction_needs_a_name_a_choice_and_a_chance_and_is_made_once():
    student = Student()
    assert "Choose" in student.send("predict", "predict", {"name": "Noa", "prediction": "1/2"})
    assert "name" in student.predict(name=" ")
    assert "% sign" in student.predict(prediction="25")
    assert "one number" in student.predict(prediction="30-40%")
    assert student.predict(prediction="25%") is None
    assert "already" in student.predict(prediction="6%")
    assert "Noa, you predicted 25.0%" in student.shown("predict")


def test_the_second_decision_is_marked_and_is_made_once(noa):
    assert "Choose" in noa.press("decide", "Check")
    noa.press("decide", "Check", choice=0)
    assert noa.reply("decide")["look"] == "wrong"
    assert "already" in noa.send("decide", "decide", {"choice": 1})
    assert noa.work.choices == [0, 0]


def test_the_mistake_then_the_hint_then_the_steps_then_new_numbers(noa):
    first, seen = noa.exercise("blind_stick"), []
    assert noa.send("blind_stick", "again")
    assert noa.send("blind_stick", "help")
    for typed in ("what?", "1/2", "1/2", "0.9", "0.8"):
        noa.answer("blind_stick", typed)
        page = noa.shown("blind_stick")
        seen.append(("it happens or" in page, first.hint in page, "cm-formula" in page))
    told, hinted = (True, False, False), (False, True, False)
    assert seen == [(False, False, False), told, told, hinted, (False, True, True)]
    assert noa.answer("blind_stick", first.answer) != [None]
    (problem,) = noa.work.problems_of("blind_stick")
    assert (problem.wrong, problem.right) == (
        [["1/2", "fifty_fifty"], ["0.9", ""], ["0.8", ""]],
        "",
    )
    noa.press("blind_stick", "New numbers")
    assert noa.exercise("blind_stick").question != first.question
    assert first.hint not in noa.shown("blind_stick")
    assert (noa.values("blind_stick"), noa.reply("blind_stick")["text"]) == ({"answer": ""}, "")


def test_an_answer_to_the_last_numbers_is_not_marked_against_the_new_ones(noa):
    stamp = noa.scene("blind_stick")["stamp"]
    noa.answer("blind_stick", noa.exercise("blind_stick").answer)
    noa.press("blind_stick", "New numbers")
    assert noa.send("blind_stick", "check", {"answer": "0.9"}, stamp=stamp)
    assert not noa.work.problems_of("blind_stick")[-1].was_tried


def test_the_steps_of_a_solved_exercise_cost_nothing(noa):
    noa.answer("exit", noa.exercise("exit").answer)
    noa.press("exit", "Show the steps")
    assert "cm-formula" in noa.shown("exit")
    assert noa.work.problems_of("exit")[0].is_unaided
    assert noa.blocks("exit", "button") == []
    assert noa.send("exit", "again")


def test_nothing_ends_the_exit_question_without_a_warning(noa):
    (problem,) = noa.work.problems_of("exit")
    noa.answer("exit", "0.1")
    assert "one more try" not in noa.shown("exit")
    for _ in range(2):
        noa.send("exit", "help", level=1)
    assert "end the exit question" not in noa.shown("exit")
    assert noa.send("exit", "give_up")
    noa.press("exit", "Show the steps")
    assert "end the exit question" in noa.shown("exit")
    noa.press("exit", "Keep trying")
    noa.answer("exit", "0.2")
    assert "one more try" in noa.shown("exit")
    assert not problem.is_closed
    noa.press("exit", "Show the steps")
    noa.press("exit", "End it")
    assert problem.is_closed
    assert "cm-formula" in noa.shown("exit")


def test_with_no_network_only_the_steps_wait(noa, monkeypatch):
    def offline(_steps):
        raise ConnectionError("sympy could not be downloaded.")

    with monkeypatch.context() as patch:
        patch.setattr(practice, "steps_block", offline)
        assert noa.answer("blind_stick", "0.1", "0.2", "0.3") == [None] * 3
        assert "could not be downloaded" in noa.shown("blind_stick")
        assert "New numbers" in noa.shown("blind_stick")
        noa.answer("exit", noa.exercise("exit").answer)
        assert noa.reply("exit")["look"] == "right"
        noa.hand_in()
        assert noa.blocks("hand_in", "download")
    noa.press("blind_stick", "Try again")
    assert "cm-formula" in noa.shown("blind_stick")


def test_a_teachers_exercise_that_fails_later_blocks_nothing_else(noa):
    answers = iter(["1/4"])
    part = noa.activity.add_exercise("Once", lambda _: classroom.Exercise("?", next(answers)))
    noa.answer(part, "1/4")
    noa.press(part, "New numbers")
    assert "StopIteration" in noa.shown(part)
    noa.hand_in()
    assert noa.blocks("hand_in", "download")


def test_a_refusal_in_one_cell_goes_when_a_press_in_another_removes_its_cause():
    student = Student()
    student.activity.watch("cell", "play")
    student.activity.handle("cell", {"type": "repeat", "times": 10}, 0)
    assert "once you have recorded" in student.activity.scene("cell")["error"]
    student.predict()
    assert student.activity.scene("cell")["error"] is None


def test_a_long_run_keeps_its_tally_and_is_told_what_it_counts_for():
    student = Student(1, seed=1)
    student.predict()
    cap = 3 * student.topic.budget
    student.work.trials, student.work.successes = cap, 30
    assert "they count as" not in student.shown("play", "pool")
    student.work.trials, student.work.successes = 11_620, 1_162
    for part in ("play", "pool"):
        assert f"11,620 trials. In the class's total they count as {cap}," in student.shown(part)
    (row,) = student.blocks("pool", "copy")
    assert "\t11620\t1162\t" in row["text"]
    student.send("pool", "rows", {"rows": row["text"] + "\nOmer\t10%\t100\t0"})
    student.send("pool", "reveal", stage=1)
    (summary,) = (block for block in student.blocks("pool", "text") if block["look"] == "caption")
    assert {str(cap // 10), str(cap + 100)} <= set(re.findall(r"\d+", summary["text"]))


def test_no_problem_makes_way_for_new_numbers(noa):
    noa.work.problems += (Problem("blind_stick", n, right="1/17") for n in range(1, 400))
    noa.press("blind_stick", "New numbers")
    assert [p.number for p in noa.reload().work.problems_of("blind_stick")] == list(range(401))
    noa.work.problems += (Problem("blind_stick", n, right="1" * 200) for n in range(401, 3_000))
    assert "filled its file" in noa.press("blind_stick", "New numbers")
    noa.hand_in()
    assert len(noa.reload().work.problems_of("blind_stick")) == 3_000


def test_the_steps_open_one_at_a_time(noa):
    counts = []
    while noa.blocks("derive", "button"):
        noa.press("derive", "step")
        counts.append(noa.shown("derive").count("<li"))
    assert counts == list(range(1, len(noa.topic.explain()) + 1))


def test_trials_count_the_same_however_they_are_run():
    singly, together = Student(5, seed=3), Student(5, seed=3)
    for student in (singly, together):
        student.predict()
    for _ in range(30):
        assert singly.send("play", "play", action="swap 2") is None
        assert singly.send("play", "play", action="swap 2")
        singly.send("play", "deal")
    assert singly.send("play", "play", action="discard")
    together.send("play", "repeat", times=30)
    assert singly.work == together.work
    assert 5 < singly.work.successes < 25
    assert singly.scene("play")["run"] == together.scene("play")["run"]
    mean = numerals.decimal(singly.work.points / 30).replace("-", "−")
    assert singly.work.points
    assert singly.scene("play")["run"]["summary"].endswith(f"average: {mean}")


def test_quick_presses_all_count_and_long_work_can_be_stopped(noa):
    answers = [noa.send("play", "repeat", times=10, finish=False) for _ in range(11)]
    assert answers[:10] == [None] * 10
    assert "not finished" in answers[10]
    noa.send("play", "deal")
    assert noa.work.trials == 100
    noa.send("play", "repeat", times=100, finish=False)
    for _ in range(3):
        noa.activity.work()
    noa.activity.handle(PAGE, {"type": "stop"}, 0)
    assert noa.reload().work.trials == 120


def test_lesson_6_shows_the_kept_card_and_no_other():
    student = Student(6)
    student.predict()
    student.send("play", "play", action="")
    scene = student.scene("play")
    (card,) = (piece["face"] for piece in scene["run"]["pieces"])
    assert int(card["worth"].replace("−", "-")) <= 6
    assert "that she keeps" in scene["latest"]
    assert scene["top"] is None


@pytest.mark.parametrize(
    "message",
    [
        {"type": "check"},
        {"type": "check", "part": "nowhere"},
        {"type": "nothing", "part": "exit"},
        {"type": "check", "part": "exit", "values": {"answer": 7}},
        {"type": "decide", "part": "decide", "values": {"choice": 2}},
        {"type": "move", "part": "picture", "values": {"sevens": 5}},
        {"type": "repeat", "part": "play", "times": 101},
        {"type": "student", "part": "hand_in", "mark": "nobody"},
    ],
)
def test_a_message_that_no_page_sends_is_refused(noa, message):
    before = noa.parts()
    noa.activity.handle(PAGE, message, 0)
    assert noa.activity.scene(PAGE)["error"]
    assert noa.parts() == before


def test_no_steps_are_loaded_until_they_are_asked_for():
    script = """
import sys
from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import TOPICS
for topic in TOPICS:
    LessonActivity(topic, MemoryStore()).scene("page")
print(sorted({"sympy", "plotly", "numba", "ipywidgets"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
