"""What a game gives the coach, the expert bot and the simulation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from cardmath.play.game import AnyView
from cardmath.play.kernels.running import Runner
from cardmath.play.odds.position import Position
from cardmath.play.search.playouts import Playouts
from cardmath.play.search.reasons import Reason
from cardmath.play.search.strategy import Gain, Section
from cardmath.play.view import Action
from cardmath.time_limit import IN_BROWSER


class Solution(NamedTuple):
    """An action's worth when every later choice of mine is the best one."""

    chance: float
    is_certain: bool  # nothing that the opponent may hold or do can stop the win
    variance: float = 0.0  # where the game goes on past what was solved


class Study(ABC, Generic[AnyView, Action]):
    """One decision, with the reading of the opponents that it is judged by."""

    def __init__(self, view: AnyView) -> None:
        self.view = view

    @abstractmethod
    def playouts(self, deals: int, seed: int, runner: Runner) -> Playouts[Action]: ...

    @abstractmethod
    def forced_line(self, action: Action) -> Sequence[Action]:
        """My moves, from `action` on, that win whatever the others hold or do. Empty if none."""

    @abstractmethod
    def solve(
        self, actions: Sequence[Action], work: int, playouts: Playouts[Action]
    ) -> Mapping[Action, Solution]:
        """Every action's exact worth, or none if that would take more than `work` steps."""

    @abstractmethod
    def reason(self, action: Action, rival: Action | None) -> Reason | None:
        """What speaks for `action` and not for `rival`. None if no one thing does."""

    def worth_trying(self) -> Sequence[Action]:
        """The legal actions, less those that are never better than one that is left."""
        return self.view.legal_actions

    def may_bluff(self, action: Action) -> bool:
        """Whether the action makes my hand look better than it is."""
        return False

    def are_alike(self, one: Action, other: Action) -> bool:
        """Whether nothing that I know tells two actions apart."""
        return one == other


class Coaching(ABC, Generic[AnyView, Action]):
    kernel: ModuleType
    position: ClassVar[type[Position[Any]]]
    # The playouts that advice takes between two players, compiled and not.
    budgets: ClassVar[tuple[int, int]]
    crowding: ClassVar[float]  # a playout's cost grows as this power of the number of players
    # The rules, as fields of the kernel's state, and the action that a kernel's move stands for.
    rules_fields: Callable[[Any, int], dict[str, Any]]
    action_of: Callable[[int], Action]

    def budget(self, players: int, is_compiled: bool) -> int:
        playouts = self.budgets[not is_compiled] * (2 / players) ** self.crowding
        return int(playouts / 2 if IN_BROWSER else playouts)

    @abstractmethod
    def view_of(self, position: Any) -> AnyView:
        """The view that a position came from, or for a typed one, seat 0's turn."""

    @abstractmethod
    def study(self, subject: Any, styles: Any = None) -> Study[AnyView, Action]:
        """`subject` is a view or a position."""

    @abstractmethod
    def strategy(self, gain: Gain, rules: Any) -> Iterator[Section]:
        """The tables of a strategy card."""
