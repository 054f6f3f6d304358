"""The questions beside a 5 Alive table."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import OddsGroup
from cardmath.activity.games.five_alive.words import card_name
from cardmath.five_alive import Card, Game, View
from cardmath.five_alive.rules.options import living_after
from cardmath.language import say

if TYPE_CHECKING:  # it loads numpy
    from cardmath.five_alive import Position

MOST_GUESSED = 5  # a larger hand so rarely goes bust that there is nothing to guess


def groups(view: View, position: "Position", look: Look) -> Iterator[OddsGroup]:
    others = [seat for seat, size in enumerate(view.sizes) if size and seat != view.seat]
    if not others:
        return
    total, names = view.total, look.names
    if any(isinstance(action, Card) for action in view.legal_actions):
        after = position.bust_after()
        yield OddsGroup(say("odds.after"), {card_name(card): after[card] for card in after})
        mine = position.my_bust_after()
        yield OddsGroup(say("odds.my_bust"), {card_name(c): mine[c] for c in mine}, is_slow=True)
        total = view.rules.limit
    elif view.rules.can_play(Card.SEVEN, total):
        total = view.rules.limit  # nobody can go bust yet, so show what lies ahead
    busts = {names[seat]: position.bust(seat, total) for seat in others}
    yield OddsGroup(say("odds.bust", total=total), busts)
    if Card.BOMB in view.hand:
        bomb = position.bomb()
        yield OddsGroup(say("odds.bomb"), {names[seat]: bomb[seat] for seat in bomb})


def guess(game: Game, view: View, look: Look) -> tuple[str, bool] | None:
    seat, limit = living_after(view.seat, view.lives, view.clockwise)[0], view.rules.limit
    is_stuck = not any(view.rules.can_play(card, limit) for card in game.hand(seat))
    text = say("guess.bust", name=look.names[seat], limit=limit)
    return (text, is_stuck) if view.sizes[seat] <= MOST_GUESSED else None
