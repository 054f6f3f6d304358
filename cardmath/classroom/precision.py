"""How an answer must be written: to so many places or figures, as a fraction or a percentage."""

import math
import re
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from typing import NamedTuple

from cardmath.classroom.answers import NEAR, Typed, bare_number, is_within, visible
from cardmath.errors import SettingError
from cardmath.language import quoted, say
from cardmath.present import numerals

MOST_DIGITS = 8
_COUNTS = {
    1: "one|אחת|אחד",
    2: "two|שתי|שני",
    3: "three|שלוש|שלושה",
    4: "four|ארבע|ארבעה",
    5: "five|חמש|חמישה",
    6: "six|שש|שישה",
}
# Each word of a precision is one of these. Those under "" add nothing to its meaning.
_WORDS = {
    "places": "decimal places?|decimals?|places?|d ?p"
    "|(?:ספרות|ספרה|מקומות|מקום) עשרוני(?:ות|ים|ת)?",
    "digits": "digits?|ספרות|ספרה|מקומות|מקום",
    "point": "after the (?:decimal )?point|(?:אחרי|לאחר) הנקודה(?: העשרונית)?",
    "figures": "sig(?:nificant)? ?(?:fig(?:ure)?|digit)s?|s ?f|משמעותיו?ת",
    "lowest": "(?:lowest|simplest) (?:terms|form)|simplified|reduced|מצומצם",
    "fraction": "fraction|שבר(?: פשוט)?",
    "percent": "percentage|per ?cent|%|אחוזים|אחוז",
    "whole": "nearest(?: whole)?(?: number| integer)?|whole(?: number)?|integer"
    "|(?:מספר )?ה?שלם(?: הקרוב)?|הקרוב",
    "exact": "exact(?:ly)?|מדויקת?",
    "": "an?|as|in|its|to|the|of|with|correct|rounded|answer|value|דיוק|של|עד|עם|מעוגל|תשובה|ערך",
    **{str(count): words for count, words in _COUNTS.items()},
}
_WORD = re.compile(
    r"\s*(?:[בכל][-־]?)?(?:([0-9]{1,3})|(?:"
    + "|".join(f"({words})" for words in _WORDS.values())
    + ")(?![a-zא-ת]))"
)


class Precision(NamedTuple):
    """`form` is places, figures, percent, fraction, lowest or exact. Its text is an instruction."""

    form: str
    digits: int | None = None

    def __str__(self) -> str:
        return say("precision.asked", how=self.how)

    @property
    def how(self) -> str:
        if self.digits is None:
            return say(f"precision.as_{self.form}")
        whole = "_whole" if self.digits == 0 else ""
        return say(f"precision.{self.form}{whole}", count=self.digits)

    @property
    def rounds(self) -> bool:
        return self.digits is not None or self.form == "percent"

    def written(self, value: Fraction) -> str:
        """The value in this form."""
        if self.form == "percent":
            is_usual = self.digits is None and 0 <= value <= 1
            return numerals.percent(value, None if is_usual else self._places(value))
        if self.digits is None:
            return str(value)
        return numerals.rounded(self.rounded(value), max(self._places(value), 0))

    def rounded(self, value: Fraction) -> Fraction:
        if self.digits is None:
            return value
        unit = self._unit(value)
        size = math.floor(abs(value) / unit + Fraction(1, 2)) * unit
        return -size if value < 0 else size

    def is_near(self, value: Fraction, answer: Fraction) -> bool:
        """As near as a number that was cut off, or worked out from rounded ones."""
        is_cut = self.digits is not None and abs(value - answer) < self._unit(answer)
        return is_cut or (self.rounds and is_within(value, answer, NEAR))

    def has_the_form(self, typed: Typed, is_exact: bool = False) -> bool:
        """Zeros that end an answer which `is_exact` may be left out, as in 0.25 for 0.250."""
        number, scale = bare_number(typed.term)
        if self.form == "exact":
            return is_exact or not typed.term.has_decimals
        if not self.rounds:
            parts = re.fullmatch(r"-? ?\(?(?:[0-9]+\+)?([0-9,]+)(?: ?/ ?([0-9,]+))?\)?", typed.text)
            if not parts or typed.term.has_decimals:
                return False
            top, bottom = (int(part.replace(",", "")) for part in parts.groups("1"))
            return self.form == "fraction" or math.gcd(top, bottom) == 1
        if number is None or number.cut_at or ("%" in typed.text) != (self.form == "percent"):
            return False
        if self.digits is None:
            return True
        last, wanted = abs(scale) / 10**number.places, self._unit(typed.value)
        return last == wanted or last == 1 < wanted or (is_exact and last > wanted)

    def _unit(self, value: Fraction) -> Fraction:
        """What the last digit is worth."""
        return Fraction(10) ** -(self._places(value) + (2 if self.form == "percent" else 0))

    def _places(self, value: Fraction) -> int:
        if self.digits is None:
            return 1
        if self.form != "figures":
            return self.digits
        first = Context(self.digits, ROUND_HALF_UP).divide(*value.as_integer_ratio()).adjusted()
        return self.digits - 1 - first


def read_precision(text: str) -> Precision:
    """From `3 decimal places`, `2 s.f.`, `an exact fraction` or `a percentage to 1 d.p.`."""
    plain = " ".join(re.sub(r"[.,()`]", " ", visible(text).casefold()).split())
    words, counts, at = set(), [], 0
    while found := _WORD.match(plain, at):
        word = found[1] or list(_WORDS)[(found.lastindex or 0) - 2]
        if word.isdigit():
            counts.append(int(word))
        elif word:
            words.add(word)
        at = found.end()
    precision = _meant(words, counts) if at == len(plain) else None
    if precision is None:
        raise SettingError(say("precision.unread", text=quoted(text), most=MOST_DIGITS))
    return precision


def _meant(words: set[str], counts: list[int]) -> Precision | None:
    if len(counts) == 1 and counts[0] <= MOST_DIGITS:
        if words - {"digits"} == {"figures"} and counts[0]:
            return Precision("figures", counts[0])
        if words - {"percent"} in ({"places"}, {"places", "point"}, {"digits", "point"}):
            return Precision("percent" if "percent" in words else "places", counts[0])
    elif not counts:
        if words - {"percent"} == {"whole"}:
            return Precision("percent" if "percent" in words else "places", 0)
        if words in ({"percent"}, {"exact"}):
            return Precision(words.pop())
        if words and words <= {"exact", "fraction", "lowest"}:
            return Precision("lowest" if "lowest" in words else "fraction")
    return None
