"""One report for all the lessons of a class whose students are known, with a row for each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.reports import Report
from cardmath.classroom.student_work import StudentWork
from cardmath.classroom.table_export import SheetRows, as_cell
from cardmath.language import say


class Taught(NamedTuple):
    title: str  # no other lesson of the unit has it
    topic: Topic | None  # unless its file is lost
    works: Mapping[str, StudentWork]  # by student's name


def score_of(work: StudentWork, has_marks: bool) -> float | None:
    """The marks earned, or else the exercises solved. It is None if the student did nothing."""
    if not (work.trials or work.choices or any(problem.has_work for problem in work.problems)):
        return None if work.prediction is None else 0
    solved = {problem.exercise for problem in work.problems if problem.right}
    return as_cell(work.marks()[0]) if has_marks else len(solved)


def out_of(topic: Topic) -> float:
    return as_cell(topic.total_marks) or len(topic.exercises)


class UnitReport(Report):
    """The usual report, after a sheet of students by lessons. An absence is empty, and never 0."""

    def __init__(self, names: Sequence[str], unit: Sequence[Taught], warnings: Iterable[str]):
        self._unit = unit
        rows = {
            name: {
                each.title: replace(work, lesson=each.title)
                for each in unit
                if (work := each.works.get(name)) and score_of(work, False) is not None
            }
            for name in names
        }
        self._topics = {each.title: each.topic for each in unit if each.topic}
        works = [own[each.title] for each in unit for own in rows.values() if each.title in own]
        self.warnings = list(warnings)
        self._tabulate(rows, works, len(names))
        summary: SheetRows = [*self._summary(), [], [say("unit.legend")]]
        self.sheets = {say("unit.sheet"): summary, **self.sheets}

    def _name_of_lesson(self, lesson: str) -> str:
        return lesson

    def _size_for(self, lesson: str) -> int:
        """Those who missed a lesson have not failed to understand it."""
        return sum(lesson in works for works in self._students.values())

    def _summary(self) -> SheetRows:
        table: SheetRows = [[name] for name in (say("report.student"), *self._students)]
        for title, topic, works in self._unit:
            is_marked = any(work.marked() for work in works.values())
            has_marks = bool(topic.total_marks) if topic else is_marked
            key = "unit.marks_column" if has_marks else "unit.solved_column"
            table[0].append(say(key, lesson=title, most=out_of(topic) if topic else "?"))
            for row, own in zip(table[1:], self._students.values(), strict=True):
                row.append((score_of(own[title], has_marks) or 0) if title in own else "")
        attended: list[str | float] = [say("unit.attended"), *map(len, self._students.values())]
        return [[*row, last] for row, last in zip(table, attended, strict=True)]
