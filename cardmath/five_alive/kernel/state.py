"""The kernel's state. A card is its place in `CARDS`, and a set of kinds has one bit for each."""

from typing import Any

from cardmath.five_alive.habits import MOMENTS
from cardmath.five_alive.rules.cards import CARDS, ORDER, Card
from cardmath.five_alive.rules.options import MOST_CARDS, MOST_PLAYERS
from cardmath.play.kernels import network, orders
from cardmath.play.kernels.streams import MOST_STYLES, STREAMS

State = Any
KINDS = BUST = len(CARDS)
ZERO, SEVEN, DRAW_ONE, DRAW_TWO = (ORDER[Card(name)] for name in ("0", "7", "+1", "+2"))
REVERSE, SKIP, REDEAL, BOMB = (ORDER[Card(name)] for name in ("reverse", "skip", "redeal", "bomb"))
SET_LIMIT, SET_TEN = ORDER[Card.SET_LIMIT], ORDER[Card.SET_TEN]
WILDS = sum(1 << ORDER[card] for card in CARDS if card.is_wild)
HUNCHES = ("bust_under", "wild_under", "last_number", "outlasted")  # see `hunches.py`

# All that changes as a game is played.
IN_PLAY = [
    ("streams", "u8", STREAMS),
    *((name, "i8") for name in ("turn", "step", "total", "round", "turns", "alive", "stock_size")),
    ("winners", "i8"),  # one bit for each seat
    *((name, "i8", MOST_PLAYERS) for name in ("bots", "lives", "sizes", "kinds", *HUNCHES)),
    ("held", "i2", MOST_PLAYERS * KINDS),
    ("discards", "i2", KINDS),
    ("stock", "i1", MOST_CARDS),
]
FIELDS = [
    *IN_PLAY,
    ("seed", "u8"),
    *((name, "i8") for name in ("players", "first_lives", "hand_size", "limit", "box_size", "me")),
    ("shuffles_late", "i8"),  # card by card as they are drawn, and not all at once
    ("heap", "i1", MOST_CARDS),
    ("box", "i1", MOST_CARDS),  # the whole deck, in order
    ("copies", "i8", KINDS),
    # `steady`'s order of moves, and the best place in it for each set of numbers and of wilds.
    *(("preference", "i1", BUST + 1), ("best_number", "i1", 256), ("best_wild", "i1", 2048)),
    ("eagerness", "f8", MOST_STYLES * len(MOMENTS) * KINDS),
    ("slips", "i8", MOST_STYLES),  # in millionths
    # What every playout starts from.
    *((name, "i8") for name in ("first_step", "first_total", "first_round", "first_turns")),
    ("first_stock_size", "i8"),
    *((f"first_{name}", "i8", MOST_PLAYERS) for name in ("lives_left", *HUNCHES)),
    ("first_discards", "i2", KINDS),
    # What `facts.py` works out.
    *((name, "i8") for name in ("numbers", "lowest", "next_lowest", "leader", "unseen_count")),
    ("unseen", "i8", KINDS),
    *orders.FIELDS,
    *network.fields(view_rows=288, move_rows=144),
]
