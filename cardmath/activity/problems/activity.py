"""The form itself: choose a kind of problem, type it, solve it and project it."""

from contextlib import suppress
from typing import TYPE_CHECKING

from cardmath.activity import forms
from cardmath.activity.base import Activity
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.messages import Fields, Press, Scene, Viewer
from cardmath.activity.problems.kinds import KINDS, Worked
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.stores import Store
from cardmath.errors import CardmathError, SettingError
from cardmath.language import say, section, speaking

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

LONGEST_FIELD = 4_000
AREAS, SHORT = ("contents", "stages", "facts", "prizes"), ("draws", "noun", "until", "price")
Typed = dict[str, str]


def examples(kind: str) -> list[Typed]:
    """The catalogue has each one's fields under `problem.examples.KIND.NAME`."""
    found: dict[str, Typed] = {}
    for key, text in section(f"problem.examples.{kind}").items():
        example, name = key.split(".")
        found.setdefault(example, dict.fromkeys(KINDS[kind].fields, ""))[name] = text
    return list(found.values())


class ProblemsActivity(Activity):
    """Each kind keeps its own fields. The steps on show always match them."""

    def __init__(self, store: Store, language: str | None = None) -> None:
        super().__init__(language)
        self._memory = Memory(store, f"{TEACHER}/problems-{self.language}.json")
        with speaking(self.language):
            self._typed = {kind: examples(kind)[0] for kind in KINDS}
        self._own: dict[str, Typed] = {}  # what an example has taken the place of
        self._kind, self._stamp = next(iter(KINDS)), 0
        self._is_solved, self._method = False, 0
        self._shown: int | None = None  # the number of steps on the projector
        self._worked: Worked | None = None
        self._steps: Steps | None = None
        self._refusal, self._refusals = "", 0
        with suppress(CardmathError):
            self._restore(self._memory.read_fields())

    def save(self) -> None:
        place: Scene = {"kind": self._kind, "is_solved": self._is_solved, "method": self._method}
        self._memory.write_fields(
            {"typed": self._typed, "own": self._own, "shown": self._shown, **place}
        )

    def _restore(self, saved: Fields) -> None:
        for kind in KINDS:
            for name, kept in (("typed", self._typed), ("own", self._own)):
                if kind in saved.record(name):
                    fields = saved.record(name).record(kind)
                    kept[kind] = {each: fields.text(each, "") for each in KINDS[kind].fields}
        self._kind = saved.text("kind") if saved.text("kind", "") in KINDS else self._kind
        self._method = saved.whole("method", 0, 10, 0)
        self._shown = saved.whole("shown", 0, 100) if "shown" in saved else None
        self._is_solved = saved.flag("is_solved")

    # After a reload the form shows at once, and its steps follow: they need sympy, which is slow.

    def wake_at(self) -> float | None:
        return 0.0 if self._is_solved and self._steps is None else None

    def when_due(self, now: float) -> None:
        self._solve()

    # The scene

    def draw(self, viewer: Viewer) -> Scene:
        is_projected = self._steps is not None and self._shown is not None
        blocks = self._projector() if is_projected else self._form()
        return forms.form(say("problem.title"), blocks) | {"stamp": f"problems-{self._stamp}"}

    def _form(self) -> Blocks:
        kinds, rows = [say(f"problem.kinds.{kind}") for kind in KINDS], KINDS[self._kind].rows
        chosen = list(KINDS).index(self._kind)
        return [
            forms.field(
                "choice", "kind", say("problem.kind"), chosen, options=kinds, press="draft"
            ),
            forms.text(say(f"problem.help.{self._kind}"), "fine"),
            *(
                self._field(r[0]) if r[0] in AREAS else forms.row(*map(self._field, r))
                for r in rows
            ),
            forms.text(say(f"problem.asking.{self._kind}"), "fine"),
            forms.row(
                forms.button(say("problem.solve"), "solve", is_main=True),
                forms.button(say("problem.project"), "project"),
                forms.button(say("problem.example"), "example"),
                forms.button(say("problem.back"), "own") if self._kind in self._own else None,
                self._method_field(),
            ),
            forms.reply(self._refusal, "again", self._refusals),
            self._sheet(),
        ]

    def _sheet(self) -> Block | None:
        if self._steps is None:
            return forms.text(say("problem.working") if self._is_solved else "")
        from cardmath.activity.problems import sheet  # loads sympy
        from cardmath.activity.steps_sheet import on_a_sheet

        if self._shown is None:
            return forms.markup(on_a_sheet(self._steps), "steps")
        return forms.markup(sheet.projected(self._steps, self._shown), "steps")

    def _field(self, name: str) -> Block:
        key, label = f"{self._kind}-{name}", say(f"problem.fields.{name}")
        value = self._typed[self._kind][name]
        if name == "replace":
            options = [say("problem.not_replaced"), say("problem.replaced")]
            chosen = int(value == "1")
            return forms.field("select", key, label, chosen, options=options, press="draft")
        if name in AREAS:
            return forms.field("area", key, label, value, is_draft=True)
        kind = "line" if name in SHORT else "sum"
        return forms.field(kind, key, label, value, is_draft=True, press="solve")

    def _method_field(self) -> Block | None:
        if not self._worked or len(self._worked) < 2:
            return None
        names, label = [say(f"problem.methods.{m}") for m in self._worked], "problem.method"
        return forms.field(
            "select", "method", say(label), self._method, options=names, press="draft"
        )

    def _projector(self) -> Blocks:
        assert self._steps is not None
        shown = self._shown or 0
        return [
            forms.row(
                forms.button(say("problem.next"), "step", is_main=True, by=1)
                if shown < len(self._steps)
                else None,
                forms.button(say("problem.previous"), "step", by=-1) if shown else None,
                forms.button(say("problem.edit"), "edit"),
            ),
            self._sheet(),
        ]

    # Presses

    def on_draft(self, press: Press) -> None:
        if press.data.get("stamp", f"problems-{self._stamp}") != f"problems-{self._stamp}":
            return  # typed before an example took its place
        values, typed = press.record("values"), dict(self._typed[self._kind])
        for name in typed:
            if (key := f"{self._kind}-{name}") in values:
                is_choice = name == "replace"
                typed[name] = "1" * values.whole(key, 0, 1) if is_choice else values.text(key)
            if len(typed[name]) > LONGEST_FIELD:
                field = say(f"problem.fields.{name}")
                raise SettingError(say("problem.too_long", field=field, most=LONGEST_FIELD))
        kind = list(KINDS)[values.whole("kind", 0, len(KINDS) - 1, list(KINDS).index(self._kind))]
        methods = len(self._worked) if self._worked else 0
        if typed != self._typed[self._kind] or kind != self._kind:
            self._typed[self._kind], self._kind = typed, kind
            self._forget_steps()
        elif methods and "method" in values and values.data["method"] != self._method:
            self._method = values.whole("method", 0, methods - 1)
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

    def on_example(self, press: Press) -> None:
        self.on_draft(press)
        choices, typed = examples(self._kind), self._typed[self._kind]
        if typed not in choices:
            self._own[self._kind] = typed
        self._fill(choices[(choices.index(typed) + 1) % len(choices) if typed in choices else 0])

    def on_own(self, press: Press) -> None:
        if self._kind in self._own:
            self._fill(self._own.pop(self._kind))

    def _fill(self, typed: Typed) -> None:
        self._typed[self._kind] = typed
        self._stamp += 1
        self._forget_steps()
        self._solve()

    def _forget_steps(self) -> None:
        self._worked = self._steps = self._shown = None
        self._is_solved, self._method, self._refusal = False, 0, ""

    def _solve(self) -> None:
        self._is_solved = False  # first, so that a fault is not met again at every reload
        try:
            self._worked = self._worked or KINDS[self._kind].work(self._typed[self._kind])
            methods = list(self._worked.values())
            self._method = min(self._method, len(methods) - 1)
            self._steps, self._is_solved, self._refusal = methods[self._method](), True, ""
        except CardmathError as refusal:
            self._forget_steps()
            self._refusal, self._refusals = str(refusal), self._refusals + 1
