"""A quiz on paper: a sheet for each version, and a key with the marks and the steps."""

from collections.abc import Iterator, Sequence

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise, say_marks
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.printouts.pages import grid, tag
from cardmath.classroom.printouts.questions import (
    BLANK,
    Version,
    answered,
    asked,
    marks_beside,
    worked,
)
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.markup import Html

MOST_WORKED = 4  # of more versions than this, only the first has its steps in the key
LEAST_ROOM, ROOM_A_MARK, MOST_ROOM, UNMARKED = 16, 6, 80, 3  # in millimetres, and in marks


def quiz_sheet(topic: Topic, label: str, version: Version) -> Html:
    marks = topic.total_marks
    lines = (tag("span", say(f"worksheet.{name}"), BLANK) for name in ("name", "class", "date"))
    score = say("worksheet.score", marks=numerals.decimal(marks))
    heading = tag("h1", topic.title), tag("span", label, look="fine")
    return tag(
        "div",
        tag("div", *heading, look="spread"),
        tag("div", *lines, tag("span", BLANK, score, look="score") if marks else "", look="who"),
        as_html(topic.opening("predict")),
        tag("p", say("worksheet.in_all", marks=say_marks(marks))) if marks else "",
        *(piece for name in version for piece in _question(topic, name, version[name])),
        as_html(topic.opening("decide")),
        look="quiz",
    )


def quiz_key(topic: Topic, labels: Sequence[str], made: Sequence[Version]) -> Iterator[Html]:
    if topic.total_marks:
        yield tag("p", say("worksheet.in_all", marks=say_marks(topic.total_marks)))
    if len(made) > MOST_WORKED:
        yield tag("p", say("worksheet.first_worked"))
    for label, version in zip(labels, made, strict=True):
        rows = (
            [
                tag("b", number_of(topic, question), topic.label_of(name)),
                tag("b", exercise.shown(), look="sum"),
                marks_beside(topic.marks_of(name)),
                tag("div", *answered(exercise)),
            ]
            for question, parts in version.items()
            for name, exercise in parts.items()
        )
        yield tag("div", tag("h2", label), grid(rows), look="together answers")
    for label, version in zip(labels, made[:1] if len(made) > MOST_WORKED else made, strict=False):
        solutions = (piece for name in version for piece in _solution(topic, name, version[name]))
        title = tag("h1", say("worksheet.solutions", version=label))
        yield tag("div", title, *solutions, look="back" if len(made) > 1 else "solutions")


def number_of(topic: Topic, question: str) -> str:
    """The teacher's own, or else its place."""
    own = topic.file.recipes[question].question.number
    return str(own or list(topic.questions).index(question) + 1)


def _heading(topic: Topic, question: str, first: Exercise) -> Html:
    title = topic.idea_of(question)
    if not topic.file.recipes[question].question.number:
        title = say("lesson.title", number=number_of(topic, question), title=title)
    marks = (
        marks_beside(topic.marks_of(question))
        if topic.label_of(topic.questions[question][0])
        else ""
    )
    return Html(tag("h2", tag("span", title), marks, look="spread") + tag("div", first.stem))


def _question(topic: Topic, question: str, parts: dict[str, Exercise]) -> Iterator[Html]:
    """The stem stays on the page of the first part."""
    above = [
        as_html(topic.opening(question)),
        _heading(topic, question, next(iter(parts.values()))),
    ]
    for name, exercise in parts.items():
        height = min(LEAST_ROOM + ROOM_A_MARK * (topic.marks_of(name) or UNMARKED), MOST_ROOM)
        line = tag("span", say("worksheet.answer"), BLANK)
        room = Html(f'<div class="work" style="height:{round(height)}mm">{line}</div>')
        part = asked(topic, name, topic.label_of(name), exercise, room)
        yield tag("div", *above, *part, look="together")
        above = []


def _solution(topic: Topic, question: str, parts: dict[str, Exercise]) -> Iterator[Html]:
    above = [_heading(topic, question, next(iter(parts.values())))]
    for name, exercise in parts.items():
        sentence = next(asked(topic, name, topic.label_of(name), exercise, Html("")))
        yield tag("div", *above, sentence, worked(exercise), look="together")
        above = []
