"""The plain facts of a draw, which measures read and counting works from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardmath.arguments import whole
from cardmath.chance import nouns
from cardmath.chance.values import Card, Count

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Ints


@dataclass(frozen=True)
class DrawSpec:
    """`copies[i]` of `cards[i]` are dealt into numbered columns, and each hand is some columns."""

    cards: Sequence[Card]
    copies: Sequence[Any]  # whole numbers, or sympy expressions
    hands: Sequence[range]
    ordered: bool
    replace: bool
    # How the deck understands its cards: a game's deck knows that "7" is any seven.
    matching: Callable[[Iterable[object]], set[Card]]
    worth: Callable[[Card], object]
    copies_in: Callable[[tuple[Card, ...], object], int]
    own_noun: nouns.Noun | None = None
    is_spinner: bool = False  # then `copies` are only in proportion to the chances
    in_decimals: bool = False  # whether steps write a chance as 0.3 or as 3/10
    # Gives so many card indexes, where a card is itself the outcome of something that is dealt.
    dealer: Callable[[int, "Generator"], "Ints"] | None = None

    @property
    def is_symbolic(self) -> bool:
        return not set(map(type, self.copies)) <= {int}

    @property
    def noun(self) -> nouns.Noun:
        """What one of the drawn things is called."""
        return self.own_noun or (nouns.DRAW if self.replace else nouns.CARD)

    @property
    def whole_deck(self) -> nouns.Phrase:
        """Such as "8 balls". A die has no cards and no balls, so it has "6 options"."""
        noun = nouns.OPTION if self.replace else self.noun
        return nouns.Phrase(lambda: noun.counted(self.deck_size))

    @property
    def telling(self) -> nouns.Telling:
        return nouns.Telling(self.noun, self.size)

    @property
    def size(self) -> int:
        return self.hands[-1].stop

    @cached_property
    def deck_size(self) -> Count:
        return sum(self.copies)

    def columns(self, hand: int | None) -> range:
        if hand is None:
            return range(self.size)
        return self.hands[whole("hand", hand, 0, len(self.hands) - 1)]
