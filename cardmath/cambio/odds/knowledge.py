"""What one seat can work out about each card: what it is, or else which pool it came from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import ONE_DECK, Card
from cardmath.cambio.rules.events import Event, Kind, Phase, Start
from cardmath.cambio.rules.options import Rules
from cardmath.play.view import View


@dataclass(eq=False)
class Trace:
    """One card, followed wherever it moves. Until it is seen, it is any card of its pool."""

    pool: int
    card: Card | None = None
    seen_by: set[int] = field(default_factory=set)
    was_kept: bool = False


@dataclass
class Knowledge:
    """What one seat knows. Each reshuffle starts a new pool, and the stock is in the last."""

    seat: int
    rules: Rules
    hands: list[dict[int, Trace]]
    pools: list[Counter[Card]]
    discards: list[Card] = field(default_factory=list)
    has_top: bool = True  # a typed position may list discards without saying which is on top
    drawn: Trace | None = None
    caller: int | None = None
    turns: int = 0  # how many each player has had
    view: View[str] | None = None  # the view that this was worked out from, if any
    events: tuple[Event, ...] = ()
    knows_kept: bool = True  # whether `was_kept` can be trusted to be False
    start: Start | None = None  # the typed position that play went on from, if any

    def __getitem__(self, place: Place) -> Trace:
        return self.hands[place.seat][place.slot]

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards and self.has_top else None

    def unseen(self) -> list[Trace]:
        """The cards out of the stock that are not known."""
        traces = [trace for hand in self.hands for trace in hand.values()]
        return [trace for trace in (*traces, self.drawn) if trace and trace.card is None]

    def unseen_by_place(self) -> list[Trace]:
        """The unseen cards, by seat and slot. A saved game lists them in this order."""
        traces = [hand[slot] for hand in self.hands for slot in sorted(hand)]
        return [trace for trace in (*traces, self.drawn) if trace and trace.card is None]

    def last_turns(self) -> list[int]:
        """The seats that would still have a turn after my call, in order."""
        if not self.rules.last_round or self.caller not in (None, self.seat):
            return []
        kinds = [event.kind for event in self.events]
        if Kind.TURN_OVER in kinds:
            return []
        since = kinds[kinds.index(Kind.CALL) :] if Kind.CALL in kinds else []
        taken, players = 0, len(self.hands)
        if self.start and self.start.caller is not None:
            has_thrown = self.start.phase in (Phase.POWER, Phase.RACE, Phase.GIFT)
            since, taken = kinds, (self.start.turn - self.seat - 1) % players + has_thrown
        taken += since.count(Kind.DISCARD) + since.count(Kind.SWAP)
        return [(self.seat + distance) % players for distance in range(1 + taken, players)]

    def reshuffled(self) -> Counter[Card]:
        """The stock that a reshuffle would make now."""
        return Counter(self.discards[:-1] if self.has_top else self.discards)

    def see(self, trace: Trace, card: Card | None) -> None:
        if card is not None and trace.card is None:
            trace.card = card
            self.pools[trace.pool][card] -= 1

    def note(self, event: Event) -> None:
        """Move and turn up cards as one event did."""
        places, from_stock = event.places, Trace(len(self.pools) - 1)
        everyone = range(len(self.hands))
        match event.kind:
            case Kind.DEAL | Kind.PENALTY | Kind.REFILL:
                for place in places:
                    self._put(place, Trace(from_stock.pool))
                self.pools[-1].subtract(event.cards)
                self.discards += event.cards
                if event.start:
                    self._recall(event.start)
            case Kind.PEEK | Kind.LOOK | Kind.WRONG_STICK:
                self.see(self[places[0]], event.card)
                is_public = event.kind is Kind.WRONG_STICK
                self[places[0]].seen_by.update(everyone if is_public else [event.seat])
            case Kind.DRAW:
                self.drawn = from_stock
                self.see(from_stock, event.card)
                from_stock.seen_by.add(event.seat)
            case Kind.TAKE:
                self.drawn = Trace(from_stock.pool, self.discards.pop(), set(everyone))
            case Kind.DISCARD:
                self._throw(self._put_down_drawn(), event.card)
            case Kind.SWAP:
                self._throw(self._lift(places[0]), event.card)
                self._put(places[0], self._put_down_drawn())
                self[places[0]].was_kept = True
            case Kind.TRADE:
                for place, trace in zip(places[::-1], [self[p] for p in places], strict=True):
                    self._put(place, trace)
            case Kind.STICK:
                self._throw(self._lift(places[0]), event.card)
            case Kind.GIVE:
                self._put(places[1], self._lift(places[0]))
            case Kind.RESHUFFLE:
                self.pools.append(Counter(event.cards))
                del self.discards[:-1]
            case Kind.CALL:
                self.caller = event.seat
            case Kind.TURN_OVER:
                for place, card in zip(places, event.cards, strict=True):
                    self.see(self[place], card)

    def _recall(self, start: Start) -> None:
        self.start, self.caller = start, start.caller
        self.has_top, self.knows_kept = start.has_top, start.knows_kept
        seats = range(len(self.hands))
        for slot in start.slots:
            trace = self[slot.place]
            trace.seen_by, trace.was_kept = set(filter(slot.is_seen_by, seats)), slot.was_kept
            self.see(trace, slot.card)
        if start.phase in (Phase.DRAWN, Phase.TAKEN):
            self.drawn = Trace(0, None, set(seats) if start.phase is Phase.TAKEN else {start.turn})
            self.see(self.drawn, start.drawn)

    def _put(self, place: Place, trace: Trace) -> None:
        self.hands[place.seat][place.slot] = trace

    def _lift(self, place: Place) -> Trace:
        return self.hands[place.seat].pop(place.slot)

    def _put_down_drawn(self) -> Trace:
        assert self.drawn is not None
        drawn, self.drawn = self.drawn, None
        return drawn

    def _throw(self, trace: Trace, card: Card | None) -> None:
        assert card is not None
        self.see(trace, card)
        self.discards.append(card)
        self.has_top = True


def before_the_deal(seat: int, rules: Rules, players: int, events: tuple[Event, ...]) -> Knowledge:
    deck = Counter(ONE_DECK * rules.decks_for(players))
    turns = sum(event.kind in (Kind.DISCARD, Kind.SWAP) for event in events) // players
    turns += events[0].start.turns if events and events[0].start else 0
    return Knowledge(seat, rules, [{} for _ in range(players)], [deck], turns=turns, events=events)


class Seen(Protocol):
    """The part of a view that knowledge is worked out from."""

    @property
    def seat(self) -> int: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def players(self) -> int: ...
    @property
    def history(self) -> Sequence[Event]: ...


def follow(view: Seen) -> Knowledge:
    knowledge = _after(tuple(view.history), view.seat, view.rules, view.players)
    knowledge.view = view if isinstance(view, View) else None
    return knowledge


def typed_knowledge(start: Start, seat: int, rules: Rules, players: int) -> Knowledge:
    return _after((start.as_event(),), seat, rules, players)


def _after(events: tuple[Event, ...], seat: int, rules: Rules, players: int) -> Knowledge:
    knowledge = before_the_deal(seat, rules, players, events)
    for event in events:
        knowledge.note(event)
    return knowledge
