"""The lesson files that come with cardmath, in the language of the moment."""

from functools import cache
from pathlib import Path

from cardmath.classroom.course.deals import DEALERS
from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.reading import LessonFile
from cardmath.language import language

FOLDER = Path(__file__).with_name("lessons")
EXAMPLE = "example"
# A teacher's own edition of a lesson, by a name such as "en/bayes.md". Only her site has any.
EDITED_FOLDER = FOLDER / "edited"
EDITED = {
    f"{path.parent.name}/{path.name}": path.read_text(encoding="utf-8")
    for path in EDITED_FOLDER.glob("*/*.md")
}


def shipped_source(key: str) -> str:
    return (FOLDER / language() / f"{key}.md").read_text(encoding="utf-8")


def shipped_file(key: str) -> LessonFile:
    return _read(key, language())


@cache
def _read(key: str, _language: str) -> LessonFile:
    return LessonFile(shipped_source(key), DEALERS, Faults())


def course_source(key: str) -> str:
    return EDITED.get(f"{language()}/{key}.md") or shipped_source(key)


def course_file(key: str) -> LessonFile:
    edited = EDITED.get(f"{language()}/{key}.md")
    return _read_edited(edited) if edited else shipped_file(key)


@cache
def _read_edited(source: str) -> LessonFile:
    return LessonFile(source, DEALERS, Faults())
