"""Cambio's cards, as the lessons count, name and draw them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from cardmath import cambio
from cardmath.cambio.rules.cards import ONE_DECK, Card, shown_name
from cardmath.language import listed
from cardmath.present.markup import Html
from cardmath.present.svg.shapes import grid

WORTHS = Counter(card.value for card in sorted(ONE_DECK))
PLAIN_CARDS = [card for card in ONE_DECK if card.suit]
OPPONENT = "? ? ? ?"


def names(cards: Iterable[Card]) -> str:
    return listed(map(shown_name, cards))


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def some_cards(dice: Random, fewest: int, most: int) -> list[Card]:
    return dice.sample(PLAIN_CARDS, dice.randint(fewest, most))


def worths_left(seen: Iterable[Card]) -> Counter[int]:
    return WORTHS - Counter(card.value for card in seen)


def copies(test: Callable[[int], bool], worths: Counter[int] = WORTHS) -> int:
    return sum(count for worth, count in worths.items() if test(worth))


def having_seen(seen: Sequence[Card], top: Card | None = None) -> cambio.Position:
    """A position in which I hold one unseen card, and know only these."""
    return cambio.Position(hand="?", opponents=["?"], seen=list(seen), top=top)


def deck_picture(look: Callable[[int], str], label: str) -> Html:
    """The whole deck, a column for each worth. `look` gets a card's place in `ONE_DECK`."""
    columns = [
        [
            (shown_name(card) if card.suit else "★", look(place))
            for place, card in enumerate(ONE_DECK)
            if card.value == worth
        ]
        for worth in WORTHS
    ]
    return grid(columns, label)
