"""Nothing is lost at a table: reloads, saves, and the way back to a game that was replaced."""

import json
import random

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.activity.stores import FileStore, MemoryStore
from tests.activity.pages import GAMES, table
from tests.helpers import DATA

PEOPLE = [("דנה", "human"), ("", "random")]


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)


@pytest.fixture
def store():
    return MemoryStore()


def lasting(page):
    """All of a scene but what passes by itself. A reload stops a race's clock."""
    passing = (
        "version",
        "flights",
        "moments",
        "earlier_odds",
        "error",
        "notice",
        "notices",
        "race",
        "saves",
        "working",
    )
    return {name: value for name, value in page.scene.items() if name not in passing}


def random_press(page, rng):
    scene = page.scene
    odds, seats = rng.choice(["show", "guess", "hide"]), rng.choice([PEOPLE, PEOPLE * 2])
    form = scene["setup"] | {"seats": [{"name": n, "kind": k} for n, k in seats]}
    short = {"lives": 1, "hand_size": 3} if scene["game"] == "five_alive" else {"last_round": True}
    presses = [
        ("undo", {}),
        ("guide", {}),
        ("guess", {"percent": 30}),
        ("foul", {"seat": 1}),
        ("saves", {"save": True}),
        ("resume", {"name": f"{scene['game']}-1.json"}),
        ("resume", {"decline": rng.random() < 0.3}),
        ("replay", {"to": rng.randrange(9)}),
        (
            "options",
            {"options": {"odds": odds, "timed": odds == "show", "reminders": odds == "hide"}},
        ),
        ("setup", {"form": form | {"rules": short, "seed": str(rng.randrange(3))}}),
    ]
    if scene.get("replay"):
        return page.attempt("replay", **rng.choice([{"by": 1}, {"to": "play"}, {"to": "close"}]))
    if rng.random() < 0.25:
        kind, details = rng.choice(presses)
        return page.attempt(kind, **details)
    return page.send("again", same=True) if scene["over"] else page.step(rng.choice)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_reload_after_any_press_leaves_the_player_where_they_were(name, seed, store, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr("secrets.randbits", rng.getrandbits)
    page, scores = table(name, store), 0
    page.set_up(PEOPLE, rules={"lives": 1, "hand_size": 3})
    for _ in range(200):
        before = page.send("saves").activity.table
        game, moves, was_in_progress = before.game, before.game.moves, before.is_in_progress
        random_press(page, rng)
        if was_in_progress and page.game.seed != game.seed:
            assert json.loads(before.aside[0].saved)["moves"] == moves
        earlier, page = page, table(name, store)
        if page["curtain"] and not earlier["curtain"]:  # who is at the screen is asked again
            page.send("curtain")
        if (
            len(before.match.people) > 1
        ):  # the side of the table that shows between turns may differ
            assert (page.game.view(0), page["legal"]) == (earlier.game.view(0), earlier["legal"])
        else:
            assert lasting(page) == lasting(earlier)
        assert page.activity.table.scoreboard.results == before.scoreboard.results
        assert len(before.scoreboard.results) >= scores
        scores = len(before.scoreboard.results)
    assert scores


def test_the_end_screen_and_the_next_deal_outlast_a_reload(store):
    page = table("cambio", store)
    page.set_up(PEOPLE, rules={"black_king_only": True})
    score = page.play("call").score
    page = table("cambio", store)
    assert (page["over"], page.score) == (True, score)
    seed = page.send("again").game.seed
    page = table("cambio", store)
    assert (page.game.seed, page.score, page.game.rules.black_king_only) == (seed, score, True)
    assert table("cambio", store, players=3).score == {"You": 0, "Maya": 0, "Ben": 0}


def test_an_undo_to_the_start_outlasts_a_reload(store):
    seed = table("cambio", store).play("draw").send("undo").game.seed
    game = table("cambio", store).game
    assert (game.seed, game.moves) == (seed, [])


def test_a_given_seed_is_dealt_and_playing_on_leaves_a_way_back(store):
    moves = table("cambio", store, seed=5).play("draw", "swap 0").game.moves
    page = table("cambio", store, seed=5)
    assert (page.game.moves, "earlier game" in page["offer"]) == ([], True)
    page.play("draw").send("resume", decline=True)
    page = table("cambio", store, seed=5)
    assert page.send("resume", aside=1).game.moves == moves


def test_the_guide_leaves_a_way_back(store):
    seed = table("cambio", store).play("draw").game.seed
    table("cambio", store).send("guide").play("draw")
    page = table("cambio", store).send("resume")
    assert (page.game.seed, page.game.moves, page["tip"]) == (seed, ["0: draw"], None)


def test_a_deal_scores_once_across_a_reload(store):
    table("cambio", store).play("call").send("replay", to=0).send("replay", to="play")
    assert sum(table("cambio", store).play("call").score.values()) == 1


def test_an_older_save_keeps_the_score(store):
    page = table("cambio", store).play("draw").send("saves", save=True)
    page.send("undo").play("call").send("again").finish()
    assert "score" in page.attempt("resume", name="cambio-1.json")
    assert (page.game.moves, sum(page.score.values())) == (["0: draw"], 2)


def test_options_are_kept_until_the_cell_asks_for_others(store):
    table("cambio", store).send("options", options={"odds": "hide", "timed": False})
    assert table("cambio", store)["options"] == {"odds": "hide", "timed": False, "reminders": False}
    assert table("cambio", store, odds="guess")["options"]["odds"] == "guess"


def test_names_that_nobody_chose_follow_the_language(store):
    wins = list(table("cambio", store).play("call").score.values())
    assert table("cambio", store, language="he").score == dict(
        zip(["אני", "מאיה"], wins, strict=True)
    )


def test_guests_keep_their_seats_across_a_restart(store):
    host = table("five_alive", store, bots=["human", "human"])
    hand = host.guest("bob", 1)["hand"]
    assert table("five_alive", store, bots=["human", "human"]).guest("bob")["hand"] == hand != []


def test_saving_never_overwrites_and_a_save_opens_at_a_table_and_in_code(tmp_path):
    page = table("five_alive", FileStore(tmp_path), seed=1, names=["Dana"])
    for _ in range(2):
        page.step()
        page.send("saves", save=True)
    assert sorted(page["saves"]) == ["five_alive-1.json", "five_alive-2.json"]
    assert cm.load("five_alive-2.json").moves == page.game.moves
    other = table("five_alive", FileStore(tmp_path)).send("resume", name="five_alive-1.json")
    assert (other.game.moves, next(iter(other.score))) == (page.game.moves[:1], "Dana")
    (tmp_path / "five_alive-3.json").write_text('{"format": "cardmath-game", "ver')
    assert "cut off" in other.attempt("resume", name="five_alive-3.json")
    assert "no saved game" in other.attempt("resume", name="five_alive-4.json")


def test_a_tables_save_of_format_1_still_opens(store):
    store.write("cambio.json", (DATA / "cambio-table-format-1.json").read_bytes())
    page = table("cambio", store).send("resume", name="cambio.json")
    assert page.score == {"דנה": 1, "Maya": 0}
    assert page["calibration"]["points"] == [[0.8, 1, 1]]


def test_an_automatic_save_of_format_1_is_still_found(store):
    content = (DATA / "cambio-autosave-format-1.json").read_bytes()
    store.write(".cardmath/cambio-673117a3.json", content)
    rules = cambio.Rules(last_round=True)
    page = table("cambio", store, players=2, rules=rules, names=["Dana"], name="mine.ipynb")
    assert (page.game.moves, sum(page.score.values())) == (json.loads(content)["moves"], 1)


def test_a_damaged_automatic_save_is_reported_and_kept(store):
    table("cambio", store).play("draw")
    (key,) = store.contents
    store.write(key, damaged := store.contents[key][:90])
    page = table("cambio", store)
    assert "cut off" in page.ask("odds")["notice"]
    page.play("draw")
    assert damaged in store.contents.values()


def test_each_damaged_automatic_save_gets_a_copy_of_its_own(store):
    page = table("cambio", store).play("draw")
    (key,) = store.contents
    first, second = store.contents[key][:90], store.contents[key][:80]
    store.write(key, first)
    table("cambio", store).play("draw")
    store.write(key, second)  # while the first tab is still open
    assert "cut off" in page.play("discard")["notice"]
    assert {store.contents[name] for name in store.find(".cardmath/*unread*")} == {first, second}


def test_a_damaged_automatic_save_stays_until_it_can_be_copied(store, monkeypatch):
    table("cambio", store).play("draw")
    (key,) = store.contents
    store.write(key, b"{damaged")

    def write_no_new_file(name, content):
        if name != key:
            raise cm.SaveFileError("The disk is full.")
        MemoryStore.write(store, name, content)

    monkeypatch.setattr(store, "write", write_no_new_file)
    page = table("cambio", store).play("draw")
    assert ("full" in page["unsaved"], store.contents[key]) == (True, b"{damaged")
    monkeypatch.delattr(store, "write")
    assert page.play("discard")["unsaved"] is None
    assert b"{damaged" in store.contents.values()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("language", ["en", "he"])
def test_a_move_in_an_older_tab_keeps_the_score_and_offers_the_other_game(name, language, tmp_path):
    older = table(name, FileStore(tmp_path)).send("odds")
    newer = table(name, FileStore(tmp_path), language=language).finish().send("again")
    for _ in range(3):
        newer.step()
    older.step(lambda legal: legal[-1])
    for page in (older, table(name, FileStore(tmp_path))):
        assert list(page.score.values()) == list(newer.score.values()) != [0, 0]
        assert "earlier game" in page["offer"]
    assert (page.send("resume").game.seed, page.game.moves) == (newer.game.seed, newer.game.moves)


def test_two_tabs_that_take_turns_keep_one_copy_of_each_game(store):
    one, other = table("five_alive", store), table("five_alive", store)
    one.step()
    first = one.game.seed
    one.set_up(PEOPLE)
    for _ in range(8):
        one.step()
        other.step()
    page = table("five_alive", store)
    seeds = [int(json.loads(each.saved)["seed"]) for each in page.activity.table.aside]
    assert (page.game.seed, seeds) == (other.game.seed, [one.game.seed, first])


def test_a_second_tab_that_only_looked_offers_nothing(store):
    page = table("cambio", store).play("draw")
    table("cambio", store).send("options", options={"odds": "hide"})
    assert page.send("undo")["aside"] == []


def test_a_deal_that_both_tabs_finish_keeps_its_first_result(store):
    def tab():
        return table(cambio.Game(hands=["5S", "4S"], stock="AS", seed=1), store, autosave=True)

    older, newer = tab().send("odds"), tab()
    newer.play("draw", "swap 0").finish(choose=lambda legal: "pass" if "pass" in legal else "call")
    assert newer.score == older.play("call").score == {"You": 1, "Maya": 0}


def test_a_folder_that_cannot_be_written_is_said_and_play_goes_on(tmp_path):
    (tmp_path / ".cardmath").touch()
    page = table("five_alive", FileStore(tmp_path), seed=1, rules=five_alive.Rules(lives=1))
    assert "could not be saved" in page.finish()["unsaved"]
