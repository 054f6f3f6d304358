"""The `habits` bot: three simple rules, whose numbers are arguments. It uses no power."""

from collections.abc import Mapping

from cardmath.cambio.rules.actions import (
    CALL,
    DISCARD,
    DRAW,
    PASS,
    Action,
    Place,
    Verb,
    on_places,
    on_slot,
)
from cardmath.cambio.rules.cards import ONE_DECK
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.view import View
from cardmath.play.bots import MOST_ROUNDS_WAITED, Habit
from cardmath.play.shuffle import SplitMix64

HABITS = (Habit("keeps", 0, 13, 2), Habit("calls", 0, 30, 14), Habit("sticks", 0, 1, 0))


def choose(habits: Mapping[str, int], view: View, _dice: SplitMix64) -> Action:
    hand, worth_of = view.cards(), view.rules.value
    if view.phase is Phase.TURN:
        # An unseen card counts as the deck's mean. Whole numbers let the kernel agree on a tie.
        room = habits["calls"] - sum(worth_of(card) for card in hand.values() if card)
        unseen = [*hand.values()].count(None)
        is_low = unseen * sum(map(worth_of, ONE_DECK)) <= room * len(ONE_DECK)
        is_ready = is_low or view.turns // view.players >= MOST_ROUNDS_WAITED
        must_call = DRAW not in view.legal_actions
        return CALL if must_call or (is_ready and CALL in view.legal_actions) else DRAW
    # An unseen card gives way to any card that the bot keeps.
    worths = {n: habits["keeps"] + 0.5 if c is None else worth_of(c) for n, c in hand.items()}
    worst = max(worths, key=worths.__getitem__)
    if view.drawn is not None:
        swaps = worth_of(view.drawn) < worths[worst] or view.phase is Phase.TAKEN
        return on_slot(Verb.SWAP, worst) if swaps else DISCARD
    if view.phase is Phase.GIFT:
        return on_slot(Verb.GIVE, worst)
    if view.phase is Phase.RACE and habits["sticks"] and len(hand) > 1:
        for slot, card in hand.items():
            if card and card.rank == view.discards[-1].rank:
                return on_places(Verb.STICK, Place(view.seat, slot))
    return PASS
