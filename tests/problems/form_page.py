"""The problem form as a page drives it, with no screen."""

import json
from fractions import Fraction

from cardmath.activity.problems.activity import ProblemsActivity
from cardmath.activity.problems.fields import CHOICES
from cardmath.activity.problems.kinds import FORMS, KINDS, SOURCES
from cardmath.activity.stores import MemoryStore


def every_block(blocks):
    for block in blocks:
        yield block
        yield from every_block(block.get("blocks", ()))


class Page:
    def __init__(self, language="en", store=None):
        self.store, self.language = store or MemoryStore(), language
        self.reload()

    def reload(self):
        self.activity = ProblemsActivity(self.store, self.language)
        self.activity.wake(1.0)
        return self

    def press(self, kind, values=None, **details):
        self.activity.handle("teacher", {"type": kind, "values": values or {}, **details}, 0.0)
        assert self.activity.scene("teacher")["error"] is None
        return self

    def choose(self, name):
        kind, source = FORMS[name].kind, FORMS[name].source
        sources = {f"{kind}-source": SOURCES.index(source)} if source else {}
        return self.press("draft", {"kind": KINDS.index(kind), **sources})

    def type(self, **typed):
        values = {
            self.form.key(name): CHOICES[name].index(text) if name in CHOICES else text
            for name, text in typed.items()
        }
        return self.press("draft", values)

    def solve(self, name, **typed):
        """Clear that form, type these fields into it, and press Solve."""
        blank = {field: "" for field in FORMS[name].fields if field not in CHOICES}
        return self.choose(name).type(**blank | typed).press("solve")

    @property
    def form(self):
        return self.activity._entries.form

    @property
    def blocks(self):
        return list(every_block(self.activity.scene("teacher")["blocks"]))

    @property
    def text(self):
        return json.dumps(self.blocks, ensure_ascii=False)

    def html(self, name):
        shown = [b["html"] for b in self.blocks if b["kind"] == "markup" and b["name"] == name]
        return shown[-1] if shown else ""

    def value(self, field):
        (value,) = (b["value"] for b in self.blocks if b.get("name") == self.form.key(field))
        return CHOICES[field][value] if field in CHOICES and value >= 0 else value

    @property
    def is_ticked(self):
        return self.value("put_back") in CHOICES["put_back"]

    @property
    def refusals(self):
        """The words beside each field that is marked as refused."""
        notes = {b["name"]: b["refusal"] for b in self.blocks if b["kind"] == "note"}
        refused = (block for block in self.blocks if block.get("is_refused"))
        return {block["name"].partition("-")[2]: notes[block["note"]] for block in refused}

    @property
    def reply(self):
        return next(block["text"] for block in self.blocks if block["kind"] == "reply")

    @property
    def result(self):
        assert self.activity._steps, self.reply
        result = self.activity._steps.result
        if result.is_Rational:
            return Fraction(result.p, result.q)
        return float(result) if result.is_number else tuple(result)
