"""An experiment written as `Bag: on time = 3, late = 5` and `Success: late >= 1`.

Stored files have this form, and in it any words at all are a name, even "not six" or "a". So its
names are put in quotes before the notation reads it.
"""

import re
from fractions import Fraction

from cardmath.classroom.lesson_file.keywords import keyword, split_at

_NUMBER = re.compile("-?[0-9]{1,3}")
_ENTRY = re.compile(r"([^=]+?)(?: *= *([^=]*[0-9¼-¾⅐-⅞][^=]*))?")
_COMPARISON = re.compile(r"(.+?) *([<>!=]=|[<>=≤≥≠]) *(-?[0-9]+)")


def with_quoted_names(fields: dict[str, str]) -> dict[str, str]:
    """Fields in any other form come back as they are."""
    source = "bag" if "bag" in fields else "spinner"
    entries = [each.strip() for each in re.split(", |;", fields.get(source, "").rstrip("."))]
    usual = str(Fraction(1, 1 if source == "bag" else len(entries)))
    amounts = {}
    for found in map(_ENTRY.fullmatch, entries):
        if not found or not (found[2] or _NUMBER.fullmatch(found[1]) or _has_no_digit(found[1])):
            return fields
        amounts[found[1]] = found[2] or usual
    conditions = {key: _condition(fields[key], amounts) for key in fields.keys() & {"ask", "given"}}
    if len(amounts) != len(entries) or len(entries) < 2 or not all(conditions.values()):
        return fields
    listed = ", ".join(f"{_quoted(name)} = {amount}" for name, amount in amounts.items())
    kept = {key: text for key, text in fields.items() if source == "bag" or key != "put_back"}
    return kept | conditions | {source: listed}


def _condition(text: str, amounts: dict[str, str]) -> str:
    """It is empty unless it only compares counts, or the total, with whole numbers."""
    options = []
    for option in split_at("or", text):
        comparisons = []
        for found in map(_COMPARISON.fullmatch, split_at("and", option)):
            if not found or not (found[1] in amounts or keyword(found[1], ["total"])):
                return ""
            name = _quoted(found[1]) if found[1] in amounts else found[1]
            counted = f"number of {name}" if _NUMBER.fullmatch(name) else name
            comparisons.append(f"{counted} {found[2]} {found[3]}")
        options.append(" and ".join(comparisons))
    return " or ".join(options)


def _has_no_digit(text: str) -> bool:
    return not re.search(r"\d", text)


def _quoted(name: str) -> str:
    return name if _NUMBER.fullmatch(name) or re.search('["״“”]', name) else f'"{name}"'
