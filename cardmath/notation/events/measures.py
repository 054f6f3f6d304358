"""What the draws come to together: "total 7", "product is even", "all the same colour"."""

import operator
from dataclasses import replace
from fractions import Fraction

from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.language import Text
from cardmath.notation.events import claims
from cardmath.notation.events.checks import exactly
from cardmath.notation.events.claims import Check, Claim, Quantity, Slots, Sort, claim_that
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import Likeness
from cardmath.notation.events.places import PlaceReader, Where, whole_count
from cardmath.notation.text.parsing import Nonsense


class MeasureReader(PlaceReader):
    """Each public method is a rule of the grammar."""

    def measure(self, kind: str, places: list[Where] | None) -> Quantity:
        scope = self.scope
        chosen = self._slots(places, Sort(frozenset(scope.numbers), "")) if places else None
        slots = scope.numeric(tuple(chosen) if chosen else None)
        if kind == "difference":
            scope.checked_size(2, slots)
            if places:
                raise Nonsense("signed_difference")
        if slots is not None and len(slots) == 1:
            return Quantity(kind, slots, words=scope.called(slots))
        slots = None if slots and len(slots) == scope.size else slots
        return Quantity(kind, slots, words=scope.among(Text(f"notation.said.{kind}"), slots))

    def total_of_few(self, *parts: str | Numeral) -> Quantity:
        """Such as "the sum of the three highest". In "total 7, highest 4" the 7 is no count."""
        [numeral] = (part for part in parts if isinstance(part, Numeral))
        ends = [part for part in parts if isinstance(part, str) and part != "total"]
        is_a_count = numeral.is_spelt or numeral.is_definite or numeral.role == "count"
        if ends not in (["highest"], ["lowest"]) or not (is_a_count or parts[-1] is numeral):
            raise Nonsense("two_numbers")
        total, count = self.measure("total", None), whole_count(numeral, MOST_DRAWN)
        if count > (size := self.scope.size_of(total.slots) or count):
            raise Nonsense("not_so_many", count=size)
        words = self.scope.among(Text(f"notation.said.{ends[0]}_few", count=count), total.slots)
        return replace(total, few=count if ends == ["highest"] else -count, words=words)

    def measured(self, quantity: Quantity, check: Check) -> Claim:
        if check.role == "count" and quantity.kind not in ("count", "streak"):
            raise Nonsense("counts_what")
        key = "wording.is_feminine" if quantity.kind == "product" else "wording.is"
        return claim_that(quantity, check, Text(key, it=quantity.words, what=check.words))

    def measured_after(self, check: Check, quantity: Quantity) -> Claim:
        return self.measured(quantity, check)

    def enclosed(self, low: Numeral, sign: str, quantity: Quantity, check: Check) -> Claim:
        return self.measured(quantity, self.checks(self.turned(sign, low), "and", check))

    def places_compared(self, first: Where, how: str | Likeness, second: Where) -> Claim:
        if isinstance(how, str) and how.startswith(("equal", "unequal")):
            how = Likeness(how.startswith("equal"))
        if isinstance(how, Likeness):
            return self.alike([first, second], how)
        left, right = (self.measure("total", [place]) for place in (first, second))
        return self._compared(left, how, right)

    def _variety(self, kind: str, slots: Slots, likeness: Likeness) -> Quantity:
        scope, feature = self.scope, self.scope.features.get(likeness.feature)
        if not feature and scope.has_overlapping_names and (likeness.feature or scope.features):
            raise Nonsense("alike_how")
        words = scope.among(Text(f"notation.said.{kind}"), slots)
        return Quantity(kind, slots, feature=feature, words=words)

    def alike(self, which: object, likeness: Likeness) -> Claim:
        """`which` is some places, or as for `every`, or None."""
        scope, has_places = self.scope, isinstance(which, list)
        slots = (
            tuple(self._slots(which, None)) if isinstance(which, list) else scope.slots_for(None)
        )
        scope.checked_size(None if has_places else which, slots)
        size = scope.checked_size(2 if likeness.is_of_a_pair else None, slots)
        distinct = self._variety("distinct", slots, likeness)
        words = Text("notation.said.same" if likeness.is_same else "notation.said.different")
        if distinct.feature:
            words = Text(f"{words.key}_in", feature=Text(f"notation.said.{likeness.feature}"))
        words = scope.among(words, slots)
        if likeness.is_same:
            return claim_that(distinct, exactly(1), words)
        kinds = len(set(distinct.feature.values() if distinct.feature else scope.things))
        if which is None and size and size > kinds:
            raise Nonsense("different_how")
        return claims.comparing(distinct, operator.eq, Quantity("size", slots), words)

    def alike_after(self, likeness: Likeness, size: object) -> Claim:
        if isinstance(size, Numeral) and size.role != "count":
            raise Nonsense("two_numbers")
        return self.alike(size.values[0] if isinstance(size, Numeral) else size, likeness)

    def some_alike(self, check: Check, likeness: Likeness) -> Claim:
        slots = self.scope.slots_for(None)
        size = self.scope.checked_size(None, slots)
        if check.role == "face" or likeness.is_of_a_pair:
            raise Nonsense("two_numbers")
        if size and check.bound == ("=", size):
            return self.alike("all", likeness)
        # Among four or more, "exactly two the same" leaves it open whether two pairs count.
        is_clear = (check.bound and check.bound[0] in "≥>") or (size == 3 and not check.is_bare)
        if likeness.is_same and not is_clear:
            raise Nonsense("alike_how_many")
        variety = self._variety("alike" if likeness.is_same else "distinct", slots, likeness)
        return self.measured(variety, replace(check, role=""))

    def unlike(self, which: object, word: str, likeness: Likeness) -> Claim:
        """Of two, "both are not the same" can only mean that they differ."""
        return self.alike(which, Likeness(not likeness.is_same, likeness.feature, True))

    def none_alike(self, word: str, two: Numeral | None, likeness: Likeness) -> Claim:
        if two is None:
            return self.unlike("all", word, likeness)
        if not two.is_just(2) or not likeness.is_same:
            raise Nonsense("alike_how_many")
        return self.alike("all", replace(likeness, is_same=False))

    def repeat(self, none: str | None) -> Claim:
        if self.scope.is_a_wait and not none:  # it has no size to compare with
            twice = self.related("at_least", Numeral((Fraction(2),)))
            alike = self._variety("alike", None, Likeness(is_same=True))
            return claim_that(alike, twice, Text("notation.said.repeat"))
        different = self.alike("all", Likeness(is_same=False))
        distinct, size = different.quantities
        repeated = claims.comparing(distinct, operator.lt, size, Text("notation.said.repeat"))
        return different if none else repeated
