"""Exact answers where no kind of card differs from another, as with birthdays or stickers.

Only the pattern of repeats matters then, so the kinds need not be dealt one by one.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes.route import Counted, Route, product_work
from cardmath.chance.events.gauges import AlikeGauge
from cardmath.chance.values import Count, Outcome

LONGEST = 20_000  # past this, even finding the runs of the most of one kind takes too long


@dataclass(frozen=True)
class Run:
    """The readings from `low` to `high`, all of which give one outcome."""

    low: int
    high: int
    outcome: tuple[Outcome, ...]


def is_symmetric(layout: Layout) -> bool:
    """Every measure looks only at repeats, among the same kinds, and those are equally common."""
    return (
        set(map(type, layout.gauges)) == {AlikeGauge}
        and layout.draw.size > 0
        and not layout.is_symbolic
        and all(
            len(gauge.kinds) == len(layout.groups) and len(gauge.columns) == layout.draw.size
            for gauge in layout.gauges
        )
        and len({group.copies for group in layout.groups}) == 1
    )


def readings(layout: Layout) -> set[bool]:
    """Has True if a measure reads the most of one kind, and False if one counts the kinds."""
    return {gauge.largest for gauge in layout.gauges if isinstance(gauge, AlikeGauge)}


def work(layout: Layout) -> float:
    size = layout.draw.size
    if not is_symmetric(layout) or (size > LONGEST and readings(layout) != {False}):
        return math.inf
    if len(readings(layout)) > 1:
        most = min(size, layout.most_in_a_part(layout.groups[0].copies))
        return size**2 * min(size, len(layout.groups)) * (1 + math.log(most)) * (0.1 + size / 1_500)
    if readings(layout) == {True}:
        terms = sum(size * min(run.high, size - run.high) for run in runs(layout))
        return terms * (0.3 + size * (4 + min(math.log2(layout.groups[0].copies), 29)) / 1_000)
    used, bits = min(size, len(layout.groups)), layout.bits
    return used**2 * (0.1 + size / 2_000) + used * product_work(bits, bits) / 3


def runs(layout: Layout) -> Iterator[Run]:
    size, kinds = layout.draw.size, len(layout.groups)
    most = min(size, layout.most_in_a_part(layout.groups[0].copies))
    if readings(layout) == {True}:
        possible = range(math.ceil(size / kinds), most + 1)
    else:
        possible = range(math.ceil(size / most), min(size, kinds) + 1)
    for outcome, same in groupby(possible, lambda n: layout.outcome([n] * len(layout.gauges))):
        values = list(same)
        yield Run(values[0], values[-1], outcome)


def ways_by_run(layout: Layout) -> dict[Run, int]:
    if readings(layout) == {True}:
        found = list(runs(layout))
        up_to = [0, *(_with_at_most(layout, run.high) for run in found[:-1]), layout.all_ways()]
        return {run: b - a for run, (a, b) in zip(found, pairwise(up_to), strict=True)}
    ways = _by_number_of_kinds(layout)
    return {run: sum(ways[run.low : run.high + 1]) for run in runs(layout)}


def route(layout: Layout) -> Route | None:
    def count() -> Counted:
        if len(readings(layout)) > 1:
            return _by_pattern(layout)
        ways = ways_by_run(layout)
        return Counted(list(zip(*[run.outcome for run in ways], strict=True)), list(ways.values()))

    return Route(work(layout), count) if is_symmetric(layout) else None


def _by_pattern(layout: Layout) -> Counted:
    """Choose the kinds that come once, then those that come twice, and so on."""
    size, kinds, copies = layout.draw.size, len(layout.groups), layout.groups[0].copies
    partial, full = Counter({(size, 0): 1}), Counter[tuple[int, int]]()
    for most in range(1, min(size, layout.most_in_a_part(copies)) + 1):
        takes = {free: layout.ways_to_take(copies, most, free) for free in range(most, size + 1)}
        for (places, before), start in list(partial.items()):
            ways = start
            for more in range(1, min(places // most, kinds - before) + 1):
                free, used = places - more * most, before + more
                ways = ways * takes[free + most] * (kinds - used + 1) // more
                if not free:
                    full[used, most] += ways
                elif free > most:
                    partial[free, used] += ways
    columns = {
        leaf: [pattern[isinstance(gauge, AlikeGauge) and gauge.largest] for pattern in full]
        for leaf, gauge in zip(layout.leaves, layout.gauges, strict=True)
    }
    return Counted(layout.columns(columns, len(full)), list(full.values()))


def _by_number_of_kinds(layout: Layout) -> list[int]:
    """Inclusion and exclusion: the k-th difference counts the deals that use all of k kinds."""
    size, kinds, copies = layout.draw.size, len(layout.groups), layout.groups[0].copies
    within = [
        (used * copies) ** size if layout.draw.replace else math.comb(used * copies, size)
        for used in range(min(size, kinds) + 1)
    ]
    ways = []
    for used in range(len(within)):
        ways.append(math.comb(kinds, used) * within[0])
        within = [b - a for a, b in pairwise(within)]
    return ways


def _with_at_most(layout: Layout, most: int) -> Count:
    """The deals with at most `most` of any kind, by Miller's rule for the power of a series."""
    size, kinds, copies = layout.draw.size, len(layout.groups), layout.groups[0].copies
    if 2 * (most + 1) > size:  # only one kind can have more than that, so count those deals
        others = (kinds - 1) * copies
        return layout.all_ways() - kinds * sum(
            layout.ways_to_take(copies, taken, size)
            * layout.ways_to_take(others, size - taken, size - taken)
            for taken in range(most + 1, size + 1)
        )
    ways = [1]
    for cards in range(1, size + 1):
        terms = (
            ((kinds + 1) * taken - cards)
            * layout.ways_to_take(copies, taken, cards)
            * ways[cards - taken]
            for taken in range(1, min(most, cards) + 1)
        )
        ways.append(sum(terms) // cards)
    return ways[size]
