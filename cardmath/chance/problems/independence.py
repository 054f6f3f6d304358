"""Turn independence, and shares that hold a letter, into linear equations where that is exact."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.facts import UNIT, Fact, Unknowns, bounds
from cardmath.chance.problems.linear import Cone, Equations, Form, combined, sum_of
from cardmath.errors import TooFewFactsError
from cardmath.language import say

Proportion = tuple[Form, Form, Form, Form]  # a is to b as c is to d, and d is never 0
Group = tuple[Region, ...]  # mutually independent events
MOST_TRIES = 200


class NotLinearError(TooFewFactsError):
    """Facts that do not come down to linear equations with fractions in them."""


def tables_fitting(unknowns: Unknowns, facts: Sequence[Fact], groups: list[Group]) -> list[Cone]:
    """All the tables that fit, as one cone for each root of the equations that are not linear."""
    everything = sum_of(unknowns.cells)
    shares = [(*f.sides, unknowns.form(f.amount), UNIT) for f in facts if not f.is_linear]
    found: list[Cone] = []
    waiting: list[tuple[list[Form], list[Group], list[Proportion]]] = [([], groups, shares)]
    for _ in range(MOST_TRIES):
        if not waiting:
            return found
        derived, groups, shares = waiting.pop()
        if (cone := unknowns.fitting(facts, derived)) is None:
            continue
        more, groups = _by_known_chances(cone.implied, groups, unknowns.cells)
        if more:
            waiting.append(([*derived, *more], groups, shares))
            continue
        pairs = (pair for group in groups for pair in combinations(group, 2))
        products = [(sum_of(a & b), sum_of(a), sum_of(b), everything) for a, b in pairs]
        unmet = [ways for each in (*shares, *products) if (ways := _ways(cone, each)) != [{}]]
        if usable := [ways for ways in unmet if ways is not None]:
            waiting += [([*derived, way], groups, shares) for way in min(usable, key=len)]
        elif unmet or any(len(group) > 2 for group in groups):
            break
        else:
            found.append(cone)
    raise NotLinearError(say("venn.independent_of_what" if groups else "venn.letter_of_what"))


def _by_known_chances(
    implied: Equations, groups: list[Group], cells: Region
) -> tuple[list[Form], list[Group]]:
    """The equations for each event whose chance is known, and the groups without those events."""
    derived, left = [], []
    for group in groups:
        others = list(group)
        for event in group:
            if (chance := implied.ratio(sum_of(event), sum_of(cells))) is not None:
                others.remove(event)
                parts = _parts(cells, others) if others else []
                derived += [combined(sum_of(p & event), -chance, sum_of(p)) for p in parts]
        left.append(tuple(others))
    return derived, left


def _parts(cells: Region, events: Sequence[Region]) -> list[Region]:
    parts = [cells]
    for event in events:
        parts = [half for part in parts for half in (part & event, part - event) if half]
    return parts


def _ways(cone: Cone, proportion: Proportion) -> list[Form] | None:
    """The proportion holds just where one of these forms is 0. None if there are no such forms."""
    a, b, c, d = map(cone.implied.reduced, proportion)
    for first, second in ((b, c), (c, b)):
        if (value := cone.implied.ratio(first, d)) is not None:
            return [combined(a, -value, second)]
    for top, bottom, other in _rows(a, b, c, d):
        if (value := cone.implied.ratio(top, bottom)) is not None:
            # What never happens is independent of anything, whatever the chance given it.
            usual = combined(other, -value, d)
            return [usual, bottom] if usual else [usual]
    return _along_a_line(cone, a, b, c, d)


def _rows(a: Form, b: Form, c: Form, d: Form) -> Iterator[tuple[Form, Form, Form]]:
    """Each event given the other or given its opposite, with the event by itself."""
    for given, event in ((b, c), (c, b)):
        yield a, given, event
        yield combined(event, -1, a), combined(d, -1, given), event


def _along_a_line(cone: Cone, a: Form, b: Form, c: Form, d: Form) -> list[Form] | None:
    """Where b / d settles the rest, the proportion is a quadratic equation in it."""
    gaps = []
    for share in (-1, 0, 1):
        there = Equations([combined(b, -share, d)])
        both, other = there.ratio(a, d), there.ratio(c, d)
        if both is None or other is None:
            return None
        gaps.append(both - share * other)
    before, last, after = gaps
    first, middle = (after + before) / 2 - last, (after - before) / 2
    square = middle**2 - 4 * first * last
    if square < 0:
        return []
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    if root**2 == square:
        return [combined(b, (middle + each) / (2 * first), d) for each in {root, -root}]
    if (ends := bounds([cone], b, d)) is None:
        return None
    turn = min(max(-middle / (2 * first), ends[0]), ends[1])
    signs = {(first * x + middle) * x + last > 0 for x in (*ends, turn)}
    return None if len(signs) > 1 else []
