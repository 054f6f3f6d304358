"""Hand the work in as one small file."""

import zlib
from collections.abc import Mapping
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.folders import file_name
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.students import OffersStudents
from cardmath.activity.lesson.storage import HANDED_IN
from cardmath.activity.messages import Press
from cardmath.classroom.student_work import LONGEST_NAME, checked_name
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.time_limit import IN_BROWSER


class HandIn(OffersStudents):
    name, heading = "hand_in", "lesson.hand_in"
    DRAFTS: ClassVar[Mapping[str, int]] = {"name": LONGEST_NAME}

    def blocks(self) -> Blocks:
        work = self.progress.work
        solved = len({problem.exercise for problem in work.problems if problem.right})
        exercises = len({problem.exercise for problem in work.problems})
        name = self.draft("line", "name", say("lesson.name"), work.name, "hand_in")
        return [
            forms.text(self.progress.files.trouble, "warning"),
            forms.text(say("lesson.solved", solved=solved, all=exercises) if solved else ""),
            *(
                self._question()
                if self.noted_text("asking")
                else [forms.row(name, forms.button(self.title(), "hand_in", is_main=True))]
            ),
            *self._file(),
            self.students(),
        ]

    def _question(self) -> Blocks:
        names = {"old": self.progress.work.name, "new": self.noted_text("asking")}
        return [
            forms.reply(say("lesson.whose", **names), "again"),
            forms.row(
                forms.button(say("lesson.same_student", **names), "rename"),
                forms.button(say("lesson.other_student", **names), "make_way"),
                forms.button(say("lesson.cancel"), "cancel"),
            ),
        ]

    def _file(self) -> Blocks:
        """It is offered only while it holds all of the work."""
        work = self.progress.work
        if self.noted_text("handed") != self._checksum():
            return []
        name = f"{file_name(work.lesson)}-{file_name(work.name)}.json"
        copy = "" if IN_BROWSER else say("lesson.copy_in", folder=HANDED_IN)
        words = f"{say('lesson.handed_in')} {self.noted_text('no_copy') or copy}".strip()
        # The page starts a download when the stamp changes, also from one student to the next.
        stamp = zlib.crc32(f"{work.mark} {self.noted('times')}".encode())
        return [
            forms.reply(words, "right", self.noted("times")),
            forms.download(name, name, work.to_json().encode(), stamp),
        ]

    def on_hand_in(self, press: Press) -> None:
        name = checked_name(press.record("values").text("name"))
        if self._is_surely_mine(name):
            self._hand_in(name)
        else:
            self.note(asking=name)
            self.forget("handed")

    def on_rename(self, _press: Press) -> None:
        self._hand_in(checked_name(self.noted_text("asking")))

    def on_make_way(self, press: Press) -> None:
        """The other student goes on with their own work, if this computer has just one such."""
        name = checked_name(self.noted_text("asking"))
        theirs = [w for w in self.progress.others if w.name.casefold() == name.casefold()]
        self.on_cancel(press)
        self.progress.change_student(theirs[0] if len(theirs) == 1 else None)
        self.progress.work.name = self.progress.work.name or name

    def on_cancel(self, _press: Press) -> None:
        self.forget("asking", "name")

    def _is_surely_mine(self, name: str) -> bool:
        """Noa may become Noa Levi with no question, unless Noa Levi has worked here too."""
        old, new = self.progress.work.name.casefold(), name.casefold()
        is_taken = any(other.name.casefold() == new for other in self.progress.others)
        return not old or old == new or (set(old.split()) <= set(new.split()) and not is_taken)

    def _hand_in(self, name: str) -> None:
        work = self.progress.work
        former, work.name = work.name, name
        self.forget("asking", "name", "no_copy")
        self.note(handed=self._checksum(), times=self.noted("times") + 1)
        try:
            self.progress.files.hand_in(work, former)
        except SaveFileError as refusal:  # the download does not depend on this computer's disk
            self.note(no_copy=str(refusal))

    def _checksum(self) -> str:
        return f"{zlib.crc32(self.progress.work.to_json().encode()):08x}"
