"""Lines that win by force: whatever the unseen cards are, and whatever the others do."""

from collections.abc import Sequence
from itertools import combinations

from cardmath.cambio.odds.counting import Counting
from cardmath.cambio.odds.knowledge import Trace
from cardmath.cambio.rules.actions import (
    CALL,
    DISCARD,
    PASS,
    Action,
    Place,
    Verb,
    on_places,
    on_slot,
)
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import MOST_TURNS
from cardmath.cambio.view import View

Line = tuple[Action, ...]
Hands = list[dict[int, Trace]]


class Forcing:
    def __init__(self, view: View, beliefs: Counting) -> None:
        self._view, self._beliefs, self._me = view, beliefs, view.seat
        self._next_turn = (view.turn + 1) % view.players

    def line(self, action: Action) -> Line:
        """My moves from `action` on. Empty if it forces nothing."""
        view, hands = self._view, [dict(hand) for hand in self._beliefs.knowledge.hands]
        if view.turns >= MOST_TURNS - view.players:
            return ()
        rest: Line | None = None
        match action.verb:
            case Verb.CALL:
                rest = () if self._call_wins(hands) else None
            case Verb.STICK:
                rest = self._after_stick(hands, action.places[0])
            case Verb.GIVE if view.gift_to:
                rest = self._after_gift(hands, action.slot, view.gift_to)
            case Verb.SWAP | Verb.DISCARD | Verb.PASS if self._has_the_last_word():
                rest = self._on_my_last_turn(hands, action)
        return () if rest is None else (action, *rest)

    def _after_stick(self, hands: Hands, place: Place) -> Line | None:
        card = hands[place.seat].pop(place.slot).card
        if card is None or card.rank != self._view.discards[-1].rank:
            return None
        if place.seat == self._me:
            return self._after_the_turn(hands) if hands[self._me] else None
        for slot in hands[self._me]:
            rest = self._after_gift([dict(hand) for hand in hands], slot, place)
            if rest is not None:
                return on_slot(Verb.GIVE, slot), *rest
        return None

    def _after_gift(self, hands: Hands, slot: int, place: Place) -> Line | None:
        hands[place.seat][place.slot] = hands[self._me].pop(slot)
        return self._after_the_turn(hands) if hands[self._me] else ()

    def _after_the_turn(self, hands: Hands) -> Line | None:
        if self._next_turn == self._view.caller:
            return () if self._is_lowest(hands) else None
        can_call = self._next_turn == self._me and self._view.caller is None
        return (CALL,) if can_call and self._call_wins(hands) else None

    def _has_the_last_word(self) -> bool:
        """The caller cannot stick, so between two players nobody races me."""
        return self._view.players == 2 and self._view.caller is not None

    def _on_my_last_turn(self, hands: Hands, action: Action) -> Line | None:
        view, mine, drawn = self._view, hands[self._me], self._beliefs.knowledge.drawn
        thrown, passes = view.top, False
        if action.verb is Verb.SWAP and drawn:
            thrown, mine[action.slot] = mine[action.slot].card, drawn
        elif action is DISCARD and view.drawn:
            thrown, passes = view.drawn, bool(view.rules.power(view.drawn))
        if self._is_lowest(hands):
            return ()
        for slot, trace in mine.items() if view.phase is not Phase.RACE and len(mine) > 1 else ():
            rest = [{n: t for n, t in hand.items() if t is not trace} for hand in hands]
            if thrown and trace.card and trace.card.rank == thrown.rank and self._is_lowest(rest):
                return *[PASS] * passes, on_places(Verb.STICK, Place(self._me, slot))
        return None

    def _call_wins(self, hands: Hands) -> bool:
        if not self._view.rules.last_round:
            return self._is_lowest(hands)
        # With more players, their trades and sticks can do too many things to rule out.
        mine, theirs = hands[self._me], hands[1 - self._me] if len(hands) == 2 else None
        return theirs is not None and self._bound(mine, highest=True) < self._after_a_turn(theirs)

    def _is_lowest(self, hands: Hands) -> bool:
        mine = self._bound(hands[self._me], highest=True)
        others = (hand for seat, hand in enumerate(hands) if seat != self._me)
        return all(mine < self._bound(hand, highest=False) for hand in others)

    def _after_a_turn(self, hand: dict[int, Trace]) -> int:
        """The lowest sum that a last turn can reach, with the best draw and any twin stuck."""
        beliefs, rules = self._beliefs, self._view.rules
        cards = [*(card for pool in beliefs.pools for card in +pool), *self._view.discards]
        best = min(map(rules.value, cards), default=0)
        lowest = dict(zip(hand, map(self._lowest_worth, hand.values()), strict=True))
        whole = sum(lowest.values())
        ends = [whole, *(whole - worth + min(best, 0) for worth in lowest.values())]
        for one, other in combinations(hand, 2):
            ranks = [
                {card.rank for card in +beliefs.cards_for(hand[slot])} for slot in (one, other)
            ]
            if ranks[0] & ranks[1]:
                ends.append(whole - lowest[one] - lowest[other] + best)
        return min(*ends, min(ends[: 1 + len(hand)]) + min(best, 0))  # even a penalty card can help

    def _lowest_worth(self, trace: Trace) -> int:
        return min(map(self._view.rules.value, +self._beliefs.cards_for(trace)))

    def _bound(self, hand: dict[int, Trace], highest: bool) -> int:
        known, unseen = self._beliefs.holding(list(hand.values()))
        pools: Sequence[Sequence[int]] = self._beliefs.pool_worths()
        ends = (sorted(pool, reverse=highest)[:n] for pool, n in zip(pools, unseen, strict=True))
        return known + sum(map(sum, ends))
