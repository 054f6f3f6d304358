"""Exact call odds beside icepool, each asked for the first time in a new process.

python -m benchmarks.call_odds
"""

import json
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter

from cardmath import cambio

FOUR = "? ? ? ?"


def ours(hand, opponents):
    position = cambio.Position  # this loads numpy, and neither side's imports are timed
    start = time.perf_counter()
    win = position(hand=hand, opponents=[FOUR] * opponents).call().exact()["win"]
    return win, time.perf_counter() - start


def icepools(hand, opponents):
    import icepool

    class Leads(icepool.MultisetEvaluator):
        def next_state(self, state, order, outcome, counts):
            mine, *theirs = counts
            leads = state or (0,) * len(theirs)
            return tuple(lead + outcome * (n - mine) for lead, n in zip(leads, theirs, strict=True))

        def final_outcome(self, leads, *_, **__):
            return "win" if min(leads) > 0 else "tie" if min(leads) == 0 else "lose"

    worths = Counter(card.value for card in cambio.deck())
    start = time.perf_counter()
    win = Leads().evaluate(icepool.Deck(worths).deal((4,) * (opponents + 1))).probability("win")
    return win, time.perf_counter() - start


def afresh(solver, hand, opponents, repeats=3):
    command = [sys.executable, "-m", "benchmarks.call_odds", solver, hand, str(opponents)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(repeats)]
    return runs[0] | {"seconds": statistics.median(run["seconds"] for run in runs)}


def main():
    for opponents, target in ((1, 3), (2, 30)):
        mine, peer = (afresh(solver, FOUR, opponents) for solver in ("ours", "icepools"))
        assert mine["win"] == peer["win"]
        print(
            f"{opponents + 1} unseen hands: {peer['seconds'] / mine['seconds']:.0f}x "
            f"(target {target}x), {mine['seconds']:.3f} s and {mine['MB']} MB "
            f"beside {peer['seconds']:.2f} s and {peer['MB']} MB"
        )
    for hand, opponents in (("6H", 5), ("AH 2C 3D KH", 5), (FOUR, 3), ("3H KD ? ?", 4)):
        mine = afresh("ours", hand, opponents, repeats=1)
        print(f"{hand} against {opponents} unseen hands: {mine['seconds']:.2f} s, {mine['MB']} MB")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        win, seconds = {"ours": ours, "icepools": icepools}[sys.argv[1]](
            sys.argv[2], int(sys.argv[3])
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(json.dumps({"win": str(win), "seconds": seconds, "MB": peak}))
