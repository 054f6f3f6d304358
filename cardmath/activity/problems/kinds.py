"""The forms that a teacher chooses among, one for each kind of problem and thing to draw from."""

from dataclasses import dataclass

from cardmath.language import say, section
from cardmath.language.catalogue import catalogue

KINDS = ("draws", "stages", "facts", "waiting", "game", "variable")
SOURCES = ("bag", "dice", "coins", "spinner")
SIDES = ("4", "6", "8", "10", "12", "20")
Typed = dict[str, str]
# The name of each line of help, with the fields that stand above it.
Groups = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Form:
    """`needs` are the fields that cannot be left empty."""

    kind: str
    source: str
    groups: Groups
    needs: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.kind}_{self.source}" if self.source else self.kind

    @property
    def fields(self) -> list[str]:
        return [name for group in self.groups.values() for name in group]

    def key(self, field: str) -> str:
        """What the page calls one of its fields."""
        return f"{self.name}-{field}"

    def label(self, field: str) -> str:
        keys = (f"problem.own_fields.{owner}.{field}" for owner in (self.source, self.kind))
        return say(next((x for x in keys if x in catalogue("en")), f"problem.fields.{field}"))

    def examples(self) -> list[Typed]:
        """The catalogue has each one's fields under `problem.examples.FORM.NAME`."""
        found: dict[str, Typed] = {}
        for key, text in section(f"problem.examples.{self.name}").items():
            example, name = key.split(".")
            found.setdefault(example, dict.fromkeys(self.fields, ""))[name] = text
        return list(found.values())


def _forms() -> list[Form]:
    question = ("ask", "given", "answer")
    things: dict[str, Groups] = {
        "bag": {"bag": ("bag",)},
        "dice": {"dice": ("sides",)},
        "coins": {},
        "spinner": {"spinner": ("spinner",)},
    }
    drawing: dict[str, Groups] = {
        "bag": {"taking": ("draws", "noun", "put_back")},
        "dice": {"dice": ("draws", "sides")},
        "coins": {"coins": ("draws",)},
        "spinner": {"spinning": ("draws", "noun")},
    }
    naming = {"bag": ("noun", "put_back"), "spinner": ("noun",)}
    stages: Groups = {"stages": ("stages",), "last": ("draws", "put_back"), "ask_stages": question}
    facts: Groups = {"table": ("table",), "facts": ("facts",), "ask_facts": question}
    prizes: Groups = {"prizes": ("prizes", "price"), "ask_game": ("ask",)}
    found = [Form("stages", "", stages, ("stages", "ask")), Form("facts", "", facts, ("facts",))]
    variable: Groups = {"variable": ("variable",), "ask_variable": question}
    found.append(Form("variable", "", variable, ("variable",)))
    for source, what in things.items():
        draws = what | drawing[source] | {f"ask_{source}": question}
        until = ("until", *naming.get(source, ()))
        waiting = what | {"until": until, "ask_waiting": ("ask", "answer")}
        game = what if source in naming else drawing[source]
        found += [
            Form("draws", source, draws, (source, "draws", "ask")),
            Form("waiting", source, waiting, (source, "until")),
            Form("game", source, game | prizes, (source, "draws", "prizes")),
        ]
    return found


FORMS = {form.name: form for form in _forms()}


def form_of(kind: str, source: str) -> Form:
    return FORMS.get(kind) or FORMS[f"{kind}_{source}"]
