"""Make way for the next student at this computer, or go back to an earlier one."""

from cardmath.activity import forms
from cardmath.activity.form_scenes import Button, FormScene
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.lesson.roster import Student
from cardmath.activity.lesson.shared_progress import SharedProgress
from cardmath.activity.messages import Press, bad_field
from cardmath.classroom.names import name_key, with_card
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import AnswerError
from cardmath.language import say


class OffersStudents(Part):
    offers_students = True  # not in a room, where each student has a device of their own

    @property
    def shared(self) -> SharedProgress:
        if not isinstance(self.progress, SharedProgress):
            raise AnswerError(say("lesson.made_once"))
        return self.progress

    def form(self, with_prose: bool = True) -> FormScene:
        work = self.progress.work
        return super().form(with_prose) | {"student": work.mark, "whose": work.label}

    def trouble(self) -> Blocks:
        """What could not be opened, until the student has read it, and a namesake's card."""
        work, lines = self.progress.work, self.progress.files.trouble
        card = say("students.namesake", name=work.name, label=work.label) if work.card else ""
        close = forms.button(say("lesson.close"), "close") if lines else None
        warnings = (forms.text(line, "warning") for line in lines)
        return [*warnings, forms.row(close, look="quiet"), forms.text(card, "hint")]

    def on_close(self, _press: Press) -> None:
        self.progress.files.trouble.clear()

    def students(self) -> Block | None:
        return forms.row(*self.choices(), look="quiet") if self.offers_students else None

    def choices(self) -> list[Button]:
        label = self.progress.work.label
        new = [forms.button(say("lesson.not_me", name=label), "student")] if label else []
        same = [
            forms.button(say("students.same", name=self._called(each)), "same", mark=each.mark)
            for each in self._may_be()
        ]
        others = [
            forms.button(self._go_on(student, work), "student", mark=mark)
            for mark, (student, work) in self._others().items()
        ]
        return [*same, *new, *others]

    def on_student(self, press: Press) -> None:
        others = self._others()
        if "mark" in press and press.text("mark") not in others:
            raise bad_field("mark")
        self.shared.choose(*others.get(press.text("mark", ""), (None, None)))

    def on_same(self, press: Press) -> None:
        namesake = next((each for each in self._may_be() if each.mark == press.text("mark")), None)
        if namesake is None:
            raise bad_field("mark")
        self.shared.join(namesake)

    def _others(self) -> dict[str, tuple[Student, StudentWork | None]]:
        """Each other work in this lesson, and each student who has worked only in others."""
        shared, roster = self.shared, self.shared.roster
        found: dict[str, tuple[Student, StudentWork | None]] = {
            work.mark: (owner, work)
            for work in shared.others
            if (owner := roster.owner(work)) and not (work.is_blank and owner is shared.student)
        }
        here = [shared.student, *(owner for owner, _ in found.values())]
        found |= {s.mark: (s, None) for s in roster.students if s.name and s not in here}
        return dict(sorted(found.items(), key=lambda e: (name_key(e[1][0].name), e[1][0].card)))

    def _may_be(self) -> list[Student]:
        """A newcomer may be an earlier student of that name, who has no work here to go back to."""
        shared, student = self.shared, self.shared.student
        if not (student and student.card and shared.roster.arrived_with(student, shared.work)):
            return []
        namesakes = shared.roster.namesakes(student.name)
        return [each for each in namesakes if each is not student and not shared.has_worked(each)]

    def _called(self, student: Student) -> str:
        is_first = not student.card and len(self.shared.roster.namesakes(student.name)) > 1
        label = with_card(student.name, student.card)
        return say("students.first", name=label) if is_first else label

    def _go_on(self, student: Student, work: StudentWork | None) -> str:
        key = "lesson.continue_as" if student.name else "lesson.continue_unnamed"
        words = say(key, name=self._called(student))
        if work and work.lesson != self.progress.work.lesson:
            return say("lesson.continue_from", go_on=words, lesson=work.lesson)
        return words
