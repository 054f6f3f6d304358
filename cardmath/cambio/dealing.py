"""Deal the unseen cards of a position, and give each seat the past that goes with them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from cardmath.cambio.game import Game
from cardmath.cambio.odds.counting import Counting, Deals
from cardmath.cambio.odds.knowledge import Trace, before_the_deal
from cardmath.cambio.position_text import read
from cardmath.cambio.rules.cards import KINDS, Card, take_out
from cardmath.cambio.rules.events import Event, Kind, Phase
from cardmath.cambio.typed_view import typed_view
from cardmath.cambio.view import View
from cardmath.chance.sampling import Floats
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.play.odds.deals import OneDeal
from cardmath.play.shuffle import SplitMix64, Stream, derive

_PRIVATE = (Kind.PEEK, Kind.LOOK, Kind.DRAW)


class Dealing:
    """All that is the same in every deal of one position."""

    def __init__(self, position: str) -> None:
        known = read(position)[0]
        self.view = view = known.view if isinstance(known.view, View) else typed_view(known)
        if known.view is None and view.caller is not None:
            can_draw = view.stock_size or len(view.discards) > 1 or view.phase is not Phase.TURN
            if not (view.rules.last_round and can_draw):
                raise ImpossibleError(say("position.ended"))
        self._known = then = before_the_deal(view.seat, view.rules, view.players, ())
        self._private: dict[int, Trace] = {}  # the card of each event that one seat saw alone
        for index, event in enumerate(view.history):
            then.note(event)
            if index == 0:
                self._first = [then[place] for place in event.places], then.drawn
            if event.kind in _PRIVATE:
                trace = then[event.places[0]] if event.places else then.drawn
                assert trace is not None
                self._private[index] = trace
        self._unseen = then.unseen_by_place()
        self._pools = [sorted(pool.elements(), key=str) for pool in then.pools]

    def resume(self, game: Game, unseen: object, seed: int) -> str:
        """Lay the position out in `game`. Gives the unseen cards, which are dealt if not given."""
        pools = [list(pool) for pool in self._pools]
        if unseen is None:
            shuffler = SplitMix64(derive(seed, Stream.UNSEEN))
            taken = (pools[trace.pool] for trace in self._unseen)
            cards = [pool.pop(shuffler.below(len(pool))) for pool in taken]
        else:
            cards = self._checked(unseen)
            for trace, card in zip(self._unseen, cards, strict=True):
                pools[trace.pool].remove(card)
        dealt = dict(zip(self._unseen, cards, strict=True))
        pasts = [self._past(seat, dealt) for seat in range(self.view.players)]
        game._resume(self.view, seed, cards, pools[-1], pasts)  # noqa: SLF001
        return " ".join(cards)

    def _checked(self, unseen: object) -> list[Card]:
        (typed,), _ = take_out([unseen], self.view.rules.decks_for(self.view.players))
        cards = list(filter(None, typed))
        asked = Counter(
            (trace.pool, card) for trace, card in zip(self._unseen, cards, strict=False)
        )
        is_short = any(n > self._known.pools[pool][card] for (pool, card), n in asked.items())
        if is_short or not len(typed) == len(cards) == len(self._unseen):
            raise ImpossibleError(say("position.unseen"))
        return cards

    def _past(self, seat: int, dealt: dict[Trace, Card]) -> Sequence[Event]:
        events = list(self.view.history)
        if seat == self.view.seat:
            return events
        for index, trace in self._private.items():
            event = events[index]
            if event.seat == seat or event.card:
                card = (trace.card or dealt[trace]) if event.seat == seat else None
                events[index] = Event(event.kind, event.seat, event.places, card)
        if start := events[0].start:
            traces, drawn = self._first
            slots = tuple(
                slot._replace(card=(t.card or dealt[t]) if slot.is_seen_by(seat) else None)
                for slot, t in zip(start.slots, traces, strict=True)
            )
            sees = start.phase is Phase.TAKEN or start.turn == seat
            card = (drawn.card or dealt[drawn]) if drawn and sees else None
            events[0] = start._replace(slots=slots, drawn=card).as_event()
        return events


def unseen_by(reading: Counting) -> Callable[[int], list[Card]]:
    """For each seed, the unseen cards of one deal that is drawn by the reading."""

    def weighed(trials: int, rng: np.random.Generator) -> tuple[Deals, Floats]:
        deals = reading.deal(trials, rng)
        return deals, np.ones(trials) if deals.weights is None else deals.weights

    one_deal, traces = OneDeal(weighed), reading.knowledge.unseen_by_place()

    def unseen(seed: int) -> list[Card]:
        (deals, trial), shuffler = one_deal(seed), SplitMix64(derive(seed, Stream.UNSEEN))
        pools, cards = [list(pool.elements()) for pool in reading.knowledge.pools], []
        for trace in traces:
            kind = KINDS[deals.kinds[trace][trial]]
            suits = [c for c in pools[trace.pool] if c.kind == kind]
            cards.append(suits[shuffler.below(len(suits))])
            pools[trace.pool].remove(cards[-1])
        return cards

    return unseen


dealing_of = lru_cache(maxsize=16)(Dealing)
