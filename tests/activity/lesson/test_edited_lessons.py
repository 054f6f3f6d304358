"""No work vanishes when a teacher retitles or removes an exercise, or renames the file."""

from pathlib import Path

import pytest

from cardmath import classroom
from cardmath.activity.stores import FileStore
from cardmath.classroom.course.shipped import EXAMPLE, shipped_source
from cardmath.room.desk import GIVE_THE_VALUE, steps_of
from tests.activity.lesson.student import Student
from tests.own_lessons import QUIZ, written

OLD = "Two green sweets"
LESSON = f"""{shipped_source(EXAMPLE).partition("## Exercise")[0]}
## Exercise: {OLD}

- Question: How likely is a six?
- Answer: `1/6`
- Explain: Why?
"""


def at(text, name="socks.md"):
    return Student(written(text, name), FileStore(Path()))


def noa_hands_in(text=LESSON):
    student = at(text)
    student.predict()
    (name,) = student.topic.exercises
    student.answer(name, "1/6")
    student.send(name, "reason", {"reason": "Six faces"})
    student.hand_in()
    return student


@pytest.mark.parametrize("edited", [LESSON.replace(OLD, "A die"), LESSON.partition("## Exer")[0]])
def test_work_on_an_exercise_that_is_retitled_or_removed_shows_under_its_old_title(edited):
    noa_hands_in()
    student = at(edited)
    report = classroom.report("handed-in", "socks.md")
    assert report.table[:2] == [["Student", OLD], ["Noa", "✓ 1/1"]]
    assert report.reasons[1][:3] == [OLD, "Noa", "Six faces"]
    assert OLD in report.warnings[0]
    student.hand_in()
    table = classroom.report("handed-in", "socks.md").table
    assert table[1][table[0].index(OLD)] == "✓ 1/1"


@pytest.mark.parametrize("title", ["further", "last words"])
def test_an_exercise_may_be_titled_like_a_closing_text(title):
    topic = at(LESSON.replace(OLD, title)).topic
    steps = [part.name for part in steps_of(topic)]
    assert steps[-2:] == [title, "decide"]
    assert title not in GIVE_THE_VALUE


def test_an_id_keeps_the_work_under_the_new_title():
    noa_hands_in()
    student = at(LESSON.replace(OLD, f"A die\n\n- Id: {OLD}"))
    report = classroom.report("handed-in", "socks.md")
    assert (report.table[:2], report.warnings) == ([["Student", "A die"], ["Noa", "✓ 1/1"]], [])
    assert student.reply(OLD)["look"] == "right"


def test_a_title_with_marks_that_nobody_sees_finds_its_work_again():
    student = noa_hands_in(LESSON.replace(OLD, "Two\u00a0green  sweets\u200e")).reload()
    (name,) = student.topic.exercises
    assert student.reply(name)["look"] == "right"
    assert classroom.report("handed-in", "socks.md").table[1] == ["Noa", "✓ 1/1"]


def test_a_renamed_file_offers_the_work_that_was_begun_on_it_and_no_other_file_does():
    before = noa_hands_in().work
    assert "Go on as" not in at(LESSON.replace("six", "five"), "other.md").shown()
    student = at(LESSON, "week 2.md")
    student.press("predict", "Go on as Noa")
    assert (student.reload().work.lesson, student.work.problems) == ("week 2", before.problems)
    assert "Go on as" not in student.shown()
    student.hand_in()
    assert at(LESSON).work == before
    assert classroom.report("handed-in", "week 2.md").table[:2] == [
        ["Student", f"socks: {OLD}", f"week 2: {OLD}"],
        ["Noa", "✓ 1/1", "✓ 1/1"],
    ]


def test_marks_on_a_retitled_question_still_count_and_an_untouched_one_counts_once():
    text = QUIZ.replace("Question 2", "Question: Dice").replace("Question 1:", "Question:")
    at(text).answer("Dice", "1/36")
    at(text.replace(": Marbles", ": A bag")).hand_in(name="Noa")
    marks = classroom.report(
        "handed-in", written(text.replace(": Dice", ": Sixes"), "socks.md")
    ).marks
    assert dict(zip(*marks, strict=True)).items() >= {
        ("Dice (of 1.5)", 1.5),
        ("Total", 1.5),
        ("Out of", 6.5),
    }
