"""All the totals and counts of a question, folded into one whole number.

Only what the question needs is kept. One hand's total against another's needs just the lead.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from cardmath.chance.decks.layout import Group, Layout
from cardmath.chance.events.expressions import Expression, Leaf, plain
from cardmath.chance.events.gauges import SumGauge, WorthGauge, unscaled
from cardmath.chance.events.linear_forms import linear_form
from cardmath.chance.events.ranked import BestGauge
from cardmath.chance.values import Outcome

COMPARISONS = ("=", "≠", "<", "≤", ">", "≥")
FEW_SUMS = 60  # keeping this many apart is quicker than finding out which are needed
Multiples = dict[int, int | Fraction]  # of terms, by their index


class Term(NamedTuple):
    """A sum over `columns`. With the cards in dealing order, only those at `ranks` are added."""

    marks: tuple[int, ...]  # for each group
    scale: int
    columns: range
    ranks: range


class Digit(NamedTuple):
    """One digit of the folded number. It stands for (low + digit × unit) / scale."""

    place: int
    size: int
    low: int
    unit: int
    scale: int


class Sums:
    """A card of group `g` adds `steps[t][g]` for each term `t` that reads it."""

    def __init__(self, layout: Layout, groups: Sequence[Group]) -> None:
        terms: dict[Term, int] = {}
        self.term_of: dict[Leaf, int] = {}
        for leaf, gauge in zip(layout.leaves, layout.gauges, strict=True):
            if isinstance(gauge, WorthGauge) and (term := _term(gauge, groups)):
                self.term_of[leaf] = terms.setdefault(term, len(terms))
        self.terms = list(terms)
        self.steps = [[0] * len(groups) for _ in terms]
        self.span = 1  # the folded number is less than this
        forms: dict[int, Multiples] = {index: {index: 1} for index in range(len(terms))}
        if len(terms) > 1 and math.prod(map(_reach, terms)) > FEW_SUMS:
            needed = (form for each in layout.expressions for form in self._forms_in(each))
            forms = min(forms, _independent(needed), key=len)
        self._digits = {index: self._fold_in(form) for index, form in forms.items()}

    def steps_at(self, column: int) -> list[int]:
        """What a card of each group adds in this column, where all the cards count."""
        pairs = zip(self.terms, self.steps, strict=True)
        return list(map(sum, zip(*[s for term, s in pairs if column in term.columns], strict=True)))

    def readings(self, folded: Sequence[int]) -> dict[Leaf, Sequence[Outcome]]:
        """Readings that give the right outcomes: each form is put down to one of its terms."""
        values: dict[int, Sequence[Outcome]] = {}
        for index, (place, size, low, unit, scale) in self._digits.items():
            scaled = [low + number // place % size * unit for number in folded]
            values[index] = [unscaled(value, scale) for value in scaled] if scale > 1 else scaled
        return {leaf: values.get(at) or [0] * len(folded) for leaf, at in self.term_of.items()}

    def _forms_in(self, expression: Expression) -> Iterator[Multiples]:
        """Sums of multiples of the terms, which between them decide the expression's value."""
        sides = [(expression, 1)]
        if expression.sign in COMPARISONS:
            sides = list(zip(expression.operands, (1, -1), strict=True))
        form: Multiples = {}
        for part, factor in linear_form(*sides).terms:
            if part.leaf in self.term_of:
                form[self.term_of[part.leaf]] = form.get(self.term_of[part.leaf], 0) + factor
            elif part.operands:
                for inner in [part] if part.sign in COMPARISONS else part.operands:
                    yield from self._forms_in(inner)
            else:
                for leaf in filter(self.term_of.__contains__, part.leaves):
                    yield {self.term_of[leaf]: 1}
        yield form

    def _fold_in(self, form: Multiples) -> Digit:
        scale = math.lcm(*(n.denominator * self.terms[index].scale for index, n in form.items()))
        low, reach, rises = 0, 0, {}
        for index, factor in form.items():
            term = self.terms[index]
            times = int(factor * scale) // term.scale
            least = times * (min if times > 0 else max)(term.marks, default=0)
            rises[index] = [times * mark - least for mark in term.marks]
            low += least * len(term.ranks)
            reach += max(rises[index], default=0) * len(term.ranks)
        unit = math.gcd(*(math.gcd(*each) for each in rises.values())) or 1
        digit = Digit(self.span, reach // unit + 1, low, unit, scale)
        for index, each in rises.items():
            pairs = zip(self.steps[index], each, strict=True)
            self.steps[index] = [step + rise // unit * digit.place for step, rise in pairs]
        self.span *= digit.size
        return digit


def _term(gauge: WorthGauge, groups: Sequence[Group]) -> Term | None:
    """The best few are a plain sum of the first or last cards, if the groups come sorted."""
    marks, ranks = [gauge.marks[group.cards[0]] for group in groups], range(len(gauge.columns))
    if isinstance(gauge, BestGauge) and marks == sorted(marks, reverse=gauge.is_highest):
        ranks = ranks[: gauge.kept]
    elif isinstance(gauge, BestGauge) and marks == sorted(marks, reverse=not gauge.is_highest):
        ranks = ranks[-gauge.kept :]
    elif type(gauge) is not SumGauge:
        return None
    return Term(tuple(marks), gauge.scale, gauge.columns, ranks)


def _reach(term: Term) -> int:
    return (max(term.marks) - min(term.marks)) * len(term.ranks) + 1


def _independent(forms: Iterator[Multiples]) -> dict[int, Multiples]:
    """Gauss and Jordan's elimination. Each form has its own term, which no other one has."""
    basis: dict[int, Multiples] = {}
    for form in forms:
        rest = {index: factor for index, factor in form.items() if factor}
        for own, known in basis.items():
            rest = _without(own, rest, known)
        if rest:
            own = min(rest)
            rest = {index: plain(Fraction(factor, rest[own])) for index, factor in rest.items()}
            basis = {index: _without(own, known, rest) for index, known in basis.items()}
            basis[own] = rest
    return basis


def _without(own: int, form: Multiples, other: Multiples) -> Multiples:
    times = form.get(own, 0)
    return {i: n for i in form | other if (n := form.get(i, 0) - times * other.get(i, 0))}
