"""The kernel's state. A card is its place in `CARDS`, and a set of kinds has one bit for each."""

from typing import Annotated

from cardmath.five_alive.habits import MOMENTS
from cardmath.five_alive.rules.cards import CARDS, ORDER, Card
from cardmath.five_alive.rules.options import MOST_CARDS, MOST_PLAYERS
from cardmath.play.kernels.fields import FloatRow, Row, fields_of
from cardmath.play.kernels.network import NARROW, NETWORKS, WIDE, Network, Singles
from cardmath.play.kernels.orders import Playout
from cardmath.play.kernels.streams import MOST_STYLES, Streams

KINDS = BUST = len(CARDS)
ZERO, SEVEN, DRAW_ONE, DRAW_TWO = (ORDER[Card(name)] for name in ("0", "7", "+1", "+2"))
REVERSE, SKIP, REDEAL, BOMB = (ORDER[Card(name)] for name in ("reverse", "skip", "redeal", "bomb"))
SET_LIMIT, SET_TEN = ORDER[Card.SET_LIMIT], ORDER[Card.SET_TEN]
WILDS = sum(1 << ORDER[card] for card in CARDS if card.is_wild)
HUNCHES = ("bust_under", "wild_under", "last_number", "outlasted")  # see `hunches.py`

BySeat = Annotated[Row, "i8", MOST_PLAYERS]
ByKind = Annotated[Row, "i2", KINDS]
Pile = Annotated[Row, "i1", MOST_CARDS]


class InPlay:
    """All that changes as a game is played. It comes first, so that the teaching can copy it."""

    streams: Streams
    turn: int
    step: int  # 1 for clockwise, and -1 for the other way
    total: int
    round: int
    turns: int
    alive: int
    stock_size: int
    winners: int  # one bit for each seat
    bots: BySeat
    lives: BySeat
    sizes: BySeat
    kinds: BySeat
    bust_under: BySeat
    wild_under: BySeat
    last_number: BySeat
    outlasted: BySeat
    held: Annotated[Row, "i2", MOST_PLAYERS * KINDS]
    discards: ByKind
    stock: Pile


class State(InPlay, Playout):
    first_lives: int
    hand_size: int
    limit: int
    box_size: int
    heap: Pile  # the cards of a redeal
    box: Pile  # the whole deck, in order
    copies: Annotated[Row, "i8", KINDS]
    # `steady`'s order of moves, and the best place in it for each set of numbers and of wilds.
    preference: Annotated[Row, "i1", BUST + 1]
    best_number: Annotated[Row, "i1", 256]
    best_wild: Annotated[Row, "i1", 2048]
    eagerness: Annotated[FloatRow, "f8", MOST_STYLES * len(MOMENTS) * KINDS]
    slips: Annotated[Row, "i8", MOST_STYLES]  # in millionths
    # What every playout starts from.
    first_step: int
    first_total: int
    first_round: int
    first_turns: int
    first_stock_size: int
    first_lives_left: BySeat
    first_bust_under: BySeat
    first_wild_under: BySeat
    first_last_number: BySeat
    first_outlasted: BySeat
    first_discards: ByKind
    # What `facts.py` works out.
    numbers: int
    lowest: int
    next_lowest: int
    leader: int
    unseen_count: int
    unseen: Annotated[Row, "i8", KINDS]
    view_weights: Annotated[Singles, "f4", (NETWORKS, 288, WIDE)]
    move_weights: Annotated[Singles, "f4", (NETWORKS, 144, NARROW)]


FIELDS = fields_of(InPlay, Playout, Network, State)
