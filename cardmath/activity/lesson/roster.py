"""The students who share a computer, which of them is at it now, and whose each work is."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath

from cardmath import files
from cardmath.activity.messages import Fields, bad_field
from cardmath.activity.stores import Store
from cardmath.classroom.names import CARDS, is_fuller, name_key, tidy_name
from cardmath.classroom.student_work import MOST_BYTES, StudentWork
from cardmath.errors import CardmathError
from cardmath.play.shuffle import derive

FORMAT, VERSION = "cardmath-students", 1
KEY, UNREAD = ".cardmath/students.json", ".cardmath/students-unread.json"


@dataclass
class Student:
    """Their work in a lesson is the one listed in `works`, or the one that their seed gives."""

    seed: int
    name: str = ""
    card: str = ""  # it tells them from an earlier student of the same name
    works: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return f"p{_number(str(self.seed)):08x}"


class Roster:
    """Every lesson reads the one file before each press, and so follows a change of student.

    `folder` is where this lesson's work is, since two folders may have lessons of one name.
    """

    def __init__(self, store: Store, folder: str = "") -> None:
        self._store, self._folder = store, PurePosixPath(folder)
        self._read: bytes | None = None
        self.students: list[Student] = []
        self.now: Student | None = None
        self._kept = self._to_json()

    def catch_up(self) -> None:
        """A damaged file costs no work, since each work has its student's name and card."""
        with suppress(CardmathError):
            data = self._store.read(KEY, MOST_BYTES)
            if data and data != self._read:
                self._read = data
                try:
                    self.students, self.now = _read_roster(data)
                except CardmathError:
                    self._store.write(UNREAD, data)
                    self._kept = b""
                else:
                    self._kept = self._to_json()

    def keep(self) -> None:
        if (data := self._to_json()) != self._kept:
            self._store.write(KEY, data)
            self._kept = self._read = data

    def namesakes(self, name: str) -> list[Student]:
        key = name_key(name)
        return [student for student in self.students if key and name_key(student.name) == key]

    def owner(self, work: StudentWork) -> Student | None:
        """Work with another's name on it is never taken for theirs, whatever is listed."""
        key = self._key(work.lesson, work.seed)
        fitting = [student for student in self.students if is_fuller(student.name, work.name)]
        listed = (student for student in fitting if key in student.works)
        dealt = (each for each in fitting if self.seed_for(each, work.lesson) == work.seed)
        return next(listed, None) or next(dealt, None)

    def seed_for(self, student: Student, lesson: str) -> int:
        """Every tab gives a student the same new work, so none of them has to list it."""
        taken = {key for other in self.students if other is not student for key in other.works}
        seeds = (
            derive(student.seed, _number(str(self._folder / lesson)) + attempt)
            for attempt in count()
        )
        return next(seed for seed in seeds if self._key(lesson, seed) not in taken)

    def take_in(self, works: Sequence[StudentWork]) -> None:
        """Work that nobody owns goes by its name and card, unless its lesson has two such."""
        for work in works:
            if self.owner(work) is None:
                known = [s for s in self.namesakes(work.name) if s.card == work.card]
                twins = [other for other in works if _signature(other) == _signature(work)]
                self.give(work, known[0] if known and len(twins) == 1 else self.add(work))

    def add(self, work: StudentWork) -> Student:
        """A new student, with the name that is on this work."""
        student = Student(derive(work.seed, _number(work.lesson + work.name) + len(self.students)))
        self.name(student, work.name, work.card)
        self.students.append(student)
        return student

    def name(self, student: Student, name: str, card: str = "") -> None:
        """The first of a name has no card. A new rank is best, as a file's name has no suit."""
        taken = {other.card for other in self.namesakes(name) if other is not student}
        if card in taken:
            ranks, start = {each[:-1] for each in taken}, student.seed % len(CARDS)
            card = min(CARDS[start:] + CARDS[:start], key=lambda c: (c in taken, c[:-1] in ranks))
        student.name, student.card = name, card

    def give(self, work: StudentWork, student: Student) -> None:
        """A former owner stays on the list, since they may have work that is not listed."""
        key = self._key(work.lesson, work.seed)
        for former in [each for each in self.students if key in each.works]:
            former.works.remove(key)
        student.works.append(key)

    def arrived_with(self, student: Student, work: StudentWork) -> bool:
        return student.works == [self._key(work.lesson, work.seed)]

    def latest(self, student: Student, works: Sequence[StudentWork]) -> StudentWork | None:
        """Of these works, the one that the student took up last."""
        order = {key: place for place, key in enumerate(student.works)}
        theirs = (work for work in works if self.owner(work) is student)
        return max(theirs, key=lambda w: order.get(self._key(w.lesson, w.seed), -1), default=None)

    def _key(self, lesson: str, seed: int) -> str:
        return f"{self._folder / lesson} {seed}"

    def _to_json(self) -> bytes:
        students = [
            {**vars(student), "seed": str(student.seed), "is_here": student is self.now}
            for student in self.students
        ]
        content = {"format": FORMAT, "version": VERSION, "students": students}
        return json.dumps(content, indent=1, ensure_ascii=False).encode(errors="replace")


def _read_roster(data: bytes) -> tuple[list[Student], Student | None]:
    students, now = [], None
    for entry in Fields(files.parse_json(data, FORMAT, VERSION, KEY)).records("students"):
        seed, name, card = entry.text("seed"), tidy_name(entry.text("name")), entry.text("card")
        if not (seed.isdecimal() and len(seed) <= 20) or card not in ("", *CARDS):
            raise bad_field("students")
        students.append(Student(int(seed), name, card, entry.texts("works")))
        now = students[-1] if entry.flag("is_here") else now
    return students, now


def _signature(work: StudentWork) -> tuple[str, str, str]:
    return work.lesson, name_key(work.name), work.card


def _number(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
