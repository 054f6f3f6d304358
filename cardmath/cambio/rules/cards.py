"""The cards, what they are worth, and how people type them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardmath.errors import TooManyCardsError, UnknownCardError
from cardmath.language import quoted, say
from cardmath.play.typed_cards import scan

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS, RED, BLACK = "SHDC", "HD", "SC"

# Cards of one kind differ only in suit, which never matters.
VALUES = {
    "joker": -1,
    "red K": 0,
    "A": 1,
    **{str(number): number for number in range(2, 11)},
    "J": 11,
    "Q": 12,
    "black K": 13,
}
KINDS = tuple(VALUES)


class Card(str):
    """A card is its notation, so `card == "10H"`. Cards sort by their usual `value`."""

    rank: str
    suit: str | None
    kind: str
    value: int
    number: int | None  # its place in a straight, from 1 for an ace to 13 for a king

    def __new__(cls, text: str) -> "Card":
        return _BY_NAME[text] if text in _BY_NAME else one_card(text)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return _order(self) < _order(other)

    def __le__(self, other: str) -> bool:
        return _order(self) <= _order(other)

    def __gt__(self, other: str) -> bool:
        return _order(self) > _order(other)

    def __ge__(self, other: str) -> bool:
        return _order(self) >= _order(other)


def _order(card: object) -> tuple[int, str]:
    if not isinstance(card, str):
        raise UnknownCardError(say("cambio.card.compare", value=quoted(card)))
    return (card if isinstance(card, Card) else Card(card)).value, str(card)


def _make(rank: str, suit: str | None) -> Card:
    card = str.__new__(Card, rank + (suit or ""))
    kind = rank if rank != "K" else "red K" if suit in tuple(RED) else "black K"
    number = RANKS.index(rank) + 1 if suit else None
    vars(card).update(rank=rank, suit=suit, kind=kind, value=VALUES[kind], number=number)
    return card


JOKER = _make("joker", None)
# This order is where every shuffle starts, so it is part of the save format.
ONE_DECK = (*(_make(rank, suit) for rank in RANKS for suit in SUITS), JOKER, JOKER)
EXAMPLES = tuple(next(card for card in ONE_DECK if card.kind == kind) for kind in KINDS)
_BY_NAME = {str(card): card for card in ONE_DECK}


def shown_name(card: Card) -> str:
    """As a player reads it: 10♥. The last mark keeps the suit from turning into an emoji."""
    if card.suit is None:
        return say("play.cambio.joker")
    return card.rank + {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}[card.suit] + "\ufe0e"


class Typed(NamedTuple):
    """A card as it was typed: `3` leaves the suit open."""

    name: str
    options: tuple[Card, ...]

    @property
    def is_any_king(self) -> bool:
        return len({card.kind for card in self.options}) > 1


_RANK_WORDS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "t": "10"}
_RANK_WORDS |= {"אס": "A", "נסיך": "J", "מלכה": "Q", "מלך": "K"}
_SUIT_WORDS = {"♠": "S", "♤": "S", "♥": "H", "♡": "H", "❤": "H", "♦": "D", "♢": "D", "♣": "C"}
_SUIT_WORDS |= {"♧": "C", "red": RED, "r": RED, "אדום": RED, "black": BLACK, "b": BLACK}
_SUIT_WORDS |= {"שחור": BLACK}
_RANK = "ace|jack|queen|king|אס|נסיך|מלכה|מלך|10|[2-9ajqkt]"
_SYMBOL = "[♠♤♥♡❤♦♢♣♧]"
_END = r"(?![^\s?])"
_CARD = re.compile(
    rf"""(?P<unknown>\?)
    | (?P<joker>jokers?|jkr?|🃏|ג['׳’]?וקר){_END}
    | (?P<colour_first>red|black)[ _-]?(?:king|k){_END}
    | (?:king|k)[_-]?(?P<colour_last>red|black|r|b){_END}
    | מלך\ (?P<colour_hebrew>אדום|שחור){_END}
    | (?P<rank>{_RANK})
      (?:(?P<symbol>{_SYMBOL})|\ (?P<apart>{_SYMBOL}){_END}|(?P<letter>[shdc])?{_END})
    | (?P<symbol_first>{_SYMBOL})(?P<rank_last>{_RANK})(?:{_END}|(?={_SYMBOL}))""",
    re.VERBOSE,
)


def _typed(found: re.Match[str]) -> Typed | None:
    if found["unknown"]:
        return None
    if found["joker"]:
        return Typed("joker", (JOKER,))
    colour = found["colour_first"] or found["colour_last"] or found["colour_hebrew"]
    word = "k" if colour else found["rank"] or found["rank_last"]
    mark = colour or found["symbol"] or found["apart"] or found["letter"] or found["symbol_first"]
    rank = _RANK_WORDS.get(word, word.upper())
    suits = _SUIT_WORDS.get(mark, mark.upper()) if mark else SUITS
    options = tuple(_BY_NAME[rank + suit] for suit in suits)
    return Typed(
        str(options[0]) if len(suits) == 1 else options[0].kind if colour else rank, options
    )


def read_cards(cards: object) -> list[Typed | None]:
    """What was typed, with None for each `?`."""
    return list(scan(cards, _CARD, _typed, "cambio.card.hint"))


def one_typed(text: object) -> Typed:
    match read_cards(text):
        case [Typed() as typed]:
            return typed
    raise UnknownCardError(say("card.just_one", value=quoted(text)))


def one_card(text: object) -> Card:
    typed = one_typed(text)
    if len(typed.options) > 1:
        raise UnknownCardError(say("cambio.card.needs_suit", card=quoted(text)))
    return typed.options[0]


def take_out(piles: Sequence[object], decks: int) -> tuple[list[list[Card | None]], list[Card]]:
    """Find typed piles of cards in the deck. Gives the piles, and the cards that are left."""
    wanted = [read_cards(pile) for pile in piles]
    left = Counter(ONE_DECK * decks)
    found: list[list[Card | None]] = [[None] * len(pile) for pile in wanted]
    named = [(t, i, j) for i, pile in enumerate(wanted) for j, t in enumerate(pile) if t]
    # Cards with a suit go first, so that a bare 3 never uses up a 3H that was asked for.
    for typed, pile, index in sorted(named, key=lambda entry: len(entry[0].options)):
        if typed.is_any_king:
            raise UnknownCardError(say("cambio.card.king_colour"))
        card = next((card for card in typed.options if left[card]), None)
        if card is None:
            asked = sum(set(other.options) <= set(typed.options) for other, _, _ in named)
            there = decks * sum(map(ONE_DECK.count, typed.options))
            raise TooManyCardsError(say("card.copies", card=typed.name, asked=asked, there=there))
        left[card] -= 1
        found[pile][index] = card
    asked = sum(map(len, wanted))
    if asked > decks * len(ONE_DECK):
        raise TooManyCardsError(say("draw.too_many", asked=asked, there=decks * len(ONE_DECK)))
    return found, list(left.elements())
