"""A class's answers to the questions: marks for the teacher alone, and counts for the board."""

from collections.abc import Mapping

from cardmath.activity.messages import Scene
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.printouts.quizzes import number_of
from cardmath.classroom.student_work import Problem, StudentWork
from cardmath.language import say
from cardmath.present import numerals
from cardmath.room.record import Record


def marks_table(topic: Topic, record: Record, works: Mapping[str, StudentWork]) -> Scene:
    """`works` are by student. A cell is empty until its part has an answer."""
    columns = {
        name: {
            "label": f"{number_of(topic, question)}{topic.label_of(name)}",
            "title": topic.idea_of(name),
            "worth": numerals.decimal(worth),
        }
        for question, names in topic.questions.items()
        for name in names
        if (worth := topic.marks_of(name))
    }
    rows: list[Scene] = [
        {
            "student": student,
            "name": record.shown_name(student),
            "cells": list(map(_cell, map(work.marked().get, columns))),
            "total": numerals.decimal(work.marks()[0]),
        }
        for student, work in works.items()
    ]
    total = numerals.decimal(topic.total_marks)
    return {"columns": [*columns.values()], "rows": rows, "worth": total}


def questions_board(topic: Topic, record: Record, works: Mapping[str, StudentWork]) -> Scene:
    """While a part can still earn marks, it says how many have answered, and not how well."""
    rows: list[Scene] = []
    for name in topic.exercises:
        is_open = topic.marks_of(name) and not record.is_quiz_over
        tries = (work.problems_of(name) for work in works.values())
        count = sum(any(p.was_tried if is_open else p.right for p in own) for own in tries)
        words = say("room.answered" if is_open else "room.got_right", count=count, all=len(works))
        share = count / max(len(works), 1)
        rows.append({"text": topic.idea_of(name), "count": words, "share": share, "who": []})
    return {"rows": rows}


def _cell(problem: Problem | None) -> Scene:
    if problem is None or not problem.was_tried:
        return {"text": "", "answer": "", "is_right": False}
    earned = numerals.decimal(problem.earned)
    return {"text": earned, "answer": problem.answer, "is_right": bool(problem.right)}
