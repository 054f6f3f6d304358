"""Exact answers for a draw: count the ways to each outcome, by the cheaper of two routes."""

import math
from collections import Counter
from itertools import islice
from typing import Any

from cardmath.chance.decks import symmetry
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.gauges import RunningGauge
from cardmath.chance.sampling.arrays import CELLS_AT_ONCE
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import work_limit

MOST_HANDS = max(work_limit(500_000), 200_000)  # for a user's function, which must see each one
MOST_WORK = work_limit(12_000_000)  # in steps of about a microsecond
INSTANT_WORK = 200_000

Ways = Counter[tuple[Any, ...]]


def work(layout: Layout) -> float:
    symmetric = symmetry.work(layout)
    if symmetric <= INSTANT_WORK:
        return symmetric
    return min(symmetric, _listing_work(layout), _running_work(layout))


def count_ways(layout: Layout) -> Ways:
    if layout.has_function:
        if layout.number_of_deals() > MOST_HANDS or _listing_work(layout) > 10 * MOST_WORK:
            raise NoExactAnswerError(say("draw.too_many_hands", most=f"{MOST_HANDS:,}"))
    elif work(layout) > MOST_WORK:
        raise NoExactAnswerError(say("draw.too_much_work"))
    elif symmetry.work(layout) == work(layout):
        return by_symmetry(layout)
    if _listing_work(layout) <= _running_work(layout):
        return by_listing(layout)
    return by_running_totals(layout)


def by_symmetry(layout: Layout) -> Ways:
    ways: Ways = Counter()
    for run, count in symmetry.ways_by_run(layout).items():
        ways[run.outcome] += count
    return ways


def by_listing(layout: Layout) -> Ways:
    ways: Ways = Counter()
    deals = layout.deals()
    while chunk := list(islice(deals, CELLS_AT_ONCE // (layout.draw.size + 40))):
        outcomes = layout.outcomes_of_deals([deal for deal, _ in chunk])
        for outcome, (_, count) in zip(outcomes, chunk, strict=True):
            ways[outcome] += count
    return ways


def by_running_totals(layout: Layout) -> Ways:
    ways: Ways = Counter()
    for states, count in ways_by_state(layout).items():
        ways[layout.outcome(states)] += count
    return ways


def ways_by_state(layout: Layout) -> Counter[tuple[int, ...]]:
    """Deal out one group at a time. Deals that agree on every gauge so far go on as one."""
    gauges = [gauge for gauge in layout.gauges if isinstance(gauge, RunningGauge)]
    last_group = [_last_groups(layout, gauge) for gauge in gauges]
    parts = _watched_parts(layout)
    room_after = sum(layout.most_in_a_part(group.copies) for group in layout.groups)
    # A partial deal: the free places in each part, and each gauge's state.
    partial = Counter({(tuple(map(len, parts)), (0,) * len(gauges)): 1})
    for index, group in enumerate(layout.groups):
        marks = [gauge.marks[group.cards[0]] for gauge in gauges]
        room_after -= layout.most_in_a_part(group.copies)
        sharing = Counter({(*key, group.copies): ways for key, ways in partial.items()})
        for number, part in enumerate(parts):
            watching = [i for i, gauge in enumerate(gauges) if part[0] in gauge.columns]
            shared: Counter[tuple[tuple[int, ...], tuple[int, ...], int]] = Counter()
            for (free, states, copies), ways in sharing.items():
                most = min(free[number], layout.most_in_a_part(copies))
                for taken in range(max(0, free[number] - room_after), most + 1):
                    moved = list(states)
                    for i in watching if taken else ():
                        moved[i] = gauges[i].add(states[i], marks[i], taken)
                    key = (
                        (*free[:number], free[number] - taken, *free[number + 1 :]),
                        tuple(moved),
                        copies if layout.draw.replace else copies - taken,
                    )
                    shared[key] += ways * layout.ways_to_take(copies, taken, free[number])
            sharing = shared
        partial = Counter()
        for (free, states, _), ways in sharing.items():
            closed = tuple(
                gauge.close(state, mark) if last[mark] == index else state
                for gauge, state, mark, last in zip(gauges, states, marks, last_group, strict=True)
            )
            partial[free, closed] += ways
    # The cards that no gauge looks at can be dealt last, in a number of ways that is the same.
    rest = layout.all_ways() // layout.all_ways(parts)
    return Counter({states: n * rest for (free, states), n in partial.items() if not any(free)})


def _watched_parts(layout: Layout) -> list[list[int]]:
    return [part for part in layout.parts if any(part[0] in g.columns for g in layout.gauges)]


def _last_groups(layout: Layout, gauge: RunningGauge) -> dict[int, int]:
    return {gauge.marks[group.cards[0]]: index for index, group in enumerate(layout.groups)}


def _listing_work(layout: Layout) -> float:
    size = layout.draw.size
    return layout.number_of_deals() * (5 + size / 4 + size**2 / 5_000)


def _running_work(layout: Layout) -> float:
    parts = _watched_parts(layout)
    states = math.prod(len(part) + 1 for part in parts)
    for gauge in layout.gauges:
        if not isinstance(gauge, RunningGauge):
            return math.inf
        states *= gauge.states(_most_open_marks(layout, gauge))
    choices = sum(
        min(len(part), layout.most_in_a_part(group.copies)) + 1
        for group in layout.groups
        for part in parts
    )
    # Most partial deals hold few cards, so only some of each gauge's states are in use.
    in_use = min(states * choices, 10**30) / 2 ** min(len(layout.gauges), 3)
    return float(in_use * (1 + layout.draw.size / 200))


def _most_open_marks(layout: Layout, gauge: RunningGauge) -> int:
    last, started, most = _last_groups(layout, gauge), set(), 0
    for index, group in enumerate(layout.groups):
        mark = gauge.marks[group.cards[0]]
        started.add(mark)
        if last[mark] == index:
            started.remove(mark)
        most = max(most, len(started))
    return most
