"""Stated facts as equations between the cells of a table, and the tables that fit them.

The unknowns are the cells, the letters, and UNIT: what a stated 1 comes to. So every equation
equals 0, and a chance, a head count and a letter are all ratios, even where the total is unknown.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.linear import Cone, Form, combined, sum_of
from cardmath.chance.problems.phrases import Asked

UNIT = sum_of([-1])
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Fact:
    """`region` is the share `amount` of `within`, or if that is None it holds `amount` itself.

    The total is the fact with nothing `asked`.
    """

    asked: Asked | None
    region: Region
    within: Region | None
    amount: Amount

    @property
    def sides(self) -> tuple[Form, Form]:
        """The top and the bottom of the ratio that it states."""
        return sum_of(self.region), UNIT if self.within is None else sum_of(self.within)

    @property
    def is_linear(self) -> bool:
        return self.within is None or not self.amount.factors


@dataclass(frozen=True)
class Unknowns:
    """Cells count up from 0. A letter may be negative, so it is one unknown less another."""

    cells: Region
    letters: Sequence[str]
    slack: Fraction

    def of_letter(self, letter: str) -> Form:
        place = -2 - 2 * self.letters.index(letter)
        return {place: Fraction(1), place - 1: Fraction(-1)}

    def form(self, amount: Amount) -> Form:
        found = combined({}, amount.constant, UNIT)
        for letter, factor in amount.factors.items():
            found = combined(found, factor, self.of_letter(letter))
        return found

    def fitting(self, facts: Sequence[Fact], derived: Sequence[Form] = ()) -> Cone | None:
        """The tables that fit the linear facts and the derived equations. None if they clash."""
        found = self._exactly(facts, derived)
        if found or not self.slack:
            return found
        moved: list[Fact] = []
        for fact in facts:
            before = self._exactly(moved, derived)
            moved.append(self._reconciled(fact, before) if before else fact)
        return self._exactly(moved, derived)

    def _exactly(self, facts: Sequence[Fact], derived: Sequence[Form]) -> Cone | None:
        forms = [*derived]
        for fact in (fact for fact in facts if fact.is_linear):
            top, bottom = fact.sides
            if fact.within is None:
                forms.append(combined(top, -1, self.form(fact.amount)))
            else:
                forms.append(combined(top, -fact.amount.constant, bottom))
        cone = Cone(forms, range(-1 - 2 * len(self.letters), len(self.cells)))
        # A chance given something takes it that the something can happen.
        conditions = {self.cells, *(fact.within for fact in facts if fact.within is not None)}
        needed = [UNIT, *map(sum_of, conditions)]
        return cone if all(map(cone.implied.reduced, needed)) else None

    def _reconciled(self, fact: Fact, before: Cone) -> Fact:
        """The fact with the nearest value that the earlier ones allow, if only rounding differs."""
        value, found = fact.amount.constant, bounds([before], *fact.sides)
        nearest = min(max(value, found[0]), found[1]) if found else value
        is_near = abs(nearest - value) <= self.slack
        return replace(fact, amount=Amount(nearest)) if is_near else fact


def fixed(cones: Sequence[Cone], top: Form, bottom: Form) -> Fraction | None:
    """The ratio, if it is the same in every table that fits."""
    values = {cone.implied.ratio(top, bottom) for cone in cones if cone.implied.reduced(bottom)}
    return values.pop() if len(values) == 1 else None


def bounds(cones: Sequence[Cone], top: Form, bottom: Form) -> tuple[Fraction, Fraction] | None:
    """The least and the greatest ratio. None if it has no end, or if its bottom is always 0."""
    ends = []
    for cone in (cone for cone in cones if cone.implied.reduced(bottom)):
        for sign in (1, -1):
            if (end := cone.greatest(combined({}, sign, top), bottom)) is None:
                return None
            ends.append(sign * end)
    return (min(ends), max(ends)) if ends else None


def clashing(items: Sequence[Item], can_hold: Callable[[list[Item]], bool]) -> list[Item]:
    """Items that cannot all hold, though any fewer of them can. Whole runs are left out first."""
    kept, run = list(items), len(items)
    while run > 1:
        run = (run + 1) // 2
        for start in reversed(range(0, len(kept), run)):
            others = kept[:start] + kept[start + run :]
            kept = kept if can_hold(others) else others
    return kept
