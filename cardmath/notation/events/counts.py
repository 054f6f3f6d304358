"""How many came out: "at least 2 red", "no sixes", "both hit", "more heads than tails"."""

import operator
from dataclasses import replace
from itertools import chain

from cardmath.chance import nouns
from cardmath.chance.events import wording
from cardmath.language import Text
from cardmath.notation.events import claims
from cardmath.notation.events.checks import RELATIONS, SIGN_NAMES, SOME, exactly
from cardmath.notation.events.claims import Check, Claim, Quantity, Sort, claim_that, comparing
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.scope import Scope
from cardmath.notation.events.sorts import SortReader
from cardmath.notation.text.parsing import Nonsense

MOST_KINDS = 12


class CountReader(SortReader):
    """Each public method is a rule of the grammar.

    Among several draws, a name with no "how many" may mean "some", "one", the "last" or a "total".
    `guess` is which of those to take, and whoever asks tries them all.
    """

    def __init__(self, scope: Scope, guess: str, is_a_condition: bool) -> None:
        super().__init__(scope)
        self._guess, self._is_a_condition = guess, is_a_condition

    def how_many(self, sort: Sort) -> Quantity:
        slots = self.scope.slots_for(sort)
        if slots and len(slots) == 1 < len(self.scope.stages):
            raise Nonsense("one_stage", name=sort.words, stage=self.scope.stages[slots[0]])
        words = self.scope.among(Text("notation.said.number_of", it=sort.name), slots)
        return Quantity("count", slots, sort, words=words)

    def _count(self, check: Check, sort: Sort) -> Claim:
        quantity = self.how_many(sort)
        plainly = Text("wording.is", it=quantity.words, what=check.words)
        if not check.bound or not isinstance(bound := check.bound[1], int):
            return claim_that(quantity, check, plainly)
        sign = check.bound[0]
        if not self.scope.stages:
            words = nouns.Phrase(lambda: wording.of_count(sort.words, sign, bound) or plainly)
            return claim_that(quantity, check, words)
        times = Text(
            f"notation.said.{SIGN_NAMES[sign]}", it=Text("notation.said.times", count=bound)
        )
        key = "never" if (sign, bound) == ("=", 0) else "comes_up"
        told = Text(f"notation.said.{key}", name=sort.name, times=times)
        return claim_that(quantity, check, self.scope.among(told, quantity.slots))

    def counted(self, check: Check, sort: Sort) -> Claim:
        is_in_digits = check.is_bare and not (check.is_spelt or check.role)
        if check.role == "face" or (is_in_digits and sort.is_plain_number):
            raise Nonsense("two_numbers")
        if check.bound and not isinstance(check.bound[1], int):
            raise Nonsense("not_whole")
        size = self.scope.size_of(self.how_many(sort).slots)
        counts = (0, min(check.bound[1], size or 0)) if check.bound else range(size or 0)
        if size and not (check.is_signed or any(map(check.holds, chain(counts, [size])))):
            raise Nonsense("not_so_many", count=size)
        # "One of them is red", and "one red" as a condition, may mean at least one.
        is_loose = check.is_vague or (self._is_a_condition and check.is_bare and check.holds(1))
        claim = self._count(SOME if is_loose and self._guess == "some" else check, sort)
        return replace(
            claim,
            is_loose=is_loose,
            is_bounded=check.shape == "bound" and not check.is_signed,
            counted=((sort, check),) if check.is_bare and check.bound else (),
        )

    def counted_after(self, sort: Sort, check: Check) -> Claim:
        """After a number, only some words make a count: "6 twice", "6 ≥ 1", "6 אחד"."""
        is_one = check.is_spelt and check.holds(1) and sort.shape != "bound"
        if sort.is_numeric and not (check.role == "count" or check.is_signed or is_one):
            raise Nonsense("two_numbers")
        return self.counted(replace(check, is_vague=False, is_spelt=True), sort)

    def counted_around(self, relation: str, sort: Sort, numeral: Numeral) -> Claim:
        is_one = numeral.is_just(1) and numeral.is_spelt and numeral.role != "count"
        is_clear = is_one or (not sort.is_numeric and (numeral.role or numeral.is_just(1)))
        if not is_clear or relation.endswith("_sign"):
            raise Nonsense("two_numbers")
        return self.counted(self.related(relation, numeral), sort)

    def counted_limited(self, numeral: Numeral, sort: Sort, relation: str) -> Claim:
        if sort.is_plain_number:
            raise Nonsense("two_numbers")
        return self.counted(self.related(relation, numeral), sort)

    def counted_quality(self, name: str, sort: Sort) -> Claim:
        return self._count(self.quality(name), sort)

    def none(self, *words: str | Sort) -> Claim:
        [sort] = (each for each in words if isinstance(each, Sort))
        return replace(self._count(exactly(0), sort), counted=((sort, exactly(0)),))

    def every(self, size: object, sort: Sort) -> Claim:
        """`size` is "all", "each", or the number that a word such as "both" stands for."""
        quantity = self.how_many(sort)
        there = self.scope.checked_size(size, quantity.slots)
        if sort.shape == "or" and not sort.is_numeric and size != "each":
            raise Nonsense("all_or")  # each red or blue, or all red or all blue?
        if there and not (self.scope.may_stop and isinstance(size, str)):
            return self._count(exactly(there), sort)
        words = self.scope.among(Text("notation.said.every", it=sort.name), quantity.slots)
        return comparing(quantity, operator.eq, Quantity("size", quantity.slots), words)

    def every_after(self, sort: Sort, size: object) -> Claim:
        return self.every(size, sort)

    def only(self, sort: Sort) -> Claim:
        if self.scope.size == 1:
            return self._count(exactly(1), sort)
        if sort.is_plain_number:
            raise Nonsense("two_numbers")
        return self.every("each", sort)

    def counts_compared(self, first: Sort, relation: str, second: Sort) -> Claim:
        if first.is_plain_number or second.is_plain_number or first.things & second.things:
            raise Nonsense("two_numbers")
        return self._compared(self.how_many(first), relation, self.how_many(second))

    def _compared(self, left: Quantity, relation: str, right: Quantity) -> Claim:
        sign, holds = RELATIONS[relation.removesuffix("_sign")]
        words = Text("event.relation", left=left.words, sign=sign, right=right.words)
        return comparing(left, holds, right, words)

    def outnumbered(self, relation: str, first: Sort, second: Sort) -> Claim:
        return self.counts_compared(first, relation, second)

    def as_many(self, first: Sort, *rest: Sort) -> Claim:
        return self.counts_compared(first, "equal", rest[-1])

    def most(self, sort: Sort) -> Claim:
        claim = self.counts_compared(sort, "more", self.other_than("", sort))
        words = Text("notation.said.most", it=sort.name)
        return replace(claim, words=self.scope.among(words, self.scope.slots_for(sort)))

    def of_each(self, check: Check) -> Claim:
        scope, slots = self.scope, self.scope.slots_for(None)
        things = dict.fromkeys(x for slot in slots or [0] for x in scope.outcomes[slot])
        size = scope.size_of(slots)
        is_off = check.is_bare and check.bound and size != check.bound[1] * len(things)
        if (
            is_off
            or scope.has_overlapping_names
            or check.role == "face"
            or len(things) > MOST_KINDS
        ):
            raise Nonsense("of_each", kinds=len(things), count=size or "?")
        counts = [self._count(check, Sort(frozenset([x]), str(x))) for x in things]
        return claims.joined("and", counts)

    def lasted(self, check: Check) -> Claim:
        if check.role != "count" or not self.scope.may_stop:
            raise Nonsense("counts_what")
        slots = self.scope.slots_for(None)
        played = self.scope.among(Text("notation.said.played"), slots)
        words = Text("wording.is", it=played, what=check.words)
        return claim_that(Quantity("size", slots), check, words)
