"""What is in the fields of every form, and which form is on show."""

from cardmath.activity.messages import Fields, Scene
from cardmath.activity.problems import stored
from cardmath.activity.problems.fields import CHOICES
from cardmath.activity.problems.kinds import FORMS, KINDS, SOURCES, Form, Typed, form_of

BAG_FIELDS = {"bag", "stages"}


class Entries:
    """The answer to "put back?" is cleared for each new problem, so the teacher is asked again."""

    def __init__(self) -> None:
        self.kind = KINDS[0]
        self._sources = dict.fromkeys(KINDS, SOURCES[0])
        self._typed = {name: _without_put_back(form.examples()[0]) for name, form in FORMS.items()}
        self._own: dict[str, Typed] = {}  # what an example has taken the place of
        # For each form, the fields whose change makes it a new problem.
        self._asks_again_after: dict[str, set[str]] = {}

    @property
    def form(self) -> Form:
        return form_of(self.kind, self._sources[self.kind])

    @property
    def typed(self) -> Typed:
        return self._typed[self.form.name]

    @property
    def has_own(self) -> bool:
        return self.form.name in self._own

    def as_saved(self) -> Scene:
        return {"kind": self.kind, "sources": self._sources, "typed": self._typed, "own": self._own}

    def restore(self, saved: Fields) -> None:
        self._typed |= stored.typed_in(saved, "typed")
        self._own = stored.typed_in(saved, "own")
        self._sources = stored.sources_in(saved)
        self.kind = saved.text("kind") if saved.text("kind", "") in KINDS else self.kind
        for form in FORMS.values():
            self._watch_for_a_new_problem(form)

    def take(self, values: Fields) -> None:
        """A slow page may still show a form that has been left, so any form's fields count."""
        typed = {name: _filled(form, self._typed[name], values) for name, form in FORMS.items()}
        sources = {
            kind: SOURCES[values.whole(f"{kind}-source", 0, len(SOURCES) - 1, SOURCES.index(now))]
            for kind, now in self._sources.items()
        }
        self.kind = KINDS[values.whole("kind", 0, len(KINDS) - 1, KINDS.index(self.kind))]
        for name, fields in typed.items():
            changed = {field for field in fields if fields[field] != self._typed[name][field]}
            if FORMS[name].key("put_back") in values:
                self._asks_again_after.pop(name, None)
            elif changed & self._asks_again_after.get(name, set()):
                typed[name] = _without_put_back(fields)
        self._typed, self._sources = typed, sources

    def mark_solved(self) -> None:
        """Once it is solved, a change to the bag makes a new problem."""
        self._asks_again_after.setdefault(self.form.name, BAG_FIELDS)

    def next_example(self) -> None:
        examples, place = self.form.examples(), self._place_among_examples(self.form)
        if place is None:
            self._own[self.form.name] = self.typed
        self._typed[self.form.name] = examples[0 if place is None else (place + 1) % len(examples)]
        self._watch_for_a_new_problem(self.form)

    def back_to_own(self) -> None:
        """Whatever was typed over the example changes places with it, and is not lost."""
        name, own = self.form.name, self._own.pop(self.form.name, self.typed)
        if self._place_among_examples(self.form) is None:
            self._own[name] = self.typed
        self._typed[name] = own
        self._watch_for_a_new_problem(self.form)

    def _watch_for_a_new_problem(self, form: Form) -> None:
        is_example = self._place_among_examples(form) is not None
        self._asks_again_after[form.name] = set(form.fields) if is_example else BAG_FIELDS

    def _place_among_examples(self, form: Form) -> int | None:
        examples, typed = (
            list(map(_without_put_back, form.examples())),
            _without_put_back(self._typed[form.name]),
        )
        return examples.index(typed) if typed in examples else None


def _filled(form: Form, typed: Typed, values: Fields) -> Typed:
    typed = dict(typed)
    for name in (name for name in form.fields if form.key(name) in values):
        if name in CHOICES:
            typed[name] = CHOICES[name][values.whole(form.key(name), 0, len(CHOICES[name]) - 1)]
        else:
            typed[name] = values.text(form.key(name))
    return typed


def _without_put_back(typed: Typed) -> Typed:
    return typed | {"put_back": ""} if "put_back" in typed else typed
