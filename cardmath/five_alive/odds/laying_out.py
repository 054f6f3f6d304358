"""Lay sampled deals out for the kernel to play on from."""

import numpy as np
from numpy.typing import NDArray

from cardmath.five_alive.kernel.setup import playout_fields, rules_fields
from cardmath.five_alive.odds.counting import Counting, Deals
from cardmath.five_alive.odds.evidence import counted
from cardmath.five_alive.rules.cards import CARDS


def start_fields(beliefs: Counting, round_number: int = 1, turns: int = 0) -> dict[str, object]:
    """All that is the same in every deal."""
    known = beliefs.knowledge
    return {
        **rules_fields(known.rules, len(known.lives)),
        **playout_fields(beliefs.styles),
        "me": known.seat,
        "first_step": 1 if known.clockwise else -1,
        "first_total": known.total,
        "first_round": round_number,
        "first_turns": turns,
        "first_stock_size": known.stock_size,
        "first_discards": counted(known.discards),
        "first_lives_left": known.lives,
    }


def rows_of(beliefs: Counting, deals: Deals) -> NDArray[np.int16]:
    players, trials = len(beliefs.knowledge.lives), len(deals.weights)
    cards = np.zeros((players + 1, len(CARDS), trials), dtype=np.int16)
    styles = np.zeros((players, trials), dtype=np.int16)
    for seat, hand in deals.hands.items():
        cards[seat], styles[seat] = hand, deals.styles.get(seat, 0)
    cards[beliefs.seat], cards[-1] = counted(beliefs.knowledge.hand)[:, None], deals.stock
    return np.vstack([cards.reshape(-1, trials), styles]).T
