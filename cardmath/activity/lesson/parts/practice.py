"""One exercise. A wrong answer is told its mistake, then gets the hint, and then the steps."""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field, FormScene
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap
from cardmath.activity.lesson.parts.explanations import steps_block
from cardmath.activity.lesson.parts.follow_ups import FollowUps
from cardmath.activity.lesson.progress import EXERCISES, Progress
from cardmath.activity.messages import Press
from cardmath.classroom.answers import visible
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import Exercise, Maker, Reply, about_mistake, drawn, say_marks
from cardmath.classroom.student_work import HINT, STEPS, Problem, StudentWork
from cardmath.errors import AnswerError
from cardmath.language import language, quoted, say, speaking
from cardmath.play.shuffle import derive
from cardmath.present.own_text import as_written, language_of

TRIES_BEFORE = {HINT: 2, STEPS: 3}


class Practice(FollowUps):
    """The work is filed under `idea`. With no `topic`, the exercise is a teacher's own."""

    DRAFTS: ClassVar[Mapping[str, int]] = {"answer": LONGEST_ANSWER, **FollowUps.DRAFTS}

    def __init__(
        self, progress: Progress, name: str, idea: str, make: Maker, topic: Topic | None = None
    ) -> None:
        super().__init__(progress)
        self.name, self._idea, self._topic = name, idea, topic
        self._question = topic.question_of(idea) if topic else idea
        self._is_exit = topic is not None and self._question == EXIT  # it has one set of numbers
        self.siblings: Sequence[Practice] = [self]  # all the parts of its question
        self._drawn = lru_cache(maxsize=1)(lambda _language, seed: drawn(make, seed))
        self._worked = lru_cache(maxsize=1)(self._steps_of)

    @property
    def box(self) -> str:
        return self._question if self._topic else self.name

    @property
    def problem(self) -> Problem:
        return self.progress.work.problems_of(self._idea)[-1]

    def exercise(self) -> Exercise:
        seed = seed_of(self.progress.work, self._question, self.problem.number)
        return self._drawn(language(), seed)

    def written_in(self) -> str | None:
        return self._topic.language if self._topic else super().written_in()

    def title(self) -> str:
        if self._topic is None:
            return as_written(self._idea, language_of(self._idea))
        return title_of(self._topic, self._idea)

    def form(self, with_prose: bool = True) -> FormScene:
        """A part is titled with only its letter, since its question's title is above it."""
        scene, topic = super().form(with_prose), self._topic
        if topic and (label := topic.label_of(self._idea)):
            scene["title"] = _with_marks(self.own(label), topic, self._idea)
        return scene

    def prose(self) -> Blocks:
        return self.opening(self._topic, self.name) if self._topic else []

    def stamp(self) -> str:
        return f"{super().stamp()} {self.problem.number}"

    def is_locked(self) -> bool:
        return self._topic is not None and self.progress.must_predict

    def asked(self) -> Blocks:
        exercise = self.exercise()
        return [
            forms.text(self.own(exercise.question), "question"),
            forms.text(str(exercise.precision or ""), "precision"),
        ]

    def answer_field(self, start: str) -> Field:
        exercise = self.exercise()
        usual = "marking.answer" if exercise.precision else "lesson.answer"
        label = say("marking.answer_yes_or_no" if exercise.is_yes_or_no else usual)
        return self.draft("sum", "answer", label, start, "check")

    def fixed_answer(self) -> Field:
        field = self.answer_field("")
        return field | {"value": self.problem.answer, "is_fixed": True, "is_draft": False}

    def worked(self) -> Blocks:
        return self.when_downloaded(lambda: [self._worked(self.exercise())])

    def blocks(self) -> Blocks:
        problem, exercise = self.problem, self.exercise()
        marked = problem.answer
        checked = marked if problem.is_closed else self.noted_text("checked", marked)
        reply = self._reply_to(checked) if checked or self.noted("checks") else None
        answer = self.fixed_answer() if problem.is_closed else self.answer_field(checked)
        shows_steps = problem.help == STEPS or (problem.right and self.noted("opened"))
        words, verdict = ("", "") if reply is None else (self.words_of(reply), reply.verdict)
        if verdict and answer["value"] == checked:
            answer["verdict"] = verdict
        return [
            *self.asked(),
            *self.figure(),
            forms.row(answer, *self._buttons(bool(shows_steps))),
            forms.reply(words, verdict, self.noted("checks")),
            forms.text(self.own(exercise.hint), "hint") if problem.help >= HINT else None,
            *self._warning(),
            *(self.worked() if shows_steps else []),
            *self.argument(),
            *self.reason(),
        ]

    def gaps(self) -> list[Gap]:
        problem, problems = self.problem, self.progress.work.problems_of(self._idea)
        checked = self.noted_text("checked")
        typed, gaps = self.noted_text("answer", checked), []
        is_kept = visible(typed) in ["", *(text for text, _ in problem.wrong)]
        if not (is_kept or problem.is_closed):
            state, press = ("unmarked", "") if typed == checked else ("unchecked", "check")
            words = say(f"lesson.gap.{state}", typed=quoted(visible(typed)))
            gaps.append(Gap(words, True, press, {"answer": typed}))
        is_begun = bool(gaps) or any(each.was_tried for each in problems)
        if not is_begun:
            gaps.append(Gap(say("lesson.gap.unanswered")))
        with suppress(Exception):  # a teacher's own exercise must not take Hand in down with it
            gaps += (gap for gap in self.follow_up_gaps(problems) if is_begun or gap.is_typed)
        return gaps

    def _reply_to(self, checked: str) -> Reply:
        """A stored mark stands, even if another release's rules gave it."""
        exercise = self.exercise()
        if self.problem.right:
            return Reply("right", say("exercise.right", answer=exercise.shown()))
        reply = exercise.check(checked)
        return Reply("", "") if reply else reply

    def words_of(self, reply: Reply) -> str:
        """A built-in mistake is told in the page's language, and any other in the exercise's."""
        mistake = reply.mistake
        is_own = mistake and (reply.message == mistake or reply.message != about_mistake(mistake))
        return self.own(reply.message) if is_own else reply.message

    def _steps_of(self, exercise: Exercise) -> Block | None:
        with speaking(self.written_in()):
            return steps_block(exercise.explain())

    def _buttons(self, shows_steps: bool) -> Blocks:
        problem = self.problem
        help_ = say("lesson.show_steps" if problem.help or problem.right else "lesson.hint")
        check = forms.button(say("lesson.check"), "check", is_main=True)
        again = forms.button(say("lesson.new_numbers"), "again", is_main=True)
        offers_help = problem.was_tried and not shows_steps and not self.noted("asking")
        return [
            None if problem.is_closed else check,
            forms.button(help_, "help", level=problem.help + 1) if offers_help else None,
            again if self is self.siblings[-1] and self._may_go_on() else None,
        ]

    def _may_go_on(self) -> bool:
        return not self._is_exit and all(part.problem.is_closed for part in self.siblings)

    def _warning(self) -> Blocks:
        """The steps end the exit question for good, so they never come as a surprise."""
        if not self._is_exit or self.problem.is_closed:
            return []
        if self.noted("asking"):
            keep = forms.button(say("lesson.keep_trying"), "keep_trying", is_main=True)
            end = forms.button(say("lesson.end_exit"), "give_up")
            return [forms.reply(say("lesson.ends_exit"), "again"), forms.row(keep, end)]
        is_last = len(self.problem.wrong) == TRIES_BEFORE[STEPS] - 1
        return [forms.text(say("lesson.last_try"), "warning")] if is_last else []

    def on_check(self, press: Press) -> None:
        problem, typed = (
            self._open_problem(),
            press.record("values").text("answer")[:LONGEST_ANSWER],
        )
        reply = self.exercise().check(typed)
        self.note(checked=typed, checks=self.noted("checks") + 1)
        self.forget("answer", "asking")
        if reply:
            problem.right = visible(typed)
        elif reply.verdict == "wrong" and visible(typed) not in [text for text, _ in problem.wrong]:
            problem.wrong.append([visible(typed), reply.mistake or ""])
            earned = [help_ for help_, tries in TRIES_BEFORE.items() if len(problem.wrong) >= tries]
            problem.help = max([problem.help, *earned])

    def on_help(self, press: Press) -> None:
        """`level` is what the button offered, so two presses of Hint do not bring the steps."""
        problem = self.problem
        if not problem.was_tried:
            raise AnswerError(say("lesson.try_first"))
        if problem.right:
            self.note(opened=1)
        elif not problem.help or press.whole("level", HINT, STEPS, STEPS) == HINT:
            problem.help = max(problem.help, HINT)
        elif self._is_exit:
            self.note(asking=1)
        else:
            problem.help = STEPS

    def on_keep_trying(self, _press: Press) -> None:
        self.forget("asking")

    def on_give_up(self, _press: Press) -> None:
        if not self.noted("asking"):
            raise AnswerError(say("activity.moved_on"))
        self._open_problem().help = STEPS
        self.forget("asking")

    def on_again(self, _press: Press) -> None:
        if not self._may_go_on():
            raise AnswerError(say("activity.moved_on"))
        self.progress.next_problem(self._idea)
        for part in self.siblings:
            part.forget("answer", "checked", "checks", "opened")
            part.forget_follow_ups()

    def _open_problem(self) -> Problem:
        if self.problem.is_closed:
            raise AnswerError(say("activity.moved_on"))
        return self.problem


def seed_of(work: StudentWork, question: str, number: int) -> int:
    """What gives this student's problem its numbers. Stored work relies on this arithmetic."""
    exercises = derive(derive(work.seed, EXERCISES), 0)
    return derive(derive(exercises, zlib.crc32(question.encode())), number)


def title_of(topic: Topic, name: str) -> str:
    """Of a question, or of one of its parts."""
    title = topic.idea_of(name)
    if topic.question_of(name) == EXIT:
        title = f"{say('lesson.phase.exit')} {topic.label_of(name)}".strip()
    elif topic.is_exam_style(name) and not topic.is_quiz:
        title = say("lesson.exam", idea=title)
    return _with_marks(title, topic, name)


def _with_marks(title: str, topic: Topic, name: str) -> str:
    marks = topic.marks_of(name)
    return say("marking.with_marks", title=title, marks=say_marks(marks)) if marks else title
