"""Count the deals in which my hand is lowest, without listing them.

The unseen cards are given out one at a time, lowest first: each goes to a hand that still needs
one, or to nobody. Deals that agree on what each hand still needs and on each opponent's lead
over me go on as one row, with a count of ways. Three things keep the rows few:

- Opponents are interchangeable, so each row lists them in sorted order.
- A row is dropped once some opponent is sure to end below me. Losses are what is left over.
- An opponent who is sure to end above me leaves the row. That hand can be dealt last, from
  whatever is left, and the number of ways to do so is already known.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cardmath.chance.sampling import Floats, Ints, distinct_rows
from cardmath.time_limit import work_limit

MOST_WORK, INSTANT_WORK = work_limit(1e8), 4e5
MOST_NEEDS = 300
GONE = 0  # the code of an opponent who has left the row


class Holding(NamedTuple):
    """A hand: the sum of its known cards, and how many unseen ones it has from each pool."""

    known: int
    unseen: tuple[int, ...]


class Stage(NamedTuple):
    """Before one card: for each need, the least and the most that the cards to come can add."""

    least: Ints
    most: Ints
    cards_left: list[int]


class Reach(NamedTuple):
    """For each need, a hand's lowest and highest sum so far. Low above high means never."""

    low: Ints
    high: Ints


@dataclass
class Rows:
    my_need: Ints
    my_sum: Ints  # stays 0 unless the answer is wanted for each of my sums
    rivals: list[Ints]  # each holds the code of a need and a lead
    ways: Ints  # or Python's own integers, if 64 bits may not do

    def where(self, chosen: Ints | NDArray[np.bool_] | slice) -> "Rows":
        rivals = [codes[chosen] for codes in self.rivals]
        return Rows(self.my_need[chosen], self.my_sum[chosen], rivals, self.ways[chosen])


class Showdown:
    """`pools` are the worths of the unseen cards. `hands[0]` is mine."""

    def __init__(
        self, pools: Sequence[Sequence[int]], hands: Sequence[Holding], by_my_sum: bool = False
    ) -> None:
        used = [i for i in range(len(pools)) if any(hand.unseen[i] for hand in hands)]
        self._pools = [sorted(pools[i]) for i in used]
        self._hands = [Holding(h.known, tuple(h.unseen[i] for i in used)) for h in hands]
        self._by_my_sum = by_my_sum
        self._cards = [(pool, worth) for pool, cards in enumerate(self._pools) for worth in cards]
        largest = max((abs(worth) for _, worth in self._cards), default=0)
        self._zero = 1 + 2 * max(abs(h.known) + largest * sum(h.unseen) for h in self._hands)
        self._span = 2 * self._zero + 1  # a code is need * span + zero + lead

    @cached_property
    def all_ways(self) -> int:
        ways = 1
        for pool, cards in enumerate(self._pools):
            left = len(cards)
            for hand in self._hands:
                ways *= math.comb(left, hand.unseen[pool])
                left -= hand.unseen[pool]
        return ways

    @cached_property
    def _needs(self) -> dict[tuple[int, ...], int]:
        """Every count of cards from each pool that a hand may still need, numbered from none."""
        below = {need for h in self._hands for need in product(*(range(n + 1) for n in h.unseen))}
        return {need: number for number, need in enumerate(sorted(below))}

    @cached_property
    def _need_table(self) -> Ints:
        return np.array(list(self._needs), dtype=np.int64).reshape(len(self._needs), -1)

    @cached_property
    def _stages(self) -> list[Stage]:
        stages = []
        left = [len(cards) for cards in self._pools]
        sums = [np.cumsum([0, *cards]) for cards in self._pools]
        for taken in (None, *self._cards):
            if taken:
                left[taken[0]] -= 1
            least, most = np.zeros((2, len(self._needs)), dtype=np.int64)
            for pool, running in enumerate(sums):
                wanted = np.minimum(self._need_table[:, pool], left[pool])
                first = len(running) - 1 - left[pool]
                least += running[first + wanted] - running[first]
                most += running[-1] - running[-1 - wanted]
            stages.append(Stage(least, most, list(left)))
        return stages

    def count(self) -> Counter[tuple[int, str]]:
        """The ways to "win" and to "tie", under my sum if that was asked for, and else under 0."""
        me, *others = self._hands
        fits = self.all_ways < 2**63  # every row that is kept leads to whole deals
        rows = Rows(
            np.array([self._needs[me.unseen]]),
            np.array([me.known * self._by_my_sum]),
            [np.array([self._code(self._needs[h.unseen], h.known - me.known)]) for h in others],
            np.ones(1, dtype=np.int64 if fits else object),
        )
        rows = self._settled(rows, self._stages[0])
        for (pool, worth), stage in zip(self._cards, self._stages[1:], strict=True):
            rows = _merged(self._settled(self._given_out(rows, pool, worth), stage))
        found: Counter[tuple[int, str]] = Counter()
        for row, (total, ways) in enumerate(zip(rows.my_sum.tolist(), rows.ways, strict=True)):
            found[total, "tie" if any(codes[row] for codes in rows.rivals) else "win"] += int(ways)
        return found

    def _code(self, need: int, lead: int) -> int:
        return need * self._span + self._zero + lead

    def _given_out(self, rows: Rows, pool: int, worth: int) -> Rows:
        """Every row, then again with this card in my hand, then in each opponent's."""
        wants = self._need_table[:, pool] > 0
        after = np.array(
            [self._needs.get((*n[:pool], n[pool] - 1, *n[pool + 1 :]), 0) for n in self._needs]
        )
        mine = rows.where(wants[rows.my_need])
        mine.my_need = after[mine.my_need]
        mine.my_sum += worth * self._by_my_sum
        mine.rivals = [codes - worth * (codes != GONE) for codes in mine.rivals]
        options = [rows, mine]
        shift = (after - np.arange(len(after))) * self._span + worth
        for index, codes in enumerate(rows.rivals):
            theirs = rows.where(wants[codes // self._span])
            theirs.rivals[index] += shift[theirs.rivals[index] // self._span]
            options.append(theirs)
        return Rows(
            np.concatenate([option.my_need for option in options]),
            np.concatenate([option.my_sum for option in options]),
            [np.concatenate(codes) for codes in zip(*(o.rivals for o in options), strict=True)],
            np.concatenate([option.ways for option in options]),
        )

    def _settled(self, rows: Rows, stage: Stage) -> Rows:
        """Drop the rows that are lost or cannot be finished, and the opponents who are beaten."""
        needs = [codes // self._span for codes in rows.rivals]
        leads = [
            c - need * self._span - self._zero for c, need in zip(rows.rivals, needs, strict=True)
        ]
        wanted = [
            per_need[rows.my_need] + sum(per_need[need] for need in needs)
            for per_need in self._need_table.T
        ]
        alive = np.ones(len(rows.ways), dtype=bool)
        for cards, left in zip(wanted, stage.cards_left, strict=True):
            alive &= cards <= left
        my_least, my_most = stage.least[rows.my_need], stage.most[rows.my_need]
        for codes, need, lead in zip(rows.rivals, needs, leads, strict=True):
            alive &= (codes == GONE) | (lead + stage.most[need] >= my_least)
        for codes, need, lead in zip(rows.rivals, needs, leads, strict=True):
            beaten = np.flatnonzero(alive & (codes != GONE) & (lead + stage.least[need] > my_most))
            codes[beaten] = GONE
            for pool, left in enumerate(stage.cards_left):
                taken = self._need_table[need[beaten], pool]
                wanted[pool][beaten] -= taken
                rows.ways[beaten] *= _choose(left - wanted[pool][beaten], taken, rows.ways.dtype)
        rows = rows.where(alive)
        rows.rivals = _sorted(rows.rivals)
        # Of the opponents whose hands are complete, only the lowest matters.
        for lower, higher in zip(rows.rivals[-2::-1], rows.rivals[:0:-1], strict=True):
            higher[(lower != GONE) & (higher < self._span)] = GONE
        rows.rivals = _sorted(rows.rivals)
        return rows

    @cached_property
    def work(self) -> float:
        """About how many rows `count` would handle, worked out without running it."""
        me, *others = self._hands
        if sum(math.prod(n + 1 for n in hand.unseen) for hand in self._hands) > MOST_NEEDS:
            return math.inf
        rows, alike = 0.0, Counter(others)
        for dealt, stage in enumerate(self._stages):
            mine = self._reach(me, dealt)
            reaches = [self._reach(hand, dealt) for hand in alike]
            # Two bounds: choose among each kind of opponent's leads, or among all their leads.
            apart = math.prod(
                _multisets(_open_leads(stage, mine, reach), copies)
                for reach, copies in zip(reaches, alike.values(), strict=True)
            )
            widest = Reach(
                np.min([r.low for r in reaches], 0), np.max([r.high for r in reaches], 0)
            )
            states = np.minimum(apart, _multisets(_open_leads(stage, mine, widest), len(others)))
            sums = np.maximum(0, mine.high - mine.low + 1)
            rows += float((states * ((sums + 1) / 2 if self._by_my_sum else 1))[sums > 0].sum())
        return rows * (len(others) + 1) ** 2 / 4

    def _reach(self, hand: Holding, dealt: int) -> Reach:
        held = np.array(hand.unseen, dtype=np.int64) - self._need_table
        possible = (held >= 0).all(axis=1)
        low, high = np.full((2, len(held)), hand.known)
        for pool, left in enumerate(self._stages[dealt].cards_left):
            gone = len(self._pools[pool]) - left
            possible &= (held[:, pool] <= gone) & (self._need_table[:, pool] <= left)
            running, count = np.cumsum([0, *self._pools[pool][:gone]]), held[:, pool].clip(0, gone)
            low, high = low + running[count], high + running[-1] - running[-1 - count]
        return Reach(np.where(possible, low, self._span), np.where(possible, high, -self._span))


def _open_leads(stage: Stage, mine: Reach, theirs: Reach) -> Floats:
    """For each need of mine, an opponent's states that are reachable and not yet settled."""
    floor = np.maximum(stage.least[:, None] - stage.most, theirs.low - mine.high[:, None])
    ceiling = np.minimum(stage.most[:, None] - stage.least, theirs.high - mine.low[:, None])
    return np.asarray(np.maximum(0.0, ceiling - floor + 1).sum(axis=1))


def _multisets(states: Floats, opponents: int) -> Floats:
    """The ways for interchangeable opponents each to be in one of `states`, or gone."""
    return np.asarray(math.prod((states + n) / n for n in range(1, opponents + 1)))


def _choose(cards: Ints, taken: Ints, dtype: DTypeLike) -> Ints:
    if not len(cards):
        return np.ones(0, dtype=dtype)
    width = int(taken.max()) + 1
    keys = cards * width + taken
    table = np.zeros(int(keys.max()) + 1, dtype=dtype)
    for key in np.flatnonzero(np.bincount(keys)).tolist():
        table[key] = math.comb(*divmod(key, width))
    return np.asarray(table[keys])


def _sorted(columns: list[Ints]) -> list[Ints]:
    """Sort across a few long columns. Compare-and-swap beats `np.sort` on such short rows."""
    columns = list(columns)
    for end in range(1, len(columns)):
        for i in range(end, 0, -1):
            pair = columns[i - 1], columns[i]
            columns[i - 1], columns[i] = np.minimum(*pair), np.maximum(*pair)
    return columns


def _merged(rows: Rows) -> Rows:
    """Add up the ways of rows that are alike."""
    if not len(rows.ways):
        return rows
    columns = [rows.my_need, rows.my_sum - rows.my_sum.min(), *rows.rivals]
    sizes = [int(column.max()) + 1 for column in columns]
    if math.prod(sizes) < 2**63:
        keys = columns[0].astype(np.int64)  # `ravel_multi_index` has only 32 bits in a browser
        for column, size in zip(columns[1:], sizes[1:], strict=True):
            keys *= size
            keys += column
    else:
        keys = distinct_rows(np.column_stack(columns))[1]
    order = np.argsort(keys, kind="stable")  # the keys come in long sorted runs
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    merged = rows.where(order[starts])
    merged.ways = np.add.reduceat(rows.ways[order], starts)
    return merged
