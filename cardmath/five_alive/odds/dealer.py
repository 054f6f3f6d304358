"""Deal the unseen cards out of their bags, for many trials at once.

Every array has a column for each trial. Cards are counted by kind, in the order of `CARDS`.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cardmath.chance.sampling import Floats, Ints, pick, resampled, worth_of
from cardmath.five_alive.odds.bags import Bag, Bags
from cardmath.five_alive.rules.cards import CARDS, ORDER

TINY = 1e-300
LEAST_WORTH = 0.1
LEAST_ROOTS = 2
LEAST_DEMAND = 1e-3
BALANCING_STEPS = 12
Leanings = Mapping[int, Mapping[int, Floats]]


@dataclass
class Heap:
    """A bag as it stands in each trial."""

    known: Floats | None
    blind: dict[Bag, Ints]  # its cells of blind cards, by the bag that they came from
    size: Floats


class Dealer:
    """Each trial follows one route for every card that was seen, and is weighted by its chance.

    `passed[cell]` counts the cards that have come out of a cell of blind cards. From sighting `n`
    on, `leanings[n]` favours some kinds in some such cells, and the weights make up for that.
    They do not for a cell that a redeal has mixed: there the leaning stands as the likelihood.
    """

    def __init__(
        self, bags: Bags, trials: int, rng: np.random.Generator, leanings: Leanings | None = None
    ) -> None:
        self._bags, self._rng, self._every = bags, rng, np.arange(trials)
        self._heaps: dict[Bag, Heap] = {}
        self._counts = np.repeat(np.array(bags.counts, dtype=float)[:, None], trials, axis=1)
        self._leanings = np.ones((len(bags.counts), len(CARDS)))
        self._is_mixed = np.isin(
            np.arange(len(bags.counts)), [c for mix in bags.mixes for c in mix]
        )
        self.passed = np.zeros((len(bags.counts), len(CARDS), trials), dtype=np.int16)
        self.weights: Floats = np.ones(trials)
        self.families = np.arange(trials)  # copies of one trial are not independent
        for number in range(len(bags.sightings) + 1):
            for cell, leaning in (leanings or {}).get(number, {}).items():
                self._leanings[cell] = leaning
            for bag, card, _ in bags.sightings[number : number + 1]:
                self._weigh(self._see(bag, ORDER[card]))
        # Without a mixing, the stock takes what the hands leave, and no kind is in short supply.
        is_tight = leanings and len({h for h in bags.holds if isinstance(h, tuple)}) > 1
        self._wants = self._balanced_wants() if is_tight else {}

    def _weigh(self, chances: Floats) -> None:
        """Once few trials carry the weight, replace the light ones by copies of the heavy."""
        weights = self.weights * chances
        if weights.any():  # if no trial's routes allow the card, it is better ignored than fatal
            self.weights = weights / weights.mean()
        if worth_of(self.weights) < len(self._every) * LEAST_WORTH:
            chosen = resampled(self.weights, len(self._every), self._rng)
            self._counts, self.passed = self._counts[:, chosen], self.passed[:, :, chosen]
            self.families, self.weights = self.families[chosen], np.ones(len(chosen))
            for heap in self._heaps.values():
                heap.size = heap.size[chosen]
                heap.known = None if heap.known is None else heap.known[:, chosen]

    def hand(self, bag: Bag) -> Floats:
        """Deal all that is left of a bag of blind cards."""
        hand = np.zeros((len(CARDS), len(self._every)))
        for source, cells in self._heap(bag).blind.items():
            while len(trials := np.flatnonzero(self._counts[cells].any(axis=0))):
                cell = cells[(self._counts[cells] > 0).argmax(axis=0)[trials]]
                shares = self._shares(source)[:, trials]
                pulls = self._offers(source)[:, trials] if self._wants else shares
                pulls = pulls * self._leanings[cell].T
                kinds, whole = pick(pulls.copy(), self._rng)
                picked = kinds, np.arange(len(trials))
                self.weights[trials] *= shares[picked] * whole / np.maximum(pulls[picked], TINY)
                self._pass(cell, kinds, trials)
                self._remove(source, kinds, trials)
                hand[kinds, trials] += 1
        return hand

    def known_cards(self, bag: Bag) -> Floats:
        """What is left of a bag of known cards."""
        known = self._heap(bag).known
        return np.zeros((len(CARDS), len(self._every))) if known is None else known.copy()

    def top(self, bag: Bag, cards: int) -> Ints:
        """A few random cards of a bag of known cards, one row for each."""
        left, rows = self.known_cards(bag), np.zeros((cards, len(self._every)), dtype=np.int64)
        for row in rows:
            row[:] = pick(left.copy(), self._rng)[0]
            left[row, self._every] -= 1
        return rows

    def _see(self, bag: Bag, kind: int) -> Floats:
        """Take a card of this kind from a bag, and give the chance that a random one was it."""
        source = self._bags.holds[bag[0]]
        if len(bag) == 1 and isinstance(source, tuple) and not (heap := self._heap(source)).blind:
            # The usual case, done quickly: the card has one route, straight from a stock.
            assert heap.known is not None
            chance = heap.known[kind] / heap.size
            heap.known[kind] = np.maximum(0, heap.known[kind] - 1)
            heap.size -= 1
            self._counts[bag[0]] -= 1
            self.passed[bag[0], kind] += 1
            return np.asarray(chance)
        chance, leaning = self._remove(bag, np.full(len(self._every), kind), self._every)
        return chance / np.maximum(leaning, TINY)

    def _remove(self, bag: Bag, kinds: Ints, trials: Ints) -> tuple[Floats, Floats]:
        """Take a card of a given kind by one of its routes. Gives its chance, and the leaning."""
        heap = self._heap(bag)
        pulls, size = self._pulls(heap, kinds, trials), self._size(heap)[trials]
        picks, total = pick(pulls, self._rng)
        leaning, first = np.ones(len(trials)), int(heap.known is not None)
        if heap.known is not None:
            # A trial that no card fits has weight 0, and must only stay harmless.
            taken = (picks == 0) & (total > 0)
            heap.known[kinds, trials] -= taken
            heap.size[trials] -= taken
        for source, cells in heap.blind.items():
            here = np.flatnonzero((picks >= first) & (picks < first + len(cells)))
            if len(here):
                route = kinds[here], trials[here]
                own = self._pass(cells[picks[here] - first], *route)
                leaning[here] = own * self._remove(source, *route)[1]
            first += len(cells)
        return total / size, leaning

    def _pass(self, cells: Ints, kinds: Ints, trials: Ints) -> Floats:
        self._counts[cells, trials] = np.maximum(0, self._counts[cells, trials] - 1)
        self.passed[cells, kinds, trials] += 1
        return np.where(self._is_mixed[cells], 1.0, self._leanings[cells, kinds])

    def _pulls(self, heap: Heap, kinds: Ints, trials: Ints) -> Floats:
        """How strongly the known cards, and then each blind cell, offer a card of that kind."""
        rows = [] if heap.known is None else [heap.known[kinds, trials][None]]
        for source, cells in heap.blind.items():
            inner = self._heap(source)
            share = self._pulls(inner, kinds, trials).sum(axis=0) / self._size(inner)[trials]
            rows.append(self._counts[cells][:, trials] * self._leanings[cells][:, kinds] * share)
        return np.concatenate(rows)

    def _shares(self, bag: Bag) -> Floats:
        """For every kind at once, the chance that a random card is of it, times its leanings."""
        heap = self._heap(bag)
        pulls = 0.0 if heap.known is None else heap.known
        for source, cells in heap.blind.items():
            pulls = pulls + self._shares(source) * (self._leanings[cells].T @ self._counts[cells])
        return np.asarray(pulls / self._size(heap))

    def _balanced_wants(self) -> dict[Bag, tuple[Ints, Floats]]:
        """For each bag, the cells that take from it, and how much each wants each kind.

        The leanings are scaled, by Sinkhorn's method, until every cell expects just its cards.
        """
        takers = defaultdict(list)
        for cell, holds in enumerate(self._bags.holds):
            if isinstance(holds, tuple):
                takers[holds].append(cell)
        wants = {}
        for bag, cells in takers.items():
            shares, size = self._shares(bag).mean(axis=1), self._size(self._heap(bag)).mean()
            supply = shares / max(shares.sum(), TINY) * size
            counts, want = self._counts[cells].mean(axis=1), self._leanings[cells]
            for _ in range(BALANCING_STEPS):
                demand = counts @ want + max(size - counts.sum(), LEAST_DEMAND)
                want = want / np.maximum(want @ (supply / demand), LEAST_DEMAND)[:, None]
            wants[bag] = np.array(cells), want
        return wants

    def _offers(self, bag: Bag) -> Floats:
        """Like `_shares`, but less of a kind that other hands want too.

        A hand that took all that it liked would leave the last hand only cards that it cannot hold.
        """
        heap, (cells, wants) = self._heap(bag), self._wants[bag]
        pulls = 0.0 if heap.known is None else heap.known
        for source, inner in heap.blind.items():
            own = self._wants[source][1][np.isin(self._wants[source][0], inner)]
            pulls = pulls + self._offers(source) * (own.T @ self._counts[np.sort(inner)])
        spare = np.maximum(self._size(heap) - self._counts[cells].sum(axis=0), LEAST_DEMAND)
        return np.asarray(pulls / (wants.T @ self._counts[cells] + spare))

    def _size(self, heap: Heap) -> Floats:
        blind = sum(self._counts[cells].sum(axis=0) for cells in heap.blind.values())
        return np.maximum(1, heap.size + blind)

    def _heap(self, bag: Bag) -> Heap:
        if bag not in self._heaps:
            copies, blind = np.zeros(len(CARDS)), defaultdict(list)
            for cell in bag:
                holds = self._bags.holds[cell]
                if isinstance(holds, tuple):
                    blind[holds].append(cell)
                else:
                    copies[ORDER[holds]] += self._bags.counts[cell]
            known = np.repeat(copies[:, None], len(self._every), axis=1) if copies.any() else None
            cells = {source: np.array(numbers) for source, numbers in blind.items()}
            self._heaps[bag] = Heap(known, cells, np.full(len(self._every), copies.sum()))
        return self._heaps[bag]


def tempered(weights: Floats) -> Floats:
    """Flatten weights that rest on a handful of trials, whose answer would be mostly noise.

    That trades a little bias for much less error. The floor grows only as the square root of the
    number of trials, so a large enough sample is left as it is.
    """
    floor = min(LEAST_ROOTS * len(weights) ** 0.5, np.count_nonzero(weights) * LEAST_WORTH)
    while worth_of(weights) < floor:
        weights = weights**0.85
    return np.asarray(weights / weights.mean())
