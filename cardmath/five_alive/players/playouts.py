"""5 Alive's playouts: lay a view and a reading's deals out for the kernel."""

from collections.abc import Sequence

import numpy as np

from cardmath.chance.sampling import Ints
from cardmath.five_alive import kernel
from cardmath.five_alive.habits import PLAIN_STYLES, STYLES
from cardmath.five_alive.kernel.hunches import note_move
from cardmath.five_alive.kernel.setup import MOVES
from cardmath.five_alive.kernel.state import BUST, HUNCHES, KINDS, State
from cardmath.five_alive.odds.evidence import counted
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.odds.laying_out import rows_of, start_fields
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import BOX
from cardmath.five_alive.rules.events import Kind
from cardmath.five_alive.rules.options import MOST_ROUNDS
from cardmath.five_alive.view import View
from cardmath.play.kernels.orders import TO_THE_END
from cardmath.play.kernels.weights import weights_of
from cardmath.play.search import playouts
from cardmath.play.search.playouts import Dealt, Effort

# In turns of mine. Few rounds last longer, and the value is weakest in the middle of one, since it
# knows far less of the other hands than the reading does.
HORIZON = 8
NEW_ROUNDS = 40  # that are dealt, at least, to find what a standing is worth
NEVER_SURE = 0.001  # the rest of a game is never certain, however its few trials went


def is_familiar(view: View, reading: Reading) -> bool:
    """Whether the learnt player has met games like this. `benchmarks/self_play/` deals those."""
    rules = view.rules
    return (
        reading.styles in (STYLES, PLAIN_STYLES)
        and all(abs(rules.deck[card] - usual) <= 1 + usual // 3 for card, usual in BOX.items())
        and 3 <= rules.hand_size <= 14
        and rules.limit <= 40
        and max(view.lives) <= 10
        and max(view.sizes) <= 20
        and view.round < MOST_ROUNDS // 2
    )


class Playouts(playouts.Playouts[Action]):
    resolution = 0.005
    chance_error, gap_error = 0.045, 0.007
    reuse = 3

    def __init__(self, view: View, reading: Reading, effort: Effort) -> None:
        self._view, self._reading, familiar = view, reading, is_familiar(view, reading)
        fields = start_fields(reading, view.round, view.turns) | weights_of(kernel)
        fields |= _hunches(reading.knowledge)
        fields["horizon"] = HORIZON + 2 * effort.further if familiar else TO_THE_END
        chances = [reading.style_chances[seat] for seat in reading.knowledge.opponents()]
        super().__init__(effort, fields, reading.styles, chances, familiar)
        self._worths: dict[tuple[int, ...], float] = {}
        self._rounds = max(NEW_ROUNDS, min(self.deals // 4, 20_000))

    def move_for(self, action: Action) -> int:
        return MOVES.index(action)

    def worth_of_standing(self, lives: Sequence[int], starts: int) -> float:
        """My chance to win the game from a new round."""
        if (standing := (*lives, starts)) not in self._worths:
            state, players = self._state, len(lives)
            usual, state.first_lives_left[:players] = list(state.first_lives_left), lives
            rows = np.repeat(self._any_deal(), self._rounds, axis=0)
            wins = self._run("play_a_new_round", [starts], self.deals, rows)[0]
            state.first_lives_left[:] = usual
            self._worths[standing] = float(wins.mean().clip(NEVER_SURE, 1 - NEVER_SURE))
        return self._worths[standing]

    def variance_of_standings(self, chance: float) -> float:
        """For a chance that rests on `worth_of_standing`."""
        if not self._worths:
            return 0.0
        return (
            chance * (1 - chance) * (self.chance_error**2 if self.is_familiar else 1 / self._rounds)
        )

    def _deal(self, hands: int, rng: np.random.Generator) -> Dealt:
        dealt = self._reading.deal(hands, rng)
        return Dealt(rows_of(self._reading, dealt), dealt.weights, dealt.repeats)

    def _any_deal(self) -> Ints:
        view = self._view
        cards = np.zeros((view.players + 1, KINDS), dtype=int)
        cards[:, 0] = *view.sizes, view.stock_size
        cards[view.seat] = counted(view.hand)
        return np.array([[*cards.ravel(), *[0] * view.players]])


def _hunches(known: Knowledge) -> dict[str, list[int]]:
    """What this round's plays give away, as in `kernel/hunches.py`."""
    players = len(known.lives)
    noted = State()  # with only the fields that `note_move` uses
    vars(noted).update({name: [0] * players for name in HUNCHES}, players=players)
    noted.outlasted = [known.turns] * players
    for event in known.spans()[-1]:
        if event.kind in (Kind.PLAY, Kind.BUST):
            move = MOVES.index(event.card) if event.card else BUST
            note_move(noted, event.seat, move, known.rules.limit - event.total)
    return {f"first_{name}": getattr(noted, name) for name in HUNCHES}
