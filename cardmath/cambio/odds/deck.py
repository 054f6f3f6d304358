"""Cambio's cards as a `Deck`, for questions of your own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from cardmath.arguments import whole
from cardmath.cambio.rules.cards import ONE_DECK, Card, one_typed, read_cards
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.chance import Deck
from cardmath.chance.hand import LooselyEqual
from cardmath.errors import UnknownCardError
from cardmath.language import say
from cardmath.play.game import checked_rules


class DeckCard(Card, LooselyEqual):
    """A card as a user's function gets it, which also equals its other names, such as "7".

    The game keeps to plain cards, which compare faster.
    """

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return str.__eq__(self, other)
        return self in _cards_named(other) if isinstance(other, str | int) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce__(self) -> tuple[object, ...]:
        return _in_a_deck, (str(self),)


@cache
def _in_a_deck(name: str) -> DeckCard:
    card = str.__new__(DeckCard, name)
    vars(card).update(vars(Card(name)))
    return card


@lru_cache(maxsize=1_000, typed=True)
def _cards_named(name: str | int) -> frozenset[DeckCard]:
    try:
        return frozenset(_in_a_deck(str(card)) for card in one_typed(name).options)
    except UnknownCardError:
        return frozenset()


class CambioDeck(Deck):
    """Understands typed cards ("7" is any seven), and totals cards by their worth."""

    def __init__(self, cards: Mapping[Card, int] | Iterable[Card], rules: Rules) -> None:
        super().__init__({_in_a_deck(str(card)): n for card, n in Counter(cards).items()})
        self._rules = rules

    def __add__(self, other: object) -> "CambioDeck":
        added: Counter[Card] = Counter()
        for name, copies in self._read(other).items():
            added[_in_a_deck(str(Card(name)))] += copies
        return super().__add__(added)

    def _read(self, cards: object) -> Mapping[Any, int]:
        if isinstance(cards, Deck | Mapping):
            return super()._read(cards)
        typed = [each for each in read_cards(cards) if each]
        if any(each.is_any_king for each in typed):
            raise UnknownCardError(say("cambio.card.king_colour"))
        return Counter(each.name for each in sorted(typed, key=lambda each: len(each.options)))

    def _named(self, name: object) -> list[Any]:
        return [card for card in one_typed(name).options if card in self.counts]

    def _copies_in(self, cards: tuple[object, ...], name: object) -> int:
        if isinstance(name, str | int):
            return sum(map(_cards_named(name).__contains__, cards))
        return super()._copies_in(cards, name)

    def _worth(self, card: Card) -> int:
        return self._rules.value(card)


def deck(rules: Rules | None = None, players: int = 2) -> Deck:
    """The game's cards: 52 and two jokers, twice over for seven players or more."""
    rules = checked_rules(rules, Rules)
    return CambioDeck(ONE_DECK * rules.decks_for(whole("players", players, 2, MOST_PLAYERS)), rules)
