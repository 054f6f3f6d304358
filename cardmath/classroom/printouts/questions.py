"""A question on paper, as it is asked and as its key answers it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise, name_of_mistake, say_marks
from cardmath.classroom.printouts.pages import grid, tag
from cardmath.language import say
from cardmath.present.markup import Html

BLANK = tag("span", look="blank")

Version = dict[str, dict[str, Exercise]]  # each question's parts, by name


def marks_beside(marks: Fraction) -> Html:
    return tag("span", f"[{say_marks(marks)}]", look="marks") if marks else Html("")


def asked(topic: Topic, name: str, label: str, exercise: Exercise, room: Html) -> Iterator[Html]:
    """One part, with `room` to work in."""
    extras, precision = exercise.extras, exercise.precision
    pieces = label and tag("b", label), exercise.question, precision and tag("em", precision)
    words, marks = tag("p", *filter(None, pieces)), marks_beside(topic.marks_of(name))
    yield tag("div", words, marks, look="asked") if marks else words
    if figure := extras.fill_in:
        blanks = (tag("div", blank.label, BLANK) for blank in figure.blanks)
        beside = tag("div", say(f"exercise.fill_{figure.kind}"), tag("div", *blanks, look="blanks"))
        yield tag("div", tag("div", figure.picture()), beside, look="figure")
    yield room
    if extras.arguments:
        yield tag("p", extras.choose)
        yield from (tag("p", "☐", argument.text) for argument in extras.arguments)
    if extras.explain:
        yield tag("p", extras.explain)
        yield tag("div", look="rule")


def answer_table(topic: Topic, label: str, version: Version, numbers: Iterable[object]) -> Html:
    """A key's table for one version. `numbers` are what its sheet calls the questions."""
    rows = (
        [
            f"{number}{topic.label_of(name)}",
            tag("b", exercise.shown(), look="sum"),
            tag("div", marks_beside(topic.marks_of(name)), *_beside_the_answer(exercise)),
        ]
        for number, parts in zip(numbers, version.values(), strict=False)
        for name, exercise in parts.items()
    )
    return tag("div", tag("h2", label), grid(rows), look="together answers")


def _beside_the_answer(exercise: Exercise) -> Iterator[Html]:
    """The last line of working, the mistakes to look for, the blanks and the sound argument."""
    if working := [line.arithmetic for line in exercise.lines if line.arithmetic]:
        yield tag("div", tag("span", working[-1].replace("-", "−"), look="sum"))
    wrong = (
        tag("span", f"{name_of_mistake(name)}:", tag("b", exercise.shown(value), look="sum"))
        for name, value in exercise.mistakes.items()
    )
    yield tag("div", *wrong, look="fine wrong")
    extras = exercise.extras
    if extras.fill_in:
        blanks = (tag("span", b.label, tag("bdi", b.shown)) for b in extras.fill_in.blanks)
        yield tag("div", *blanks, look="fine wrong")
    sound = (argument.text for argument in extras.arguments if not argument.mistake)
    yield from (tag("div", "☑", text, look="fine") for text in sound)
