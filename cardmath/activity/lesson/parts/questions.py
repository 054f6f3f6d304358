"""A lesson file's question as the parts of a page: one, or a stem and one for each letter."""

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.base import Part, TopicPart
from cardmath.activity.lesson.parts.marked import Marked
from cardmath.activity.lesson.parts.practice import Practice, title_of
from cardmath.activity.lesson.progress import Progress
from cardmath.classroom.course.topic import Topic


class Stem(TopicPart):
    """What the parts of a question share."""

    def __init__(self, progress: Progress, topic: Topic, first: Practice) -> None:
        super().__init__(progress, topic)
        self.name, self._first = first.box, first

    def title(self) -> str:
        return title_of(self.topic, self.name)

    def blocks(self) -> Blocks:
        return [forms.text(self.own(self._first.exercise().stem))]


def parts_of(question: str, progress: Progress, topic: Topic) -> list[Part]:
    names, makers = topic.questions[question], topic.exercises
    progress.assign({name: topic.marks_of(name) for name in names})
    kind = Marked if topic.marks_of(question) else Practice
    parts = [kind(progress, name, name, makers[name], topic) for name in names]
    for part in parts:
        part.siblings = parts
    return [*parts] if names == [question] else [Stem(progress, topic, parts[0]), *parts]
