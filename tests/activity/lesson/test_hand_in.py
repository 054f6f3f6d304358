"""Hand in names what is unfinished, and nothing that was typed is left out in silence."""

from pathlib import Path

import pytest

from cardmath.language import LANGUAGES
from tests.activity.lesson.student import Student
from tests.activity.lesson.test_keeping import at_a_computer, handed_in
from tests.activity.lesson.test_own_lesson import SWEETS, argue, at_the_example, blanks


def said(student):
    return [(reply["look"], reply["text"]) for reply in student.blocks("hand_in", "reply")]


def finish(student, but=()):
    student.send("play", "repeat", times=1)
    for name in student.topic.exercises.keys() - set(but):
        extras = student.exercise(name).extras
        student.answer(name, student.exercise(name).answer)
        if extras.fill_in:
            student.send(name, "fill", blanks(student, name))
        if extras.arguments:
            argue(student, name, is_sound=True)
        if extras.explain:
            student.send(name, "draft", {"reason": "Because."})
    if "decide" not in but:
        student.send("decide", "decide", {"choice": 0})


@pytest.mark.parametrize("language", LANGUAGES)
def test_finished_work_is_handed_in_with_no_question(language):
    student = at_the_example(language)
    finish(student)
    student.send(student.topic.practice[0], "again")
    student.send("hand_in", "hand_in")
    assert [look for look, _ in said(student)] == ["right"]
    assert handed_in(student) == student.work


def test_an_exit_answer_that_was_only_typed_is_named_and_then_checked():
    student = at_the_example()
    finish(student, but=["exit"])
    answer = str(student.exercise("exit").answer)
    student.send("exit", "draft", {"answer": answer})
    student.press("hand_in", "Hand in")
    ((look, question),) = said(student.reload())
    assert look == "again"
    assert question.splitlines()[1:] == [
        f"• Exit question: you typed '{answer}', but did not check it"
    ]
    assert student.blocks("hand_in", "download") == []
    student.press("hand_in", "Go back")
    assert said(student) == []
    student.press("hand_in", "Hand in")
    student.press("hand_in", "Check what I typed")
    assert handed_in(student).problems_of("exit")[0].right == answer
    assert [look for look, _ in said(student)] == ["right"]


def test_every_kind_of_typed_thing_reaches_the_file():
    student = at_the_example()
    student.answer(SWEETS, "0.9")
    student.send(SWEETS, "fill", blanks(student, SWEETS) | {"cell0": "1"})
    student.send(SWEETS, "draft", {"answer": "0.8", "argument": 0, **blanks(student, SWEETS)})
    student.send("decide", "draft", {"choice": 2})
    student.press("hand_in", "Hand in")
    assert said(student)[0][1].splitlines()[1:] == [
        "• Two green sweets: you typed '0.8', but did not check it",
        "• Two green sweets: what you typed in the blanks is not checked",
        "• Two green sweets: you chose, but did not check your choice",
        "• Decide again: you chose, but did not check your choice",
        "• Play: no trials yet",
        "• Two green sweets: no reason is written",
        "• Exam question: Glasses: no answer yet",
        "• Exit question: no answer yet",
    ]
    student.press("hand_in", "Check what I typed")
    work = handed_in(student)
    (problem,) = work.problems_of(SWEETS)
    assert ([text for text, _ in problem.wrong], problem.fillings) == (["0.9", "0.8"], [1, 0])
    assert (bool(problem.argument), work.choices) == (True, [0, 2])


def test_a_prediction_that_was_only_typed_is_recorded():
    student = Student()
    student.send("predict", "draft", {"prediction": "50-50", "choice": 1})
    student.press("hand_in", "Hand in", name="Noa")
    assert "Predict: your prediction is not recorded" in said(student)[0][1]
    student.press("hand_in", "Check what I typed")
    assert (handed_in(student).prediction, handed_in(student).choices) == (0.5, [1])


@pytest.mark.parametrize("is_typed_later", [False, True])
def test_what_is_not_in_the_file_is_never_behind_a_green_message(is_typed_later):
    student = at_the_example()
    if is_typed_later:
        student.hand_in()
    student.send("exit", "draft", {"answer": "3/5 × "})
    if not is_typed_later:
        student.hand_in()
    assert [look for look, _ in said(student)] == ["note", "again"]
    assert "not in the file" in said(student)[1][1]
    assert "Exit question: you typed '3/5 ×'" in said(student)[1][1]
    assert student.values("exit") == {"answer": "3/5 × "}


@pytest.mark.parametrize(
    ("first", "second"), [("O'Neil", "O’Neil"), ("ג'וני", "ג׳וני"), ("Zoë", "Zoe\u0308")]
)
def test_two_spellings_of_a_name_are_one_student(first, second):
    student = at_a_computer()
    student.predict(first)
    student.send("play", "repeat", times=10)
    for name in (first, second):
        student.hand_in(name=name)
        assert handed_in(student).name == name
    assert len(list(Path("handed-in").iterdir())) == 1
    student.press("hand_in", "Start as a new student")
    student.predict("Omer")
    student.press("hand_in", "Hand in", name=first)
    student.press("hand_in", "put it away")
    assert student.work.trials == 10
