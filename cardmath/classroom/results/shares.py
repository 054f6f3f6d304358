"""Keep one student's long run from drowning the class's trials.

A share over the cap counts as that many trials, at its own rate of success. That rate is known
better than so few trials would tell it, so the class's interval errs only on the wide side.
"""

from collections.abc import Iterable
from fractions import Fraction

TIMES_THE_AIM = 3


def cap_for(aim: int) -> int:
    """The most trials that one student adds, in a lesson that asks each for `aim`."""
    return TIMES_THE_AIM * aim


def pooled(shares: Iterable[tuple[int, int]], aim: int) -> tuple[int, int]:
    """The class's successes and trials, from each student's.

    It rounds once. Rounding each share would lean one way whenever successes are rare.
    """
    cap, whole, scaled, counted = cap_for(aim), 0, Fraction(0), 0
    for successes, trials in shares:
        if trials > cap:
            scaled += Fraction(successes * cap, trials)
        else:
            whole += successes
        counted += min(trials, cap)
    return whole + round(scaled), counted
