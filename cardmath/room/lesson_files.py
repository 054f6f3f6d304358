"""The lessons that a class is given. It keeps a copy of each that is a teacher's own file."""

from cardmath.classroom.course import topic_from, topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import say
from cardmath.room.desk import GIVE_THE_VALUE
from cardmath.room.record import LESSON, GivenLesson, Record
from cardmath.room.store import RoomStore


def begun(lesson: int | str, topic: Topic, serial: int, today: str) -> GivenLesson:
    shut = [*GIVE_THE_VALUE, *quiz_steps(topic)]
    return GivenLesson(
        serial=serial, title=topic.title, lesson=lesson, day=today[:10], held_back=shut
    )


def quiz_steps(topic: Topic) -> list[str]:
    """The questions that wait for the teacher's start. In a lesson, only those with marks do."""
    marked = [name for name, parts in topic.questions.items() if any(map(topic.marks_of, parts))]
    return list(topic.questions) if marked and topic.is_quiz else marked


def keep(store: RoomStore, record: Record, given: GivenLesson, topic: Topic) -> None:
    """Any copy that is there already is a damaged one."""
    if isinstance(given.lesson, str):
        shelf = store.shelf(record.lesson_shelf(given))
        shelf.set_aside(LESSON)
        shelf.write(LESSON, topic.source.encode())
        shelf.hand_over()


def kept(store: RoomStore, record: Record, given: GivenLesson) -> Topic:
    if not isinstance(given.lesson, str):
        return topic_of(given.lesson)
    source = store.shelf(record.lesson_shelf(given)).contents.get(LESSON, b"")
    try:
        return topic_from(source.decode(), given.lesson, is_stored=True)
    except (CardmathError, UnicodeError):
        raise SaveFileError(say("room.damage.lesson", file=given.lesson)) from None


def kept_if_whole(store: RoomStore, record: Record, given: GivenLesson) -> Topic | None:
    try:
        return kept(store, record, given)
    except SaveFileError:
        return None
