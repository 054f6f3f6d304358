"""The form itself: choose a kind of problem, type it, see what was read, solve and project it."""

from contextlib import suppress
from typing import TYPE_CHECKING

from cardmath.activity import forms
from cardmath.activity.base import Activity
from cardmath.activity.form_scenes import FormScene
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.messages import Fields, Press, Scene, Viewer
from cardmath.activity.problems.entries import Entries
from cardmath.activity.problems.fields import fields_of
from cardmath.activity.problems.kinds import KINDS, SOURCES
from cardmath.activity.problems.pictures import picture_of
from cardmath.activity.problems.reading import LONGEST_FIELD, Reading, Refusal, Worked
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.stores import Store
from cardmath.errors import CardmathError, SettingError
from cardmath.language import say, speaking
from cardmath.notation import read_problem
from cardmath.notation.facts.grids import cells_of
from cardmath.present import markup
from cardmath.time_limit import IN_BROWSER

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

PAUSE = 1.0  # seconds


class ProblemsActivity(Activity):
    """What is said back, and the steps on show, always match the fields."""

    def __init__(self, store: Store, language: str | None = None) -> None:
        super().__init__(language)
        self._memory = Memory(store, f"{TEACHER}/problems-{self.language}.json")
        self._stamp, self._refusals = 0, 0
        self._pause_at: float | None = None
        self._is_warm = False
        self._shown: int | None = None  # the number of steps on the projector
        with speaking(self.language):
            self._entries, saved = Entries(), self._memory.read_fields()
            with suppress(CardmathError):
                self._entries.restore(saved)
            self._read()
        with suppress(CardmathError):
            self._method = saved.whole("method", 0, 10, 0)
            self._shown = saved.whole("shown", 0, 100) if "shown" in saved else None
            self._is_solved = saved.flag("is_solved")

    def save(self) -> None:
        place: Scene = {"is_solved": self._is_solved, "method": self._method, "shown": self._shown}
        self._memory.write_fields(self._entries.as_saved() | place)

    # Steps need sympy and numpy, which are slow to load. So after a reload the form shows first,
    # and in a browser they are loaded in a pause in the typing, before Solve is pressed.

    def wake_at(self) -> float | None:
        if self._is_solved and self._steps is None:
            return 0.0
        return self._pause_at if IN_BROWSER and not self._is_warm else None

    def when_due(self, now: float) -> None:
        self._is_warm = True
        if self._is_solved:
            self._solve()
            return
        with suppress(CardmathError, ConnectionError):  # with no network, Solve will say so
            read_problem(spinner="two dice", ask="a double").question().explain().result  # noqa: B018

    # The scene

    def draw(self, viewer: Viewer) -> FormScene:
        if self._steps is None or self._shown is None:
            blocks = self._desk()
        else:
            from cardmath.activity.problems.projector import projector  # loads sympy

            has_unknown = bool(self._reading.problem and self._reading.problem.unknown)
            blocks = [projector(self._steps, self._shown, self._understood(), has_unknown)]
        return forms.form(say("problem.title"), blocks) | {"stamp": f"problems-{self._stamp}"}

    def _desk(self) -> Blocks:
        """Blocks that change in size come after the buttons or beside them, so these stay still."""
        form, refusal = self._entries.form, self._refusal or self._reading.refusal
        fields = forms.panel(
            "fields",
            self._understood("glance"),
            *fields_of(self._reading, refusal),
            forms.row(
                forms.button(say("problem.solve"), "solve", is_main=True),
                forms.button(say("problem.project"), "project"),
            ),
            forms.reply(self._refusal.words if self._refusal else "", "again", self._refusals),
        )
        answers = forms.panel("answers", self._understood(), self._method_field(), self._sheet())
        kinds = forms.panel("kinds", _choice("kind", "kind", KINDS, form.kind))
        start = forms.panel(
            "start",
            _choice(f"{form.kind}-source", "source", SOURCES, form.source) if form.source else None,
            self._example_buttons(),
        )
        return [kinds, forms.panel("desk", start, fields, answers)]

    def _example_buttons(self) -> Block | None:
        return forms.row(
            forms.button(say("problem.example"), "example"),
            forms.button(say("problem.back"), "own") | {"is_off": not self._entries.has_own},
        )

    def _understood(self, name: str = "reading") -> Block:
        reading = self._reading
        sentences = list(reading.said)
        if reading.refusal and not reading.refusal.field:
            sentences.append(reading.refusal.words)
        elif reading.refusal or not sentences:
            sentences.append(say("problem.partly_read" if sentences else "problem.not_read"))
        said = "".join(map(markup.line, sentences))
        if name == "reading":
            said = f'<div role="status">{said}</div>'
        kind, steps = reading.form.kind, self._steps
        has_a_curve = kind == "variable" and any(step.diagram for step in steps or ())
        is_in_the_steps = has_a_curve or (kind == "stages" and steps and steps.tree)
        return forms.panel(
            name,
            forms.text(say("problem.understood"), "heading") if name == "reading" else None,
            forms.markup(said, "said"),
            None if is_in_the_steps else forms.markup(self._picture, "picture"),
            label=say("problem.understood"),
        )

    def _sheet(self) -> Block | None:
        if self._steps is None:
            return forms.text(say("problem.working") if self._is_solved else "")
        from cardmath.present.worked.steps import on_a_sheet  # loads sympy

        return forms.markup(on_a_sheet(self._steps), "steps")

    def _method_field(self) -> Block | None:
        if not self._worked or len(self._worked) < 2:
            return None
        names, label = (
            [say(f"problem.methods.{m or 'exact'}") for m in self._worked],
            say("problem.method"),
        )
        field = forms.field("select", "method", label, self._method, options=names, press="draft")
        return forms.row(field)

    # Presses

    def on_draft(self, press: Press) -> None:
        if press.data.get("stamp", f"problems-{self._stamp}") != f"problems-{self._stamp}":
            return  # typed before an example took its place
        values = _changed_values(press)
        self._entries.take(values)
        if (self._entries.form, self._entries.typed) != (self._reading.form, self._reading.typed):
            self._pause_at = press.now + PAUSE
            self._read()
        elif self._worked and "method" in values:
            self._method = values.whole("method", 0, len(self._worked) - 1)
            self._solve()

    def on_solve(self, press: Press) -> None:
        self.on_draft(press)
        self._solve()

    def on_project(self, press: Press) -> None:
        self.on_solve(press)
        self._shown = 0 if self._steps else None

    def on_step(self, press: Press) -> None:
        if self._steps and self._shown is not None:
            self._shown = max(0, min(len(self._steps), self._shown + press.whole("by", -1, 1)))

    def on_edit(self, press: Press) -> None:
        self._shown = None

    def on_paste(self, press: Press) -> None:
        """A table with no tabs between its cells, such as one that was copied from a PDF."""
        self.on_draft(press)
        text = press.text("text")
        if len(text) > LONGEST_FIELD or not (rows := cells_of(text)):
            raise SettingError(say("problem.not_a_table", most=f"{LONGEST_FIELD:,}"))
        self._entries.take(Fields({"facts-table": "\n".join(map("\t".join, rows))}))
        self._stamp += 1
        self._read()

    def on_example(self, press: Press) -> None:
        self.on_draft(press)
        self._entries.next_example()
        self._show_another()

    def on_own(self, press: Press) -> None:
        self.on_draft(press)
        self._entries.back_to_own()
        self._show_another()

    def _show_another(self) -> None:
        self._stamp += 1
        self._read()
        if not self._reading.obstacle():
            self._solve()

    def _read(self) -> None:
        self._forget_steps()
        self._reading = Reading(self._entries.form, self._entries.typed)
        self._picture = picture_of(self._reading)

    def _forget_steps(self) -> None:
        self._worked: Worked | None = None
        self._steps: Steps | None = None
        self._shown = None
        self._refusal: Refusal | None = None  # of a press, which is said more loudly than a draft's
        self._is_solved, self._method = False, 0

    def _solve(self) -> None:
        self._is_solved = False  # first, so that a fault is not met again at every reload
        refusal = self._reading.obstacle()
        try:
            if refusal is None:
                self._worked = self._worked or self._reading.worked()
                methods = list(self._worked.values())
                self._method = min(self._method, len(methods) - 1)
                self._steps, self._is_solved = methods[self._method](), True
                self._shown = self._shown and min(self._shown, len(self._steps))
                self._entries.mark_solved()
        except CardmathError as error:
            refusal = self._reading.placed(error)
        if refusal:
            self._forget_steps()
            self._refusal, self._refusals = refusal, self._refusals + 1


def _choice(key: str, name: str, options: tuple[str, ...], chosen: str) -> Block:
    words = [say(f"problem.{name}s.{option}") for option in options]
    label, place = say(f"problem.{name}"), options.index(chosen)
    return forms.field("choice", key, label, place, options=words, press="draft", is_draft=True)


def _changed_values(press: Press) -> Fields:
    """The page sends every field, but only those that were changed in it count.

    The others may be a tick that has been cleared here since, or the example that the site shows
    until the teacher's own problem has loaded.
    """
    values = press.record("values").data
    changed = [*press.texts("edited"), *press.texts("ahead")] if "edited" in press else values
    return Fields({key: values[key] for key in changed if key in values})
