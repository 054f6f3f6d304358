"""Where unseen cards may be, after deals, draws, reshuffles and redeals.

A *bag* is a well-mixed heap of cells. A cell holds some copies of one known card, or some cards
taken blind from another bag. The stock is a bag of known cards, a hand is a bag of blind ones,
and a redeal makes a bag of both. A card that turns up may have come by more than one route, so
what is left in each cell is then a mixture of cases, each with its chance.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from cardmath.five_alive.rules.cards import Card, in_order

Bag = tuple[int, ...]  # the numbers of its cells
Counts = tuple[int, ...]  # how many cards each cell still has
Mixture = dict[Counts, Fraction]


class Sighting(NamedTuple):
    """A card of `bag` turned up. `mixes` are the bags that redeals had made by then."""

    bag: Bag
    card: Card
    mixes: tuple[Bag, ...]


@dataclass
class Bags:
    holds: list[Card | Bag] = field(default_factory=list)  # what each cell has cards of
    counts: list[int] = field(default_factory=list)  # and how many, before any sighting
    mixes: tuple[Bag, ...] = ()
    sightings: list[Sighting] = field(default_factory=list)

    def known(self, cards: Iterable[Card]) -> Bag:
        return tuple(self._cell(card, n) for card, n in Counter(in_order(cards)).items())

    def blind(self, source: Bag, cards: int) -> Bag:
        return (self._cell(source, cards),) if cards else ()

    def mixed(self, bags: Iterable[Bag]) -> Bag:
        self.mixes += (tuple(cell for bag in bags for cell in bag),)
        return self.mixes[-1]

    def see(self, bag: Bag, card: Card) -> None:
        self.sightings.append(Sighting(bag, card, self.mixes))

    def _cell(self, holds: Card | Bag, cards: int) -> int:
        self.holds.append(holds)
        self.counts.append(cards)
        return len(self.counts) - 1

    def mixture(self, most_cases: int) -> Mixture | None:
        """Every case that fits the sightings, or None once `most_cases` have been handled."""
        cases = {tuple(self.counts): Fraction(1)}
        for bag, card, mixes in self.sightings:
            most_cases -= len(cases) - 1
            if most_cases < 0:
                return None
            cases = self.after(self.pooled(cases, [bag, *mixes]), bag, {card})
        whole = sum(cases.values())
        return {counts: chance / whole for counts, chance in cases.items()}

    def after(self, cases: Mixture, bag: Bag, cards: Collection[Card]) -> Mixture:
        """The cases once a random card of `bag` proves to be one of `cards`, and their chances."""
        later: Mixture = defaultdict(Fraction)
        for counts, chance in cases.items():
            for ways, out_of, cells in self._routes(counts, bag, cards):
                fewer = list(counts)
                for cell in cells:
                    fewer[cell] -= 1
                later[tuple(fewer)] += chance * Fraction(ways, out_of)
        return later

    def _routes(
        self, counts: Counts, bag: Bag, cards: Collection[Card]
    ) -> Iterator[tuple[int, int, Bag]]:
        size = sum(counts[cell] for cell in bag)
        for cell in bag:
            holds = self.holds[cell]
            if counts[cell] and isinstance(holds, tuple):
                for ways, out_of, cells in self._routes(counts, holds, cards):
                    yield counts[cell] * ways, size * out_of, (cell, *cells)
            elif counts[cell] and holds in cards:
                yield counts[cell], size, (cell,)

    def pooled(
        self, cases: Mixture, bags: Sequence[Bag], alike: Collection[Card] | None = None
    ) -> Mixture:
        """Pour together a bag's cells that hold the same, so that more cases become one.

        With `alike`, known cards count as the same when both are in it, or neither is.
        """
        twins = [group for bag in bags for group in self._twins(bag, alike) if len(group) > 1]
        if not twins:
            return cases
        fewer: Mixture = defaultdict(Fraction)
        for counts, chance in cases.items():
            poured = list(counts)
            for first, *others in twins:
                for cell in others:
                    poured[first], poured[cell] = poured[first] + poured[cell], 0
            fewer[tuple(poured)] += chance
        return fewer

    def _twins(self, bag: Bag, alike: Collection[Card] | None) -> Iterable[list[int]]:
        groups = defaultdict(list)
        for cell in bag:
            holds = self.holds[cell]
            groups[holds if alike is None or isinstance(holds, tuple) else holds in alike].append(
                cell
            )
        return groups.values()

    def sources(self, bag: Bag) -> list[Bag]:
        """`bag` and every bag that its cards may have come through."""
        found = {bag: None}
        for holds in dict.fromkeys(self.holds[cell] for cell in bag):
            if isinstance(holds, tuple):
                found |= dict.fromkeys(self.sources(holds))
        return list(found)
