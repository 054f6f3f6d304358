"""Typing on a tree's branches and in a table's cells."""

import json

import pytest

from cardmath.classroom.course import topic_from
from cardmath.language import say
from tests.activity.lesson.student import Student

ASKED = "- Question: How likely is it?\n- Answer: `3/28`\n- Step: Multiply. `3/8 × 2/7`\n"
TAKEN = """- Tree:
  - Red `3/8`
    - Red ? ✓ `2/7`
    - Blue ? `5/7`
  - Blue ? `5/8`
    - Red ? `3/7`
    - Blue ? `4/7`
"""
APART = """- Tree:
  - Red `3/10`
    - Red ? ✓ `3/10`
    - Blue ? `7/10`
  - Blue ? `7/10`
"""
TESTED = """- Tree:
  - Ill `0.1`
    - Positive ? ✓ `0.8`
    - Negative ? `0.2`
  - Well `0.9`
    - Positive `0.05`
    - Negative `0.95`
"""
COINS = "- Tree:\n  - H `1/2`\n    - H ? `1/2`\n    - T `1/2`\n  - T `1/2`\n"
RAIN = "- Tree:\n  - Rain `40%`\n    - Rain ? `40%`\n    - Dry `60%`\n  - Dry `60%`\n"
NO_TOTALS = "\n| Heads | 0 | 1 | 2 |\n|---|---|---|---|\n| Chance | 1/4 | ? 1/4 | 1/2 |\n"
TABLE = """
| | Music | None | Total |
|---|---|---|---|
| Sport | ? 0.1 | ? 0.3 | 0.4 |
| No sport | ? 0.4 | 0.2 | ? 0.6 |
| Total | 0.5 | 0.5 | 1 |
"""


def at(figure, heading="Exercise: Balls", more=""):
    text = f"# Figures\n\n## {heading}\n\n{more}{ASKED}{figure}"
    student = Student(topic_from(text, "figures.md"), seed=1)
    (student.part,) = student.topic.exercises
    return student


def cells(typed):
    return {f"cell{place}": text for place, text in enumerate(typed.split(" "))}


def marks(student):
    return [field.get("verdict", "") for field in student.blocks(student.part, "line")]


def test_the_boxes_stand_on_their_branches_and_no_missing_number_is_sent():
    student = at(TAKEN)
    scene = student.scene(student.part)
    (tree,) = (block for block in scene["blocks"] if block["kind"] == "tree")
    red, blue = tree["twigs"]
    assert (red["html"], red["chance"], blue["chance"]) == ("Red", "3/8", 2)
    assert [twig["chance"] for twig in blue["twigs"]] == [3, 4]
    assert tree["blocks"][3]["label"] == "Blue → Red"
    assert "/7" not in json.dumps(scene)


@pytest.mark.parametrize(
    ("figure", "typed", "mistake"),
    [
        (TAKEN, "3/8 5/8 5/8 3/8 5/8", "put_back"),
        (TAKEN, "0.375 5/7 5/8 3/7 4/7", "put_back"),
        (TAKEN, "2/8 5/7 5/8 3/7 4/7", "total_kept"),
        (TAKEN, "3/7 5/7 5/8 3/7 4/7", "count_kept"),
        (TAKEN, "2/7 4/7 5/8 3/7 4/7", "other_kind"),
        (TAKEN, "3/28 5/7 5/8 3/7 4/7", "whole_path"),
        (TAKEN, "3/8+2/7 5/7 5/8 3/7 4/7", "added"),
        (TAKEN, "5/7 2/7 5/8 3/7 4/7", "swapped"),
        (TAKEN, "2/7 5/7 1/2 3/7 4/7", "fork"),
        (TAKEN, "1/2 1/2 5/8 3/7 4/7", "tree"),
        (TAKEN, "1/2  5/8 3/7 4/7", "tree"),  # an empty box is no part of a wrong sum
        (APART, "2/9 7/9 0.7", "not_put_back"),
        (TESTED, "5% 95%", "other_fork"),
        (COINS, "1/2+1/2", "added"),
        (RAIN, "50%", "fork"),  # a bare chance has nothing to put back
        (NO_TOTALS, "1/3", "table"),  # its numbers only happen to add up
        (TABLE, "0.2 0.2 0.3 0.6", "independent"),
        (TABLE, "0.25 0.3 0.4 0.6", "conditional"),
        (TABLE, "0.4 0.3 0.4 0.6", "total_in_cell"),
        (TABLE, "0.1 0.3 0.4 0.7", "row"),
        (TABLE, "0.15 0.25 0.4 0.6", "column"),
    ],
)
def test_a_wrong_figure_is_told_its_kind_of_mistake(figure, typed, mistake):
    student = at(figure)
    student.send(student.part, "fill", cells(typed))
    reply = student.reply(student.part)
    assert reply["look"] == "wrong"
    assert say(f"blanks.hint.{mistake}") in reply["text"]


def test_each_box_is_marked_until_it_is_typed_in_again():
    student = at(TAKEN)
    student.send(student.part, "fill", cells("2/7 1/2  what 4/7"))
    assert marks(student.reload()) == ["right", "wrong", "", "again", "right"]
    lines = student.reply(student.part)["text"].split("\n")
    assert [line.split()[0] for line in lines] == ["One", "Blue", "One"]
    student.send(student.part, "draft", {"cell1": "5/7"})
    assert marks(student) == ["right", "", "", "again", "right"]
    student.send(student.part, "fill", cells("2/7 5/7 5/8 3/7 4/7"))
    assert marks(student) == ["right"] * 5
    assert student.work.problems[0].fillings == [1, 0]
    assert all(field["is_fixed"] for field in student.blocks(student.part, "line"))


@pytest.mark.parametrize(("refilled", "first"), [(0, "wrong"), (1, "")])
def test_a_bookmark_from_before_the_boxes_moved_still_opens(refilled, first):
    student, typed = at(APART), cells("2/9 7/10 7/10")
    old = {"fills": 1, "fill_verdict": "wrong", "fill_reply": "Look again at this blank: (a)."}
    student.activity.progress.bookmark.notes[student.part] = typed | old | {"refilled": refilled}
    student.activity.keep()
    assert student.reload().values(student.part).items() >= typed.items()
    assert marks(student)[0] == first
    assert "(a)" not in student.shown(student.part)


def test_a_quiz_marks_no_box_until_it_has_ended():
    right, wrong = (at(APART, "Question: Balls", "- Marks: 2\n") for _ in range(2))
    right.send(right.part, "draft", cells("3/10 7/10 7/10"))
    wrong.send(wrong.part, "draft", cells("2/10 7/10 7/10"))
    assert wrong.send(wrong.part, "fill") == say("marking.not_now")
    shown = [json.dumps(each.scene(each.part)["blocks"]) for each in (right, wrong)]
    assert shown[0] == shown[1].replace("2/10", "3/10")
    wrong.hand_in(name="Noa")
    assert marks(wrong) == ["wrong", "right", "right"]
