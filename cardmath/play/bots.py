"""A bot is a way to choose an action from a view."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, Self

from cardmath.arguments import whole
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.language import listed, quoted, say
from cardmath.play.game import AnyView
from cardmath.play.shuffle import SplitMix64, Stream, derive, seed_or_random
from cardmath.play.view import Action, View

Policy = Callable[[AnyView, SplitMix64], Action]
BY_HABITS = "habits"
HABIT_RANGE = 256  # every habit is less than this
MOST_ROUNDS_WAITED = 20  # then any `habits` bot calls, or two shy ones would never finish


class Habit(NamedTuple):
    """One argument of the `habits` bot: a whole number from `low` to `high`."""

    name: str
    low: int
    high: int
    start: int


class Bot(Generic[AnyView, Action]):
    """A built-in player. It can also be called, so it serves wherever a user's function does."""

    def __init__(
        self,
        name: str,
        policy: Policy[AnyView, Action],
        kind: type[AnyView],
        seed: int | None,
        habits: Mapping[str, int] | None = None,
    ) -> None:
        self.name = name
        self.habits = dict(habits or {})
        self._policy = policy
        self._kind = kind
        self._dice = SplitMix64(derive(seed_or_random(seed), Stream.BOT))

    def choose(self, view: AnyView) -> Action:
        if not isinstance(view, self._kind):
            raise SettingError(say("game.not_a_view", value=type(view).__name__))
        if not view.legal_actions:
            raise IllegalMoveError(say("game.nothing_to_choose", seat=view.seat))
        return self._policy(view, self._dice)

    __call__ = choose

    def __copy__(self) -> Self:
        """A bot with dice of its own, so that its choices do not change this one's."""
        return copy.deepcopy(self)

    def __str__(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.habits.items()) or self.name

    def __repr__(self) -> str:
        return f"<Bot: {self}>"


@dataclass(frozen=True)
class Bots(Generic[AnyView, Action]):
    """A game's built-in players."""

    view: type[AnyView]
    policies: Mapping[str, Policy[AnyView, Action]]
    # Stand-ins for use at a table, where a bot must never wait for the compiler.
    hurried: Mapping[str, Policy[AnyView, Action]] = field(default_factory=dict)
    habits: Sequence[Habit] = ()
    by_habits: Callable[[Mapping[str, int], AnyView, SplitMix64], Action] | None = None

    def make(
        self, name: object, seed: int | None = None, *, is_hurried: bool = False, **habits: object
    ) -> Bot[AnyView, Action]:
        known = [*self.policies, BY_HABITS] if self.by_habits else list(self.policies)
        if not isinstance(name, str) or name.lower() not in known:
            raise SettingError(say("game.no_such_bot", name=quoted(name), known=listed(known)))
        name = name.lower()
        if name == BY_HABITS and self.by_habits:
            chosen = self._checked(habits)
            return Bot(name, partial(self.by_habits, chosen), self.view, seed, chosen)
        if habits:
            raise SettingError(say("game.takes_no_habits", name=name, habit=min(habits)))
        policy = is_hurried and self.hurried.get(name)
        return Bot(name, policy or self.policies[name], self.view, seed)

    def _checked(self, given: Mapping[str, object]) -> dict[str, int]:
        names = [habit.name for habit in self.habits]
        if unknown := given.keys() - set(names):
            raise SettingError(say("game.no_such_habit", name=min(unknown), known=listed(names)))
        chosen = {}
        for name, low, high, start in self.habits:
            value = given.get(name, start)
            if (low, high) == (0, 1) and isinstance(value, bool):  # a switch
                value = int(value)
            chosen[name] = whole(name, value, low, high)
        return chosen


def habits_id(habits: Iterable[int]) -> int:
    """What a kernel calls a `habits` bot: its numbers as digits, with all the bits then flipped.

    So it is negative, unlike any other bot's.
    """
    return ~sum(habit * HABIT_RANGE**place for place, habit in enumerate(habits))


def at_random(view: View[Action], dice: SplitMix64) -> Action:
    return view.legal_actions[dice.below(len(view.legal_actions))]
