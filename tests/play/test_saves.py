import json
import os
import pickle

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.play import saves
from cardmath.play.game import record_of
from cardmath.play.shuffle import SplitMix64
from tests.helpers import DATA, play_on, played, snapshot


def test_the_generator_is_splitmix64():
    generator = SplitMix64(1234567)
    assert [generator.next() for _ in range(2)] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize("module", [cambio, five_alive])
@pytest.mark.parametrize("moves", [0, 7, 31])
def test_a_loaded_game_goes_on_as_the_unsaved_one(module, moves, tmp_path):
    game = play_on(module.Game(3), module.bot("steady"), moves)
    game.save(tmp_path / "משחק.json")
    copies = [cm.load(str(tmp_path / "משחק.json")), pickle.loads(pickle.dumps(game))]
    ends = [snapshot(play_on(each, module.bot("random", seed=1))) for each in (game, *copies)]
    assert ends[0] == ends[1] == ends[2]


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_format_1_still_opens_and_plays_on(name):
    game = cm.load(DATA / f"{name}-format-1.json")
    hands, winners = {
        "cambio": ("5S", [0]),
        "five_alive": ("0 0 2 2 3 3 4 4 4 reverse reverse =21", [4]),
    }[name]
    assert " ".join(game.hand(0)) == hands
    assert play_on(game, getattr(cm, name).bot("random", seed=1)).winners == winners


def test_a_save_from_before_the_penalty_is_the_same_record_as_a_new_one():
    """A table tells its stored games apart by their records."""
    path = DATA / "cambio-format-1.json"
    assert "failed_call_penalty" not in path.read_text()
    assert saves.read(path) == record_of(cm.load(path))


@pytest.mark.parametrize("module", [cambio, five_alive])
def test_changing_the_setup_that_a_game_gives_leaves_the_game_alone(module):
    staged = module.Game(hands=["? ?", "?"], stock="?", seed=1)
    for game in (staged, staged.view(0).deal(seed=1)):
        before, setup = json.dumps(game.setup), game.setup
        for value in (*setup.values(), setup):
            if not isinstance(value, int | str):
                assert all(isinstance(item, int | str) for item in value)
                value.clear()
        assert json.dumps(game.setup) == before


@pytest.fixture
def saved(tmp_path):
    game = cambio.Game(hands=["AS 2S", "? 6D"], stock="5H", seed=1)
    played(game, "draw", "1: foul", "swap 0").save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_save_that_an_editor_has_rewritten_opens(saved, encoding):
    expected = snapshot(cm.load(saved))
    text = json.dumps(json.loads(saved.read_text()), indent="\t", sort_keys=True)
    saved.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert snapshot(cm.load(saved)) == expected


def test_every_cut_off_save_is_refused(saved):
    text = saved.read_text().rstrip()
    for end in range(1, len(text)):
        saved.write_text(text[:end])
        with pytest.raises(cm.SaveFileError, match="cut off"):
            cm.load(saved)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not a game"),
        (b'{"cells": []}', "not a game"),
        (b"[1]", "not a game"),
        (b"[" * 200_000, "nested"),
        (b" " * 5_000_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_refused(saved, content, cause):
    saved.write_bytes(content)
    with pytest.raises(cm.SaveFileError, match=cause):
        cm.load(saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"game": "poker"}, "poker"),
        ({"seed": "2"}, "changed or damaged"),
        ({"moves": ["0: draw", "0: call"]}, "move 2"),
        ({"moves": ["x"]}, "move 1"),
        ({"rules": {"wild": 1}}, "wild"),
        ({"setup": {"players": 10**9}}, "players"),
        ({"setup": {"seed": 1}}, "setup"),
    ],
)
def test_a_changed_save_names_what_is_wrong(saved, change, cause):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change))
    with pytest.raises(cm.SaveFileError, match=cause):
        cm.load(saved)


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_any_field_of_any_wrong_type_gets_a_refusal(name, tmp_path):
    original = json.loads((DATA / f"{name}-format-1.json").read_text())
    original["moves"], path = original["moves"][:3], tmp_path / "game.json"
    for holder in (original, original["rules"], original["setup"]):
        for key, right in list(holder.items()):
            for wrong in (None, True, -1, 1.5, "x", [], [[1], {}], {"a": [1]}, 10**50):
                holder[key] = wrong
                path.write_text(json.dumps(original))
                with pytest.raises(cm.SaveFileError):
                    cm.load(path)
            holder[key] = right


def test_a_failed_save_leaves_the_old_file_and_no_litter(saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(cm.SaveFileError, match="No space"):
        five_alive.Game().save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(cm.SaveFileError, match="nothing"):
        cm.load(tmp_path / "nothing.json")
    with pytest.raises(cm.SaveFileError, match="nowhere"):
        cambio.Game().save(tmp_path / "nowhere" / "game.json")
