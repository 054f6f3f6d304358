"""What the coach needs to know of Cambio."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from cardmath.cambio import kernel
from cardmath.cambio.habits import PLAIN_STYLES
from cardmath.cambio.kernel.setup import action_of, rules_fields
from cardmath.cambio.odds.position import Position
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.players import strategy
from cardmath.cambio.players.endings import Endgame
from cardmath.cambio.players.forced import Forcing
from cardmath.cambio.players.playouts import Playouts, hunch_of, is_familiar
from cardmath.cambio.players.reasons import Reasons
from cardmath.cambio.rules.actions import (
    CALL,
    PASS,
    Action,
    Place,
    Verb,
    places_of,
)
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import Power, Rules
from cardmath.cambio.thresholds import averages
from cardmath.cambio.typed_view import typed_view
from cardmath.cambio.view import View
from cardmath.play.odds.position import Styles, beliefs_of
from cardmath.play.search import coaching, reasons
from cardmath.play.search.coaching import Solution
from cardmath.play.search.playouts import Effort, Playouts as AnyPlayouts
from cardmath.play.search.strategy import Gain, Section


class Study(coaching.Study[View, Action]):
    def __init__(self, view: View, reading: Reading) -> None:
        super().__init__(view, is_familiar(view, reading))
        self._reading, self._reasons = reading, Reasons(view, reading)
        self._line = cache(Forcing(view, reading).line)
        self._slots = {slot.place: slot for slot in view.slots}

    def playouts(self, effort: Effort) -> Playouts:
        return Playouts(self.view, self._reading, effort)

    def forced_line(self, action: Action) -> Sequence[Action]:
        return self._line(action)

    def solve(
        self, actions: Sequence[Action], work: int, playouts: AnyPlayouts[Action]
    ) -> Mapping[Action, Solution]:
        assert isinstance(playouts, Playouts)
        if CALL in actions and playouts.call:
            return {CALL: playouts.call}
        losses = Endgame(self.view, self._reading, work).losses(actions)
        return {
            a: Solution(max(0.0, round(1 - loss, 12)), not loss)
            for a, loss in (losses or {}).items()
        }

    def reason(self, action: Action, rival: Action | None) -> reasons.Reason | None:
        return self._reasons.of(action, rival)

    def worth_trying(self) -> Sequence[Action]:
        view, legal = self.view, self.view.legal_actions
        if view.phase is Phase.RACE:
            # With no turn to come, even a blind stick may be the only hope.
            rank, is_last = view.discards[-1].rank, view.caller is not None
            cards = {action: self._slots[action.places[0]].card for action in legal[:-1]}
            return [
                PASS,
                *(a for a, card in cards.items() if (card.rank == rank if card else is_last)),
            ]
        looks = [a for a in legal if a.verb is Verb.LOOK and not self._slots[a.places[0]].card]
        if view.phase is not Phase.POWER or looks:
            return looks or legal  # a look is free, and a king can still trade after it
        trades = (a for a in legal if a.verb is Verb.TRADE)
        return [PASS, *(a for a in trades if [p.seat for p in a.places].count(view.seat) == 1)]

    def may_bluff(self, action: Action) -> bool:
        """Keeping a high card that adds to my sum, or throwing a known one but not my worst."""
        view = self.view
        if action.verb is not Verb.SWAP or view.phase is not Phase.DRAWN or view.caller is not None:
            return False
        worth = view.rules.value(view.drawn) if view.drawn else 0
        replaced = self._reading.mean_worth(self._reading.knowledge[Place(view.seat, action.slot)])
        known = [card for card in view.cards().values() if card]
        thrown, others = view.cards()[action.slot], [*known, view.drawn]
        has_twin = thrown and sum(bool(card and card.rank == thrown.rank) for card in others) > 1
        if thrown and not has_twin and replaced < max(map(view.rules.value, known)):
            return True
        return 10 * worth > averages(view.rules).any_card and worth > replaced

    def likeness(self, action: Action) -> Hashable:
        places = places_of(action, self.view.seat)
        ends_the_power = action.verb is Verb.LOOK and self.view.power is not Power.SMART_TRADE
        if ends_the_power and self._slots[places[0]].card:
            return Verb.PASS, frozenset()  # there is nothing to see
        return action.verb, frozenset(self._looks[place] for place in places)

    @cached_property
    def _looks(self) -> dict[Place, Hashable]:
        """All that anyone can tell of each card."""
        reading, known = self._reading, self._reading.knowledge
        return {
            place: (
                s.seat,
                s.seen_by,
                s.was_kept,
                hunch_of(s, reading),
                reading.likeness(known[place]),
            )
            for place, s in self._slots.items()
        }


class Coaching(coaching.Coaching[View, Action]):
    kernel = kernel
    position = Position
    plain_styles = PLAIN_STYLES
    budgets = (24_000, 600)
    crowding = 1.1
    rules_fields = staticmethod(rules_fields)
    action_of = staticmethod(action_of)

    def view_of(self, position: Position) -> View:
        known = beliefs_of(position).knowledge
        return known.view if isinstance(known.view, View) else typed_view(known)

    def study(self, subject: View | Position, styles: Styles = None) -> Study:
        position = subject.position() if isinstance(subject, View) else subject
        reading = Reading(beliefs_of(position).knowledge, styles, reasons.TRIALS)
        return Study(subject if isinstance(subject, View) else self.view_of(subject), reading)

    def strategy(self, gain: Gain, rules: Rules) -> Iterator[Section]:
        return strategy.sections(gain, rules)


COACHING = Coaching()
