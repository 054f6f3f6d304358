"""How a kernel tries out, and then follows, a plan for the player's own later moves.

A *situation* is a number made only from what that player has seen. A plan gives, for a few
situations, which of the options there to take in place of the habit.
"""

from typing import Any

from cardmath.play.shuffle import derive

MOST_STEPS = 48
NO_MOVE = NOT_TRYING = -1
# An order to a playout is its first move, and in its higher bits what to try later.
OPTION_BIT, DEPTH_BIT, UNFOOLED_BIT = 40, 48, 56
FIRST_MOVE = (1 << OPTION_BIT) - 1
LARGE_PRIME = 2**40 - 87

FIELDS = [
    *((name, "i8") for name in ("plan_size", "trying", "decisions_to_wait", "situation_met")),
    *((name, "i8", MOST_STEPS) for name in ("plan_situations", "plan_options")),
]


def order_to_try(move: int, option: int, depth: int) -> int:
    """After `move` and `depth` more decisions, take `option`: 0 is the habit, and 1 the first."""
    return move | option + 1 << OPTION_BIT | depth << DEPTH_BIT


def begin(s: Any, order: int, deal_number: int, streams: int) -> None:
    """Every order meets the same luck on the same deal."""
    s.trying = (order >> OPTION_BIT & 255) - 1
    s.decisions_to_wait, s.situation_met = order >> DEPTH_BIT & 255, 0
    for stream in range(streams):
        s.streams[stream] = derive(s.seed, 16 * deal_number + stream)


def fold(situation: int, fact: int) -> int:
    return (situation * 1_000_003 + fact) % LARGE_PRIME + 1


def planned_option(s: Any, situation: int) -> Any:
    for step in range(s.plan_size):
        if s.plan_situations[step] == situation:
            return s.plan_options[step]
    return 0


def option_to_try(s: Any, situation: int) -> Any:
    """The option that this playout was ordered to try at this decision, or 0."""
    if s.trying == NOT_TRYING:
        return 0
    if s.decisions_to_wait:
        s.decisions_to_wait -= 1
        return 0
    option, s.trying, s.situation_met = s.trying, NOT_TRYING, situation
    return option
