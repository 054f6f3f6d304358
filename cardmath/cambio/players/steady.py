"""The `steady` bot: rules of thumb that a sensible player would use.

It thinks in tenths of a point, and only in whole numbers, so that a compiled copy can agree.
"""

from cardmath.cambio.rules.actions import (
    CALL,
    DISCARD,
    DRAW,
    PASS,
    TAKE,
    Action,
    Verb,
    on_places,
    on_slot,
)
from cardmath.cambio.rules.events import Phase, Slot
from cardmath.cambio.rules.options import Power
from cardmath.cambio.thresholds import ROUNDS_TO_SORT, STEADY, averages, lead_for_the_penalty
from cardmath.cambio.view import View


class Steady:
    """One decision. `guess` is what I take each face-down card to be worth."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.round = view.turns // view.players
        self.mine = [slot for slot in view.slots if slot.seat == view.seat]
        self.any_card, kept = averages(view.rules)
        # As the game goes on, people keep only lower and lower cards.
        gap = self.any_card - kept
        self.low = kept - gap * min(self.round, 2 * ROUNDS_TO_SORT) // (5 * ROUNDS_TO_SORT)
        gap = self.any_card - self.low
        self.sorted = self.any_card - gap * min(self.round, ROUNDS_TO_SORT) // ROUNDS_TO_SORT

    @property
    def theirs(self) -> list[Slot]:
        view = self.view
        return [slot for slot in view.slots if slot.seat not in (view.seat, view.caller)]

    def guess(self, slot: Slot) -> int:
        if slot.card:
            return 10 * self.view.rules.value(slot.card)
        if slot.was_kept:
            return self.low
        return self.sorted if slot.is_seen_by(slot.seat) else self.any_card

    def burden(self, slot: Slot) -> int:
        """How glad I would be to replace one of my cards."""
        return self.guess(slot) + (0 if slot.card else STEADY.worth_knowing)

    def choose(self) -> Action:
        match self.view.phase:
            case Phase.TURN:
                return self.start_turn()
            case Phase.DRAWN | Phase.TAKEN:
                return self.place_drawn()
            case Phase.POWER:
                return self.use_power()
            case Phase.RACE:
                return self.answer_discard()
        return on_slot(Verb.GIVE, max(self.mine, key=self.guess).slot)

    def start_turn(self) -> Action:
        legal, top = self.view.legal_actions, self.view.top
        if DRAW not in legal or (CALL in legal and self.is_likely_lowest()):
            return CALL
        if TAKE in legal and top:
            gain = max(map(self.burden, self.mine)) - 10 * self.view.rules.value(top)
            if gain >= STEADY.worth_taking:
                return TAKE
        return DRAW

    def is_likely_lowest(self) -> bool:
        sums = [0] * self.view.players
        for slot in self.view.slots:
            sums[slot.seat] += self.guess(slot)
        mine = sums.pop(self.view.seat)
        doubt = STEADY.doubt_per_own_card * sum(slot.card is None for slot in self.mine)
        doubt += STEADY.doubt_per_opponent * min(len(sums) - 1, 3)
        doubt += lead_for_the_penalty(self.view.rules)
        return min(sums) - mine >= STEADY.call_lead + doubt - STEADY.patience * self.round

    def place_drawn(self) -> Action:
        drawn, worst = self.view.drawn, max(self.mine, key=self.burden)
        assert drawn is not None
        gain = self.burden(worst) - 10 * self.view.rules.value(drawn)
        enough = STEADY.worth_a_power if self.view.rules.power(drawn) else 0
        if gain > enough or self.view.phase is Phase.TAKEN:
            return on_slot(Verb.SWAP, worst.slot)
        return DISCARD

    def use_power(self) -> Action:
        power, looks = self.view.power, len(self.view.looked)
        own = [slot for slot in self.mine if slot.card is None]
        # An opponent's lowest-looking card is the one to steal, or to fear.
        others = sorted((slot for slot in self.theirs if slot.card is None), key=self.guess)
        wanted = {
            Power.LOOK_OWN: own,
            Power.LOOK_OTHER: others,
            Power.SMART_TRADE: (own + others, others + own, [])[looks],
        }.get(power or Power.BLIND_TRADE)
        if wanted:
            return on_places(Verb.LOOK, wanted[0].place)
        if power in (Power.BLIND_TRADE, Power.SMART_TRADE) and self.theirs:
            worst, best = max(self.mine, key=self.guess), min(self.theirs, key=self.guess)
            if self.guess(worst) - self.guess(best) >= STEADY.worth_a_trade:
                return on_places(Verb.TRADE, worst.place, best.place)
        return PASS

    def answer_discard(self) -> Action:
        """Stick only a card that I know. An opponent's lets me give away my worst."""
        rank = self.view.discards[-1].rank
        theirs = [slot for slot in self.theirs if slot.card and slot.card.rank == rank]
        if theirs:
            best, worst = min(theirs, key=self.guess), max(map(self.guess, self.mine))
            if len(self.mine) == 1 or 2 * worst > self.guess(best):
                return on_places(Verb.STICK, best.place)
        own = [slot for slot in self.mine if slot.card and slot.card.rank == rank]
        if own:
            highest = max(own, key=self.guess)
            # My last card would be replaced by an unseen one.
            if self.guess(highest) > (self.any_card if len(self.mine) == 1 else -1):
                return on_places(Verb.STICK, highest.place)
        return PASS
