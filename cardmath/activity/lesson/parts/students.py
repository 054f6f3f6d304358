"""Make way for the next student at this computer, or go back to an earlier one."""

from cardmath.activity import forms
from cardmath.activity.forms import Block
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.messages import Press, Scene, bad_field
from cardmath.language import say


class OffersStudents(Part):
    def draw(self, with_prose: bool = True) -> Scene:
        return super().draw(with_prose) | {"student": self.progress.work.mark}

    def students(self) -> Block | None:
        name = self.progress.work.name
        others = sorted(self.progress.others, key=lambda work: work.name.casefold())
        buttons = (
            forms.button(
                say("lesson.continue_as", name=work.name or "?"), "student", mark=work.mark
            )
            for work in others
        )
        new = forms.button(say("lesson.not_me", name=name), "student") if name else None
        return forms.row(new, *buttons, look="quiet")

    def on_student(self, press: Press) -> None:
        others = {work.mark: work for work in self.progress.others}
        if "mark" in press and press.text("mark") not in others:
            raise bad_field("mark")
        self.progress.change_student(others.get(press.text("mark", "")))
