"""Counting: every deal that fits the cards seen is equally likely.

Nearly every question comes down to one form: is every card of some hand among these?
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import comb, prod
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardmath.chance import Distribution
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Batch, Floats, Ints, Sampler, deal_cards, worth_of
from cardmath.errors import NoExactAnswerError
from cardmath.five_alive.habits import Style
from cardmath.five_alive.odds.bags import Bag, Mixture
from cardmath.five_alive.odds.dealer import Dealer
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import CARDS, DRAWS, Card
from cardmath.language import Text, say
from cardmath.play.odds.deals import LastDeals
from cardmath.play.odds.reading import COUNTING
from cardmath.time_limit import work_limit

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

MOST_CASES = work_limit(12_000)
INSTANT_CASES = 1_500
MOST_DRAWN = max(DRAWS.values())


@dataclass(frozen=True)
class AllAmong:
    """Every card that `seat` holds, after drawing `draws` more, is one of `cards`."""

    seat: int
    cards: frozenset[Card]
    why: Text  # the rule that makes this the question
    draws: int = 0
    played: Card | None = None  # it joins the discards before any reshuffle


@dataclass
class Deals:
    """Sampled deals, with a column for each trial. `hands` and `stock` count cards by kind."""

    hands: dict[int, Floats]
    stock: Floats
    stock_top: Ints
    weights: Floats
    families: Ints
    passed: NDArray[np.int16]  # all that each cell of blind cards held, by kind
    styles: dict[int, Ints] = field(default_factory=dict)  # each opponent's, in a reading

    @property
    def repeats(self) -> float:
        by_family = np.asarray(np.bincount(self.families, self.weights), float)
        return worth_of(self.weights) / worth_of(by_family)


class Counting:
    """How likely each deal is, and so how any question about the deals is answered."""

    basis = COUNTING
    styles: tuple[Style, ...] = (Style(slip=1),)  # any card that fits is as likely as another

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.seat, self.rules = knowledge, knowledge.seat, knowledge.rules
        self.deals = LastDeals(self.deal)
        self.chain = cache(self._card_by_card)
        self._mixture = cache(knowledge.bags.mixture)

    def possible_cards(self, seat: int) -> frozenset[Card]:
        """The kinds that a hand may hold."""
        return frozenset(+self.knowledge.unseen)

    def calculation(self, question: AllAmong, steps: Callable[[], list["Step"]]) -> Calculation:
        def exact() -> Distribution:
            chance = self._exact(question)
            return Distribution({True: chance, False: 1 - chance})

        def is_instant() -> bool:
            return not question.cards or self._is_instant()

        sampler = self.sampler(question)
        return Calculation(exact, sampler, steps, is_instant, self.basis)

    def sampler(self, question: AllAmong) -> Sampler:
        def trials(count: int, rng: np.random.Generator) -> Batch:
            deals = self.deals(count, rng)
            from_stock, reshuffled, from_discards = self.drawing(question)
            fresh = deal_cards([reshuffled[card] for card in CARDS], from_discards, count, rng).T
            among = np.array([card in question.cards for card in CARDS])
            drawn = among[np.vstack([deals.stock_top[:from_stock], fresh])].all(axis=0)
            return Batch.of(
                drawn & ~deals.hands[question.seat][~among].any(axis=0),
                deals.weights,
                deals.repeats,
            )

        return trials

    def _is_instant(self) -> bool:
        return self.knowledge.is_complete and self._mixture(INSTANT_CASES) is not None

    def cases(self) -> Mixture:
        cases = self._mixture(INSTANT_CASES) or self._mixture(MOST_CASES)
        if cases is None or not self.knowledge.is_complete:
            raise NoExactAnswerError(say("draw.too_much_work"))
        return cases

    def _exact(self, question: AllAmong) -> Fraction:
        if not question.cards:
            return Fraction(0)
        from_stock, reshuffled, from_discards = self.drawing(question)
        among = sum(reshuffled[card] for card in question.cards)
        fresh = Fraction(comb(among, from_discards), comb(reshuffled.total(), from_discards))
        return prod(self.chain(question.seat, question.cards, from_stock), start=fresh)

    def _card_by_card(self, seat: int, cards: frozenset[Card], draws: int) -> list[Fraction]:
        """For each card in turn, the chance that it is among `cards` if all before it were."""
        known, chances = self.knowledge, []
        picks: list[Bag] = [known.holdings[seat]] * known.sizes[seat] + [known.stock] * draws
        sources = [bag for pick in dict.fromkeys(picks) for bag in known.bags.sources(pick)]
        cases, so_far = known.bags.pooled(self.cases(), sources, cards), Fraction(1)
        for bag in picks:
            cases = known.bags.after(cases, bag, cards)
            chances.append(sum(cases.values(), Fraction()) / so_far)
            so_far *= chances[-1]
            if not so_far:
                break
        return chances

    def drawing(self, question: AllAmong) -> tuple[int, Counter[Card], int]:
        """How many cards the stock gives, then a reshuffle's cards and how many of those."""
        known = self.knowledge
        from_stock = min(question.draws, known.stock_size)
        reshuffled = Counter([*known.discards, question.played] if question.played else [])
        return from_stock, reshuffled, min(question.draws - from_stock, reshuffled.total())

    def deal(self, trials: int, rng: np.random.Generator) -> Deals:
        return self.dealt_by(Dealer(self.knowledge.bags, trials, rng))

    def dealt_by(self, dealer: Dealer) -> Deals:
        known = self.knowledge
        for bag in known.set_aside:
            dealer.hand(bag)
        hands = {seat: dealer.hand(known.holdings[seat]) for seat in self.knowledge.opponents()}
        stock = dealer.known_cards(known.stock)
        top = dealer.top(known.stock, min(MOST_DRAWN, known.stock_size))
        weights = dealer.weights if dealer.weights.any() else np.ones(len(dealer.weights))
        return Deals(hands, stock, top, weights, dealer.families, dealer.passed)
