"""A lesson file that a teacher chooses in a browser, together with its pictures."""

from typing import NamedTuple

from cardmath.activity import forms
from cardmath.activity.messages import Fields
from cardmath.classroom.course import MOST_BYTES
from cardmath.classroom.lesson_file.pictures import SUFFIXES
from cardmath.errors import SaveFileError
from cardmath.language import say


class UploadedLesson(NamedTuple):
    content: bytes
    name: str
    pictures: dict[str, bytes]


def uploaded_lesson(press: Fields) -> UploadedLesson:
    chosen: dict[str, bytes] = {}
    for name, content in forms.uploads(press, MOST_BYTES):
        if isinstance(content, SaveFileError):
            raise content
        chosen[name] = content
    lessons = [name for name in chosen if not name.lower().endswith(SUFFIXES)]
    if len(lessons) != 1:
        raise SaveFileError(say("kit.one_lesson"))
    return UploadedLesson(chosen.pop(lessons[0]), lessons[0], chosen)
