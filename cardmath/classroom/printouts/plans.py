"""A lesson's plan, on one page."""

import os
from collections import Counter
from collections.abc import Iterator

from cardmath.chance import Estimate
from cardmath.classroom.course import topic_of
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import name_of_mistake
from cardmath.classroom.printouts.pages import Printout, grid, tag
from cardmath.language import say, speaking
from cardmath.present import numerals

MINUTES = {"predict": 5, "play": 10, "pool": 10, "derive": 12, "exit": 8}
CLASS_SIZE, MOST_MISTAKES = 30, 4


def plan(lesson: int | str | os.PathLike[str] | Topic) -> Printout:
    """The timing, the mistakes to expect and the answers, for lesson 1 to 10 or a lesson file."""
    topic = topic_of(lesson)
    with speaking(topic.language):
        return Printout(say("plan.title", lesson=topic.title), ["".join(_parts(topic))])


def _parts(topic: Topic) -> Iterator[str]:
    standards = topic.text("standards") and say("plan.standards", standards=topic.text("standards"))
    subtitle = filter(None, [say("plan.length"), topic.text("idea"), standards])
    yield tag("h1", topic.title)
    yield tag("p", " · ".join(subtitle), look="fine")
    yield tag(
        "p", topic.text("situation"), tag("strong", topic.text("decision"), topic.text("ask"))
    )
    yield tag("h2", say("plan.timing"))
    yield grid(_timing(topic))
    replies = _mistakes(topic)
    if replies or topic.text("mistake"):
        items = (
            tag("li", tag("strong", f"{name_of_mistake(name)}."), "" if reply == name else reply)
            for name, reply in replies.items()
        )
        yield tag("h2", say("plan.mistakes"))
        yield tag("p", topic.text("mistake"))
        yield tag("ul", *items)
    yield tag("h2", say("plan.answers"))
    yield tag("p", topic.text("why"))
    if EXIT in topic.exercises:
        example = topic.exercise(EXIT, seed=0)
        yield tag("p", say("plan.example"), example.question, tag("b", tag("bdi", example.shown())))
    if topic.text("real_cards"):
        yield tag("h2", say("plan.real_cards" if topic.key else "plan.by_hand"))
        yield tag("p", topic.text("real_cards"))


def _timing(topic: Topic) -> Iterator[list[object]]:
    trials = topic.budget * CLASS_SIZE
    pooled = Estimate.of_chance(float(topic.chance()), trials)
    facts = {
        "budget": topic.budget,
        "students": CLASS_SIZE,
        "trials": f"{trials:,}",
        "reach": numerals.decimal(50 * (pooled.high - pooled.low), 1),
        "teach": topic.text("teach"),
    }
    start = 0
    for phase, minutes in MINUTES.items():
        span = tag("b", tag("span", f"{start}–{start + minutes}", look="sum"))
        words = say(f"plan.{phase}", **facts)
        if phase == "exit" and any(map(topic.is_exam_style, topic.exercises)):
            words += " " + say("plan.exams")
        yield [span, tag("b", say(f"lesson.phase.{phase}")), words]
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
