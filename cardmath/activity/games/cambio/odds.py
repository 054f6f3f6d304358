"""The questions beside a Cambio table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import OddsGroup
from cardmath.activity.games.cambio.words import ordinal
from cardmath.cambio import Game, View
from cardmath.cambio.rules.events import Phase
from cardmath.chance import Chance, Outcomes
from cardmath.errors import ImpossibleError
from cardmath.language import say

if TYPE_CHECKING:  # it loads numpy
    from cardmath.cambio import Position


def groups(view: View, position: "Position", look: Look) -> Iterator[OddsGroup]:
    if view.gift_to:
        return  # a hand is a card short, so there is no position to judge
    if view.drawn and view.legal_actions:
        gains = position.swap_gain()
        slots = {say("odds.slot", nth=ordinal(slot)): gains[slot] for slot in gains}
        yield OddsGroup(say("odds.swap"), slots)
    if view.seat in view.racing and None in view.cards().values():
        yield OddsGroup(say("odds.stick"), {say("odds.match"): position.stick()})
    call = position.call()
    outcomes = {say(f"odds.{each}"): call.chance(each) for each in ("win", "tie", "lose")}
    yield OddsGroup(call.title if view.rules.last_round else say("odds.call"), outcomes)
    hand: dict[str, Chance | Outcomes] = {say("odds.mean_sum"): position.hand_value()}
    if view.phase in (Phase.TURN, Phase.RACE):
        with suppress(ImpossibleError):
            hand[say("odds.improves")] = position.draw_improves()
    yield OddsGroup(say("odds.hand"), hand)


def guess(game: Game, view: View, look: Look) -> tuple[str, bool] | None:
    sums = game.sums()
    mine = sums.pop(view.seat)
    return (say("guess.call"), mine < min(sums)) if view.phase is Phase.TURN else None
