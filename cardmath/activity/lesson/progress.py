"""The student who is at a lesson now: their work, their bookmark and their random streams."""

from cardmath.activity.lesson.bookmark import Bookmark
from cardmath.activity.lesson.storage import LessonFiles
from cardmath.activity.stores import Store
from cardmath.classroom.student_work import MOST_BYTES, Work
from cardmath.errors import AnswerError
from cardmath.language import say
from cardmath.play.shuffle import derive, seed_or_random

TRIALS, EXERCISES, PICTURE, MATCHES = range(4)  # a stream of the student's seed for each
ROOM_TO_FINISH = 200_000  # bytes of the file, for the answers to the problems that are open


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

    def take_seed(self, seed: int) -> None:
        """Go on with this seed's work. Any other is put away, as another student's would be."""
        self.catch_up()
        if self.work.seed != seed:
            earlier = (work for work in self.others if work.seed == seed)
            self.change_student(next(earlier, Work(self.work.lesson, seed)))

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

    def next_problem(self, exercise: str) -> None:
        """New numbers. No earlier problem makes way for them."""
        if len(self.work.to_json().encode()) > MOST_BYTES - ROOM_TO_FINISH:
            raise AnswerError(say("work.full"))
        self.work.begin(exercise)

    def change_student(self, to: Work | None = None) -> None:
        """Put this student's work away, and take up an earlier student's or a clean one."""
        if self._has_begun():
            self.save()
            self.files.put_away(self.work)
        self._seat(to or Work(self.work.lesson, seed_or_random(None)))

    def _has_begun(self) -> bool:
        notes = (note for part in self.bookmark.notes.values() for note in part.values())
        has_typed = any(isinstance(note, str) and note.strip() for note in notes)
        return bool(self.work.name or has_typed or any(p.was_tried for p in self.work.problems))

    def _seat(self, work: Work) -> None:
        self.work = work
        self.bookmark = self.files.bookmark(work) or Bookmark()
        self.others = [other for other in self.files.earlier() if other.seed != work.seed]
        for exercise in self._exercises:
            self.assign(exercise)
