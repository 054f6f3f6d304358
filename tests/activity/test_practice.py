"""Practising the mistakes of past games: the flow, what shows, whose they are, and their file."""

import json
from dataclasses import replace

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.activity.stores import MemoryStore
from cardmath.activity.table import mistakes
from cardmath.coach import Advice, Decision, judging
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.play.kernels import running
from cardmath_widgets import CambioTable
from tests.activity.pages import table
from tests.helpers import ROOT

STORED = ROOT / "tests/data/cambio-mistakes-format-1.json"
KEY = ".cardmath/cambio-mistakes-00000000.json"


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    """As on the site. Otherwise the compiler might finish in the middle of a test."""
    monkeypatch.setattr(running, "_compiled", {})
    monkeypatch.setattr(running, "has_numba", lambda: False)


def bad_call(store=None, seed=1, hidden="AC 2D", **options):
    """A table whose game was lost by calling on a king and a queen."""
    game = cambio.Game(hands=["KS QS", hidden], seed=seed)
    return table(game, store, autosave=True, **options).play("call")


def good_call(store, seed):
    game = cambio.Game(hands=["joker joker", "? ? ? ?"], seed=seed)
    return table(game, store, autosave=True).play("call")


def missed_win(store=None):
    game = five_alive.Game(hands=["skip skip 3", "1"], total=5, lives=[1, 1], seed=1)
    return table(game, store, autosave=True).play("3").finish()


def rows(page):
    return {row["label"]: row["tags"] for row in page["hint"]["options"]}


def stored(store):
    return json.loads(store.contents[KEY])["games"]


@pytest.mark.parametrize(
    ("lose", "worse", "better", "name"),
    [(bad_call, "call", "draw", "call Cambio"), (missed_win, "3", "skip", "3")],
)
def test_a_mistake_comes_back_with_no_review_and_stays_until_it_is_solved(
    lose, worse, better, name
):
    page = lose().ask("practise")
    assert (page["practice"]["heading"], page["hint"], page["over"]) == (
        "Puzzle 1 of 1",
        None,
        False,
    )
    assert set(page["legal"]) == {worse, better}
    page.send("answer", action=worse)
    assert page["prompt"].startswith("That is what you played then.")
    assert (page["hint"]["action"], rows(page)[name]) == (
        better,
        ["played in the game", "your choice"],
    )
    assert page["practice"]["lines"][0].startswith(f"In the game you chose: {name}.")
    assert page.send("answer", action=better)["prompt"].startswith("Right!")  # too late to count
    assert (
        page.ask("practise", to="next")["prompt"] == "You solved 0 of 1. There is one puzzle left."
    )
    page.ask("practise").send("answer", action=better).ask("practise", to="next")
    assert page["prompt"].startswith("You solved 1 of 1. No mistakes")
    assert not page.send("practise", to="close")["can_practise"]


def test_a_solved_puzzle_returns_after_another_game_and_is_then_retired():
    store = MemoryStore()
    page = bad_call(store).ask("practise").send("answer", action="draw")
    assert page["practice"]["lines"][1] == say("mistakes.comes_back")
    assert not table("cambio", store)["can_practise"]
    page = good_call(store, seed=2).ask("practise").send("answer", action="draw")
    assert page["practice"]["lines"][1] == say("mistakes.retired")
    assert stored(store) == []


def test_the_costliest_comes_first_and_its_numbers_open_their_steps():
    store = MemoryStore()
    game = cambio.Game(hands=["KS AS QS", "? ? ?"], stock="joker", seed=1)
    page = table(game, store, autosave=True).play("draw", "swap 1")
    page.finish(choose=lambda legal: "pass" if "pass" in legal else "call")
    found = page.activity.mistakes.mistakes_of("")
    assert {each.played for each in found} >= {"swap 1", "call"}
    page.ask("practise")
    for mistake in sorted(found, key=lambda each: -each.cost):
        assert page["legal"] == list(mistake.view.legal_actions)
        page.send("answer", action=mistake.played)
        if mistake.played == "swap 1":
            number = next(piece["id"] for piece in page["hint"]["reason"] if "id" in piece)
            assert "<ol" in page.ask("steps", figure=number)["steps"]["markup"]
        page.ask("practise", to="next")


@pytest.mark.parametrize(
    ("score", "is_close", "verdict", "fate"),
    [
        (0.59, True, "close", "comes_back"),
        (0.5, False, "nearer", "stays"),
        (0.35, False, "missed", "stays"),
    ],
)
def test_only_the_best_move_or_a_close_one_solves_a_puzzle(score, is_close, verdict, fate):
    game = cambio.Game(hands=["KS 9H", "AC 2D"], stock="joker", seed=1)
    page = table(game).play("draw", "discard")
    page.finish(choose=lambda legal: "pass" if "pass" in legal else "call").ask("practise")
    while "swap 0" not in page["legal"]:
        assert page.ask("practise", to="next")["legal"]
    posed = page.activity._practice.posed
    figures = {"swap 0": (0.6, True), "swap 1": (score, is_close), "discard": (0.3, False)}
    posed.advice = Advice(
        replace(posed.advice[action], score=worth, is_close=is_good)
        for action, (worth, is_good) in figures.items()
    )
    assert page.send("answer", action="swap 1")["prompt"] == say(f"mistakes.{verdict}")
    assert page["practice"]["lines"] == [
        "In the game you chose: discard. It gave up about 30 points of winning chance.",
        say(f"mistakes.{fate}"),
    ]


def test_a_puzzle_shows_what_was_known_then_and_not_how_the_game_ended():
    pages = [bad_call(seed=1), bad_call(seed=2, hidden="9H joker")]
    assert pages[0].scene["seats"] != pages[1].scene["seats"]
    for kind, details in (("practise", {}), ("answer", {"action": "call"})):
        one, other = (page.ask(kind, **details).scene for page in pages)
        assert one == other
        assert one["odds"]
        assert pages[0].face_up == {"0.0", "0.1"}


def test_the_game_in_progress_waits_and_no_late_press_crosses_over():
    store = MemoryStore()
    bad_call(store)
    page = table("cambio", store, seed=5).play("draw", "swap 0")
    moves, seats = page.game.moves, page["seats"]
    assert page["race"]["length"]
    page.ask("practise").activity.wake(1_000)
    for kind in ("play", "undo", "again", "hint"):
        assert page.attempt(kind, action="pass") == say("activity.moved_on")
    assert page.attempt("answer", action="swap 0") == say("play.not_now")
    page.send("answer", action="draw").send("practise", to="close")
    assert page.attempt("answer", action="pass") == say("play.not_now")
    assert [move for move in page.game.moves if move != "1: pass"] == moves
    assert (page["seats"][0], page["hint"]) == (seats[0], None)
    assert page.finish(choose=lambda legal: "pass" if "pass" in legal else "call")["over"]


def shared(store, names, game="cambio", **options):
    page = table(game, store, bots=["human"] * 2, names=names, autosave=True, **options)
    while "draw" not in page["legal"]:
        page.step()
    return page


@pytest.mark.parametrize("names", [["Ann", "Bob"], None])
def test_people_at_a_shared_screen_keep_their_own_mistakes_and_their_own_cards(names):
    store = MemoryStore()
    shared(store, names, cambio.Game(hands=["KS QS", "AC 2D"], seed=1)).play("call")
    page = shared(store, names, seed=3).play("draw")
    assert page["drawn"]
    page.ask("practise")
    assert (page["drawn"], page.face_up, page["legal"], page["odds"]) == (None, set(), [], None)
    assert page.ask("practise", seat=1)["prompt"] == say("mistakes.none")
    assert "call" in page.ask("practise", seat=0)["legal"]
    page.send("practise", to="close")
    assert (page["curtain"], page["drawn"]) == (page["score"][0][0], None)
    assert not table("cambio", store)["can_practise"]
    swapped = shared(store, ["Bob", "Ann"])
    assert bool(swapped.ask("practise", seat=1)["legal"]) == bool(names)


def test_mistakes_outlast_a_restart_in_another_language_and_two_tabs_lose_none():
    store = MemoryStore()
    waiting = table(cambio.Game(hands=["KS QC", "AC 2D"], seed=2), store, autosave=True)
    bad_call(store)
    waiting.play("call")
    page = table("cambio", store, language="he", players=3).ask("practise")
    assert (page["practice"]["heading"], page["seats"][0]["name"]) == ("חידה 1 מתוך 2", "אני")


def test_a_reviewed_game_is_not_judged_again(monkeypatch):
    page = bad_call().ask("replay")
    monkeypatch.setattr(judging, "judge", None)
    assert page.ask("practise")["practice"]["heading"] == "Puzzle 1 of 1"


def test_work_that_was_stopped_can_be_taken_up_again():
    page = bad_call().send("practise").send("stop")
    assert page["practice"]["can_go_on"]
    assert page.ask("practise")["legal"]


def test_a_guide_a_repeated_deal_and_a_strict_table_keep_nothing():
    store = MemoryStore()
    table("cambio", store, guided=True).finish()
    strict = bad_call(store, is_strict=True)
    assert strict.attempt("practise") == say("play.not_yours")
    assert KEY not in store.contents
    page = (
        bad_call(store).ask("practise").send("answer", action="draw").send("practise", to="close")
    )
    assert not page.send("undo").play("call")["can_practise"]


def test_without_an_automatic_save_the_mistakes_last_as_long_as_the_table():
    store = MemoryStore()
    page = table(cambio.Game(hands=["KS QS", "AC 2D"], seed=1), store).play("call")
    assert page.ask("practise")["legal"]
    assert store.contents == {}


def test_the_file_keeps_the_newest_unjudged_games_and_the_costliest_puzzles():
    store = MemoryStore()
    for seed in range(30):
        page = bad_call(store, seed)
    assert [game["record"]["seed"] for game in stored(store)] == [str(n) for n in range(20, 30)]
    for seed in range(30, 60):
        page = bad_call(store, seed)
        decision = Decision(0, "call", None, "draw", cost=seed * 7 % 30 / 100 + 0.01)
        page.activity.mistakes.take_review(
            page.game, page.activity.table.match.seats, 0, [decision]
        )
        page.activity.keep()
    costs = [each["cost"] for game in stored(store) for each in game["puzzles"] or ()]
    assert sorted(costs) == [n / 100 for n in range(31 - mistakes.MOST_PUZZLES, 31)]


def opened(change=lambda text: text):
    store = MemoryStore()
    store.write(KEY, change(STORED.read_text(encoding="utf-8")).encode())
    return table("cambio", store), store


def test_the_first_format_still_opens():
    page, _ = opened()
    assert page.ask("practise")["practice"]["heading"] == "Puzzle 1 of 2"
    assert [slot["card"]["rank"] for slot in page["seats"][0]["slots"][:2]] == ["K", "Q"]


def test_a_move_that_the_coach_no_longer_faults_is_not_posed():
    page, _ = opened(lambda text: text.replace('"resting"', '"new"'))
    assert (
        page.ask("practise").send("answer", action="draw")["practice"]["heading"] == "Puzzle 1 of 2"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("}]}", ""),
        ('"cardmath-mistakes", "version": 1', '"cardmath-mistakes", "version": 2'),
        ('"move": 0', '"move": 7'),
        ('"seat": 0', '"seat": 1'),
        ('"stage": "new"', '"stage": []'),
        ('"cost": 0.', '"cost": NaN, "": 0.'),
        ('"games": [', '"games": [3, '),
    ],
)
def test_a_damaged_file_is_kept_aside_and_reported_once(old, new):
    page, store = opened(lambda text: text.replace(old, new))
    assert page["notice"].startswith("The list of your past mistakes could not be opened")
    assert store.find(".cardmath/cambio-mistakes-*-unread-*.json")
    assert not page.play("draw")["can_practise"]
    assert table("cambio", store)["notice"] == say("play.back")


def test_one_damaged_game_costs_only_its_own_puzzles():
    page, _ = opened(lambda text: text.replace('"check": "', '"check": "0', 1))
    assert page.ask("practise")["practice"]["heading"] == "Puzzle 1 of 1"


def test_a_store_that_cannot_be_written_says_so_and_practice_goes_on(monkeypatch):
    def refuse(*_):
        raise SaveFileError("full")

    monkeypatch.setattr(MemoryStore, "write", refuse)
    page = bad_call().ask("practise").send("answer", action="draw")
    assert (page["prompt"][:6], page["unsaved"][-4:]) == ("Right!", "full")


def test_a_widget_gives_the_mistakes_to_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = CambioTable(cambio.Game(hands=["KS QS", "AC 2D"], seed=1), autosave=True)
    first.game.play("call")
    first.refresh()
    (mistake,) = CambioTable().mistakes()
    advice = cm.advise(mistake.view, seed=3)
    assert (mistake.played, mistake.game.moves) == ("call", [])
    assert mistake.cost == pytest.approx(advice.best.score - advice["call"].score, abs=0.05)
    with pytest.raises(cm.SettingError, match=r"called 'Maya'\. The people are: You"):
        first.mistakes("Maya")
