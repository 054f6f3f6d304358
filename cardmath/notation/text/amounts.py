"""Numbers: 3, three, 0.3, 30%, 1/3, 1 in 3, a third, and with an unknown 2p or 10 − n."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.amounts import Amount
from cardmath.errors import WordingError
from cardmath.language import say
from cardmath.notation.text.parsing import Nonsense, Ways, readings
from cardmath.notation.text.terms import Term, terms_in
from cardmath.notation.text.words import Word, refusal, words_of

ARITHMETIC = ("NUMBER", "PART", "PLUS", "MINUS", "TIMES", "OVER", "PERCENT", "OPEN", "CLOSE")
LARGEST = 10**60


class AmountReader:
    """Each method is a rule of the grammar."""

    def number(self, value: Fraction) -> Amount:
        return Amount(value, text=as_decimal(value, 30) or written(value))

    def part(self, value: Fraction) -> Amount:
        return Amount(value, text=written(value))

    def letter(self, letter: str) -> Amount:
        return Amount(factors={letter: Fraction(1)}, text=letter)

    def add(self, left: Amount, right: Amount) -> Amount:
        return replace(total_of([left, right]), text=f"{left.text} + {right.text}")

    def subtract(self, left: Amount, right: Amount) -> Amount:
        return replace(difference(left, right), text=f"{left.text} − {_inner(right)}")

    def negative(self, amount: Amount) -> Amount:
        return scaled(amount, Fraction(-1), f"−{_inner(amount)}")

    def multiply(self, left: Amount, right: Amount) -> Amount:
        if left.factors and right.factors:
            raise Nonsense("not_linear")
        number, other = (right, left) if left.factors else (left, right)
        if not other.factors and left.constant.denominator == 1 and "/" in right.text:
            return self.part(left.constant * right.constant)  # two thirds
        sign = "" if right.text.isalpha() and "/" not in left.text else " × "
        return scaled(other, number.constant, f"{_inner(left)}{sign}{_inner(right)}")

    def divide(self, top: Amount, bottom: Amount) -> Amount:
        if bottom.factors or not bottom.constant:
            raise Nonsense("not_linear" if bottom.factors else "not_a_number")
        return scaled(top, 1 / bottom.constant, f"{_inner(top)}/{_inner(bottom)}")

    def percent(self, amount: Amount) -> Amount:
        return scaled(amount, Fraction(1, 100), f"{_inner(amount)}%")


def _inner(amount: Amount) -> str:
    return f"({amount.text})" if re.search(" [+−] ", amount.text) else amount.text


def scaled(amount: Amount, by: Fraction, text: str = "") -> Amount:
    factors = {letter: factor * by for letter, factor in amount.factors.items() if by}
    if max(abs((amount.constant * by).numerator), by.denominator) > LARGEST:
        raise Nonsense("not_a_number")
    return Amount(amount.constant * by, factors, text)


def total_of(amounts: Sequence[Amount]) -> Amount:
    letters = dict.fromkeys(letter for amount in amounts for letter in amount.factors)
    sums = {
        x: sum((each.factors.get(x, Fraction()) for each in amounts), Fraction()) for x in letters
    }
    constant = sum((amount.constant for amount in amounts), Fraction())
    return Amount(constant, {letter: factor for letter, factor in sums.items() if factor})


def difference(left: Amount, right: Amount) -> Amount:
    return total_of([left, scaled(right, Fraction(-1))])


def is_a_chance(amount: Amount) -> bool:
    return amount.constant.denominator > 1 or "%" in amount.text or "p" in amount.factors


def written_like(amount: Amount, others: Sequence[Amount] = ()) -> Amount:
    """An amount that was worked out, with a text in the style of those that were typed."""
    style = "".join(other.text for other in others)

    def number(value: Fraction) -> str:
        return ("/" not in style and as_decimal(value)) or written(value)

    if not amount.factors and "%" in style and (digits := as_decimal(amount.constant * 100)):
        return replace(amount, text=f"{digits}%")
    text = number(amount.constant) if amount.constant or not amount.factors else ""
    for letter, factor in amount.factors.items():
        term = letter if abs(factor) == 1 else f"{number(abs(factor))}{letter}"
        text += f" − {term}" if factor < 0 else f" + {term}" if text else term
    return replace(amount, text=text.strip())


def arithmetic_ways(term: Term) -> Ways:
    """How a term may be a part of a number."""
    ways = [term.taken_as(kind) for kind in ARITHMETIC if term.has(kind)]
    if re.fullmatch("[a-zNXP]", term.text):
        ways.append(term.taken_as("LETTER", term.key))
    return ways


def amount_in(words: Sequence[Word]) -> Amount:
    terms = [term for term in terms_in(words) if not term.has("UNIT", "STOP")]
    for term in (term for term in terms if not arithmetic_ways(term)):
        raise refusal("stuck.amount", term.words)
    amount: Amount = readings("amount", [*map(arithmetic_ways, terms)], AmountReader(), words)[0]
    return amount


def read_amount(text: str) -> Amount:
    if words := words_of(text):
        return amount_in(words)
    raise WordingError(say("notation.empty"))
