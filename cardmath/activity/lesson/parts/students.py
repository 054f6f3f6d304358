"""Make way for the next student at this computer, or go back to an earlier one."""

from cardmath.activity import forms
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.messages import Press, Scene, bad_field
from cardmath.classroom.names import name_key
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import AnswerError
from cardmath.language import say


class OffersStudents(Part):
    offers_students = True  # not in a room, where each student has a device of their own

    def draw(self, with_prose: bool = True) -> Scene:
        return super().draw(with_prose) | {"student": self.progress.work.mark}

    def trouble(self) -> Blocks:
        """What could not be opened, until the student has read it."""
        lines = self.progress.files.trouble
        close = forms.button(say("lesson.close"), "close") if lines else None
        return [*(forms.text(line, "warning") for line in lines), forms.row(close, look="quiet")]

    def on_close(self, _press: Press) -> None:
        self.progress.files.trouble.clear()

    def students(self) -> Block | None:
        if not self.offers_students:
            return None
        name = self.progress.work.name
        others = sorted(self.progress.others, key=lambda work: name_key(work.name))
        buttons = (forms.button(self._go_on(work), "student", mark=work.mark) for work in others)
        new = forms.button(say("lesson.not_me", name=name), "student") if name else None
        return forms.row(new, *buttons, look="quiet")

    def on_student(self, press: Press) -> None:
        if not self.offers_students:
            raise AnswerError(say("lesson.made_once"))
        others = {work.mark: work for work in self.progress.others}
        if "mark" in press and press.text("mark") not in others:
            raise bad_field("mark")
        self.progress.change_student(others.get(press.text("mark", "")))

    def _go_on(self, work: StudentWork) -> str:
        words = say(
            "lesson.continue_as" if work.name else "lesson.continue_unnamed", name=work.name
        )
        is_here = work.lesson == self.progress.work.lesson
        return words if is_here else say("lesson.continue_from", go_on=words, lesson=work.lesson)
