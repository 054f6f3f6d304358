"""The named measures. Events made of them get a derivation and vectorised sampling.

In a deal of several hands, `hand=` says which one to look at. Without it, all the cards count.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cardmath.arguments import is_symbolic, whole
from cardmath.chance import nouns
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.events import wording
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import (
    Event,
    Expression,
    Leaf,
    Measure,
    Wording,
    as_event,
    measured,
)
from cardmath.chance.events.gauges import AlikeGauge, Gauge, SumGauge, TopGauge
from cardmath.chance.events.ranked import BestGauge, StraightGauge
from cardmath.chance.naming import name_of
from cardmath.chance.values import Card, OfOutcome, Outcome, OutcomeMap
from cardmath.errors import SettingError
from cardmath.language import Text, quoted, say

CardKey = OfOutcome[object] | OutcomeMap[object] | None


def count(*cards: object, hand: int | None = None) -> Measure:
    """How many cards are one of these. Each is a card, or a test of one."""
    if not cards:
        raise SettingError(say("event.count_what"))

    name = name_of(cards[0]) if len(cards) == 1 else " / ".join(str(name_of(c)) for c in cards)
    is_nameless = any(isinstance(name_of(card), Text) for card in cards)
    words = None if is_nameless else partial(wording.of_count, str(name).removeprefix("is "))
    measure = _measure(
        Text("event.count", cards=name), hand, lambda d, at: _counter(d, cards, at), name, words
    )
    measure.leaves[0].mentions = cards
    return measure


def total(
    worth: CardKey = None,
    *,
    highest: int | None = None,
    lowest: int | None = None,
    hand: int | None = None,
) -> Measure:
    """The sum of the cards. `worth`, a function or a dict, gives each card's number.

    With `highest=3` it adds only the three cards that are worth most, and `lowest` is alike.
    """
    if highest is not None and lowest is not None:
        raise SettingError(say("ranked.one_end"))
    end, asked = ("highest", highest) if lowest is None else ("lowest", lowest)
    kept = None if asked is None else whole(end, asked, 1, 10**9)

    def gauge(draw: DrawSpec, columns: range) -> Gauge:
        worths = _seen(draw, draw.worth if worth is None else worth)
        if kept is None or kept == len(columns):
            return SumGauge(worths, columns)
        if kept > len(columns):
            raise SettingError(say("ranked.too_few", kept=kept, there=len(columns)))
        return BestGauge(worths, columns, kept, end == "highest")

    name = Text("event.total") if kept is None else Text(f"ranked.{end}", kept=kept)
    return _measure(name, hand, gauge)


def straight(key: CardKey = None, *, hand: int | None = None) -> Measure:
    """The most consecutive numbers among the cards, in any order: 3 for the hand 4, 2, 3, 3, 9.

    A game's card has its `number`, so an ace is 1 and a king is 13. `key` gives other numbers,
    and None for a card that is in no straight, as a joker or a wild is by default.
    """

    def gauge(draw: DrawSpec, columns: range) -> Gauge:
        own = [getattr(card, "number", card) for card in draw.cards]
        return StraightGauge(own if key is None else _seen(draw, key), columns)

    return _measure(Text("ranked.straight"), hand, gauge)


def highest(key: CardKey = None, *, hand: int | None = None) -> Measure:
    """The highest card, or the highest `key(card)`."""
    return _extreme("highest", key, hand)


def lowest(key: CardKey = None, *, hand: int | None = None) -> Measure:
    """The lowest card, or the lowest `key(card)`."""
    return _extreme("lowest", key, hand)


def distinct(key: CardKey = None, *, hand: int | None = None) -> Measure:
    """How many different cards there are, or different values of `key(card)`."""
    return _measure(
        Text("event.distinct"),
        hand,
        lambda draw, at: AlikeGauge(_seen(draw, key), at, False),
        words=wording.of_distinct,
    )


def of_a_kind(key: CardKey = None, *, hand: int | None = None) -> Measure:
    """The most cards that are the same, or that share one `key(card)`."""
    return _measure(
        Text("event.of_a_kind"),
        hand,
        lambda draw, at: AlikeGauge(_seen(draw, key), at, True),
        words=wording.of_a_kind,
    )


def card_at(index: int, key: CardKey = None, *, hand: int | None = None) -> Measure:
    """The card drawn in this place, from 0, or its `key(card)`. The draw must be `ordered`."""

    def column(draw: DrawSpec, columns: range) -> range:
        if not draw.ordered:
            raise SettingError(say("draw.no_order"))
        at = columns[whole("index", index, -len(columns), len(columns) - 1)]
        return range(at, at + 1)

    def is_card(card: object) -> Measure:
        return _measure(name, hand, lambda d, at: _counter(d, [card], column(d, at)), name_of(card))

    index = whole("index", index, -(10**9), 10**9)
    name = nouns.Phrase(lambda: nouns.current().noun.at(index))
    measure = _measure(name, hand, lambda draw, at: TopGauge(_seen(draw, key), column(draw, at)))
    return measure if key is not None else _CardMeasure(measure, is_card)


class _CardMeasure(Measure):
    """A card. Comparing it with a name goes through the deck, which refuses a misspelling."""

    def __init__(self, measure: Measure, is_card: Callable[[Card], Measure]) -> None:
        super().__init__(measure.name, measure.leaves, measure.evaluate)
        self._is_card, self.leaf = is_card, measure.leaf

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return self._compared(super().__eq__(other), other, 1)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return self._compared(super().__ne__(other), other, 0)

    __hash__ = Measure.__hash__

    def _compared(self, plain: Event, other: object, copies: int) -> Event:
        if isinstance(other, Expression) or is_symbolic(other):
            return plain
        counted = self._is_card(other) == copies
        key = "wording.is" if copies else "wording.is_not"
        name = nouns.Phrase(lambda: nouns.current().noun.say(key, it=self, what=name_of(other)))
        return Event(name, counted.leaves, counted.evaluate, is_clause=True).made_like(counted)


def _counter(draw: DrawSpec, cards: Iterable[object], columns: range) -> Gauge:
    wanted = draw.matching(cards)
    return SumGauge([card in wanted for card in draw.cards], columns)


def event(test: Callable[..., object], name: str | None = None) -> Event:
    """Any function of a hand as an event that combines with `&`, `|` and `~`."""
    return as_event(test) if name is None else as_event(test).named(name)


def _extreme(best: str, key: CardKey, hand: int | None) -> Measure:
    def gauge(draw: DrawSpec, columns: range) -> Gauge:
        if not columns:
            raise SettingError(say("event.empty_hand"))
        return TopGauge(_seen(draw, key), columns, best)

    return _measure(Text(f"event.{best}"), hand, gauge)


def _measure(
    name: Text,
    hand: int | None,
    gauge: Callable[[DrawSpec, range], Gauge],
    counts: Text | str | None = None,
    words: Wording | None = None,
) -> Measure:
    if hand is not None:
        name, words = Text("event.in_hand", measure=name, hand=hand), None
    return measured(Leaf(name, lambda draw: gauge(draw, draw.columns(hand)), counts), words)


def _seen(draw: DrawSpec, key: CardKey) -> list[Outcome]:
    if key is None:
        return list(draw.cards)
    if callable(key):
        return [as_outcome(key(card)) for card in draw.cards]
    if not isinstance(key, Mapping):
        raise SettingError(say("event.bad_key", value=quoted(key)))
    for card in draw.cards:
        if card not in key:
            raise SettingError(say("event.no_entry", card=quoted(card)))
    return [as_outcome(key[card]) for card in draw.cards]
