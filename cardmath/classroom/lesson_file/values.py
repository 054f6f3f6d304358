"""What a name in a lesson file can stand for."""

from collections.abc import Mapping
from decimal import Context
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardmath.classroom.lesson_file.faults import fault
from cardmath.present import numerals

FRACTION, DECIMAL, PERCENT = "fraction", "decimal", "percent"
MOST_PLACES, MOST_DIGITS = 8, 190

# A value is a number, words, a `Working` or a dealt tree.
Values: TypeAlias = Mapping[str, object]


class Working(str):
    """Arithmetic that is written out where a formula names it, such as `4 + 7 + 9`."""


class Number(NamedTuple):
    """A number is written as the numbers that it came from were, if that loses nothing."""

    value: Fraction
    style: str = FRACTION

    def __str__(self) -> str:
        scaled = self.value * 100 if self.style == PERCENT else self.value
        if self.style == FRACTION or 10**MOST_PLACES % scaled.denominator:
            return numerals.fraction(self.value).replace("-", "−")
        digits = f"{Context(prec=60).divide(*scaled.as_integer_ratio()):f}".replace("-", "−")
        return digits + "%" * (self.style == PERCENT)

    def in_a_sum(self) -> str:
        """In full, and in brackets wherever a neighbouring sign could take it apart."""
        text = str(self) if "e" not in str(self) else str(self.value)
        return f"({text})" if self.value < 0 or "/" in text or "%" in text else text

    def whole(self, low: int, high: int) -> int:
        if self.value.denominator != 1 or not low <= self.value <= high:
            raise fault("whole", value=self, low=low, high=high)
        return int(self.value)

    def with_value(self, value: Fraction) -> "Number":
        return Number(value, self.style)


def style_of(arithmetic: str, value: Fraction) -> str:
    if "%" in arithmetic and 0 <= value <= 1 and (value.denominator > 1 or "(" not in arithmetic):
        return PERCENT
    return DECIMAL if "%" in arithmetic or "." in arithmetic else FRACTION
