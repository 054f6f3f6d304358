"""What a game gives the coach, the expert bot and the simulation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from cardmath.play.game import AnyView
from cardmath.play.kernels.running import Runner
from cardmath.play.odds.position import AnyStyle, Position, Styles
from cardmath.play.search.playouts import Effort, Playouts
from cardmath.play.search.reasons import Reason
from cardmath.play.search.strategy import Gain, Section
from cardmath.play.view import Action
from cardmath.time_limit import IN_BROWSER

SHARE_TO_CHECK = 0.25


class Solution(NamedTuple):
    """An action's worth when every later choice of mine is the best one."""

    chance: float
    is_certain: bool  # nothing that the opponent may hold or do can stop the win
    variance: float = 0.0  # where it was sampled, or the game goes on past what was solved
    penalty: float = 0.0  # that is to be expected
    trials: int = 0


class Study(ABC, Generic[AnyView, Action]):
    """One decision, with the reading of the opponents that it is judged by."""

    def __init__(self, view: AnyView, is_familiar: bool) -> None:
        self.view = view
        self.is_familiar = is_familiar  # the learnt value was taught on such rules and opponents

    @abstractmethod
    def playouts(self, effort: Effort) -> Playouts[Action]: ...

    @abstractmethod
    def forced_line(self, action: Action) -> Sequence[Action]:
        """My moves, from `action` on, that win whatever the others hold or do. Empty if none."""

    @abstractmethod
    def solve(
        self, actions: Sequence[Action], work: int, playouts: Playouts[Action]
    ) -> Mapping[Action, Solution]:
        """The worth of each action that needs no playout, if found within `work` steps."""

    @abstractmethod
    def reason(self, action: Action, rival: Action | None) -> Reason | None:
        """What speaks for `action` and not for `rival`. None if no one thing does."""

    def worth_trying(self) -> Sequence[Action]:
        """The legal actions, less those that are never better than one that is left."""
        return self.view.legal_actions

    def may_bluff(self, action: Action) -> bool:
        """Whether the action makes my hand look better than it is."""
        return False

    def likeness(self, action: Action) -> Hashable:
        """A key that is equal for two actions that nothing I know tells apart."""
        return action

    def are_alike(self, one: Action, other: Action) -> bool:
        return self.likeness(one) == self.likeness(other)


class Coaching(ABC, Generic[AnyView, Action]):
    kernel: ModuleType
    position: ClassVar[type[Position[object]]]
    plain_styles: ClassVar[Sequence[AnyStyle]]  # the usual ones, less the learnt player
    # The playouts that advice takes between two players, compiled and not.
    budgets: ClassVar[tuple[int, int]]
    crowding: ClassVar[float]  # a playout's cost grows as this power of the number of players
    # The rules, as fields of the kernel's state, and the action that a kernel's move stands for.
    rules_fields: Callable[..., dict[str, object]]
    action_of: Callable[[int], Action]

    def playouts_for(
        self, study: Study[AnyView, Action], runner: Runner, share: float, must_play: bool = False
    ) -> int:
        """How many playouts to run. Without numba, a few check a value that knows the game."""
        playouts = self.budgets[not runner.is_compiled] * (2 / study.view.players) ** self.crowding
        if study.is_familiar and not (runner.is_compiled or must_play):
            share = SHARE_TO_CHECK * max(share, 0.5)
        elif IN_BROWSER:
            share /= 2
        return int(share * playouts)

    @abstractmethod
    def view_of(self, position: Any) -> AnyView:
        """The view that a position came from, or for a typed one, seat 0's turn."""

    @abstractmethod
    def study(self, subject: Any, styles: Styles = None) -> Study[AnyView, Action]:
        """`subject` is a view or a position."""

    @abstractmethod
    def strategy(self, gain: Gain, rules: Any) -> Iterator[Section]:
        """The tables of a strategy card."""
