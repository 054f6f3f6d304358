"""Solve a small two-player ending exactly.

Every hand that the opponent may hold is followed, in every style. At each later turn of mine, the
worlds that look the same to me share one choice, so the solution never rests on a hidden card.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from cardmath.chance.sampling import Floats
from cardmath.five_alive.habits import LEAST_SLIP, Style, moment_of
from cardmath.five_alive.kernel.setup import eagerness_table
from cardmath.five_alive.odds import futures
from cardmath.five_alive.odds.futures import ME, THEM, World
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import DRAWS, ORDER, Card
from cardmath.five_alive.rules.step import FURTHEST_AHEAD, PublicState

Belief = dict[World, Floats]  # the chance of each world, in each style
FEW_KINDS = 9  # with more unseen, a draw or a redeal has too many outcomes to follow


class TooLargeError(Exception):
    pass


class Endgame:
    """`worth` gives my chance to win the game once a round has ended with both still alive."""

    def __init__(self, reading: Reading, worth: Callable[[PublicState], float], work: int) -> None:
        self._reading, self._rules, self._worth, self._work = reading, reading.rules, worth, work

    def losses(self, actions: Sequence[Action]) -> dict[Action, float] | None:
        """My chance to lose after each action. It is exactly 0 only for a forced win."""
        if not self._looks_small():
            return None
        belief = self._reading.weighed_worlds()
        try:
            return {action: self._after_my(belief, action, 0) for action in actions}
        except TooLargeError:
            return None

    def _looks_small(self) -> bool:
        known = self._reading.knowledge
        if not futures.is_plain_duel(known) or futures.most_hands(known) * 8 > self._work:
            return False
        they_play_on = known.sizes[known.opponents()[0]] > 1
        cards = [*known.hand, *(+known.unseen if they_play_on else ())]
        is_shaken_up = any(card in DRAWS or card is Card.REDEAL for card in cards)
        return not is_shaken_up or len(+known.unseen) <= FEW_KINDS

    def _loss(self, belief: Belief, ahead: int) -> float:
        """`ahead` counts the moves since the real position."""
        world = next(iter(belief))
        now = world.public
        if now.is_over:
            worth = self._worth(now) if all(now.lives) else bool(now.lives[ME])
            return (1 - worth) * float(np.sum([*belief.values()]))
        if ahead > FURTHEST_AHEAD:
            raise TooLargeError
        if now.turn == THEM:
            return self._after(self._their_moves(belief), ahead)
        least = np.inf
        for move in world.moves(self._rules):
            if not (least := min(least, self._after_my(belief, move, ahead))):
                break
        return least

    def _after_my(self, belief: Belief, move: Action, ahead: int) -> float:
        return self._after(((world, move, chances) for world, chances in belief.items()), ahead)

    def _after(self, moves: Iterable[tuple[World, Action, Floats]], ahead: int) -> float:
        by_what_i_see: dict[object, Belief] = defaultdict(dict)
        for world, move, chances in moves:
            for share, later in futures.after(world, move, self._rules):
                self._work -= 1
                if self._work < 0:
                    raise TooLargeError
                now = later.public
                seen = move, later.hands[ME], now.sizes[THEM]
                belief = by_what_i_see[now.lives, now.turn, now.is_over or seen]
                belief[later] = belief.get(later, 0) + chances * float(share)
        return sum(self._loss(belief, ahead + 1) for belief in by_what_i_see.values())

    def _their_moves(self, belief: Belief) -> Iterable[tuple[World, Action, Floats]]:
        for world, chances in belief.items():
            moves, room = world.moves(self._rules), self._rules.limit - world.public.total
            moment = moment_of(THEM, world.public.sizes, room)
            for move, choice in zip(
                moves, _choices(self._reading.styles, moves, moment), strict=True
            ):
                yield world, move, chances * choice


@lru_cache(maxsize=4096)
def _choices(styles: tuple[Style, ...], moves: tuple[Action, ...], moment: int) -> Floats:
    """For each move, its chance in each style."""
    if len(moves) == 1:
        return np.ones((1, len(styles)))
    eager = eagerness_table(styles)[:, moment, [ORDER[Card(move)] for move in moves]].T
    slips = np.array([max(style.slip, LEAST_SLIP) for style in styles])
    return np.asarray((1 - slips) * eager / eager.sum(axis=0) + slips / len(moves))
