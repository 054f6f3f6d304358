"""The phases, events and endings of a game of Cambio."""

from enum import StrEnum
from typing import NamedTuple

from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import Card


class Phase(StrEnum):
    TURN = "turn"  # call, or draw
    DRAWN = "drawn"  # discard the drawn card, or swap it in
    TAKEN = "taken"  # the card came from the discards, so it must be swapped in
    POWER = "power"
    RACE = "race"  # the chance to stick
    GIFT = "gift"
    OVER = "over"


class Ending(StrEnum):
    CALL = "call"
    LAST_CARD_GIVEN = "last_card_given"
    TURN_LIMIT = "turn_limit"


class Kind(StrEnum):
    DEAL = "deal"  # `places` are filled, and `cards` are any staged discards
    PEEK = "peek"  # the first look at a near card
    DRAW = "draw"
    TAKE = "take"
    DISCARD = "discard"
    SWAP = "swap"  # `card` is the one replaced
    LOOK = "look"
    TRADE = "trade"
    END_POWER = "end_power"
    STICK = "stick"
    WRONG_STICK = "wrong_stick"
    NO_STICK = "no_stick"
    GIVE = "give"  # from the first place to the second
    PENALTY = "penalty"
    REFILL = "refill"  # a new card for a player who stuck their last
    FOUL = "foul"
    RESHUFFLE = "reshuffle"  # `cards` are the new stock, sorted
    CALL = "call"
    TURN_OVER = "turn_over"  # `cards` lie at `places`


class Slot(NamedTuple):
    """A face-down card. Everyone knows who has seen it, and whether it was swapped in."""

    seat: int
    slot: int
    card: Card | None
    seen_by: int  # one bit for each seat
    was_kept: bool

    @property
    def place(self) -> Place:
        return Place(self.seat, self.slot)

    def is_seen_by(self, seat: int) -> bool:
        return bool(self.seen_by >> seat & 1)


class Start(NamedTuple):
    """A position that was typed in, as one seat knows it. It stands for all that came before."""

    slots: tuple[Slot, ...]
    discards: tuple[Card, ...]
    has_top: bool  # the discards may be listed without saying which is on top
    drawn: Card | None
    phase: Phase
    turn: int
    to_act: int
    turns: int  # how many each player has had
    looked: tuple[Place, ...]
    racing: frozenset[int]
    gift_to: Place | None
    caller: int | None
    knows_kept: bool  # whether `was_kept` can be trusted to be False

    def as_event(self) -> "Event":
        places = tuple(slot.place for slot in self.slots)
        return Event(Kind.DEAL, self.turn, places, None, self.discards, self)


class Event(NamedTuple):
    """One thing that happened. `card` is None for a seat that did not see it."""

    kind: Kind
    seat: int
    places: tuple[Place, ...] = ()
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    start: Start | None = None  # of a deal that was typed in
