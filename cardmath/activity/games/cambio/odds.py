"""The questions beside a Cambio table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import OddsGroup
from cardmath.activity.games.cambio.words import ordinal, place_name
from cardmath.cambio import Game, Place, View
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
    if view.seat in view.racing and (places := _worth_sticking(view, look)):
        look = look._replace(me=view.seat)
        chances = {place_name(p, look): position.stick(p.slot, p.seat) for p in places}
        yield OddsGroup(say("odds.stick"), chances)
    call = position.call()
    outcomes = {say(f"odds.{each}"): call.chance(each) for each in ("win", "tie", "lose")}
    yield OddsGroup(call.title if view.rules.last_round else say("odds.call"), outcomes)
    hand: dict[str, Chance | Outcomes] = {say("odds.mean_sum"): position.hand_value()}
    if view.phase in (Phase.TURN, Phase.RACE):
        with suppress(ImpossibleError):
            hand[say("odds.improves")] = position.draw_improves()
    yield OddsGroup(say("odds.hand"), hand)


def _worth_sticking(view: View, look: Look) -> list[Place]:
    """The cards that I know to match, unless remembering is up to me, and my first unseen one."""
    slots, rank = [slot for slot in view.slots if slot.seat != view.caller], view.discards[-1].rank
    known = [s.place for s in slots if look.reminds and s.card and s.card.rank == rank]
    return known + [s.place for s in slots if s.seat == view.seat and not s.card][:1]


def guess(game: Game, view: View, look: Look) -> tuple[str, bool] | None:
    sums = game.sums()
    mine = sums.pop(view.seat)
    return (say("guess.call"), mine < min(sums)) if view.phase is Phase.TURN else None
