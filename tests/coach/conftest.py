from types import SimpleNamespace

import pytest

from cardmath.games import GAMES
from cardmath.play.kernels import running
from cardmath.play.search import ranking


@pytest.fixture(scope="session", autouse=True)
def _compiled_kernels():
    """Advice does not wait for the compiler, and these tests must not race it."""
    for spec in GAMES.values():
        running.runner_for(spec.coaching().kernel)


@pytest.fixture(autouse=True)
def _no_deadline(monkeypatch):
    """A busy machine must not cut short the work that `seconds=` asks for."""
    monkeypatch.setattr(ranking, "time", SimpleNamespace(monotonic=lambda: 0.0))


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setattr(running, "_compiled", {})
    monkeypatch.setattr(running, "has_numba", lambda: False)


@pytest.fixture(params=["compiled", "plain"])
def any_engine(request):
    if request.param == "plain":
        request.getfixturevalue("no_numba")
