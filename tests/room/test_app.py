"""`cardmath play`, through its socket."""

import json
import shutil
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import websocket

import cardmath as cm
from cardmath.room.app import visits
from tests.helpers import ROOT
from tests.room.app import running_app
from tests.room.client import Client

NOA, BEN = "a" * 32, "b" * 32


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    with running_app("--folder", str(folder)) as running:
        running.folder = folder
        yield running


def visit(app, visitor, page="cambio", language="en"):
    client = Client(app.address, visitor=visitor, page=page, language=language)
    if "welcome" in client.told:
        client.wait(lambda: client.scenes)
    return client


def test_what_the_released_app_stored_opens(app):
    folder = shutil.copytree(ROOT / "tests/data/app-of-the-release", app.folder / NOA)
    (folder / "automatic").rename(folder / ".cardmath")
    request = Request(app.address, headers={"Cookie": f"cardmath_visitor={NOA}"})
    front = build_opener(ProxyHandler({})).open(request).read().decode()
    assert 'page=five_alive&amp;language=he" aria-current' in front

    cambio = visit(app, NOA)
    assert cambio.scenes["game"]["legal"] == list(
        cm.load(folder / "cambio-1.json").view(0).legal_actions
    )
    assert "cambio-1.json" in json.dumps(cambio.send("game", "saves")["saves"])
    (kept,) = folder.glob(".cardmath/five_alive-*.json")
    before = json.loads(kept.read_text())["moves"]
    five_alive = visit(app, NOA, "five_alive", "he")
    while not five_alive.scenes["game"]["legal"]:
        five_alive.send("game", "tick")
    five_alive.send("game", "play", action=five_alive.scenes["game"]["legal"][0])
    after = json.loads(kept.read_text())["moves"]
    assert before == after[: len(before)] != after


def test_two_tabs_share_a_game_and_a_press_sent_again_counts_once(app):
    one, other = visit(app, BEN), visit(app, BEN)
    version = one.send("game", "play", id="once", action="draw")["version"]
    other.wait(lambda: "discard" in other.scenes["game"]["legal"])
    one.close()
    other.close()
    again = visit(app, BEN).send("game", "play", id="once", action="draw")
    assert (again["version"], again["error"]) == (version, None)


@pytest.mark.parametrize(
    ("hello", "cause"),
    [({"visitor": "../up"}, "visitor"), ({"page": "chess"}, "page"), ({"language": "fr"}, "fr")],
)
def test_a_hello_that_makes_no_sense_is_refused_by_name(app, hello, cause):
    assert cause in visit(app, **{"visitor": "c" * 32} | hello).told["refused"]


def test_another_sites_page_cannot_connect(app):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Client(app.address, origin="http://elsewhere.invalid")


def test_only_the_latest_closed_pages_stay_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(visits, "MOST_UNWATCHED", 1)
    kept = visits.Visits(tmp_path)
    watched = kept.open("a" * 32, "cambio", "en")
    watched.tabs.add(object())
    closed, latest, _ = (kept.open(c * 32, "cambio", "en") for c in "bcd")
    assert kept.open("c" * 32, "cambio", "en") is latest
    assert kept.open("a" * 32, "cambio", "en") is watched
    assert kept.open("b" * 32, "cambio", "en") is not closed
