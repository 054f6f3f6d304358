"""A quiz's marks as tables: each student's for each part, and the answers that earned them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.student_work import StudentWork
from cardmath.classroom.table_export import SheetRows, as_cell
from cardmath.language import say

Idea = tuple[str, str]  # a lesson, and one of its exercises


class Marks:
    """A part's worth comes from the lesson's file, or without that from the students' work."""

    def __init__(
        self,
        students: Mapping[str, Mapping[str, StudentWork]],
        ideas: Sequence[Idea],
        topics: Mapping[str, Topic],
    ) -> None:
        self._students = students
        self.worth: dict[Idea, Fraction] = {}
        for lesson, exercise in ideas:
            sat = (own[lesson].marked().get(exercise) for own in students.values() if lesson in own)
            if worths := [problem.worth for problem in sat if problem]:
                topic = topics.get(lesson)
                in_file = topic and exercise in topic.exercises and topic.marks_of(exercise)
                self.worth[lesson, exercise] = in_file or max(worths)

    def table(self, name_of: Callable[[Idea], str], title_of: Callable[[str], str]) -> SheetRows:
        """A part that was not answered is empty, and one that was answered wrongly is 0."""
        table: SheetRows = [[name] for name in (say("report.student"), *self._students)]
        lessons = dict.fromkeys(lesson for lesson, _ in self.worth)
        for lesson in lessons:
            parts = {idea[1]: worth for idea, worth in self.worth.items() if idea[0] == lesson}
            total = say("marks.total_of", lesson=title_of(lesson)) if len(lessons) > 1 else ""
            table[0] += (
                say("marks.column", idea=name_of((lesson, name)), worth=as_cell(worth))
                for name, worth in parts.items()
            )
            table[0] += [total or say("marks.total"), say("marks.out_of")]
            for row, works in zip(table[1:], self._students.values(), strict=True):
                row += _cells(works[lesson], parts) if lesson in works else [""] * (len(parts) + 2)
        return table

    def answers(self, name_of: Callable[[Idea], str]) -> SheetRows:
        """By part, so that a teacher can give credit for an answer that was nearly right."""
        columns = ("report.exercise", "report.student", "marks.answer", "marks.title")
        table: SheetRows = [[*map(say, columns)]]
        for (lesson, exercise), worth in self.worth.items():
            for name, works in self._students.items():
                problem = works[lesson].marked().get(exercise) if lesson in works else None
                if problem and problem.was_tried:
                    earned = as_cell(worth) if problem.right else 0
                    table.append([name_of((lesson, exercise)), name, problem.answer, earned])
        return table


def _cells(work: StudentWork, parts: Mapping[str, Fraction]) -> list[str | float]:
    sat = work.marked()
    earned = {
        name: parts[name] if problem.right else Fraction(0)
        for name, problem in sat.items()
        if problem.was_tried
    }
    totals = sum(earned.values(), Fraction(0)), sum((parts[name] for name in sat), Fraction(0))
    return [*(as_cell(earned[n]) if n in earned else "" for n in parts), *map(as_cell, totals)]
