"""How many typed problems are read rightly, and what reading them costs beside asking in code."""

import json
import math
import sys
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path
from statistics import median

import icepool

import cardmath as cm

FOLDER = Path(__file__).parents[1] / "tests/data/wordings"


def verdict(case):
    answer = case["answer"]
    try:
        question = cm.problem(**case["typed"])
        found = list(question) if isinstance(question, list) else question.exact()
    except cm.CardmathError:
        return "right" if answer == "refused" else "refused"
    if answer == "refused":
        return "wrong"
    found = found.mean if isinstance(found, cm.Distribution) else found
    if isinstance(answer, float):
        return "right" if math.isclose(found, answer, abs_tol=1e-9) else "wrong"
    wanted = [*map(Fraction, answer)] if isinstance(answer, list) else Fraction(answer)
    return "right" if found == wanted else "wrong"


def from_a_bag(n):
    counts = {"red": n + 3, "blue": 2 * n + 1, "green": 4}
    typed = ", ".join(f"{count} {colour}" for colour, count in counts.items())
    return (
        lambda: cm.problem(bag=typed, draws=3, ask="at least one is red").exact(),
        lambda: cm.Deck(counts).draw(3).chance(cm.count("red") >= 1).exact(),
        lambda: icepool.Deck(counts).deal(3).keep_outcomes(["red"]).size().probability(">=", 1),
    )


def of_dice(n):
    dice, least = 2 + n, 4 * n + 8
    draw = cm.Deck(range(1, 7)).draw(dice, replace=True)
    return (
        lambda: cm.problem(spinner="a die", draws=dice, ask=f"total {least} or more").exact(),
        lambda: draw.chance(cm.total() >= least).exact(),
        lambda: (dice @ icepool.d6).probability(">=", least),
    )


def timed(ask):
    start = time.perf_counter()
    return ask(), time.perf_counter() - start


def main():
    for name in sys.argv[1:] or ("held_out", "variables", "practice", "traps", "out_of_reach"):
        cases = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
        print(name, dict(Counter(map(verdict, cases))))
    for make in (from_a_bag, of_dice):
        runs = [[timed(ask) for ask in make(n)] for n in range(12)]
        assert all(len({answer for answer, _ in run}) == 1 for run in runs)
        words, code, peer = (median(run[way][1] for run in runs) for way in range(3))
        ratios = f"{words / code:.1f}x the time in code, {words / peer:.1f}x icepool's"
        print(f"{make.__name__}: {1000 * words:.1f} ms in words, {ratios}")


if __name__ == "__main__":
    main()
