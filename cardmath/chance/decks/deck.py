"""A deck: how many copies there are of each card."""

import copy
import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from types import MappingProxyType
from typing import Any, Self, cast

from cardmath.arguments import (
    PastLimitError,
    as_code,
    as_typed,
    check_flat,
    function_of,
    is_a_series,
    is_number,
    is_symbolic,
    needs_numbers,
    series_as_dict,
    switch,
    whole,
)
from cardmath.chance import nouns, presenting
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.decks.draw import Draw, checked_hands
from cardmath.chance.decks.waiting import waiting_for
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.hand import AnyHand, NoLookupError
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.symbols import read_formula
from cardmath.chance.values import Card, Key, OfOutcome, OutcomeMap, Weight
from cardmath.errors import SettingError, TooManyCardsError, UnknownCardError
from cardmath.language import listed, quoted, say

MOST_CARDS = 10**9
MOST_LISTED = 100_000


class Deck:
    """An unchanging pile of any hashable cards, from `{card: copies}` or a list of cards.

    `len` and iteration count every copy. `+`, `-` and `*` make new decks.
    A number of copies may be a sympy expression, such as `10 - n`. The answers are then formulas.
    `noun` is what titles and steps call a card, such as "ball" or ("child", "children").
    """

    def __init__(
        self, cards: Mapping[Key, int] | Iterable[Card], *, noun: nouns.GivenNoun = None
    ) -> None:
        self._counts = _counted(cards)
        self._noun = nouns.read_noun(noun)

    @property
    def counts(self) -> OutcomeMap[int]:
        """The copies of each card, in the deck's own order."""
        return MappingProxyType(self._counts)

    def draw(self, cards: int = 1, *, ordered: bool = False, replace: bool = False) -> Draw:
        """One hand. With `ordered` it is a tuple. With `replace` each card goes back.

        `cards` may be a sympy symbol, for a question about one count.
        """
        if type(cards) is not int and is_symbolic(cards):
            from cardmath.chance.decks.open_draw import OpenDraw  # loads sympy

            return OpenDraw(self.draw(1, ordered=ordered, replace=replace), cards)
        return self._draw((cards,), switch("ordered", ordered), switch("replace", replace))

    def deal(self, *sizes: int, ordered: bool = False) -> Draw:
        """Several hands from one shuffle: `deal(4, 4)`. A function gets one argument for each."""
        return self._draw(sizes, switch("ordered", ordered), replace=False)

    def draw_until(
        self,
        hit: object,
        *,
        hits: int = 1,
        replace: bool = False,
        limit: int | None = None,
        ordered: bool = True,
    ) -> Outcomes:
        """How many cards it takes to reach a hit, the hit included.

        `hit` is a card, a test of one card, or an event about all the cards so far, such as
        `total() > 21`. Drawing stops at `limit` cards, if there is one. `ordered=False` says that
        the function in a `cm.event` ignores the order, so that larger waits can be counted.
        """
        return waiting_for(self.draw(0, ordered=ordered, replace=replace).spec, hit, hits, limit)

    def count(self, *cards: object) -> int:
        """How many cards are one of these. Each is a card, or a test of one."""
        return _sum(self._counts[card] for card in self._matching(cards))

    def without(self, *cards: object) -> Self:
        """The deck with every copy of these cards taken out."""
        gone = self._matching(cards)
        return self._with({card: 0 if card in gone else n for card, n in self._counts.items()})

    def map(self, function: OfOutcome[Card]) -> "Deck":
        """A deck of what `function` makes of each card, such as its suit."""
        function = function_of(1, function)
        counts: Counter[Hashable] = Counter()
        for card, copies in self._present().items():
            counts[as_outcome(function(card))] += copies
        deck = Deck(counts)
        deck._noun = self._noun
        return deck

    def __add__(self, other: object) -> Self:
        counts = Counter(self._counts)
        counts.update(self._read(other))
        return self._with(counts)

    def __sub__(self, other: object) -> Self:
        counts = dict(self._counts)
        for name, copies in self._read(other).items():
            alike = self._named(name)
            there = _sum(counts[card] for card in alike)
            if is_symbolic(copies) or is_symbolic(there):
                if len(alike) > 1:  # which of them go would depend on the symbol
                    raise needs_numbers(copies, there)
                counts[alike[0]] -= copies
                continue
            if copies > there:
                raise TooManyCardsError(say("card.copies", card=name, asked=copies, there=there))
            for card in alike:
                taken = min(copies, counts[card])
                counts[card] -= taken
                copies -= taken
        return self._with(counts)

    def __mul__(self, decks: int) -> Self:
        decks = decks if is_symbolic(decks) else whole("decks", decks, 1, MOST_CARDS)
        return self._with({card: copies * decks for card, copies in self._counts.items()})

    __rmul__ = __mul__

    def __len__(self) -> int:
        if is_symbolic(size := _sum(self._counts.values())):
            raise needs_numbers(size)
        return size

    def __iter__(self) -> Iterator[Any]:
        if self._is_symbolic():
            raise needs_numbers(*self._counts.values())
        return chain.from_iterable(repeat(card, n) for card, n in self._counts.items())

    def __contains__(self, card: object) -> bool:
        if isinstance(card, AnyHand):
            return any(card == each for each in self._present())
        return self._has(card) and self._counts[card] != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._present() == other._present()

    def __hash__(self) -> int:
        return hash(frozenset(self._present().items()))

    def __repr__(self) -> str:
        pairs = (f"{as_code(card)}: {copies}" for card, copies in self._present().items())
        return f"Deck({{{', '.join(pairs)}}})"

    def _repr_html_(self) -> str | None:
        return None if self._is_symbolic() else presenting.panels.of_deck(self._present())

    def _is_symbolic(self) -> bool:
        return any(map(is_symbolic, self._counts.values()))

    def _draw(self, sizes: Sequence[int], ordered: bool, replace: bool) -> Draw:
        present, size = self._present(), _sum(self._counts.values())
        hands = checked_hands(sizes, MOST_CARDS if is_symbolic(size) else size, replace)
        cards, copies = list(present), list(present.values())
        understanding = self._matching, self._worth, self._copies_in
        spec = DrawSpec(
            cards,
            copies,
            hands,
            ordered,
            replace,
            *understanding,
            own_noun=self._noun,
            in_decimals=replace and size in (10, 100, 1_000),
        )
        return Draw(self, spec)

    # A game's deck overrides the next three, to understand its own notation and values.

    def _read(self, cards: object) -> Mapping[Card, int]:
        """The other side of `+` or `-`: a deck, a mapping, a list of cards or one card."""
        one_card = not isinstance(cards, AnyHand) and self._has(cards)
        if one_card or isinstance(cards, str) or not isinstance(cards, Iterable):
            return _counted([cards])
        return _counted(cards)

    def _named(self, name: object) -> list[Card]:
        """The cards that a name stands for. A misspelling must not pass for a chance of 0."""
        if self._has(name):
            return [name]
        if is_number(name) and (same := [c for c in self._counts if as_typed(c) == as_typed(name)]):
            return same
        known = listed(map(quoted, self._counts))
        raise UnknownCardError(say("card.not_in_deck", card=quoted(name), known=known))

    def _worth(self, card: Any) -> object:
        if not isinstance(card, numbers.Real):
            raise SettingError(say("draw.no_worth", card=quoted(card)))
        return card

    def _copies_in(self, cards: tuple[Card, ...], name: object) -> int:
        if self._has(name):
            return cards.count(name)
        try:
            return sum(map(cards.count, self._named(name)))
        except UnknownCardError:
            return 0

    def _matching(self, names: Iterable[object]) -> set[Card]:
        found: set[Card] = set()
        for name in names:
            if callable(name):
                found.update(card for card in self._present() if name(card))
            elif isinstance(name, list | set | range | AnyHand):
                found.update(self._matching(name))
            else:
                found.update(self._named(name))
        return found

    def _has(self, card: object) -> bool:
        """Whether the deck knows this very card, even with no copy left."""
        try:
            return card in self._counts
        except (TypeError, NoLookupError):
            return False

    def _present(self) -> dict[Card, int]:
        return {card: copies for card, copies in self._counts.items() if copies}

    def _with(self, counts: Mapping[Card, int]) -> Self:
        deck = copy.copy(self)
        deck._counts = _counted(counts)  # noqa: SLF001 (a copy of itself)
        return deck


def _counted(cards: Any) -> dict[Card, int]:
    if type(cards) not in (range, list, dict):  # the usual kinds need no checks, for speed
        cards = _opened(cards)
    items = list(islice(cards, MOST_LISTED + 1))
    if len(items) > MOST_LISTED:
        raise PastLimitError(say("draw.deck_listing", most=MOST_LISTED))
    if type(cards) is not dict:
        try:
            counts = dict.fromkeys(items, 1)
        except TypeError:
            raise SettingError(say("draw.unhashable")) from None
        return counts if len(counts) == len(items) else dict(Counter(items))
    counts = {card: _copies(card, copies) for card, copies in cards.items()}
    if not is_symbolic(size := _sum(counts.values())) and size > MOST_CARDS:
        raise PastLimitError(say("draw.deck_size", most=MOST_CARDS))
    return counts


def _opened(cards: object) -> Iterable[Card]:
    """A dict of copies, or else the cards one by one."""
    if isinstance(cards, Deck):
        return dict(cards.counts)
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise SettingError(say("draw.not_a_deck", value=quoted(cards)))
    if is_a_series(cards) and getattr(cards, "name", "") == "count":  # from `value_counts()`
        return series_as_dict(cards)
    check_flat(cards)
    return dict(islice(cards.items(), MOST_LISTED + 1)) if isinstance(cards, Mapping) else cards


def _copies(card: Card, given: Any) -> Any:
    if type(given) is int and 0 <= given <= MOST_CARDS:  # the usual case, for speed
        return given
    if is_symbolic(given) and not given.is_negative:
        return read_formula(given)
    return whole(quoted(card), given, 0, MOST_CARDS)


def _sum(copies: Iterable[Weight]) -> int:
    """The total: an int if any symbols cancel, as in n + (10 − n), and otherwise a formula."""
    size: Any = sum(copies)
    if type(size) is not int and not is_symbolic(size := size.expand()):
        return whole("cards", size, 0, MOST_CARDS)
    return cast(int, size)
