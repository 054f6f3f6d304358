"""List every way that a few unseen cards can lie, with the number of deals that give it."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

import numpy as np

from cardmath.chance.sampling import Ints

Group = tuple[int, int]  # a pool, and how many cards are taken from it together


class Listing(NamedTuple):
    kinds: list[Ints]  # for each group, a row of its cards in each case
    ways: Ints
    left: Ints  # by case, pool and kind


def most_cases(pools: Sequence[Sequence[int]], groups: Sequence[Group]) -> int:
    kinds = [sum(map(bool, pool)) for pool in pools]
    return prod(comb(kinds[pool] + size - 1, size) for pool, size in groups if size)


def every_case(pools: Sequence[Sequence[int]], groups: Sequence[Group]) -> Listing:
    """`pools` count their cards by kind."""
    left, ways, dealt = np.array([pools]), np.ones(1, dtype=np.int64), list[Ints]()
    for pool, size in groups:
        present = np.flatnonzero(pools[pool]).tolist()
        chosen = list(combinations_with_replacement(present, size))
        hands = np.array(chosen, dtype=np.int64).reshape(len(chosen), size)
        copies = (hands[:, :, None] == np.arange(left.shape[2])).sum(axis=1)
        more = ways[:, None] * choices(left[:, None, pool], copies).prod(axis=2)
        case, hand = np.nonzero(more)
        left, ways, dealt = left[case], more[case, hand], [*(k[case] for k in dealt), hands[hand]]
        left[:, pool] -= copies[hand]
    return Listing(dealt, ways, left)


def choices(cards: Ints, taken: Ints | int) -> Ints:
    """The binomial coefficient, for arrays."""
    columns = range(int(np.max(taken)) + 1)
    table = np.array([[comb(n, k) for k in columns] for n in range(int(cards.max()) + 1)])
    return np.asarray(table[cards, taken])
