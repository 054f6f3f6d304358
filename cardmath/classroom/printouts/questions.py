"""A question on paper, as it is asked and as its key answers it."""

from collections.abc import Iterator
from fractions import Fraction

from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise, name_of_mistake, say_marks
from cardmath.classroom.lesson_file.faults import Fault
from cardmath.classroom.lesson_file.mathematics import typeset
from cardmath.classroom.printouts.pages import tag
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


def answered(exercise: Exercise) -> Iterator[Html]:
    """What a key says beside the answer: the last line of working, and the mistakes to look for."""
    working = [line.arithmetic for line in exercise.lines if line.arithmetic]
    yield from (
        tag("div", tag("span", last.replace("-", "−"), look="sum")) for last in working[-1:]
    )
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


def worked(exercise: Exercise) -> Html:
    from cardmath.present.worked.notation import LATEX, TEXT  # these load sympy
    from cardmath.present.worked.steps import as_html

    steps = exercise.explain()
    pieces, plain = (as_html(steps, each, "\0{}\0").split("\0") for each in (LATEX, TEXT))
    for at in range(1, len(pieces), 2):
        try:
            pieces[at] = typeset(rf"\displaystyle {pieces[at]}", False)[1]
        except Fault:  # a formula may be longer than any that a teacher can typeset
            pieces[at] = tag("span", plain[at], look="sum")
    return tag("div", Html("".join(pieces)), look="steps")
