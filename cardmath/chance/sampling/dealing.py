"""Deal real cards, for many trials at once."""

from collections.abc import Sequence

import numpy as np

from cardmath.chance.sampling.arrays import Ints

LARGEST_SHUFFLED = 1_000


def deal_cards(
    copies: Sequence[int], cards: int, trials: int, rng: np.random.Generator, replace: bool = False
) -> Ints:
    """One row for each trial: `cards` cards in the order drawn, as indexes into `copies`."""
    size = sum(copies)
    if cards == 0:
        return np.zeros((trials, 0), dtype=np.int64)
    if replace:
        places = rng.integers(size, size=(trials, cards))
    elif size > LARGEST_SHUFFLED:
        places = np.array([rng.choice(size, cards, replace=False) for _ in range(trials)])
    else:
        return _shuffle_tops(np.repeat(np.arange(len(copies)), copies), cards, trials, rng)
    return np.searchsorted(np.cumsum(copies), places, side="right")


def _shuffle_tops(deck: Ints, cards: int, trials: int, rng: np.random.Generator) -> Ints:
    """Fisher and Yates's shuffle on every deck at once, stopped after the top `cards`."""
    decks = np.tile(deck.astype(np.int32), trials)
    starts = np.arange(trials) * len(deck)
    tops = np.empty((cards, trials), dtype=np.int64)
    for place in range(cards):
        picks = starts + rng.integers(place, len(deck), size=trials)
        tops[place] = decks[picks]
        decks[picks] = decks[starts + place]
    return tops.T
