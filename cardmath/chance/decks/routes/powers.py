"""Totals and counts with replacement: the power of one draw's polynomial."""

import math
from collections import defaultdict
from itertools import compress

from cardmath.chance.answers import polynomials
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes.route import Counted, Route, if_it_fits, product_work
from cardmath.chance.decks.routes.sums import Sums
from cardmath.chance.events.gauges import SumGauge


def suits(layout: Layout) -> bool:
    are_sums = set(map(type, layout.gauges)) == {SumGauge}
    return layout.draw.replace and are_sums and not layout.is_symbolic


def route(layout: Layout) -> Route | None:
    if not suits(layout):
        return None
    sums = Sums(layout, layout.groups)
    if sums.span > 10 * len(layout.groups) ** min(layout.draw.size, 50):
        return None  # the worths lie so far apart that most powers of x would never occur
    common = math.gcd(*(group.copies for group in layout.groups))
    low, factors = 0, []
    for part in layout.watched:
        steps = sums.steps_at(part[0])
        least, terms = min(steps), defaultdict[int, int](int)
        for step, group in zip(steps, layout.groups, strict=True):
            terms[step - least] += group.copies // common
        low += least * len(part)
        factors.append((terms, len(part)))

    def count() -> Counted:
        ways, *others = [polynomials.power(*factor) for factor in factors] or [[1]]
        for other in others:
            ways = polynomials.product(ways, other)
        totals = list(compress(range(low, low + len(ways)), ways))
        return Counted(layout.columns(sums.readings(totals), len(totals)), list(filter(None, ways)))

    length = min(10**15, 1 + sum(max(terms) * times for terms, times in factors))
    one_draw = math.log2(layout.draw.deck_size // common or 1)
    bits = one_draw * sum(times for _, times in factors)
    # Finding how short the recurrence is would take longer than a small question does.
    rows = sum(len(polynomials.recurrence(*f) if length > 100 else f[0]) for f in factors)
    each = (rows + 3) * (0.1 + 2 * product_work(bits, one_draw)) + layout.outcome_work
    work = if_it_fits(length * each, length * (bits / 8 + 60))
    return Route(work + (len(factors) - 1) * product_work(length * bits, length * bits), count)
