"""The numbers behind a rule-of-thumb player's choices, in tenths of a point.

They are whole numbers, so that the plain `steady` bot and its compiled copy always agree.
"""

from functools import cache
from typing import NamedTuple

from cardmath.cambio.rules.cards import ONE_DECK
from cardmath.cambio.rules.options import Rules

ROUNDS_TO_SORT = 6  # after these, the cards that a player knows are as low as those they keep
BY_LEAD = -(10**6)


class Thresholds(NamedTuple):
    """The defaults are the `steady` bot's."""

    worth_knowing: int = 15  # replacing an unseen card also tells me what lies there
    worth_a_power: int = 20  # what a swap must gain for me to give up a power
    worth_a_trade: int = 15
    worth_taking: int = 40
    call_lead: int = 30  # how far ahead I want to be, with more for each doubt
    doubt_per_own_card: int = 35
    doubt_per_opponent: int = 12
    patience: int = 2  # the lead that I want shrinks by this much each round
    # `steady` has no use for the rest. Those marked /10 are shares, in tenths.
    trusts: int = 10  # /10: how far a kept card is taken to be low
    calls_at: int = BY_LEAD  # or a sum of my own to call on
    sticks_weight: int = 0  # /10: of the stick that a discard sets up
    pair_weight: int = 0  # /10: of a pair that is kept for a later stick
    trade_weight: int = 0  # /10: of the trade that a power allows
    wavers: int = 0
    slip: int = 0  # in thousandths
    misses: int = 0  # in thousandths


STEADY = Thresholds()


def lead_for_the_penalty(rules: Rules) -> int:
    """How much further ahead to be before a call, when a failed one costs more than the game."""
    return 60 * rules.failed_call_penalty // (rules.failed_call_penalty + 2)


class Averages(NamedTuple):
    any_card: int
    kept_card: int  # the average of the cards below average


@cache
def averages(rules: Rules) -> Averages:
    worths = [10 * rules.value(card) for card in ONE_DECK]
    mean = sum(worths) // len(worths)
    low = [worth for worth in worths if worth <= mean]
    return Averages(mean, sum(low) // len(low))
