"""Where it matters only which cards came up, the work does not grow with the size of the draw.

Both routes use inclusion and exclusion on the deals that stay within some of the cards.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, combinations_with_replacement, compress, pairwise, product

from cardmath.chance.decks.layout import PLENTY, Layout
from cardmath.chance.decks.routes.route import Counted, Route, product_work
from cardmath.chance.decks.routes.tracking import States, Tracker, dealing_order
from cardmath.chance.events.gauges import RunningGauge, TopGauge
from cardmath.chance.values import Count


def extremes(layout: Layout) -> Route | None:
    """The highest and lowest cards, from the deals that lie between two groups."""
    gauges, parts = layout.gauges, layout.watched
    if set(map(type, gauges)) != {TopGauge}:
        return None
    groups = sorted(layout.groups, key=lambda group: gauges[0].marks[group.cards[0]])
    marks = [[gauge.marks[group.cards[0]] for group in groups] for gauge in gauges]
    falling = [each for each in marks if each != sorted(each)]
    if falling and (len(parts) > 1 or any(each != sorted(each)[::-1] for each in falling)):
        return None
    edges = list(accumulate([group.copies for group in groups], initial=0))

    def count() -> Counted:
        ways = (_by_both_ends if falling else _by_tops)(layout, edges)
        readings = {}
        for leaf, gauge, each in zip(layout.leaves, gauges, marks, strict=True):
            # A key of `ways` holds some groups, and the gauge reads the best of those that it sees.
            seen = [True] * 2 if falling else [part[0] in gauge.columns for part in parts]
            tops = [max(map(each.__getitem__, compress(ends, seen))) for ends in ways]
            readings[leaf] = list(map(gauge.value, tops))
        return Counted(layout.columns(readings, len(ways)), list(ways.values()))

    rows = len(groups) ** 2 / 2 if falling else min(len(groups) ** len(parts), PLENTY)
    fills, bits = (
        min(rows, layout.deck_size) if falling and not layout.is_symbolic else rows,
        layout.bits,
    )
    each = 1.5 * len(parts) + layout.outcome_work + bits / 300
    return Route(rows * each + fills * product_work(bits, bits) / 3, count)


def _by_tops(layout: Layout, edges: Sequence[Count]) -> dict[tuple[int, ...], Count]:
    """The ways for each part to have each group as its highest."""
    sizes, ways = list(map(len, layout.watched)), {}
    if len(sizes) == 1:  # the usual case, for speed
        fills = [layout.ways_to_fill(edge, sizes[0]) for edge in edges]
        return {(top,): b - a for top, (a, b) in enumerate(pairwise(fills)) if a != b}
    for tops in product(range(len(edges) - 1), repeat=len(sizes)):
        # First fill the parts with the fewest cards to choose from: the others have those too.
        up_to, gone = 1, 0
        for top, size in sorted(zip(tops, sizes, strict=True)):
            up_to = up_to and up_to * layout.ways_to_fill(edges[top + 1] - gone, size)
            gone += 0 if layout.draw.replace else size
        ways[tops] = up_to
    for part in range(len(sizes)):
        for tops in reversed(ways):
            if tops[part]:
                ways[tops] -= ways[*tops[:part], tops[part] - 1, *tops[part + 1 :]]
    return {tops: n for tops, n in ways.items() if n}


def _by_both_ends(layout: Layout, edges: Sequence[Count]) -> dict[tuple[int, ...], Count]:
    """The ways for the one part to have each two groups as its lowest and highest."""
    fill = cache(partial(layout.ways_to_fill, places=len(layout.watched[0])))

    def with_top(low: int, high: int) -> Count:
        if low > high:
            return 0
        return fill(edges[high + 1] - edges[low]) - fill(edges[high] - edges[low])

    ends = combinations_with_replacement(range(len(edges) - 1), 2)
    return {(a, b): n for a, b in ends if (n := with_top(a, b) - with_top(a + 1, b))}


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
        fill = cache(partial(layout.ways_to_fill, places=size))
        ways = {
            states: total
            for states, terms in table.items()
            if (total := sum(times * fill(within) for within, times in terms.items()))
        }
        return Counted(layout.columns(tracker.readings(list(ways)), len(ways)), list(ways.values()))

    alike = Counter(group.copies for group in groups)
    subsets = math.prod(number + 1 for number in alike.values())
    terms = min(subsets, layout.deck_size // math.gcd(*alike) + 1, PLENTY)
    # It also follows sets of more groups than a hand can hold, whose ways cancel in the end.
    states = tracker.most_states * max(1, len(groups) / size) ** 1.5
    steps = len(groups) * states / 4 * (4 * len(gauges) + terms * (0.15 + len(groups) / 5_000))
    powers = terms * product_work(layout.bits, layout.bits) / 3
    return Route(steps + powers + states * terms * product_work(layout.bits, len(groups)), count)
