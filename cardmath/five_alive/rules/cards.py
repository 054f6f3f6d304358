"""The cards, how many the box has of each, and how people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from cardmath.errors import TooManyCardsError, UnknownCardError
from cardmath.language import quoted, say
from cardmath.play.typed_cards import scan


class Card(StrEnum):
    """A card is its notation, so `card == "skip"`. This order is part of the save format."""

    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    DRAW_ONE = "+1"
    DRAW_TWO = "+2"
    PASS = "pass"
    REVERSE = "reverse"
    SKIP = "skip"
    SET_LIMIT = "=21"
    SET_TEN = "=10"
    SET_ZERO = "=0"
    REDEAL = "redeal"
    BOMB = "bomb"

    @property
    def number(self) -> int | None:
        """What the card adds to the total, or None for a wild."""
        return NUMBERS.get(self)

    @property
    def is_wild(self) -> bool:
        return self not in NUMBERS

    def spoken_name(self) -> str:
        """What players call it, in the language of the moment."""
        return say(f"five_alive.wild.{self.name.lower()}") if self.is_wild else self.value

    def __repr__(self) -> str:
        return repr(self.value)


CARDS = tuple(Card)
ORDER = {card: index for index, card in enumerate(CARDS)}
NUMBERS = {card: int(card) for card in CARDS if card.isdigit()}
DRAWS = {Card.DRAW_ONE: 1, Card.DRAW_TWO: 2}
BOX = dict(zip(CARDS, (8, 8, 8, 8, 8, 4, 2, 1, 2, 2, 4, 6, 4, 5, 2, 3, 1, 1), strict=True))


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=ORDER.__getitem__)


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """With one copy of `card` fewer."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


# Right-to-left text puts the sign last, as in "2+".
_NAMES = {str(card): card for card in CARDS}
_NAMES |= {card[1:] + card[0]: card for card in CARDS if card[0] in "+="}
_NAMES |= {f"{card[0]} {card[1:]}": card for card in CARDS if card[0] in "+="}
_NAMES |= {
    "פלוס 1": Card.DRAW_ONE,
    "פלוס 2": Card.DRAW_TWO,
    "דלג עלי": Card.PASS,
    "שנה כיוון": Card.REVERSE,
    "דלג על המשתתף הבא": Card.SKIP,
    "שווה 21": Card.SET_LIMIT,
    "שווה 10": Card.SET_TEN,
    "שווה 0": Card.SET_ZERO,
    "חלק מחדש": Card.REDEAL,
    "re-deal": Card.REDEAL,
    "פצצה": Card.BOMB,
    "💣": Card.BOMB,
}
_CARD = re.compile(rf"\?|(?:{'|'.join(map(re.escape, _NAMES))})(?![^\s?])")


def read_cards(cards: object) -> list[Card | None]:
    """What was typed, with None for each `?`."""
    return list(scan(cards, _CARD, lambda found: _NAMES.get(found[0]), "five_alive.card.hint"))


def one_card(text: object) -> Card:
    match read_cards(text):
        case [Card() as card]:
            return card
    raise UnknownCardError(say("card.just_one", value=quoted(text)))


def take_out(
    piles: Sequence[object], deck: Mapping[Card, int]
) -> tuple[list[list[Card | None]], list[Card]]:
    """Find typed piles of cards in the deck. Gives the piles, and the cards that are left."""
    found = [read_cards(pile) for pile in piles]
    wanted = Counter(card for pile in found for card in pile if card)
    for card, asked in wanted.items():
        if asked > deck[card]:
            raise TooManyCardsError(say("card.copies", card=card, asked=asked, there=deck[card]))
    asked, there = sum(map(len, found)), sum(deck.values())
    if asked > there:
        raise TooManyCardsError(say("draw.too_many", asked=asked, there=there))
    return found, list((Counter(deck) - wanted).elements())
