"""Cambio's built-in players."""

from functools import partial
from typing import TYPE_CHECKING

from cardmath.cambio.players import by_habits, steady
from cardmath.cambio.rules.actions import Action
from cardmath.cambio.view import View
from cardmath.play.bots import Bot, Bots, at_random
from cardmath.play.shuffle import SplitMix64

if TYPE_CHECKING:
    from cardmath.play.search.coaching import Coaching


def bot(name: str = "steady", seed: int | None = None, **habits: int) -> Bot[View, Action]:
    """A player by name: "random", "steady", "expert" or "habits".

    `bot("habits", keeps=5, calls=7, sticks=True)` swaps an unseen card for one worth `keeps` or
    less, calls once it takes its sum to be `calls` or less, and `sticks` cards that it knows.
    """
    return BOTS.make(name, seed, is_hurried=False, **habits)


def coaching() -> "Coaching[View, Action]":
    from cardmath.cambio.players.coaching import COACHING

    return COACHING


def _steady(view: View, _dice: SplitMix64) -> Action:
    return steady.Steady(view).choose()


def _expert(view: View, dice: SplitMix64, is_hurried: bool = False) -> Action:
    from cardmath.play.search.expert import expert_choice

    return expert_choice(coaching(), view, dice, is_hurried)


BOTS: Bots[View, Action] = Bots(
    View,
    policies={"random": at_random, "steady": _steady, "expert": _expert},
    hurried={"expert": partial(_expert, is_hurried=True)},
    habits=by_habits.HABITS,
    by_habits=by_habits.choose,
)
