"""Tests of a number, and sorts of outcome: "at least 2", "7 or 11", "even", "red or blue"."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import as_decimal, written
from cardmath.language import Text, listed
from cardmath.notation.claims import Check, Number, Sort
from cardmath.notation.parsing import Nonsense
from cardmath.notation.pieces import Numeral
from cardmath.notation.scope import Scope

# Each relation's sign, and its test. One that ends in "_sign" was typed as a sign.
RELATIONS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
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


def shown(number: Fraction) -> str:
    return as_decimal(number) or written(number)


class CheckReader:
    """Each method is a rule of the grammar."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def equal(self, numeral: Numeral) -> Check:
        values = numeral.values
        words: Text | str = shown(values[-1])
        if values[1:]:
            words = Text("event.or", left=listed(map(shown, values[:-1])), right=words)
        bound = None if values[1:] else ("=", plain(values[0]))
        check = Check(values.__contains__, words, bound, numeral.role, is_bare=True)
        return replace(check, is_vague=numeral.is_vague, is_spelt=numeral.is_spelt)

    def related(self, relation: str, numeral: Numeral) -> Check:
        name, is_signed = relation.removesuffix("_sign"), relation.endswith("_sign")
        if name == "equal":
            return replace(self.equal(numeral), is_bare=False, is_vague=False, is_signed=is_signed)
        (sign, holds), bound = RELATIONS[name], _single(numeral)
        words = Text(f"notation.said.{name}", it=shown(bound))
        role = "" if numeral.role == "face" else numeral.role
        return Check(
            lambda n: holds(n, bound), words, (sign, plain(bound)), role, is_signed=is_signed
        )

    def limited(self, numeral: Numeral, relation: str) -> Check:
        return self.related(relation, numeral)

    def ranged(self, lead: str | None, low: Numeral, *rest: Any) -> Check:
        *joint, high, inclusive = rest
        if joint and lead != "between":
            raise Nonsense("stuck.range")
        first, last = _single(low), _single(high)
        # Books differ on whether "between 2 and 4" takes in 2 and 4.
        if lead == "between" and not inclusive:
            raise Nonsense("between", low=shown(first), high=shown(last))
        if first > last:
            raise Nonsense("stuck.range")
        words = Text("notation.said.from_to", low=shown(first), high=shown(last))
        return Check(lambda n: first <= n <= last, words, role=high.role)

    def quality(self, name: str) -> Check:
        def holds(number: Number) -> bool:
            is_whole = number.denominator == 1 and abs(number) < LARGEST_TESTED
            return (is_whole or name in ("positive", "negative")) and QUALITIES[name](plain(number))

        return Check(holds, Text(f"notation.said.{name}"), role="face")

    def divided(self, kind: str, numeral: Numeral) -> Check:
        """A multiple of "2 or 3" is a multiple of either."""

        def holds(number: Number) -> bool:
            pairs = ((number, x) if kind == "multiple" else (x, number) for x in numeral.values)
            return any(bottom and top % bottom == 0 for top, bottom in pairs)

        return Check(
            holds, Text(f"notation.said.{kind}", it=self.equal(numeral).words), role="face"
        )

    def unless(self, word: str, check: Check) -> Check:
        words = Text("phrase.negated", it=check.words)
        return Check(lambda n: not check.holds(n), words, role=check.role)

    def checks(self, first: Check, joint: str | None = None, rest: Check | None = None) -> Check:
        if rest is None:
            return first
        if first.is_bare or rest.is_bare or (first.bound or "")[:1] == ("=",):
            raise Nonsense("two_numbers")
        if not joint and not (first.role == "face" and first.bound is None):
            raise Nonsense("two_numbers")
        words = Text("event.and", left=first.words, right=rest.words)
        return Check(lambda n: first.holds(n) and rest.holds(n), words, role=first.role)

    def check(self, first: Check, joint: str | None, rest: Check | None) -> Check:
        if rest is None:
            return first
        # In "a total of 8 or a six", the six is no total.
        if rest.is_bare and rest.role == "face" and first.role != "face":
            raise Nonsense("two_numbers")
        words = Text("event.or", left=first.words, right=rest.words)
        return Check(lambda n: first.holds(n) or rest.holds(n), words, role=rest.role or first.role)

    # Sorts of outcome

    def named(self, sort: Sort) -> Sort:
        return sort

    def numbers(self, check: Check) -> Sort:
        scope = self.scope
        numbers = [thing for thing in scope.things if not isinstance(thing, str)]
        if check.role == "count":
            raise Nonsense("counts_what")
        if check.is_bare and check.bound and (cards := scope.sorts.get(str(check.words))):
            return Sort(cards, check.words, is_plain_number=check.role != "face")
        # Beside an outcome such as "other", nobody can tell which numbers are even.
        found = [x for x in (numbers if check.is_bare else scope.numbers) if check.holds(x)]  # type: ignore[arg-type]
        if not found:
            raise Nonsense("no_such_number" if numbers else "counts_what", known=scope.listed())
        is_plain = check.is_bare and check.role != "face"
        shape = "bound" if check.bound and not check.is_bare else ""
        return Sort(frozenset(found), check.words, True, is_plain, shape)

    def other_than(self, word: str, sort: Sort) -> Sort:
        scope, slots = self.scope, self.scope.slots_for(sort)
        things = {x for slot in slots for x in scope.outcomes[slot]} if slots else set(scope.things)
        words = Text("phrase.negated", it=sort.words)
        return Sort(frozenset(things) - sort.things, words, sort.is_numeric, shape="not")

    def term(self, first: Sort, joint: str | None = None, rest: Sort | None = None) -> Sort:
        if rest is None:
            return first
        things = first.things & rest.things
        if not things or first.is_plain_number or rest.is_plain_number:
            if not (things and self.scope.features):  # the 7 of hearts
                raise Nonsense("two_sorts")
        if first.shape == "not" and not joint and not self.scope.numbers:
            raise Nonsense("needs_brackets")
        words = Text("event.and", left=first.words, right=rest.words)
        return Sort(things, words, first.is_numeric, shape="and")

    def sort(self, first: Sort, joint: str | None, rest: Sort | None) -> Sort:
        if rest is None:
            return first
        if first.shape == "not" and rest.shape != "not":
            raise Nonsense("not_or")
        if (
            "and" in (first.shape, rest.shape)
            and first.is_numeric
            and rest.is_numeric
            and first.shape != rest.shape
        ):
            raise Nonsense("needs_brackets")
        words = Text("event.or", left=first.words, right=rest.words)
        both = Sort(first.things | rest.things, words, first.is_numeric, shape="or")
        self.scope.slots_for(both)
        return both


def _single(numeral: Numeral) -> Fraction:
    if numeral.values[1:]:
        raise Nonsense("needs_brackets")
    return numeral.values[0]
