"""How many sockets a room holds, and what it does at its limits."""

import asyncio
import errno
import http.client
import select
import selectors
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from cardmath.room import Room, connections, limits
from tests.room.client import PATIENCE
from tests.room.test_server import open_class, student

resource = pytest.importorskip("resource")


@pytest.fixture
def start(tmp_path, caplog):
    with ExitStack() as ending:

        def start():
            room = Room(tmp_path, port=0)
            ending.callback(room.stop)
            return room

        yield start
    assert [each.message for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


@pytest.fixture
def windows(monkeypatch):
    """select() as on Windows: any socket's number will do, but only 512 of them in a list."""

    def windows_select(readers, writers, failing, seconds=None):
        if max(map(len, (readers, writers, failing))) > 512:
            raise ValueError("too many file descriptors in select()")
        poll, readers, writers = select.poll(), set(readers), set(writers)
        for each in readers | writers:
            poll.register(
                each, select.POLLIN * (each in readers) | select.POLLOUT * (each in writers)
            )
        ready = poll.poll(None if seconds is None else seconds * 1_000)
        readable = [each for each, event in ready if event & ~select.POLLOUT and each in readers]
        return readable, [each for each, event in ready if event & select.POLLOUT], []

    monkeypatch.setattr(select, "select", windows_select)
    monkeypatch.setattr(selectors.SelectSelector, "_select", staticmethod(windows_select))
    monkeypatch.setattr(connections, "IS_WINDOWS", True)
    if connections._allow_open_files() < 4_000:
        pytest.skip("this process cannot open both ends of so many sockets")


def ask_for_a_file(room):
    fetch = http.client.HTTPConnection(urlsplit(room.students_url).netloc, timeout=PATIENCE)
    fetch.request("GET", "/room/main.js")
    return fetch


def status_of(fetch):
    response = fetch.getresponse()
    response.read()
    return response.status


def test_the_stand_in_for_windows_stops_a_usual_loop(windows):
    with ExitStack() as ending:
        loop = ending.enter_context(closing(asyncio.SelectorEventLoop(selectors.SelectSelector())))
        for _ in range(512):
            loop.add_reader(ending.enter_context(socket.socket(type=socket.SOCK_DGRAM)), print)
        loop.stop()
        # Playwright may have a loop running on this thread.
        with ThreadPoolExecutor(1) as thread, pytest.raises(ValueError, match="too many"):
            thread.submit(loop.run_forever).result()


def test_on_windows_a_room_serves_900_pages_and_a_class_loading_at_once(
    start, windows, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_NAMELESS", 1_000)
    monkeypatch.setattr("cardmath.room.pages.PING_SECONDS", 3_600)  # these answer only on reading
    room = start()
    assert isinstance(room._loop._selector, connections.SelectorInParts)
    teacher = open_class(room)
    pages = []
    while "refused" not in (page := student(room, teacher, f"s{len(pages)}", joins=False)).told:
        pages.append(page)
    assert "it takes 900 open pages" in page.told["refused"]
    assert len(pages) in (898, 899)  # the teacher has one or two
    burst = [ask_for_a_file(room) for _ in range(6 * limits.MOST_STUDENTS)]
    assert {status_of(fetch) for fetch in burst} == {200}
    for name, page in (("First", pages[0]), ("Last", pages[-1])):
        assert page.send("room", "join", name=name)["name"] == name
    teacher.wait(lambda: len(teacher.scenes.get("room", {}).get("students", ())) == 2)
    for each in (*pages, *burst):
        each.close()


def test_a_socket_is_kept_from_file_to_file(start, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 3_600)
    with closing(ask_for_a_file(start())) as fetch:
        first = fetch.sock
        status_of(fetch)
        fetch.request("GET", "/room/room.css")
        assert (status_of(fetch), fetch.sock) == (200, first)


def test_an_idle_socket_is_closed_but_not_a_slow_newcomer_or_a_page(start, monkeypatch):
    monkeypatch.setattr(connections, "FIRST_REQUEST_SECONDS", 3_600)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.01)
    room = start()
    teacher = open_class(room)
    slow = http.client.HTTPConnection(urlsplit(room.students_url).netloc, timeout=PATIENCE)
    slow.connect()
    with closing(slow), closing(ask_for_a_file(room)) as fetch:
        assert (status_of(fetch), fetch.sock.recv(1)) == (200, b"")
        slow.request("GET", "/")
        assert status_of(slow) == 200
    assert teacher.send("room", "pause", on=True)["is_paused"]


def test_past_its_sockets_a_room_has_newcomers_wait_and_says_how_many_pages_it_takes(
    start, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 12)
    room = start()
    held, counts = room._network.connections, []
    add = held.add

    def counted(connection):
        counts.append(1 + sum(not stream.closed() for stream in held._streams))
        return add(connection)

    monkeypatch.setattr(held, "add", counted)
    teacher = open_class(room)
    pages = [student(room, teacher, f"s{number}", joins=False) for number in range(8)]
    assert "it takes 8 open pages" in pages[-1].told["refused"]
    for fetch in [ask_for_a_file(room) for _ in range(40)]:
        with closing(fetch):
            assert status_of(fetch) == 200
    assert max(counts) <= 12
    assert pages[0].send("room", "join", name="Noa")["name"] == "Noa"


def test_a_room_goes_on_after_the_process_has_run_out_of_files(start, monkeypatch):
    room, accept = start(), socket.socket.accept
    failures = [OSError(errno.EMFILE, "Too many open files")] * 3

    def failing(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing)
    with closing(ask_for_a_file(room)) as fetch:
        assert (status_of(fetch), failures) == (200, [])


@pytest.mark.parametrize(("hard", "pages"), [(2_048, 900), (996, 600)])
def test_a_room_in_a_notebook_asks_for_files_and_promises_only_what_it_gets(hard, pages):
    code = f"""
import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
from cardmath import room; started = room.start(port=0); started.stop()
print(started._network.connections.most_pages, resource.getrlimit(resource.RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{pages} {hard}\n"
