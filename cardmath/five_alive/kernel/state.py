"""The kernel's state. A card is its place in `CARDS`, and a set of kinds has one bit for each."""

from typing import Any

from cardmath.five_alive.habits import MOMENTS
from cardmath.five_alive.rules.cards import CARDS, ORDER, Card
from cardmath.five_alive.rules.options import MOST_CARDS, MOST_PLAYERS
from cardmath.play.kernels import plans
from cardmath.play.kernels.streams import MOST_STYLES, STREAMS

State = Any
KINDS = BUST = len(CARDS)
ZERO, SEVEN, DRAW_ONE, DRAW_TWO = (ORDER[Card(name)] for name in ("0", "7", "+1", "+2"))
REVERSE, SKIP, REDEAL, BOMB = (ORDER[Card(name)] for name in ("reverse", "skip", "redeal", "bomb"))
SET_LIMIT, SET_TEN = ORDER[Card.SET_LIMIT], ORDER[Card.SET_TEN]
WILDS = sum(1 << ORDER[card] for card in CARDS if card.is_wild)
LIFE_BITS = 7  # a standing is the seat to start, and then every seat's lives, as one number
FEATURES, WEIGHTS = 8, 1_600  # see `planner.py`

FIELDS = [
    ("seed", "u8"),
    ("streams", "u8", STREAMS),
    *((name, "i8") for name in ("players", "first_lives", "hand_size", "limit", "box_size", "me")),
    *((name, "i8") for name in ("turn", "step", "total", "round", "turns", "alive", "stock_size")),
    ("shuffles_late", "i8"),  # card by card as they are drawn, and not all at once
    ("winners", "i8"),  # one bit for each seat
    *((name, "i8", MOST_PLAYERS) for name in ("bots", "lives", "sizes", "kinds")),
    ("went_bust", "i8", MOST_PLAYERS),  # and has taken no card since, so it holds only numbers
    ("habits", "i8", 3 * MOST_PLAYERS),  # the three numbers of each `habits` bot
    ("held", "i2", MOST_PLAYERS * KINDS),
    ("discards", "i2", KINDS),
    *((name, "i1", MOST_CARDS) for name in ("stock", "heap")),
    ("box", "i1", MOST_CARDS),  # the whole deck, in order
    # `steady`'s order of moves, and the best place in it for each set of numbers and of wilds.
    *(("preference", "i1", BUST + 1), ("best_number", "i1", 256), ("best_wild", "i1", 2048)),
    ("eagerness", "f8", MOST_STYLES * len(MOMENTS) * KINDS),
    ("slips", "i8", MOST_STYLES),  # in millionths
    ("weights", "i2", 2 * WEIGHTS),  # the planner's, for two players and for more
    ("features", "i8", FEATURES),
    *((name, "i8") for name in ("fewest", "numbers", "high", "lowest", "next_lowest")),
    # What every playout starts from.
    *((name, "i8") for name in ("first_step", "first_total", "first_round", "first_turns")),
    ("first_stock_size", "i8"),
    *((name, "i8", MOST_PLAYERS) for name in ("lives_at_first", "bust_at_first")),
    ("first_discards", "i2", KINDS),
    *plans.FIELDS,
]
