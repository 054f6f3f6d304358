"""The words that a game of 5 Alive is told in: its events and its endings."""

from enum import StrEnum
from typing import NamedTuple

from cardmath.five_alive.rules.cards import Card


class Ending(StrEnum):
    LAST_ALIVE = "last_alive"
    ROUND_LIMIT = "round_limit"


class Kind(StrEnum):
    DEAL = "deal"  # a round starts: `cards` are mine, `sizes` everyone's, and `seat` plays first
    DISCARDS = "discards"  # `cards` were staged face up
    PLAY = "play"  # `card` was played on `total`, when the hands had these `sizes`
    BUST = "bust"  # nothing could be played on `total`, which costs a life
    DRAW = "draw"
    RESHUFFLE = "reshuffle"  # `cards` are the new stock, sorted
    REDEAL = "redeal"  # `cards` are now mine, and `sizes` everyone's
    PAY_BOMB = "pay_bomb"
    HIT_BY_BOMB = "hit_by_bomb"  # which costs a life
    GO_OUT = "go_out"
    CAUGHT = "caught"  # with cards when another went out, which costs a life
    NO_LIVES = "no_lives"


class Event(NamedTuple):
    """One thing that happened. `card` is None for a seat that did not see it."""

    kind: Kind
    seat: int
    card: Card | None = None
    total: int = 0
    cards: tuple[Card, ...] = ()
    sizes: tuple[int, ...] = ()
