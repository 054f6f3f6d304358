"""The distribution of a sum of independent variables."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from cardmath.arguments import as_fraction
from cardmath.chance.answers import polynomials
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.answers.exact_numbers import Exact, as_exact, is_formula, nearly
from cardmath.chance.answers.unlisted import Moved, Unlisted
from cardmath.chance.values import Outcome, Weight
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import MOST_WORK, work_limit

FEW_PAIRS, MOST_BITS = 500, work_limit(30_000_000)


def added(parts: Sequence[tuple[Distribution, Exact]], constant: Exact = 0) -> Distribution:
    """Of `constant`, plus each variable times its factor."""
    listed = Distribution.of_ways({_plain(constant): 1}, 1)
    unlisted: list[tuple[Unlisted, Exact]] = []
    for part, factor in parts:
        if isinstance(part, Moved):
            unlisted.append((part.base, part.factor * factor))
            listed = _sum(listed, _scaled(part.offsets, factor))
        elif isinstance(part, Unlisted):
            unlisted.append((part, factor))
        else:
            listed = _sum(listed, _scaled(part, factor))
    if not unlisted:
        return listed
    first = unlisted[0][1]
    base = reduce(lambda a, b: a.plus(b), (x.moved(factor / first) for x, factor in unlisted))
    return base.moved(first, listed.mean) if len(listed) == 1 else Moved(base, first, listed)


def sign_of_gap(first: Distribution, second: Distribution) -> Distribution:
    """Whether one is below (−1), equal to (0) or above (1) the other, with no table of the gap."""
    ways, below = {-1: 0, 0: 0, 1: 0}, 0
    mine, theirs = (side.merged(nearly).weights for side in (first, second))
    for value in sorted({*mine, *theirs}):
        ways[0] += mine.get(value, 0) * theirs.get(value, 0)
        ways[1] += mine.get(value, 0) * below
        below += theirs.get(value, 0)
    ways[-1] = first.whole * second.whole - ways[0] - ways[1]
    return Distribution(ways)


def _scaled(part: Distribution, factor: Exact) -> Distribution:
    factor = _plain(factor)
    return part.merged(lambda x: _plain(factor * (x if type(x) is int else as_exact(x))))


def _sum(first: Distribution, second: Distribution) -> Distribution:
    whole, pairs = first.whole * second.whole, len(first) * len(second)
    numbers = (x for part in (first, second) for row in part.weights.items() for x in row)
    if pairs > FEW_PAIRS and all(type(x) is int for x in numbers):
        span = max(first) - min(first) + max(second) - min(second)
        if span < pairs and span * whole.bit_length() < MOST_BITS:
            return _by_polynomials(first, second)
    bits = 30_000 if is_formula(whole) else int(whole).bit_length()
    if pairs * (1 + bits / 300) > MOST_WORK:
        raise NoExactAnswerError(say("draw.too_much_work"))
    ways: dict[Outcome, Weight] = defaultdict(int)
    for x, times in first.weights.items():
        for y, weight in second.weights.items():
            ways[x + y] += times * weight
    return Distribution.of_ways({_plain(x): ways[x] for x in in_order(ways)}, whole)


def _by_polynomials(*parts: Distribution) -> Distribution:
    factors = ([x.weights.get(k, 0) for k in range(min(x), max(x) + 1)] for x in parts)
    ways = enumerate(polynomials.product(*factors), sum(map(min, parts)))
    return Distribution.of_ways({x: n for x, n in ways if n}, parts[0].whole * parts[1].whole)


def _plain(value: Exact) -> Outcome:
    if type(value) is int or is_formula(value):
        return value
    number = as_fraction(value)
    return number.numerator if number.denominator == 1 else number
