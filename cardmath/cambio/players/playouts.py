"""Cambio's playouts: lay a view and a reading's deals out for the kernel."""

from typing import Any

import numpy as np

from cardmath.cambio.kernel import state
from cardmath.cambio.kernel.playouts import I_CALLED
from cardmath.cambio.kernel.setup import kind_of, move_for, place_of, playout_fields, rules_fields
from cardmath.cambio.odds.counting import by_kind
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.rules.actions import Action
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.view import View
from cardmath.chance.sampling import Floats, Ints
from cardmath.play.kernels.running import Runner
from cardmath.play.search import playouts
from cardmath.play.search.playouts import Dealt, share_of

PHASES = list(Phase)
MOST_OPTIONS = 7


class Playouts(playouts.Playouts[Action]):
    resolution = 0.02  # the playouts break ties by slot, so alike slots can differ by over a point
    reuse = 3
    fewest_rehearsals = 800

    def __init__(self, view: View, reading: Reading, deals: int, seed: int, runner: Runner) -> None:
        fields = rules_fields(view.rules, view.players) | playout_fields(reading.styles, view.rules)
        super().__init__(deals, seed, runner, fields | _start_fields(view))
        self._view, self._reading = view, reading

    def move_for(self, action: Action) -> int:
        return move_for(action, self._view.seat)

    def most_options(self) -> int:
        return min(len(self._view.cards()) + 2, MOST_OPTIONS)

    def _deal(self, hands: int, rng: np.random.Generator) -> Dealt:
        known, dealt = self._reading.knowledge, self._reading.deal(hands, rng)
        stock = np.repeat([by_kind(known.pools[-1])], hands, axis=0)
        for trace in known.unseen():
            if trace.pool == len(known.pools) - 1:
                stock[np.arange(hands), dealt.kinds[trace]] -= 1
        laid = (dealt.kind_of(known[slot.place]) for slot in self._view.slots)
        styles = (dealt.styles.get(seat, 0 * stock[:, 0]) for seat in range(self._view.players))
        rows = np.column_stack([stock, *laid, *styles]).astype(np.int16)
        return Dealt(rows, np.ones(hands) if dealt.weights is None else dealt.weights)

    def _wins(self, results: Ints) -> Floats:
        return share_of(results & ~I_CALLED, self._view.seat)

    def _penalties(self, results: Ints) -> Floats:
        has_failed = results & (I_CALLED | 1 << self._view.seat) == I_CALLED
        return np.asarray(has_failed * float(self._view.rules.failed_call_penalty))


def _start_fields(view: View) -> dict[str, Any]:
    seen_by = state.EVERYONE if view.phase is Phase.TAKEN else state.SEEN << view.seat
    looks = [*map(place_of, reversed(view.looked)), state.EMPTY, state.EMPTY]
    start = {
        "phase": PHASES.index(view.phase),
        "turn": view.turn,
        "turns": view.turns,
        "caller": state.NOBODY if view.caller is None else view.caller,
        "drawn": kind_of(view.drawn) | seen_by if view.drawn else 0,
        "gift": place_of(view.gift_to) if view.gift_to else 0,
        "look_1": looks[0],
        "look_2": looks[1],
        "racing": sum(1 << seat for seat in view.racing),
    }
    return {
        "me": view.seat,
        "start": [*(start[name] for name in state.START), len(view.discards)],
        "first_discards": [kind_of(card) for card in view.discards],
        "laid": len(view.slots),
        "first_places": [place_of(slot.place) for slot in view.slots],
        # Each seat plays on knowing only the cards that it has really seen.
        "first_flags": [
            slot.seen_by * state.SEEN & state.EVERYONE | slot.was_kept * state.KEPT
            for slot in view.slots
        ],
    }
