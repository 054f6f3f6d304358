"""For a class: exercises that check themselves, pooled results, and the teacher's kit."""

from cardmath.classroom.answers import read_answer
from cardmath.classroom.exercises import Exercise
from cardmath.classroom.printouts.curriculum_map import curriculum
from cardmath.classroom.printouts.plans import plan
from cardmath.classroom.printouts.worksheets import worksheet
from cardmath.classroom.results.pooling import pool
from cardmath.classroom.results.reports import report

__all__ = ["Exercise", "curriculum", "plan", "pool", "read_answer", "report", "worksheet"]
