"""The view that a typed position stands for."""

from cardmath.errors import ImpossibleError, SettingError
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.actions import BUST
from cardmath.five_alive.view import View
from cardmath.language import say


def typed_view(known: Knowledge) -> View:
    if not known.hand:
        raise SettingError(say("coach.needs_hand"))
    if not known.opponents():
        raise ImpossibleError(say("game.no_opponents"))
    cards = [c for c in dict.fromkeys(known.hand) if known.rules.can_play(c, known.total)]
    return View(
        seat=0,
        to_act=0,
        legal_actions=tuple(cards) or (BUST,),
        winners=(),
        rules=known.rules,
        total=known.total,
        hand=tuple(known.hand),
        sizes=tuple(known.sizes),
        lives=known.lives,
        clockwise=known.clockwise,
        discards=tuple(known.discards),
        stock_size=known.stock_size,
        round=1,
        turns=0,
        ending=None,
        history=(),
        _typed=known,
    )
