"""What one seat can work out about the cards that it has not seen in this round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Protocol

from cardmath.five_alive.odds.bags import Bag, Bags
from cardmath.five_alive.rules.cards import Card, in_order
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.five_alive.rules.options import Rules, living_after
from cardmath.language import say
from cardmath.play.view import View

# The box allows one redeal or so and one reshuffle in a round. Home-made decks allow hundreds.
MOST_MIXINGS = 8


@dataclass
class Knowledge:
    seat: int
    rules: Rules
    total: int
    lives: tuple[int, ...]
    clockwise: bool
    hand: list[Card] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    unseen: Counter[Card] = field(default_factory=Counter)
    bags: Bags = field(default_factory=Bags)
    holdings: list[Bag] = field(default_factory=list)  # each opponent's hand
    stock: Bag = ()
    stock_size: int = 0
    mixings: int = 0
    last_event: Event | None = None
    set_aside: list[Bag] = field(default_factory=list)  # the hands of players who are out
    view: View[str] | None = None  # the view that this was worked out from, if any
    events: tuple[Event, ...] = ()  # the whole game's
    turns: int = 0  # typed in: how many turns the opponents' cards have outlasted
    receivers: dict[int, int] = field(default_factory=dict)  # the seat that got each blind cell

    @property
    def is_complete(self) -> bool:
        """Whether the whole round is taken into account."""
        return self.mixings <= MOST_MIXINGS

    @property
    def spare(self) -> int:
        """How many cards can be drawn, if the discards are reshuffled."""
        return self.stock_size + len(self.discards)

    def opponents(self) -> list[int]:
        """The living opponents who hold cards, in the order of play."""
        seats = living_after(self.seat, self.lives, self.clockwise)
        return [seat for seat in seats if self.sizes[seat]]

    def rows(self) -> Iterator[tuple[str, str]]:
        """The table at a glance, as labelled lines."""
        yield say("five_alive.total"), str(self.total)
        for seat, (size, lives) in enumerate(zip(self.sizes, self.lives, strict=True)):
            cards = " ".join(self.hand if seat == self.seat else "?" * size)
            name = say("game.you" if seat == self.seat else "game.seat", seat=seat)
            yield name, f"{cards}  ♥{lives}"

    def spans(self, kinds: tuple[Kind, ...] = (Kind.DEAL,)) -> list[tuple[Event, ...]]:
        """The game's events, cut before each one of these kinds: by default, round by round."""
        events = self.events
        if (start := events[0].start) and start.proofs:  # as if they came just after the deal
            at = 1 + any(event.kind is Kind.DISCARDS for event in events[1:2])
            events = (*events[:at], *start.proofs, *events[at:])
        starts = [index for index, event in enumerate(events) if event.kind in kinds]
        return [events[first:stop] for first, stop in pairwise([*starts, len(events)])]

    def at_the_end(self) -> "Knowledge":
        """Take note of the last round's events."""
        for event in self.spans()[-1]:
            self.note(event)
        return self

    def before_the_round(self) -> "Knowledge":
        standing = self.total, self.lives, self.clockwise
        return Knowledge(self.seat, self.rules, *standing, events=self.events)

    def start(self, hand: list[Card], sizes: list[int], discards: list[Card]) -> None:
        """Begin with all the unseen cards in one bag."""
        self.hand, self.sizes, self.discards = hand, sizes, discards
        self.unseen = Counter(self.rules.deck) - Counter(hand + discards)
        self.stock_size = self.unseen.total() - sum(sizes) + len(hand)
        self._start_afresh()

    def note(self, event: Event) -> None:
        """Move and turn up cards as one event did."""
        seat, card, is_mine = event.seat, event.card, event.seat == self.seat
        match event.kind:
            case Kind.DEAL:
                self.mixings, self.turns = 0, event.start.turns if event.start else 0
                self.start(list(event.cards), list(event.sizes), [])
            case Kind.DISCARDS:
                self.start(self.hand, self.sizes, list(event.cards))
            case Kind.PLAY | Kind.PAY_BOMB if card:
                self.sizes[seat] -= 1
                self.discards.append(card)
                if is_mine:
                    self.hand.remove(card)
                else:
                    self._see(self.holdings[seat], card)
            case Kind.DRAW:
                self.sizes[seat] += 1
                self.stock_size -= 1
                if card:
                    self.hand = in_order([*self.hand, card])
                    self._see(self.stock, card)
                elif self.last_event == event:  # the second card of a +2 shares the first's cell
                    self.bags.counts[self.holdings[seat][-1]] += 1
                else:
                    self.holdings[seat] += self._receive(seat, self.stock, 1)
                    self.turns = 0  # the new card has outlasted nothing
            case Kind.RESHUFFLE:
                if self._has_mixed_too_often():
                    self._start_afresh()
                self.stock, self.stock_size = self.bags.known(event.cards), len(event.cards)
                self.unseen.update(event.cards)
                self.discards = []
            case Kind.REDEAL:
                self._redeal(event)
            case Kind.NO_LIVES:
                self.set_aside.append(self.holdings[seat])
                self.sizes[seat], self.holdings[seat] = 0, ()
                self.hand = [] if is_mine else self.hand
        self.last_event = event

    def _redeal(self, event: Event) -> None:
        self.unseen.update(self.hand)
        self.turns = 0
        mix = self.bags.mixed([*self.holdings, self.bags.known(self.hand)])
        self.hand, self.sizes = list(event.cards), list(event.sizes)
        self._deal_from(mix)
        for card in self.hand:
            self._see(mix, card)
        if self._has_mixed_too_often():
            self._start_afresh()

    def _has_mixed_too_often(self) -> bool:
        self.mixings += 1
        return not self.is_complete

    def _start_afresh(self) -> None:
        self.bags, self.set_aside, self.receivers = Bags(), [], {}
        self.stock = self.bags.known(self.unseen.elements())
        self._deal_from(self.stock)

    def _deal_from(self, bag: Bag) -> None:
        self.holdings = [
            () if seat == self.seat else self._receive(seat, bag, size)
            for seat, size in enumerate(self.sizes)
        ]

    def _receive(self, seat: int, source: Bag, cards: int) -> Bag:
        cells = self.bags.blind(source, cards)
        self.receivers |= dict.fromkeys(cells, seat)
        return cells

    def _see(self, bag: Bag, card: Card) -> None:
        self.bags.see(bag, card)
        self.unseen[card] -= 1


class Seen(Protocol):
    """The part of a view that knowledge is worked out from."""

    @property
    def seat(self) -> int: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def total(self) -> int: ...
    @property
    def lives(self) -> tuple[int, ...]: ...
    @property
    def clockwise(self) -> bool: ...
    @property
    def history(self) -> Sequence[Event]: ...


def follow(view: Seen) -> Knowledge:
    standing = view.total, view.lives, view.clockwise
    knowledge = Knowledge(view.seat, view.rules, *standing, events=tuple(view.history))
    knowledge.view = view if isinstance(view, View) else None
    return knowledge.at_the_end()
