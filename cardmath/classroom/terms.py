"""The parts of a typed calculation, and their values. Each stays small enough to be instant."""

import math
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from cardmath.errors import AnswerError
from cardmath.language import say

MOST_POWER = 2_000  # also the largest n in n! and C(n, k)
MOST_BITS = 14_000  # in any number along the way
ROOT_DIGITS = 60


@dataclass(frozen=True)
class Term:
    """A number, or a `sign` and the terms that it works on."""

    value: Fraction
    sign: str = ""
    parts: tuple["Term", ...] = ()
    places: int = 0  # the digits after a number's decimal point
    cut_at: Fraction | None = None  # for a number that ends in dots, the digits before them
    is_exact: bool = True  # False for a root such as √2, which is kept to ROOT_DIGITS

    @property
    def has_decimals(self) -> bool:
        return bool(self.places) or any(part.has_decimals for part in self.parts)


def worked(sign: str, *parts: Term) -> Term:
    a, b = parts[0].value, parts[-1].value
    match sign:
        case "negative":
            value = -a
        case "%":
            value = a / 100
        case "+":
            value = a + b
        case "-":
            value = a - b
        case "×":
            value = a * b
        case "^":
            value = _power(a, b)
        case "!":
            value = Fraction(math.factorial(_counted(a, MOST_POWER)))
        case "choose" | "arrange":
            ways = math.comb if sign == "choose" else math.perm
            value = Fraction(ways(_counted(a, 10**15), _counted(b, MOST_POWER)))
        case _:
            value = a * _power(b, Fraction(-1))
    if _bits(value) > MOST_BITS:
        raise AnswerError(say("answer.too_large"))
    if all(part.is_exact for part in parts) and (sign != "^" or b.denominator == 1):
        return Term(value, sign, parts)
    # A root may be a fraction after all, as √(1/9) and √2 × √2 are.
    short = value.limit_denominator(10**18)
    is_short = abs(short - value) <= abs(value) / 10 ** (ROOT_DIGITS - 10)
    return Term(short if is_short else value, sign, parts, is_exact=is_short)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) > MOST_POWER:
        raise AnswerError(say("answer.power", most=MOST_POWER))
    if not base and exponent < 0:
        raise AnswerError(say("answer.zero"))
    if (_bits(base) - 1) * abs(exponent) > MOST_BITS:
        raise AnswerError(say("answer.too_large"))
    if exponent.denominator == 1:
        return base ** int(exponent)
    if base < 0:
        raise AnswerError(say("answer.negative_root"))
    digits = Context(prec=ROOT_DIGITS)
    return Fraction(digits.power(*(digits.divide(*n.as_integer_ratio()) for n in (base, exponent))))


def _counted(number: Fraction, most: int) -> int:
    if number.denominator != 1 or not 0 <= number <= most:
        raise AnswerError(say("answer.counted", most=most))
    return int(number)


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())
