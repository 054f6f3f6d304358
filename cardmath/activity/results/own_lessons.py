"""The lessons that the teacher's page offers: the course's, and then files that were added."""

from cardmath.activity import forms
from cardmath.activity.forms import Block
from cardmath.activity.messages import Fields
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.stores import Store
from cardmath.classroom.course import TOPICS, topic_from
from cardmath.classroom.course.topic import Topic
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import say

MOST_LESSONS = 100


class OwnLessons:
    """It reads the store each time, since another part of the page may have added a lesson."""

    def __init__(self, store: Store) -> None:
        self._memory = Memory(store, f"{TEACHER}/lessons.json")
        self._read: dict[str, Topic] = {}

    @property
    def last_place(self) -> int:
        return len(TOPICS) + len(self._own()) - 1

    def field(self, chosen: int, press: str) -> Block:
        titles = [*(topic.title for topic in TOPICS), *(own["title"] for own in self._own())]
        label = say("report.lesson")
        return forms.field("select", "lesson", label, chosen, options=titles, press=press)

    def topic(self, place: int) -> Topic:
        if place < len(TOPICS):
            return TOPICS[place]
        return self._topic(self._own()[place - len(TOPICS)])

    def doubts(self, place: int) -> str:
        """The faults of a lesson that an earlier release let through."""
        try:
            return self.topic(place).doubts
        except CardmathError as refusal:
            return str(refusal)

    def named(self, names: set[str]) -> list[Topic]:
        return [self._topic(own) for own in self._own() if own["name"] in names]

    def add(self, topic: Topic) -> int:
        """It replaces a lesson of the same name. Gives its place."""
        lessons = {own["name"]: own for own in self._own()}
        lessons[topic.name] = {"name": topic.name, "title": topic.title, "source": topic.source}
        if len(lessons) > MOST_LESSONS:
            raise SaveFileError(say("report.too_many", most=MOST_LESSONS))
        self._memory.write_fields({"lessons": list(lessons.values())})
        self._read[topic.name] = topic
        return len(TOPICS) + list(lessons).index(topic.name)

    def _topic(self, own: dict[str, str]) -> Topic:
        known = self._read.get(own["name"])
        if known is None or known.source != own["source"]:
            self._read[own["name"]] = topic_from(own["source"], f"{own['name']}.md", is_stored=True)
        return self._read[own["name"]]

    def _own(self) -> list[dict[str, str]]:
        try:
            return list(map(_entry, self._memory.read_fields().records("lessons")))
        except CardmathError:
            return []


def _entry(fields: Fields) -> dict[str, str]:
    return {name: fields.text(name) for name in ("name", "title", "source")}
