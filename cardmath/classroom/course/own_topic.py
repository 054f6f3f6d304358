"""A lesson from a teacher's file. It is tried out in full before any student sees it."""

import re
from pathlib import PurePath

from cardmath import files
from cardmath.classroom import decoding
from cardmath.classroom.course.checking import check
from cardmath.classroom.course.deals import DEALERS
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.copies import check_latex, whole_copy
from cardmath.classroom.lesson_file.faults import Faults, LessonError
from cardmath.classroom.lesson_file.first_format import migrated
from cardmath.classroom.lesson_file.pictures import MOST_PICTURE_BYTES, Beside, taken_apart
from cardmath.classroom.lesson_file.reading import LessonFile
from cardmath.classroom.names import tidy_name
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.present.own_text import language_of

MOST_TEXT = 100_000
MOST_BYTES = MOST_TEXT + MOST_PICTURE_BYTES * 7 // 5  # base64 makes pictures a third longer


class OwnTopic(Topic):
    def __init__(
        self, content: str | bytes, file_name: str, beside: Beside, is_stored: bool
    ) -> None:
        faults = Faults()
        try:
            self._source = whole_copy(_text_of(content), beside, faults)
        except SaveFileError as refusal:
            raise LessonError(say("fault.in_file", file=file_name, cause=refusal)) from None
        stem = tidy_name(PurePath(file_name).stem) or "lesson"
        # The course's own names are taken.
        self.name = f"my-{stem}" if re.fullmatch("lesson-[0-9]{2}", stem) else stem
        self._read(faults)
        self.doubts = faults.report(file_name)
        if is_stored and faults.by_line:
            self._source, faults = migrated(self._source), Faults()
            vars(self).pop("experiment", None)
            self._read(faults)
        if faults.by_line or (faults.doubts and not is_stored):
            raise LessonError(self.doubts)

    def _read(self, faults: Faults) -> None:
        self._file = LessonFile(self._source, DEALERS, faults)
        check_latex(self._source, faults)
        shown = [item for q, part in self._file.parts.values() for item in (*q.stem, *part.shown)]
        asked = " ".join(item.text for item in self._file.section("predict").items or shown)
        is_hebrew = "he" in map(language_of, (self._file.section("top").title, asked))
        self.language = "he" if is_hebrew else "en"
        if self._file.sections and not self._file.is_too_large:
            check(self, faults)

    @property
    def source(self) -> str:
        return self._source

    @property
    def file(self) -> LessonFile:
        return self._file


def _text_of(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    files.within(data, MOST_BYTES if b";base64," in data.replace(b"\0", b"") else MOST_TEXT)
    # Nobody can be asked here, so take the likeliest encoding. The check names the others.
    for likeliest in (
        [data.decode()] if isinstance(content, str) else decoding.readings(data).values()
    ):
        if len(taken_apart(likeliest)[0]) > MOST_TEXT:
            raise SaveFileError(say("file.too_large", most=f"{MOST_TEXT:,}"))
        return likeliest
    raise SaveFileError(say("fault.not_text"))
