"""A whole question about draws or stages: its clauses, joined by "and", "or" and "not"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from cardmath.language import Text
from cardmath.notation.events import claims
from cardmath.notation.events.checks import SOME, exactly
from cardmath.notation.events.claims import Check, Claim, Quantity, Sort, claim_that
from cardmath.notation.events.places import Where
from cardmath.notation.events.runs import RunReader
from cardmath.notation.text.logic import Chain, joint_of
from cardmath.notation.text.parsing import Doubt, Nonsense
from cardmath.notation.text.vocabulary import kinds_of


class Asking(NamedTuple):
    asked: Claim | Quantity
    given: Claim | None = None
    statistic: str = ""  # "mean", "variance", "std" or "median"

    @property
    def claims(self) -> list[Claim]:
        return [part for part in (self.asked, self.given) if isinstance(part, Claim)]


class ClauseReader(RunReader):
    """Each public method is a rule of the grammar."""

    joint = staticmethod(joint_of)

    def question(self, event: Claim, given: Claim | None) -> Asking:
        return Asking(event, given)

    def distribution(self, name: str | None, quantity: Quantity, given: Claim | None) -> Asking:
        return Asking(quantity, given, name or "")

    def of_the_draw(self, name: str, given: Claim | None) -> Asking:
        if self.scope.size != 1 or not self.scope.numbers:
            raise Doubt("statistic_of_what", name=self.scope.example)
        return Asking(Quantity("total", words=self.scope.called([0])), given, name)

    def chain(self, first: Claim, joint: str | None, rest: Chain[Claim] | None) -> Chain[Claim]:
        if rest is None or joint is None:
            return Chain((first,))
        after = rest.parts[0]
        if joint == "or" and first.is_denial and not (after.is_denial or first.is_signed):
            raise Nonsense("not_or")
        if first.is_bounded and any(check.is_bare for _, check in after.counted):
            raise Nonsense("bound_reach")  # at least one head and one tail
        pair = (first, after)
        if any(x.quantities[0].kind == "streak" for x in pair) and any(map(_is_a_count, pair)):
            raise Doubt("run_reach")  # 2 heads or 2 tails in a row
        if joint == "comma" and first.sort and after.sort and "or" not in rest.joints:
            self._check_apart(first.sort, after.sort)
        return rest.after(first, joint)

    def _check_apart(self, first: Sort, second: Sort) -> None:
        """A comma is "and" in "A, red". In "red, blue" it may as well be "then" or "or"."""
        if self.scope.slots_for(first) == self.scope.slots_for(second):
            raise Nonsense("in_order")

    def event(self, chain: Chain[Claim]) -> Claim:
        return chain.joined(self._joined, and_first=all(part.is_signed for part in chain.parts))

    def _joined(self, joint: str, parts: Sequence[Claim]) -> Claim:
        claim = claims.joined(joint, parts)
        # In "one even and one over 4", a single 6 would be both of them.
        if any(a.things & b.things for (a, _), (b, _) in combinations(claim.counted, 2)):
            raise Nonsense("overlap")
        # In "two red and the third blue", the third may be just the other one.
        counts = [check.bound[1] for _, check in claim.counted if check.is_bare and check.bound]
        sizes = self.scope.sizes
        if (
            counts
            and claim.placed
            and sum(counts) + len(claim.placed) in sizes
            and min(claim.placed)
        ):
            raise Nonsense("rest_of_which")
        if len(set(claim.placed)) < len(claim.placed) and not self.scope.numbers:
            raise Nonsense("two_sorts")
        return claim

    def bracketed(self, claim: Claim) -> Claim:
        return replace(claim, is_denial=False, is_bounded=False, is_signed=True)

    def denied(self, word: str, claim: Claim) -> Claim:
        sort = claim.sort
        if sort and sort.is_joined and not claim.is_signed:
            raise Nonsense("not_or")
        if sort and not (claim.guesses or self.scope.may_stop):
            return replace(self._some(self.other_than(word, sort)), is_denial=True)
        return replace(claims.denial(claim), is_denial=True)

    def neither(self, *parts: str | Claim) -> Claim:
        both = [part for part in parts if isinstance(part, Claim)]
        denials = [self.none(x.sort) if x.sort and x.guesses else self.denied("", x) for x in both]
        return replace(claims.joined("and", denials), counted=(), placed=())

    def side_by_side(self, first: Claim, second: Claim) -> Claim:
        if not ((first.counted and second.counted) or (first.placed and second.placed)):
            raise Nonsense("needs_joint")
        slots = {*first.placed, *second.placed}
        if self.scope.choosers and not any(slots <= set(x) for x in self.scope.families):
            raise Nonsense("and_or_given")  # a faulty item is from machine B
        return self._joined("and", [first, second])

    def reached(self, place: Where) -> Claim:
        """A stage by itself: that it happens or, if it gives yes or no, that it gives yes."""
        scope = self.scope
        [stage] = self._slots([place], None) if scope.stages else [0]
        yes = [x for x in scope.outcomes[stage] if "YES" in kinds_of(str(x).casefold())]
        if scope.stages and yes and len(scope.outcomes[stage]) == 2:
            return replace(self._at([stage], Sort(frozenset(yes), str(yes[0]))), guesses=1)
        if not (scope.may_stop and any(trial[stage] is None for trial in scope.trials(True) or ())):
            raise Nonsense("stage_is_what", name=scope.example)
        words = Text("notation.said.reached", it=scope.stages[stage])
        return replace(claim_that(Quantity("size", (stage,)), SOME, words), guesses=1)

    def some(self, sort: Sort) -> Claim:
        claim = self._some(sort)
        if claim.guesses and sort.shape == "not":  # the "not" is then about the whole clause
            raise Nonsense("counts_what")
        return replace(claim, sort=sort)

    def _some(self, sort: Sort) -> Claim:
        scope, slots = self.scope, self.scope.slots_for(sort)
        holders = [slot for slot in slots or () if not sort.things.isdisjoint(scope.outcomes[slot])]
        if len(holders) == 1:
            return self._at(holders, sort)
        if scope.size == 1:
            return self._count(exactly(1), sort)
        if self._guess == "last":
            claim = self._last(sort)
        elif self._guess == "total" and sort.is_numeric:
            total = Check(sort.things.__contains__, sort.words)
            claim = self.measured(self.measure("total", None), total)
        else:
            claim = self._count(exactly(1) if self._guess == "one" else SOME, sort)
        return replace(claim, guesses=1, is_loose=True)

    def with_the_rest(self, first: Claim, joint: str, rest: Sort | str) -> Claim:
        """Such as "2 red and the others blue", or "one is a six and the other is not"."""
        sort = first.quantities[0].sort
        if sort and isinstance(rest, str) and not first.quantities[1:]:
            rest = self.other_than(rest, sort)
        if joint == "or" or isinstance(rest, str) or not (first.counted or first.placed):
            raise Nonsense("rest_of_which")
        slots = self.scope.slots_for(rest) or range(self.scope.size or 0)
        if first.placed:
            others = [slot for slot in slots if slot not in first.placed]
            return claims.joined("and", [first, self._at(others, rest)])
        left = len(slots) - sum(int(check.bound[1]) for _, check in first.counted if check.bound)
        if left < 1:
            raise Nonsense("rest_of_which")
        if not any(each.things & rest.things for each, _ in first.counted):
            counts = [self._count(check, each) for each, check in first.counted]
            return claims.joined("and", [*counts, self._count(exactly(left), rest)])
        if len(slots) != 2 or sort is None:
            raise Nonsense("overlap")
        orders = ([self._at([a], sort), self._at([b], rest)] for a, b in (slots, slots[::-1]))
        return claims.joined("or", [claims.joined("and", order) for order in orders])


def _is_a_count(claim: Claim) -> bool:
    quantity = claim.quantities[0]
    return quantity.kind == "count" and not (claim.placed or claim.is_signed or claim.sort)
