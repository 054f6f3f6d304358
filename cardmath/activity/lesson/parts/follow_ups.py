"""What an exercise may ask beside its answer: a figure to fill in, an argument and a reason."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field
from cardmath.activity.forms import NO_CHOICE, Block, Blocks
from cardmath.activity.lesson.parts.base import LONGEST_ANSWER, Gap, Part
from cardmath.activity.lesson.parts.figures import figure_block
from cardmath.activity.messages import Press, bad_field
from cardmath.classroom.answers import visible
from cardmath.classroom.exercises import Exercise, Reply, name_of_mistake
from cardmath.classroom.fill_in import MOST_BLANKS, FillIn
from cardmath.classroom.fill_in_marking import Marking, mark
from cardmath.classroom.student_work import LONGEST_REASON, MOST_FILLINGS, STEPS, Problem
from cardmath.errors import AnswerError
from cardmath.language import say, speaking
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
        checked = self._checked_cells(extras.fill_in) if extras.fill_in else []
        is_marked = (
            extras.fill_in
            and checked
            and not self.noted("refilled")
            and mark(extras.fill_in, checked).verdict == "wrong"
        )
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
        figure, problem = self.exercise().extras.fill_in, self.problem
        if figure is None or (problem.help == STEPS and not problem.is_filled_in):
            return []
        if problem.is_filled_in:
            return self.final_figure(figure)
        check = forms.row(forms.button(say(f"lesson.check_{figure.kind}"), "fill"))
        if not (checked := self._checked_cells(figure)):
            return [
                self.blanks(figure, self.cell_fields(figure, "fill")),
                check,
                forms.reply("", ""),
            ]
        marking, fields = mark(figure, checked), self.cell_fields(figure, "fill")
        marked = (
            _with_mark(field, reply) if field["value"] == text and text.strip() else field
            for field, reply, text in zip(fields, marking.replies, checked, strict=True)
        )
        return [self.blanks(figure, list(marked)), check, self._about(figure, marking, checked)]

    def final_figure(self, figure: FillIn) -> Blocks:
        """A stored mark stands, even where the bookmark has lost what was typed."""
        fields, is_done = self.cell_fields(figure), self.problem.is_filled_in
        texts = [
            self.noted_text(name) or (blank.shown if is_done else "")
            for name, blank in zip(CELLS, figure.blanks, strict=False)
        ]
        marking = Marking([Reply("right", "")] * len(texts), "") if is_done else mark(figure, texts)
        fixed = (
            _with_mark(field, reply) | {"value": text, "is_fixed": True}
            for field, reply, text in zip(fields, marking.replies, texts, strict=True)
        )
        return [self.blanks(figure, list(fixed)), self._about(figure, marking, texts)]

    def cell_fields(self, figure: FillIn, press: str = "") -> list[Field]:
        named = zip(CELLS, self._places(figure), strict=False)
        return [self.draft("line", name, place, press=press) for name, place in named]

    def blanks(self, figure: FillIn, fields: list[Field]) -> Block:
        label = say(f"exercise.fill_{figure.kind}")
        return figure_block(figure, fields, label, direction_of(self.written_in()))

    def _places(self, figure: FillIn) -> list[str]:
        with speaking(self.written_in()):
            places = list(map(figure.place_of, figure.blanks))
        return list(map(self.own, places))

    def _checked_cells(self, figure: FillIn) -> list[str]:
        """What the boxes held when they were last checked. There is nothing before that."""
        names = CELLS[: len(figure.blanks)]
        if "checked cell0" in self._notes:
            return [self.noted_text(f"checked {name}") for name in names]
        # A bookmark from before the boxes were marked one by one has only their drafts.
        is_as_checked = self.noted("fills") and not self.noted("refilled")
        return list(map(self.noted_text, names)) if is_as_checked else []

    def _about(self, figure: FillIn, marking: Marking, texts: Sequence[str]) -> Block:
        empty = sum(not text.strip() for text in texts)
        unread = [
            say("blanks.unread", where=place, cause=reply.message)
            for place, reply, text in zip(self._places(figure), marking.replies, texts, strict=True)
            if reply.verdict == "again" and text.strip()
        ]
        lines = [*unread[:1], *([say("blanks.empty", count=empty)] if empty else [])]
        if marking.mistake:
            wrong = say("blanks.wrong", count=marking.count_of("wrong"))
            lines.insert(0, f"{wrong} {say(f'blanks.hint.{marking.mistake}')}")
        words = "\n".join(lines) or say("lesson.filled_in")
        return forms.reply(words, marking.verdict, self.noted("fills"))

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
        field["verdict"] = "wrong" if problem.argument_mistake else "right"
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
        checked = {f"checked {name}": text for name, text in typed.items()}
        self.note(**typed, **checked, fills=self.noted("fills") + 1)
        self.forget("refilled")
        marking = mark(figure, list(typed.values()))
        if marking.verdict != "again":
            self.problem.fillings[MOST_FILLINGS - 1 :] = [marking.faults]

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
        self.forget(*FollowUps.DRAFTS, "fills", "refilled", *(f"checked {name}" for name in CELLS))


def _with_mark(field: Field, reply: Reply) -> Field:
    label = say(f"blanks.is_{reply.verdict}", where=field["label"])
    return field | {"verdict": reply.verdict, "label": label}
