"""The blocks of a form's fields, each group with its help or its refusal beneath it."""

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field
from cardmath.activity.forms import Blocks
from cardmath.activity.problems.kinds import SIDES
from cardmath.activity.problems.reading import Reading, Refusal
from cardmath.language import say, section

LINES = {"bag": 2, "spinner": 2, "prizes": 2, "facts": 3, "stages": 5, "variable": 3}
# The values that are kept for each field that is chosen and not typed.
CHOICES = {"put_back": ("yes", "no"), "sides": SIDES}


def fields_of(reading: Reading, refusal: Refusal | None) -> Blocks:
    blocks: Blocks = []
    refusal = refusal or Refusal()
    for note, names in reading.form.groups.items():
        fields: Blocks = [
            _field(reading, name) | {"note": note, "is_refused": name == refusal.field}
            for name in names
        ]
        words = refusal.words if refusal.field in names else ""
        blocks += [forms.row(*fields), forms.note(note, say(f"problem.help.{note}"), words)]
    return blocks


def _field(reading: Reading, name: str) -> Field:
    form, value = reading.form, reading.typed[name]
    key, label = form.key(name), form.label(name)
    if name in CHOICES:
        chosen = CHOICES[name].index(value) if value else forms.NO_CHOICE
        if name == "sides":
            return forms.field("select", key, label, chosen, options=SIDES, press="draft")
        options = [say(f"problem.put_back.{answer}") for answer in CHOICES[name]]
        field = forms.field("choice", key, label, chosen, options=options, press="draft")
        if reading.asks_put_back:
            return field | {"look": "" if value else "waiting-choice"}
        # It keeps its place while it is not asked, so that the buttons under it stay still.
        return field | {"is_fixed": form.kind == "stages"}
    if name == "table":
        return forms.field("grid", key, label, value, is_draft=True, labels=section("problem.grid"))
    if name in LINES:
        return forms.field("area", key, label, value, is_draft=True, lines=LINES[name])
    return forms.field("phrase", key, label, value, is_draft=True, press="solve")
