"""A lesson's plan, on one page."""

import os
from collections import Counter
from collections.abc import Iterator

from cardmath.classroom.course import topic_of
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import name_of_mistake, say_marks
from cardmath.classroom.printouts.pages import Printout, grid, tag
from cardmath.classroom.results.measures import measure_of
from cardmath.language import say, speaking
from cardmath.present import markup, numerals

MINUTES = {"predict": 5, "play": 10, "pool": 10, "derive": 12, "exit": 8}
ABOUT_PREDICTIONS = ("predict", "pool", "exit")
CLASS_SIZE, MOST_MISTAKES = 30, 4


def plan(lesson: int | str | os.PathLike[str] | Topic) -> Printout:
    """The timing, the mistakes to expect and the answers, for lesson 1 to 10 or a lesson file."""
    topic = topic_of(lesson)
    with speaking(topic.language):
        parts = _quiz(topic) if topic.is_quiz else _parts(topic)
        return Printout(say("plan.title", lesson=topic.title), ["".join(parts)], topic.pictures)


def the_answer(topic: Topic) -> str:
    return topic.text("why") or say("plan.exact", answer=topic.shown_answer())


def _heading(topic: Topic, kind: str) -> Iterator[str]:
    standards = topic.text("standards") and say("plan.standards", standards=topic.text("standards"))
    yield tag("h1", topic.title)
    subtitle = markup.joined(" · ", filter(None, [kind, topic.text("idea"), standards]))
    yield tag("p", subtitle, look="fine")


def _quiz(topic: Topic) -> Iterator[str]:
    marks = topic.total_marks
    yield from _heading(topic, say("plan.quiz", marks=say_marks(marks)) if marks else "")
    yield tag("p", say("plan.giving_marked" if marks else "plan.giving"), topic.text("teach"))
    yield from _expected(topic)


def _parts(topic: Topic) -> Iterator[str]:
    yield from _heading(topic, say("plan.length"))
    yield tag(
        "p", topic.text("situation"), tag("strong", topic.text("decision"), topic.text("ask"))
    )
    yield tag("h2", say("plan.timing"))
    yield grid(_timing(topic))
    yield from _expected(topic)
    yield tag("h2", say("plan.answers"))
    yield tag("p", the_answer(topic))
    for name in topic.questions.get(EXIT, [])[:1]:
        example = topic.exercise(name, seed=0)
        answer = tag("b", tag("bdi", example.shown()))
        yield tag("p", say("plan.example"), example.stem, example.question, answer)
    if topic.text("real_cards"):
        yield tag("h2", say("plan.real_cards" if topic.key else "plan.by_hand"))
        yield tag("p", topic.text("real_cards"))


def _expected(topic: Topic) -> Iterator[str]:
    replies = _mistakes(topic)
    if replies or topic.text("mistake"):
        items = (
            tag("li", tag("strong", f"{name_of_mistake(name)}."), "" if reply == name else reply)
            for name, reply in replies.items()
        )
        yield tag("h2", say("plan.mistakes"))
        yield tag("p", topic.text("mistake"))
        yield tag("ul", *items)


def _timing(topic: Topic) -> Iterator[list[object]]:
    trials = topic.budget * CLASS_SIZE
    pooled = measure_of(topic).estimate(topic.exact() * trials, trials)
    reach = (pooled.high - pooled.low) / 2
    points = say("plan.points", reach=numerals.decimal(100 * reach, 1))
    facts = {
        "budget": topic.budget,
        "students": CLASS_SIZE,
        "trials": f"{trials:,}",
        "reach": numerals.significant(reach, 2) if topic.is_mean else points,
        "teach": topic.text("teach"),
    }
    start = 0
    for phase, minutes in MINUTES.items():
        span = tag("b", tag("span", f"{start}–{start + minutes}", look="sum"))
        is_changed = phase in ABOUT_PREDICTIONS and not topic.has_prediction
        words = markup.said(f"plan.{'unpredicted.' if is_changed else ''}{phase}", **facts)
        if phase == "exit" and any(map(topic.is_exam_style, topic.exercises)):
            words += " " + say("plan.exams")
        name = say("marking.start" if is_changed and not start else f"lesson.phase.{phase}")
        yield [span, tag("b", name), tag("div", words)]
        start += minutes


def _mistakes(topic: Topic) -> dict[str, str]:
    """Those that the most exercises can show, the exit question's first, each with its reply."""
    names = list(reversed(topic.exercises))
    names.sort(key=topic.is_exam_style)
    exercises = [topic.exercise(name, seed=0) for name in names]
    counts = Counter(name for each in exercises for name in each.mistakes if name != "complement")
    return {
        name: next(each.reply_to(name) for each in exercises if name in each.mistakes)
        for name, _ in counts.most_common(MOST_MISTAKES)
    }
