"""Rules, styles and moves, as the kernel takes them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cardmath.chance.sampling import Floats, Ints
from cardmath.five_alive.habits import LEAST_SLIP, MOMENTS, STEADY_ORDER, Style, eagerness
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import CARDS
from cardmath.five_alive.rules.options import Rules
from cardmath.play.kernels.orders import MILLION

MOVES: list[Action] = [*CARDS, BUST]
PREFERENCE: list[Action] = [*STEADY_ORDER, BUST]


@lru_cache(maxsize=32)
def rules_fields(rules: Rules, players: int) -> dict[str, object]:
    return {
        "players": players,
        "box": np.repeat(range(len(CARDS)), [rules.deck[card] for card in CARDS]),
        "copies": [rules.deck[card] for card in CARDS],
        "box_size": sum(rules.deck.values()),
        "preference": [MOVES.index(move) for move in PREFERENCE],
        "best_number": _best_places(MOVES[:8]),
        "best_wild": _best_places(MOVES[8:]),
        "first_lives": rules.lives,
        "hand_size": rules.hand_size,
        "limit": rules.limit,
    }


def playout_fields(styles: tuple[Style, ...]) -> dict[str, object]:
    return {
        "eagerness": eagerness_table(styles).ravel(),
        "slips": [round(max(style.slip, LEAST_SLIP) * MILLION) for style in styles],
        "shuffles_late": 1,
    }


@lru_cache(maxsize=32)
def eagerness_table(styles: tuple[Style, ...]) -> Floats:
    """By style, moment and kind of card."""
    return np.array([[eagerness(style, moment) for moment in MOMENTS] for style in styles])


def _best_places(moves: Sequence[Action]) -> Ints:
    """For each set of these moves, as bits, the earliest place of one in `PREFERENCE`."""
    has = np.arange(2 ** len(moves))[:, None] >> np.arange(len(moves)) & 1
    places = np.where(has, [PREFERENCE.index(move) for move in moves], len(PREFERENCE))
    return np.asarray(places.min(axis=1))
