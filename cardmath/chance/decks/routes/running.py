"""The general route: deal one group at a time, and let deals that agree so far go on as one."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from cardmath.chance.answers.polynomials import unpacked
from cardmath.chance.decks.layout import PLENTY, Layout
from cardmath.chance.decks.routes.route import WORK_FOR_A_BYTE, Counted, Route, product_work
from cardmath.chance.decks.routes.sums import Sums
from cardmath.chance.decks.routes.tracking import States, Tracker, dealing_order

# The free places in each part, the gauges' states, and the copies of this group that are gone.
Partial = tuple[tuple[int, ...], States, int]
# For each partial deal, the ways to each folded sum. Where the sums lie close together, all
# their ways are packed into one long number, which stands under the sum 0.
Table = dict[Partial, dict[int, Any]]


def route(layout: Layout) -> Route:
    return Running(layout).route()


class Running:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.groups = layout, dealing_order(layout)
        self.sums = Sums(layout, self.groups)
        others = [leaf for leaf in layout.leaves if leaf not in self.sums.term_of]
        self.tracker = Tracker(layout, self.groups, others)
        self.sizes = tuple(map(len, layout.watched))
        self.rooms = [layout.most_in_a_part(group.copies) for group in self.groups]
        # Once this many of the best cards are dealt, it does not matter what the others are.
        self.depth = layout.draw.size + 1
        if len(self.sizes) == 1 and not others:
            depth = max(term.ranks.stop for term in self.sums.terms)
            self.depth = depth if depth < self.sizes[0] else self.depth

    def count(self, width: int = 0) -> Counted:
        """With a `width` in bytes, the sums are packed."""
        table: Table = {(self.sizes, self.tracker.start, 0): {0: 1}}
        finished: dict[int, Any] = {}
        room_after, copies_after = sum(self.rooms), self.layout.deck_size
        for index, group in enumerate(self.groups):
            room_after, copies_after = room_after - self.rooms[index], copies_after - group.copies
            for part in range(len(self.sizes)):
                table = self._deal(table, index, part, room_after, copies_after, 8 * width)
            if not self.tracker.start:  # a full deal need not be carried through the other groups
                for total, n in table.pop(((0,) * len(self.sizes), (), 0), {}).items():
                    finished[total] = finished.get(total, 0) + n
        ends = [((), finished), *((states, sums) for (_, states, _), sums in table.items())]
        rows = [
            (states, total, n)
            for states, sums in ends
            for total, n in (enumerate(unpacked(sums.get(0, 0), width)) if width else sums.items())
            if n
        ]
        states, totals, ways = zip(*rows, strict=True)
        readings = self.sums.readings(totals) | self.tracker.readings(states)
        return Counted(self.layout.columns(readings, len(ways)), ways)

    def _deal(
        self, table: Table, index: int, part: int, room_after: int, copies_after: Any, bits: int
    ) -> Table:
        """Deal cards of one group into one part."""
        layout, copies, is_last = (
            self.layout,
            self.groups[index].copies,
            part == len(self.sizes) - 1,
        )
        column, unneeded = layout.watched[part][0], self.sizes[part] - self.depth
        move = self.tracker.mover(index, column, is_last)

        @cache
        def choices(free: tuple[int, ...], gone: int) -> list[tuple[Any, ...]]:
            places, left = free[part], copies - gone
            most = min(places, layout.most_in_a_part(left), places - unneeded - 1)
            takes = {
                taken: layout.ways_to_take(left, taken, places)
                for taken in range(max(0, places - room_after), most + 1)
            }
            if 0 < places - unneeded <= min(places, self.rooms[index]):
                takes[places] = layout.ways_to_fill(left + copies_after, places) - sum(
                    ways * layout.ways_to_fill(copies_after, places - taken)
                    for taken, ways in takes.items()
                )
            keeps_gone = not (is_last or layout.draw.replace)
            return [
                (taken, (*free[:part], places - taken, *free[part + 1 :]), *rest)
                for (taken, ways), step in zip(
                    takes.items(), self._steps(index, column, free, list(takes)), strict=True
                )
                if ways and (rest := (gone + taken if keeps_gone else 0, ways, step))
            ]

        dealt: Table = {}
        for (free, states, gone), sums in table.items():
            for taken, still_free, now_gone, ways, step in choices(free, gone):
                key = still_free, states and move(states, taken), now_gone
                if (into := dealt.get(key)) is None:
                    into = dealt[key] = {}
                if bits:
                    into[0] = into.get(0, 0) + (sums[0] * ways << step * bits)
                else:
                    for total, n in sums.items():
                        into[total + step] = into.get(total + step, 0) + n * ways
        return dealt

    def _steps(self, index: int, column: int, free: Sequence[int], takes: list[int]) -> list[int]:
        """What each number of cards adds to the folded sum."""
        added = [0] * len(takes)
        for term, steps in zip(self.sums.terms, self.sums.steps, strict=True):
            if column in term.columns and steps[index]:
                counted = takes
                if len(term.ranks) < len(term.columns):
                    parts = zip(self.layout.watched, free, strict=True)
                    rank = sum(len(part) - n for part, n in parts if part[0] in term.columns)
                    first, stop = max(rank, term.ranks.start), term.ranks.stop
                    counted = [max(0, min(rank + taken, stop) - first) for taken in takes]
                added = [
                    before + n * steps[index] for before, n in zip(added, counted, strict=True)
                ]
        return added

    def route(self) -> Route:
        """Partial deals are bounded both by the states that there are and by the ways to deal."""
        layout, span = self.layout, float(min(self.sums.span, PLENTY))
        states = max(1.0, self.tracker.most_states / 2 ** min(len(self.tracker.start), 3))
        sizes = [min(size, self.depth) for size in self.sizes]
        setting_up = moves = updates = widest = 0.0
        deals = selections = 1.0
        before, after = 0, sum(self.rooms)
        for number, room in enumerate(self.rooms, start=1):
            frees = math.prod(min(size, before, after) + 1 for size in sizes)
            before, after = before + room, after - room
            takes = [min(room, size / 2, after) + 1 for size in sizes]
            choices = takes[0] + sum(takes[1:]) * (1 if layout.draw.replace else takes[0] / 2)
            frees, partial = min(frees, deals), min(frees * states, deals)
            if after:  # the last group has no choice
                selections *= math.prod((size + number) / number for size in sizes)
                deals = min(deals * math.prod(min(room, n) + 1 for n in sizes), selections, PLENTY)
            some = min(partial * choices, deals * len(sizes))
            setting_up += min(frees * choices, some) + 5 * len(sizes)
            moves, updates = (
                moves + some,
                updates + min(some * max(1, span / 3), deals * len(sizes)),
            )
            widest = max(widest, partial)
        bits, factor = layout.bits, layout.bits / max(2, min(len(self.groups), layout.draw.size))
        work = setting_up * (1.5 + product_work(bits, bits)) + moves * (
            0.5 + len(self.tracker.start)
        )
        work += min(span * states, deals) * (1 + layout.outcome_work)
        held = min(widest * span, deals) * (bits / 8 + 100)
        apart = max(updates * (0.2 + product_work(bits, factor)), held * WORK_FOR_A_BYTE)
        long = span * (bits + 8) / 2
        packed = moves * (product_work(long, factor) + long / 10_000) + states * span / 4
        packed = max(packed, widest * long / 4 * WORK_FOR_A_BYTE)
        if packed < apart and span > 1 and not layout.is_symbolic:
            return Route(work + packed, lambda: self.count(int(bits + 1) // 8 + 1))
        return Route(work + apart, self.count)
