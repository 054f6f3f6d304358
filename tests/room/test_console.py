"""The teacher's grid, her previews, and a question on the board."""

import json
from dataclasses import replace

import pytest

from cardmath.classroom.course import TOPICS
from cardmath.language import speaking
from cardmath.room.problems import for_the_board
from cardmath.room.tables import PROJECTOR
from tests.own_lessons import QUIZ
from tests.room.crowd import crowd
from tests.room.school import Person
from tests.room.test_quiz import opened

EXERCISE, STEP = "sample_space", 4


def text(scene):
    return json.dumps(scene, ensure_ascii=False).replace("\xa0", " ")


def problem_of(student, name=EXERCISE):
    return student.streams["lesson"].activity.parts[name].exercise()


def seated(teacher, *seeds):
    """Students with one seed have the same numbers."""
    students = [teacher.guest(f"Pupil{number}") for number in range(len(seeds))]
    for student, seed in zip(students, seeds, strict=True):
        student.work.seed = seed
    return [
        student.predict() if teacher.scene()["has_prediction"] else student for student in students
    ]


def projected(teacher):
    return Person(teacher.school, teacher.code, PROJECTOR).scene()["board"]


def tiles(group):
    return [(each["text"], each["count"], each["is_to_this"]) for each in group["answers"]]


def test_the_grid_tells_each_kind_of_progress_apart(teacher):
    students = seated(teacher, 1, 2, 3, 4, 5)
    for student, wrong, ends_right in zip(students, (0, 1, 1, 2, 0), (1, 1, 0, 0, 0), strict=True):
        answers = ["0.999", "0.998"][:wrong] + [str(problem_of(student).answer)] * ends_right
        student.answer(EXERCISE, *answers)
    students[0].send("lesson", "repeat", part="play", times=100)
    students[1].send("lesson", "repeat", part="play", times=5)
    marks = [row["marks"] for row in teacher.scene()["grid"].values()]
    assert [own[STEP] for own in marks] == ["right", "helped", "wrong", "stuck", "none"]
    assert [own[:2] for own in marks[:3]] == [["done", "done"], ["done", "begun"], ["done", "none"]]


def test_a_cell_opens_that_students_own_problems_and_tries_and_only_while_it_is_open(teacher):
    noa, ben = seated(teacher, 1, 2)
    first = problem_of(noa)
    noa.answer(EXERCISE, str(first.mistakes["complement"]), str(first.answer))
    noa.send("lesson", "again", part=EXERCISE)
    assert teacher.scene()["cell"] is None
    assert teacher.send("room", "look", student=noa.id, step=STEP) is None
    latest, earlier = teacher.scene()["cell"]["sheets"]
    asked = [sheet["problem"][0]["text"] for sheet in (latest, earlier)]
    assert asked == [problem_of(noa).question, first.question]
    assert problem_of(ben).question not in asked
    assert [(fact["label"], fact["value"]["text"]) for fact in earlier["facts"][:2]] == [
        ("The complement", str(1 - first.answer)),
        ("Right", str(first.answer)),
    ]
    teacher.send("room", "remove", student=noa.id)
    assert teacher.scene()["cell"] is None
    assert teacher.send("room", "look", student=ben.id, step=99)


@pytest.mark.parametrize("lesson", [1, 5, 10])
def test_every_step_has_a_preview_and_every_cell_opens(school, lesson):
    teacher = school.open(lesson)
    (noa,) = seated(teacher, 1)
    for number, step in enumerate(teacher.group.steps):
        assert teacher.send("room", "look", student=noa.id, step=number) is None
        teacher.send("room", "look", step=number)
        preview = teacher.scene("lesson")
        assert (preview["part"], "is_fault" in text(preview)) == (step.name, False)
        if step.name in TOPICS[lesson - 1].exercises:
            (key,) = preview["key"]
            assert problem_of(teacher, step.name).shown() in text(key["facts"][0])
            assert key["steps"]
        elif number < 4:
            assert TOPICS[lesson - 1].shown_answer() in text(preview["key"])


def test_a_preview_changes_nobodys_work_and_reaches_nobody_else(teacher):
    (noa,) = seated(teacher, 1)
    projector = Person(teacher.school, teacher.code, PROJECTOR)

    def others():
        scenes = [*noa.scenes().values(), *projector.scenes().values()]
        return [scene | {"version": 0} for scene in scenes], teacher.scene()["grid"]

    before, shelves = others(), teacher.school.store.shelves()
    teacher.send("room", "look", step=1)
    assert teacher.send("lesson", "repeat", part="play", times=10) is None
    teacher.send("room", "look", step=STEP)
    teacher.answer(EXERCISE, "0.999", str(problem_of(teacher).answer))
    assert teacher.streams["lesson"].activity.progress.work.problems_of(EXERCISE)[0].right
    assert (others(), teacher.school.store.shelves()) == (before, shelves)
    teacher.send("room", "look")
    assert "lesson" not in teacher.streams


def test_answers_count_as_one_only_if_they_answer_the_same_problem(teacher):
    *twins, other = seated(teacher, 1, 1, 1, 2)
    for student, typed in zip([*twins, other], ("1/1000", "0.001", "0.002", "0.001"), strict=True):
        student.answer(EXERCISE, typed)
    teacher.send("room", "show", what=f"question {EXERCISE}")
    board = projected(teacher)
    assert board["problem"][0]["text"] == problem_of(twins[0]).question
    assert list(map(tiles, board["groups"])) == [
        [("0.001", 2, True), ("0.002", 1, True)],
        [("0.001", 1, False)],
    ]
    teacher.send("room", "spotlight", exercise=EXERCISE, on=True)
    teacher.send("room", "spotlight", exercise=EXERCISE)
    board = projected(teacher)
    assert (board["problem"][0]["text"], board["key"]) == (problem_of(other).question, None)
    teacher.send("room", "show", what=f"question {EXERCISE}", student=twins[2].id, number=0)
    assert projected(teacher)["problem"][0]["text"] == problem_of(twins[0]).question


def test_the_board_knows_nothing_of_the_key_until_the_teacher_shows_it(teacher):
    right, slipped = seated(teacher, 1, 2)
    right.answer(EXERCISE, str(problem_of(right).answer))
    slipped.answer(EXERCISE, str(problem_of(slipped).mistakes["complement"]))
    teacher.send("room", "show", what=f"question {EXERCISE}", student=slipped.id, number=0)
    hidden = projected(teacher)
    assert problem_of(slipped).shown() not in text(hidden)
    # The same answers with the opposite verdicts make the same board.
    first, second = (student.work.problems_of(EXERCISE)[0] for student in (right, slipped))
    kept = replace(first), replace(second)
    first.wrong, first.right, second.wrong, second.right = (
        [[first.right, ""]],
        "",
        [],
        second.answer,
    )
    for student in (right, slipped):
        student.scene("lesson")
    assert projected(teacher) == hidden
    for student, problem in zip((right, slipped), kept, strict=True):
        student.work.problems[0] = problem
        student.scene("lesson")

    teacher.send("room", "spotlight", exercise=EXERCISE, on=True)
    shown = projected(teacher)
    assert problem_of(slipped).shown() in text(shown["key"])
    labels = [group["label"] for group in shown["groups"]]
    assert labels == ["Right at the first try · 1", "The complement · 1"]
    teacher.school.restart()
    assert (projected(teacher)["exercise"], projected(teacher)["key"]) == (EXERCISE, None)
    teacher.send("room", "show", what="question dice")
    assert teacher.send("room", "spotlight", exercise=EXERCISE, on=True)  # a late press
    assert teacher.send("room", "spotlight", exercise="dice", view="key")
    assert teacher.send("room", "show", what="question of nothing")
    assert projected(teacher)["key"] is None


def test_a_quiz_shows_no_answer_until_it_ends_and_never_a_students_words(school):
    teacher = opened(school, QUIZ)
    teacher.send("room", "start_quiz")
    *_, dice = teacher.group.topic.exercises
    for student, typed in zip(
        seated(teacher, 1, 2, 3), ("1/36", "Ben is a fool", "P(Ben) = 0.25"), strict=True
    ):
        student.answer(dice, typed)
    teacher.send("room", "show", what=f"question {dice}")
    assert "until the quiz ends" in teacher.send("room", "spotlight", exercise=dice, on=True)
    teacher.send("room", "spotlight", exercise=dice, view="arguments")
    board = projected(teacher)
    assert board["answered"] == "Answered: 3 of 3"
    assert (board["groups"], board["arguments"], board["key"]) == ([], [], None)
    teacher.send("room", "end_quiz")
    teacher.send("room", "show", what=f"question {dice}")
    (group,) = projected(teacher)["groups"]
    assert tiles(group) == [("1/36", 1, True), ("1/4", 1, True), ("?", 1, True)]
    teacher.send("room", "spotlight", exercise=dice, on=True)
    labels = [group["label"] for group in projected(teacher)["groups"]]
    assert labels == ["Right at the first try · 1", "Not written as asked · 1", "Other answers · 1"]


def test_a_mistake_comes_with_its_question_and_an_example_whatever_its_language(teacher):
    students = seated(teacher, 1, 2, 3)
    students[1].streams["lesson"].activity.join(students[1].id, "he")
    for student in students[:2]:
        student.answer(
            "dice", str(problem_of(student, "dice").mistakes["Sums taken as equally likely"])
        )
    with speaking("he"):
        assert (
            students[1].work.problems_of("dice")[0].mistakes[0]
            in problem_of(students[1], "dice").mistakes
        )
    students[2].answer(EXERCISE, typed := str(problem_of(students[2]).mistakes["complement"]))
    common, rare = teacher.scene()["mistakes"]
    assert (common["text"], common["note"]) == ("Sums taken as equally likely", "Two dice")
    assert common["who"] == ["Pupil0", "Pupil1"]
    picked = {name: rare[name] for name in ("exercise", "mistake", "student")}
    teacher.send("room", "show", what="mistakes", **picked)
    students[0].answer(EXERCISE, str(problem_of(students[0]).mistakes["complement"]))
    example = projected(teacher)["example"]
    assert example["problem"][0]["text"] == problem_of(students[2]).question
    assert example["answer"]["text"] == typed


def test_only_the_invitation_sends_the_projector_a_name(teacher):
    students = crowd(teacher)
    scene, projector = teacher.scene(), Person(teacher.school, teacher.code, PROJECTOR)
    teacher.send("room", "quote", on=True, **scene["reasons"][0])
    teacher.send("room", "look", student=students[0].id, step=STEP)
    private = ["Levi", "Abramovich", *(student.id for student in students)]
    for what in [*scene["boards"], *(f"question {name}" for name in teacher.group.topic.exercises)]:
        assert teacher.send("room", "show", what=what) is None
        sent = text(projector.scenes())
        assert any(each in sent for each in private) == (what == "invite")


def test_a_quiz_cell_has_the_marks_of_its_question(school):
    teacher = opened(school, QUIZ)
    teacher.send("room", "start_quiz")
    (noa,), (first, second, _) = seated(teacher, 1), teacher.group.topic.exercises
    noa.answer(second, str(problem_of(noa, second).answer))
    assert teacher.scene()["grid"][noa.id]["marks"][1:] == ["begun", "none"]
    noa.answer(first, "0.999")
    row = teacher.scene()["grid"][noa.id]
    assert (row["marks"][1], row["earned"], row["total"]) == ("partly", ["", "3", ""], "3")


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_a_seed_gives_one_problem_in_both_languages(topic):
    """The teacher reads a student's problem and mistakes in her own language."""

    def drawn(language):
        with speaking(language):
            exercises = [topic.exercise(name, 0) for name in topic.exercises]
        return [
            (e.answer, [*e.mistakes.values()], [bool(a.mistake) for a in e.extras.arguments])
            for e in exercises
        ]

    assert drawn("en") == drawn("he")


def test_arguments_are_counted_in_whatever_order_each_student_saw_them(teacher):
    for student in seated(teacher, 1, 2, 3, 4):
        arguments = problem_of(student, "dice").extras.arguments
        is_sound = student.work.seed > 1
        chosen = next(n for n, each in enumerate(arguments) if bool(each.mistake) != is_sound)
        student.send("lesson", "argue", part="dice", values={"argument": chosen})
    teacher.send("room", "show", what="question dice")
    teacher.send("room", "spotlight", exercise="dice", view="arguments")
    assert not any(row["is_marked"] for row in projected(teacher)["arguments"])
    teacher.send("room", "spotlight", exercise="dice", on=True)
    votes = sorted((row["share"], row["is_marked"]) for row in projected(teacher)["arguments"])
    assert votes == [(0, False), (0.25, False), (0.75, True)]


@pytest.mark.parametrize("wrong", ["Add {n}. `Adding`", "Add {n}."])
def test_a_vote_counts_once_though_two_arguments_are_nearly_the_same(school, wrong):
    options = "".join(f"  - [ ] {wrong.format(n=n)}\n" for n in (2, 3))
    teacher = opened(school, QUIZ.replace("  - [ ] The rolls exclude each other.\n", options))
    teacher.send("room", "start_quiz")
    *_, dice = teacher.group.topic.exercises
    for student, chosen in zip(seated(teacher, 1, 2, 3, 4), "3233", strict=True):
        texts = [each.text for each in problem_of(student, dice).extras.arguments]
        values = {"argument": texts.index(f"Add {chosen}.")}
        student.send("lesson", "draft", part=dice, values=values, edited=["argument"])
    teacher.send("room", "end_quiz")
    teacher.send("room", "show", what=f"question {dice}")
    teacher.send("room", "spotlight", exercise=dice, view="arguments")
    votes = {row["text"][:5]: row["share"] for row in projected(teacher)["arguments"]}
    assert votes == {"The r": 0, "Add 2": 0.25, "Add 3": 0.75}
    teacher.send("room", "show", what="mistakes")
    assert projected(teacher)["example"]["answer"]["text"] == "Add 3."


def test_votes_in_two_languages_are_counted_together(teacher):
    for student, spoken in zip(seated(teacher, 1, 2), ("en", "he"), strict=True):
        student.streams["lesson"].activity.join(student.id, spoken)
        chosen = problem_of(student, "dice").extras.places.index(1)
        student.send("lesson", "argue", part="dice", values={"argument": chosen})
    teacher.send("room", "show", what="question dice")
    teacher.send("room", "spotlight", exercise="dice", view="arguments")
    assert sorted(row["share"] for row in projected(teacher)["arguments"]) == [0, 0, 1]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1-(35/36)^24", "0.4914"),
        ("1 - (5/6)^4 + 0", "671/1296"),
        ("(35/36)^400 + 0", "0.00001277"),
        ("0 - (35/36)^24", "-0.5086"),
        ("1000000 * (35/36)^24", "508596"),
        ("(1/2)^100 + 0", "7.889×10^-31"),
        ("2 * 10^400 + 1", "2.000×10^400"),
    ],
)
def test_a_long_answer_is_projected_as_a_class_writes_numbers(typed, shown):
    assert for_the_board(TOPICS[0].exercise(EXERCISE, 0), typed, 11)[1] == shown


def test_the_board_keeps_its_problem_through_a_restart_and_another_lesson(teacher):
    students = seated(teacher, 1, 2)
    for student in students:
        student.answer("dice", "0.987")
    teacher.send("room", "show", what="question dice", student=students[1].id, number=0)
    teacher.send("room", "spotlight", exercise="dice", view="arguments")
    before = projected(teacher)
    teacher.school.restart()
    assert projected(teacher) == before
    teacher.send("room", "spotlight", exercise="dice", on=True)
    teacher.send("room", "teach", lesson=2)
    teacher.send("room", "go_back", serial=1)
    assert projected(teacher) == before
    teacher.send("room", "remove", student=(erased := students[1].id))
    assert erased.encode() not in teacher.school.stored()
