"""Put a lesson file's own numbers into text that the notation is going to read."""

import re
from collections.abc import Container

from cardmath.classroom.lesson_file.faults import fault
from cardmath.classroom.lesson_file.formulas import NAME, filled, number_of
from cardmath.classroom.lesson_file.functions import FUNCTIONS
from cardmath.classroom.lesson_file.values import Values
from cardmath.language import quoted, speaking

_BRACES = r"\{[^{}\n]*\}"
_BRACES_OR_NAME = re.compile(rf"{_BRACES}|(?<![^\W\d]){NAME.pattern}'?")
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9)])[a-zA-Z](?![^\W²³])")


def names_of(text: str) -> set[str]:
    """The words that stand outside braces."""
    return set(NAME.findall(re.sub(_BRACES, " ", text)))


def worked_out(value: str, values: Values, takes_arithmetic: bool = False) -> str:
    """A whole value that is a formula in the file's numbers, such as `k + 1`, as its number.

    Any other keeps its words, with braces around those numbers' names. Arithmetic with no name in
    it is left for the notation, unless this `takes_arithmetic`.
    """
    names = names_of(value)
    is_arithmetic = re.search("[0-9{]", value) and (names or takes_arithmetic)
    if names <= {*values, *FUNCTIONS} and (names & values.keys() or is_arithmetic):
        return str(number_of(_with_signs(value, values), values)).replace("−", "-")
    return braced(value, values)


def _with_signs(text: str, names: Container[str]) -> str:
    """The notation's `2n` is a formula's `2 × n`."""
    return _AFTER_A_NUMBER.sub(lambda it: f" × {it[0]}" if it[0] in names else it[0], text)


def braced(text: str, names: Container[str]) -> str:
    text = _with_signs(text, names)
    return _BRACES_OR_NAME.sub(lambda it: f"{{{it[0]}}}" if it[0] in names else it[0], text)


def after_a_sign(values: Values) -> re.Pattern[str]:
    """It finds the arithmetic after each = or inequality, as in `red = n + 2, blue = 5`."""
    names = "|".join(map(re.escape, [*values, *FUNCTIONS]))
    number = r"[0-9]++(?:[.,][0-9]+)*+|\.[0-9]++"
    formula = piece = rf"{_BRACES}|(?:{names}|[a-z])(?![^\W²³])|{number}|[-+−–×*·÷/^!√²³% ]"
    for _ in range(4):  # levels of brackets
        formula = rf"{piece}|\((?:[,;]|{formula})*+\)"
    return re.compile(rf"(?<=[=<>≤≥≠])( *+)((?:{formula})+)(?<! )")


def with_numbers(text: str, values: Values) -> str:
    """Each formula in braces is worked out, and bracketed if a sign beside it could split it."""

    def number(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        if re.search("[0-9}]$", before) or re.match("[0-9]", after):
            raise fault("no_sign", part=quoted(found[0]))
        with speaking("en"):  # which adds no marks of direction
            digits = filled(found[0], values).replace("−", "-")
        is_tight = re.search("[×*·÷/^√] ?$", before) or re.match(" ?[/^!²³%]|[a-z(]", after)
        follows_a_sign = re.search("[-+−–] ?$", before) and digits.startswith("-")
        is_plain = re.fullmatch("[0-9.]+", digits)
        return f"({digits})" if (is_tight and not is_plain) or follows_a_sign else digits

    return re.sub(_BRACES, number, text)
