"""The events and endings of a game of 5 Alive."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.options import Rules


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


class Start(NamedTuple):
    """How things stood at the first deal. A typed position adds what is recalled of the round."""

    lives: tuple[int, ...]
    clockwise: bool
    turns: int = 0  # how many cards each player has played
    proofs: tuple["Event", ...] = ()  # the busts and unpaid bombs that still hold


class Event(NamedTuple):
    """One thing that happened. `card` is None for a seat that did not see it."""

    kind: Kind
    seat: int
    card: Card | None = None
    total: int = 0
    cards: tuple[Card, ...] = ()
    sizes: tuple[int, ...] = ()
    start: Start | None = None  # of the first deal

    def rules_out(self, card: Card, rules: Rules) -> bool:
        """Whether this is a bust or an unpaid bomb that proves the hand to lack that card."""
        if self.kind is Kind.BUST:
            return rules.can_play(card, self.total)
        return self.kind is Kind.HIT_BY_BOMB and card is Card.ZERO


def opening(
    start: Start,
    first: int,
    total: int,
    hand: Sequence[Card],
    sizes: Sequence[int],
    discards: Sequence[Card],
) -> tuple[Event, ...]:
    """The first events of a game, for the seat that holds `hand`."""
    deal = Event(Kind.DEAL, first, None, total, tuple(hand), tuple(sizes), start)
    return (deal, Event(Kind.DISCARDS, first, cards=tuple(discards))) if discards else (deal,)


def without_cards(event: Event) -> Event:
    """The event with none of the cards that only one seat saw."""
    is_private = event.kind in (Kind.DEAL, Kind.REDEAL, Kind.DRAW)
    return event._replace(card=None, cards=()) if is_private else event
