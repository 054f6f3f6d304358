"""The options of a game of Cambio, and which card has which power."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from cardmath.arguments import switch, whole
from cardmath.cambio.rules.cards import ONE_DECK, VALUES, Card, one_typed
from cardmath.errors import SettingError
from cardmath.language import quoted, say
from cardmath.play.frozen import FrozenCounts

MOST_PLAYERS = 12
MOST_DECKS = 8
HAND_SIZE = 4
SEEN_AT_DEAL = (0, 1)
MOST_TURNS = 1_000
LARGEST_VALUE = 100
LARGEST_PENALTY = 10


class Power(Enum):
    LOOK_OWN = "look_own"
    LOOK_OTHER = "look_other"
    BLIND_TRADE = "blind_trade"
    SMART_TRADE = "smart_trade"


POWERS = {
    "7": Power.LOOK_OWN,
    "8": Power.LOOK_OWN,
    "9": Power.LOOK_OTHER,
    "10": Power.LOOK_OTHER,
    "J": Power.BLIND_TRADE,
    "Q": Power.BLIND_TRADE,
    "K": Power.SMART_TRADE,
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """House rules, all off by default.

    `values` changes some or all of the worths, as in `{"joker": 0, "red K": -1}`.
    `decks` defaults to one for up to six players, and two for more.
    `failed_call_penalty` is how many wins a caller who does not win loses from their score.
    """

    last_round: bool = False
    draw_from_discard: bool = False
    black_king_only: bool = False
    caller_loses_ties: bool = False
    values: Mapping[str, int] = FrozenCounts(VALUES)
    decks: int | None = None
    failed_call_penalty: int = 0

    def __post_init__(self) -> None:
        for name in ("last_round", "draw_from_discard", "black_king_only", "caller_loses_ties"):
            switch(name, getattr(self, name))
        object.__setattr__(self, "values", FrozenCounts(VALUES | _by_kind(self.values)))
        penalty = whole("failed_call_penalty", self.failed_call_penalty, 0, LARGEST_PENALTY)
        object.__setattr__(self, "failed_call_penalty", penalty)
        if self.decks is not None:
            object.__setattr__(self, "decks", whole("decks", self.decks, 1, MOST_DECKS))

    def value(self, card: Card) -> int:
        return self.values[card.kind]

    def power(self, card: Card) -> Power | None:
        """The power of a card that is discarded straight from the stock."""
        if self.black_king_only and card.kind == "red K":
            return None
        return POWERS.get(card.rank)

    def decks_for(self, players: int) -> int:
        return self.decks or (1 if players <= 6 else 2)


def _by_kind(values: object) -> dict[str, int]:
    if values is None:
        return {}
    if not isinstance(values, Mapping):
        raise SettingError(say("cambio.values.mapping", value=quoted(values)))
    worths: dict[Card, int] = {}
    # A narrow name such as "red K" overrules a wide one such as "K".
    named = sorted(((one_typed(k), k) for k in values), key=lambda pair: -len(pair[0].options))
    for typed, name in named:
        worth = whole(typed.name, values[name], -LARGEST_VALUE, LARGEST_VALUE)
        worths.update(dict.fromkeys(typed.options, worth))
    for card, worth in worths.items():
        if any(worths.get(other) != worth for other in ONE_DECK if other.kind == card.kind):
            raise SettingError(say("cambio.values.by_suit", card=card, kind=card.kind))
    return {card.kind: worth for card, worth in worths.items()}
