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


def worked_out(text: str, values: Values) -> str:
    """A formula such as `k + 1` becomes its number. In `k + x`, only the k becomes a number."""
    if names_of(text) <= {*values, *FUNCTIONS}:
        return str(number_of(_with_signs(text, values), values)).replace("−", "-")
    return with_numbers(text, values, bare=values)


def with_numbers(text: str, values: Values, bare: Container[str] = ()) -> str:
    """Work out each formula in braces, and each name in `bare`, which needs no braces."""
    text = _with_signs(text, bare)
    text = _BRACES_OR_NAME.sub(lambda it: f"{{{it[0]}}}" if it[0] in bare else it[0], text)

    def number(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        if re.search("[0-9}]$", before) or re.match("[0-9]", after):
            raise fault("no_sign", part=quoted(found[0]))
        with speaking("en"):  # which adds no marks of direction
            digits = filled(found[0], values).replace("−", "-")
        # Without brackets, a sign beside a fraction or a negative number could split it.
        is_tight = re.search("[×*·÷/^√] ?$", before) or re.match(" ?[/^!²³%]|[a-z(]", after)
        follows_a_sign = re.search("[-+−–] ?$", before) and digits.startswith("-")
        is_plain = re.fullmatch("[0-9.]+", digits)
        return f"({digits})" if (is_tight and not is_plain) or follows_a_sign else digits

    return re.sub(_BRACES, number, text)


def _with_signs(text: str, names: Container[str]) -> str:
    """The notation's `2n` is a formula's `2 × n`."""
    return _AFTER_A_NUMBER.sub(lambda it: f" × {it[0]}" if it[0] in names else it[0], text)
