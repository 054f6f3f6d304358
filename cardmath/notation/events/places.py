"""Which draw or stage: "the first is red", "red then blue", "a pass within two tries"."""

from collections.abc import Sequence
from dataclasses import replace

from cardmath.chance import nouns
from cardmath.language import Text, listed
from cardmath.notation.events import claims
from cardmath.notation.events.checks import SOME, exactly
from cardmath.notation.events.claims import Claim, Quantity, Sort, claim_that
from cardmath.notation.events.counts import CountReader
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import Place
from cardmath.notation.text.parsing import Nonsense

Where = Place | int  # "the second", or a stage by its name
Steps = list[tuple[Sort, str]]  # each with the word that follows it
MOST_PLACES, MOST_NAMED = 20, 100


class PlaceReader(CountReader):
    """Each public method is a rule of the grammar."""

    def places(self, first: Where, joint: str | None, rest: list[Where] | None) -> list[Where]:
        return [first, *(rest or [])]

    def leading(self, place: Place, numeral: Numeral) -> list[Where]:
        """Such as "the first two". Of dice, "first 2" is what the first one shows."""
        count = whole_count(numeral)
        is_a_face = self.scope.numbers and not (numeral.is_spelt or numeral.role)
        if place.index > 0 or count < 2 or is_a_face:
            raise Nonsense("two_numbers")
        return [Place(n if place.index == 0 else -1 - n) for n in range(count)]

    def leading_after(self, numeral: Numeral, place: Place) -> list[Where]:
        if not (numeral.is_spelt and numeral.is_definite):
            raise Nonsense("two_numbers")
        return self.leading(place, numeral)

    def _slots(self, places: Sequence[Where], sort: Sort | None) -> list[int]:
        scope, among = self.scope, None
        if any(isinstance(place, Place) for place in places):
            among = scope.slots_for(sort)
        if scope.may_stop and Place(-1) in places:  # of those that happen, or of the tree?
            raise Nonsense("which_stages", stages=listed(scope.stages))
        if among and len(among) == 1 and not scope.choosers:  # a coin, and then a die
            among = tuple(range(len(scope.stages)))
        return [scope.slot_at(x.index, among) if isinstance(x, Place) else x for x in places]

    def _at(self, slots: Sequence[int], sort: Sort, joint: str = "and") -> Claim:
        scope, found = self.scope, []
        if len(slots) > MOST_NAMED:
            raise Nonsense("many_places", most=MOST_NAMED)
        for slot in slots:
            if scope.stages and sort.things.isdisjoint(scope.outcomes[slot]):
                raise Nonsense("not_at_stage", stage=scope.stages[slot], name=sort.words)
            words = _is(scope.called([slot]), sort.name, is_a_stage=bool(scope.stages))
            claim = claim_that(Quantity("count", (slot,), sort), SOME, words)
            found.append(replace(claim, placed=(slot,)))
        if not found:
            raise Nonsense("rest_of_which")
        return claims.joined(joint, found)

    def _last(self, sort: Sort) -> Claim:
        """Of the stages that happen."""
        slots = self.scope.slots_for(sort) or ()
        words = Text("notation.said.last", it=sort.name, slots=self.scope.called(slots))
        return claim_that(Quantity("last", slots, sort), SOME, words)

    def placed(self, places: list[Where], sort: Sort) -> Claim:
        if places == [Place(-1)] and self.scope.may_stop:
            return self._last(sort)
        return self._at(self._slots(places, sort), sort)

    def placed_after(self, sort: Sort, places: list[Where]) -> Claim:
        return self.placed(places, sort)

    def either_placed(self, first: Where, joint: str, second: Where, sort: Sort) -> Claim:
        if sort.shape == "not":
            raise Nonsense("not_or")
        return self._at(self._slots([first, second], sort), sort, "or")

    def either_after(self, sort: Sort, first: Where, joint: str, second: Where) -> Claim:
        return self.either_placed(first, joint, second, sort)

    def none_placed(self, word: str, sort: Sort, places: list[Where]) -> Claim:
        return claims.joined("and", [claims.denial(self.placed([x], sort)) for x in places])

    def neither_placed(self, first: Where, second: Where, sort: Sort) -> Claim:
        return self.none_placed("", sort, [first, second])

    def placed_only(self, claim: Claim) -> Claim:
        return claims.joined("and", [claim, self._count(exactly(len(claim.placed)), _sort(claim))])

    def only_at(self, sort: Sort, places: list[Where]) -> Claim:
        return self.placed_only(self.placed(places, sort))

    def but_not_at(self, first: Claim, joint: str, *rest: str | list[Where]) -> Claim:
        [places] = (each for each in rest if isinstance(each, list))
        if joint == "or":
            raise Nonsense("rest_of_which")
        return claims.joined("and", [first, self.placed(places, self.other_than("", _sort(first)))])

    def first_comes(self, nth: Place, sort: Sort, place: Where) -> Claim:
        """The third hit comes on the fifth shot, so two came before it."""
        [slot], among = self._slots([place], sort), self.scope.slots_for(sort)
        if nth.index < 0 or slot < 0:
            raise Nonsense("two_numbers")
        if slot > MOST_NAMED:
            raise Nonsense("many_places", most=MOST_NAMED)
        before = tuple(each for each in among or range(slot) if each < slot)
        if not before and not nth.index:
            return self._at([slot], sort)
        counted = self.scope.among(Text("notation.said.number_of", it=sort.name), before)
        words = Text("wording.is", it=counted, what=nth.index)
        earlier = claim_that(Quantity("count", before, sort), exactly(nth.index), words)
        return claims.joined("and", [earlier, self._at([slot], sort)])

    def first_time(self, sort: Sort, place: Where) -> Claim:
        return self.first_comes(Place(0), sort, place)

    def within(self, sort: Sort, end: Numeral | Where) -> Claim:
        [last] = self._slots(
            [Place(whole_count(end) - 1) if isinstance(end, Numeral) else end], sort
        )
        slots = [slot for slot in self.scope.slots_for(sort) or range(last + 1) if slot <= last]
        return self._at(slots, sort, "or")

    def step(self, numeral: Numeral | None, sort: Sort) -> list[Sort]:
        if numeral and sort.is_plain_number:
            raise Nonsense("two_numbers")
        return [sort for _ in range(whole_count(numeral) if numeral else 1)]

    def steps(self, first: list[Sort], joint: str, rest: list[Sort] | Steps) -> Steps:
        if joint in ("or", "but"):
            raise Nonsense("needs_joint")
        after = [each if isinstance(each, tuple) else (each, "") for each in rest]
        return [*((sort, joint) for sort in first), *after]

    def ordered(self, lead: Place | None, steps: Steps, in_order: str | None) -> Claim:
        scope, sorts, joints = self.scope, [x for x, _ in steps], {joint for _, joint in steps}
        # Commas alone give an order in a fork's "if", and make no difference in "red, red".
        is_a_path = self._is_a_condition and self._guess == "last"
        is_plain = joints == {"comma", ""} and (is_a_path or len(set(sorts)) == 1)
        if not (in_order or "then" in joints or is_plain):
            raise Nonsense("in_order")
        slots = sorted({slot for sort in sorts for slot in scope.slots_for(sort) or ()})
        size = len(slots) if scope.stages else scope.size
        is_cut_short = scope.may_stop and len(sorts) < len(slots)
        if (lead and lead.index) or not (len(sorts) == size or is_cut_short):
            raise Nonsense("not_so_many", count=size or "?")
        pairs = zip(slots or range(len(sorts)), sorts, strict=False)
        return claims.joined("and", [self._at([slot], sort) for slot, sort in pairs])


def whole_count(numeral: Numeral, most: int = MOST_PLACES) -> int:
    if numeral.role == "face" or numeral.values[1:] or numeral.values[0] not in range(1, most):
        raise Nonsense("two_numbers")
    return int(numeral.values[0])


def _sort(claim: Claim) -> Sort:
    """The one sort that a claim puts in some places."""
    first, *others = (quantity.sort for quantity in claim.quantities)
    if first is None or not claim.placed or any(other != first for other in others):
        raise Nonsense("rest_of_which")
    return first


def _is(it: Text, what: Text | str, is_a_stage: bool) -> Text:
    if is_a_stage:
        return Text("notation.said.stage_is", stage=it, what=what)
    return nouns.Phrase(lambda: nouns.current().noun.say("wording.is", it=it, what=what))
