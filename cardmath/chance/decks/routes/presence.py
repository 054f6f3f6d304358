"""Where it matters only which cards came up, the work does not grow with the size of the draw.

Both routes use inclusion and exclusion on the deals that stay within some of the cards.
"""

import math
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate, combinations_with_replacement
from typing import Any

from cardmath.chance.decks.layout import PLENTY, Layout
from cardmath.chance.decks.routes.route import Counted, Route, product_work
from cardmath.chance.decks.routes.tracking import States, Tracker, dealing_order
from cardmath.chance.events.gauges import RunningGauge, TopGauge


def extremes(layout: Layout) -> Route | None:
    """The highest and the lowest, from the deals that lie between each two groups."""
    gauges = layout.gauges
    if len(layout.watched) != 1 or not all(isinstance(gauge, TopGauge) for gauge in gauges):
        return None
    groups = sorted(layout.groups, key=lambda group: gauges[0].marks[group.cards[0]])
    marks = [[gauge.marks[group.cards[0]] for group in groups] for gauge in gauges]
    rises = [each == sorted(each) for each in marks]
    if not all(up or each == sorted(each)[::-1] for up, each in zip(rises, marks, strict=True)):
        return None
    size, places = len(layout.watched[0]), range(len(groups))
    edges = list(accumulate((group.copies for group in groups), initial=0))

    def count() -> Counted:
        if all(rises):
            ends = [(0, high) for high in places]
            up_to = [layout.ways_to_fill(edge, size) for edge in edges]
            ways = [up_to[high + 1] - up_to[high] for high in places]
        else:
            ends = list(combinations_with_replacement(places, 2))
            fill = cache(lambda copies: layout.ways_to_fill(copies, size))

            def with_top(low: int, high: int) -> Any:
                if low > high:
                    return 0
                return fill(edges[high + 1] - edges[low]) - fill(edges[high] - edges[low])

            ways = [with_top(low, high) - with_top(low + 1, high) for low, high in ends]
        ends = [pair for pair, n in zip(ends, ways, strict=True) if n]
        readings = {
            leaf: [gauge.value(each[high if up else low]) for low, high in ends]
            for leaf, gauge, each, up in zip(layout.leaves, gauges, marks, rises, strict=True)
        }
        return Counted(layout.columns(readings, len(ends)), list(filter(None, ways)))

    rows = len(groups) if all(rises) else len(groups) ** 2 / 2
    fills = rows if layout.is_symbolic else min(rows, layout.deck_size)
    each = 1 + layout.outcome_work + layout.bits / 300
    return Route(rows * each + fills * product_work(layout.bits, layout.bits) / 3, count)


def route(layout: Layout) -> Route | None:
    """A group of c copies that comes up is a factor yᶜ − 1, and yᵐ is the deals within m cards."""
    gauges, size = layout.gauges, sum(map(len, layout.watched))
    is_blind = all(isinstance(each, RunningGauge) and not each.counts_copies for each in gauges)
    if not is_blind or len(layout.watched) != 1 or layout.is_symbolic:
        return None
    groups = dealing_order(layout)
    tracker = Tracker(layout, groups, layout.leaves)

    def count() -> Counted:
        table: dict[States, dict[int, int]] = {tracker.start: {0: 1}}
        for index, group in enumerate(groups):
            move, copies = tracker.mover(index, layout.watched[0][0], True), group.copies
            before, table = table, defaultdict(dict)
            for states, terms in before.items():
                missed, met = table[move(states, 0)], table[move(states, 1)]
                for within, times in terms.items():
                    if times:
                        missed[within] = missed.get(within, 0) + times
                        met[within] = met.get(within, 0) - times
                        met[within + copies] = met.get(within + copies, 0) + times
        fill = cache(lambda copies: layout.ways_to_fill(copies, size))
        ways = {
            states: total
            for states, terms in table.items()
            if (total := sum(times * fill(within) for within, times in terms.items()))
        }
        return Counted(layout.columns(tracker.readings(list(ways)), len(ways)), list(ways.values()))

    alike = Counter(group.copies for group in groups)
    subsets = math.prod(number + 1 for number in alike.values())
    terms = min(subsets, layout.deck_size // math.gcd(*alike) + 1, PLENTY)
    states = tracker.most_states * (1 if size >= len(groups) else len(groups) / size)
    steps = len(groups) * states / 4 * (4 * len(gauges) + terms * (0.15 + len(groups) / 5_000))
    powers = terms * product_work(layout.bits, layout.bits) / 3
    return Route(steps + powers + states * terms * product_work(layout.bits, len(groups)), count)
