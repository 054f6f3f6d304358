"""Solve my last turn exactly, once the only opponent has called.

Every way that the unseen cards can lie is listed. At each later choice, the cases that look the
same to me share one move, so the solution never rests on a hidden card.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cardmath.cambio.odds.counting import Deals, by_kind
from cardmath.cambio.odds.last_turns import RANK
from cardmath.cambio.odds.listing import every_case, most_cases
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.rules.actions import Action, Verb
from cardmath.cambio.rules.cards import EXAMPLES, KINDS
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import Power
from cardmath.cambio.view import View
from cardmath.chance.sampling import Floats, Ints

CASES_IN_A_STEP = 4
LOOKS = {Power.LOOK_OWN: 1, Power.SMART_TRADE: 2}  # the only powers that still do anything


class TooLargeError(Exception):
    pass


class Cases(NamedTuple):
    """The deals that fit what I have seen so far. Arrays have an entry for each."""

    chances: Floats
    mine: Ints  # by case and slot
    theirs: Ints  # their sum
    stock: Ints  # by case and kind
    seen: frozenset[int]  # the slots that I know

    def split(self, kinds: Ints) -> Iterator[tuple[int, "Cases"]]:
        for kind in np.unique(kinds).tolist():
            fits = kinds == kind
            yield (
                kind,
                Cases(
                    self.chances[fits],
                    self.mine[fits],
                    self.theirs[fits],
                    self.stock[fits],
                    self.seen,
                ),
            )


class Endgame:
    def __init__(self, view: View, reading: Reading, work: int) -> None:
        self._view, self._reading, self._work = view, reading, work
        self._slots = sorted(view.cards())
        self._tie = 0.0 if view.rules.caller_loses_ties else 0.5

    def losses(self, actions: Sequence[Action]) -> dict[Action, float] | None:
        """My share of the loss after each action. It is exactly 0 only for a forced win."""
        view, known = self._view, self._reading.knowledge
        pools, groups = (
            [by_kind(pool) for pool in known.pools],
            [(t.pool, 1) for t in known.unseen()],
        )
        draws = 1 + (view.phase is Phase.TURN)  # the last is for a penalty, and needs no reshuffle
        is_last_turn = view.players == 2 and view.caller is not None and view.stock_size >= draws
        if not is_last_turn or most_cases(pools, groups) > self._work * CASES_IN_A_STEP:
            return None
        kinds, ways, left = every_case(pools, groups)
        deals = Deals(len(ways), {t: k[:, 0] for t, k in zip(known.unseen(), kinds, strict=True)})
        chances = ways * self._reading.likelihood(deals)
        mine = [known.hands[view.seat][slot] for slot in self._slots]
        cases = Cases(
            chances / chances.sum(),
            np.column_stack([deals.kind_of(trace) for trace in mine]),
            self._reading.sums(deals, list(known.hands[1 - view.seat].values())),
            left[:, -1],
            frozenset(index for index, trace in enumerate(mine) if trace.card),
        )
        try:
            return {action: self._loss_after(action, cases) for action in actions}
        except TooLargeError:
            return None

    def _loss_after(self, action: Action, cases: Cases) -> float:
        view = self._view
        top, drawn = (KINDS.index(card.kind) if card else 0 for card in (view.top, view.drawn))
        on_own = action.verb in (Verb.SWAP, Verb.LOOK, Verb.STICK)
        slot = (
            self._slots.index(action.places[0].slot if action.places else action.slot)
            if on_own
            else 0
        )
        match action.verb:
            case Verb.DRAW:
                return sum(self._place(kind, later) for kind, later in self._drawing(cases))
            case Verb.TAKE:
                return min(self._swap(cases, n, top) for n in range(len(self._slots)))
            case Verb.DISCARD:
                return self._discard(cases, drawn)
            case Verb.SWAP:
                return self._swap(cases, slot, drawn)
            case Verb.LOOK:
                return self._look(
                    cases, slot, top, LOOKS[view.power or Power.LOOK_OWN] - len(view.looked) - 1
                )
            case Verb.STICK:
                return self._stick(cases, slot, top)
            case Verb.PASS if view.phase is Phase.RACE:
                return self._turn_over(cases, self._sums(cases))
        return self._race(cases, top)  # a trade within my hand changes nothing

    def _drawing(self, cases: Cases) -> Iterator[tuple[int, Cases]]:
        for kind in np.flatnonzero(cases.stock.any(axis=0)).tolist():
            chances = cases.chances * cases.stock[:, kind] / cases.stock[0].sum()
            drawn = cases._replace(
                chances=chances, stock=cases.stock - np.eye(len(KINDS), dtype=int)[kind]
            )
            yield kind, dict(drawn.split(chances > 0))[True]

    def _place(self, drawn: int, cases: Cases) -> float:
        swaps = (self._swap(cases, slot, drawn) for slot in self._distinct(cases))
        return min(self._discard(cases, drawn), *swaps)

    def _swap(self, cases: Cases, slot: int, drawn: int) -> float:
        mine = cases.mine.copy()
        mine[:, slot] = drawn
        later = cases._replace(mine=mine, seen=cases.seen | {slot})
        return sum(self._race(part, thrown) for thrown, part in later.split(cases.mine[:, slot]))

    def _discard(self, cases: Cases, drawn: int) -> float:
        power = self._view.rules.power(EXAMPLES[drawn])
        return self._use_looks(cases, drawn, LOOKS.get(power, 0) if power else 0)

    def _use_looks(self, cases: Cases, top: int, looks: int) -> float:
        unseen = [slot for slot in range(len(self._slots)) if slot not in cases.seen]
        if not (looks and unseen):
            return self._race(cases, top)
        return min(self._look(cases, slot, top, looks - 1) for slot in unseen)

    def _look(self, cases: Cases, slot: int, top: int, looks_left: int) -> float:
        later = cases._replace(seen=cases.seen | {slot})
        return sum(
            self._use_looks(part, top, looks_left) for _, part in later.split(cases.mine[:, slot])
        )

    def _race(self, cases: Cases, top: int) -> float:
        self._work -= 10 + len(cases.chances) // 50
        if self._work < 0:
            raise TooLargeError
        sticks = (self._stick(cases, slot, top) for slot in self._distinct(cases))
        return min(self._turn_over(cases, self._sums(cases)), *sticks)

    def _stick(self, cases: Cases, slot: int, top: int) -> float:
        worths, card = self._reading.worths, cases.mine[:, slot]
        matches = RANK[card] == RANK[top]
        sums = self._sums(cases) - worths[card] * matches
        takes_a_card = ~matches | (len(self._slots) == 1)
        with_card = self._shares_lost(cases.theirs[:, None] - sums[:, None] - worths) * cases.stock
        lost = np.where(
            takes_a_card,
            with_card.sum(axis=1) / cases.stock[0].sum(),
            self._shares_lost(cases.theirs - sums),
        )
        return float(cases.chances @ lost)

    def _turn_over(self, cases: Cases, sums: Ints) -> float:
        return float(cases.chances @ self._shares_lost(cases.theirs - sums))

    def _shares_lost(self, leads: Ints) -> Floats:
        return np.asarray((leads < 0) + self._tie * (leads == 0))

    def _sums(self, cases: Cases) -> Ints:
        return np.asarray(self._reading.worths[cases.mine].sum(axis=1))

    def _distinct(self, cases: Cases) -> list[int]:
        """My slots, less those that hold the same known kind as an earlier one."""
        kinds = [
            (cases.mine[0, n], 0) if n in cases.seen else (n, 1) for n in range(len(self._slots))
        ]
        return [kinds.index(kind) for kind in dict.fromkeys(kinds)]
