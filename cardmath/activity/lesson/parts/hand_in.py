"""Hand the work in as one small file, after a question if any of it is unfinished."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.folders import file_name
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import Gap, Part
from cardmath.activity.lesson.parts.marked import out_of
from cardmath.activity.lesson.parts.students import OffersStudents
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.lesson.storage import HANDED_IN
from cardmath.activity.messages import Press
from cardmath.classroom.names import LONGEST_NAME, checked_name
from cardmath.errors import AnswerError, SaveFileError
from cardmath.language import say
from cardmath.time_limit import IN_BROWSER


class HandIn(OffersStudents):
    """`parts` gives the parts that the student has been set."""

    name, heading = "hand_in", "lesson.hand_in"
    DRAFTS: ClassVar[Mapping[str, int]] = {"name": LONGEST_NAME}

    def __init__(self, progress: Progress, parts: Callable[[], Sequence[Part]]) -> None:
        super().__init__(progress)
        self._parts = parts

    def blocks(self) -> Blocks:
        work = self.progress.work
        name = self.draft("line", "name", say("lesson.name"), work.name, "hand_in")
        button = forms.button(self.title(), "hand_in", is_main=True)
        return [
            *self.trouble(),
            *self._so_far(),
            *(self._whose() or self._unfinished() or [forms.row(name, button)]),
            *self._file(),
            self.students(),
        ]

    def _so_far(self) -> Blocks:
        work = self.progress.work
        practice = [problem for problem in work.problems if not problem.worth]
        solved = len({problem.exercise for problem in practice if problem.right})
        exercises = len({problem.exercise for problem in practice})
        blocks: Blocks = [
            forms.text(say("lesson.solved", solved=solved, all=exercises) if solved else "")
        ]
        if work.is_in_a_quiz:
            blocks.append(forms.text(say("marking.hand_in_ends"), "warning"))
        elif work.marked():
            blocks.append(forms.text(out_of(*work.marks(), "marking.total"), "question"))
        return blocks

    def _whose(self) -> Blocks:
        names = {"old": self.progress.work.name, "new": self.noted_text("asking")}
        if not names["new"]:
            return []
        return [
            forms.reply(say("lesson.whose", **names), "again"),
            forms.row(
                forms.button(say("lesson.same_student", **names), "rename"),
                forms.button(say("lesson.other_student", **names), "make_way"),
                forms.button(say("lesson.cancel"), "cancel"),
            ),
        ]

    def _unfinished(self) -> Blocks:
        """The list shrinks as the student answers, and the question goes with its last line."""
        gaps = self._gaps() if self.noted_text("unfinished") else []
        if not gaps:
            return []
        go_on = "lesson.check_and_hand_in" if any(g.press for _, g in gaps) else "lesson.anyway"
        return [
            _listing(say("lesson.unfinished"), gaps),
            forms.row(
                forms.button(say("lesson.go_back"), "go_back", is_main=True),
                forms.button(say(go_on), "anyway"),
            ),
        ]

    def _file(self) -> Blocks:
        """It is offered only while it is up to date, and is green only with all that is typed."""
        work = self.progress.work
        if not self.is_handed_in():
            return []
        name = f"{file_name(work.lesson)}-{file_name(work.label)}.json"
        copy = "" if IN_BROWSER else say("lesson.copy_in", folder=HANDED_IN)
        words = f"{say('lesson.handed_in')} {self.noted_text('no_copy') or copy}".strip()
        left_out = [(part, gap) for part, gap in self._gaps() if gap.is_typed]
        # The page starts a download when the stamp changes, also from one student to the next.
        stamp = zlib.crc32(f"{work.mark} {self.noted('times')}".encode())
        return [
            forms.reply(words, "note" if left_out else "right", self.noted("times")),
            _listing(say("lesson.left_out"), left_out) if left_out else None,
            forms.download(name, name, work.to_json().encode(), stamp),
        ]

    def is_handed_in(self) -> bool:
        """Whether the file that was handed in has all of the work."""
        return bool(handed := self.noted_text("handed")) and handed == self._checksum()

    def on_hand_in(self, press: Press) -> None:
        name = checked_name(press.record("values").text("name"))
        if self.shared.is_own_name(name, self.progress.work.name):
            self._hand_in_or_ask(name)
        else:
            self.note(asking=name)
            self.forget("handed")

    def on_rename(self, _press: Press) -> None:
        self._hand_in_or_ask(checked_name(self.noted_text("asking")))

    def on_anyway(self, press: Press) -> None:
        """Each thing that was only typed is sent, as its own button would send it."""
        name = checked_name(self.noted_text("unfinished"))
        for part, gap in self._gaps():
            if gap.press:
                sent = Press({"values": {**gap.values, "name": name}}, press.viewer, press.now)
                with suppress(AnswerError):  # it is then named as left out
                    getattr(part, f"on_{gap.press}")(sent)
        self._hand_in(name)

    def on_go_back(self, _press: Press) -> None:
        self.forget("unfinished")

    def on_make_way(self, press: Press) -> None:
        """The other student goes on with their own work, if this computer has just one such."""
        name = checked_name(self.noted_text("asking"))
        theirs = self.shared.roster.namesakes(name)
        self.on_cancel(press)
        self.shared.choose(theirs[0] if len(theirs) == 1 else None)
        self.shared.sign(self.progress.work.name or name)

    def on_cancel(self, _press: Press) -> None:
        self.forget("asking", "name")

    def _gaps(self) -> list[tuple[Part, Gap]]:
        return [(part, gap) for part in self._parts() for gap in part.gaps()]

    def _hand_in_or_ask(self, name: str) -> None:
        if self._gaps():
            self.note(unfinished=name, name=name)
            self.forget("asking", "handed")
        else:
            self._hand_in(name)

    def _hand_in(self, name: str) -> None:
        work = self.progress.work
        former = self.shared.student.name if self.shared.student else work.name
        self.shared.sign(name, is_handing_in=True)
        work.end_quiz()
        self.forget("asking", "unfinished", "name", "no_copy")
        self.note(handed=self._checksum(), times=self.noted("times") + 1)
        try:
            self.progress.files.hand_in(work, former)
        except SaveFileError as refusal:  # the download does not depend on this computer's disk
            self.note(no_copy=str(refusal))

    def _checksum(self) -> str:
        return f"{zlib.crc32(self.progress.work.to_json().encode()):08x}"


def _listing(heading: str, gaps: Sequence[tuple[Part, Gap]]) -> Block:
    """What was typed comes first, since that is what the student thinks is done."""
    ordered = sorted(gaps, key=lambda each: not each[1].is_typed)
    lines = (say("lesson.gap_in", part=part.title(), gap=gap.words) for part, gap in ordered)
    return forms.reply("\n".join([heading, *lines]), "again")
