"""Deal the unseen cards of a position, and give each seat the past that goes with them.

A deal is told as the cards that each other seat has received in this round, in order.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from cardmath.arguments import several
from cardmath.errors import ImpossibleError
from cardmath.five_alive.game import Game
from cardmath.five_alive.odds.receiving import Receiving
from cardmath.five_alive.position_text import read
from cardmath.five_alive.rules.cards import Card, in_order, read_cards
from cardmath.five_alive.rules.events import Event, Kind, Start, opening, without_cards
from cardmath.five_alive.rules.table import CardsInPlay
from cardmath.five_alive.typed_view import typed_view
from cardmath.five_alive.view import View
from cardmath.language import say

Pasts = list[list[Event]]


class Dealing:
    """All that is the same in every deal of one position."""

    def __init__(self, position: str) -> None:
        self._known = known = read(position)[0]
        self.view = view = known.view if isinstance(known.view, View) else typed_view(known)
        self._evenly = Receiving(known)
        events = list(view.history)
        start = max(index for index, event in enumerate(events) if event.kind is Kind.DEAL)
        self._round, self._earlier = events[start:], list(map(without_cards, events[:start]))

    def resume(self, game: Game, unseen: object, seed: int) -> list[str]:
        """Lay the position out in `game`. Gives the unseen cards, which are dealt if not given."""
        view, players = self.view, self.view.players
        if unseen is None:
            received = self._evenly(seed)
        else:
            piles = several("unseen", unseen, players, players)
            received = [[card for card in read_cards(pile) if card] for pile in piles]
        table = CardsInPlay([[] for _ in range(players)], [], list(view.discards), [])
        try:
            if self._known.is_complete:
                pasts = self._through_the_round(table, [iter(cards) for cards in received])
            else:
                pasts = self._from_now(table, received)
        except ValueError:  # somebody played a card that they never received
            raise ImpossibleError(say("position.unseen")) from None
        left = Counter(view.rules.deck)
        left.subtract(c for pile in (*table.hands, table.discards, table.set_aside) for c in pile)
        if min(left.values()) < 0 or tuple(map(len, table.hands)) != view.sizes:
            raise ImpossibleError(say("position.unseen"))
        stock = left if self._known.is_complete else left & Counter(received[view.seat])
        table.stock = list(stock.elements())
        table.set_aside += (left - stock).elements()
        pasts[view.seat] = list(view.history)
        game._resume(view, seed, table, pasts)  # noqa: SLF001
        return [" ".join(cards) for cards in received]

    def _through_the_round(self, table: CardsInPlay, received: Sequence[Iterator[Card]]) -> Pasts:
        me, hands = self.view.seat, table.hands
        pasts = [list(self._earlier) for _ in hands]
        for event in self._round:
            if event.kind in (Kind.DEAL, Kind.REDEAL):
                for seat, size in enumerate(event.sizes):
                    hands[seat] = in_order(
                        event.cards if seat == me else islice(received[seat], size)
                    )
                    pasts[seat].append(event._replace(cards=tuple(hands[seat])))
                continue
            own = event
            if event.kind is Kind.DRAW:
                (card,) = [event.card] if event.card else islice(received[event.seat], 1)
                hands[event.seat] = in_order([*hands[event.seat], card])
                own, event = event._replace(card=card), without_cards(event)
            elif event.kind is Kind.NO_LIVES:
                table.set_aside += hands[event.seat]
                hands[event.seat] = []
            elif event.card:
                hands[event.seat].remove(event.card)
            for seat, past in enumerate(pasts):
                past.append(own if seat == event.seat else event)
        return pasts

    def _from_now(self, table: CardsInPlay, hands: Sequence[Sequence[Card]]) -> Pasts:
        """After more mixings than can be followed, the others know only what lies before them."""
        view = self.view
        table.hands = [in_order(view.hand if s == view.seat else h) for s, h in enumerate(hands)]
        start, turn = Start(view.lives, view.clockwise), view.to_act or 0
        return [
            list(opening(start, turn, view.total, hand, view.sizes, view.discards))
            for hand in table.hands
        ]


dealing_of = lru_cache(maxsize=16)(Dealing)
