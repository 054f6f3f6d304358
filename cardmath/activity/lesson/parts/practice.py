"""One exercise. A wrong answer is told its mistake, then gets the hint, and then the steps."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap
from cardmath.activity.lesson.parts.explanations import steps_block
from cardmath.activity.lesson.parts.follow_ups import FollowUps
from cardmath.activity.lesson.progress import EXERCISES, Progress
from cardmath.activity.messages import Press
from cardmath.classroom.answers import visible
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import Exercise, Maker, Reply, about_mistake, drawn
from cardmath.classroom.own_text import as_written, language_of
from cardmath.classroom.student_work import HINT, STEPS, Problem
from cardmath.errors import AnswerError
from cardmath.language import language, quoted, say, speaking
from cardmath.play.shuffle import derive

TRIES_BEFORE = {HINT: 2, STEPS: 3}


class Practice(FollowUps):
    """The work is filed under `idea`. With no `topic`, the exercise is a teacher's own."""

    DRAFTS: ClassVar[Mapping[str, int]] = {"answer": LONGEST_ANSWER, **FollowUps.DRAFTS}

    def __init__(
        self, progress: Progress, name: str, idea: str, make: Maker, topic: Topic | None = None
    ) -> None:
        super().__init__(progress)
        self.name, self._idea, self._topic = name, idea, topic
        self._is_exit = topic is not None and idea == EXIT  # it has one set of numbers
        self._drawn = lru_cache(maxsize=1)(lambda _language, seed: drawn(make, seed))
        self._worked = lru_cache(maxsize=1)(self._steps_of)
        progress.assign(idea)

    @property
    def problem(self) -> Problem:
        return self.progress.work.problems_of(self._idea)[-1]

    def exercise(self) -> Exercise:
        stream = derive(self.progress.seed_for(EXERCISES), zlib.crc32(self._idea.encode()))
        return self._drawn(language(), derive(stream, self.problem.number))

    def written_in(self) -> str | None:
        return self._topic.language if self._topic else super().written_in()

    def title(self) -> str:
        if self._is_exit:
            return say("lesson.phase.exit")
        if self._topic is None:
            return as_written(self._idea, language_of(self._idea))
        idea = self._topic.idea_of(self._idea)
        return say("lesson.exam", idea=idea) if self._topic.is_exam_style(self._idea) else idea

    def stamp(self) -> str:
        return f"{super().stamp()} {self.problem.number}"

    def is_locked(self) -> bool:
        return self._topic is not None and self.progress.work.prediction is None

    def blocks(self) -> Blocks:
        problem, exercise = self.problem, self.exercise()
        marked = problem.right or (problem.wrong[-1][0] if problem.wrong else "")
        checked = marked if problem.is_closed else self.noted_text("checked", marked)
        reply = self._reply_to(checked) if checked or self.noted("checks") else None
        answer = self.draft("sum", "answer", say("lesson.answer"), checked, "check")
        if problem.is_closed:
            answer |= {"value": marked, "is_fixed": True, "is_draft": False}
        shows_steps = problem.help == STEPS or (problem.right and self.noted("opened"))
        words, verdict = ("", "") if reply is None else (self._words_of(reply), reply.verdict)
        return [
            forms.text(self.own(exercise.question), "question"),
            *self.figure(),
            forms.row(answer, *self._buttons(bool(shows_steps))),
            forms.reply(words, verdict, self.noted("checks")),
            forms.text(self.own(exercise.hint), "hint") if problem.help >= HINT else None,
            *self._warning(),
            *(self.when_downloaded(lambda: [self._worked(exercise)]) if shows_steps else []),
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

    def _words_of(self, reply: Reply) -> str:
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
            again if problem.is_closed and not self._is_exit else None,
        ]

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
        if self._is_exit or not self.problem.is_closed:
            raise AnswerError(say("activity.moved_on"))
        self.progress.next_problem(self._idea)
        self.forget("answer", "checked", "checks", "opened")
        self.forget_follow_ups()

    def _open_problem(self) -> Problem:
        if self.problem.is_closed:
            raise AnswerError(say("activity.moved_on"))
        return self.problem
