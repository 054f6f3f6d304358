"""The room over real sockets, on loopback."""

import json
import re
import socket
import threading
import urllib.error
import urllib.request

import pytest
import websocket

from cardmath import cli, room as rooms
from cardmath.activity.felt.helper import Helper
from cardmath.activity.lesson.parts.explanations import Derivation
from cardmath.errors import SettingError
from cardmath.room import Room, limits, network
from tests.room.client import Client, Process, connect, key_in, secret_in

PREDICTION = {"part": "predict", "values": {"prediction": "1/2", "choice": 0}}
OTHER_ADDRESS = "127.0.0.2"
get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture(autouse=True)
def _no_real_network(monkeypatch):
    monkeypatch.setattr(network, "addresses_on_networks", lambda: {OTHER_ADDRESS: "Wi-Fi"})


@pytest.fixture
def room(tmp_path, caplog):
    room = Room(tmp_path, port=0)
    yield room
    room.stop()
    assert [each.message for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


def open_class(room, kind="open"):
    office = Client(room.teacher_url, secret=secret_in(room.teacher_url))
    code = office.send("office", kind, lesson=1)["opened"]
    teacher = Client(room.teacher_url, secret=secret_in(room.teacher_url), code=code)
    teacher.invite, teacher.code = teacher.told["welcome"]["invite"], code
    return teacher


def student(room, teacher, name, joins=True, **hello):
    client = Client(room.students_url, code=teacher.code, device=name.ljust(20, "_"), **hello)
    if joins:
        client.send("room", "join", name=name)
    return client


def test_a_killed_room_starts_again_with_the_same_links_and_all_that_was_answered(tmp_path):
    with Process(tmp_path, "--port", "0") as first:
        assert re.fullmatch(r"Teacher: http://127\.0\.0\.1:\d+/#teacher=[\w-]{43}", first.lines[0])
        assert re.fullmatch(r"Students: http://127\.0\.0\.1:\d+/", first.lines[1])
        teacher = open_class(first)
        noa = student(first, teacher, "Noa")
        noa.send("lesson", "predict", **PREDICTION)
        noa.send("lesson", "go", part="play")
        noa.send("lesson", "repeat", part="play", times=10, id="ten trials")
        noa.wait(lambda: not noa.scenes["lesson"]["working"])
    with Process(tmp_path) as second:
        assert second.lines == first.lines
        back = student(second, teacher, "Noa", joins=False)
        scene = back.send("lesson", "repeat", part="play", times=10, id="ten trials")
        assert not scene["working"]
        assert scene["run"] == noa.scenes["lesson"]["run"]
        assert scene["run"]["trials"] == 10


def test_the_teachers_screens_follow_the_class_and_the_class_follows_the_teacher(room):
    teacher = open_class(room)
    noa = student(room, teacher, "Noa", language="he")
    assert noa.send("lesson", "predict", **PREDICTION)["direction"] == "rtl"
    teacher.send("room", "reveal", stage=2)
    noa.send("lesson", "repeat", part="play", times=30)
    teacher.wait(lambda: "of 30" in json.dumps(teacher.scenes["room"]["board"]))
    teacher.send("room", "gather", step=1)
    noa.wait(lambda: noa.scenes["lesson"]["part"] == "play")
    teacher.send("room", "seat", game="cambio", seats=2)
    noa.wait(lambda: noa.scenes["table"] and not noa.scenes["lesson"])
    teacher.send("room", "clear_tables")
    noa.wait(lambda: noa.scenes["lesson"] and not noa.scenes["table"])
    noa.close()
    teacher.wait(lambda: not teacher.scenes["room"]["students"][0]["is_here"])
    assert secret_in(room.teacher_url) not in noa.bytes


def test_a_bot_takes_the_seat_of_a_closed_socket(room, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_BEFORE_A_BOT", 0)
    host = open_class(room, "friends")
    ada, ben = (student(room, host, name) for name in ("Ada", "Ben"))
    ada.send("room", "seat", game="five_alive", seats=2)
    ada.close()
    ben.wait(lambda: ben.scenes["table"] and ben.scenes["table"]["can_replay"])
    back = student(room, host, "Ada", joins=False)
    back.wait(lambda: back.scenes.get("table"))
    assert not back.scenes["table"]["is_away"]
    assert back.send("table", "replay", to=0)["replay"]["at"] == 0  # a field like the envelope's


def test_only_the_secret_opens_the_teachers_side(room):
    teacher = open_class(room)
    for secret in ("", "é" * 43, secret_in(room.teacher_url)[:-1]):
        assert "not the teacher's" in Client(room.students_url, secret=secret).told["refused"]
    assert Client(room.students_url, code=teacher.code, device="teacher").told["refused"]
    noa = student(room, teacher, "Noa")
    assert noa.send("office", "delete", code=teacher.code) is None
    assert noa.told["welcome"]["invite"] is None
    teacher.post("office", "delete", code=teacher.code)
    noa.wait(lambda: "refused" in noa.told)


def test_a_socket_from_another_site_is_refused(room):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Client(room.students_url, origin="http://elsewhere.test")


def test_guessing_slows_typed_codes_but_not_the_link_or_those_who_are_in(room, monkeypatch):
    monkeypatch.setattr(limits, "FREE_GUESSES", 2)
    monkeypatch.setattr(limits, "SECONDS_A_GUESS", 3_600)
    teacher = open_class(room)
    student(room, teacher, "Noa")
    for _ in range(2):
        guess = Client(room.students_url, code="no such code", device="x" * 20)
        assert "No class is open" in guess.told["refused"]
    assert student(room, teacher, "Typed", joins=False).told == {"is_queued": True}
    assert student(room, teacher, "Bad", joins=False, key="wrong").told == {"is_queued": True}
    assert "welcome" in student(room, teacher, "Noa", joins=False).told
    assert "welcome" in student(room, teacher, "Scanned", key=key_in(teacher.invite["link"])).told


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("not json", "message"),
        ("[" * 5_000, "message"),
        ("[]", "message"),
        ('{"to": "room"}', "id"),
        (json.dumps({"id": "1", "name": "x" * 20_000}), "16,000 bytes"),
    ],
    ids=range(5),
)
def test_a_message_that_no_page_sends_gets_a_refusal(room, text, refusal):
    noa = student(room, open_class(room), "Noa")
    noa.socket.send(text)
    noa.wait(lambda: "refused" in noa.told)
    assert refusal in noa.told["refused"]


def test_fields_of_the_wrong_kind_are_refused_and_are_no_fault(room):
    teacher = open_class(room)
    noa = student(room, teacher, "Noa")
    for odd in (None, [], {"a": 1}, 1e400, "\ud800"):
        fields = dict.fromkeys(("part", "values", "name", "on", "edited", "game", "seats"), odd)
        for client, to, kind in (
            (noa, "lesson", "go"),
            (noa, "room", odd),
            (teacher, "room", "seat"),
        ):
            assert client.send(to, kind, **fields)["error"]
        assert noa.send("lesson", "predict", **fields | {"part": "predict"})["error"]


def test_rates_tabs_and_sockets_have_limits(room, monkeypatch):
    teacher = open_class(room)
    tabs = [student(room, teacher, "Noa") for _ in range(limits.MOST_TABS + 1)]
    tabs[0].wait(lambda: "4 pages" in tabs[0].told.get("refused", ""))
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 2)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0.001)
    hasty = student(room, teacher, "Hasty")
    hasty.send("room", "hand", on=True)
    hasty.post("room", "hand", on=False)
    hasty.wait(lambda: "not counted" in hasty.told.get("warning", ""))
    monkeypatch.setattr(limits, "MOST_SOCKETS", 3)
    assert "is full" in student(room, teacher, "Late", joins=False).told["refused"]
    assert "welcome" in Client(room.teacher_url, secret=secret_in(room.teacher_url)).told


def test_pages_that_never_join_give_way_to_those_that_do(room, monkeypatch):
    teacher = open_class(room)
    monkeypatch.setattr(limits, "MOST_STRANGERS", 1)
    monkeypatch.setattr(limits, "MOST_NAMELESS", 1)
    silent = connect(room.students_url)
    nameless = student(room, teacher, "Nameless", joins=False)
    assert silent.recv() == ""
    assert student(room, teacher, "Noa").scenes["room"]["name"] == "Noa"
    nameless.wait(lambda: "waiting to join" in nameless.told.get("refused", ""))


def test_slow_steps_and_a_slow_hint_hold_nobody_else_up(room, monkeypatch):
    may_end, begun = threading.Event(), threading.Semaphore(0)

    def stuck(*_):
        begun.release()
        may_end.wait()
        return []

    def stuck_hint(*_):
        yield from stuck()

    monkeypatch.setattr(Derivation, "blocks", stuck)
    monkeypatch.setattr(Helper, "hint", stuck_hint)
    teacher, host = open_class(room), open_class(room, "friends")
    slow, quick = (student(room, teacher, name) for name in ("Slow", "Quick"))
    ada, ben = (student(room, host, name) for name in ("Ada", "Ben"))
    try:
        teacher.send("room", "reveal", stage=3)
        slow.send("lesson", "predict", **PREDICTION)
        slow.post("lesson", "go", part="derive")
        ada.send("room", "seat", game="cambio", seats=2)
        assert "hint" in ada.send("table", "hint")["working"]
        assert begun.acquire(timeout=60)
        assert begun.acquire(timeout=60)
        assert quick.send("lesson", "predict", **PREDICTION)["steps"][1]["is_open"]
        assert teacher.send("room", "pause", on=True)["is_paused"]
        ada.send("table", "play", action="draw")
        ben.wait(lambda: ben.scenes["table"] and ben.scenes["table"]["can_replay"])
    finally:
        may_end.set()


def can_reach(address, room):
    port = int(room.teacher_url.split(":")[2].partition("/")[0])
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def test_it_serves_this_computer_alone_until_the_teacher_opens_it(tmp_path):
    room = rooms.start(tmp_path, port=0)
    teacher = open_class(room)
    assert not can_reach(OTHER_ADDRESS, room)
    assert "not one of" in teacher.send("office", "share", address="127.0.0.3")["error"]
    teacher.send("office", "share", address=OTHER_ADDRESS)
    assert OTHER_ADDRESS in teacher.told["welcome"]["invite"]["link"]
    room = rooms.start(tmp_path)  # the notebook's cell is run again
    teacher = open_class(room)
    assert teacher.invite["link"].startswith(f"http://{OTHER_ADDRESS}:")
    assert room.students_url in room._repr_html_()
    noa = student(room, teacher, "Noa")
    teacher.send("office", "share", address="")
    assert not can_reach(OTHER_ADDRESS, room)
    while noa.socket.recv():
        pass
    room.stop()
    assert not can_reach("127.0.0.1", room)


def test_ip_chooses_the_one_address_to_listen_on(tmp_path):
    room = Room(tmp_path, port=0, ip=OTHER_ADDRESS)
    assert room.students_url.startswith(f"http://{OTHER_ADDRESS}:")
    assert (can_reach(OTHER_ADDRESS, room), can_reach("127.0.0.1", room)) == (True, False)
    room.stop()


def test_on_every_address_the_students_link_is_one_that_they_can_reach():
    listeners = network.Listeners("0.0.0.0", None, "/")  # it is never started
    listeners.port = 80
    assert listeners.local_url == "http://127.0.0.1:80/"
    assert (
        listeners.invite("1", "k", listeners.local_url)["address"] == f"http://{OTHER_ADDRESS}:80/"
    )


def test_behind_a_proxy_that_keeps_or_cuts_its_prefix(tmp_path):
    room = Room(tmp_path, port=0, url="https://School.test:443/services/room")
    assert room.students_url == "https://school.test/services/room/"
    inside, secret = room._network.local_url, secret_in(room.teacher_url)
    assert get(inside.rstrip("/")).url == inside
    for url in (inside, inside.removesuffix("services/room/")):
        page = get(url).read().decode()
        assert not re.search('(href|src)="(/|http)', page)
        assert get(url + "shared/page.js").headers["Content-Type"].startswith("text/javascript")
        office = Client(url, origin="https://school.test", secret=secret)
        code = office.send("office", "friends")["opened"]
        invite = Client(url, secret=secret, code=code).told["welcome"]["invite"]
        assert invite["link"].startswith(f"https://school.test/services/room/?code={code}")
    room.stop()


def test_behind_a_proxy_that_passes_the_host_on_no_option_is_needed(room):
    code, secret = open_class(room).code, secret_in(room.teacher_url)
    proxied = {"origin": "https://hub.test", "host": "hub.test"}
    teacher = Client(room.students_url + "a/b/", **proxied, secret=secret, code=code)
    assert teacher.told["welcome"]["invite"]["address"] == "https://hub.test/a/b/"


@pytest.mark.parametrize("path", ["room.sqlite", "room/../store.py", "room/nothing.js"])
def test_only_the_pages_own_files_are_served(room, path):
    with pytest.raises(urllib.error.HTTPError, match="404"):
        get(room.students_url + path)


def test_options_that_cannot_work_are_refused_by_name(room, tmp_path, capsys):
    port = room.students_url.split(":")[2].strip("/")
    for options, refusal in (
        (["--port", port], "in use"),
        (["--port", "70000"], "port"),
        (["--url", "school/room"], "public address"),
        (["--ip", " "], "not one of"),
    ):
        with pytest.raises(SystemExit):
            cli.main(["room", "--no-browser", "--folder", str(tmp_path / "other"), *options])
        assert refusal in capsys.readouterr().err
    with pytest.raises(SettingError):
        Room(tmp_path / "other", language="xx")
