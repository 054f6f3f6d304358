"""Lines that win by force: whatever the others hold, and whatever they do.

An opponent is allowed any unseen card that no proof rules out. A line that needs luck in a draw
or a redeal is given up, so every line that is found really is certain.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from cardmath.five_alive.odds.counting import Counting
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import CARDS, DRAWS, Card, in_order
from cardmath.five_alive.rules.options import living_after, turn_after

MOST_STEPS = 1_500
Line = tuple[Action, ...]


class Table(NamedTuple):
    hand: tuple[Card, ...]
    unseen: tuple[Card, ...]
    may_hold: tuple[frozenset[Card], ...]
    sizes: tuple[int, ...]
    lives: tuple[int, ...]
    total: int
    turn: int
    clockwise: bool


class Forcing:
    """With `to_go_out`, a line need only take me out with all my lives. Else it wins the game."""

    def __init__(self, beliefs: Counting, to_go_out: bool = False) -> None:
        known = beliefs.knowledge
        self._me, self._rules, self._to_go_out = known.seat, known.rules, to_go_out
        self._draws_left = known.stock_size
        self._start = Table(
            tuple(known.hand),
            tuple(in_order(known.unseen.elements())),
            tuple(beliefs.possible_cards(seat) for seat in range(len(known.lives))),
            tuple(known.sizes),
            known.lives,
            known.total,
            known.seat,
            known.clockwise,
        )
        self._lines: dict[Table, Line | None] = {}
        self._steps = 0

    def line(self, action: Action) -> Line:
        """My moves from `action` on, against the longest defence. Empty if it forces nothing."""
        self._steps = 0
        return self._after(self._start, action) or ()

    def _after(self, table: Table, move: Action) -> Line | None:
        longest: Line = ()
        for later in self._outcomes(table, move):
            line = None if later is None else self._best(later)
            if line is None:
                return None
            longest = max(longest, line, key=len)
        return (move, *longest) if table.turn == self._me else longest

    def _best(self, table: Table) -> Line | None:
        lives, me = table.lives, self._me
        if not lives[me] or (self._to_go_out and lives[me] < self._start.lives[me]):
            return None
        if sum(map(bool, lives)) == 1:
            return ()
        if any(life and not size for life, size in zip(lives, table.sizes, strict=True)):
            return () if self._to_go_out and not table.hand else None
        if table not in self._lines:
            self._steps += 1
            if self._steps > MOST_STEPS:
                return None
            self._lines[table] = self._mine(table) if table.turn == me else self._theirs(table)
        return self._lines[table]

    def _mine(self, table: Table) -> Line | None:
        # The wilds come first, since a forced line is nearly always a run of them.
        cards = dict.fromkeys(reversed(table.hand))
        moves: list[Action] = [card for card in cards if self._rules.can_play(card, table.total)]
        return next(filter(None, (self._after(table, move) for move in moves or [BUST])), None)

    def _theirs(self, table: Table) -> Line | None:
        cards = [card for card in table.unseen if card in table.may_hold[table.turn]]
        fitting = [card for card in cards if self._rules.can_play(card, table.total)]
        moves: list[Action] = sorted(set(fitting), key=lambda c: (c not in _UPSETS, CARDS.index(c)))
        moves += [BUST] * (len(cards) - len(fitting) >= table.sizes[table.turn])
        longest: Line = ()
        for move in moves:
            if (line := self._after(table, move)) is None:
                return None
            longest = max(longest, line, key=len)
        return longest

    def _outcomes(self, table: Table, move: Action) -> Iterator[Table | None]:
        """None stands for one that cannot be foreseen."""
        seat, sizes, lives = table.turn, list(table.sizes), list(table.lives)
        may_hold, hand, unseen = list(table.may_hold), list(table.hand), list(table.unseen)
        others = living_after(seat, lives)
        if not isinstance(move, Card):
            lives[seat] -= 1
            may_hold[seat] = frozenset(
                c for c in may_hold[seat] if not self._rules.can_play(c, table.total)
            )
        else:
            sizes[seat] -= 1
            (hand if seat == self._me else unseen).remove(move)
        if sizes[seat] and isinstance(move, Card) and (move in DRAWS or move is Card.REDEAL):
            if seat != self._me or move is Card.REDEAL or self._draws_needed() > self._draws_left:
                yield None
                return
            for other in others:
                sizes[other], may_hold[other] = sizes[other] + DRAWS[move], frozenset(CARDS)
        total = self._rules.total_after(move, table.total) if isinstance(move, Card) else 0
        after = Table(
            tuple(hand),
            tuple(unseen),
            tuple(may_hold),
            tuple(sizes),
            tuple(lives),
            total,
            seat,
            table.clockwise,
        )
        for bombed in self._bombings(after, others) if move is Card.BOMB else [after]:
            yield self._passed_on(bombed, move)

    def _draws_needed(self) -> int:
        """Were the stock to run out, the discards would come back among the unseen cards."""
        cards = sum(DRAWS.get(card, 0) for card in self._start.hand)
        return cards * (sum(map(bool, self._start.lives)) - 1)

    def _bombings(self, table: Table, seats: list[int]) -> Iterator[Table]:
        zeros = Counter(table.unseen)[Card.ZERO]

        def may_pay(seat: int) -> set[bool]:
            if seat == self._me:
                return {Card.ZERO in table.hand}
            others = sum(c in table.may_hold[seat] and c != Card.ZERO for c in table.unseen)
            return {zeros > 0 and Card.ZERO in table.may_hold[seat], others < table.sizes[seat]}

        for pays in product(*map(may_pay, seats)):
            hand, sizes, lives, may_hold = (
                list(table.hand),
                list(table.sizes),
                list(table.lives),
                list(table.may_hold),
            )
            for seat, has_paid in zip(seats, pays, strict=True):
                (sizes if has_paid else lives)[seat] -= 1
                if not has_paid:
                    may_hold[seat] -= {Card.ZERO}
                elif seat == self._me:
                    hand.remove(Card.ZERO)
            yield table._replace(
                hand=tuple(hand), sizes=tuple(sizes), lives=tuple(lives), may_hold=tuple(may_hold)
            )

    def _passed_on(self, table: Table, move: Action) -> Table:
        """Settle who went out, and whose turn it is."""
        seats = list(zip(table.lives, table.sizes, strict=True))
        if any(life and not size for life, size in seats):
            return table._replace(lives=tuple(life - bool(life and size) for life, size in seats))
        if sum(map(bool, table.lives)) == 1:
            return table
        card = move if isinstance(move, Card) else Card.PASS
        turn, clockwise = turn_after(card, table.turn, table.lives, table.clockwise)
        return table._replace(turn=turn, clockwise=clockwise)


_UPSETS = (*DRAWS, Card.REDEAL, Card.BOMB)  # the replies most likely to break a line
