"""A lesson on a computer that students share. It shows the work of whoever is at the computer."""

from dataclasses import replace

from cardmath.activity.lesson.progress import Progress
from cardmath.activity.lesson.roster import Roster, Student
from cardmath.activity.stores import Store
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.names import is_fuller, name_key
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import SaveFileError
from cardmath.play.shuffle import seed_or_random


class SharedProgress(Progress):
    """`student` owns the work on show. Nobody does until a name is typed or a student is chosen."""

    student: Student | None

    def __init__(self, store: Store, lesson: str | Topic, seed: int | None, roster: Roster) -> None:
        self.roster = roster
        self._demonstration: tuple[int, str] | None = None
        roster.catch_up()
        super().__init__(store, lesson, seed)
        self._follow()

    def take_seed(self, seed: int) -> None:
        """That seed's work stays on show, whoever owns it, until the student is changed."""
        super().take_seed(seed)
        self._demonstration = self._on_show()

    def catch_up(self) -> None:
        self.roster.catch_up()
        super().catch_up()
        self._follow()

    def save(self) -> None:
        self.sign(self.work.name)
        self.roster.now = self.roster.now or self.student
        super().save()
        self.roster.keep()

    def sign(self, name: str, is_handing_in: bool = False) -> None:
        """Put a typed name on the work. Another name is another student, and renames nobody.

        On handing in, Noa may become Noa Levi in every lesson. And Omer, who has said that the work
        is his, is taken for the one Omer who is known.
        """
        roster, work, student = self.roster, self.work, self.student
        work.name = name
        if not name:
            return
        if student is None and roster.now and name_key(roster.now.name) == name_key(name):
            student = roster.now
            roster.give(work, student)
        if student and name_key(student.name) == name_key(name):
            student.name = name
        elif student and (
            not student.name or (is_handing_in and self.is_own_name(name, student.name))
        ):
            roster.name(student, name)
            roster.give(work, student)
            roster.now = student
        else:
            work.card, known = "", roster.namesakes(name)
            is_known = is_handing_in and len(known) == 1 and not self.has_worked(known[0])
            roster.now = student = known[0] if is_known else roster.add(work)
            roster.give(work, student)
        self.student, work.card = student, student.card

    def has_worked(self, student: Student) -> bool:
        """Whether they have other work in this lesson, with anything in it."""
        return any(self.roster.owner(w) is student and not w.is_blank for w in self.others)

    def is_own_name(self, name: str, former: str) -> bool:
        """Noa may become Noa Levi with no question, unless Noa Levi has worked here too."""
        is_same = name_key(name) == name_key(former)
        return (
            is_same or not former or (is_fuller(name, former) and not self.roster.namesakes(name))
        )

    def choose(self, student: Student | None, work: StudentWork | None = None) -> None:
        """Change the student in every lesson. None is a newcomer."""
        student = student or Student(seed_or_random(None))
        roster = self.roster
        if work:  # first, or a copy from a lesson of another name would seem to be a stranger's
            roster.give(replace(work, lesson=self.work.lesson), student)
        self._take_up(student, work)
        rest = (s for s in roster.students if (s.name or s.works) and s is not student)
        roster.students, roster.now = [*rest, student], student
        self._recognise()

    def join(self, namesake: Student) -> None:
        """This work is that student's after all, who had typed their name as a newcomer."""
        roster = self.roster
        roster.students = [each for each in roster.students if each is not self.student]
        roster.now = namesake
        roster.give(self.work, namesake)
        self._recognise()

    def _follow(self) -> None:
        self._recognise()
        roster, now = self.roster, self.roster.now
        if now is None or now is self.student or self._demonstration == self._on_show():
            return
        is_only = len(roster.students) == 1 and not roster.latest(now, self.others)
        if is_only and not self.student and self._has_begun():
            roster.give(self.work, now)  # they began it before they had typed a name anywhere
        else:
            try:
                self._take_up(now)
            except SaveFileError as refusal:  # the work on show stays, rather than be lost
                self.files.trouble += {str(refusal)}.difference(self.files.trouble)
        self._recognise()

    def _take_up(self, student: Student, work: StudentWork | None = None) -> None:
        lesson = self.work.lesson
        self._find_others()
        self._recognise()
        work = work or self.roster.latest(student, [w for w in self.others if w.lesson == lesson])
        self.change_student(work or StudentWork(lesson, self.roster.seed_for(student, lesson)))

    def _seat(self, work: StudentWork) -> None:
        super()._seat(work)
        self._recognise()

    def _recognise(self) -> None:
        self.roster.take_in([self.work, *self.others] if self.work.name else self.others)
        self.student = self.roster.owner(self.work)
        if self.student:
            self.work.name, self.work.card = self.student.name, self.student.card

    def _on_show(self) -> tuple[int, str]:
        return self.work.seed, self.roster.now.mark if self.roster.now else ""
