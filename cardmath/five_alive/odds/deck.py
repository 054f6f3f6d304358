"""5 Alive's cards as a `Deck`, for questions of your own."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from cardmath.chance import Deck
from cardmath.five_alive.rules.cards import NUMBERS, one_card, read_cards
from cardmath.five_alive.rules.options import Rules
from cardmath.play.game import checked_rules


class FiveAliveDeck(Deck):
    """Understands typed cards, and totals cards by their numbers. A wild adds 0."""

    def _read(self, cards: Any) -> Mapping[Any, int]:
        if isinstance(cards, Deck | Mapping):
            return {one_card(name): copies for name, copies in super()._read(cards).items()}
        return Counter(card for card in read_cards(cards) if card)

    def _named(self, name: Any) -> list[Any]:
        card = one_card(name)
        return [card] if card in self.counts else []

    def _worth(self, card: Any) -> int:
        return NUMBERS.get(card, 0)


def deck(rules: Rules | None = None) -> Deck:
    """The game's 77 cards, or those that `rules` give."""
    return FiveAliveDeck(checked_rules(rules, Rules).deck)
