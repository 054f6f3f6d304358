"""A teacher's lesson file on the site: a page, and a notebook of one cell behind Show code."""

from pathlib import Path, PurePosixPath

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.errors import CardmathError
from cardmath.language import language, say
from cardmath.site.outline import Outline, Section
from cardmath.site.worker.opening import Plan


def lesson_in(path: Path) -> Topic | None:
    """A folder may hold other Markdown too, so a file that is no lesson is named and left out."""
    try:
        return topic_of(path)
    except CardmathError as refusal:
        print(say("site.not_a_lesson", path=path, cause=str(refusal).splitlines()[0]))
        return None


def code_for(name: str) -> str:
    return f"from cardmath_widgets import Lesson\n\nLesson({PurePosixPath(name).name!r}).show()"


def outline_for(topic: Topic, name: str, notebook: str) -> Outline:
    parts = LessonActivity(topic, MemoryStore()).in_order()
    speech = topic.language or language()
    plan = Plan("lesson_file", PurePosixPath(name).name, parts, speech, notebook, topic.source)
    return Outline(plan, [Section("box") for _ in parts])
