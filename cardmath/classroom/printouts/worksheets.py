"""Worksheets in many versions, each with its own numbers, and their key."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardmath.arguments import whole
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import Exercise, name_of_mistake
from cardmath.classroom.printouts.pages import Printout, grid, tag
from cardmath.language import say, speaking
from cardmath.play.shuffle import derive
from cardmath.present.markup import Html

MOST_VERSIONS, MOST_SEED, BOXES, REDRAWS = 200, 10**9, 20, 20
BLANK = tag("span", look="blank")

Version = dict[str, Exercise]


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
    sheets = (_sheet(topic, *each) for each in zip(labels, made, strict=True))
    title = say("worksheet.key", lesson=topic.title)
    key = [tag("h1", title), tag("p", topic.text("why")), *map(_key, labels, made)]
    return Worksheets(Printout(topic.title, sheets), Printout(title, ["".join(key)]))


def _versions(topic: Topic, count: int, seed: int) -> Iterator[Version]:
    """No exercise has the answer that it had in the few versions before, if that can be helped."""
    made: list[Version] = []
    for number in range(count):
        made.append({})
        for place, name in enumerate(sorted(topic.exercises, key=topic.is_exam_style)):
            stream = derive(derive(derive(seed, topic.number), number), place)
            recent = {version[name].answer for version in made[-4:-1]}
            for attempt in range(REDRAWS):
                made[-1][name] = topic.exercise(name, derive(stream, attempt))
                if made[-1][name].answer not in recent:
                    break
        yield made[-1]


def _sheet(topic: Topic, label: str, version: Version) -> str:
    choices = (tag("span", f"☐ {choice}") for choice in topic.choices())
    tally = (
        tag("span", say(f"worksheet.{name}"), BLANK) for name in ("trials", "successes", "share")
    )
    name_line = tag("span", say("worksheet.name"), BLANK, BLANK)
    top = tag("div", name_line, tag("span", label, look="fine"), look="spread")
    parts: list[str] = [
        top,
        tag("h1", topic.title),
        tag("h2", say("lesson.phase.predict")),
        tag("p", topic.text("situation"), tag("strong", topic.text("decision"))),
        tag("p", *choices, look="choices"),
        tag("p", topic.text("ask"), say("worksheet.prediction"), BLANK),
        tag("h2", say("lesson.phase.play")),
        tag("p", topic.text("real_cards"), say("worksheet.mark")),
        tag("div", *[tag("i")] * BOXES, look="boxes"),
        tag("div", *tally, look="spread"),
        tag("h2", say("lesson.phase.derive")),
    ]
    first_exam = next(filter(topic.is_exam_style, version), None)
    for number, (name, exercise) in enumerate(version.items(), 1):
        if name == EXIT:
            parts.append(tag("h2", say("lesson.phase.exit")))
        if name == first_exam:  # on the back of the sheet
            parts.append(tag("div", top, tag("h2", say("worksheet.exams")), look="back"))
        parts.append(tag("div", *_asked(number, exercise), look="together"))
    return "".join(parts)


def _asked(number: int, exercise: Exercise) -> Iterator[Html]:
    extras = exercise.extras
    yield tag("p", tag("b", f"{number}."), exercise.question)
    if figure := extras.fill_in:
        blanks = (tag("div", blank.label, BLANK) for blank in figure.blanks)
        beside = tag("div", say(f"exercise.fill_{figure.kind}"), tag("div", *blanks, look="blanks"))
        yield tag("div", tag("div", figure.picture()), beside, look="figure")
    yield tag("div", look="room short" if figure else "room")
    if extras.arguments:
        yield tag("p", extras.choose)
        yield from (tag("p", f"☐ {argument.text}") for argument in extras.arguments)
    if extras.explain:
        yield tag("p", extras.explain)
        yield tag("div", look="rule")


def _key(label: str, version: Version) -> Html:
    rows: list[Sequence[object]] = []
    for number, exercise in enumerate(version.values(), 1):
        working = next(line.arithmetic for line in reversed(exercise.lines) if line.arithmetic)
        wrong = (
            tag("span", f"{name_of_mistake(name)}:", tag("b", exercise.shown(value), look="sum"))
            for name, value in exercise.mistakes.items()
        )
        how = tag("div", tag("span", working.replace("-", "−"), look="sum"))
        answer = tag("b", exercise.shown(), look="sum")
        mistakes = tag("div", *wrong, look="fine wrong")
        rows.append([number, answer, tag("div", how, mistakes, *_follow_ups(exercise))])
    return tag("div", tag("h2", label), grid(rows), look="together")


def _follow_ups(exercise: Exercise) -> Iterator[Html]:
    extras = exercise.extras
    if extras.fill_in:
        blanks = (tag("span", b.label, tag("bdi", b.shown)) for b in extras.fill_in.blanks)
        yield tag("div", *blanks, look="fine wrong")
    sound = (argument.text for argument in extras.arguments if not argument.mistake)
    yield from (tag("div", f"☑ {text}", look="fine") for text in sound)
