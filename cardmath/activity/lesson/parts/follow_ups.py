"""What an exercise may ask beside its answer: a figure to fill in, an argument and a reason."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field
from cardmath.activity.forms import NO_CHOICE, Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap, Part
from cardmath.activity.messages import Press, bad_field
from cardmath.classroom.answers import visible
from cardmath.classroom.exercises import Exercise, Reply, name_of_mistake
from cardmath.classroom.fill_in import MOST_BLANKS, Blank, FillIn
from cardmath.classroom.student_work import LONGEST_REASON, MOST_FILLINGS, STEPS, Problem
from cardmath.errors import AnswerError
from cardmath.language import listed, say, speaking
from cardmath.present import markup
from cardmath.present.own_text import as_written, direction_of, language_of

CELLS = [f"cell{place}" for place in range(MOST_BLANKS)]


class FollowUps(Part):
    """Each is checked by itself, so none of them stands between a student and the answer."""

    DRAFTS: ClassVar[Mapping[str, int]] = {
        "argument": 0,
        "reason": LONGEST_REASON,
        **dict.fromkeys(CELLS, LONGEST_ANSWER),
    }

    @property
    def problem(self) -> Problem:
        raise NotImplementedError

    def exercise(self) -> Exercise:
        raise NotImplementedError

    def written_in(self) -> str | None:
        """The language of the exercise's own words, which may not be the page's."""
        return language_of(self.exercise().question)

    def own(self, words: str) -> str:
        return as_written(words, self.written_in())

    def follow_up_gaps(self, problems: Sequence[Problem]) -> list[Gap]:
        """What is typed counts for these numbers. What is missing may have been done for others."""
        extras, problem, gaps = self.exercise().extras, self.problem, []
        cells = {name: self.noted_text(name) for name in CELLS}
        is_open = extras.fill_in and not problem.is_filled_in and problem.help != STEPS
        is_marked = self.noted_text("fill_verdict") == "wrong" and not self.noted("refilled")
        if is_open and "".join(cells.values()).strip() and not is_marked:
            gaps.append(Gap(say("lesson.gap.unchecked_blanks"), True, "fill", cells))
        elif is_open and not any(each.fillings for each in problems):
            gaps.append(Gap(say("lesson.gap.blanks")))
        chosen = self.noted("argument", NO_CHOICE)
        if extras.arguments and not problem.argument and chosen != NO_CHOICE:
            gaps.append(Gap(say("lesson.gap.unsent"), True, "argue", {"argument": chosen}))
        elif extras.arguments and not any(each.argument for each in problems):
            gaps.append(Gap(say("lesson.gap.argument")))
        if extras.explain and not any(each.reason for each in problems):
            gaps.append(Gap(say("lesson.gap.reason")))
        return gaps

    def figure(self) -> Blocks:
        figure = self.exercise().extras.fill_in
        if figure is None or (self.problem.help == STEPS and not self.problem.is_filled_in):
            return []
        is_done = self.problem.is_filled_in
        check = None if is_done else forms.button(say(f"lesson.check_{figure.kind}"), "fill")
        return [*self.blanks(figure, check, is_fixed=is_done), self.blanks_reply()]

    def blanks(self, figure: FillIn, check: Block | None = None, is_fixed: bool = False) -> Blocks:
        fields: Blocks = []
        with speaking(self.written_in()):
            picture, labels = figure.picture(), list(map(figure.name_of, figure.blanks))
        for name, blank, label in zip(CELLS, figure.blanks, labels, strict=False):
            field = self.draft("line", name, self.own(label), press="fill" if check else "")
            if is_fixed:
                known = blank.shown if self.problem.is_filled_in else ""
                field |= {"value": self.noted_text(name) or known, "is_fixed": True}
            fields.append(field)
        return [
            forms.text(say(f"exercise.fill_{figure.kind}")),
            forms.markup(picture, "fill-in", direction_of(self.written_in())),
            forms.row(*fields, check),
        ]

    def blanks_reply(self) -> Block | None:
        is_done = self.problem.is_filled_in
        verdict = "right" if is_done else self.noted_text("fill_verdict")
        words = say("lesson.filled_in") if is_done else self.noted_text("fill_reply")
        return forms.reply(words, verdict, self.noted("fills")) if words else None

    def check_blanks(self, figure: FillIn) -> tuple[str, int]:
        """The verdict on what is typed, and how many blanks are not right."""
        typed = zip(figure.blanks, map(self.noted_text, CELLS), strict=False)
        replies = {blank.label: _check(blank, text) for blank, text in typed}
        wrong = [label for label, reply in replies.items() if reply.verdict == "wrong"]
        unread = [f"{label} {r.message}" for label, r in replies.items() if r.verdict == "again"]
        lines = (
            [say("lesson.wrong_blanks", count=len(wrong), labels=listed(wrong))] if wrong else []
        )
        verdict = "wrong" if wrong else "again" if unread else "right"
        self.note(fill_verdict=verdict, fill_reply="\n".join([*lines, *unread[:1]]))
        return verdict, len(wrong) or len(unread)

    def arguments_field(self) -> Field:
        extras, problem = self.exercise().extras, self.problem
        options = [self.own(argument.text) for argument in extras.arguments]
        # By its mistake, since its words depend on the language.
        made = [
            at
            for at, a in enumerate(extras.arguments)
            if visible(a.mistake) == problem.argument_mistake
        ]
        chosen = self.noted("argument", made[0] if problem.argument and made else NO_CHOICE)
        return forms.field("choice", "argument", self.own(extras.choose), chosen, options=options)

    def argument(self) -> Blocks:
        extras, problem = self.exercise().extras, self.problem
        if not extras.arguments:
            return []
        field = self.arguments_field() | {"is_fixed": bool(problem.argument)}
        if not problem.argument:
            return [field, forms.row(forms.button(say("lesson.check_argument"), "argue"))]
        if not problem.argument_mistake:
            return [field, forms.reply(say("lesson.sound"), "right")]
        sound = next(self.own(each.text) for each in extras.arguments if not each.mistake)
        is_named = problem.argument_mistake != problem.argument
        name = name_of_mistake(problem.argument_mistake)
        name = self.own(name) if name == problem.argument_mistake else name
        words = say("lesson.unsound_named", name=name) if is_named else say("lesson.unsound")
        words = markup.joined(" ", [words, markup.said("lesson.sound_one", argument=sound)])
        return [field, forms.reply(words, "wrong")]

    def reason(self) -> Blocks:
        prompt, kept = self.exercise().extras.explain, self.problem.reason
        if not prompt:
            return []
        field = self.draft("sum", "reason", say("lesson.reason"), kept, "reason")
        is_kept = kept and visible(self.noted_text("reason", kept)) == kept
        return [
            forms.text(self.own(prompt), "question"),
            forms.row(field, forms.button(say("lesson.keep_reason"), "reason")),
            forms.reply(say("lesson.reason_kept"), "note") if is_kept else None,
        ]

    def keep_drafts(self, press: Press) -> bool:
        """A sentence that is typed and never sent must still reach the teacher."""
        has_drafts = super().keep_drafts(press)
        if any(name in CELLS for name in press.texts("edited")):
            self.note(refilled=1)
        if "reason" in press.texts("edited") and self.exercise().extras.explain:
            self.problem.reason = visible(self.noted_text("reason"))
        return has_drafts

    def on_fill(self, press: Press) -> None:
        figure, values = self.exercise().extras.fill_in, press.record("values")
        if figure is None or self.problem.is_filled_in or self.problem.help == STEPS:
            raise AnswerError(say("activity.moved_on"))
        typed = {
            name: values.text(name, "")[:LONGEST_ANSWER] for name in CELLS[: len(figure.blanks)]
        }
        self.note(**typed, fills=self.noted("fills") + 1)
        self.forget("refilled")
        verdict, wrong = self.check_blanks(figure)
        if verdict != "again":
            self.problem.fillings[MOST_FILLINGS - 1 :] = [wrong]

    def on_argue(self, press: Press) -> None:
        arguments = self.exercise().extras.arguments
        if self.problem.argument:
            raise AnswerError(say("lesson.made_once"))
        chosen = press.record("values").whole("argument", NO_CHOICE, len(arguments) - 1)
        if chosen == NO_CHOICE:
            raise AnswerError(say("work.needs_choice"))
        self.problem.argument, self.problem.argument_mistake = map(visible, arguments[chosen])
        self.note(argument=chosen)

    def on_reason(self, press: Press) -> None:
        if not self.exercise().extras.explain:
            raise bad_field("reason")
        reason = visible(press.record("values").text("reason")[:LONGEST_REASON])
        if not reason:
            raise AnswerError(say("lesson.needs_reason"))
        self.problem.reason = reason
        self.forget("reason")

    def forget_follow_ups(self) -> None:
        self.forget(*FollowUps.DRAFTS, "fills", "refilled", "fill_verdict", "fill_reply")


def _check(blank: Blank, typed: str) -> Reply:
    return Exercise("", blank.value, is_chance=blank.is_chance).check(typed)
