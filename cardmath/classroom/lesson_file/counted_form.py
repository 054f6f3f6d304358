"""An experiment written as `Bag: on time = n, late = 5` and `Success: late >= 1`.

In this form any words at all are a name, even "not six", and whatever follows a sign is a formula.
So the names are put in quotes, and the formulas are worked out, before the notation reads it.
"""

import re
from collections.abc import Container, Mapping
from fractions import Fraction

from cardmath.classroom.lesson_file.formulas import compared, number_of
from cardmath.classroom.lesson_file.keywords import keyword, split_at
from cardmath.classroom.lesson_file.values import Values
from cardmath.errors import CardmathError

_NUMBER = re.compile("-?[0-9]{1,3}")


class _OtherFormError(CardmathError):
    pass


def counted_form(fields: Mapping[str, str], values: Values) -> dict[str, str]:
    """The source and the conditions, for the notation. It is empty if they are in another form."""
    source = "bag" if "bag" in fields else "spinner"
    try:
        amounts = _amounts(fields.get(source, ""), source == "bag", values)
        asked = fields.keys() & {"ask", "given"}
        conditions = {key: _condition(fields[key], amounts, values) for key in asked}
    except CardmathError:
        return {}
    listed = ", ".join(f"{_quoted(name)} = {amount}" for name, amount in amounts.items())
    return {source: listed} | conditions


def _amounts(text: str, is_bag: bool, values: Values) -> dict[str, object]:
    entries = re.split(r"(?:, |;)(?![^()=]*\))", text.rstrip("."))  # but not inside C(5, 2)
    amounts: dict[str, object] = {}
    for entry in entries:
        name, sign, formula = map(str.strip, entry.partition("="))
        has_its_count = not (sign or _NUMBER.fullmatch(name)) and re.search(r"\d|{", name)
        if not name or name in amounts or has_its_count or len(entries) < 2:
            raise _OtherFormError
        usual = 1 if is_bag else Fraction(1, len(entries))
        amounts[name] = number_of(formula, values) if sign else usual
    return amounts


def _condition(text: str, names: Container[str], values: Values) -> str:
    def comparison(text: str) -> str:
        name, sign, formula = compared(text)
        if name in names:
            name = f"number of {name}" if _NUMBER.fullmatch(name) else _quoted(name)
        elif not keyword(name, ["total"]):
            raise _OtherFormError
        return f"{name} {sign} {number_of(formula, values).value}"

    options = (split_at("and", option) for option in split_at("or", text))
    return " or ".join(" and ".join(map(comparison, option)) for option in options)


def _quoted(name: str) -> str:
    return name if _NUMBER.fullmatch(name) or re.search('["״“”]', name) else f'"{name}"'
