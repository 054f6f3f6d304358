"""Choose by lot the cards that each other seat has received in this round."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cardmath.chance.sampling import Floats
from cardmath.five_alive.odds.counting import Counting, Deals
from cardmath.five_alive.odds.dealer import Dealer
from cardmath.five_alive.odds.evidence import counted, gather
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import CARDS, Card
from cardmath.play.odds.deals import OneDeal
from cardmath.play.shuffle import SplitMix64, Stream, derive


class Receiving:
    """Every deal keeps to the busts and unpaid bombs. Without a `reading`, all such are equal."""

    def __init__(self, known: Knowledge, reading: Counting | None = None) -> None:
        self._known, self._reading = known, reading
        evidence = gather(known)
        choices = (choice for seat in list(evidence.hands) for choice in evidence.choices(seat))
        self._proofs = [
            (choice, np.array([choice.event.rules_out(card, known.rules) for card in CARDS]))
            for choice in choices
            if not choice.event.card
        ]
        self._one_deal = OneDeal(self._weighed)

    def __call__(self, seed: int) -> list[list[Card]]:
        known = self._known
        if not (self._reading or self._proofs or known.mixings):
            cells = self._from_one_shuffle(SplitMix64(derive(seed, Stream.UNSEEN)))
        else:
            deals, trial = self._one_deal(seed)
            if not known.is_complete:  # the hands as they now stand, and in my place the stock
                piles = deals.hands | {known.seat: deals.stock}
                return [
                    _cards(piles[s][:, trial]) if s in piles else []
                    for s in range(len(known.sizes))
                ]
            cells = {cell: _cards(deals.passed[cell, :, trial]) for cell in known.receivers}
        received: list[list[Card]] = [[] for _ in known.sizes]
        for cell, seat in known.receivers.items():
            received[seat] += cells[cell]
        return received

    def _from_one_shuffle(self, shuffler: SplitMix64) -> dict[int, list[Card]]:
        """The usual case, done quickly: any unseen card is as likely as another, anywhere."""
        bags, cells = self._known.bags, {cell: list[Card]() for cell in self._known.receivers}
        for bag, card, _ in bags.sightings:
            room = [c for c in bag if c in cells for _ in range(bags.counts[c] - len(cells[c]))]
            if room:  # otherwise it was my own draw
                cells[room[shuffler.below(len(room))]].append(card)
        unseen = list(self._known.unseen.elements())
        for cell, cards in cells.items():
            while len(cards) < bags.counts[cell]:
                cards.append(unseen.pop(shuffler.below(len(unseen))))
        return cells

    def _weighed(self, trials: int, rng: np.random.Generator) -> tuple[Deals, Floats]:
        deals = self._reading.deal(trials, rng) if self._reading else self._evenly(trials, rng)
        weights = deals.weights
        for choice, ruled_out in self._proofs:
            hand = deals.passed[list(choice.bag)].sum(axis=0) - counted(choice.gone)[:, None]
            weights = weights * ~hand[ruled_out].any(axis=0)
        return deals, weights

    def _evenly(self, trials: int, rng: np.random.Generator) -> Deals:
        allowed: dict[int, Floats] = {}
        schedule: dict[int, dict[int, Floats]] = defaultdict(dict)
        for choice, ruled_out in self._proofs:
            for cell in choice.bag:
                allowed[cell] = allowed.get(cell, 1.0) * ~ruled_out
                schedule[choice.sightings][cell] = allowed[cell]
        dealer = Dealer(self._known.bags, trials, rng, schedule)
        # If no deal fits, the weights must stay 0, so that a larger sample is tried.
        return replace(Counting(self._known).dealt_by(dealer), weights=dealer.weights)


def _cards(copies: NDArray[np.number]) -> list[Card]:
    return [card for card, n in zip(CARDS, copies.tolist(), strict=True) for _ in range(int(n))]
