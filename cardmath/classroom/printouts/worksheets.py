"""Worksheets in many versions, each with its own numbers, and their key."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardmath.arguments import whole
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.printouts.pages import Printout, tag
from cardmath.classroom.printouts.plans import the_answer
from cardmath.classroom.printouts.questions import BLANK, Version, answer_table, asked
from cardmath.classroom.printouts.quizzes import quiz_key, quiz_sheet
from cardmath.language import say, speaking
from cardmath.play.shuffle import derive
from cardmath.present.markup import Html

MOST_VERSIONS, MOST_SEED, BOXES, REDRAWS = 200, 10**9, 20, 20


class Worksheets(NamedTuple):
    sheets: Printout
    key: Printout


def worksheet(
    lesson: int | str | os.PathLike[str] | Topic, versions: int = 1, seed: int = 1
) -> Worksheets:
    """A sheet for each version, and their key. Another `seed` gives other numbers."""
    topic, seed = topic_of(lesson), whole("seed", seed, 0, MOST_SEED)
    count = whole("versions", versions, 1, MOST_VERSIONS)
    with speaking(topic.language):
        return _printed(topic, list(_versions(topic, count, seed)), seed)


def _printed(topic: Topic, made: Sequence[Version], seed: int) -> Worksheets:
    labels = [say("worksheet.version", number=n, seed=seed) for n in range(1, len(made) + 1)]
    sheet = quiz_sheet if topic.is_quiz else _sheet
    sheets = (sheet(topic, *each) for each in zip(labels, made, strict=True))
    title = say("worksheet.key", lesson=topic.title)
    answers = (quiz_key if topic.is_quiz else _key)(topic, labels, made)
    key = Printout(title, ["".join([tag("h1", title), *answers])], topic.pictures)
    return Worksheets(Printout(topic.title, sheets, topic.pictures), key)


def _versions(topic: Topic, count: int, seed: int) -> Iterator[Version]:
    """No question has the answer that it had in the few versions before, if that can be helped."""
    questions = topic.questions
    order = list(questions) if topic.is_quiz else sorted(questions, key=topic.is_exam_style)
    made: list[Version] = []
    for number in range(count):
        made.append({})
        for place, question in enumerate(order):
            names = questions[question]
            stream = derive(derive(derive(seed, topic.number), number), place)
            recent = {version[question][names[0]].answer for version in made[-4:-1]}
            for attempt in range(REDRAWS):
                first = topic.exercise(names[0], derive(stream, attempt))
                if first.answer not in recent:
                    break
            made[-1][question] = dict(zip(names, first.parts or [first], strict=True))
        yield made[-1]


def _sheet(topic: Topic, label: str, version: Version) -> Html:
    name_line = tag("span", say("worksheet.name"), BLANK, BLANK)
    top = tag("div", name_line, tag("span", label, look="fine"), look="spread")
    parts = [top, tag("h1", topic.title), *_prediction(topic), *_trials(topic)]
    parts.append(tag("h2", say("lesson.phase.derive")))
    first_exam = next(filter(topic.is_exam_style, version), None)
    for number, question in enumerate(version, 1):
        if question == EXIT:
            parts.append(tag("h2", say("lesson.phase.exit")))
        if question == first_exam:  # on the back of the sheet
            parts.append(tag("div", top, tag("h2", say("worksheet.exams")), look="back"))
        for place, (name, exercise) in enumerate(version[question].items()):
            letter, heading = topic.label_of(name), f"{number}."
            stem = [tag("p", tag("b", heading), exercise.stem)] if letter and not place else []
            room = tag("div", look="room short" if exercise.extras.fill_in else "room")
            part = asked(topic, name, letter or heading, exercise, room)
            parts.append(tag("div", *stem, *part, look="together"))
    return Html("".join(parts))


def _prediction(topic: Topic) -> Iterator[Html]:
    if not topic.has_prediction:
        yield as_html(topic.opening("predict"))
        return
    choices = (tag("span", "☐", choice) for choice in topic.choices())
    yield tag("h2", say("lesson.phase.predict"))
    # The question may lean on a teacher's table or picture, but never on the course's prose.
    yield as_html("" if topic.number else topic.opening("predict"))
    yield tag("p", topic.text("situation"), tag("strong", topic.text("decision")))
    yield tag("p", *choices, look="choices")
    yield tag("p", topic.text("ask"), say("worksheet.prediction"), BLANK)


def _trials(topic: Topic) -> Iterator[Html]:
    names = ("trials", "total", "mean") if topic.is_mean else ("trials", "successes", "share")
    how = say("worksheet.write" if topic.is_mean else "worksheet.mark")
    yield tag("h2", say("lesson.phase.play"))
    yield as_html("" if topic.number else topic.opening("play"))
    yield tag("p", *([] if topic.has_prediction else topic.said()), topic.text("real_cards"), how)
    yield tag("div", *(tag("i") for _ in range(BOXES)), look="boxes")
    yield tag("div", *(tag("span", say(f"worksheet.{n}"), BLANK) for n in names), look="spread")


def _key(topic: Topic, labels: Sequence[str], made: Sequence[Version]) -> Iterator[Html]:
    yield tag("p", the_answer(topic))
    for label, version in zip(labels, made, strict=True):
        yield answer_table(topic, label, version, range(1, len(version) + 1))
