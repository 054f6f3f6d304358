"""The hits in a great many tries. Their table would fill gigabytes, so it is never made."""

import decimal
import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cardmath.arguments import as_fraction, is_number
from cardmath.chance.answers.distribution import Distribution, as_test, in_order
from cardmath.chance.answers.exact_numbers import nearly, printable
from cardmath.chance.answers.unlisted import Unlisted
from cardmath.chance.values import Arrays, Key, Numeric, OfOutcome, Outcome, Weight
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import MOST_WORK

if TYPE_CHECKING:
    pass

Label = TypeVar("Label", bound=Hashable)
FLOAT_DOUBT = 1e-6


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction takes a Rational's terms as they are, without the slow search for a divisor."""

    numerator: int
    denominator: int


class OverAPower(Distribution):
    """Its weights add up to a divisor of some power of `base`, so they cancel quickly."""

    def __init__(self, weights: dict[Key, int], whole: int, base: int) -> None:
        self.weights, self.whole, self._base = weights, whole, base

    def _over_whole(self, weight: Weight) -> Fraction:
        if type(weight) is int and weight:
            common = math.gcd(weight, self._base**256)
            if math.gcd(weight, common * self._base) == common:  # no higher power would add to it
                common = math.gcd(common, self.whole)
                terms: Any = _LowestTerms(weight // common, self.whole // common)
                return printable(Fraction(terms))
        return super()._over_whole(weight)


class ManyHits(Unlisted):
    """The hits in `most` tries, each of which is a hit with chance `hit`."""

    least = 0

    def __init__(self, tries: int, hit: Fraction) -> None:
        self.most, self.hit = tries, hit

    @property
    def mean(self) -> Fraction:
        return self.most * self.hit

    @property
    def variance(self) -> Fraction:
        return self.most * self.hit * (1 - self.hit)

    def merged(self, function: OfOutcome[Outcome]) -> Distribution:
        ways = ways_by_label(list(map(function, range(self.most + 1))), self.hit)
        weights = {label: ways[label] for label in in_order(ways)}
        return OverAPower(weights, sum(ways.values()), self.hit.denominator)

    def chance(self, test: object) -> Fraction:
        holds = as_test(test)
        return self.merged(lambda hits: bool(holds(hits)))[True]

    def at_most(self, bound: Numeric) -> Fraction:
        return self.merged(math.floor(nearly(bound)).__ge__)[True]

    def at_least(self, bound: Numeric) -> Fraction:
        return self.merged(math.ceil(nearly(bound)).__le__)[True]

    def __getitem__(self, outcome: object) -> Fraction:
        return (
            self.merged(int(as_fraction(outcome)).__eq__)[True] if outcome in self else Fraction()
        )

    def __contains__(self, outcome: object) -> bool:
        number = as_fraction(outcome) if is_number(outcome) else Fraction(-1)
        return number.denominator == 1 and 0 <= number <= self.most

    def quantile(self, share: Numeric) -> Fraction:
        level, roughly = as_fraction(share), self.to_numpy()[1].cumsum()

        def is_reached(hits: int) -> bool:
            is_clear = abs(roughly[hits] - float(level)) > FLOAT_DOUBT
            return bool((roughly[hits] if is_clear else self.at_most(hits)) >= level)

        if level in (0, 1):
            return level * self.most
        return Fraction(bisect_left(range(self.most), True, key=is_reached))

    def to_numpy(self) -> Arrays:
        import numpy as np

        hits, (good, size) = np.arange(self.most + 1), self.hit.as_integer_ratio()
        steps = np.log(hits[:0:-1] / hits[1:]) + math.log(good) - math.log(size - good)
        logs = np.append(0, steps.cumsum())
        weights = np.exp(logs - logs.max())
        return hits, weights / weights.sum()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ManyHits) and (self.most, self.hit) == (other.most, other.hit)


def tail_work(tries: int, hit: Fraction, terms: int) -> float:
    bits = math.log2(hit.denominator)
    return terms * (math.log2(tries + 1) + bits) / 4 + math.pow(tries * bits, 1.585) / 12_000 + 300


def ways_by_label(labels: Sequence[Label], hit: Fraction) -> dict[Label, int]:
    """`labels[k]` is what k hits lead to. The label that reaches furthest is found last."""
    tries, (good, size) = len(labels) - 1, hit.as_integer_ratio()
    if len(different := dict.fromkeys(labels)) > 50:
        raise NoExactAnswerError(say("draw.too_much_work"))
    backwards = labels[::-1]
    reaches = {x: (tries - backwards.index(x), tries - labels.index(x)) for x in different}
    *nearer, furthest = sorted(different, key=lambda label: min(reaches[label]))
    if sum(tail_work(tries, hit, min(reaches[label])) for label in nearer) > MOST_WORK:
        raise NoExactAnswerError(say("draw.too_much_work"))
    ways = {}
    for label in nearer:
        up, down = reaches[label]
        if up <= down:
            ways[label] = _sum_of_terms([x == label for x in labels[: up + 1]], tries, good, size)
        else:
            wanted = [x == label for x in backwards[: down + 1]]
            ways[label] = _sum_of_terms(wanted, tries, size - good, size)
    return ways | {furthest: size**tries - sum(ways.values())}


def _sum_of_terms(wanted: Sequence[bool], tries: int, good: int, size: int) -> int:
    """Of C(tries, k) × goodᵏ × badᵗʳⁱᵉˢ⁻ᵏ, for each wanted k, by binary splitting.

    It works in Decimals, exactly, since they multiply long numbers far quicker than ints do.
    """
    bad = size - good

    def split(low: int, high: int) -> tuple[Decimal, Decimal, Decimal]:
        """As multiples of term `low`, term `high` is top / bottom, and the sum total / bottom."""
        if high - low > 24:
            top, bottom, total = split(low, (low + high) // 2)
            next_top, next_bottom, next_total = split((low + high) // 2, high)
            return top * next_top, bottom * next_bottom, total * next_bottom + top * next_total
        above, below, so_far = 1, 1, 0
        for k in range(low, high):
            so_far = (so_far + above if wanted[k] else so_far) * ((k + 1) * bad)
            above, below = above * ((tries - k) * good), below * ((k + 1) * bad)
        return Decimal(above), Decimal(below), Decimal(so_far)

    with decimal.localcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)):
        _, bottom, total = split(0, len(wanted))
        return _from_digits(f"{total * Decimal(bad) ** tries // bottom:f}")


def _from_digits(digits: str) -> int:
    """By halves, since `int` refuses a long text, and is slow on a long Decimal."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    return int(_from_digits(digits[:-half]) * 5**half << half) + _from_digits(digits[-half:])
