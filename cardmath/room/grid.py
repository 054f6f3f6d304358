"""The teacher's grid of students by steps: what each cell shows, and what it opens."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from cardmath.activity.lesson.parts.marked import out_of
from cardmath.activity.lesson.parts.practice import seed_of
from cardmath.classroom.course.experiment import unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.measures import measure_of
from cardmath.classroom.student_work import STEPS, Problem, StudentWork
from cardmath.language import say
from cardmath.present import numerals
from cardmath.room.console_scenes import Fact, Mark, Sheet
from cardmath.room.desk import Standing
from cardmath.room.problems import exercise_at, why_wrong, wording, words

MOST_PROBLEMS = 6  # of one exercise in an open cell: the first, and the latest


class Grid:
    """Its rows are drawn four times a second, so it looks the lesson up only once."""

    def __init__(self, topic: Topic, steps: Sequence[str]) -> None:
        self._steps, self._questions = steps, topic.questions
        self._budget = topic.budget if topic.has_experiment else 0
        self._best = topic.best if topic.has_prediction else None

    def marks(self, standing: Standing) -> list[Mark]:
        work, stuck = standing.work, set(standing.stuck_on())

        def mark(step: str, is_done: bool) -> Mark:
            if names := self._questions.get(step):
                return "stuck" if stuck & {*names} else _mark([*map(work.problems_of, names)])
            if step == "decide" and len(work.choices) > 1:
                return "right" if work.choices[1] == self._best else "wrong"
            if step == "play" and work.trials:
                return "done" if work.trials >= self._budget else "begun"
            return "done" if is_done else "begun" if step in standing.begun else "none"

        return list(map(mark, self._steps, standing.done))

    def earned(self, work: StudentWork) -> list[str]:
        """Each step's marks. It is empty until one of its parts has an answer."""
        marked = work.marked()

        def earned(step: str) -> str:
            parts = (marked.get(name) for name in self._questions.get(step, ()))
            each = [part.earned for part in parts if part and part.was_tried]
            return numerals.decimal(sum(each, Fraction(0))) if each else ""

        return list(map(earned, self._steps)) if marked else []


def _mark(parts: list[list[Problem]]) -> Mark:
    """`parts` has each part's problems. Practice with new numbers never takes a tick away."""
    tried = [[problem for problem in own if problem.was_tried] for own in parts]
    solved = [any(problem.right for problem in own) for own in tried if own]
    if not all(solved):
        return "partly" if any(solved) else "wrong"
    if all(tried):
        return "right" if all(own[0].is_unaided for own in tried) else "helped"
    return "begun" if any(problem.has_work for own in parts for problem in own) else "none"


def sheets_of(topic: Topic, step: str, work: StudentWork) -> list[Sheet]:
    """A student's own problems at a step, with their tries. The latest numbers come first."""
    if step not in topic.questions:
        facts = list(_outside_questions(topic, step, work))
        return [{"title": "", "problem": [], "facts": facts}] if facts else []
    problems: list[Problem] = []
    for name in topic.questions[step]:
        own = work.problems_of(name)
        problems += own[:1] + own[1:][1 - MOST_PROBLEMS :]
    problems.sort(key=lambda problem: -problem.number)
    return [sheet for problem in problems for sheet in _sheet(topic, step, work, problem)]


def fact(name: str, value: str, look: Literal["plain", "right", "wrong"] = "plain") -> Fact:
    return {"label": say(f"room.fact.{name}"), "value": words(value), "look": look}


def _outside_questions(topic: Topic, step: str, work: StudentWork) -> Iterator[Fact]:
    if step == "play" and work.trials:
        estimate = measure_of(topic).estimate(work.score, work.trials)
        yield fact("trials", f"{work.trials:,}")
        yield fact("estimate", unbroken(measure_of(topic).write(estimate.value)))
    if step == "predict" and work.prediction is not None:
        yield fact("prediction", unbroken(measure_of(topic).write(work.prediction)))
    if step in ("predict", "decide") and topic.has_prediction:
        options = dict(enumerate(topic.choices()))
        for name, choice in zip(("first_choice", "second_choice"), work.choices, strict=False):
            yield fact(name, options.get(choice, ""), "right" if choice == topic.best else "wrong")


def _sheet(topic: Topic, step: str, work: StudentWork, problem: Problem) -> Iterator[Sheet]:
    name = problem.exercise
    exercise = exercise_at(topic, name, seed_of(work, step, problem.number))
    if exercise is None:
        return
    facts: list[Fact] = []
    for typed, mistake in problem.wrong:
        label = why_wrong(topic, name, exercise, typed, mistake) or say("room.fact.wrong")
        facts.append({"label": label, "value": words(typed), "look": "wrong"})
    if problem.help:
        facts.append(fact("help", say(f"room.fact.{'steps' if problem.help == STEPS else 'hint'}")))
    if problem.right:
        facts.append(fact("right", problem.right, "right"))
    facts.append(fact("key", unbroken(exercise.shown())))
    if problem.worth:
        facts.append(fact("marks", out_of(problem.earned, problem.worth)))
    if problem.fillings:
        counts = ", ".join(map(str, problem.fillings))
        facts.append(fact("blanks", counts, "right" if problem.is_filled_in else "wrong"))
    if problem.argument:
        look: Literal["right", "wrong"] = "wrong" if problem.argument_mistake else "right"
        facts.append(fact("argument", problem.argument, look))
    if problem.reason:
        facts.append(fact("reason", problem.reason))
    repeats_stem = bool(exercise.stem) and name != topic.questions[step][0]
    again = say("room.fact.again", number=problem.number + 1) if problem.number else ""
    yield {
        "title": f"{topic.label_of(name)} {again}".strip(),
        "problem": wording(topic, exercise)[repeats_stem:],
        "facts": facts,
        "exercise": name,
        "number": problem.number,
    }
