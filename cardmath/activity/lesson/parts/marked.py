"""A part of a question that carries marks.

Whatever is in its box counts, and may be changed until the quiz ends. Until then its scene does not
depend on whether the answer is right, so there is nothing to gain by guessing.
"""

from fractions import Fraction

from cardmath.activity import forms
from cardmath.activity.forms import NO_CHOICE, Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap
from cardmath.activity.lesson.parts.follow_ups import CELLS
from cardmath.activity.lesson.parts.practice import Practice
from cardmath.activity.messages import Press
from cardmath.classroom.answers import visible
from cardmath.classroom.course.experiment import unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import say_marks
from cardmath.classroom.fill_in_marking import mark
from cardmath.errors import AnswerError
from cardmath.language import quoted, say
from cardmath.present import markup, numerals


class Marked(Practice):
    def takes(self, kind: str) -> bool:
        while_open = () if self.problem.is_final else ("check", "reason")
        return kind in ("draft", "retry", *while_open)

    def blocks(self) -> Blocks:
        return [*self.asked(), *(self._after() if self.problem.is_final else self._during())]

    def gaps(self) -> list[Gap]:
        typed = self.problem.answer
        if self.problem.is_final or (typed and not self.exercise().cannot_mark(typed)):
            return []
        if typed:
            return [Gap(say("marking.gap.doubtful", typed=quoted(typed)))]
        return [Gap(say("lesson.gap.unanswered"))]

    def keep_drafts(self, press: Press) -> bool:
        problem, edited = self.problem, press.texts("edited")
        if problem.is_final or not super().keep_drafts(press):
            return False
        extras = self.exercise().extras
        if "answer" in edited:
            self._take(self.noted_text("answer"))
        if extras.fill_in and set(edited) & set(CELLS):
            problem.fillings = [mark(extras.fill_in, list(map(self.noted_text, CELLS))).faults]
        if 0 <= (chosen := self.noted("argument", NO_CHOICE)) < len(extras.arguments):
            problem.argument, problem.argument_mistake = map(visible, extras.arguments[chosen])
        return True

    def on_check(self, press: Press) -> None:
        typed = press.record("values").text("answer")[:LONGEST_ANSWER]
        if not visible(typed) and not self.problem.answer:
            raise AnswerError(say("lesson.try_first"))
        self._take(typed)
        self.note(answer=typed, checked=typed, checks=self.noted("checks") + 1)

    def _take(self, typed: str) -> None:
        reply, problem, typed = self.exercise().check(typed), self.problem, visible(typed)
        problem.right = typed if reply else ""
        problem.wrong = [[typed, reply.mistake or ""]] if typed and not reply else []

    def _during(self) -> Blocks:
        exercise, typed = self.exercise(), self.problem.answer
        words, look = "", ""
        if typed and typed == visible(self.noted_text("checked")):
            doubt = exercise.cannot_mark(typed)
            words, look = (doubt, "again") if doubt else (say("marking.saved"), "note")
        extras, figure = exercise.extras, exercise.extras.fill_in
        return [
            self.blanks(figure, self.cell_fields(figure)) if figure else None,
            forms.row(self.answer_field(typed), forms.button(say("marking.save"), "check")),
            forms.reply(words, look, self.noted("checks")),
            self.arguments_field() if extras.arguments else None,
            *self.reason(),
        ]

    def _after(self) -> Blocks:
        problem, exercise = self.problem, self.exercise()
        figure = exercise.extras.fill_in
        return [
            *(self.final_figure(figure) if figure and problem.fillings else []),
            forms.row(self.fixed_answer() | {"verdict": "right" if problem.right else "wrong"}),
            self._verdict(),
            None if problem.right else forms.text(self.own(exercise.hint), "hint"),
            *self.worked(),
            *(self.argument() if problem.argument else []),
            forms.text(self.own(exercise.extras.explain) if problem.reason else "", "question"),
            forms.text(problem.reason),
        ]

    def _verdict(self) -> Block:
        """A stored mark stands, even if the question has been edited since."""
        problem, exercise = self.problem, self.exercise()
        lines = [out_of(problem.earned, problem.worth)]
        if problem.wrong and not (reply := exercise.check(problem.answer)):
            lines.append(self.words_of(reply) if reply.mistake else "")
            lines.append(exercise.cannot_mark(problem.answer))
        lines.append(say("marking.answer_is", answer=unbroken(exercise.shown())))
        words = markup.joined(" ", filter(None, lines))
        return forms.reply(words, "right" if problem.right else "wrong")


def rules(topic: Topic, hands_in: bool) -> Block | None:
    end = say("marking.ends_at_hand_in" if hands_in else "marking.ends_in_room")
    words = say("marking.rules", marks=say_marks(topic.total_marks), end=end)
    return forms.text(words if topic.total_marks else "", "rules")


def out_of(earned: Fraction, worth: Fraction, key: str = "marking.earned") -> str:
    return say(key, earned=numerals.decimal(earned), marks=say_marks(worth))
