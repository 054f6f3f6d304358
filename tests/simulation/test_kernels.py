"""The kernels against the plain engine, which is the reference."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.games import spec_of
from cardmath.play.kernels import running as engine
from cardmath.simulation.batches import on_the_kernel, play_deals
from cardmath.simulation.jobs import SimulationJob
from cardmath.simulation.one_game import play_game
from tests.play.test_random_play import cambio_games, five_alive_games


def kernel_moves(job, deal, seating):
    order = [*(job.kernel_bots()[player] for player in seating), deal]
    record = on_the_kernel(job, "record_game", [order], 120_000, may_compile=True)
    action = spec_of(job.game).coaching().action_of
    return [f"{move >> 32}: {action(move & 0xFFFFFFFF)}" for move in record[: record[-1]].tolist()]


def kernel_bots(module):
    habits = {h.name: st.integers(h.low, h.high) for h in spec_of(module).bots.habits}
    by_habits = st.fixed_dictionaries(habits).map(lambda own: module.bot("habits", **own))
    return st.sampled_from(["steady", "steady", "steady", "random", "habits"]) | by_habits


@settings(max_examples=150)
@given(
    cambio_games() | five_alive_games(), st.integers(0, 2**64 - 1), st.integers(0, 10**9), st.data()
)
def test_both_engines_make_the_same_moves_and_rows(setup, seed, deal, data):
    module, options = setup
    players = tuple(data.draw(kernel_bots(module)) for _ in range(options["players"]))
    job = SimulationJob(module.Game.name, players, len(players), options["rules"], seed, "en")
    deals = range(deal, deal + 1)
    seatings = job.seatings(deals)
    game = play_game(job, deal, seatings[0])
    assert kernel_moves(job, deal, seatings[0]) == game.moves
    winners = sum(1 << seat for seat in game.winners)
    row = [len(game.moves), winners, *spec_of(module).summary.details(game)]
    assert play_deals(job, deals, seatings, is_quick=True).rows.tolist() == [row]


@pytest.mark.parametrize("module", [cm.cambio, cm.five_alive])
def test_without_numba_the_results_are_the_same(module, monkeypatch):
    compiled = cm.simulate(module, ["steady", "random", "steady"], 60, seed=2**63 + 1)
    assert engine.runner_for(spec_of(module).coaching().kernel).is_compiled
    monkeypatch.setattr(engine, "_compiled", {})
    monkeypatch.setattr(engine, "has_numba", lambda: False)
    assert cm.simulate(module, ["steady", "random", "steady"], 60, seed=2**63 + 1) == compiled


TINY_KERNEL = """
FIELDS = [("step", "i8")]

def count(s, rows, out):
    out[0] = rows[0][0] + s.step

ENTRIES = (count,)
"""
RUN_TINY = """
from cardmath.play.kernels.running import runner_for
from tiny import kernel
engine = runner_for(kernel)
print(engine.run("count", engine.state(step=2), [[5]], 1)[0], engine.is_compiled)
"""


@pytest.fixture
def run_tiny(tmp_path):
    """Run a one-line kernel in a new process that has no writable home."""
    (tmp_path / "tiny" / "kernel").mkdir(parents=True)
    (tmp_path / "tiny" / "kernel" / "__init__.py").write_text(TINY_KERNEL)
    (tmp_path / "file").touch()
    homes = ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "LOCALAPPDATA", "USERPROFILE")
    settings = dict.fromkeys(homes, str(tmp_path / "file" / "x")) | {"TMPDIR": str(tmp_path)}

    def run(before="", **more):
        command, env = [sys.executable, "-c", before + RUN_TINY], os.environ | settings | more
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_it_compiles_once_and_says_so_and_mends_a_damaged_cache(run_tiny, tmp_path):
    first, second = run_tiny(), run_tiny()
    assert ("Compiling" in first.stderr, first.stdout) == (True, "7 True\n")
    assert (second.stderr, second.stdout) == ("", "7 True\n")
    assert not list((tmp_path / "tiny").rglob("*.nbi"))
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert run_tiny().stdout == "7 True\n"
    assert not index.exists()


def test_a_full_cache_still_compiles(run_tiny):
    no_room = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    )
    assert run_tiny(no_room).stdout == "7 True\n"


def test_a_numba_that_is_turned_off_or_cannot_load_leaves_the_plain_kernel(run_tiny, tmp_path):
    assert run_tiny(NUMBA_DISABLE_JIT="1").stdout == "7 False\n"
    (tmp_path / "llvmlite.py").write_text("raise OSError('cannot load the shared library')")
    assert run_tiny().stdout == "7 False\n"
