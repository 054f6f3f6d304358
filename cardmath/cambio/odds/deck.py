"""Cambio's cards as a `Deck`, for questions of your own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from cardmath.arguments import whole
from cardmath.cambio.rules.cards import ONE_DECK, Card, one_typed, read_cards
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.chance import Deck
from cardmath.errors import UnknownCardError
from cardmath.language import say
from cardmath.play.game import checked_rules


class CambioDeck(Deck):
    """Understands typed cards ("7" is any seven), and totals cards by their worth."""

    def __init__(self, cards: Mapping[Card, int] | Iterable[Card], rules: Rules) -> None:
        super().__init__(cards)
        self._rules = rules

    def __add__(self, other: Any) -> "CambioDeck":
        return super().__add__({Card(name): n for name, n in self._read(other).items()})

    def _read(self, cards: Any) -> Mapping[Any, int]:
        if isinstance(cards, Deck | Mapping):
            return super()._read(cards)
        typed = [each for each in read_cards(cards) if each]
        if any(each.is_any_king for each in typed):
            raise UnknownCardError(say("cambio.card.king_colour"))
        return Counter(each.name for each in sorted(typed, key=lambda each: len(each.options)))

    def _named(self, name: Any) -> list[Any]:
        return [card for card in one_typed(name).options if card in self.counts]

    def _worth(self, card: Any) -> int:
        return self._rules.value(card)


def deck(rules: Rules | None = None, players: int = 2) -> Deck:
    """The game's cards: 52 and two jokers, twice over for seven players or more."""
    rules = checked_rules(rules, Rules)
    return CambioDeck(ONE_DECK * rules.decks_for(whole("players", players, 2, MOST_PLAYERS)), rules)
