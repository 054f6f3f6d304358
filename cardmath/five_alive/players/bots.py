"""5 Alive's built-in players."""

from functools import partial
from typing import TYPE_CHECKING

from cardmath.five_alive.players import by_habits, steady
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.view import View
from cardmath.play.bots import Bot, Bots, at_random
from cardmath.play.shuffle import SplitMix64

if TYPE_CHECKING:
    from cardmath.play.search.coaching import Coaching


def bot(name: str = "steady", seed: int | None = None, **habits: int) -> Bot[View, Action]:
    """A player by name: "random", "steady", "expert" or "habits".

    `bot("habits", high_first=True, wilds_from=18, attacks=2)` plays its highest number first, turns
    to wilds from a total of `wilds_from`, and `attacks` a player with that many cards or fewer.
    """
    return BOTS.make(name, seed, is_hurried=False, **habits)


def coaching() -> "Coaching[View, Action]":
    from cardmath.five_alive.players.coaching import COACHING

    return COACHING


def _steady(view: View, _dice: SplitMix64) -> Action:
    return steady.choose(view)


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
