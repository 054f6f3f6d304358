"""One move as a pure function, for the searches that look ahead.

It settles all that every player can see. Which cards lie in which hand is left to the caller:
`odds/futures.py` follows the real cards, and `players/forced.py` the kinds that a hand may hold.
"""

from collections.abc import Collection
from typing import NamedTuple

from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import DRAWS, Card
from cardmath.five_alive.rules.options import Rules, living_after, turn_after

# A search gives up this many moves ahead. With some home-made decks a round need never end.
FURTHEST_AHEAD = 100


class PublicState(NamedTuple):
    """What every player can see of a round."""

    sizes: tuple[int, ...]  # how many cards each seat holds
    lives: tuple[int, ...]
    spare: int  # how many cards can be drawn: the stock, and then the discards
    total: int
    turn: int  # once the round is over, who starts the next
    clockwise: bool
    is_over: bool = False  # somebody went out, or only one player is alive


def step(now: PublicState, move: Action, rules: Rules, pay: Collection[int] = ()) -> PublicState:
    """After the player on turn makes a legal move. `pay` has the seats with a 0 for a bomb.

    It does not count turns, so it never cuts a round short.
    """
    seat, sizes, lives, spare = now.turn, list(now.sizes), list(now.lives), now.spare
    if isinstance(move, Card):
        sizes[seat] -= 1
        spare, total = spare + 1, rules.total_after(move, now.total)
    else:  # a bust
        _lose_life(seat, sizes, lives)
        total = 0

    if move is Card.BOMB:
        for other in living_after(seat, lives):
            if other in pay:
                sizes[other] -= 1
                spare += 1
            else:
                _lose_life(other, sizes, lives)
    elif move is Card.REDEAL and sizes[seat]:
        order, cards = [*living_after(seat, lives), seat], range(sum(sizes))
        for place, receiver in enumerate(order):
            sizes[receiver] = len(cards[place :: len(order)])
    elif isinstance(move, Card) and move in DRAWS and sizes[seat]:
        for other in living_after(seat, lives, now.clockwise):
            drawn = min(DRAWS[move], spare)
            sizes[other] += drawn
            spare -= drawn

    # A player who is out holds no cards, so any other empty hand has gone out.
    someone_went_out = sizes.count(0) > lives.count(0)
    if someone_went_out:
        for holder, size in enumerate(sizes):
            if size:
                _lose_life(holder, sizes, lives)

    is_over = someone_went_out or lives.count(0) == len(lives) - 1
    if is_over:
        turn, clockwise = next(iter(living_after(seat, lives)), seat), True
    else:
        turn, clockwise = turn_after(move, seat, lives, now.clockwise)
    return PublicState(tuple(sizes), tuple(lives), spare, total, turn, clockwise, is_over)


def _lose_life(seat: int, sizes: list[int], lives: list[int]) -> None:
    lives[seat] -= 1
    if not lives[seat]:
        sizes[seat] = 0  # the hand is set aside
