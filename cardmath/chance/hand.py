"""Cards drawn together. A hand equals what it plainly means, and refuses what is unclear.

Answering False would quietly give `ball == "red"` a chance of 0.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from numbers import Number
from typing import Any, NoReturn, Protocol

from cardmath.arguments import as_code
from cardmath.chance.values import Card
from cardmath.errors import SettingError
from cardmath.language import quoted, say


class LooselyEqual:
    """Equal to values that hash differently, so a set or a dict cannot be trusted to find it."""

    __slots__ = ()


def is_loose(value: object) -> bool:
    return isinstance(value, LooselyEqual) or (type(value) is tuple and any(map(is_loose, value)))


class Origin(Protocol):
    """The deck that a hand came from, which may know that "7" is any seven."""

    @property
    def cards(self) -> Sequence[Card]: ...

    @property
    def copies_in(self) -> Callable[[tuple[Card, ...], object], int]: ...


class AnyHand(LooselyEqual):
    """A hand, ordered or not. One that is *lent* to a user's function cannot be a dict's key."""

    __slots__ = ()
    _origin: Origin | None

    @property
    def _cards(self) -> tuple[Card, ...]:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._cards)

    def count(self, card: object) -> int:
        if type(card) in (str, int) and self._origin:  # the usual case, for speed
            return self._origin.copies_in(self._cards, card)
        if isinstance(card, AnyHand) and len(card) == 1:
            (card,) = card
        copies = self._copies_in(self._cards, card)
        if not copies and self._means_several(card):
            raise SettingError(say("hand.one_at_a_time", value=quoted(card)))
        return copies

    def __contains__(self, card: object) -> bool:
        return self.count(card) > 0

    def __eq__(self, other: object) -> bool:
        cards = self._cards
        if isinstance(other, AnyHand):
            if isinstance(self, tuple) and isinstance(other, tuple):
                return cards == other._cards
            return cards == other._cards or Counter(cards) == Counter(other._cards)
        if getattr(other, "ndim", 0):
            return NotImplemented  # numpy compares card by card
        if len(cards) == 1 and self._copies_in(cards, other):
            return True
        if isinstance(other, tuple | list):
            if len(cards) > 1 and not isinstance(self, tuple):
                raise SettingError(say("draw.no_order"))
            return len(cards) == len(other) and all(map(self._is, cards, other))
        if isinstance(other, set | frozenset) and len(cards) == len(other) <= 1:
            return all(map(self._is, cards, other))
        is_a_pile = isinstance(other, Collection) and not isinstance(other, str)
        if is_a_pile or (len(cards) > 1 and self._means_cards(other)):
            raise SettingError(say("hand.unclear", count=len(cards), value=quoted(other)))
        return False

    def __ne__(self, other: object) -> bool:
        is_equal = self.__eq__(other)
        return NotImplemented if is_equal is NotImplemented else not is_equal

    def _copies_in(self, cards: tuple[Card, ...], name: object) -> int:
        return self._origin.copies_in(cards, name) if self._origin else cards.count(name)

    def _is(self, card: object, name: object) -> bool:
        return bool(card == name) or self._copies_in((card,), name) > 0

    def _knows(self, name: object) -> bool:
        return self._copies_in(tuple(self._origin.cards) if self._origin else self._cards, name) > 0

    def _means_several(self, value: object) -> bool:
        """Whether this is a group of cards, or a test of one. A tuple may be a card itself."""
        if isinstance(value, AnyHand | list | set | range) or callable(value):
            return True
        return isinstance(value, tuple) and all(map(self._knows, value)) and not self._knows(value)

    def _means_cards(self, value: object) -> bool:
        """Whether this is a card, a total, or cards spelt out, as in "red, red" or "HT"."""
        if isinstance(value, str) and value.strip():
            spellings = ([value], value.replace(",", " ").split(), value)
            return any(all(map(self._knows, names)) for names in spellings)
        return (isinstance(value, Number) and not isinstance(value, bool)) or self._knows(value)


class Hand(AnyHand):
    """Cards in no order. Has `len`, `in`, `count` and iteration, which follows the deck's order.

    A hand of one card equals that card.
    """

    __slots__ = ("_cards", "_is_lent", "_origin")
    _cards: tuple[Card, ...]

    def __init__(
        self, cards: Iterable[Card], origin: Origin | None = None, is_lent: bool = False
    ) -> None:
        self._cards, self._origin, self._is_lent = tuple(cards), origin, is_lent

    def __getitem__(self, index: object) -> NoReturn:
        raise SettingError(say("draw.no_order"))

    def __hash__(self) -> int:
        if self._is_lent:  # no one hash finds "red", ("red",) and every order of several cards
            raise NoLookupError(say("hand.no_lookup"))
        hashes = sorted(map(hash, self._cards))
        return hashes[0] if len(hashes) == 1 else hash((Hand, *hashes))

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"Hand([{', '.join(map(as_code, self._cards))}])"


class OrderedHand(AnyHand, tuple[Any, ...]):
    """A tuple of the cards in the order drawn. Make one with `ordered_hand`."""

    __len__, __iter__, __hash__ = tuple.__len__, tuple.__iter__, tuple.__hash__

    @property
    def _cards(self) -> tuple[Card, ...]:
        return self[:]

    def __eq__(self, other: object) -> bool:
        if type(other) is OrderedHand:
            return tuple.__eq__(self, other)
        if type(other) is tuple and len(other) == len(self) > 1:  # the usual case, for speed
            return all(map(self._is, self, other))
        return super().__eq__(other)


class _LentCard(OrderedHand):
    def __hash__(self) -> NoReturn:  # it may be sought as "red" or as ("red",)
        raise NoLookupError(say("hand.no_lookup"))


def ordered_hand(cards: Sequence[Card], origin: Origin | None, is_lent: bool) -> OrderedHand:
    hand = _LentCard(cards) if is_lent and len(cards) == 1 else OrderedHand(cards)
    hand._origin = origin  # noqa: SLF001
    return hand


class NoLookupError(SettingError):
    """A user's function looked its hand up in a set or a dict."""


def lent(outcome: object, is_lent: bool = True) -> Any:
    """The outcome as a user's function gets it. With `is_lent` false, as it is stored again."""
    if isinstance(outcome, AnyHand):
        make = Hand if isinstance(outcome, Hand) else ordered_hand
        return make(outcome._cards, outcome._origin, is_lent)  # noqa: SLF001
    if type(outcome) is tuple:
        return tuple(lent(part, is_lent) for part in outcome)
    return outcome
