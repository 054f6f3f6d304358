"""Checks on users' arguments, shared so that every refusal reads alike."""

import inspect
import math
import numbers
import operator
import struct
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from types import FunctionType
from typing import Any, TypeGuard, TypeVar

from cardmath.errors import CardmathError, SettingError
from cardmath.language import quoted, say

Item = TypeVar("Item")
TYPED_DIGITS = 14  # a float with more digits than this came out of a calculation
DRIFT = Fraction(1, 10**12)  # a calculation with floats may be off by this share of its result
# How far several calculations may stray together, in doubles and in numpy's float32.
SLACK, SINGLE_SLACK = 10 * DRIFT, Fraction(1, 10**6)


class PastLimitError(SettingError):
    """A problem that makes sense, but is larger than cardmath takes."""


def whole(
    name: str, value: object, low: int, high: int, error: type[CardmathError] = SettingError
) -> int:
    """`value` as an int from `low` to `high`. Floats such as 1e6 count when they are whole."""
    number = _as_int(value)
    if number is None or not low <= number <= high:
        raise error(say("setting.whole", name=name, low=low, high=high, value=quoted(value)))
    return number


def _as_int(value: object) -> int | None:
    if type(value) is int:  # the usual case, for speed
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if is_number(value) and not isinstance(value, numbers.Integral):
        number = as_fraction(value)
        return number.numerator if number.denominator == 1 else None
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:  # an array of several numbers
        return None


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SettingError(say("setting.switch", name=name, value=quoted(value)))
    return value


def several(name: str, value: object, low: int, high: int) -> list[Any]:
    """`value` as a list of `low` to `high` items. Text is one thing, so it does not count."""
    if isinstance(value, (tuple, list)) and low <= len(value) <= high:  # the usual case, for speed
        return list(value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise SettingError(say("setting.list", name=name, value=quoted(value)))
    if hasattr(value, "columns"):  # a loop over a DataFrame gives only their names
        raise SettingError(say("draw.a_table"))
    items = [item for item, _ in zip(value, range(high + 1), strict=False)]
    if not low <= len(items) <= high:
        raise SettingError(say("setting.length", name=name, low=low, high=high))
    return items


def check_flat(values: Iterable[object]) -> None:
    """Refuses an array or a pandas object that a loop would misread."""
    shape = getattr(values, "shape", (0,))
    if len(shape) != 1:
        raise SettingError(say("draw.a_table"))
    if is_a_series(values) and any(
        is_number(value) and not isinstance(value, bool) for value in values
    ):
        raise SettingError(say("draw.a_series"))


def is_a_series(value: object) -> bool:
    return hasattr(value, "to_dict") and getattr(value, "ndim", 0) == 1


def series_as_dict(series: Any) -> dict[Any, Any]:
    if len(entries := dict(series.to_dict())) < len(series):
        raise SettingError(say("series.repeated"))
    return entries


def function_of(count: int, function: object) -> Callable[..., Any]:
    """`function`, if it can be called with `count` arguments."""
    if type(function) is FunctionType:  # the usual case, for speed
        code = function.__code__
        if (code.co_argcount, code.co_kwonlyargcount) == (count, 0):
            return function
    if not callable(function) or not _takes(count, function):
        raise SettingError(say("event.not_a_function", arguments=count, value=quoted(function)))
    return function


def _takes(count: int, function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        pass  # a built-in such as `max` does not say what it takes
    return True


def checked_seed(seed: object) -> int | None:
    """Any whole number is a seed. Only its last 64 bits matter."""
    if seed is None:
        return None
    number = _as_int(seed)
    if number is None:
        raise SettingError(say("setting.seed", value=quoted(seed)))
    return number % 2**64


def is_number(value: object) -> bool:
    if isinstance(value, numbers.Rational):  # a huge one would overflow a float
        return True
    return isinstance(value, numbers.Real) and math.isfinite(value)


def is_symbolic(value: object) -> bool:
    """Whether it is a sympy expression with a symbol in it. Asking does not load sympy."""
    expression = getattr(sys.modules.get("sympy"), "Expr", None)
    return bool(expression and isinstance(value, expression) and value.free_symbols)


def needs_numbers(*values: object) -> SettingError:
    """The refusal of what cannot be done while some of these values hold a symbol."""
    letters = {str(x) for value in values for x in getattr(value, "free_symbols", ())}
    return SettingError(say("symbols.needs_numbers", letters=", ".join(sorted(letters))))


def check_number(name: str, value: object, low: float, high: float) -> None:
    if not is_number(value) or not as_fraction(low) <= as_fraction(value) <= as_fraction(high):
        raise SettingError(
            say("setting.number", name=name, low=low, high=high, value=quoted(value))
        )


def slack_of(values: Iterable[object]) -> Fraction:
    """How far rounding may have moved these numbers. It is 0 if they were all typed."""
    floats = [float(x) for x in values if _is_float(x)]
    if all(x == 0 or (abs(x) > DRIFT and float(f"{x:.{TYPED_DIGITS}g}") == x) for x in floats):
        return Fraction()
    are_single = all(
        abs(x) < 1e38 and struct.unpack("f", struct.pack("f", x))[0] == x for x in floats
    )
    return SINGLE_SLACK if are_single else SLACK


def are_close(first: Fraction, second: Fraction, slack: Fraction) -> bool:
    return abs(first - second) <= slack * max(abs(first), abs(second))


def clamped_chance(value: Item) -> Item | float:
    """0 or 1 for a float that rounding has pushed just past it, and anything else as it is."""
    if _is_float(value) and not 0 <= value <= 1:
        nearest = float(value > 1)
        return nearest if abs(float(value) - nearest) <= slack_of([value]) else value
    return value


def _is_float(value: object) -> TypeGuard[float]:
    return not isinstance(value, numbers.Rational) and is_number(value)


def as_code(value: object) -> str:
    """Like `repr`, which refuses an int of more than 4,300 digits."""
    if type(value) is int:
        return str(Decimal(value))
    if type(value) is Fraction:
        return f"Fraction({as_code(value.numerator)}, {as_code(value.denominator)})"
    if type(value) is tuple:
        return f"({', '.join(map(as_code, value))}{',' if len(value) == 1 else ''})"
    return repr(value)


def as_fraction(number: object) -> Fraction:
    """The number that the user typed: the float 0.3 is 3/10, and the float 1/3 is a third."""
    if type(number) is int:  # the usual cases, for speed
        return Fraction(number)
    if type(number) is float and math.isfinite(number):
        return _typed_as(repr(number))
    if isinstance(number, Fraction):
        return number
    if is_symbolic(number):
        raise needs_numbers(number)
    if not is_number(number):
        raise SettingError(say("draw.not_a_number", value=quoted(number)))
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return _typed_as(str(number))


def as_typed(value: object) -> Any:
    """A float as its fraction, and anything else as it is. Compare values after this."""
    if isinstance(value, (int, str)):  # the usual cases, for speed
        return value
    if type(value) is tuple:
        return tuple(map(as_typed, value))
    return as_fraction(value) if _is_float(value) else value


def as_float(number: object) -> float:
    """For a plot or a sample's mean, where a number past a float's range cannot be used."""
    if abs(fraction := as_fraction(number)) > 10**150:  # its square must fit too
        raise SettingError(say("draw.too_large"))
    return float(fraction)


@lru_cache(maxsize=4096)
def _typed_as(digits: str) -> Fraction:
    """The decimal as it prints, unless a fraction that is shorter to type gives the same float."""
    decimal = Decimal(digits)
    length, (top, bottom) = len(decimal.normalize().as_tuple().digits), decimal.as_integer_ratio()
    longest, nearest = 10 ** min(length, TYPED_DIGITS + 1), top / bottom
    for above, below in _convergents(top, bottom):
        if (size := abs(above) * below) >= longest:
            break
        # The longer the fraction, the closer it must be, or it would be close by luck.
        error = abs(above * bottom - top * below) * max(DRIFT.denominator, 1000 * size + 1)
        if above / below == nearest or (length > TYPED_DIGITS and error <= abs(top) * below):
            return Fraction(above, below)
    return Fraction(top, bottom)


def _convergents(top: int, bottom: int) -> Iterator[tuple[int, int]]:
    """Ever closer fractions, from the continued fraction. Each is the best one of its size."""
    before, last = (0, 1), (1, 0)
    while bottom:
        step, top, bottom = top // bottom, bottom, top % bottom
        before, last = last, (step * last[0] + before[0], step * last[1] + before[1])
        yield last
