"""Lessons: the ten of the course, and a teacher's own. Each is a Markdown file."""

import os

from cardmath import files
from cardmath.arguments import whole
from cardmath.classroom.course.experiments import TABLES
from cardmath.classroom.course.own_topic import MOST_BYTES as MOST_BYTES, OwnTopic
from cardmath.classroom.course.topic import CourseTopic, Topic
from cardmath.classroom.lesson_file.faults import LessonError
from cardmath.classroom.lesson_file.pictures import Beside
from cardmath.errors import SaveFileError
from cardmath.language import say

TOPICS: tuple[Topic, ...] = tuple(CourseTopic(*each) for each in enumerate(TABLES, 1))
# Students' stored work is filed under these names, and under those of the exercises.
BY_NAME = {topic.name: topic for topic in TOPICS}
# The lessons that each one needs.
BUILDS_ON = {
    2: (1,),
    3: (1,),
    4: (3,),
    5: (1, 2),
    6: (1,),
    7: (3, 6),
    8: (3, 4),
    9: (3, 5),
    10: (2, 8),
}


def topic_of(lesson: object) -> Topic:
    """From a lesson's number, or from the path of its file."""
    if isinstance(lesson, Topic):
        return lesson
    if not isinstance(lesson, str | os.PathLike):
        return TOPICS[whole("lesson", lesson, 1, len(TOPICS)) - 1]
    path = files.path_of(lesson)
    try:
        content = files.read_bytes(path, MOST_BYTES)
    except SaveFileError as refusal:
        raise LessonError(say("fault.in_file", file=path, cause=refusal)) from None
    return OwnTopic(content, path.name, path.parent, is_stored=False)


def checked(topic: Topic) -> Topic:
    """Refuse a lesson for any fault at all, even one that it can run with."""
    if topic.doubts:
        raise LessonError(topic.doubts)
    return topic


def topic_from(
    content: str | bytes, file_name: str, beside: Beside | None = None, is_stored: bool = False
) -> Topic:
    """From a file's contents. A refusal has a line for each fault.

    `beside` has its pictures. A class may be using a stored lesson, so that opens if it can run at
    all, and keeps its faults in `doubts`.
    """
    topic = OwnTopic(content, file_name, beside or {}, is_stored)
    return topic if is_stored else checked(topic)


def name_of(topic: Topic) -> str:
    return topic.name
