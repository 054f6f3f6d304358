"""A notebook's table answers a move first, and saves it before it takes the next message."""

import json

from cardmath.activity.stores import FileStore
from cardmath.errors import SaveFileError
from cardmath_widgets import CambioTable


def play(table, action):
    table._receive(table, {"type": "play", "action": action}, [])


def test_a_move_is_sent_once_and_then_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, order, write = CambioTable(seed=1), [], FileStore.write
    play(table, "draw")
    monkeypatch.setattr(table, "_send", lambda *_, **__: order.append("sent"))
    monkeypatch.setattr(FileStore, "write", lambda *args: (order.append("saved"), write(*args)))
    play(table, "swap 0")  # which starts the clock of a race
    assert (order, table._state["wake_in"] > 0) == (["sent", "saved"], True)
    (saved,) = tmp_path.glob(".cardmath/*.json")
    assert json.loads(saved.read_text())["moves"] == ["0: draw", "0: swap 0"]


def test_a_save_that_fails_after_the_answer_is_still_reported(tmp_path, monkeypatch):
    def refuse(*_):
        raise SaveFileError("The disk is full.")

    monkeypatch.chdir(tmp_path)
    table = CambioTable(seed=1)
    monkeypatch.setattr(FileStore, "write", refuse)
    play(table, "draw")
    assert table._state["unsaved"].endswith("The disk is full.")
