"""The kernel's state.

A place is `seat * SLOTS + slot`. What lies there is EMPTY, or a kind of card with the bits KEPT
and SEEN, and above them a hunch (see `hunches.py`). A move is a verb and two places.
"""

from typing import Any

from cardmath.cambio.rules.actions import Verb
from cardmath.cambio.rules.cards import VALUES
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import MOST_DECKS, MOST_PLAYERS, Power
from cardmath.cambio.thresholds import Thresholds
from cardmath.play.kernels import network, orders
from cardmath.play.kernels.streams import FIRST_STYLE, MOST_STYLES, STREAMS

State = Any
SLOTS, PLACE_BITS = 512, 13
PLACES = (1 << PLACE_BITS) - 1
KINDS, MOST_CARDS = len(VALUES), 54 * MOST_DECKS
EMPTY = NOBODY = -1
KIND, KEPT, SEEN = 15, 16, 32  # a seat has seen a card if its bit `SEEN << seat` is set
EVERYONE = (SEEN << MOST_PLAYERS) - SEEN
SEEN_THROUGH = SEEN << MOST_PLAYERS  # a kept card that fools nobody, though none has seen it
HUNCH_BIT = SEEN_THROUGH.bit_length()
CALL, DRAW, TAKE, DISCARD, SWAP, LOOK, TRADE, STICK, GIVE, PASS = range(len(Verb))
TURN, DRAWN, TAKEN, POWER, RACING, GIFT, OVER = range(len(Phase))
NO_POWER, LOOK_OWN, LOOK_OTHER, BLIND_TRADE, SMART_TRADE = range(len(Power) + 1)
FAR = 10**6

# What every playout starts from, in this order.
START = ("phase", "turn", "turns", "caller", "drawn", "gift", "look_1", "look_2", "racing")
# All that changes as a game is played.
IN_PLAY = [
    ("streams", "u8", STREAMS),
    *((name, "i8") for name in (*START, "giver", "stock_size", "discard_size")),
    *((name, "i8") for name in ("round", "low_guess", "sorted_guess")),
    ("match_seen", "i8"),  # the SEEN bits of the cards that match the discard
    ("winners", "i8"),  # one bit for each seat
    *((name, "i8", MOST_PLAYERS) for name in ("sizes", "widths", "race")),
    *((name, "i1", MOST_CARDS) for name in ("stock", "discards")),
    ("table", "i4", MOST_PLAYERS * SLOTS),
]
FIELDS = [
    *IN_PLAY,
    ("seed", "u8"),
    *((name, "i8") for name in ("players", "me", "deck_size", "any_card", "kept_card", "laid")),
    *((name, "i8") for name in ("last_round", "draw_from_discard", "caller_loses_ties")),
    *((name, "i8") for name in ("penalty_lead", "hunch_if_kept")),
    ("shuffles_late", "i8"),  # card by card as they are drawn, and not all at once
    *((name, "i8", KINDS) for name in ("tenths", "rank", "power", "copies", "hunch_under")),
    ("bots", "i8", MOST_PLAYERS),
    *((name, "i8", FIRST_STYLE + MOST_STYLES) for name in Thresholds._fields),  # for each bot
    ("start", "i8", len(START) + 1),
    *((name, "i4", MOST_CARDS) for name in ("places", "first_places", "first_flags")),
    *((name, "i1", MOST_CARDS) for name in ("deck", "first_discards")),
    # What `sizing_up.py` works out.
    *((name, "i8") for name in ("unseen_count", "unseen_mean", "leader", "runner_up")),
    *((name, "i8", KINDS) for name in ("unseen", "my_ranks", "their_ranks", "spied_ranks")),
    *((name, "i8", MOST_PLAYERS) for name in ("sums", "unknown")),
    *orders.FIELDS,
    *network.fields(view_rows=260, move_rows=96),
]


def move_of(verb: int, place: int, other: int) -> int:
    return (other << PLACE_BITS | place) << 4 | verb
