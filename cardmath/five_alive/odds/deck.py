"""5 Alive's cards as a `Deck`, for questions of your own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from cardmath.chance import Deck
from cardmath.chance.hand import LooselyEqual
from cardmath.errors import UnknownCardError
from cardmath.five_alive.rules.cards import NUMBERS, Card, one_card, read_cards
from cardmath.five_alive.rules.options import Rules
from cardmath.play.game import checked_rules


class DeckCard(str, LooselyEqual):
    """A card as a user's function gets it, which also equals its other names, such as 0 for "0".

    The game keeps to plain cards, which compare faster.
    """

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card | DeckCard):
            return str.__eq__(self, other)
        return str(self) == _card_named(other) if isinstance(other, str | int) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __getattr__(self, name: str) -> object:
        """`number`, `is_wild` and the rest are the plain card's."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(_card_named(str(self)), name)


@lru_cache(maxsize=1_000, typed=True)
def _card_named(name: str | int) -> Card | None:
    try:
        return one_card(name)
    except UnknownCardError:
        return None


_IN_A_DECK = {str(card): DeckCard(card) for card in Card}


class FiveAliveDeck(Deck):
    """Understands typed cards, and totals cards by their numbers. A wild adds 0."""

    def __init__(self, cards: Mapping[Card, int] | Iterable[Card]) -> None:
        super().__init__({_IN_A_DECK[card]: n for card, n in Counter(cards).items()})

    def _read(self, cards: object) -> Mapping[Any, int]:
        if isinstance(cards, Deck | Mapping):
            return {_IN_A_DECK[one_card(name)]: n for name, n in super()._read(cards).items()}
        return Counter(_IN_A_DECK[card] for card in read_cards(cards) if card)

    def _named(self, name: object) -> list[Any]:
        card = _IN_A_DECK[one_card(name)]
        return [card] if card in self.counts else []

    def _worth(self, card: Card) -> int:
        return NUMBERS.get(card, 0)


def deck(rules: Rules | None = None) -> Deck:
    """The game's 77 cards, or those that `rules` give."""
    return FiveAliveDeck(checked_rules(rules, Rules).deck)
