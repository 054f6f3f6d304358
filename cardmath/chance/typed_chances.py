"""Numbers as a problem states them: 0.3, "30%", "1/3" or a Fraction."""

import re
from fractions import Fraction

from cardmath.arguments import as_fraction, clamped_chance, is_number, is_symbolic
from cardmath.chance.answers.exact_numbers import Exact
from cardmath.chance.symbols import read_formula
from cardmath.errors import SettingError
from cardmath.language import quoted, say

# A comma is a decimal point, except before just three digits, where it might mark thousands.
_DECIMAL = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}|0,\d{1,30}|\d{1,30},(?:\d{1,2}|\d{4,30}))"
_NUMBER = re.compile(rf"([-+−]?) ?({_DECIMAL})(?: ?[/⁄] ?({_DECIMAL}))? ?(%?)")
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def tidied(text: str) -> str:
    """With single spaces, and without the unseen marks that copying from Hebrew brings along."""
    return " ".join(text.translate(_DIRECTION_MARKS).split())


def read_number(value: object) -> Fraction:
    if (is_number(value) and not isinstance(value, bool)) or is_symbolic(value):
        return as_fraction(value)
    if isinstance(value, str) and (found := _NUMBER.fullmatch(tidied(value))):
        top, bottom = (Fraction((part or "1").replace(",", ".")) for part in found.group(2, 3))
        if bottom:
            return top / bottom / (100 if found[4] else 1) * (-1 if found[1] in ("-", "−") else 1)
    raise SettingError(say("spinner.not_a_number", value=quoted(value)))


def read_quantity(value: object) -> Exact:
    """A number, or a sympy expression that stands for one."""
    return read_formula(value) if is_symbolic(value) else read_number(value)


def read_chance(name: object, value: object) -> Exact:
    if type(value) is float and 0 <= value <= 1:  # the usual case, for speed
        return as_fraction(value)
    if is_symbolic(value):
        return read_formula(value)
    chance = read_number(clamped_chance(value))
    if not 0 <= chance <= 1:
        raise SettingError(say("spinner.not_a_chance", name=quoted(name), value=quoted(value)))
    return chance
