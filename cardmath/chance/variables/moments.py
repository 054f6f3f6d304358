"""Means, variances and covariances, by a textbook's rules. They need no table of a sum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from operator import itemgetter

from cardmath.arguments import is_number, is_symbolic
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.answers.exact_numbers import Exact, as_exact, tidy
from cardmath.chance.decks.draw import Draw
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression
from cardmath.chance.events.gauges import SumGauge, TopGauge
from cardmath.chance.events.linear_forms import number_in
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.nodes import form_of, node
from cardmath.chance.questions.algebra.terms import Atom, linked_groups, worlds_in
from cardmath.chance.values import Number, Weight
from cardmath.chance.variables.repeats import RepeatedTotal

Multiple = tuple[Expression, Exact]


@dataclass(frozen=True)
class CardSum:
    """A variable that adds up `worths[card]` over some places of a draw. A count is one."""

    draw: DrawSpec
    worths: Sequence[Number]
    places: range

    @cached_property
    def one(self) -> Distribution:
        """The worth of a single card."""
        copies: dict[Number, Weight] = defaultdict(int)
        for worth, n in zip(self.worths, self.draw.copies, strict=True):
            copies[int(worth) if isinstance(worth, bool) else worth] += n
        return Distribution({worth: copies[worth] for worth in in_order(copies)})

    @property
    def is_a_count(self) -> bool:
        return all(isinstance(worth, bool) for worth in self.worths)

    def on_one_card(self, other: "CardSum") -> Exact:
        """The covariance of the two worths of a single card."""
        rows = zip(self.worths, other.worths, self.draw.copies, strict=True)
        products = sum(as_exact(+a) * as_exact(+b) * copies for a, b, copies in rows)
        return tidy(products / self.draw.deck_size - self.one.mean * other.one.mean)

    def shared(self, other: "CardSum") -> int:
        """How many cards both add up."""
        first = max(self.places.start, other.places.start)
        return max(0, min(self.places.stop, other.places.stop) - first)

    def covariance(self, other: "CardSum") -> Exact:
        """Without replacement, two different cards have −1/(N − 1) of one card's covariance."""
        shared = self.shared(other)
        apart = 0 if self.draw.replace else len(self.places) * len(other.places) - shared
        weight = shared - (Fraction(apart) / (self.draw.deck_size - 1) if apart else 0)
        return tidy(weight * self.on_one_card(other))


def card_sum(term: Expression) -> CardSum | None:
    atom = term.leaf
    if not (isinstance(atom, Atom) and isinstance(atom.world, Draw)) or is_symbolic(
        atom.world.size
    ):
        return None
    if atom.measure is None or atom.measure.leaf is None or atom.measure.leaf.function:
        return None
    gauge = atom.measure.leaf.gauge(atom.world.spec)
    is_one_card = type(gauge) is TopGauge and len(gauge.columns) == 1
    if type(gauge) is SumGauge or (is_one_card and all(map(is_number, gauge.seen))):
        return CardSum(atom.world.spec, gauge.seen, gauge.columns)
    return None


def repeats_in(term: Expression) -> RepeatedTotal | None:
    question = term.leaf.question if isinstance(term.leaf, Atom) else None
    return question if isinstance(question, RepeatedTotal) else None


def factors_of(term: Expression) -> tuple[Expression, Expression] | None:
    """The two variables that it is the product of."""
    if term.sign == "^" and number_in(term.operands[1]) == 2:
        return term.operands[0], term.operands[0]
    return (term.operands[0], term.operands[1]) if term.sign == "×" else None


def mean_of(expression: Expression) -> Exact:
    form = form_of(expression)
    return tidy(form.constant + sum(factor * _mean(term) for term, factor in form.terms))


def covariance_of(first: Expression, second: Expression) -> Exact:
    sums: dict[int, CardSum | None] = {}

    def of_terms(left: Expression, right: Expression) -> Exact:
        for term in (left, right):
            if id(term) not in sums:
                sums[id(term)] = card_sum(term)
        if (a := sums[id(left)]) and (b := sums[id(right)]):
            return a.covariance(b)
        if (left.leaf or left) is not (right.leaf or right):
            return covariance_in(law(node("tuple", left, right)))
        if repeats := repeats_in(left):
            return repeats.times * repeats.one.exact().variance
        return law(left).variance

    return tidy(sum(a * b * of_terms(x, y) for (x, a), (y, b) in linked_pairs(first, second)))


def linked_pairs(first: Expression, second: Expression) -> Iterator[tuple[Multiple, Multiple]]:
    """Each term of one with each term of the other, but for those that are independent."""
    sides = [(side, each) for side, x in enumerate((first, second)) for each in form_of(x).terms]
    for group in linked_groups(sides, lambda member: member[1][0]):
        left, right = ([each for at, each in group if at == side] for side in (0, 1))
        yield from ((a, b) for a, b in product(left, right) if worlds_in(a[0]) & worlds_in(b[0]))


def covariance_in(pairs: Distribution) -> Exact:
    products = pairs.merged(lambda pair: as_exact(pair[0]) * as_exact(pair[1]))
    first, second = (pairs.merged(itemgetter(side)) for side in (0, 1))
    return tidy(products.mean - first.mean * second.mean)


def _mean(term: Expression) -> Exact:
    if summed := card_sum(term):
        return len(summed.places) * summed.one.mean
    if repeats := repeats_in(term):
        return repeats.times * repeats.one.exact().mean
    if factors := factors_of(term):
        return covariance_of(*factors) + mean_of(factors[0]) * mean_of(factors[1])
    return law(term).mean
