"""How long advice takes, with its reason: on a fresh install, later on, and with no numba.

python -m benchmarks.advice_time
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext

import cardmath as cm
from benchmarks.agreement import decisions, without_numba
from cardmath.games import GAMES
from cardmath.play.kernels.running import runner_for

# It waits for the compiler between the two, so that nothing outlives it.
FRESH = """
import time, cardmath as cm
def seconds(seed):
    start = time.perf_counter()
    assert cm.advise(cm.{0}.Game(2, seed=seed).view(0), seed=seed).reason
    return time.perf_counter() - start
first = seconds(0)
from cardmath.play.kernels.running import runner_if_ready
while not runner_if_ready(cm.games.GAMES["{0}"].coaching().kernel):
    time.sleep(0.5)
print(first, sorted(map(seconds, range(1, 10)))[4])
"""


def fresh_install(name):
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"NUMBA_CACHE_DIR": cache}
        output = subprocess.check_output([sys.executable, "-c", FRESH.format(name)], env=settings)
    first, later = map(float, output.split())
    print(f"{name}: first {first:.2f} s, later {later:.2f} s, {first / later:.1f}x", flush=True)


def timed(view):
    start = time.process_time()
    assert cm.advise(view, seed=1).reason
    return time.process_time() - start


def later_on(name, count):
    runner_for(GAMES[name].coaching().kernel)
    views = decisions(name, count)
    for label, setting in (("with numba", nullcontext()), ("without", without_numba())):
        with setting:
            times = [timed(view) for view in views]
        print(f"  {label}: median {statistics.median(times):.3f} s, at most {max(times):.2f} s")


if __name__ == "__main__":
    for each in GAMES:
        fresh_install(each)
        later_on(each, 60)
