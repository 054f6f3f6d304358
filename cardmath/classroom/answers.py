"""Read an answer as a student types it, in English or in Hebrew."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from cardmath.arguments import DRIFT, as_fraction, is_number
from cardmath.classroom.arithmetic import OF, parse, two_readings
from cardmath.classroom.terms import Term
from cardmath.errors import AnswerError
from cardmath.language import quoted, say

LONGEST, MOST_DIGITS = 200, 15
FAIR_ROUNDING = Fraction(1, 20)  # rounding may move an answer by this share of itself
NEAR = Fraction(1, 200)  # and this much may come of rounding along the way

_SIGNS = str.maketrans("−–—־*·⋅∙•∗✕✖⁄∕[]{}٪~≃≅", "----××××××××//()()%≈≈≈")
_WORDS = {
    "√": "sqrt|(?:square )?root(?: of)?|שורש(?: של)?",
    "/": "out of|in|over|divided by|חלקי|לחלק ל-?",
    OF: "של|(?<=[0-9%)] )מ-",
    "×": "times|כפול|(?<!^0)x",  # but 0x10 is no product
    "+": "plus|ועוד|פלוס",
    "-": "minus|פחות|מינוס",
    "%": "per ?cent|אחוזים|אחוז",
    "c": "choose|ncr|binomial|comb|מעל",
    "p": "npr",
    "≈": r"about|approximately|approx\.?|בערך|בקירוב|כ-",
    "=": "(?:or|או)(?= [0-9.%])|is|equals|שווה(?: ל-?)?|היא",
    "": "(?<=[0-9] )(?:points?|cards?|games?|ways?|נקודות|קלפים|משחקים|אפשרויות)",
}
_RAISED = re.compile("⁻?[⁰¹²³⁴-⁹]++(?![CcPp][₀-₉])")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_BARRED = re.compile("(?:[0-9][\u0304\u0305])+|[0-9]\u0307(?:[0-9]*\u0307)?")
_MIXED = re.compile(r"(?<![0-9.,/^cp])([0-9]+) ([1-9][0-9]*)/([0-9]+)(?![0-9.,cp])")
_NAMED = re.compile(r"(?<![a-z])(?:pr?|e|v|var|sd|σ|n)\s*\((?!\s*[0-9]+\s*[,;]\s*[0-9]+\s*\))")


class Typed(NamedTuple):
    """One number or calculation. An answer with equal signs is a chain of these."""

    text: str
    term: Term
    unit: Fraction | None  # for a bare decimal or percentage, what its last digit is worth
    cut_at: Fraction | None  # for one that ends in dots, the digits before them

    @property
    def value(self) -> Fraction:
        return self.term.value

    def is_rounding_of(self, value: Fraction) -> bool:
        if self.unit and self.cut_at is not None and 0 <= abs(value) - abs(self.cut_at) < self.unit:
            return value * self.cut_at >= 0
        return abs(value - self.value) <= (self.unit or 0) / 2


def read_answer(text: Any) -> Fraction:
    """`1/4`, `.25`, `0,25`, `25%`, `¼`, `1 in 4` or `P(A) = 2/8 = 1/4`, as a fraction."""
    value = parse_typed(text).value
    if abs(value) >= 10**MOST_DIGITS:
        raise AnswerError(say("answer.too_large"))
    return value


def parse_typed(text: Any) -> Term:
    return most_exact(read_chain(text)).term


@lru_cache(maxsize=2_048)
def parse_calculation(text: str) -> Term:
    """Plain arithmetic from a lesson, which may be longer than a student's answer."""
    return parse(_in_plain_signs(text))


def read_chain(text: Any) -> list[Typed]:
    """The links between the equal signs, once they are seen to be equal."""
    plain = _in_plain_signs(_as_text(text))
    if not plain:
        raise AnswerError(say("answer.empty"))
    if odds := re.search("([0-9]+) ?: ?([0-9]+)", plain):
        a, b = map(int, odds.groups())
        raise two_readings(odds[0], f"{a}/{b}", f"{a}/{a + b}")
    if restated := re.fullmatch(r"([^%]+) \(([0-9.,]+ ?%)\)", plain):
        with suppress(AnswerError):  # 1/4 (25%) says one thing twice, and 0.2 (25%) is a product
            return read_chain(f"{restated[1]} = {restated[2]}")
    parts = _links(plain)
    chain = [_typed(part) for part in [part for part in parts if not _is_a_name(part)] or [plain]]
    for left, right in (*pairwise(chain), *combinations(chain, 2)):
        if not any(_stands_for(a, b, "≈" in plain) for a, b in ((left, right), (right, left))):
            raise AnswerError(say("answer.broken_link", left=left.text, right=right.text))
    return chain


def most_exact(chain: list[Typed]) -> Typed:
    """A calculation before a bare number, and then the one with the least rounding in it."""
    return min(chain, key=lambda link: (link.unit or 0, link.term.has_decimals))


def is_within(value: Fraction, target: Fraction, share: Fraction) -> bool:
    return abs(value - target) <= share * abs(target)


def visible(text: str) -> str:
    """Without direction marks, control codes and doubled spaces."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc", "Cs"))
    return " ".join("".join(kept).split())


def _as_text(text: Any) -> str:
    if isinstance(text, str):
        if len(text) > LONGEST:
            raise AnswerError(say("answer.too_long", most=LONGEST))
        return text
    if isinstance(text, bool) or not is_number(text):
        raise AnswerError(say("answer.not_understood", part=quoted(text)))
    number = as_fraction(text)
    if max(abs(number.numerator), number.denominator) >= 10**LONGEST:
        raise AnswerError(say("answer.too_large"))
    # A decimal keeps its digits, which say how far it was rounded.
    return str(text) if isinstance(text, float) and Fraction(str(text)) == number else str(number)


def _in_plain_signs(text: str) -> str:
    # Unicode's normal form would run these into the digit before them: 1½ as 11/2, and 3² as 32.
    text = _RAISED.sub(r"^\g<0> ", _VULGAR.sub(r" \g<0> ", visible(text)))
    text = re.sub(r"([⁰¹²³⁴-⁹]) (?=[0-9])", r"\1×", text)
    text = unicodedata.normalize("NFKC", text).casefold().replace("**", "^").translate(_SIGNS)
    text = visible(text).replace("\ufe0f", "")
    text = re.sub(r"(?<=[a-zא-ת]) ?:", "=", text)
    for sign, words in _WORDS.items():
        text = re.sub(rf"(?<![a-zא-ת])(?:{words})(?![a-zא-ת])", sign, text)
    text = _BARRED.sub(lambda found: "{" + re.sub("[^0-9]", "", found[0]) + "}", text)
    text = re.sub(r"\.{2,}", "...", text)
    return _MIXED.sub(_mixed_number, re.sub(r"(?<!\.)\.$", "", text.strip())).strip()


def _mixed_number(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else found[0]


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


def _is_a_name(link: str) -> bool:
    """Such as `x`, `P(A)` or `1 - P(B)`, which say what the number is."""
    return bool(_NAMED.search(link) or re.fullmatch("[^0-9]*|[a-z][0-9]", link))


def _typed(text: str) -> Typed:
    term = parse(text)
    number, scale = _bare_number(term)
    if number is None:
        return Typed(text, term, None, None)
    cut_at = None if number.cut_at is None else number.cut_at * scale
    return Typed(text, term, abs(scale) / 10**number.places, cut_at)


def _bare_number(term: Term) -> tuple[Term | None, Fraction]:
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
    number, inner = _bare_number(term.parts[0])
    return number, inner * scale


def _stands_for(rounded: Typed, other: Typed, is_approximate: bool) -> bool:
    if rounded.unit == 1 and not is_approximate:
        return rounded.value == other.value  # 1/3 = 0 is no rounding
    if rounded.unit:
        return rounded.is_rounding_of(other.value)
    if rounded.term.has_decimals:
        return is_within(rounded.value, other.value, FAIR_ROUNDING if is_approximate else NEAR)
    return is_within(rounded.value, other.value, DRIFT * (not rounded.term.is_exact))
