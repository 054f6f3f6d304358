"""The general route: deal one group at a time, and let deals that agree so far go on as one."""

import math
import operator
from functools import cache
from itertools import accumulate

from cardmath.chance.answers.polynomials import unpacked
from cardmath.chance.decks.layout import PLENTY, Layout
from cardmath.chance.decks.routes.route import Counted, Route, if_it_fits, product_work
from cardmath.chance.decks.routes.sums import Sums
from cardmath.chance.decks.routes.tracking import States, Tracker, dealing_order
from cardmath.chance.values import Count

# The free places (a digit for each part), the gauges' states, and the group's copies that are gone.
Partial = tuple[int, States, int]
# For each partial deal, the ways to each folded sum. Where the sums lie close together, all
# their ways are packed into one long number, which stands under the sum 0.
WaysSoFar = dict[Partial, dict[int, Count]]
# How many cards to take, in how many ways, what they add to the sum, and the copies then gone.
Choice = tuple[int, Count, int, int]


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
        self.units = list(accumulate([size + 1 for size in self.sizes], operator.mul, initial=1))
        self.after = []  # for each group, the room in the later ones, and their copies
        room_after, copies_after = sum(self.rooms), layout.deck_size
        for room, group in zip(self.rooms, self.groups, strict=True):
            room_after, copies_after = room_after - room, copies_after - group.copies
            self.after.append((room_after, copies_after))
        self.has_ranks = any(len(term.ranks) < len(term.columns) for term in self.sums.terms)
        # Once this many of the best cards are dealt, it does not matter what the others are.
        self.depth = layout.draw.size + 1
        if len(self.sizes) == 1 and not others:
            depth = max(term.ranks.stop for term in self.sums.terms)
            self.depth = depth if depth < self.sizes[0] else self.depth

    def count(self, width: int = 0) -> Counted:
        """With a `width` in bytes, the sums are packed."""
        table: WaysSoFar = {(self.units[-1] - 1, self.tracker.start, 0): {0: 1}}
        finished: dict[int, Count] = {}
        for index in range(len(self.groups)):
            for part in range(len(self.sizes)):
                table = self._deal(table, index, part, 8 * width)
            # With only sums, a full deal need not be carried through the other groups.
            for total, n in table.pop((0, (), 0), {}).items():
                finished[total] = finished.get(total, 0) + n
        ends = [((), finished), *((states, sums) for (_, states, _), sums in table.items())]
        rows = [
            (states, total, n)
            for states, sums in ends
            for total, n in (
                enumerate(unpacked(sums.get(0, 0), width)) if width else sorted(sums.items())
            )
            if n
        ]
        states, totals, ways = zip(*rows, strict=True)
        readings = self.sums.readings(totals) | self.tracker.readings(states)
        return Counted(self.layout.columns(readings, len(ways)), ways)

    def _deal(self, table: WaysSoFar, index: int, part: int, bits: int) -> WaysSoFar:
        """Deal cards of one group into one part."""
        column, unit, size = self.layout.watched[part][0], self.units[part], self.sizes[part]
        move = self.tracker.mover(index, column, part == len(self.sizes) - 1)
        if self.tracker.start:
            move = cache(move)
        known: dict[tuple[int, int], list[Choice]] = {}
        dealt: WaysSoFar = {}
        for (free, states, gone), sums in table.items():
            places = free // unit % (size + 1)
            situation = free if self.has_ranks else places, gone
            if situation not in known:
                known[situation] = self._choices(index, part, free, places, gone)
            for taken, ways, step, now_gone in known[situation]:
                key = free - taken * unit, states and move(states, taken), now_gone
                if (into := dealt.get(key)) is None:
                    into = dealt[key] = {}
                if bits:
                    moved = sums[0] * ways << step * bits
                    into[0] = into[0] + moved if into else moved
                else:
                    for total, n in sums.items():
                        into[total + step] = into.get(total + step, 0) + n * ways
        return dealt

    def _choices(self, index: int, part: int, free: int, places: int, gone: int) -> list[Choice]:
        layout, left = self.layout, self.groups[index].copies - gone
        (room_after, copies_after), needed = (
            self.after[index],
            self.depth - self.sizes[part] + places,
        )
        most, takes = min(places, layout.most_in_a_part(left)), {}
        for taken in range(max(0, places - room_after), min(most + 1, needed)):
            takes[taken] = layout.ways_to_take(left, taken, places)
        if needed <= most:  # all the deals that have enough go on as one, and are full
            short = [n * layout.ways_to_fill(copies_after, places - k) for k, n in takes.items()]
            takes[places] = layout.ways_to_fill(left + copies_after, places) - sum(short)
        each, windows = 0, []
        for term, steps in zip(self.sums.terms, self.sums.steps, strict=True):
            if layout.watched[part][0] not in term.columns:
                continue
            if len(term.ranks) == len(term.columns):
                each += steps[index]
            else:
                rank = len(term.columns) - self._free_in(term.columns, free)
                windows.append(
                    (steps[index], max(0, term.ranks.start - rank), term.ranks.stop - rank)
                )
        keeps_gone = part < len(self.sizes) - 1 and not layout.draw.replace
        choices = []
        for taken, ways in takes.items():
            added = taken * each
            for step, first, stop in windows:
                added += step * max(0, min(taken, stop) - first)
            choices.append((taken, ways, added, gone + taken if keeps_gone else 0))
        return choices

    def _free_in(self, columns: range, free: int) -> int:
        parts = zip(self.layout.watched, self.units, strict=False)
        return sum([free // unit % (len(part) + 1) for part, unit in parts if part[0] in columns])

    def route(self) -> Route:
        layout, span = self.layout, float(min(self.sums.span, PLENTY))
        if self.units[-1] > PLENTY:
            return Route(math.inf, self.count)
        rows = len(self.groups) ** min(sum(self.sizes), 20)
        if min(rows, self.units[-1] * span * self.tracker.most_states) * len(self.groups) < 1_500:
            return Route(1_000, self.count)  # a closer look would take as long as the count
        states = max(1.0, self.tracker.most_states / 2 ** min(len(self.tracker.start), 3))
        situations, moves, updates, widest, deals = self._bounds(states, span)
        bits, factor = layout.bits, layout.bits / max(2, min(len(self.groups), layout.draw.size))
        work = situations * (0.7 + 2 * product_work(bits, bits))
        work += moves * (0.2 + 0.35 * len(self.tracker.start))
        work += min(span * states, deals) * (0.5 + layout.outcome_work / 2)
        apart = updates * (0.1 + product_work(bits, factor) / 2)
        apart = if_it_fits(apart, min(widest * span / 2, deals) * (bits / 8 + 100))
        long = span * (bits + 8) / 3  # the usual length of a packed number
        packed = moves * (product_work(long, factor) + long / 10_000) + states * span / 6
        packed = if_it_fits(packed, widest * long / 4)
        if packed < apart and span > 1 and not layout.is_symbolic:
            return Route(work + packed, lambda: self.count(int(bits + 1) // 8 + 1))
        return Route(work + apart, self.count)

    def _bounds(self, states: float, span: float) -> tuple[float, ...]:
        """Each is bounded both by the states that there are, and by the ways to deal so far.

        They are how many choices are set up, how many are made, how many sums those move,
        the most partial deals at once, and the number of full deals.
        """
        sizes = [min(size, self.depth) for size in self.sizes]
        situations = moves = updates = widest = 0.0
        deals = selections = 1.0
        before, after = 0, sum(self.rooms)
        for number, room in enumerate(self.rooms, start=1):
            frees = min(
                math.prod([min(n, before, after, before + after - n) + 1 for n in sizes]), deals
            )
            partial, before, after = min(frees * states, deals), before + room, after - room
            first, *others = [min(room, size / 2, after) + 1 for size in sizes]
            choices = first + sum(others) * (1 if self.layout.draw.replace else first / 2)
            if after:  # the last group has no choice
                selections *= math.prod([(size + number) / number for size in sizes])
                deals *= math.prod([min(room, size) + 1 for size in sizes])
                deals = min(deals, selections, PLENTY)
            made = min(partial * choices, deals * len(sizes))
            situations += min(frees * choices, made) + 8 * len(sizes)
            updates += min(made * max(1, span / 3), deals * len(sizes))
            moves, widest = moves + made, max(widest, partial)
        return situations, moves, updates, widest, deals
