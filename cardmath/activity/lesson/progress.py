"""The student who is at a lesson now: their work, their bookmark and their random streams."""

from collections.abc import Mapping
from fractions import Fraction

from cardmath.activity.lesson.bookmark import Bookmark
from cardmath.activity.lesson.storage import LessonFiles
from cardmath.activity.stores import Store
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.student_work import MOST_BYTES, Problem, StudentWork
from cardmath.errors import AnswerError
from cardmath.language import say
from cardmath.play.shuffle import derive, seed_or_random

TRIALS, EXERCISES, PICTURE, MATCHES = range(4)  # a stream of the student's seed for each
ROOM_TO_FINISH = 200_000  # bytes of the file, for the answers to the problems that are open


class Progress:
    """`others` are the earlier students at this computer."""

    bookmark: Bookmark

    def __init__(self, store: Store, lesson: str | Topic, seed: int | None) -> None:
        self._topic = topic = None if isinstance(lesson, str) else lesson
        lesson = lesson if isinstance(lesson, str) else lesson.name
        self.files = LessonFiles(store, lesson, topic.source if topic and not topic.number else "")
        self._questions: list[Mapping[str, Fraction]] = []
        stored = self.files.changed_work()
        self._stored_seed = stored and stored.seed  # whose work the lesson's own file holds
        self._seat(stored or StudentWork(lesson, seed_or_random(seed)))
        if stored and not self.files.bookmark(stored) and (rows := self.files.shared_rows()):
            self.bookmark.notes["pool"] = {"text": rows}

    def take_seed(self, seed: int) -> None:
        """Go on with this seed's work. Any other is put away, as another student's would be."""
        self.catch_up()
        if self.work.seed != seed:
            self._find_others()
            earlier = (work for work in self.others if work.seed == seed)
            self.change_student(next(earlier, StudentWork(self.work.lesson, seed)))

    def catch_up(self) -> None:
        """Take in whatever another tab has stored, so that the next save does not undo it."""
        if stored := self.files.changed_work():
            self._stored_seed = stored.seed
            self._seat(stored)
        elif self.work.seed != self._stored_seed and (later := self.files.changed_copy(self.work)):
            self._seat(later)
        else:
            self.bookmark = self.files.changed_bookmark(self.work) or self.bookmark

    def save(self) -> None:
        self.files.keep(self.work, self.bookmark)
        self._stored_seed = self.work.seed

    @property
    def must_predict(self) -> bool:
        """The lesson asks for a prediction, and this student has not made it yet."""
        return bool(self._topic and self._topic.has_prediction) and self.work.prediction is None

    def seed_for(self, stream: int, number: int = 0) -> int:
        return derive(derive(self.work.seed, stream), number)

    def assign(self, marks: Mapping[str, Fraction]) -> None:
        """Give a question to this student and each later one. `marks` has each part's worth."""
        if marks not in self._questions:
            self._questions.append(marks)
        latest = {p.exercise: p for p in self.work.problems if p.exercise in marks}
        number = max((problem.number for problem in latest.values()), default=0)
        # If the teacher has since added or removed its marks, a begun question gets new numbers.
        number += any(p.has_work and bool(p.worth) != bool(marks[n]) for n, p in latest.items())
        for name, worth in marks.items():
            if name in latest and latest[name].number == number:
                latest[name].worth = worth
            else:
                self.work.problems.append(Problem(name, number, worth=worth))

    def next_problem(self, exercise: str) -> None:
        """Give new numbers to all the parts of its question. The earlier problems are kept."""
        if len(self.work.to_json().encode()) > MOST_BYTES - ROOM_TO_FINISH:
            raise AnswerError(say("work.full"))
        for name in next(parts for parts in self._questions if exercise in parts):
            self.work.begin(name)

    def change_student(self, to: StudentWork) -> None:
        """Put this student's work away, and take up another's."""
        if self._has_begun():
            self.save()
            self.files.put_away(self.work)
        if to.lesson != self.work.lesson:
            to = self.files.take_over(to)
        else:  # another tab may have added to it since it was listed
            to = self.files.copy_of(to) or to
        self._seat(to)

    def _has_begun(self) -> bool:
        notes = (note for part in self.bookmark.notes.values() for note in part.values())
        has_typed = any(isinstance(note, str) and note.strip() for note in notes)
        return bool(self.work.name or has_typed or any(p.was_tried for p in self.work.problems))

    def _find_others(self) -> None:
        found = [*self.files.earlier(), *self.files.under_other_names()]
        by_seed = {each.seed: each for each in reversed(found)}  # the first copy found wins
        self.others = [each for each in by_seed.values() if each.seed != self.work.seed]

    def _seat(self, work: StudentWork) -> None:
        self.work = work
        self.bookmark = self.files.bookmark(work) or Bookmark()
        self._find_others()
        if topic := self._topic:
            if topic.is_mean and work.total is None:
                work.total = Fraction(0)
            # An untouched part that has left the file must not count among the marks to be had.
            set_now = topic.exercises
            work.problems = [
                p for p in work.problems if p.exercise in set_now or p.was_tried or not p.worth
            ]
        for marks in self._questions:
            self.assign(marks)
