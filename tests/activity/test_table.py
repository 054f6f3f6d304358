"""Playing at a table: set-up, what shows, the words, guesses, hints, the review and the guides."""

import random
import re

import pytest

from cardmath import cambio, five_alive
from cardmath.activity.table.scoreboard import Guess, calibration
from cardmath.coach.coach import Coach
from tests.activity.pages import GAMES, table

HANDS = ["AS 5S 3S 4S", "5C 2D 6C 6D"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("players", "language"), [(2, "he"), (5, "en")])
def test_whole_games_show_no_error(name, players, language):
    page, rng = table(name, players=players, seed=players, language=language), random.Random(1)
    while not page.game.is_over:
        is_late = len(page.game.moves) > 120
        page.step(lambda legal, late=is_late: rng.choice([a for a in legal if late or a != "call"]))
        if rng.random() < 0.03:
            for group in (page.ask("odds")["odds"] or [])[:1]:
                number = rng.choice(group["rows"][0]["figures"])["id"]
                steps = page.ask("steps", figure=number)["steps"]
                assert (steps["figure"], "<ol" in steps["markup"]) == (number, True)
    assert sum(page.score.values()) == pytest.approx(1, abs=0.01)


def test_the_set_up_screen_makes_the_game_that_it_describes():
    page = table("five_alive", language="he")
    seats = [("<b>x</b>", "human"), ("", "expert"), ("<b>x</b>", "random")]
    page.set_up(seats, first=2, seed="\u200f1,234 ", rules={"lives": 2})
    assert page.game.hand(0) == five_alive.Game(3, seed=1234).hand(0)
    assert (page.game.to_act, page.game.lives) == (2, [2, 2, 2])
    assert list(page.score) == ["<b>x</b>", "מאיה", "<b>x</b> 3"]
    assert page["seats"][0]["colour"] == "green"
    assert "1234" not in str(page.scene)


@pytest.mark.parametrize(
    ("form", "kind", "cause"),
    [
        ({"seed": "abc"}, "human", "The seed must"),
        ({"seed": str(2**64)}, "human", "The seed must"),
        ({"rules": {"limit": 3}}, "human", "Highest total must"),
        ({"rules": {"hand_size": 0}}, "human", "Cards in a hand must"),
        ({"rules": {"hand_size": 40}}, "human", "takes 80 cards"),
        ({}, "steady", "person"),
    ],
)
def test_a_bad_set_up_is_refused_in_the_screens_words_and_the_game_kept(form, kind, cause):
    page = table("five_alive")
    game = page.game
    assert cause in page.set_up([("a", kind), ("b", "steady")], **form)
    assert page.game is game


def test_a_seed_has_64_bits_and_passes_through_the_page_whole():
    pages = [table("cambio").play("call") for _ in range(4)]
    page = max(pages, key=lambda page: page.game.seed)
    assert page.game.seed > 2**53  # or else chance was against us by 2**44 to 1
    friend = table("cambio")
    friend.set_up([("", "human"), ("", "steady")], seed=page["seed"])
    assert friend.game.seed == page.game.seed


def test_a_failed_call_costs_wins_if_the_house_says_so():
    page = table("cambio")
    page.set_up([("", "human"), ("", "steady")], seed="3", rules={"failed_call_penalty": 2})
    assert page.game.sums()[0] > page.game.sums()[1]
    assert page.play("call").score == {"You": -2, "Maya": 1}
    assert "loses 2 wins" in page["legend"]["lines"][-1]


def test_a_cambio_card_shows_only_while_the_rules_allow():
    page = table(cambio.Game(hands=["AS 2S 3S 4S", "5C 5D 6C 6D"], stock="9H QD", seed=1))
    assert page.face_up == {"0.0", "0.1"}
    assert page.play("draw").face_up == set()
    assert page.play("discard", "look 1.2").face_up == {"1.2"}
    assert page["latest"] == "You looked at Maya's third card."
    assert page.play("pass").face_up == set()
    page.tick()
    assert (page["is_holding"], page["drawn"]) == (True, None)
    for move in (0, 3):
        assert page.send("replay", to=move).face_up == set()


def test_the_first_look_lasts_until_your_turn_when_a_bot_starts():
    page = table(cambio.Game(hands=HANDS, stock="AH 9H", first=1, seed=1), timed=True)
    assert page["prompt"].startswith("Remember your two near cards")
    while "draw" not in page["legal"]:
        page.tick()
    assert page.face_up == {"0.0", "0.1"}
    assert page["prompt"].startswith("Remember your two near cards")
    assert page.play("draw").face_up == set()


def test_the_log_is_told_as_a_player_would_tell_it():
    game = cambio.Game(hands=HANDS, stock="JC 3D", first=1, seed=1)
    for move in ("1: draw", "1: discard", "1: trade 0.2 1.0", "0: pass", "1: pass", "0: draw"):
        game.replay(move)
    page = table(game, names=["Dana"]).play("discard", "stick 1.0", "give 3")
    assert [line.replace("\ufe0e", "") for line in page["log"][:6]] == [
        "You gave your fourth card to Maya.",
        "You stuck Maya's first card, 3♠.",
        "You discarded 3♦.",
        "You drew a card.",
        "Maya traded their first card for your third card.",
        "Maya discarded J♣.",
    ]
    assert page.guest("visitor")["log"][4] == "Maya traded their first card for Dana's third card."
    assert [slot["tag"] for slot in page["seats"][1]["slots"]] == ["1st", "2nd", "3rd", "4th"]


def test_a_rounds_banner_names_everyone_who_lost_a_life():
    page = table(five_alive.Game(hands=["1", *["2"] * 5], lives=[5, 1, 5, 5, 5, 5])).play("1")
    assert page["latest"] == (
        "You played 1 on 0. You went out! Maya, Ben, Noa, Omer and Lily each lost a life. "
        "Maya ran out of lives. A new round is dealt."
    )


def test_a_player_who_is_out_can_skip_to_the_result():
    games = [
        five_alive.Game(hands=["7", "1 1", "2 2"], total=21, lives=[1, 2, 2], seed=1) for _ in "ab"
    ]
    skipped, watched = map(table, games)
    assert skipped.attempt("skip")
    skipped.play("bust").ask("skip")
    assert skipped["over"]
    assert (skipped.game.moves, skipped.score) == (watched.finish().game.moves, watched.score)


def test_the_odds_say_whether_they_are_exact():
    for players, method in ((2, "exact"), (8, "sampled")):
        page = table("cambio", players=players, seed=1).ask("odds")
        counting, reading = page["odds"][0]["rows"][0]["figures"]
        assert counting["method"] == reading["method"] == method
        assert counting["text"].startswith("≈") == (method == "sampled")


def test_a_press_on_an_old_scene_plays_nothing_and_is_told_so():
    page = table(five_alive.Game(hands=["skip skip 1", "2"]))
    version = page["version"]
    page.send("options", options={"odds": "hide"}).send("play", action="skip", version=version)
    assert "did not count" in page.attempt("play", action="skip", version=version)
    assert "cannot be played" in page.attempt("play", action="7")
    assert page.game.moves == ["0: skip"]


def test_a_refusal_goes_once_the_game_has_moved_on():
    page = table(five_alive.Game(hands=["1 1", "2 2"], first=1))
    assert "cannot be played" in page.attempt("play", action="1")
    page.tick()
    assert (page["legal"], page["error"]) == (["1"], None)


def test_halves_round_up_in_the_plot_of_guesses():
    guesses = [Guess(0.1, True), *[Guess(0.1, False)] * 3, *[Guess(0.15, False)] * 4]
    assert "When you said about 13%, 13% came true (8 guesses)." in calibration(guesses)["chart"]


def test_quick_steps_through_a_replay_all_count():
    page = table("five_alive", seed=1)
    for _ in range(8):
        page.step()
    version = page.send("replay", to=0)["version"]
    for _ in range(6):
        page.send("replay", by=1, version=version)
    assert page["replay"]["at"] == 6


def test_reminders_and_fouls():
    page = table(cambio.Game(hands=HANDS, stock="2H 9H")).play("draw")
    assert page.send("options", options={"reminders": True}).face_up == {"0.0", "0.1"}
    page.send("foul", seat=1).send("foul", seat=1)
    assert page.game.hand(1)[-1] == "9H"


def test_undo_goes_back_to_the_last_choice_and_bots_repeat_themselves():
    page = table("five_alive", seed=1, bots="random")
    for _ in range(5):
        page.step()
    moves = page.game.moves
    assert page.send("undo").game.moves == moves[:3]
    for _ in range(2):
        page.step()
    assert page.game.moves == moves


def test_the_score_runs_over_games_and_counts_each_deal_once():
    page = table(cambio.Game(hands=["joker", "KS"]), names=["Dana"])
    page.play("call").send("undo").play("call").send("again", same=True).play("call")
    assert page.score == {"Dana": 1, "Maya": 0}
    page.send("again")
    assert (page.game.to_act, len(page.game.hand(0)), page["seed"]) == (1, 4, None)
    assert sum(page.finish().score.values()) == 2


def test_a_guess_comes_before_the_odds_and_is_marked_only_at_the_end():
    pages = [
        table(cambio.Game(hands=["5S", theirs], seed=1), odds="guess") for theirs in ("KS", "AS")
    ]
    for page in pages:
        assert page["guess"]
        assert page.ask("odds")["odds"] is None
        assert page.send("guess", percent=70).ask("odds")["odds"]
    assert pages[0].scene == pages[1].scene
    for page, truth in zip(pages, (True, False), strict=True):
        assert page.play("call")["calibration"]["points"] == [[0.7, truth, 1]]


def test_a_hint_a_replay_and_hidden_odds_give_no_hidden_card_away():
    Coach(cambio.Game().view(0)).advise(0)  # or the engine might change between the two hints
    pages = [table(cambio.Game(hands=["KS AS ? ?", "? ?"], stock="joker", seed=s)) for s in (1, 2)]
    for kind, details in (
        ("play", {"action": "draw"}),
        ("odds", {}),
        ("hint", {}),
        ("replay", {"to": 0}),
        ("odds", {}),
        ("options", {"options": {"odds": "hide"}}),
    ):
        one, other = (page.ask(kind, **details).scene for page in pages)
        assert one == other
        if kind == "hint":
            assert one["hint"]["options"][0]["label"] == "swap your first card"
    assert one["odds"] is None


def test_the_review_jumps_to_a_mistake_and_plays_on_from_just_before_it():
    page = table(cambio.Game(hands=["KS QS", "AC 2D"], seed=1)).play("call")
    page.ask("replay").send("replay", to="mistake")
    assert "Better: draw" in page["replay"]["review"]["note"]
    page.send("replay", to="play")
    assert (page.game.moves, page["legal"]) == ([], ["call", "draw"])


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("language", ["en", "he"])
def test_a_guide_has_a_tip_and_one_move_at_each_step_and_ends_in_a_win(name, language):
    page = table(name, players=3, guided=True, language=language)
    while not page["over"]:
        assert len(page["legal"]) == bool(page["tip"])
        page.step()
    assert (page.game.winners, sum(page.score.values())) == ([0], 0)
    page.send("again")
    assert (page.game.players, page.game.to_act, page["tip"]) == (3, 0, None)


@pytest.mark.parametrize("language", ["en", "he"])
def test_each_number_in_a_hints_reason_opens_its_steps_in_the_tables_names(language):
    game = cambio.Game(hands=["KS AS ? ?", "? ?"], stock="2C", seed=1)
    page = table(game, language=language).play("draw").ask("hint")
    numbers = [piece for piece in page["hint"]["reason"] if "id" in piece]
    assert numbers
    for piece in numbers:
        markup = page.ask("steps", figure=piece["id"])["steps"]["markup"]
        assert "<ol" in markup
        assert not re.search(r"seat \d|slot \d|2C|מושב", markup + str(page["hint"]["reason"]))


def test_the_odds_give_my_own_chance_of_going_bust():
    # After the 0 I hold only a 7, and after the 7 only a 0, which always fits.
    page = table(five_alive.Game(hands=["0 7", "? ?"], total=14, seed=1)).ask("odds")
    (group,) = page["slow_odds"]
    shares = {row["label"]: row["figures"][0]["share"] for row in group["rows"]}
    exact = page.game.view(0).position().my_bust_after()
    assert shares["0"] == pytest.approx(
        exact[five_alive.Card("0")].sample(5_000, seed=1).value, abs=0.08
    )
    assert shares["0"] > 0.3 > shares["7"]


def test_the_options_offer_only_the_games_own_switches():
    assert list(table("cambio").scene["switches"]) == ["timed", "reminders"]
    assert not table("five_alive").scene["switches"]
