"""A call under the `last_round` rule, after which each opponent has one more turn.

Each draws a card, and does what lowers their own sum most, going by the cards that they have
seen: throws it or swaps it in, and then sticks a match of their own. They use no power.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np

from cardmath.cambio.odds.counting import Counting, Deals, by_kind
from cardmath.cambio.odds.knowledge import Trace
from cardmath.cambio.odds.listing import Group, choices, every_case, most_cases
from cardmath.cambio.rules.cards import EXAMPLES, ONE_DECK
from cardmath.chance.sampling import Ints
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import work_limit

RANK = np.unique([card.rank for card in EXAMPLES], return_inverse=True)[1]
MOST_WORK, INSTANT_WORK = work_limit(4e8), 4e6
WORK_OF_A_CASE = 1_000
# For each kind that the next player may draw, the chance of that and of each sign of my lead.
ByDraw = dict[int, dict[int, Fraction]]


class LastTurns:
    def __init__(self, beliefs: Counting) -> None:
        self._beliefs, known = beliefs, beliefs.knowledge
        self._seats = known.last_turns()[: len(beliefs.draw_sources())]
        self._hands = [[hand[slot] for slot in sorted(hand)] for hand in known.hands]
        self._pools = [by_kind(pool) for pool in beliefs.pools]
        self._average = sum(map(beliefs.rules.value, ONE_DECK)) / len(ONE_DECK)

    def leads(self, deals: Deals) -> Ints:
        """How far the lowest opponent ends above me, in each deal."""
        sums = [self._beliefs.sums(deals, hand) for hand in self._hands]
        for seat, drawn in zip(self._seats, deals.draws, strict=False):
            shed, replaces_unseen = self._turn(seat, deals, drawn)
            thrown = self._beliefs.sums(deals, self._blind(seat)[:1])
            sums[seat] -= shed + thrown * replaces_unseen
        mine = sums.pop(self._beliefs.seat)
        return np.asarray(np.min(sums, axis=0) - mine)

    def _turn(self, seat: int, deals: Deals, drawn: Ints) -> tuple[Ints, Ints]:
        """The points shed, apart from any unseen card that is thrown, and whether one is."""
        worths, hand = self._beliefs.worths, self._hands[seat]
        seen = [deals.kind_of(trace) for trace in hand if seat in trace.seen_by]

        def stuck(thrown: Ints, held: Sequence[Ints]) -> Ints:
            matches = (worths[card] * (RANK[card] == RANK[thrown]) for card in held)
            return np.asarray(np.max([0 * drawn, *matches], axis=0) * (len(hand) > 1))

        shed = stuck(drawn, seen)
        for index, card in enumerate(seen):
            held = [*seen[:index], *seen[index + 1 :], drawn]
            shed = np.maximum(shed, worths[card] - worths[drawn] + stuck(card, held))
        replaces_unseen = (self._average - worths[drawn] > shed) * (len(seen) < len(hand))
        return np.where(replaces_unseen, -worths[drawn], shed), replaces_unseen

    def _blind(self, seat: int) -> list[Trace]:
        return [trace for trace in self._hands[seat] if seat not in trace.seen_by]

    # Exactly. The cards that sway a choice are listed case by case. Between two players the rest
    # are counted by their sum, and among more they are listed too.

    def _summed(self) -> tuple[list[Trace], list[Trace]]:
        """The unseen cards, mine and theirs, that only add to a sum."""
        if len(self._hands) > 2 or not self._seats:
            return [], []
        mine = [trace for trace in self._hands[self._beliefs.seat] if not trace.card]
        theirs = [trace for trace in self._blind(self._seats[0]) if not trace.card]
        return (mine, theirs) if len({trace.pool for trace in mine + theirs}) == 1 else ([], [])

    def _listed(self) -> list[list[Trace]]:
        """The other unseen cards, in groups whose order does not matter."""
        summed = [trace for side in self._summed() for trace in side]
        groups = defaultdict(list)
        for seat, hand in enumerate(self._hands):
            for trace in hand:
                if not trace.card and trace not in summed:
                    is_first_blind = trace in self._blind(seat)[:1]
                    groups[seat, trace.pool, seat in trace.seen_by, is_first_blind].append(trace)
        return list(groups.values())

    def _groups(self) -> list[Group]:
        draws = [(pool, 1) for pool in self._beliefs.draw_sources(len(self._seats))]
        return [*((traces[0].pool, len(traces)) for traces in self._listed()), *draws]

    @property
    def work(self) -> float:
        mine, theirs = map(len, self._summed())
        cards = sum(size for _, size in self._groups()) + mine + theirs
        if max(map(sum, self._pools)) ** cards >= 2**63:
            return float("inf")
        sums = 1 + (mine + theirs) * int(np.ptp([0, *self._beliefs.worths]))
        terms = comb(mine + 2, 2) * comb(theirs + 2, 2) * len(RANK) * sums
        return most_cases(self._pools, self._groups()) * max(terms, WORK_OF_A_CASE)

    def by_draw(self) -> ByDraw:
        if self.work > MOST_WORK:
            raise NoExactAnswerError(say("cambio.ask.last_turns_too_many"))
        listed, (mine, theirs) = self._listed(), self._summed()
        kinds, ways, left = every_case(self._pools, self._groups())
        deals = Deals(len(ways), {}, [cards[:, 0] for cards in kinds[len(listed) :]])
        for traces, cards in zip(listed, kinds, strict=False):
            deals.kinds.update(zip(traces, cards.T, strict=True))
        # The summed cards stand in as one kind, whose worth is then taken off again.
        deals.kinds.update(dict.fromkeys(mine + theirs, 0 * ways))
        is_thrown = 0 * ways
        if theirs and theirs[0] is self._blind(self._seats[0])[0]:
            is_thrown = self._turn(self._seats[0], deals, deals.draws[0])[1].astype(int)
        leads = self.leads(deals) - self._beliefs.worths[0] * (len(theirs) - is_thrown - len(mine))
        pool = next((trace.pool for trace in mine + theirs), 0)
        chances: ByDraw = defaultdict(lambda: defaultdict(Fraction))
        for thrown in np.unique(is_thrown).tolist():
            cases = is_thrown == thrown
            gaps, counts = self._gaps(left[cases, pool], len(mine), len(theirs) - thrown)
            signs, whole = (
                np.sign(leads[cases, None] + gaps),
                int(ways.sum()) * int(counts[0].sum()),
            )
            for sign in (1, 0, -1):
                hits = (counts * (signs == sign)).sum(axis=1) * ways[cases]
                for drawn in np.unique(deals.draws[0][cases]).tolist():
                    found = int(hits[deals.draws[0][cases] == drawn].sum())
                    chances[drawn][sign] += Fraction(found, whole)
        return dict(sorted(chances.items()))

    def _gaps(self, left: Ints, mine: int, theirs: int) -> tuple[Ints, Ints]:
        """Each value of their cards less mine, and for each case the ways to deal that."""
        worths = self._beliefs.worths
        low, high = min(0, worths.min()), max(0, worths.max())
        gaps = np.arange(theirs * low - mine * high, theirs * high - mine * low + 1)
        ways = np.zeros((mine + 1, theirs + 1, len(left), len(gaps)), dtype=np.int64)
        ways[0, 0][:, gaps == 0] = 1
        for worth, copies in zip(worths.tolist(), left.T, strict=True):
            more = np.zeros_like(ways)
            for to_me, to_them in product(range(mine + 1), range(theirs + 1)):
                picks = choices(copies, to_me) * choices(np.maximum(copies - to_me, 0), to_them)
                before = ways[: mine + 1 - to_me, : theirs + 1 - to_them] * picks[:, None]
                more[to_me:, to_them:] += np.roll(before, (to_them - to_me) * worth, axis=-1)
            ways = more
        return gaps, ways[mine, theirs]
