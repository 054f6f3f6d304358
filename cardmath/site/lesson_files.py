"""The lesson files on the site: a teacher's own, her editions of the course's, and the course's."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cardmath.classroom import decoding
from cardmath.classroom.course import MOST_BYTES, TOPICS, topic_of
from cardmath.classroom.course.shipped import EDITED, EDITED_FOLDER, FOLDER
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.copies import pictures_in, students_copy
from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.pictures import Picture
from cardmath.classroom.lesson_file.sorting import sections_of
from cardmath.errors import CardmathError
from cardmath.language import LANGUAGES, say, speaking
from cardmath.launch.lesson_notebooks import course_name
from cardmath.launch.notebooks import PACKAGE
from cardmath.site.addresses import TEACHER


def course_lessons() -> dict[str, tuple[Topic, str]]:
    """Each lesson and language, by where its notebook lies, without a suffix."""
    return {course_name(topic, code): (topic, code) for code in LANGUAGES for topic in TOPICS}


def copies_of(
    files: Mapping[str, Path], data: Collection[Path]
) -> tuple[dict[str, Topic], dict[str, bytes]]:
    """The lessons among the files, and each file as the site may hold it.

    A folder may hold other Markdown too, so a file that is no lesson is named and left out.
    """
    lessons: dict[str, Topic] = {}
    copies: dict[str, bytes] = {}
    sources: list[str] = []
    for name, path in files.items():
        if not name.lower().endswith(".md"):
            copies[name] = path.read_bytes()
            continue
        try:
            topic = topic_of(path)
        except CardmathError as refusal:
            if path in data and not _has_notes(path):
                copies[name] = path.read_bytes()
            else:
                print(say("site.not_a_lesson", path=path, cause=str(refusal).splitlines()[0]))
            continue
        if topic.doubts:
            print(topic.doubts)
        sources.append(topic.source)
        copies[name] = (
            topic.source if name.startswith(TEACHER) else topic.students_source
        ).encode()
        if path not in data:
            lessons[name] = topic
    # A picture that only the teacher's section shows may be the key.
    withheld = {picture for source in sources for picture in pictures_in(source).values()}
    withheld -= {each for source in sources for each in pictures_in(students_copy(source)).values()}
    return lessons, {
        name: content
        for name, content in copies.items()
        if Picture(content) not in withheld or name.startswith(TEACHER) or files[name] in data
    }


def _has_notes(path: Path) -> bool:
    texts = decoding.readings(path.read_bytes()[:MOST_BYTES]).values()
    return any(each.kind == "teacher" for text in texts for each in sections_of(text, Faults()))


@contextmanager
def course_edited_by(theirs: Mapping[str, Path]) -> Iterator[list[Path]]:
    """While it lasts, a teacher's file at a course lesson's path replaces that lesson.

    It gives those files. Each must keep the experiment and the right choice, or students' stored
    trials and choices would not fit it.
    """
    editions: list[Path] = []
    try:
        for stem, (original, code) in course_lessons().items():
            if path := theirs.get(f"{stem}.md"):
                with suppress(CardmathError):  # `copies_of` names its fault
                    if _is_edition(topic := topic_of(path), original, code):
                        EDITED[f"{code}/{original.key}.md"] = topic.source
                        editions.append(path)
                    else:
                        print(say("site.own_edition", path=path, number=original.number))
        yield editions
    finally:
        EDITED.clear()


def _is_edition(topic: Topic, original: Topic, code: str) -> bool:
    with speaking(code):
        is_alike = topic.has_prediction and (topic.key, topic.language) == (original.key, code)
        return is_alike and topic.best == original.best


def in_the_package(*, for_teacher: bool) -> dict[str, bytes]:
    """The lesson files that a browser's cardmath has, by their paths."""
    sources = {path: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*/*.md"))}
    sources |= {EDITED_FOLDER / name: source for name, source in EDITED.items()}
    return {
        path.relative_to(PACKAGE.parent).as_posix(): (
            source if for_teacher else students_copy(source)
        ).encode()
        for path, source in sources.items()
    }
