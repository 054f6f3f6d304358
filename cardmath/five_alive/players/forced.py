"""Lines that win by force: whatever the others hold, and whatever they do.

An opponent is allowed any unseen card that no proof rules out. A line that needs luck in a draw
or a redeal is given up, so every line that is found really is certain.
"""

from collections.abc import Iterator
from itertools import compress, product
from typing import NamedTuple

from cardmath.five_alive.odds.counting import Counting
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import CARDS, DRAWS, Card, in_order, without
from cardmath.five_alive.rules.options import living_after
from cardmath.five_alive.rules.step import FURTHEST_AHEAD, PublicState, step

MOST_STEPS = 1_500
_ANY_CARD = frozenset(CARDS)
_UPSETS = (*DRAWS, Card.REDEAL, Card.BOMB)  # the replies most likely to break a line
Line = tuple[Action, ...]


class Branch(NamedTuple):
    """What I would know after some more moves."""

    public: PublicState
    hand: tuple[Card, ...]
    unseen: tuple[Card, ...]
    may_hold: tuple[frozenset[Card], ...]  # for each seat


class Forcing:
    """With `to_go_out`, a line need only take me out with all my lives. Else it wins the game."""

    def __init__(self, beliefs: Counting, to_go_out: bool = False) -> None:
        known = beliefs.knowledge
        self._me, self._rules, self._to_go_out = known.seat, known.rules, to_go_out
        # Were the stock to run out, the discards would come back among the unseen cards.
        most_drawn = sum(DRAWS.get(card, 0) for card in known.hand) * len(known.opponents())
        self._has_enough_stock = most_drawn <= known.stock_size
        self._start = Branch(
            PublicState(
                tuple(known.sizes), known.lives, known.spare, known.total, self._me, known.clockwise
            ),
            tuple(known.hand),
            tuple(in_order(known.unseen.elements())),
            tuple(beliefs.possible_cards(seat) for seat in range(len(known.lives))),
        )
        self._lines: dict[Branch, Line | None] = {}
        self._steps = 0

    def line(self, action: Action) -> Line:
        """My moves from `action` on, against the longest defence. Empty if it forces nothing."""
        self._steps = 0
        return self._after(self._start, action, 0) or ()

    def _after(self, branch: Branch, move: Action, ahead: int) -> Line | None:
        """`ahead` counts the moves since the real position."""
        if self._needs_luck(branch.public, move):
            return None
        longest: Line = ()
        for later in self._outcomes(branch, move):
            if (line := self._best(later, ahead + 1)) is None:
                return None
            longest = max(longest, line, key=len)
        return (move, *longest) if branch.public.turn == self._me else longest

    def _best(self, branch: Branch, ahead: int) -> Line | None:
        now, me = branch.public, self._me
        if not now.lives[me] or (self._to_go_out and now.lives[me] < self._start.public.lives[me]):
            return None
        if now.is_over:
            is_last_alive = sum(map(bool, now.lives)) == 1
            return () if is_last_alive or (self._to_go_out and not branch.hand) else None
        if branch not in self._lines:
            self._steps += 1
            if self._steps > MOST_STEPS or ahead > FURTHEST_AHEAD:
                return None
            search = self._mine if now.turn == me else self._theirs
            self._lines[branch] = search(branch, ahead)
        return self._lines[branch]

    def _mine(self, branch: Branch, ahead: int) -> Line | None:
        # The wilds come first, since a forced line is nearly always a run of them.
        for move in self._rules.playable(reversed(branch.hand), branch.public.total) or [BUST]:
            if line := self._after(branch, move, ahead):
                return line
        return None

    def _theirs(self, branch: Branch, ahead: int) -> Line | None:
        now = branch.public
        cards = [card for card in branch.unseen if card in branch.may_hold[now.turn]]
        fitting = [card for card in cards if self._rules.can_play(card, now.total)]
        moves: list[Action] = sorted(set(fitting), key=lambda c: (c not in _UPSETS, CARDS.index(c)))
        if len(cards) - len(fitting) >= now.sizes[now.turn]:
            moves.append(BUST)
        longest: Line = ()
        for move in moves:
            if (line := self._after(branch, move, ahead)) is None:
                return None
            longest = max(longest, line, key=len)
        return longest

    def _needs_luck(self, now: PublicState, move: Action) -> bool:
        """Whether the move gives me new cards, or may bring the discards back."""
        if now.sizes[now.turn] == 1:  # after a last card nobody draws, and nothing is redealt
            return False
        if move in DRAWS:
            return now.turn != self._me or not self._has_enough_stock
        return move is Card.REDEAL

    def _outcomes(self, branch: Branch, move: Action) -> Iterator[Branch]:
        now, hand, unseen, may_hold = branch
        kinds, seat = list(may_hold), now.turn
        if not isinstance(move, Card):  # a bust proves that no card of the hand fits
            kinds[seat] -= set(self._rules.playable(CARDS, now.total))
        elif seat == self._me:
            hand = without(hand, move)
        else:
            unseen = without(unseen, move)
        if move in DRAWS and now.sizes[seat] > 1:
            for other in living_after(seat, now.lives):
                kinds[other] = _ANY_CARD
        if move is Card.BOMB:
            yield from self._bombings(Branch(now, hand, unseen, may_hold))
        else:
            yield Branch(step(now, move, self._rules), hand, unseen, tuple(kinds))

    def _bombings(self, branch: Branch) -> Iterator[Branch]:
        """One for each set of seats that may turn out to hold a 0."""
        now, hand, unseen, may_hold = branch
        others = living_after(now.turn, now.lives)

        def may_pay(seat: int) -> list[bool]:
            if seat == self._me:
                return [Card.ZERO in hand]
            may_have_one = Card.ZERO in unseen and Card.ZERO in may_hold[seat]
            not_zeros = sum(card in may_hold[seat] and card != Card.ZERO for card in unseen)
            must_have_one = not_zeros < now.sizes[seat]
            return sorted({may_have_one, must_have_one})

        for pays in product(*map(may_pay, others)):
            paying, kinds = list(compress(others, pays)), list(may_hold)
            for seat in others:
                if seat not in paying:
                    kinds[seat] -= {Card.ZERO}
            kept = without(hand, Card.ZERO) if self._me in paying else hand
            yield Branch(step(now, Card.BOMB, self._rules, paying), kept, unseen, tuple(kinds))
