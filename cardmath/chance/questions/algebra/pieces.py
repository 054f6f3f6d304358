"""An expression as a function of a few pieces, and the stretches of a piece that it tells apart.

In `(X + Y > 3) & (X + Y < 9)` the one piece is X + Y, and only its place beside 3 and 9 matters.
That is how a question about a normal variable or an endless wait is answered exactly.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cardmath.arguments import is_symbolic
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import Exact, is_formula, nearly, square_root, tidy
from cardmath.chance.events.expressions import COMPARISONS, Expression, Leaf, constant
from cardmath.chance.events.linear_forms import LinearForm, number_in
from cardmath.chance.questions.algebra.nodes import (
    LOGIC,
    blank,
    form_of,
    node,
    rebuilt,
    sum_of,
    truth_of,
)

Span = tuple[Exact | None, Exact | None]  # None is an end at infinity
Run = tuple[int, int | None]  # the first and the last of some whole numbers, or None with no end


class Pieces:
    """`outer` is the expression, with a leaf standing for each of its `parts`."""

    def __init__(self, expression: Expression) -> None:
        self.parts: dict[Leaf, Expression] = {}
        self._blanks: dict[Hashable, Expression] = {}
        self.expression = expression
        self.outer = rebuilt(expression, self._swapped)

    def _swapped(self, part: Expression) -> Expression | None:
        if part.leaf:
            return self._blank(id(part.leaf), part)
        if part.sign in ("=", "≠") and all(side.leaf for side in part.operands):
            return None  # they may be words, which have no difference
        terms = (form := form_of(part)).terms
        if len(terms) < 2 or not all(term.leaves for term, _ in terms):
            return None
        first = terms[0][1]
        scaled = [(term, factor / first) for term, factor in terms]
        key = frozenset((id(term.leaf or term), factor) for term, factor in scaled)
        whole = sum_of([(self._blank(key, sum_of(scaled)), first)], form.constant)
        return node(part.sign, whole, constant(0)) if part.sign in COMPARISONS else whole

    def _blank(self, key: Hashable, part: Expression) -> Expression:
        if key not in self._blanks:
            self._blanks[key] = blank(part)
            self.parts[self._blanks[key].leaves[0]] = part
        return self._blanks[key]


@dataclass(frozen=True)
class Stretch:
    """The numbers between `low` and `high`, ends left out, or just the one where they are equal.

    An end that is None is infinite.
    """

    low: Exact | None
    high: Exact | None

    @property
    def is_a_point(self) -> bool:
        return bool(self.low is not None and self.low == self.high)

    @property
    def example(self) -> Exact:
        low, high = (x if x is None or is_symbolic(x) else nearly(x) for x in (self.low, self.high))
        if low is None:
            return Fraction() if high is None else high - 1
        return low + 1 if high is None else (low + high) / 2

    def chance(self, law: Distribution) -> Exact:
        if self.is_a_point:
            return law[self.low]
        below = 1 if self.high is None else law.at_most(self.high) - law[self.high]
        return tidy(below - (0 if self.low is None else law.at_most(self.low)))


def stretches(expression: Expression, leaf: Leaf) -> list[Stretch] | None:
    """From the lowest up. None if the expression does more than compare the leaf with numbers."""
    if (found := _cuts(expression, leaf)) is None:
        return None
    cuts = list(dict.fromkeys(map(tidy, found)))
    cuts = cuts if len(cuts) < 2 else sorted(cuts, key=nearly)
    parts = []
    for low, high in pairwise([None, *cuts, None]):
        parts += [Stretch(low, high)] if low is None else [Stretch(low, low), Stretch(low, high)]
    return parts


def _cuts(expression: Expression, leaf: Leaf) -> list[Exact] | None:
    if leaf not in expression.leaves:
        return []
    if expression.sign in COMPARISONS:
        return _solved(form_of(expression), Fraction(), leaf)
    if expression.sign not in (*LOGIC, "tuple"):
        return None
    found = [_cuts(each, leaf) for each in expression.operands]
    return None if None in found else [cut for cuts in found for cut in cuts or ()]


def _solved(form: LinearForm, level: Exact, leaf: Leaf) -> list[Exact] | None:
    """The values of the leaf at which the form is at this level."""
    if len(form.terms) != 1:
        return None if form.terms else []
    term, factor = form.terms[0]
    level = (level - form.constant) / factor
    if term.leaf is leaf:
        return [level]
    is_square = term.sign == "^" and number_in(term.operands[1]) == 2
    if is_symbolic(level) or not (is_square or term.sign == "absolute"):
        return None
    size = square_root(abs(level)) if is_square else level
    found = [_solved(form_of(term.operands[0]), side, leaf) for side in (-size, size)]
    return None if None in found else [cut for cuts in found for cut in cuts or ()]


def _holds(event: Expression, leaf: Leaf, value: Exact) -> bool:
    if event.sign not in COMPARISONS or not is_symbolic(value):
        return truth_of(event.evaluate({leaf: value}))
    form = form_of(event)  # as in X > a, where the letters cancel
    gap = (form.terms[0][1] * value + form.constant).expand()
    return bool(COMPARISONS[event.sign](nearly(gap), 0))


def as_compared(pieces: Pieces, is_scaled: bool = True) -> tuple[Expression, list[Stretch] | None]:
    """The one piece, and the stretches of it that fit. If `is_scaled`, a mean is not made a sum."""
    ((leaf, piece),) = pieces.parts.items()
    if (parts := stretches(pieces.outer, leaf)) is None:
        return piece, None
    kept = [part for part in parts if _holds(pieces.outer, leaf, part.example)]
    first = pieces.outer
    while first.sign in LOGIC:
        first = first.operands[0]
    term, factor = next(iter(form_of(first).terms), (first, 1))
    if not is_scaled or term.leaf is not leaf or is_formula(factor) or not 0 < factor < 1:
        return piece, kept
    scaled = [Stretch(*(None if x is None else x * factor for x in (s.low, s.high))) for s in kept]
    return sum_of([(piece, factor)]), scaled


def spans_of(kept: Sequence[Stretch]) -> list[Span]:
    """Stretches that touch are joined, as single values have no area."""
    spans: list[Span] = []
    for part in (each for each in kept if not each.is_a_point):
        is_joined = spans and spans[-1][1] == part.low
        spans.append((spans.pop()[0] if is_joined else part.low, part.high))
    return spans


def runs_of(kept: Sequence[Stretch], least: int) -> list[Run]:
    """The whole numbers in these stretches, from `least` up."""
    runs: list[Run] = []
    for part in kept:
        first = least if part.low is None else math.floor(nearly(part.low)) + 1
        last = None if part.high is None else math.ceil(nearly(part.high)) - 1
        if part.is_a_point:
            first, last = math.ceil(nearly(part.low)), math.floor(nearly(part.low))
        if last is None or (first := max(first, least)) <= last:
            is_joined = runs and runs[-1][1] == first - 1
            runs.append((runs.pop()[0] if is_joined else max(first, least), last))
    return runs
