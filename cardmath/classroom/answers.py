"""Read an answer as a student types it, in English or in Hebrew."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from cardmath.arguments import DRIFT, as_fraction, is_number
from cardmath.classroom.arithmetic import parse, two_readings
from cardmath.classroom.number_words import in_digits
from cardmath.classroom.plain_signs import in_plain_signs, visible as visible
from cardmath.classroom.terms import Term
from cardmath.errors import AnswerError
from cardmath.language import quoted, say

LONGEST, MOST_DIGITS = 200, 15
FAIR_ROUNDING = Fraction(1, 20)  # rounding may move an answer by this share of itself
NEAR = Fraction(1, 200)  # and this much may come of rounding along the way
ROUND_FROM = 1_000  # below it, the zero that ends a whole number is one of its digits

_ARRANGEMENTS = re.compile(r"(?<![a-z])p\s*\(")
_FIFTY_FIFTY = re.compile(
    "50(?: ?(?:[-:/]|to|ל-) ?| )50 ?%?|50%(?:-| ?[:/] ?| )50%|evens?|even odds"
    "|half(?:[- ]and)?[- ]half|חצי(?: ?- ?| ו?)חצי"
)
_NAMED = re.compile(
    r"(?<![a-z])(?:pr?|e|v|var|sd|σ|n)\s*\((?!\s*[0-9]+\s*[,;]\s*[0-9]+\s*\))"
    "|^(?:the )?(?:chance|probability) of |^ה?(?:סיכוי|הסתברות) [של]"
)


class Typed(NamedTuple):
    """One number or calculation. An answer with equal signs is a chain of these."""

    text: str
    term: Term
    unit: Fraction | None  # for a bare number, what the last digit that its value needs is worth
    cut_at: Fraction | None  # for one that ends in dots, the digits before them

    @property
    def value(self) -> Fraction:
        return self.term.value

    def is_rounding_of(self, value: Fraction) -> bool:
        if self.unit and self.cut_at is not None and 0 <= abs(value) - abs(self.cut_at) < self.unit:
            return value * self.cut_at >= 0
        return abs(value - self.value) <= (self.unit or 0) / 2


def read_answer(text: object) -> Fraction:
    """`1/4`, `.25`, `0,25`, `25%`, `¼`, `1 in 4` or `P(A) = 2/8 = 1/4`, as a fraction."""
    value = parse_typed(text).value
    if abs(value) >= 10**MOST_DIGITS:
        raise AnswerError(say("answer.too_large"))
    return value


def parse_typed(text: object) -> Term:
    return most_exact(read_chain(text)).term


@lru_cache(maxsize=2_048)
def parse_calculation(text: str) -> Term:
    """Plain arithmetic from a lesson, which may be longer than a student's answer."""
    return parse(in_plain_signs(text))


def read_chain(text: Any, is_chance: bool = False) -> list[Typed]:
    """The links between the equal signs, once they are seen to be equal.

    Where a probability is asked, `50-50` is a half, and `P(6, 2)` may be the name of one.
    """
    plain = in_plain_signs(_as_text(text))
    if not plain:
        raise _unread(visible(text)) if visible(text) else AnswerError(say("answer.empty"))
    if restated := _restated(plain, is_chance):
        return restated
    links = [_number_in(link, is_chance) for link in _links(plain)]
    chain = [link for link in links if link] or [_typed(plain)]
    if is_chance:
        chain = [link for link in chain if not _names_a_chance(link)] or chain
    for left, right in (*pairwise(chain), *combinations(chain, 2)):
        if not any(_stands_for(a, b, "≈" in plain) for a, b in ((left, right), (right, left))):
            raise AnswerError(say("answer.broken_link", left=left.text, right=right.text))
    return chain


def last_place(value: Fraction) -> Fraction | None:
    """What the last digit is worth when `value` is written as a decimal with no needless zeros.

    0.5, 0.50 and 50% are one value, so they all count as rounded to tenths.
    """
    places = value.denominator.bit_length()
    digits, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if rest:
        return None
    while digits and not digits % 10 and (places > 0 or abs(value) >= ROUND_FROM):
        digits, places = digits // 10, places - 1
    return Fraction(10) ** -places if digits else Fraction(1)


def most_exact(chain: list[Typed]) -> Typed:
    """A calculation before a bare number, and then the one with the least rounding in it."""
    return min(chain, key=lambda link: (link.unit or 0, link.term.has_decimals))


def is_within(value: Fraction, target: Fraction, share: Fraction) -> bool:
    return abs(value - target) <= share * abs(target)


def _as_text(text: object) -> str:
    if isinstance(text, str):
        if len(text) > LONGEST:
            raise AnswerError(say("answer.too_long", most=LONGEST))
        return text
    if isinstance(text, bool) or not is_number(text):
        raise _unread(text)
    number = as_fraction(text)
    if max(abs(number.numerator), number.denominator) >= 10**LONGEST:
        raise AnswerError(say("answer.too_large"))
    # A decimal keeps its digits, which say how far it was rounded.
    return str(text) if isinstance(text, float) and Fraction(str(text)) == number else str(number)


def _unread(text: object) -> AnswerError:
    return AnswerError(say("answer.not_understood", part=quoted(text)))


def _restated(plain: str, is_chance: bool) -> list[Typed]:
    """1/4 (25%) says one thing twice, while 0.3 (1/3) and 0.5 (0.5) are products."""
    found = re.fullmatch(r"(.+) \(([≈=]? ?[0-9.,/]+ ?%?)\)", plain)
    if found and any((sign in found[1]) != (sign in found[2]) for sign in "%/"):
        with suppress(AnswerError):
            chain = read_chain(f"{found[1]} = {found[2]}", is_chance)
            if is_within(chain[-1].value, chain[0].value, FAIR_ROUNDING):
                return chain
    return []


def _links(text: str) -> list[str]:
    """Split at the equal signs, but not at one inside brackets, as in P(X = 2)."""
    links, depth = [""], 0
    for sign in text:
        depth += (sign == "(") - (sign == ")")
        if sign in "=≈" and not depth:
            links.append("")
        else:
            links[-1] += sign
    return [link.strip() for link in links]


def _number_in(link: str, is_chance: bool) -> Typed | None:
    """None for a name such as `x`, `P(A)` or `one red ball`, which says what the number is."""
    if _NAMED.search(link) or re.fullmatch("[a-z][0-9]", link):
        return None
    spelled = in_digits(link) if re.search("[a-zא-ת]{2}", link) else link
    text = link if spelled == link else in_plain_signs(spelled).strip("≈ ")
    try:
        is_a_half = is_chance and any(map(_FIFTY_FIFTY.fullmatch, (link, text)))
        return _typed("1/2" if is_a_half else text)
    except AnswerError:
        if re.search("[0-9]", link):
            raise
        return None


def _names_a_chance(link: Typed) -> bool:
    """As a count of arrangements, P(6, 2) is a whole number, and so no probability."""
    return bool(_ARRANGEMENTS.search(link.text)) and link.value.denominator == 1


def _typed(text: str) -> Typed:
    if odds := re.search("([0-9]+) ?: ?([0-9]+)", text):
        a, b = map(int, odds.groups())
        raise two_readings(odds[0], f"{a}/{b}", f"{a}/{a + b}")
    term = parse(text)
    number, scale = bare_number(term)
    if number is None:
        return Typed(text, term, None, None)
    if number.cut_at is None:
        return Typed(text, term, last_place(term.value), None)
    return Typed(text, term, abs(scale) / 10**number.places, number.cut_at * scale)


def bare_number(term: Term) -> tuple[Term | None, Fraction]:
    """The digits of 0.25, -3, 25% or 2.5 × 10^-1, and what they are multiplied by."""
    match term:
        case Term(sign=""):
            return term, Fraction(1)
        case Term(sign="negative"):
            scale = Fraction(-1)
        case Term(sign="%"):
            scale = Fraction(1, 100)
        case Term(sign="×", parts=(_, Term(sign="^", parts=(Term(value=10), _)) as power)):
            scale = power.value
        case _:
            return None, Fraction(1)
    number, inner = bare_number(term.parts[0])
    return number, inner * scale


def _stands_for(rounded: Typed, other: Typed, is_approximate: bool) -> bool:
    if rounded.unit == 1 and not is_approximate:
        return rounded.value == other.value  # 1/3 = 0 is no rounding
    if rounded.unit:
        return rounded.is_rounding_of(other.value)
    if rounded.term.has_decimals:
        return is_within(rounded.value, other.value, FAIR_ROUNDING if is_approximate else NEAR)
    return is_within(rounded.value, other.value, DRIFT * (not rounded.term.is_exact))
