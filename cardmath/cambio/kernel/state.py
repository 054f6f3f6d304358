"""The kernel's state.

A place is `seat * SLOTS + slot`. What lies there is EMPTY, or a kind of card with the bits KEPT
and SEEN, and above them a hunch (see `hunches.py`). A move is a verb and two places.
"""

from typing import Annotated

from cardmath.cambio.rules.actions import Verb
from cardmath.cambio.rules.cards import VALUES
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import MOST_DECKS, MOST_PLAYERS, Power
from cardmath.play.kernels.fields import Row, fields_of
from cardmath.play.kernels.network import NARROW, NETWORKS, WIDE, Network, Singles
from cardmath.play.kernels.orders import Playout
from cardmath.play.kernels.streams import FIRST_STYLE, MOST_STYLES, Streams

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

BySeat = Annotated[Row, "i8", MOST_PLAYERS]
ByKind = Annotated[Row, "i8", KINDS]
ByBot = Annotated[Row, "i8", FIRST_STYLE + MOST_STYLES]
ByCard = Annotated[Row, "i4", MOST_CARDS]
Pile = Annotated[Row, "i1", MOST_CARDS]


class InPlay:
    """All that changes as a game is played. It comes first, so that the teaching can copy it."""

    streams: Streams
    phase: int
    turn: int
    turns: int
    caller: int
    drawn: int
    gift: int  # the place that waits for a card
    look_1: int
    look_2: int
    racing: int  # how many seats of `race` have yet to answer
    giver: int
    stock_size: int
    discard_size: int
    round: int
    low_guess: int
    sorted_guess: int
    match_seen: int  # the SEEN bits of the cards that match the discard
    winners: int  # one bit for each seat
    sizes: BySeat
    widths: BySeat  # how many slots each seat has used
    race: BySeat
    stock: Pile
    discards: Pile
    table: Annotated[Row, "i4", MOST_PLAYERS * SLOTS]


class State(InPlay, Playout):
    deck_size: int
    any_card: int
    kept_card: int
    last_round: int
    draw_from_discard: int
    caller_loses_ties: int
    penalty_lead: int
    hunch_if_kept: int
    tenths: ByKind
    rank: ByKind
    power: ByKind
    copies: ByKind
    hunch_under: ByKind
    bots: BySeat
    deck: Pile
    places: ByCard
    # Each bot's `Thresholds`.
    worth_knowing: ByBot
    worth_a_power: ByBot
    worth_a_trade: ByBot
    worth_taking: ByBot
    call_lead: ByBot
    doubt_per_own_card: ByBot
    doubt_per_opponent: ByBot
    patience: ByBot
    trusts: ByBot
    calls_at: ByBot
    sticks_weight: ByBot
    pair_weight: ByBot
    trade_weight: ByBot
    wavers: ByBot
    slip: ByBot
    misses: ByBot
    # What every playout starts from.
    start: Annotated[Row, "i8", len(START) + 1]
    laid: int
    first_places: ByCard
    first_flags: ByCard
    first_discards: Pile
    # What `sizing_up.py` works out.
    unseen_count: int
    unseen_mean: int
    leader: int
    runner_up: int
    unseen: ByKind
    my_ranks: ByKind
    their_ranks: ByKind
    spied_ranks: ByKind
    sums: BySeat
    unknown: BySeat
    view_weights: Annotated[Singles, "f4", (NETWORKS, 260, WIDE)]
    move_weights: Annotated[Singles, "f4", (NETWORKS, 96, NARROW)]


FIELDS = fields_of(InPlay, Playout, Network, State)


def move_of(verb: int, place: int, other: int) -> int:
    return (other << PLACE_BITS | place) << 4 | verb
