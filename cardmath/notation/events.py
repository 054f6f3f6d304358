"""The meaning of each clause of a question about draws or stages."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from cardmath.chance import nouns
from cardmath.chance.events import wording
from cardmath.language import Text
from cardmath.notation import claims
from cardmath.notation.checks import RELATIONS, SIGN_NAMES, CheckReader
from cardmath.notation.claims import Check, Claim, Quantity, Slots, Sort, claim_that, comparing
from cardmath.notation.logic import Chain, joint_of
from cardmath.notation.parsing import Nonsense
from cardmath.notation.pieces import Likeness, Numeral, Place
from cardmath.notation.scope import Scope

Where = Place | int  # "the second", or a stage by its name
Steps = list[tuple[Sort, str]]  # each with the word that follows it


def exactly(number: int) -> Check:
    return Check(lambda n: n == number, str(number), ("=", number))


SOME = Check(lambda n: n >= 1, Text("notation.said.at_least", it=1), ("≥", 1))


class EventReader(CheckReader):
    """Each method is a rule of the grammar.

    A name with no "how many", among several draws, may mean "some", "one", the "last" or a "total".
    `guess` is which of those to take, and whoever asks tries them all.
    """

    def __init__(self, scope: Scope, guess: str, is_a_condition: bool = False) -> None:
        super().__init__(scope)
        self._guess, self._is_a_condition = guess, is_a_condition

    # And, or and not

    joint = staticmethod(joint_of)

    def chain(self, first: Claim, joint: str | None, rest: Chain[Claim] | None) -> Chain[Claim]:
        if rest is None or joint is None:
            return Chain((first,))
        after = rest.parts[0]
        if joint == "or" and first.is_denial and not (after.is_denial or first.is_signed):
            raise Nonsense("not_or")
        if first.is_bounded and any(check.is_bare for _, check in after.counted):
            raise Nonsense("bound_reach")  # at least one head and one tail
        if joint == "comma" and first.guesses and after.guesses:
            raise Nonsense("in_order")
        return rest.after(first, joint)

    def event(self, chain: Chain[Claim]) -> Claim:
        return chain.joined(self._joined, and_first=all(part.is_signed for part in chain.parts))

    def _joined(self, joint: str, parts: Sequence[Claim]) -> Claim:
        claim = claims.joined(joint, parts)
        # In "one even and one over 4", a single 6 would be both of them.
        if any(a.things & b.things for (a, _), (b, _) in combinations(claim.counted, 2)):
            raise Nonsense("overlap")
        if len(set(claim.placed)) < len(claim.placed) and not self.scope.numbers:
            raise Nonsense("two_sorts")
        return claim

    def bracketed(self, claim: Claim) -> Claim:
        return replace(claim, is_denial=False, is_signed=True)

    def denied(self, word: str, claim: Claim) -> Claim:
        # "Not red or blue" can only be "neither", but "not even or prime" could be either.
        if claim.sort and (
            claim.sort.shape == "and" or (claim.sort.shape == "or" and claim.sort.is_numeric)
        ):
            raise Nonsense("not_or")
        if claim.sort and not (claim.guesses or self.scope.may_stop):
            return replace(self._some(self.other_than(word, claim.sort)), is_denial=True)
        return replace(claims.denial(claim), is_denial=True)

    def neither(self, first: Claim, *others: str | Claim) -> Claim:
        both = [first, *(each for each in others if isinstance(each, Claim))]
        denials = (self.none(x.sort) if x.sort and x.guesses else self.denied("", x) for x in both)
        return replace(claims.joined("and", list(denials)), counted=(), placed=())

    def side_by_side(self, first: Claim, second: Claim) -> Claim:
        if not ((first.counted and second.counted) or (first.placed and second.placed)):
            raise Nonsense("needs_joint")
        return self._joined("and", [first, second])

    # How many

    def how_many(self, sort: Sort) -> Quantity:
        slots = self.scope.slots_for(sort)
        words = self._among(Text("notation.said.number_of", it=sort.words), slots)
        return Quantity("count", slots, sort, words=words)

    def _among(self, words: Text, slots: Slots) -> Text:
        if slots is None or len(slots) == len(self.scope.stages):
            return words
        return Text("notation.said.among", it=words, slots=self.scope.called(slots))

    def _count(self, check: Check, sort: Sort) -> Claim:
        quantity = self.how_many(sort)
        plainly = Text("wording.is", it=quantity.words, what=check.words)
        if not check.bound or not isinstance(bound := check.bound[1], int):
            return claim_that(quantity, check, plainly)
        sign, name = check.bound[0], str(sort.words)
        if not self.scope.stages:
            words = nouns.Phrase(lambda: wording.of_count(name, sign, bound) or plainly)
            return claim_that(quantity, check, words)
        times = Text(
            f"notation.said.{SIGN_NAMES[sign]}", it=Text("notation.said.times", count=bound)
        )
        key = "never" if (sign, bound) == ("=", 0) else "comes_up"
        told = Text(f"notation.said.{key}", name=sort.words, times=times)
        return claim_that(quantity, check, self._among(told, quantity.slots))

    def counted(self, check: Check, sort: Sort) -> Claim:
        if check.role == "face" or (check.is_bare and sort.is_plain_number and _is_digits(check)):
            raise Nonsense("two_numbers")
        if check.bound and not isinstance(check.bound[1], int):
            raise Nonsense("not_whole")
        size = self.scope.size_of(self.scope.slots_for(sort))
        if size and not (check.is_signed or any(map(check.holds, range(size + 1)))):
            raise Nonsense("not_so_many", count=size)
        is_loose = check.is_vague or (self._is_a_condition and check.is_bare and check.holds(1))
        claim = self._count(SOME if is_loose and self._guess == "some" else check, sort)
        is_plain = check.is_bare and check.bound is not None
        is_bounded = not check.is_signed and (check.bound or "=")[0] != "="
        return replace(
            claim,
            is_loose=is_loose,
            is_bounded=is_bounded,
            counted=((sort, check),) if is_plain else (),
        )

    def counted_after(self, sort: Sort, check: Check) -> Claim:
        """After a number, only "twice" or a sign makes it a count: "6 twice", "6 ≥ 1"."""
        is_one = check.is_spelt and check.holds(1) and sort.shape != "bound"
        if sort.is_numeric and not (check.role == "count" or check.is_signed or is_one):
            raise Nonsense("two_numbers")
        return self.counted(replace(check, is_vague=False, is_spelt=True), sort)

    def counted_around(self, relation: str, sort: Sort, numeral: Numeral) -> Claim:
        if sort.is_numeric and not numeral.is_spelt or relation.endswith("_sign"):
            raise Nonsense("two_numbers")
        if numeral.values != (1,) or (sort.is_numeric and numeral.role == "count"):
            if sort.is_numeric or numeral.role != "count":
                raise Nonsense("two_numbers")
        return self.counted(self.related(relation, numeral), sort)

    def counted_limited(self, numeral: Numeral, sort: Sort, relation: str) -> Claim:
        if sort.is_plain_number:
            raise Nonsense("two_numbers")
        return self.counted(self.related(relation, numeral), sort)

    def counted_quality(self, name: str, sort: Sort) -> Claim:
        return self._count(self.quality(name), sort)

    def none(self, *words: str | Sort) -> Claim:
        sort = words[-1]
        assert isinstance(sort, Sort)
        return replace(self._count(exactly(0), sort), counted=((sort, exactly(0)),))

    def every(self, size: object, sort: Sort) -> Claim:
        quantity = self.how_many(sort)
        there = self._checked_size(size, quantity.slots)
        if sort.shape == "or" and not sort.is_numeric and size != "each":
            raise Nonsense("all_or")  # both red, or both blue?
        if there and not (self.scope.may_stop and isinstance(size, str)):
            return self._count(exactly(there), sort)
        words = self._among(Text("notation.said.every", it=sort.words), quantity.slots)
        return comparing(quantity, operator.eq, Quantity("size", quantity.slots), words)

    def _checked_size(self, size: object, slots: Slots) -> int | None:
        """ "Both" takes two draws, and "all" takes more than one."""
        there = self.scope.size_of(slots)
        if there == 1 or not (isinstance(size, str | None) or size == there):
            raise Nonsense("not_so_many", count=there or "?")
        return there

    def every_after(self, sort: Sort, size: object) -> Claim:
        return self.every(size, sort)

    def only(self, sort: Sort) -> Claim:
        if self.scope.size_of(self.scope.slots_for(sort)) == 1 and not self.scope.stages:
            return self._count(exactly(1), sort)
        if sort.is_plain_number:
            raise Nonsense("two_numbers")
        return self.every("each", sort)

    def counts_compared(self, first: Sort, relation: str, second: Sort) -> Claim:
        if first.is_plain_number or second.is_plain_number or first.things & second.things:
            raise Nonsense("two_numbers")
        return self._compared(self.how_many(first), relation, self.how_many(second))

    def _compared(self, left: Quantity, relation: str, right: Quantity) -> Claim:
        name = relation.removesuffix("_sign")
        other = Text(f"notation.said.{name}", it=right.words)
        words = Text("wording.is", it=left.words, what=other)
        return comparing(left, RELATIONS[name][1], right, words)

    def outnumbered(self, relation: str, first: Sort, second: Sort) -> Claim:
        return self.counts_compared(first, relation, second)

    def as_many(self, first: Sort, *rest: Sort) -> Claim:
        return self.counts_compared(first, "equal", rest[-1])

    def most(self, sort: Sort) -> Claim:
        return self._compared(self.how_many(sort), "more", self.how_many(self.other_than("", sort)))

    def of_each(self, check: Check) -> Claim:
        scope, slots = self.scope, self.scope.slots_for(None)
        things = dict.fromkeys(x for slot in slots or [0] for x in scope.outcomes[slot])
        size = scope.size_of(slots)
        is_off = check.is_bare and check.bound and size != check.bound[1] * len(things)
        if is_off or scope.has_overlapping_names or check.role == "face" or len(things) > 12:
            raise Nonsense("of_each", kinds=len(things), count=size or "?")
        counts = [self._count(check, Sort(frozenset([x]), str(x))) for x in things]
        return claims.joined("and", counts)

    def lasted(self, check: Check) -> Claim:
        if check.role != "count" or not self.scope.may_stop:
            raise Nonsense("counts_what")
        slots = self.scope.slots_for(None)
        words = self._among(Text("notation.said.played"), slots)
        return self.measured(Quantity("size", slots, words=words), check)

    def reached(self, place: Where) -> Claim:
        if not self.scope.may_stop:
            raise Nonsense("stage_is_what", name=self.scope.example)
        [stage] = self._slots([place], None)
        words = Text("notation.said.reached", it=self.scope.stages[stage])
        return replace(claim_that(Quantity("size", (stage,)), SOME, words), guesses=1)

    def some(self, sort: Sort) -> Claim:
        claim = self._some(sort)
        if claim.guesses and sort.shape == "not":  # the "not" is then about the whole clause
            raise Nonsense("counts_what")
        return replace(claim, sort=sort)

    def _some(self, sort: Sort) -> Claim:
        scope, slots = self.scope, self.scope.slots_for(sort)
        if slots is not None:
            holders = [slot for slot in slots if sort.things & set(scope.outcomes[slot])]
            if len(holders) == 1:
                return self._at(holders, sort)
        elif scope.size == 1:
            return self._count(exactly(1), sort)
        if self._guess == "last" and slots:
            words = Text("notation.said.last", it=sort.words, slots=scope.called(slots))
            claim = claim_that(Quantity("last", slots, sort), SOME, words)
        elif self._guess == "total" and sort.is_numeric:
            total = Check(sort.things.__contains__, sort.words)
            claim = self.measured(self.measure("total", None), total)
        else:
            claim = self._count(exactly(1) if self._guess == "one" else SOME, sort)
        return replace(claim, guesses=1, is_loose=True)

    def with_the_rest(self, first: Claim, joint: str, rest: Sort | str) -> Claim:
        """Such as "2 red and the others blue", or "one is a six and the other is even"."""
        if joint == "or" or not (first.counted or first.placed):
            raise Nonsense("rest_of_which")
        sort = first.quantities[0].sort
        if isinstance(rest, str):
            if not sort or len(first.quantities) > 1:
                raise Nonsense("rest_of_which")
            rest = self.other_than("", sort)
        slots = self.scope.slots_for(rest)
        size = self.scope.size_of(slots)
        if size is None:
            raise Nonsense("rest_of_which")
        if first.placed:
            others = [slot for slot in slots or range(size) if slot not in first.placed]
            return claims.joined("and", [first, self._at(others, rest)])
        left = size - sum(int(check.bound[1]) for _, check in first.counted if check.bound)
        if left < 1:
            raise Nonsense("rest_of_which")
        if not any(each.things & rest.things for each, _ in first.counted):
            counts = [self._count(check, each) for each, check in first.counted]
            return claims.joined("and", [*counts, self._count(exactly(left), rest)])
        if size != 2 or sort is None:
            raise Nonsense("overlap")
        pair = list(slots or range(2))
        orders = (
            [self._at(order[:1], sort), self._at(order[1:], rest)] for order in (pair, pair[::-1])
        )
        return claims.joined("or", [claims.joined("and", order) for order in orders])

    # Which draw

    def places(self, first: Where, joint: str | None, rest: list[Where] | None) -> list[Where]:
        return [first, *(rest or [])]

    def leading(self, place: Place, numeral: Numeral) -> list[Where]:
        count, size = numeral.values[0], self.scope.size
        if (
            place.index > 0
            or numeral.values[1:]
            or count not in range(2, 21)
            or numeral.role == "face"
        ):
            raise Nonsense("two_numbers")
        if self.scope.numbers and not (numeral.is_spelt or numeral.role) or (size and count > size):
            raise Nonsense("two_numbers")
        return [Place(n if place.index == 0 else -1 - n) for n in range(int(count))]

    def leading_after(self, numeral: Numeral, place: Place) -> list[Where]:
        if not (numeral.is_spelt and numeral.is_definite):
            raise Nonsense("two_numbers")
        return self.leading(place, numeral)

    def _slots(self, places: Sequence[Where], sort: Sort | None) -> list[int]:
        if not any(isinstance(place, Place) for place in places):
            return [place for place in places if isinstance(place, int)]
        among = self.scope.slots_for(sort)
        if among and len(among) == 1:  # "the first" is then the first stage
            among = tuple(range(len(self.scope.stages)))
        return [self.scope.slot_at(p.index, among) if isinstance(p, Place) else p for p in places]

    def _at(self, slots: Sequence[int], sort: Sort) -> Claim:
        scope, found = self.scope, []
        for slot in slots:
            if scope.stages and not sort.things & set(scope.outcomes[slot]):
                raise Nonsense("not_at_stage", stage=scope.stages[slot], name=sort.words)
            words = _is(scope.called([slot]), sort.words, is_a_draw=not scope.stages)
            claim = claim_that(Quantity("count", (slot,), sort), SOME, words)
            found.append(replace(claim, placed=(slot,)))
        if not found:
            raise Nonsense("rest_of_which")
        return claims.joined("and", found)

    def placed(self, places: list[Where], sort: Sort) -> Claim:
        if places == [Place(-1)] and self.scope.may_stop:
            slots = self.scope.slots_for(sort) or ()
            words = Text("notation.said.last", it=sort.words, slots=self.scope.called(slots))
            return claim_that(Quantity("last", slots, sort), SOME, words)
        return self._at(self._slots(places, sort), sort)

    def placed_after(self, sort: Sort, places: list[Where]) -> Claim:
        return self.placed(places, sort)

    def placed_only(self, claim: Claim) -> Claim:
        sorts = {quantity.sort for quantity in claim.quantities}
        if len(sorts) > 1 or not claim.placed or (sort := sorts.pop()) is None:
            raise Nonsense("rest_of_which")
        return claims.joined("and", [claim, self._count(exactly(len(claim.placed)), sort)])

    def but_not_at(self, first: Claim, joint: str, places: list[Where], word: str) -> Claim:
        """Such as "the first is red and the second is not"."""
        sort = first.quantities[0].sort
        if joint == "or" or not first.placed or sort is None or first.quantities[1:]:
            raise Nonsense("rest_of_which")
        return claims.joined("and", [first, self.placed(places, self.other_than(word, sort))])

    def only_at(self, sort: Sort, places: list[Where]) -> Claim:
        return self.placed_only(self.placed(places, sort))

    def places_compared(self, first: Where, how: str | Likeness, second: Where) -> Claim:
        if isinstance(how, str) and how.removesuffix("_sign") in ("equal", "unequal"):
            how = Likeness(how.startswith("equal"), "", "")
        if isinstance(how, Likeness):
            return self.alike([first, second], how)
        left, right = (self.measure("total", [place]) for place in (first, second))
        return self._compared(left, how, right)

    def first_comes(self, nth: Place, sort: Sort, place: Where) -> Claim:
        """The third hit comes on the fifth shot: so two came before it."""
        [slot], among = self._slots([place], sort), self.scope.slots_for(sort)
        if nth.index < 0 or slot < 0:
            raise Nonsense("two_numbers")
        before = tuple(each for each in among or range(slot) if each < slot)
        if not before and not nth.index:
            return self._at([slot], sort)
        counted = self._among(Text("notation.said.number_of", it=sort.words), before)
        words = Text("wording.is", it=counted, what=nth.index)
        earlier = claim_that(Quantity("count", before, sort), exactly(nth.index), words)
        return claims.joined("and", [earlier, self._at([slot], sort)])

    def within(self, sort: Sort, numeral: Numeral) -> Claim:
        places = self.leading(Place(0), replace(numeral, is_spelt=True))
        return claims.joined("or", [self.placed([place], sort) for place in places])

    def first_time(self, sort: Sort, place: Where) -> Claim:
        return self.first_comes(Place(0), sort, place)

    def step(self, numeral: Numeral | None, sort: Sort) -> list[Sort]:
        if numeral and (numeral.role == "face" or numeral.values[1:] or sort.is_plain_number):
            raise Nonsense("two_numbers")
        if numeral and numeral.values[0] not in range(1, 21):
            raise Nonsense("two_numbers")
        return [sort] * (int(numeral.values[0]) if numeral else 1)

    def steps(self, first: list[Sort], joint: str, rest: list[Sort] | Steps) -> Steps:
        if joint in ("or", "but"):
            raise Nonsense("needs_joint")
        after = [each if isinstance(each, tuple) else (each, "") for each in rest]
        return [*((sort, joint) for sort in first), *after]

    def ordered(self, lead: Place | None, steps: Steps, in_order: str | None) -> Claim:
        sorts, scope = [sort for sort, _ in steps], self.scope
        joints = {joint for _, joint in steps}
        is_a_path = self._is_a_condition and self._guess == "last" and joints == {"comma", ""}
        if not (in_order or "then" in joints or is_a_path):
            raise Nonsense("in_order")
        slots = sorted({slot for sort in sorts for slot in scope.slots_for(sort) or ()})
        size = len(slots) if scope.stages else scope.size
        is_short = scope.may_stop and len(sorts) < len(slots)
        if (lead and lead.index) or not (len(sorts) == size or is_short):
            raise Nonsense("not_so_many", count=size or "?")
        pairs = zip(slots or range(len(sorts)), sorts, strict=False)
        return claims.joined("and", [self._at([slot], sort) for slot, sort in pairs])

    # Totals, and being alike

    def measure(self, kind: str, places: list[Where] | None) -> Quantity:
        scope = self.scope
        chosen = self._slots(places, Sort(frozenset(scope.numbers), "")) if places else None
        slots = scope.numeric(tuple(chosen) if chosen else None)
        if kind == "difference" and scope.size_of(slots) != 2:
            raise Nonsense("not_so_many", count=scope.size_of(slots) or "?")
        if kind == "difference" and places:
            raise Nonsense("signed_difference")
        if slots is not None and len(slots) == 1:
            return Quantity(kind, slots, words=scope.called(slots))
        slots = None if slots and not scope.stages and len(slots) == scope.size else slots
        return Quantity(kind, slots, words=self._among(Text(f"notation.said.{kind}"), slots))

    def measured(self, quantity: Quantity, check: Check) -> Claim:
        if check.role == "count" and quantity.kind not in ("count", "size"):
            raise Nonsense("counts_what")
        key = "wording.is_feminine" if quantity.kind == "product" else "wording.is"
        return claim_that(quantity, check, Text(key, it=quantity.words, what=check.words))

    def enclosed(self, low: Numeral, left: str, quantity: Quantity, check: Check) -> Claim:
        """Such as 5 < total < 9."""
        turned = {"fewer_sign": "more_sign", "at_most_sign": "at_least_sign"}
        if left not in turned:
            raise Nonsense("stuck.range")
        return self.measured(quantity, self.checks(self.related(turned[left], low), "and", check))

    def measured_after(self, check: Check, quantity: Quantity) -> Claim:
        return self.measured(quantity, check)

    def _variety(self, kind: str, slots: Slots, likeness: Likeness) -> Quantity:
        scope, feature = self.scope, self.scope.features.get(likeness.feature)
        is_unclear = scope.has_overlapping_names and (likeness.feature or scope.features)
        if feature is None and is_unclear:
            raise Nonsense("alike_how")
        name = Text(f"notation.said.{kind}")
        return Quantity(kind, slots, feature=feature, words=self._among(name, slots))

    def alike(self, which: object, likeness: Likeness) -> Claim:
        scope = self.scope
        slots = (
            tuple(self._slots(which, None)) if isinstance(which, list) else scope.slots_for(None)
        )
        size = self._checked_size(2 if likeness.kind == "pair" else None, slots)
        self._checked_size(None if isinstance(which, list) else which, slots)
        distinct = self._variety("distinct", slots, likeness)
        key = "notation.said.same" if likeness.is_same else "notation.said.different"
        words = self._among(Text(key), slots)
        if slots is None and size and not distinct.feature:
            words = nouns.Phrase(lambda: wording.of_distinct("=", 1 if likeness.is_same else size))
        if distinct.feature:
            words = Text(
                "notation.said.by", it=words, feature=Text(f"notation.said.{likeness.feature}")
            )
        if likeness.is_same:
            return claim_that(distinct, exactly(1), words)
        kinds = len(set(distinct.feature.values()) if distinct.feature else scope.things)
        if which is None and size and size > kinds:
            raise Nonsense("different_how")
        return comparing(distinct, operator.eq, Quantity("size", slots), words)

    def unlike(self, which: object, word: str, likeness: Likeness) -> Claim:
        """Of two, "both are not the same" can only mean that they differ."""
        pair = replace(likeness, is_same=not likeness.is_same, kind="pair")
        return self.alike(which, pair)

    def none_alike(self, word: str, likeness: Likeness) -> Claim:
        return self.unlike("all", word, likeness)

    def alike_times(self, likeness: Likeness, numeral: Numeral) -> Claim:
        if numeral.role != "count":
            raise Nonsense("two_numbers")
        return self.alike(numeral.values[0], likeness)

    def some_alike(self, check: Check, likeness: Likeness) -> Claim:
        slots = self.scope.slots_for(None)
        size = self._checked_size(None, slots)
        if check.role == "face" or likeness.kind == "pair":
            raise Nonsense("two_numbers")
        # Among four or more, "exactly two the same" leaves it open whether two pairs count.
        if size and check.bound == ("=", size):
            return self.alike("all", likeness)
        is_sure = (check.bound and check.bound[0] in "≥>") or (size == 3 and not check.is_bare)
        if likeness.is_same and not is_sure:
            raise Nonsense("alike_how_many")
        return self.measured(
            self._variety("alike" if likeness.is_same else "distinct", slots, likeness),
            replace(check, role=""),
        )

    def repeat(self, none: str | None) -> Claim:
        different = self.alike("all", Likeness(False, "", ""))
        return (
            different
            if none
            else replace(claims.denial(different), words=Text("notation.said.repeat"))
        )

    # The whole question

    def question(
        self, event: Claim, given: Claim | None
    ) -> tuple[Claim | Quantity, Claim | None, bool]:
        return event, given, False

    def distribution(
        self, mean: str | None, quantity: Quantity, given: Claim | None
    ) -> tuple[Claim | Quantity, Claim | None, bool]:
        return quantity, given, mean is not None


def _is_digits(check: Check) -> bool:
    return not (check.is_spelt or check.role)


def _is(it: Text, what: Text | str, is_a_draw: bool) -> Text:
    """In Hebrew, "is" agrees with the noun of a draw."""
    if is_a_draw:
        return nouns.Phrase(lambda: nouns.current().noun.say("wording.is", it=it, what=what))
    return Text("stages.is", stage=it, what=what)
