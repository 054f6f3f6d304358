"""Counting: every deal that fits the cards seen is equally likely."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardmath.cambio.odds.knowledge import Knowledge, Trace
from cardmath.cambio.odds.showdown import Holding, Showdown
from cardmath.cambio.rules.cards import KINDS, Card
from cardmath.chance import Deck, Distribution
from cardmath.chance.decks.draw import Draw
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Batch, Floats, Ints, Sampler, deal_cards
from cardmath.play.odds.deals import LastDeals
from cardmath.play.odds.reading import COUNTING

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step


@dataclass
class Deals:
    """Many deals: the kind of each unseen card, and of the next cards drawn, in each trial."""

    trials: int
    kinds: dict[Trace, Ints]
    draws: list[Ints] = field(default_factory=list)
    weights: Floats | None = None
    styles: dict[int, Ints] = field(default_factory=dict)  # each opponent's, in a reading

    def kind_of(self, trace: Trace) -> Ints:
        if trace.card is None:
            return self.kinds[trace]
        return np.full(self.trials, KINDS.index(trace.card.kind))


Result = Callable[[Deals], NDArray[np.generic]]


class Counting:
    """How likely each deal is, and so how any question about the deals is answered."""

    basis = COUNTING

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.seat, self.rules = knowledge, knowledge.seat, knowledge.rules
        self.worths = np.array([self.rules.values[kind] for kind in KINDS])
        # The pools of unseen cards, and after them the stock that a reshuffle would make.
        self.pools = [*knowledge.pools, knowledge.reshuffled()]
        self._deals = LastDeals(self.deal)

    def calculation(
        self,
        about: Sequence[Trace] | None,
        exact: Callable[[], Distribution],
        result: Result,
        steps: Callable[[], list["Step"]],
        is_instant: Callable[[], bool] = lambda: True,
        order: Sequence[str] | None = None,
    ) -> Calculation:
        """Put a question together. It is `about` some cards, or with None about the stock."""
        return Calculation(exact, self.sampler(result), steps, is_instant, self.basis)

    def sampler(self, result: Result) -> Sampler:
        def trials(count: int, rng: np.random.Generator) -> Batch:
            deals = self._deals(count, rng)
            return Batch.of(result(deals), deals.weights)

        return trials

    def deal(self, trials: int, rng: np.random.Generator) -> Deals:
        deals, sources = Deals(trials, {}), self.draw_sources()
        for index, pool in enumerate(self.pools):
            traces = [trace for trace in self.knowledge.unseen() if trace.pool == index]
            cards = deal_cards(by_kind(pool), len(traces) + sources.count(index), trials, rng).T
            deals.kinds.update(zip(traces, cards, strict=False))
            deals.draws += list(cards[len(traces) :])
        return deals

    def draw_sources(self, draws: int | None = None) -> list[int]:
        """The pool of each of the next draws, as far as there are cards to draw."""
        draws = max(1, len(self.knowledge.last_turns())) if draws is None else draws
        stock, reshuffled = len(self.pools) - 2, len(self.pools) - 1
        dealt = sum(trace.pool == stock for trace in self.knowledge.unseen())
        sources = [stock] * min(draws, self.pools[stock].total() - dealt)
        return (sources + [reshuffled] * self.pools[reshuffled].total())[:draws]

    def sums(self, deals: Deals, traces: Sequence[Trace]) -> Ints:
        start = np.zeros(deals.trials, dtype=np.int64)
        return sum((self.worths[deals.kind_of(trace)] for trace in traces), start)

    def unseen_draws(self, traces: Sequence[Trace]) -> list[Draw]:
        """The unseen ones among some cards, as a draw of worths from each pool."""
        pools = zip(self.pool_worths(), self.holding(traces).unseen, strict=True)
        return [Deck(Counter(worths)).draw(cards) for worths, cards in pools if cards]

    @cached_property
    def whole_deal(self) -> Draw | None:
        """The worths of every seat's unseen cards, if they all come from one pool."""
        unseen = [self.holding(list(hand.values())).unseen for hand in self.knowledge.hands]
        pools = {pool for counts in unseen for pool, cards in enumerate(counts) if cards}
        if len(pools) != 1:
            return None
        return Deck(Counter(self.pool_worths()[min(pools)])).deal(*map(sum, unseen))

    def sum_chances(self, traces: Sequence[Trace]) -> Distribution:
        sums = {self.holding(traces).known: Fraction(1)}
        for draw in self.unseen_draws(traces):
            wider: dict[int, Fraction] = defaultdict(Fraction)
            for (part, chance), (total, before) in product(
                draw.total().exact().items(), sums.items()
            ):
                wider[total + part] += before * chance
            sums = dict(sorted(wider.items()))
        return Distribution(sums)

    @property
    def tie_loses(self) -> bool:
        return self.rules.caller_loses_ties and self.knowledge.caller in (None, self.seat)

    def hands_from_mine(self) -> list[list[Trace]]:
        hands = [[hand[slot] for slot in sorted(hand)] for hand in self.knowledge.hands]
        return hands[self.seat :] + hands[: self.seat]

    def showdown(self, hands: Sequence[Sequence[Trace]], by_my_sum: bool = False) -> Showdown:
        return Showdown(self.pool_worths(), [self.holding(hand) for hand in hands], by_my_sum)

    def pool_worths(self) -> list[list[int]]:
        pools = self.knowledge.pools
        return [sorted(map(self.rules.value, pool.elements())) for pool in pools]

    def holding(self, traces: Sequence[Trace]) -> Holding:
        unseen = Counter(trace.pool for trace in traces if trace.card is None)
        known = sum(self.rules.value(trace.card) for trace in traces if trace.card)
        return Holding(known, tuple(unseen[pool] for pool in range(len(self.knowledge.pools))))

    def cards_for(self, trace: Trace) -> Counter[Card]:
        """What a card may be."""
        return Counter([trace.card]) if trace.card else self.knowledge.pools[trace.pool]

    def mean_worth(self, trace: Trace) -> Fraction:
        cards = self.cards_for(trace)
        return Fraction(sum(map(self.rules.value, cards.elements())), cards.total())


def by_kind(cards: Counter[Card]) -> list[int]:
    copies = Counter(card.kind for card in cards.elements())
    return [copies[kind] for kind in KINDS]
