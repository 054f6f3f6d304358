"""The stepper's scene: where a student is, what is open and what is done."""

from cardmath.activity.lesson.place import PLACE
from tests.activity.lesson.student import Student
from tests.own_lessons import QUIZ, written


def go(student, to):
    place = student.scene(PLACE)
    return student.send(PLACE, "go", to=to, leaving=place["steps"][place["step"]]["part"])


def here(student):
    place = student.scene(PLACE)
    return place["steps"][place["step"]]["part"]


def those(student, quality):
    return [step["part"] for step in student.scene(PLACE)["steps"] if step[quality]]


def test_the_place_waits_for_a_prediction_survives_a_reload_and_is_each_students_own():
    student = Student()
    go(student, "derive")
    assert (here(student), those(student, "is_open")) == ("predict", ["predict"])
    student.predict("Noa")
    assert (here(student), those(student, "is_open")) == ("predict", student.activity.in_order())
    assert go(student, "nowhere")
    go(student, "exit")
    assert here(student.reload()) == "exit"
    student.press("predict", "Not Noa")
    student.predict("Omer")
    assert here(student) == "predict"
    student.press("predict", "Go on as Noa")
    assert here(student) == "exit"


def test_a_step_is_done_when_its_task_is_or_when_it_has_none_and_was_left():
    student = Student(seed=1)
    assert those(student, "is_done") == []
    student.predict()
    for step in ("play", "picture", "derive", "exit"):
        go(student, step)
    student.answer("exit", "0.999")
    assert those(student, "is_done") == ["predict", "picture"]
    student.send("play", "repeat", times=10)
    student.answer("blind_stick", student.exercise("blind_stick").answer)
    student.press("blind_stick", "New numbers")
    student.hand_in()
    assert those(student, "is_done") == ["predict", "play", "picture", "blind_stick", "hand_in"]
    student.answer("exit", student.exercise("exit").answer)
    assert those(student, "is_done")[-1] == "exit"  # and the file that was handed in lacks it


def test_a_quizs_steps_do_not_tell_whether_an_answer_is_right():
    right, wrong = (Student(written(QUIZ), seed=1) for _ in range(2))
    for name in right.topic.exercises:
        right.answer(name, right.exercise(name).answer)
        wrong.answer(name, "1/997")
        assert right.scene(PLACE) == wrong.scene(PLACE)
    assert "Q2" in those(wrong, "is_done")
    assert (right.work.marks()[0] > 0, wrong.work.marks()[0]) == (True, 0)
