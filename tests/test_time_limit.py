"""What the library does in a browser, where Stop cannot interrupt it."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

import cardmath as cm
from cardmath import time_limit

# Modules read the platform as they are imported, so only a new interpreter can be a browser's.
IN_A_BROWSER = """
import json, sys, concurrent.futures.process, multiprocessing, numpy.random, tqdm.auto
sys.platform, sys.modules["numba"] = "emscripten", None
import cardmath as cm
from cardmath import time_limit
time_limit.SECONDS = -1.0
sample = cm.five_alive.Position(total=19, opponents=[2]).bust().sample(10**8, seed=1)
result = cm.simulate(cm.cambio, ["steady", "random"], games=10**9, seed=1, progress=False)
print(json.dumps({
    "sample": [sample.value, sample.low, sample.high, sample.trials],
    "games": [result.games, result.win_rate(0).trials],
    "work": time_limit.work_limit(1_000),
}))
"""


@pytest.fixture(scope="module")
def browser():
    return json.loads(subprocess.check_output([sys.executable, "-c", IN_A_BROWSER]))


def test_a_sample_stops_after_one_small_batch_with_the_interval_of_its_true_size(browser):
    value, low, high, trials = browser["sample"]
    honest = cm.Estimate.of_chance(value, trials)
    assert trials == 5_000
    assert (low, high) == pytest.approx((honest.low, honest.high))


def test_a_simulation_that_is_cut_short_counts_only_the_games_played(browser):
    games, trials = browser["games"]
    assert games == trials == 1


def test_only_a_browser_has_limits(browser, monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", -1.0)
    assert list(time_limit.while_time_remains(range(3))) == [0, 1, 2]
    assert (time_limit.work_limit(1_000), browser["work"]) == (1_000, 200)


def test_runs_that_make_one_answer_share_its_time(monkeypatch):
    seconds = iter(range(100))
    monkeypatch.setattr(time_limit, "IN_BROWSER", True)
    monkeypatch.setattr(time_limit, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    with time_limit.sharing_time(2):
        assert len(list(time_limit.while_time_remains(range(50)))) == 3
    assert len(list(time_limit.while_time_remains(range(50)))) == 6
