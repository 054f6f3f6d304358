"""Exact linear algebra for unknowns that are never negative, and known only up to scale.

Elimination settles most of what is asked. The simplex method finds the range of what stays open.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count

Form = Mapping[int, Fraction]  # a sum of numbered unknowns, each with its factor
SLACK, ONE = 10**6, 10**6 + 1
GREEDY_PIVOTS = 200


def sum_of(unknowns: Iterable[int]) -> Form:
    return dict.fromkeys(unknowns, Fraction(1))


def combined(first: Form, factor: Fraction | int, second: Form) -> Form:
    """The first, plus `factor` times the second."""
    found = dict(first)
    _add_to(found, factor, second)
    return found


def _add_to(form: dict[int, Fraction], factor: Fraction | int, other: Form) -> None:
    for unknown, each in other.items() if factor else ():
        term = each if factor == 1 else factor * each
        if value := form.pop(unknown) + term if unknown in form else term:
            form[unknown] = value


class Equations:
    """Forms that equal 0. `solved` gives some of the unknowns in terms of the others."""

    def __init__(self, forms: Iterable[Form] = (), solved: Mapping[int, Form] = {}) -> None:
        self.solved = dict(solved)
        for form in forms:
            self.add(form)

    def add(self, form: Form) -> None:
        """Solves it for its highest unknown, unless the others imply it."""
        if rest := self.reduced(form):
            self.pivot(max(rest), rest)

    def pivot(self, unknown: int, form: Form) -> None:
        form = combined({}, -1 / form[unknown], form)
        for other, row in self.solved.items():
            if unknown in row:
                self.solved[other] = combined(row, row[unknown], form)
        self.solved[unknown] = combined(form, 1, sum_of([unknown]))

    def reduced(self, form: Form) -> Form:
        found = {each: factor for each, factor in form.items() if each not in self.solved}
        for unknown in form.keys() & self.solved.keys():
            _add_to(found, form[unknown], self.solved[unknown])
        return found

    def ratio(self, top: Form, bottom: Form) -> Fraction | None:
        """None if it varies, or if the bottom is always 0."""
        top, bottom = self.reduced(top), self.reduced(bottom)
        if not bottom:
            return None
        unknown = next(iter(bottom))
        value = top.get(unknown, 0) / bottom[unknown]
        return None if combined(top, -value, bottom) else value


class Cone:
    """The solutions of some equations in which none of the `unknowns` is negative."""

    def __init__(self, forms: Iterable[Form], unknowns: Sequence[int]) -> None:
        self._unknowns, self._equations = unknowns, Equations(forms)
        # Only ratios matter, so the unknowns may be taken to add up to at most 1.
        self._tableau = Equations(solved=self._equations.solved)
        at_most_one = combined(sum_of([*unknowns, SLACK]), -1, sum_of([ONE]))
        self._tableau.pivot(SLACK, self._tableau.reduced(at_most_one))

    @cached_property
    def implied(self) -> Equations:
        """The equations, and one more for each unknown that is 0 in every solution."""
        stuck = set(self._unknowns)
        while moved := stuck & self.highest(sum_of(stuck)).keys():
            rows = self._tableau.solved
            tight = (row for row in rows.values() if ONE not in row)
            held = {unknown for row in tight for unknown, factor in row.items() if factor < 0}
            stuck = (stuck - moved) & (held | rows.keys())
        return Equations((sum_of([each]) for each in stuck), self._equations.solved)

    def highest(self, form: Form) -> Form:
        """A corner at which the form is greatest."""
        rows = self._tableau.solved
        for pivots in count():
            gains = self._tableau.reduced(form)
            rising = [each for each, gain in gains.items() if gain > 0 and each != ONE]
            if not rising:
                break
            # The steepest way up is quick but may go round in circles, and Bland's rule never does.
            enters = max(rising, key=gains.__getitem__) if pivots < GREEDY_PIVOTS else min(rising)
            falling = ((each, row) for each, row in rows.items() if row.get(enters, 0) < 0)
            _, leaves = min((row.get(ONE, 0) / -row[enters], each) for each, row in falling)
            self._tableau.pivot(enters, combined(rows.pop(leaves), -1, sum_of([leaves])))
        return {unknown: row[ONE] for unknown, row in rows.items() if ONE in row}

    def greatest(self, top: Form, bottom: Form) -> Fraction | None:
        """Of a ratio whose bottom can be above 0, by Dinkelbach's method. None if it has no end."""
        corner = self.highest(bottom)
        while below := value_at(corner, bottom):
            best = value_at(corner, top) / below
            excess = combined(top, -best, bottom)
            corner = self.highest(excess)
            if not value_at(corner, excess):
                return best
        return None


def value_at(point: Form, form: Form) -> Fraction:
    return sum((point[each] * form[each] for each in point.keys() & form.keys()), Fraction())
