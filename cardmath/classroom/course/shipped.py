"""The lesson files that come with cardmath, in the language of the moment."""

from functools import cache
from pathlib import Path

from cardmath.classroom.course.deals import DEALERS
from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.reading import LessonFile
from cardmath.language import language

FOLDER = Path(__file__).with_name("lessons")
EXAMPLE = "example"


def shipped_source(key: str) -> str:
    return (FOLDER / language() / f"{key}.md").read_text(encoding="utf-8")


def shipped_file(key: str) -> LessonFile:
    return _read(key, language())


@cache
def _read(key: str, _language: str) -> LessonFile:
    return LessonFile(shipped_source(key), DEALERS, Faults())
