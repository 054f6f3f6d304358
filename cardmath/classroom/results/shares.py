"""Keep one student's long run from drowning the class's trials.

A share over the cap counts as that many trials, at its own rate of success. That rate is known
better than so few trials would tell it, so the class's interval errs only on the wide side.
"""

from collections.abc import Iterable
from fractions import Fraction

from cardmath.classroom.results.measures import Score

TIMES_THE_AIM = 3


def cap_for(aim: int) -> int:
    """The most trials that one student adds, in a lesson that asks each for `aim`."""
    return TIMES_THE_AIM * aim


def pooled(shares: Iterable[tuple[Score, int]], aim: int) -> tuple[Score, int]:
    """The class's successes, or total, and its trials, from each student's.

    It rounds once. Rounding each share would lean one way whenever successes are rare.
    """
    cap, scaled, counted, is_total = cap_for(aim), Fraction(0), 0, False
    for successes, trials in shares:
        scaled += Fraction(successes * cap, trials) if trials > cap else successes
        is_total |= isinstance(successes, Fraction)
        counted += min(trials, cap)
    return round(scaled, 6) if is_total else round(scaled), counted
