"""The options of a game of 5 Alive, and what a card does to the total and to the turn."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardmath.arguments import whole
from cardmath.chance import Deck
from cardmath.errors import SettingError, UnknownCardError
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import BOX, CARDS, NUMBERS, Card, one_card, read_cards
from cardmath.language import say
from cardmath.play.frozen import FrozenCounts

MOST_PLAYERS = 6
MOST_LIVES = 99
MOST_CARDS = 1_000
HIGHEST_LIMIT = 200
MOST_TURNS = 1_000
MOST_ROUNDS = 100
_HIGHEST = max(NUMBERS.values())
_SETS_TO = {Card.SET_TEN: 10, Card.SET_ZERO: 0, Card.REDEAL: 0, Card.BOMB: 0}
_TURNING = {Card.REVERSE, Card.SKIP}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """House rules. `deck` gives the copies of every card in it, as in `{"0": 8, "skip": 4}`."""

    deck: Mapping[Any, int] = FrozenCounts(BOX)
    lives: int = 5
    hand_size: int = 10
    limit: int = 21

    def __post_init__(self) -> None:
        deck = _counts(self.deck)
        size = sum(deck.values())
        if not 2 <= size <= MOST_CARDS:
            raise SettingError(say("five_alive.deck_size", size=size, most=MOST_CARDS))
        checked = {
            "deck": FrozenCounts(deck),
            "lives": whole("lives", self.lives, 1, MOST_LIVES),
            "hand_size": whole("hand_size", self.hand_size, 1, MOST_CARDS),
            "limit": whole("limit", self.limit, 10, HIGHEST_LIMIT),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def can_play(self, card: Card, total: int) -> bool:
        """A number may not take the total past the limit. A wild can always be played."""
        return card in _fitting(self.limit - total)

    def playable(self, hand: Iterable[Card], total: int) -> tuple[Card, ...]:
        """One of each kind of card in the hand that can be played."""
        kinds, room = dict.fromkeys(hand), self.limit - total
        return tuple(kinds if room >= _HIGHEST else filter(_fitting(room).__contains__, kinds))

    def total_after(self, card: Card, total: int) -> int:
        """A number adds to the total. A wild sets it, or leaves it as it is."""
        if card in NUMBERS:
            return total + NUMBERS[card]
        if card in _SETS_TO:
            return _SETS_TO[card]
        return self.limit if card is Card.SET_LIMIT else total


@cache
def _fitting(room: int) -> frozenset[Card]:
    return frozenset(card for card in CARDS if NUMBERS.get(card, 0) <= room)


def _counts(deck: object) -> dict[Card, int]:
    counts: Counter[Card | None] = Counter()
    deck = BOX if deck is None else deck.counts if isinstance(deck, Deck) else deck
    if isinstance(deck, Mapping):
        for name, copies in deck.items():
            counts[one_card(name)] += whole(str(name), copies, 0, MOST_CARDS)
    else:
        counts.update(read_cards(deck))
    if None in counts:
        raise UnknownCardError(say("card.seen_unknown"))
    return {card: counts[card] for card in CARDS}


def living_after(seat: int, lives: Sequence[int], clockwise: bool = True) -> list[int]:
    """The other living seats, in the order of play."""
    seats = [*range(seat + 1, len(lives)), *range(seat)]
    return [other for other in (seats if clockwise else reversed(seats)) if lives[other]]


def turn_after(move: Action, seat: int, lives: Sequence[int], clockwise: bool) -> tuple[int, bool]:
    """Who plays after `seat` has made `move`, and whether play then goes clockwise."""
    if move not in _TURNING and lives[neighbour := (seat + (1 if clockwise else -1)) % len(lives)]:
        return neighbour, clockwise  # the usual case, for speed
    others = living_after(seat, lives, clockwise)
    if move is Card.REVERSE and len(others) > 1:  # between two players it is only a pass
        return others[-1], not clockwise
    if move is Card.SKIP:
        return others[1] if len(others) > 1 else seat, clockwise
    return others[0], clockwise
