"""Sorts of outcome: "red or blue", "an even number above 2", "not a six"."""

from cardmath.language import Text
from cardmath.notation.events.checks import CheckReader
from cardmath.notation.events.claims import Check, Sort
from cardmath.notation.events.scope import Scope
from cardmath.notation.text.parsing import Doubt, Nonsense


class SortReader(CheckReader):
    """Each public method is a rule of the grammar."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def numbers(self, check: Check) -> Sort:
        scope, is_plain = self.scope, check.is_bare and check.role != "face"
        if check.role == "count":
            raise Nonsense("counts_what")
        if check.is_bare and (cards := scope.sorts.get(str(check.words))):
            return Sort(cards, check.words, is_plain_number=is_plain)
        # Beside an outcome such as "other", nobody can tell which numbers are even.
        things = scope.things if check.is_bare else scope.numbers
        numbers = [thing for thing in things if not isinstance(thing, str)]
        if not (found := frozenset(filter(check.holds, numbers))):
            raise Nonsense("no_such_number" if numbers else "counts_what", known=scope.listed())
        return Sort(found, check.words, True, is_plain, "" if check.is_bare else check.shape)

    def other_than(self, word: str, sort: Sort) -> Sort:
        slots = self.scope.slots_for(sort) or [0]
        things = frozenset(thing for slot in slots for thing in self.scope.outcomes[slot])
        inner = Text("event.bracket", event=sort.words) if sort.is_joined else sort.words
        return Sort(
            things - sort.things, Text("phrase.negated", it=inner), sort.is_numeric, shape="not"
        )

    def neither_of(self, first: Sort, second: Sort) -> Sort:
        return self.other_than("", self.sort(first, "or", second))

    def traits(self, first: Sort, joint: str | None = None, rest: Sort | None = None) -> Sort:
        if rest is None:
            return first
        if not joint and self.scope.slots_for(first) != self.scope.slots_for(rest):
            raise Nonsense("and_or_given")  # "red from A" may be about the draws from A alone
        things = first.things & rest.things
        has_a_plain_number = first.is_plain_number or rest.is_plain_number
        is_idle = joint and not first.is_numeric and things in (first.things, rest.things)
        if not things or is_idle or (has_a_plain_number and not self.scope.features):
            raise Nonsense("two_sorts")
        if first.shape == "not" and not joint and not first.is_numeric:
            raise Nonsense("needs_brackets")
        words = Text("event.and", left=first.words, right=rest.words)
        return Sort(things, words, first.is_numeric, shape="and")

    def sort(self, first: Sort, joint: str | None, rest: Sort | None) -> Sort:
        if rest is None:
            return first
        words = Text("event.or", left=first.words, right=rest.words)
        both = Sort(first.things | rest.things, words, first.is_numeric, shape="or")
        self.scope.slots_for(both)
        if first.shape == "not" and rest.shape != "not":
            # "Not red or blue" can only be "neither", but "not even or prime" could be either.
            if not rest.things <= first.things:
                raise Doubt("not_or")
            words = Text("event.and", left=first.words, right=self.other_than("", rest).words)
            return Sort(first.things - rest.things, words, first.is_numeric, shape="not")
        if (first.shape in ("and", "long")) != (
            rest.shape in ("and", "long")
        ):  # a red king or queen
            raise Doubt("needs_brackets")
        return both
