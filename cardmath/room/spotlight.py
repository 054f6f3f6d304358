"""One question on the board with the class's answers, and the commonest mistakes.

Each student has numbers of their own. So two answers count as one only if they answer the same
problem, and the class as a whole is counted only by who was right and by which mistake was made.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardmath.activity.lesson.parts.practice import seed_of
from cardmath.classroom.answers import visible
from cardmath.classroom.course.experiment import unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise
from cardmath.classroom.student_work import Problem, StudentWork
from cardmath.language import LANGUAGES, language, say, speaking
from cardmath.present.own_text import direction_of
from cardmath.room.board_scenes import Answer, Answers, Bar, Example, QuestionBoard, View
from cardmath.room.problems import (
    exercise_at,
    for_the_board,
    translated,
    why_wrong,
    wording,
    words,
)
from cardmath.room.record import Spotlight

LONGEST_ON_A_TILE, LONGEST_IN_AN_EXAMPLE = 11, 40
MOST_MISTAKES = 5


class Try(NamedTuple):
    """A student's first answer. In a quiz it is their only one."""

    seed: int
    exercise: Exercise
    problem: Problem

    @property
    def typed(self) -> str:
        return self.problem.wrong[0][0] if self.problem.wrong else self.problem.right


class Made(NamedTuple):
    """A mistake in one exercise, with the first problem in which each student made it."""

    exercise: str
    mistake: str
    makers: dict[str, tuple[StudentWork, Problem]]

    def is_in(self, spotlight: Spotlight, topic: Topic) -> bool:
        name, mistake = spotlight.mistake
        return name == self.exercise and translated(topic, name, mistake) == self.mistake


def first_tries(
    topic: Topic, name: str, works: Iterable[StudentWork], shown: int | None
) -> list[Try]:
    """One for each student: at the problem that is on the board, or else at their first."""
    question, tries = topic.question_of(name), []
    for work in works:
        own = {seed_of(work, question, p.number): p for p in work.problems_of(name) if p.was_tried}
        seed = shown if shown in own else next(iter(own), None)
        if seed is not None and (exercise := exercise_at(topic, name, seed)):
            tries.append(Try(seed, exercise, own[seed]))
    return tries


def seed_after(tries: list[Try], shown: Exercise | None) -> int:
    """The next problem that somebody answered. The one with the most answers comes first."""
    seeds = {_version(each.exercise): each.seed for each in tries}
    counts = Counter(_version(each.exercise) for each in tries)
    versions = sorted(counts, key=lambda version: (-counts[version], version))
    at = versions.index(_version(shown)) if shown and _version(shown) in counts else -1
    return seeds[versions[(at + 1) % len(versions)]] if versions else 0


def question_board(
    topic: Topic, name: str, works: list[StudentWork], spotlight: Spotlight, is_sealed: bool
) -> QuestionBoard | None:
    """Until the key is revealed, nothing in it depends on who is right."""
    exercise = exercise_at(topic, name, spotlight.seed)
    if exercise is None:
        return None
    tries, extras = first_tries(topic, name, works, spotlight.seed), exercise.extras
    has: dict[View, object] = {
        "answers": True,
        "figure": extras.fill_in,
        "arguments": extras.arguments and not is_sealed,
    }
    views = [view for view in has if has[view]]
    view = spotlight.view if spotlight.view in views else "answers"
    is_revealed = spotlight.is_revealed and not is_sealed
    to_this = sum(_version(each.exercise) == _version(exercise) for each in tries)
    is_wall, is_vote = view == "answers" and not is_sealed, view == "arguments"
    note = "sealed" if is_sealed else "own_numbers" if is_wall and to_this < len(tries) else ""
    with speaking(topic.language):
        figure = extras.fill_in.picture() if extras.fill_in and view == "figure" else ""
    return {
        "kind": "question",
        "exercise": name,
        "title": topic.idea_of(name),
        "has_others": to_this < len(tries),
        "problem": wording(topic, exercise)
        + ([words(extras.choose, topic.language)] if is_vote else []),
        "key": unbroken(exercise.shown()) if is_revealed else None,
        "answered": say("room.answered", count=len(tries), all=len(works)),
        "note": note and say(f"room.question.{note}"),
        "view": view,
        "views": views,
        "is_sealed": is_sealed,
        "groups": _groups(topic, name, tries, exercise, is_revealed) if is_wall else [],
        "figure": figure and f'<div dir="{direction_of(topic.language)}">{figure}</div>',
        "arguments": [*_votes(topic, name, works, exercise, is_revealed)] if is_vote else [],
    }


def _version(exercise: Exercise) -> tuple[str, ...]:
    """What makes two problems one. A figure may hold numbers that the words do not."""
    figure = exercise.extras.fill_in
    blanks = [blank.shown for blank in figure.blanks] if figure else []
    return exercise.stem, exercise.question, str(exercise.answer), *blanks


def _groups(
    topic: Topic, name: str, tries: list[Try], shown: Exercise, is_revealed: bool
) -> list[Answers]:
    if not is_revealed:
        answers = _answers(tries, shown)
        return [
            {"label": say(f"room.question.{label}"), "verdict": "hidden", "answers": some}
            for label, is_to_this in (("to_this", True), ("to_others", False))
            if (some := [each for each in answers if each["is_to_this"] == is_to_this])
        ]
    right, other = say("room.question.right"), say("room.question.other")
    kinds: dict[str, list[Try]] = defaultdict(list)
    for each in tries:
        whys = (why_wrong(topic, name, each.exercise, *wrong) for wrong in each.problem.wrong)
        kinds[next(whys, right) or other].append(each)
    ranked = sorted(kinds, key=lambda kind: (kind != right, kind == other, -len(kinds[kind]), kind))
    return [
        {
            "label": f"{kind} · {len(kinds[kind])}",
            "verdict": "right" if kind == right else "wrong",
            "answers": _answers(kinds[kind], shown),
        }
        for kind in ranked
    ]


def _answers(tries: list[Try], shown: Exercise) -> list[Answer]:
    """Their order tells nothing of who gave them."""
    spellings = defaultdict(list)
    for each in tries:
        value, text = for_the_board(each.exercise, each.typed, LONGEST_ON_A_TILE)
        spellings[_version(each.exercise), value].append(text)
    answers: list[Answer] = [
        {"text": min(texts), "count": len(texts), "is_to_this": version == _version(shown)}
        for (version, _), texts in spellings.items()
    ]
    return sorted(answers, key=lambda a: (not a["is_to_this"], -a["count"], a["text"]))


def _votes(
    topic: Topic, name: str, works: list[StudentWork], shown: Exercise, is_revealed: bool
) -> Iterator[Bar]:
    """An argument is known by its place in the file, whatever its numbers and its language."""
    argued = ((w, p) for w in works for p in [p for p in w.problems_of(name) if p.argument][:1])
    votes = Counter(_place_chosen(topic, work, problem) for work, problem in argued)
    for place, (text, mistake) in zip(shown.extras.places, shown.extras.arguments, strict=True):
        is_sound = is_revealed and not mistake
        yield bar(text, votes[place], len(works), topic.language) | {"is_marked": is_sound}


def _place_chosen(topic: Topic, work: StudentWork, problem: Problem) -> int | None:
    """Work keeps an argument's words. If a lesson has been reworded, its mistake may still tell."""
    name, alike = problem.exercise, set[int]()
    seed = seed_of(work, topic.question_of(name), problem.number)
    for spoken in sorted(LANGUAGES, key=lambda each: each != language()):
        with speaking(spoken):
            exercise = exercise_at(topic, name, seed)
        if exercise is None:
            continue
        extras = exercise.extras
        for place, (text, mistake) in zip(extras.places, extras.arguments, strict=True):
            if visible(mistake) == problem.argument_mistake:
                if visible(text) == problem.argument:
                    return place
                alike.add(place)
    return alike.pop() if len(alike) == 1 else None


def bar(text: str, count: int, among: int, written_in: str | None = None) -> Bar:
    return {
        **words(text, written_in),
        "note": "",
        "count": say("room.students", count=count),
        "share": count / max(among, 1),
        "is_marked": False,
    }


def commonest(topic: Topic, works: dict[str, StudentWork], is_sealed: bool) -> list[Made]:
    """With `is_sealed`, it leaves out those in answers that can still be changed for marks."""
    found: dict[tuple[str, str], Made] = {}
    exercises = topic.exercises
    for student, work in works.items():
        for problem in work.problems:
            if problem.exercise in exercises and not (is_sealed and problem.worth):
                for mistake in problem.mistakes:
                    key = problem.exercise, translated(topic, problem.exercise, mistake)
                    found.setdefault(key, Made(*key, {})).makers.setdefault(
                        student, (work, problem)
                    )
    return sorted(found.values(), key=lambda made: -len(made.makers))[:MOST_MISTAKES]


def example_of(topic: Topic, made: Made, student: str = "") -> Example | None:
    """One student's problem, with the answer or the argument that shows the mistake."""
    work, problem = made.makers.get(student) or next(iter(made.makers.values()))
    name = made.exercise
    exercise = exercise_at(topic, name, seed_of(work, topic.question_of(name), problem.number))
    if exercise is None:
        return None
    asked = wording(topic, exercise)
    for typed, mistake in problem.wrong:
        if translated(topic, name, mistake) == made.mistake:
            _, text = for_the_board(exercise, typed, LONGEST_IN_AN_EXAMPLE)
            return {"problem": asked, "answer": words(unbroken(text))}
    texts = dict(zip(exercise.extras.places, exercise.extras.arguments, strict=True))
    place = _place_chosen(topic, work, problem)
    return {
        "problem": [*asked, words(exercise.extras.choose, topic.language)],
        "answer": words(problem.argument if place is None else texts[place].text, topic.language),
    }
