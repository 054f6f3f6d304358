"""The view that a typed position stands for."""

from cardmath.cambio.odds.knowledge import Knowledge
from cardmath.cambio.rules.actions import CALL, DISCARD, DRAW, TAKE, Verb, on_slot
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.view import Slot, View
from cardmath.errors import SettingError
from cardmath.language import say


def typed_view(known: Knowledge) -> View:
    """A typed position as seat 0's turn: before the draw, or holding the drawn card."""
    if len(known.hands) < 2:
        raise SettingError(say("game.no_opponents"))
    drawn, stock_size = (
        known.drawn and known.drawn.card,
        known.pools[0].total() - len(known.unseen()),
    )
    can_draw = stock_size > 0 or len(known.discards) > 1
    legal = [CALL] * (known.caller is None) + [DRAW] * can_draw
    legal += [TAKE] * (can_draw and known.rules.draw_from_discard and bool(known.top))
    if drawn:
        legal = [DISCARD, *(on_slot(Verb.SWAP, slot) for slot in known.hands[0])]
    if known.caller is not None and (known.caller == 0 or not known.rules.last_round):
        legal = []
    return View(
        seat=0,
        to_act=0,
        legal_actions=tuple(legal),
        winners=(),
        rules=known.rules,
        phase=Phase.DRAWN if drawn else Phase.TURN,
        turn=0,
        turns=known.turns * len(known.hands),
        slots=tuple(
            Slot(seat, slot, trace.card, sum(1 << s for s in trace.seen_by), trace.was_kept)
            for seat, hand in enumerate(known.hands)
            for slot, trace in hand.items()
        ),
        drawn=drawn or None,
        discards=tuple(known.discards),
        stock_size=stock_size,
        looked=(),
        racing=frozenset(),
        gift_to=None,
        caller=known.caller,
        fouls=(0,) * len(known.hands),
        ending=None,
        history=(),
        _typed=known,
    )
