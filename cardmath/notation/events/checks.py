"""Tests of a number: "at least 2", "7 or 11", "even", "a multiple of 3"."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any

from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.values import Relation
from cardmath.language import Text, listed
from cardmath.notation.events.claims import Check, Number
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.text.parsing import Doubt, Nonsense

# Each relation's sign, and its test. One that ends in "_sign" was typed as a sign.
RELATIONS: dict[str, tuple[str, Relation[bool]]] = {
    "equal": ("=", operator.eq),
    "unequal": ("≠", operator.ne),
    "at_least": ("≥", operator.ge),
    "at_most": ("≤", operator.le),
    "more": (">", operator.gt),
    "fewer": ("<", operator.lt),
}
SIGN_NAMES = {sign: name for name, (sign, _) in RELATIONS.items()}
QUALITIES: dict[str, Callable[[int], bool]] = {
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
    "positive": lambda n: n > 0,
    "negative": lambda n: n < 0,
}
LARGEST_TESTED = 10**12
SOME = Check(lambda n: n >= 1, Text("notation.said.at_least", it=1), ("≥", 1))


def exactly(number: int) -> Check:
    return Check(lambda n: n == number, str(number), ("=", number))


def shown(number: Number) -> str:
    return as_decimal(Fraction(number)) or written(number)


class CheckReader:
    """Each method is a rule of the grammar."""

    def equal(self, numeral: Numeral) -> Check:
        values = numeral.values
        words: Text | str = shown(values[-1])
        if values[1:]:
            words = Text("event.or", left=listed(map(shown, values[:-1])), right=words)
        bound = None if values[1:] else ("=", plain(values[0]))
        options = [plain(value) for value in values]

        def holds(number: Any) -> Any:
            return reduce(operator.or_, (number == option for option in options))

        check = Check(holds, words, bound, numeral.role, is_bare=True)
        return replace(check, is_vague=numeral.is_vague, is_spelt=numeral.is_spelt)

    def related(self, relation: str, numeral: Numeral) -> Check:
        name, is_signed = relation.removesuffix("_sign"), relation.endswith("_sign")
        if name == "equal":
            return replace(self.equal(numeral), is_bare=False, is_vague=False, is_signed=is_signed)
        (sign, holds), bound = RELATIONS[name], plain(_single(numeral))
        words = Text(f"notation.said.{name}", it=shown(bound))
        role = "" if numeral.role == "face" else numeral.role
        return Check(lambda n: holds(n, bound), words, (sign, bound), role, is_signed=is_signed)

    def limited(self, numeral: Numeral, relation: str) -> Check:
        return self.related(relation, numeral)

    def turned(self, sign: str, low: Numeral) -> Check:
        """The first half of "5 < total < 9"."""
        if not sign.endswith("_sign") or "equal" in sign:
            raise Nonsense("stuck.range")
        turned = RELATIONS[sign.removesuffix("_sign")][0].translate(str.maketrans("<>≤≥", "><≥≤"))
        return self.related(f"{SIGN_NAMES[turned]}_sign", low)

    def ranged(
        self, lead: str | None, low: Numeral, joint: str, high: Numeral, inclusive: str | None
    ) -> Check:
        if joint == "and" and lead != "between":
            raise Nonsense("stuck.range")
        first, last = plain(_single(low)), plain(_single(high))
        # Books differ on whether "between 2 and 4" takes in 2 and 4.
        if lead == "between" and not inclusive:
            raise Doubt("between", low=shown(first), high=shown(last))
        if last < first:
            raise Nonsense("stuck.range")
        words = Text("notation.said.from_to", low=shown(first), high=shown(last))
        return Check(lambda n: (n >= first) & (n <= last), words, role=high.role)

    def quality(self, name: str) -> Check:
        def holds(number: Number) -> bool:
            is_whole = number.denominator == 1 and abs(number.numerator) < LARGEST_TESTED
            return (is_whole or name in ("positive", "negative")) and QUALITIES[name](plain(number))

        return Check(holds, Text(f"notation.said.{name}"), role="face", only_compares=False)

    def divided(self, kind: str, numeral: Numeral) -> Check:
        other = _single(numeral)

        def holds(number: Number) -> bool:
            top, bottom = (number, other) if kind == "multiple" else (other, number)
            return bottom != 0 and top % bottom == 0

        words = Text(f"notation.said.{kind}", it=shown(other))
        return Check(holds, words, role="face", only_compares=False)

    def unless(self, *parts: str | Check) -> Check:
        """For "not 7", and for "neither 7 nor 11"."""
        check = reduce(
            lambda a, b: self.check(a, "or", b), [x for x in parts if isinstance(x, Check)]
        )
        inner = (
            check.words if check.bound or check.role else Text("event.bracket", event=check.words)
        )
        words = Text("phrase.negated", it=inner)
        return _made_of(lambda n: _opposite(check.holds(n)), words, check.role, check)

    def checks(self, first: Check, joint: str | None = None, rest: Check | None = None) -> Check:
        if rest is None:
            return first
        if first.is_bare or rest.is_bare or (first.bound and not first.shape):
            raise Nonsense("two_numbers")
        if not joint and not (first.role == "face" and first.bound is None):
            raise Nonsense("two_numbers")
        words = Text("event.and", left=first.words, right=rest.words)
        return _made_of(lambda n: first.holds(n) & rest.holds(n), words, first.role, first, rest)

    def check(self, first: Check, joint: str | None, rest: Check | None) -> Check:
        if rest is None:
            return first
        # In "a total of 8 or a six", the six is no total.
        if rest.is_bare and rest.role == "face" and first.role != "face":
            raise Nonsense("two_numbers")
        words = Text("event.or", left=first.words, right=rest.words)
        role = rest.role or first.role
        return _made_of(lambda n: first.holds(n) | rest.holds(n), words, role, first, rest)


def _made_of(holds: Callable[[Any], Any], words: Text, role: str, *parts: Check) -> Check:
    return Check(holds, words, role=role, only_compares=all(x.only_compares for x in parts))


def _opposite(truth: Any) -> Any:
    return not truth if isinstance(truth, bool) else ~truth


def _single(numeral: Numeral) -> Fraction:
    if numeral.values[1:]:
        raise Nonsense("needs_brackets")
    return numeral.values[0]
