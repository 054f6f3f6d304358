"""The cards drawn so far, as far as they change what the next card can be or can mean.

Kinds that nothing tells apart, such as 365 birthdays, are not followed one by one. It is enough
to know how many of them have come up once, how many twice, and so on.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from cardmath.chance.chains.following import Arrival, Follower
from cardmath.chance.events.streaks import StreakGauge
from cardmath.chance.naming import label
from cardmath.chance.values import Count

Tally = tuple[tuple[int, int], ...]  # pairs of a number of times, and how many lots came up so
# A tally for each family, and then the family and the times of the lot that came last.
Pile = tuple[tuple[Tally, ...], tuple[int, int] | None]


class Piles:
    """A *lot* is cards that are counted together, and a *family* is lots that can swap roles."""

    def __init__(self, follower: Follower) -> None:
        draw, comparing = follower.draw, follower.comparing
        self._draw = draw
        self._most = follower.memories.most_repeats if draw.replace else math.inf
        self._are_streaks = [isinstance(gauge, StreakGauge) for gauge in comparing]
        lots: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for card, alike in enumerate(follower.first_alike):
            kinds = tuple(gauge.marks[card] for gauge in comparing)
            lots[kinds if draw.replace else (*kinds, alike)][alike] += draw.copies[card]
        lots_in = Counter(kind for lot in lots for kind in enumerate(lot[: len(comparing)]))
        families = defaultdict(list)
        for lot, cards in lots.items():
            is_whole = all(lots_in[kind] == 1 for kind in enumerate(lot[: len(comparing)]))
            families[frozenset(cards.items()) if is_whole else lot].append(lot)
        firsts = [family[0] for family in families.values()]
        self._cards = [list(lots[lot].items()) for lot in firsts]
        # Where a kind is spread over several lots, each is a family, and these are the others.
        self._kin = [
            [
                [n for n, other in enumerate(firsts) if other[i] == lot[i] and other != lot]
                if lots_in[i, lot[i]] > 1
                else []
                for i in range(len(comparing))
            ]
            for lot in firsts
        ]
        self.empty: Pile = tuple(((0, len(family)),) for family in families.values()), None

    def draws(self, pile: Pile) -> Iterator[tuple[Count, Arrival, Pile]]:
        """Each way to draw the next card: its copies, the card, and the pile that it makes."""
        tallies, last = pile
        gone, keeps_last = not self._draw.replace, any(self._are_streaks)
        for family, tally in enumerate(tallies):
            for times, lots, longer in _choices(tally, self._most):
                grown = (*tallies[:family], longer, *tallies[family + 1 :])
                after = grown, (family, times + (times < self._most)) if keeps_last else None
                splits = (
                    [(1, True), (lots - 1, False)] if last == (family, times) else [(lots, False)]
                )
                for count, is_last in splits:
                    relations = self._relations(pile, family, times, is_last)
                    for card, copies in self._cards[family]:
                        if (weight := count * (copies - times if gone else copies)) != 0:
                            yield weight, (card, *relations), after

    def _relations(self, pile: Pile, family: int, times: int, is_last: bool) -> list[int]:
        tallies, last = pile
        return [
            int(is_last or (last is not None and last[0] in kin))
            if is_streak
            else times + sum(tallies[other][0][0] for other in kin)
            for is_streak, kin in zip(self._are_streaks, self._kin[family], strict=True)
        ]

    def shown(self, pile: Pile) -> str:
        """The cards by name, or where kinds can swap, how many there are of each, as in 2+1."""
        if not self._are_streaks:
            names = (self._draw.cards[cards[0][0]] for cards in self._cards)
            drawn = zip(names, pile[0], strict=True)
            return label(tuple(name for name, tally in drawn for _ in range(tally[0][0])))
        counts = ([str(n) for n, lots in reversed(x) if n for _ in range(lots)] for x in pile[0])
        return " | ".join("+".join(each) or "0" for each in counts)

    @property
    def is_worth_showing(self) -> bool:
        """A count of the different kinds already says all that one family's tally of ones does."""
        return self._most > 1 or (self._most == 1 and len(self._cards) > 1)


@lru_cache(maxsize=10_000)
def _choices(tally: Tally, most: float) -> list[tuple[int, int, Tally]]:
    """For each entry of a tally, the tally after one of its lots comes up again."""
    choices = []
    for times, lots in tally:
        longer = Counter(dict(tally))
        longer[times] -= 1
        longer[times + 1 if times < most else times] += 1
        choices.append((times, lots, tuple(sorted((+longer).items()))))
    return choices
