"""Read a prediction. It is recorded for good, so whatever has two meanings is asked again."""

import re
from fractions import Fraction

from cardmath.classroom.answers import (
    FAIR_ROUNDING,
    LONGEST,
    Typed,
    is_within,
    most_exact,
    read_answer,
    read_chain,
)
from cardmath.classroom.arithmetic import two_readings
from cardmath.classroom.number_words import in_digits
from cardmath.classroom.plain_signs import in_plain_signs, visible
from cardmath.errors import AnswerError
from cardmath.language import quoted, say

_NUMBER = "([0-9]*[.,]?[0-9]+) ?%?"
_PAIR = re.compile(rf"(?:[^0-9]*[=≈])?[ %]*{_NUMBER} ?([-/:]|to|עד| ) ?%?{_NUMBER}[≈ ]*")
_COMPLEMENT = re.compile(r"1 ?-[^%]*|100 ?% - .*")
_BAR_IN_WORDS = re.compile("(?<![a-z])(?:in|of|over|by)(?![a-z])|מתוך|חלק|[למ][-־]", re.IGNORECASE)


def read_prediction(text: str, is_chance: bool = True) -> Fraction:
    """`30%`, `1 in 5` or `50-50`. A range, a split such as `60-40` and a bare `1` are refused.

    A mean may be any one number.
    """
    if not is_chance:
        return _read_a_mean(text)
    _refuse_a_pair(text)
    chain = read_chain(text, is_chance=True)
    typed = most_exact(chain)
    if typed.text == "1" and len(chain) == 1:
        raise two_readings("1", "1%", "100%")
    is_hedged = not all(is_within(link.value, typed.value, FAIR_ROUNDING) for link in chain)
    if is_hedged or _may_be_a_range(typed, text):
        raise _not_one_number(text)
    if not 0 <= typed.value <= 1:
        raise AnswerError(say("exercise.out_of_range"))
    return typed.value


def _read_a_mean(text: str) -> Fraction:
    """3-4 is a range, and not −1."""
    chain = read_chain(text)
    typed = most_exact(chain)
    is_hedged = not all(is_within(link.value, typed.value, FAIR_ROUNDING) for link in chain)
    if is_hedged or typed.term.sign == "-" or re.search(r"\+ ?-|[0-9] \(", typed.text):
        raise AnswerError(say("answer.one_mean", typed=quoted(visible(text))))
    return read_answer(text)


def _refuse_a_pair(text: str) -> None:
    """In 60-40 or 40/60, either number may be the one that is meant."""
    pair = len(text) <= LONGEST and _PAIR.fullmatch(in_digits(in_plain_signs(text)))
    if not pair or _BAR_IN_WORDS.search(text):
        return
    first, second = (Fraction(pair[at].replace(",", ".")) for at in (1, 3))
    if first == second or not first * second:
        return
    if first + second == 100:
        other = f"{pair[1]} ÷ {pair[3]}" if pair[2] == "/" and first < second else f"{pair[3]}%"
        raise two_readings(visible(text), f"{pair[1]}%", other)
    if first + second == 1 or pair[2] not in "-/:":
        raise _not_one_number(text)


def _may_be_a_range(typed: Typed, text: str) -> bool:
    """1 - 3/4 is a calculation, but 30-40%, 1-2%, 1-2 in 10, 30% +- 5% and 20% (30%) are not."""
    if typed.term.sign != "-":
        return bool(re.search(r"% ?[+(]|\+ ?-", typed.text))
    is_complement = _COMPLEMENT.fullmatch(typed.text) and typed.value > 0
    return not is_complement or bool(_BAR_IN_WORDS.search(text))


def _not_one_number(text: str) -> AnswerError:
    return AnswerError(say("answer.one_number", typed=quoted(visible(text))))
