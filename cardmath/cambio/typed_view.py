"""The view that a typed position stands for."""

from dataclasses import replace
from typing import TypeVar

from cardmath.cambio.game import Game
from cardmath.cambio.odds.knowledge import Knowledge
from cardmath.cambio.rules.cards import JOKER
from cardmath.cambio.view import View
from cardmath.errors import SettingError
from cardmath.language import say

Kind = TypeVar("Kind", bound=Game)


def typed_view(known: Knowledge) -> View:
    view = made_up(Game, known).view(known.seat)
    has_ended = known.caller is not None and not known.rules.last_round
    return replace(view, legal_actions=()) if has_ended else view


def made_up(kind: type[Kind], known: Knowledge) -> Kind:
    """A game at a typed position, with stand-ins for the cards that are not known."""
    start, players, unseen = known.start, len(known.hands), len(known.unseen())
    if start is None or players < 2:
        raise SettingError(say("game.no_opponents"))
    view = View(
        seat=known.seat,
        to_act=start.to_act,
        legal_actions=(),  # the game works them out
        winners=(),
        rules=known.rules,
        phase=start.phase,
        turn=start.turn,
        turns=start.turns * players,
        slots=start.slots,
        drawn=start.drawn,
        discards=start.discards,
        stock_size=known.pools[0].total() - unseen,
        looked=start.looked,
        racing=start.racing,
        gift_to=start.gift_to,
        caller=start.caller,
        fouls=(0,) * players,
        ending=None,
        history=(start.as_event(),),
    )
    game = kind.__new__(kind)
    stock, pasts = [JOKER] * view.stock_size, [view.history] * players
    game._resume(view, 0, [JOKER] * unseen, stock, pasts)  # noqa: SLF001
    return game
