"""Thirty everyday questions beside icepool, each asked for the first time in a new process.

python -m benchmarks.questions [WORD]     only the questions whose names hold WORD

The clock covers making the deck, asking, and getting the exact answer. Imports are not timed.
"""

import gc
import hashlib
import importlib
import json
import resource
import statistics
import subprocess
import sys
import time
from fractions import Fraction

import cardmath as cm
from benchmarks.question_list import BEFORE, LATER, OURS_ALONE

QUESTIONS = BEFORE | LATER | OURS_ALONE
ENOUGH_SECONDS, MOST_RUNS = 2, 5


def fingerprint(answer):
    """The same for equal answers, whether they are chances or tables, ours or icepool's."""
    if isinstance(answer, Fraction):
        chances = {True: answer}
    elif isinstance(answer, cm.Distribution):
        chances = dict(answer.items())
    else:
        chances = {x: answer.probability(x) for x, ways in answer.items() if ways}
    rows = [f"{x} {p.numerator:x} {p.denominator:x}" for x, p in sorted(chances.items())]
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()


def time_once(side, name, size, modules):
    """cardmath imports its parts as they are needed, so a first run finds out which to load."""
    _, ours, icepools = QUESTIONS[name]
    icepool = importlib.import_module("icepool") if side == "icepool" else None
    for module in modules:
        importlib.import_module(module)
    loaded = set(sys.modules)
    gc.collect()  # of what importing left
    start = time.thread_time()  # the process's time would include numpy's idle threads
    if side == "icepool":
        answer = icepools(icepool, size)
    else:
        question = ours(size)
        answer = repr(question.explain()) if side == "explain" else question.exact()
    seconds = time.thread_time() - start
    return {
        "seconds": seconds,
        "MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "modules": [module for module in sys.modules if module not in loaded],
        "answer": side == "explain" or fingerprint(answer),
    }


def afresh(side, name, size, modules=()):
    command = [sys.executable, "-m", "benchmarks.questions", side, name, str(size), *modules]
    return json.loads(subprocess.check_output(command))


def by_turns(sides, name, size):
    """For each side, the median of several new processes."""
    runs, modules = [], {side: afresh(side, name, size)["modules"] for side in sides}
    while len(runs) < MOST_RUNS and sum(r["seconds"] for rs in runs for r in rs) < ENOUGH_SECONDS:
        runs.append([afresh(side, name, size, modules[side]) for side in sides])
    return [sorted(rs, key=lambda r: r["seconds"])[len(rs) // 2] for rs in zip(*runs, strict=True)]


def compare(title, questions, word):
    ratios = []
    for name, (sizes, *_) in questions.items():
        for size in sizes if word in name else ():
            mine, peer = by_turns(("cardmath", "icepool"), name, size)
            assert mine["answer"] == peer["answer"], name
            ratios.append(peer["seconds"] / mine["seconds"])
            print(
                f"| {name.format(size)} | {mine['seconds'] * 1000:.2f} "
                f"| {peer['seconds'] * 1000:.2f} | {ratios[-1]:.1f}x "
                f"| {mine['MB']} MB, {peer['MB']} MB |",
                flush=True,
            )
    if ratios:
        summarise(title, ratios)
    return ratios


def summarise(title, ratios):
    slower, mean = sum(ratio < 1 for ratio in ratios), statistics.geometric_mean(ratios)
    print(f"{title}: {mean:.1f}x, least {min(ratios):.2f}x, {slower} of {len(ratios)} slower")


def sampling():
    import numpy as np

    def seconds(function):
        start = time.thread_time()
        function()
        return time.thread_time() - start

    rng, dice = np.random.default_rng(1), cm.Deck(range(1, 7)).draw(10, replace=True)
    ratio = statistics.median(
        seconds(lambda: rng.integers(1, 7, (10**6, 10)).sum(axis=1))
        / seconds(lambda: dice.total().sample(10**6, seed=1))
        for _ in range(7)
    )
    print(f"A million samples of ten dice: {ratio:.2f}x one line of numpy (target 0.7x)")


def explaining():
    for name, (sizes, *_) in QUESTIONS.items():
        for size in sizes:
            modules = afresh("explain", name, size)["modules"]
            seconds = afresh("explain", name, size, modules)["seconds"]
            print(f"{name.format(size)}: {seconds:.3f} s", flush=True)


def main(word=""):
    print("| Question | cardmath, ms | icepool, ms | Ratio | Peak memory of each |")
    ratios = compare("First half", BEFORE, word) + compare("Second half", LATER, word)
    if ratios:
        summarise("All (targets: 5x, and none slower)", ratios)
    for name, (sizes, *_) in OURS_ALONE.items():
        for size in sizes if word in name else ():
            (mine,) = by_turns(["cardmath"], name, size)
            print(f"{name.format(size)}: {mine['seconds']:.3f} s, {mine['MB']} MB")
    if not word:
        sampling()


if __name__ == "__main__":
    match sys.argv[1:]:
        case [side, name, size, *modules]:
            print(json.dumps(time_once(side, name, int(size), modules)))
        case ["--explain"]:
            explaining()
        case words:
            main(*words)
