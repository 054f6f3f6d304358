"""Stated chances as linear equations in the cells of a two-way table, solved exactly.

With n events there are 2**n cells, and bit i of a cell's number says whether event i happens in
it. A region is a set of cells. The tables that fit the facts form a polytope, and a chance is
least and greatest at its corners.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

Region = frozenset[int]
Table = tuple[Fraction, ...]


@dataclass(frozen=True)
class Fact:
    """The chance of `region`, given `within` if that is not None, is `value`."""

    name: object
    region: Region
    within: Region | None
    value: Fraction
    is_from_independence: bool = False

    @property
    def condition(self) -> Region | None:
        """What the fact takes to be possible. Independence holds of the impossible too."""
        return None if self.is_from_independence else self.within

    def equation(self, cells: int) -> list[Fraction]:
        """A factor for each cell, and then what their sum equals."""
        if self.within is None:
            return [*(Fraction(cell in self.region) for cell in range(cells)), self.value]
        factors = (((c in self.region) - self.value) * (c in self.within) for c in range(cells))
        return [*factors, Fraction()]


def chance_in(table: Table, region: Region) -> Fraction:
    return sum((table[cell] for cell in region), Fraction())


def corners(facts: Sequence[Fact], cells: int) -> list[Table]:
    """The extreme tables that fit. There are none if the facts clash."""
    rows = _reduced([[Fraction(1)] * (cells + 1), *(fact.equation(cells) for fact in facts)])
    found = set()
    for used in combinations(range(cells), len(rows)):
        solved = _reduced([[*(row[cell] for cell in used), row[-1]] for row in rows])
        is_unique = len(solved) == len(used) and all(row[i] for i, row in enumerate(solved))
        if is_unique and all(row[-1] >= 0 for row in solved):
            values = {cell: row[-1] for cell, row in zip(used, solved, strict=True)}
            found.add(tuple(values.get(cell, Fraction()) for cell in range(cells)))
    # A chance given something takes it that the something can happen.
    conditions = (fact.condition for fact in facts if fact.condition is not None)
    can_happen = all(any(chance_in(table, within) for table in found) for within in conditions)
    return sorted(found) if can_happen else []


def reconciled(facts: Sequence[Fact], cells: int, slack: Fraction) -> list[Fact]:
    """Each fact moved to a value that those before it allow, if that is at most `slack` away."""
    done: list[Fact] = []
    for fact in facts:
        low, high = bounds(corners(done, cells), fact.region, fact.within) or (fact.value,) * 2
        nearest = min(max(fact.value, low), high)
        done.append(replace(fact, value=nearest) if abs(nearest - fact.value) <= slack else fact)
    return done


def bounds(
    tables: Sequence[Table], region: Region, within: Region | None = None
) -> tuple[Fraction, Fraction] | None:
    """The least and the greatest chance. There is none given something that cannot happen."""
    if within is None:
        chances = [chance_in(table, region) for table in tables]
    else:
        possible = (table for table in tables if chance_in(table, within))
        chances = [chance_in(t, region & within) / chance_in(t, within) for t in possible]
    return (min(chances), max(chances)) if chances else None


def fixed(tables: Sequence[Table], region: Region, within: Region | None = None) -> Fraction | None:
    """The chance, if it is the same in every table that fits."""
    found = bounds(tables, region, within)
    return found[0] if found and found[0] == found[1] else None


def clashing(facts: Sequence[Fact], cells: int) -> list[Fact]:
    """Facts that cannot all hold, though any fewer of them can."""
    kept = list(facts)
    for fact in reversed(facts):
        others = [each for each in kept if each is not fact]
        kept = kept if corners(others, cells) else others
    return kept


def _reduced(rows: list[list[Fraction]]) -> list[list[Fraction]]:
    """Gauss and Jordan's elimination, without the rows that say nothing."""
    done: list[list[Fraction]] = []
    for column in range(len(rows[0])):
        if (place := next((i for i, row in enumerate(rows) if row[column]), None)) is None:
            continue
        pivot = [each / rows[place][column] for each in rows[place]]
        done, rows = (
            [[a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in part]
            for part in (done, rows[:place] + rows[place + 1 :])
        )
        done.append(pivot)
    return done
