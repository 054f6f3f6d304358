"""The student who is at a lesson now: their work, their bookmark and their random streams."""

from cardmath.activity.lesson.bookmark import Bookmark
from cardmath.activity.lesson.storage import LessonFiles
from cardmath.activity.stores import Store
from cardmath.classroom.student_work import Work
from cardmath.play.shuffle import derive, seed_or_random

TRIALS, EXERCISES, PICTURE, MATCHES = range(4)  # a stream of the student's seed for each


class Progress:
    """`others` are the earlier students at this computer."""

    bookmark: Bookmark

    def __init__(self, store: Store, lesson: str, seed: int | None) -> None:
        self.files = LessonFiles(store, lesson)
        self._exercises: list[str] = []
        stored = self.files.changed_work()
        self._seat(stored or Work(lesson, seed_or_random(seed)))
        if stored and not self.files.bookmark(stored) and (rows := self.files.shared_rows()):
            self.bookmark.notes["pool"] = {"text": rows}

    def catch_up(self) -> None:
        """Take in whatever another tab has stored, so that the next save does not undo it."""
        if stored := self.files.changed_work():
            self._seat(stored)
        else:
            self.bookmark = self.files.changed_bookmark(self.work) or self.bookmark

    def save(self) -> None:
        self.files.keep(self.work, self.bookmark)

    def seed_for(self, stream: int, number: int = 0) -> int:
        return derive(derive(self.work.seed, stream), number)

    def assign(self, exercise: str) -> None:
        """Give an exercise to this student, and to each one after them."""
        if exercise not in self._exercises:
            self._exercises.append(exercise)
        if not self.work.problems_of(exercise):
            self.work.begin(exercise)

    def change_student(self, to: Work | None = None) -> None:
        """Put this student's work away, and take up an earlier student's or a clean one."""
        if self.work.name or any(problem.was_tried for problem in self.work.problems):
            self.save()
            self.files.put_away(self.work)
        self._seat(to or Work(self.work.lesson, seed_or_random(None)))

    def _seat(self, work: Work) -> None:
        self.work = work
        self.bookmark = self.files.bookmark(work) or Bookmark()
        self.others = [other for other in self.files.earlier() if other.seed != work.seed]
        for exercise in self._exercises:
            self.assign(exercise)
