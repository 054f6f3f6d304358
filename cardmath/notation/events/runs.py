"""One after another: "3 heads in a row" is a streak, and "3 consecutive numbers" a straight."""

from dataclasses import replace
from fractions import Fraction

from cardmath.language import Text
from cardmath.notation.events import claims
from cardmath.notation.events.checks import exactly
from cardmath.notation.events.claims import Check, Claim, Quantity, Sort
from cardmath.notation.events.measures import MeasureReader
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import Likeness
from cardmath.notation.text.parsing import Doubt, Nonsense


class RunReader(MeasureReader):
    """Each public method is a rule of the grammar. `word` is "row" or "consecutive"."""

    def longest(self, word: str, sort: Sort | None) -> Quantity:
        if sort is None and word == "consecutive":
            slots = self.measure("total", None).slots
            words = self.scope.among(Text("notation.said.straight"), slots)
            return Quantity("straight", slots, words=words)
        if sort is None or sort.is_joined:  # two red or blue in a row
            raise Nonsense("run_of_what", name=self.scope.example)
        if word == "consecutive" and sort.is_numeric and len(sort.things) > 1:
            raise Doubt("run_of_what", name=self.scope.example)  # consecutive even numbers
        slots = self.how_many(sort).slots
        words = self.scope.among(Text("notation.said.streak", it=sort.name), slots)
        return Quantity("streak", slots, sort, words=words)

    def run(self, count: Claim, word: str) -> Claim:
        if count.check is None or count.quantities[0].sort is None:
            raise Nonsense("run_of_what", name=self.scope.example)
        return self._as_long_as(count.check, self.longest(word, count.quantities[0].sort))

    def run_of(self, word: str, count: Claim) -> Claim:
        return self.run(count, word)

    def run_between(self, check: Check, word: str, sort: Sort) -> Claim:
        return self.run(self.counted(replace(check, is_spelt=True), sort), word)

    def run_alike(self, likeness: Likeness, check: Check, word: str) -> Claim:
        if not likeness.is_same or check.role != "count" or self.scope.has_overlapping_names:
            raise Nonsense("run_of_what", name=self.scope.example)
        slots = self.scope.slots_for(None)
        words = self.scope.among(Text("notation.said.streak_alike"), slots)
        return self._as_long_as(check, Quantity("streak", slots, words=words))

    def no_run(self, no: str, length: Numeral, *parts: str | Sort) -> Claim:
        [word], [sort] = (
            [x for x in parts if isinstance(x, str)],
            [x for x in parts if isinstance(x, Sort)],
        )
        run = self.run_between(self.equal(length), word, sort)
        return replace(claims.denial(run), is_denial=True)

    def straight(self, check: Check | None, word: str) -> Claim:
        """With no length, it takes in every draw."""
        quantity = self.longest(word, None)
        size = self.scope.checked_size(None, quantity.slots)
        if check is None and size:
            return self.measured(quantity, exactly(size))
        if check is None or check.role == "face":
            raise Nonsense("two_numbers")
        if size and check.is_bare and check.bound and check.bound[1] > size:
            raise Nonsense("not_so_many", count=size)
        return self._as_long_as(check, quantity)

    def straight_of(self, word: str, check: Check) -> Claim:
        return self.straight(check, word)

    def _as_long_as(self, check: Check, longest: Quantity) -> Claim:
        """Four in a row hold three in a row. "Exactly three" may or may not be the longest run."""
        sign, length = check.bound or ("≠", 0)
        if sign == "=" and check.is_bare and length > 1:
            check = self.related("at_least", Numeral((Fraction(length),)))
        elif sign in "=≠":
            raise Nonsense("exact_run", name=self.scope.example)
        return self.measured(longest, replace(check, role=""))
