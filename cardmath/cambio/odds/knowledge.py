"""What one seat can work out about each card: what it is, or else which pool it came from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from cardmath.arguments import several, whole
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import ONE_DECK, Card, take_out
from cardmath.cambio.rules.events import Event, Kind
from cardmath.cambio.rules.options import MOST_PLAYERS, MOST_TURNS, SEEN_AT_DEAL, Rules
from cardmath.errors import ImpossibleError, UnknownCardError
from cardmath.language import quoted, say
from cardmath.play.odds.remembering import by_seat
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
    """Each reshuffle starts a new pool of unseen cards. The stock is in the last one."""

    seat: int
    rules: Rules
    hands: list[dict[int, Trace]]
    pools: list[Counter[Card]]
    discards: list[Card] = field(default_factory=list)
    has_top: bool = True  # a typed position may list discards without saying which is on top
    drawn: Trace | None = None
    caller: int | None = None
    turns: int = 0  # how many each player has had
    view: View[Any] | None = None  # the view that this was worked out from, if any
    events: tuple[Event, ...] = ()  # empty for a position that was typed in
    knows_kept: bool = True  # whether `was_kept` can be trusted to be False

    def __getitem__(self, place: Place) -> Trace:
        return self.hands[place.seat][place.slot]

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards and self.has_top else None

    def unseen(self) -> list[Trace]:
        """The cards out of the stock that are not known."""
        traces = [trace for hand in self.hands for trace in hand.values()]
        return [trace for trace in (*traces, self.drawn) if trace and trace.card is None]

    def last_turns(self) -> list[int]:
        """The seats that would still have a turn after my call, in order."""
        if not self.rules.last_round or self.caller not in (None, self.seat):
            return []
        kinds = [event.kind for event in self.events]
        if Kind.TURN_OVER in kinds:
            return []
        since = kinds[kinds.index(Kind.CALL) :] if Kind.CALL in kinds else []
        taken, players = since.count(Kind.DISCARD) + since.count(Kind.SWAP), len(self.hands)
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


def before_the_deal(seat: int, rules: Rules, players: int, events: tuple[Event, ...]) -> Knowledge:
    deck = Counter(ONE_DECK * rules.decks_for(players))
    turns = sum(event.kind in (Kind.DISCARD, Kind.SWAP) for event in events) // players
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
    knowledge = before_the_deal(view.seat, view.rules, view.players, tuple(view.history))
    for event in view.history:
        knowledge.note(event)
    knowledge.view = view if isinstance(view, View) else None
    return knowledge


def remember(knowledge: Knowledge, turns: Any, kept: Any, caller: Any) -> None:
    """Add to a typed position who has seen which card, as far as a player recalls it."""
    knowledge.turns = whole("turns", turns, 0, MOST_TURNS // len(knowledge.hands) - 1)
    if caller is not None:
        knowledge.caller = whole("caller", caller, 0, len(knowledge.hands) - 1)
    knowledge.knows_kept = kept is not None
    for seat, slots in by_seat("kept", kept, len(knowledge.hands)).items():
        hand = knowledge.hands[seat]
        for slot in [slots] if isinstance(slots, int) else several("kept", slots, 0, len(hand)):
            hand[whole("kept", slot, 0, len(hand) - 1)].was_kept = True
    for seat, hand in enumerate(knowledge.hands):
        for slot, trace in hand.items():
            if seat != knowledge.seat and (trace.was_kept or slot in SEEN_AT_DEAL):
                trace.seen_by.add(seat)
            if trace.card:
                trace.seen_by.add(knowledge.seat)


def typed_in(hand: Any, opponents: Any, seen: Any, drawn: Any, top: Any, rules: Rules) -> Knowledge:
    others = several("opponents", opponents, 0, MOST_PLAYERS - 1)
    piles, rest = take_out([hand, *others, seen, top, drawn], rules.decks_for(len(others) + 1))
    *hands, out, on_top, in_hand = piles
    if not all(hands):
        raise ImpossibleError(say("game.empty_hand", seat=hands.index([])))
    if None in out:
        raise UnknownCardError(say("card.seen_unknown"))
    for text, pile in ((top, on_top), (drawn, in_hand)):
        if len(pile) > 1 or None in pile:
            raise UnknownCardError(say("card.just_one", value=quoted(text)))
    return Knowledge(
        seat=0,
        rules=rules,
        hands=[{slot: Trace(0, card) for slot, card in enumerate(cards)} for cards in hands],
        pools=[Counter(rest)],
        discards=[card for card in out + on_top if card],
        has_top=bool(on_top),
        drawn=Trace(0, in_hand[0]) if in_hand else None,
    )
