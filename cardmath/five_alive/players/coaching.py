"""What the coach needs to know of 5 Alive."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache

from cardmath.five_alive import kernel
from cardmath.five_alive.habits import PLAIN_STYLES
from cardmath.five_alive.kernel.setup import MOVES, rules_fields
from cardmath.five_alive.odds.futures import ME, THEM
from cardmath.five_alive.odds.position import Position
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.players import strategy
from cardmath.five_alive.players.endings import Endgame
from cardmath.five_alive.players.forced import Forcing
from cardmath.five_alive.players.playouts import Playouts, is_familiar
from cardmath.five_alive.players.reasons import Reasons
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.options import MOST_ROUNDS, MOST_TURNS, Rules
from cardmath.five_alive.rules.step import PublicState
from cardmath.five_alive.typed_view import typed_view
from cardmath.five_alive.view import View
from cardmath.play.odds.position import Styles, beliefs_of
from cardmath.play.search import coaching, reasons
from cardmath.play.search.coaching import Solution
from cardmath.play.search.playouts import Effort, Playouts as AnyPlayouts
from cardmath.play.search.strategy import Gain, Section


class Study(coaching.Study[View, Action]):
    def __init__(self, view: View, reading: Reading) -> None:
        super().__init__(view, is_familiar(view, reading))
        self._reading, self._reasons = reading, Reasons(reading)
        # Neither a proof nor a solution counts the turns and rounds at which a game is cut short.
        self._has_time = view.turns < MOST_TURNS // 2 and view.round < MOST_ROUNDS
        self._line = cache(Forcing(reading).line)

    def playouts(self, effort: Effort) -> Playouts:
        return Playouts(self.view, self._reading, effort)

    def forced_line(self, action: Action) -> Sequence[Action]:
        return self._line(action) if self._has_time else ()

    def solve(
        self, actions: Sequence[Action], work: int, playouts: AnyPlayouts[Action]
    ) -> Mapping[Action, Solution]:
        assert isinstance(playouts, Playouts)

        def worth(ended: PublicState) -> float:
            seats = self.view.seat, self._reading.knowledge.opponents()[0]
            lives = [0] * self.view.players
            lives[seats[ME]], lives[seats[THEM]] = ended.lives
            return playouts.worth_of_standing(lives, seats[ended.turn])

        losses = Endgame(self._reading, worth, work).losses(actions) if self._has_time else None
        return {
            action: Solution(
                max(0.0, round(1 - loss, 12)), not loss, playouts.variance_of_standings(loss)
            )
            for action, loss in (losses or {}).items()
        }

    def reason(self, action: Action, rival: Action | None) -> reasons.Reason | None:
        return self._reasons.of(action, rival)

    def likeness(self, action: Action) -> Hashable:
        is_duel = sum(map(bool, self.view.lives)) == 2
        return Card.PASS if action is Card.REVERSE and is_duel else action


class Coaching(coaching.Coaching[View, Action]):
    kernel = kernel
    position = Position
    plain_styles = PLAIN_STYLES
    budgets = (17_000, 500)
    crowding = 0.9
    rules_fields = staticmethod(rules_fields)
    action_of = staticmethod(MOVES.__getitem__)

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
