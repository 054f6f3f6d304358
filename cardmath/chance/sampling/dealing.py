"""Deal real cards, for many trials at once."""

from collections.abc import Sequence

import numpy as np

from cardmath.chance.sampling.arrays import Ints
from cardmath.time_limit import LARGEST_SHUFFLED

FEW_EDGES = 30  # up to this many are quicker to compare with one by one than to search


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
        places = _different_places(size, cards, trials, rng)
    else:
        return _shuffle_tops(np.repeat(np.arange(len(copies)), copies), cards, trials, rng)
    if size <= places.size:  # laying the deck out is quicker than searching it
        is_plain = set(copies) == {1}
        return places if is_plain else np.repeat(np.arange(len(copies)), copies).take(places)
    return np.searchsorted(np.cumsum(copies), places, side="right")


def spin(chances: Sequence[float], spins: int, trials: int, rng: np.random.Generator) -> Ints:
    """One row for each trial: where the arrow stopped, as indexes into `chances`."""
    arrows, edges = rng.random((trials, spins)), np.cumsum(chances)
    edges = edges[:-1] / edges[-1]
    if len(edges) > FEW_EDGES:
        return np.searchsorted(edges, arrows, side="right")
    passed = np.zeros(arrows.shape, dtype=np.int8)
    for edge in edges:
        passed += arrows >= edge
    return passed.astype(np.int64)


def _different_places(size: int, cards: int, trials: int, rng: np.random.Generator) -> Ints:
    """In a large deck a repeat is rare, so it is quickest to deal such a row again."""
    if cards**2 > size:
        return np.array([rng.choice(size, cards, replace=False) for _ in range(trials)])
    places = rng.integers(size, size=(trials, cards))
    if (has_repeat := (np.diff(np.sort(places)) == 0).any(axis=1)).any():
        places[has_repeat] = _different_places(size, cards, int(has_repeat.sum()), rng)
    return places


def _shuffle_tops(deck: Ints, cards: int, trials: int, rng: np.random.Generator) -> Ints:
    """Fisher and Yates's shuffle on every deck at once, stopped after the top `cards`."""
    decks = np.tile(deck.astype(np.min_scalar_type(deck[-1])), trials)
    starts = np.arange(trials) * len(deck)
    tops = np.empty((cards, trials), dtype=np.int64)
    for place in range(cards):
        picks = starts + rng.integers(place, len(deck), size=trials)
        tops[place] = decks.take(picks)
        decks[picks] = decks[place :: len(deck)]
    return tops.T
