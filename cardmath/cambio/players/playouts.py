"""Cambio's playouts: lay a view and a reading's deals out for the kernel."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cardmath.cambio import kernel
from cardmath.cambio.habits import PLAIN_STYLES, STYLES
from cardmath.cambio.kernel import state
from cardmath.cambio.kernel.setup import (
    hunch_under,
    kind_of,
    move_for,
    place_of,
    playout_fields,
    rules_fields,
)
from cardmath.cambio.odds import questions
from cardmath.cambio.odds.counting import Counting, by_kind
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.rules.actions import CALL, Action
from cardmath.cambio.rules.cards import VALUES
from cardmath.cambio.rules.events import Phase, Slot
from cardmath.cambio.view import View
from cardmath.chance import Estimate
from cardmath.chance.sampling import Ints
from cardmath.play.kernels.network import TEMPERATURE
from cardmath.play.kernels.weights import weights_of
from cardmath.play.search import playouts
from cardmath.play.search.coaching import Solution
from cardmath.play.search.playouts import Dealt, Effort, Opinion

PHASES = list(Phase)
HORIZON, FAR_HORIZON = 2, 15  # in turns of mine. Few games last until the far one.
HUNCH_OF_A_TURN, TURNS_OF_HUNCHES = 6, 4  # for my own cards in a typed position
FEWEST_CALLS, MOST_CALLS = 3_000, 100_000  # deals, where a call is sampled
DRAW_FOLLOWS_CALL = 0.5  # how much of a surprise in a call's chance holds for playing on too


def is_familiar(view: View, reading: Reading) -> bool:
    """Whether the learnt player has met games like this. `benchmarks/self_play/` deals those."""
    rules = view.rules
    return (
        reading.styles in (STYLES, PLAIN_STYLES)
        and all(abs(rules.values[kind] - usual) <= 3 for kind, usual in VALUES.items())
        and rules.failed_call_penalty <= 5
        and max(len(view.cards(seat)) for seat in range(view.players)) <= 8
    )


class Playouts(playouts.Playouts[Action]):
    resolution = 0.015
    chance_error, gap_error = 0.04, 0.01
    reuse = 2

    def __init__(self, view: View, reading: Reading, effort: Effort) -> None:
        self._view, self._reading, self.penalty = view, reading, view.rules.failed_call_penalty
        familiar = is_familiar(view, reading)
        fields = rules_fields(view.rules, view.players) | playout_fields(reading.styles, view.rules)
        fields |= weights_of(kernel) | _start_fields(view, reading)
        fields["horizon"] = HORIZON + effort.further if familiar else FAR_HORIZON
        super().__init__(
            effort, fields, reading.styles, [*reading.by_their_cards.values()], familiar
        )

    def move_for(self, action: Action) -> int:
        return move_for(action, self._view.seat)

    @cached_property
    def call(self) -> Solution | None:
        """A call that turns the cards over needs no playout: the reading gives its chance."""
        if CALL not in self._view.legal_actions or self._view.rules.last_round:
            return None
        odds = questions.call(self._reading).answer(min(max(self.deals, FEWEST_CALLS), MOST_CALLS))
        win, tie, lose = (odds[result] for result in ("win", "tie", "lose"))
        chance, penalty = float(win) + float(tie) / 2, self.penalty * float(lose)
        if not isinstance(win, Estimate):
            return Solution(chance, False, penalty=penalty)
        return Solution(chance, False, ((win.high - win.low) / 4) ** 2, penalty, win.trials)

    def opinions(self, actions: Sequence[Action]) -> list[Opinion]:
        """Take a call's chance from the reading, and shift the other moves' chances to suit."""
        if not self.call or CALL not in actions:
            return super().opinions(actions)
        opinions, score = super().opinions(actions), self.call.chance - self.call.penalty
        call = opinions[actions.index(CALL)]
        shift = DRAW_FOLLOWS_CALL * (self.call.chance - call.win)
        shift = min(max(shift, -min(o.win for o in opinions)), 1 - max(o.win for o in opinions))
        moved = [o._replace(win=o.win + shift, score=o.score + shift) for o in opinions]
        more = (score - call.score - shift) / TEMPERATURE
        likings = call.preference + more, call.soundness + more
        moved[actions.index(CALL)] = Opinion(self.call.chance, score, *likings)
        return moved

    def _any_deal(self) -> Ints:
        view = self._view
        laid = [kind_of(slot.card) if slot.card else 0 for slot in view.slots]
        return np.array([[view.stock_size, *[0] * (state.KINDS - 1), *laid, *[0] * view.players]])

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


def _start_fields(view: View, reading: Reading) -> dict[str, object]:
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
            slot.seen_by * state.SEEN & state.EVERYONE
            | slot.was_kept * state.KEPT
            | hunch_of(slot, reading) << state.HUNCH_BIT
            for slot in view.slots
        ],
    }


def hunch_of(slot: Slot, reading: Reading) -> int:
    """A card's hunch, as in `kernel/hunches.py`. For a typed position it is a guess."""
    known = reading.knowledge
    trace = known[slot.place]
    hunches = [0, *(hunch_under(worth, known.rules) for worth in reading.outlasted(trace))]
    if known.start and not trace.card:
        hunches.append(
            round(10 * (Counting.mean_worth(reading, trace) - reading.mean_worth(trace)))
        )
    elif known.start and slot.is_seen_by(slot.seat):
        hunches.append(HUNCH_OF_A_TURN * min(known.start.turns, TURNS_OF_HUNCHES))
    return max(hunches)
