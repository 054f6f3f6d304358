"""A quiz on paper: a sheet for each version, and a key with the marks and the steps."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise, say_marks
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.printouts.pages import tag
from cardmath.classroom.printouts.questions import BLANK, Version, answer_table, asked, marks_beside
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.markup import Html

MOST_WORKED = 4  # of more versions than this, only the first has its steps in the key
LEAST_ROOM_MM, ROOM_A_MARK_MM, MOST_ROOM_MM = 16, 6, 80
USUAL_MARKS = 3  # a part with no marks gets as much room as one with these


def quiz_sheet(topic: Topic, label: str, version: Version) -> Html:
    marks = topic.total_marks
    lines = (tag("span", say(f"worksheet.{name}"), BLANK) for name in ("class", "date"))
    score = tag("span", BLANK, say("worksheet.score", marks=numerals.decimal(marks)), look="score")
    return _on_every_page(
        [tag("span", say("worksheet.name"), BLANK), tag("span", label, look="fine")],
        tag("h1", topic.title),
        tag("div", *lines, score if marks else "", look="who"),
        as_html(topic.opening("predict")),
        *(_question(topic, name, parts) for name, parts in version.items()),
        as_html(topic.opening("decide")),
    )


def quiz_key(topic: Topic, labels: Sequence[str], made: Sequence[Version]) -> Iterator[Html]:
    versions = list(zip(labels, made, strict=True))
    numbers = [number_of(topic, question) for question in topic.questions]
    if topic.total_marks:
        yield tag("p", say("worksheet.in_all", marks=say_marks(topic.total_marks)))
    yield from (answer_table(topic, label, version, numbers) for label, version in versions)
    if len(versions) > MOST_WORKED:
        yield tag("p", say("worksheet.first_worked"))
        del versions[1:]
    for label, version in versions:
        solutions = (_question(topic, *each, is_solved=True) for each in version.items())
        title = tag("h1", say("worksheet.solutions", version=label))
        yield tag("div", _on_every_page([title], *solutions), look="back")


def number_of(topic: Topic, question: str) -> str:
    """The number that the teacher gave it, or else its place in the file."""
    own = topic.file.recipes[question].question.number
    return str(own or list(topic.questions).index(question) + 1)


def _on_every_page(header: Sequence[Html], *content: str) -> Html:
    """The header is repeated above the content on each page that it runs to."""
    top = tag("header", tag("div", *header, look="spread"))
    return tag("div", top, tag("div", *content), look="quiz")


def _question(
    topic: Topic, question: str, parts: dict[str, Exercise], is_solved: bool = False
) -> Html:
    """Under each part is room to work, or in a key its steps."""
    title = topic.idea_of(question)
    if not topic.file.recipes[question].question.number:
        title = say("lesson.title", number=number_of(topic, question), title=title)
    marks = "" if question in parts else marks_beside(topic.marks_of(question))
    above = [
        "" if is_solved else as_html(topic.opening(question)),
        tag("h2", tag("span", title), marks, look="spread"),
        tag("div", next(iter(parts.values())).stem),
    ]
    blocks = []
    for name, exercise in parts.items():
        part = [*asked(topic, name, topic.label_of(name), exercise, _room(topic.marks_of(name)))]
        if is_solved:
            part[1:] = [_steps(exercise)]
        blocks.append(tag("div", *above, *part, look="together"))
        above = []  # the stem stays on the page of the first part
    return tag("div", *blocks)


def _room(marks: Fraction) -> Html:
    height = min(LEAST_ROOM_MM + ROOM_A_MARK_MM * (marks or USUAL_MARKS), MOST_ROOM_MM)
    line = tag("span", say("worksheet.answer"), BLANK)
    return Html(f'<div class="work" style="height:{round(height)}mm">{line}</div>')


def _steps(exercise: Exercise) -> Html:
    from cardmath.present.worked.steps import on_a_sheet  # loads sympy

    return tag("div", Html(on_a_sheet(exercise.explain())), look="steps")
