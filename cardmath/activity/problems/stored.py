"""The form's fields as they are kept between visits, and as version 0.1.0 kept them."""

import re

from cardmath.activity.messages import Fields
from cardmath.activity.problems.fields import CHOICES
from cardmath.activity.problems.kinds import FORMS, KINDS, SOURCES, Typed
from cardmath.chance.typed_chances import tidied

# How 0.1.0 told a spinner from a bag: some amount in its list was a chance.
_BETWEEN_ITEMS = re.compile(r"[\n;]|,(?!\d)|(?<!\d),")
_REST = r"\.\.\.|…|(?:the )?rest|(?:כל )?השאר|שאר"
_AMOUNT = re.compile(rf"{_REST}|[-+−\d.,/⁄%*×· xnp]+", re.IGNORECASE)
_CHANCE = re.compile(rf"{_REST}|[p%/⁄]|[.,]\d*[1-9]", re.IGNORECASE)


def typed_in(saved: Fields, name: str) -> dict[str, Typed]:
    """The fields of each form that are kept under `name`."""
    records = {key: saved.record(name).record(key) for key in saved.record(name).data}
    if "sources" not in saved:
        records = dict(_migrated(kind, old) for kind, old in records.items())
    return {
        form: {field: _value(record, field) for field in FORMS[form].fields}
        for form, record in records.items()
        if form in FORMS
    }


def sources_in(saved: Fields) -> dict[str, str]:
    """What each kind of problem draws from."""
    if "sources" not in saved:
        return {kind: _source(saved.record("typed").record(kind)) for kind in KINDS}
    kept = {kind: saved.record("sources").text(kind, "") for kind in KINDS}
    return {kind: source if source in SOURCES else SOURCES[0] for kind, source in kept.items()}


def _value(record: Fields, field: str) -> str:
    value = record.text(field, "")
    if field in CHOICES and value not in CHOICES[field]:
        return "6" if field == "sides" else ""
    return value


def _migrated(kind: str, old: Fields) -> tuple[str, Fields]:
    """In 0.1.0 "not put back" was the default and not a choice, so the teacher is asked it."""
    if kind in FORMS:
        return kind, old
    source = _source(old)
    fields = {
        source: old.text("contents", ""),
        "ask": old.text("tries" if kind == "waiting" else "ask", ""),
        "put_back": "yes" if old.text("replace", "") == "1" else "",
    }
    return f"{kind}_{source}", Fields({**old.data, **fields})


def _source(old: Fields) -> str:
    items = _BETWEEN_ITEMS.split(old.text("contents", ""))
    return "spinner" if any(_CHANCE.search(_amount_in(item)) for item in items) else "bag"


def _amount_in(item: str) -> str:
    """What follows a colon, or else the last word or the first, if that is a number."""
    if len(parts := re.split("[:=\t]", item.strip(), maxsplit=1)) > 1:
        return parts[1]
    words = tidied(item).split()
    ends = (words[-1], words[0]) if len(words) > 1 else ()
    return next((word for word in ends if _AMOUNT.fullmatch(word)), "")
