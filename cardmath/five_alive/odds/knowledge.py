"""What one seat can work out about the cards that it has not seen in this round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Protocol

from cardmath.arguments import several, switch, whole
from cardmath.errors import ImpossibleError, TooManyCardsError, UnknownCardError
from cardmath.five_alive.odds.bags import Bag, Bags
from cardmath.five_alive.rules.cards import Card, in_order, take_out
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.five_alive.rules.options import MOST_CARDS, MOST_PLAYERS, Rules, living_after
from cardmath.five_alive.rules.table import check_hands, checked_lives
from cardmath.language import say
from cardmath.play.odds.remembering import by_seat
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
    view: View[Any] | None = None  # the view that this was worked out from, if any
    events: tuple[Event, ...] = ()  # the whole game's, or none for a position that was typed in
    proofs: tuple[Event, ...] = ()  # typed in: the busts and unpaid bombs that still hold
    turns: int = 0  # typed in: how many cards each opponent has played

    @property
    def is_complete(self) -> bool:
        """Whether the whole round is taken into account."""
        return self.mixings <= MOST_MIXINGS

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
        starts = [index for index, event in enumerate(self.events) if event.kind in kinds]
        return [self.events[start:stop] for start, stop in pairwise([*starts, len(self.events)])]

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
                self.mixings = 0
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
                    self.holdings[seat] += self.bags.blind(self.stock, 1)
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
        self.bags, self.set_aside = Bags(), []
        self.stock = self.bags.known(self.unseen.elements())
        self._deal_from(self.stock)

    def _deal_from(self, bag: Bag) -> None:
        self.holdings = [
            () if seat == self.seat else self.bags.blind(bag, size)
            for seat, size in enumerate(self.sizes)
        ]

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
    for event in knowledge.spans()[-1]:
        knowledge.note(event)
    knowledge.view = view if isinstance(view, View) else None
    return knowledge


def remember(knowledge: Knowledge, turns: Any, busts: Any, bombed: Any) -> None:
    """Add to a typed position what a player recalls, and refuse proofs that no deal can meet."""
    players, rules = len(knowledge.lives), knowledge.rules
    knowledge.turns = whole("turns", turns, 0, 100)
    totals = {
        seat: whole("busts", total, 0, rules.limit, ImpossibleError)
        for seat, total in by_seat("busts", busts, players).items()
    }
    hit = [bombed] if isinstance(bombed, int) else several("bombed", bombed or (), 0, players)
    hit = [whole("bombed", seat, 1, players - 1) for seat in hit]
    possible = {seat: set(Card) - {Card.ZERO} for seat in hit}
    possible |= {s: {c for c in Card if not rules.can_play(c, t)} for s, t in totals.items()}
    # Each of these sets lies inside the next larger one, so filling the smallest first is best.
    held = 0
    for seat in sorted(possible, key=lambda seat: len(possible[seat])):
        held += knowledge.sizes[seat]
        if held > sum(knowledge.unseen[card] for card in possible[seat]):
            raise ImpossibleError(say("five_alive.reading.impossible", seat=seat))
    proofs = [Event(Kind.BUST, seat, total=total) for seat, total in totals.items()]
    proofs += [Event(Kind.HIT_BY_BOMB, seat) for seat in hit]
    knowledge.proofs = tuple(proof for proof in proofs if knowledge.sizes[proof.seat])


def typed_in(
    total: Any, hand: Any, opponents: Any, seen: Any, lives: Any, clockwise: Any, rules: Rules
) -> Knowledge:
    total = whole("total", total, 0, rules.limit, ImpossibleError)
    others = several("opponents", opponents, 1, MOST_PLAYERS - 1)
    others = [whole("opponents", size, 0, MOST_CARDS) for size in others]
    (mine, out), rest = take_out([hand, seen], rules.deck)
    if None in mine + out:
        raise UnknownCardError(say("card.seen_unknown"))
    if sum(others) > len(rest):
        raise TooManyCardsError(
            say("five_alive.hands_too_large", asked=sum(others), there=len(rest))
        )
    lives = checked_lives(lives, len(others) + 1, rules)
    # My own cards may be left out, for the odds as an onlooker has them.
    check_hands([len(mine) or bool(lives[0]), *others], lives)
    knowledge = Knowledge(0, rules, total, tuple(lives), switch("clockwise", clockwise))
    knowledge.start(in_order(filter(None, mine)), [len(mine), *others], list(filter(None, out)))
    return knowledge
