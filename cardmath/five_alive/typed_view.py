"""The view that a typed position stands for."""

from typing import TypeVar

from cardmath.errors import SettingError
from cardmath.five_alive.game import Game
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.table import CardsInPlay
from cardmath.five_alive.view import View
from cardmath.language import say

Kind = TypeVar("Kind", bound=Game)


def typed_view(known: Knowledge) -> View:
    return made_up(Game, known).view(known.seat)


def made_up(kind: type[Kind], known: Knowledge) -> Kind:
    """A game at a typed position, with stand-ins for the cards that are not known."""
    if known.lives[known.seat] and not known.sizes[known.seat]:
        raise SettingError(say("coach.needs_hand"))
    view = View(
        seat=known.seat,
        to_act=known.events[0].seat,
        legal_actions=(),  # the game works them out
        winners=(),
        rules=known.rules,
        total=known.total,
        hand=tuple(known.hand),
        sizes=tuple(known.sizes),
        lives=known.lives,
        clockwise=known.clockwise,
        discards=tuple(known.discards),
        stock_size=sum(known.rules.deck.values()) - sum(known.sizes) - len(known.discards),
        round=1,
        turns=0,
        ending=None,
        history=known.events,
    )
    hands = [[Card.PASS] * size for size in known.sizes]
    hands[known.seat] = list(known.hand) or hands[known.seat]
    table = CardsInPlay(hands, [Card.PASS] * view.stock_size, list(known.discards), [])
    game = kind.__new__(kind)
    game._resume(view, 0, table, [view.history] * view.players)  # noqa: SLF001
    return game
