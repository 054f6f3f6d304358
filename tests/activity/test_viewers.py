"""Several people at one screen or at many, spectators, the race, and what each of them is sent."""

import random

import pytest

from cardmath import cambio, five_alive
from cardmath.activity.table.activity import TableActivity
from cardmath.activity.table.race import LENGTH, QUICKEST
from tests.activity.pages import GAMES, table

HANDS = ["AS 5S 3S 4S", "5C 2D 6C 6D"]


def twins(name):
    """Two games that differ only in what seat 0 cannot see, and so in what nobody else can."""
    if name == "cambio":
        hands = (["AS 2S 3S 4S", "5C 5D 6C 6D"], ["AS 2S KS QS", "7C 7D 8C joker"])
        games = [cambio.Game(hands=h, stock="9H 2C", seed=s) for s, h in enumerate(hands)]
        return games, ["0: draw", "0: swap 0", "1: pass", "0: pass", "1: draw", "1: discard"]
    hands = (["1 +1 3", "2 7 skip"], ["1 +1 3", "2 0 bomb"])
    games = [five_alive.Game(hands=h, stock=f"{s + 4}", seed=s) for s, h in enumerate(hands)]
    return games, ["0: +1", "1: 2", "0: 1"]


@pytest.mark.parametrize("name", GAMES)
def test_no_scene_holds_a_card_or_a_seed_that_its_viewer_has_not_seen(name):
    games, moves = twins(name)
    hosts = [table(game, bots=["human", "human"], reminders=True, timed=True) for game in games]
    pages = [[host.guest("ann", 0), host.guest("bob", 1), host.guest("visitor")] for host in hosts]
    for move in moves:
        for each in pages:
            each[int(move[0])].play(move[3:])
        one, other = ([page.ask("odds").scene for page in each] for each in pages)
        assert (one[0], one[2]) == (other[0], other[2])
        assert one[1] != other[1]
        assert one[0]["odds"]
        assert not any(one[2].get(key) for key in ("hand", "drawn", "odds", "legal"))
    for move in range(len(moves)):
        for each in pages:
            each[0].send("replay", to=move)
            each[2].send("replay", to=move)
        assert [pages[0][n].scene for n in (0, 2)] == [pages[1][n].scene for n in (0, 2)]
        assert name == "five_alive" or pages[0][2].face_up == set()


def remote(hands=("5S 9S", "5C 2D", "KC KD"), **options):
    """Ann and Bob on their own devices, and a bot. A 5 has just been discarded."""
    game = cambio.Game(hands=hands, stock="5H", seed=1)
    host = table(game, bots=["human", "human", "steady"], **{"lag": 1, "timed": True} | options)
    ann, bob = host.guest("ann", 0), host.guest("bob", 1)
    return ann.play("draw", "discard"), bob


@pytest.mark.parametrize("timed", [True, False])
def test_the_quicker_reaction_wins_over_the_quicker_connection(timed):
    ann, bob = remote(timed=timed)
    ann.clock[0] = 0.95
    ann.send("play", action="stick 0.0", reaction=900)
    ann.activity.wake(1.5)
    assert ann["legal"] == []
    bob.clock[0] = 1.6
    bob.send("play", action="stick 1.0", reaction=700)
    assert [move for move in bob.game.moves if "stick" in move] == ["1: stick 1.0"]
    assert (ann["notice"], bob["notice"]) == ("Too late.", None)


def test_a_held_answer_wins_once_nobody_can_beat_it():
    ann, bob = remote()
    ann.clock[0] = 0.5
    version = bob["version"]
    ann.send("play", action="stick 0.0", reaction=400).tick()
    assert (ann.clock[0], ann.game.moves[-1]) == (1.4, "0: stick 0.0")
    assert bob.attempt("play", action="stick 1.0", reaction=0, version=version) == "Too late."


def test_a_slow_connection_can_still_beat_a_bot():
    ann, _ = remote(hands=("5S 9S", "KC KD", "5C 2D"))
    ann.clock[0] = QUICKEST + 0.9
    ann.activity.wake(ann.clock[0])
    ann.send("play", action="stick 0.0", reaction=1350).tick()
    assert ann.game.moves[-1] == "0: stick 0.0"


def test_a_viewer_acts_only_for_their_own_seat():
    ann, bob = remote()
    moves, visitor = ann.game.moves, ann.guest("visitor")
    for page in (bob, visitor):
        for kind, details in (
            ("play", {"action": "stick 0.1", "seat": 0}),
            ("replay", {"seat": 2}),
            ("undo", {}),
            ("foul", {"seat": 0}),
            ("guide", {}),
            ("again", {}),
            ("saves", {"save": True}),
            ("options", {"options": {"timed": False}}),
            ("setup", {"form": ann["setup"]}),
        ):
            assert page.attempt(kind, **details), kind
    bob.ask("hint")
    assert (ann.game.moves, ann["race"]["length"], ann["hint"]) == (moves, 1000 * LENGTH, None)


def test_a_bot_plays_a_seat_until_its_person_is_back():
    host = table(five_alive.Game(hands=["1 1 1 1", "2 2 2 2"]), bots=["human", "human"])
    bob = host.guest("bob", 1)
    host.play("1")
    assert host.activity.wake_at() is None
    host.activity.hand_to_bot(1, True, now=0)
    assert (bob["is_away"], bob["legal"], host["seats"][1]["is_bot"]) == (True, [], True)
    host.tick()
    bob.send("away", is_away=False)
    host.play("1")
    assert (host.game.moves[1], bob["legal"]) == ("1: 2", ["2"])


def racing(hands=HANDS):
    return table(cambio.Game(hands=hands, stock="5H", seed=1), timed=True).play("draw", "discard")


def test_the_race_is_timed_unless_a_game_is_given():
    assert table("cambio")["options"]["timed"]
    assert not table(cambio.Game())["options"]["timed"]


def test_a_quick_person_beats_the_bot_and_a_slow_one_is_told_too_late():
    quick, slow = racing(), racing()
    assert quick.activity.wake_at() >= QUICKEST
    assert quick.play("stick 0.1").game.hand(0) == ["AS", "3S", "4S"]
    version = slow["version"]
    slow.tick()
    assert slow.attempt("play", action="stick 0.1", version=version) == "Too late."
    assert slow.game.moves[-1] == "1: stick 1.0"


def test_the_clock_gives_nothing_away_and_a_click_outlives_a_bots_pass():
    page, other = racing([HANDS[0], "9C 2D 6C 6D"]), racing()
    assert (page.scene, page.activity.wake_at()) == (other.scene, other.activity.wake_at())
    version = page["version"]
    page.tick()
    for _ in range(2):
        page.attempt("play", action="stick 0.0", version=version)
    assert page.game.moves[2:] == ["1: pass", "0: stick 0.0"]


def test_time_running_out_is_a_pass_unless_the_clock_was_stopped():
    page, paused = racing([HANDS[0], "9C 2D"]), racing([HANDS[0], "9C 2D"])
    page.tick()
    page.tick()
    assert (page.clock[0], page.game.moves[-1]) == (LENGTH, "0: pass")
    paused.send("pause").activity.wake(60)
    assert "stick 0.1" in paused["legal"]


def test_turning_the_race_on_again_starts_its_clock():
    page = racing([HANDS[0], "9C 2D"]).send("options", options={"timed": False})
    assert page.send("options", options={"timed": True})["race"]["length"] == 1000 * LENGTH


def shared_race():
    page = table(
        cambio.Game(hands=HANDS, stock="5H", seed=1), bots=["human"] * 2, names=["Ann", "Bob"]
    )
    while "draw" not in page["legal"]:
        page.step()
    return page.play("draw", "discard")


def test_a_stick_at_a_shared_screen_is_charged_only_to_whoever_claims_it():
    page = shared_race()
    assert page.attempt("play", action="stick 1.1") == "Who is sticking that card?"
    page.send("play", action="stick 1.1", seat=1)
    assert [len(page.game.hand(seat)) for seat in (0, 1)] == [4, 5]


def test_each_person_at_a_shared_screen_has_a_review_with_their_name():
    page = shared_race().finish(choose=lambda legal: "pass" if "pass" in legal else "call")
    for seat, name in enumerate(("Ann", "Bob")):
        replay = page.send("replay", seat=seat)["replay"]
        assert (replay["review"]["title"], page["seats"][0]["name"]) == (f"Review: {name}", name)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_people_who_share_a_screen_see_nothing_private_until_they_lift_the_curtain(name, seed):
    rules = five_alive.Rules(lives=2) if name == "five_alive" else None
    bots = ["human", "steady", "human"]
    page = table(name, bots=bots, seed=seed, rules=rules, reminders=True, timed=seed % 2 == 0)
    rng, curtains = random.Random(seed), 0
    while not page.game.is_over:
        scene = page.scene
        is_public = scene["curtain"] or scene["race"] or page.game.to_act == 1
        if is_public and not scene["is_holding_look"]:
            curtains += bool(scene["curtain"])
            assert not any(scene.get(key) for key in ("hand", "drawn", "wants_odds", "odds"))
            if name == "cambio":
                slots = page.game.view(0).slots
                assert page.face_up <= {str(slot.place) for slot in slots if slot.seen_by == -1}
        late = len(page.game.moves) > 80
        page.step(lambda legal, late=late: rng.choice([a for a in legal if late or a != "call"]))
    assert curtains > 2


KINDS = [name[3:] for name in dir(TableActivity) if name.startswith("on_")]
FIELDS = ["action", "seat", "to", "by", "name", "aside", "form", "options", "percent", "figure"]
VALUES = [None, True, -1, 1, 2.5, "", "draw", "close", [], [1], {"seats": [3]}, {"odds": 1}]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_across_several_screens_ends_whatever_they_send(name, seed):
    rules = five_alive.Rules(lives=1) if name == "five_alive" else None
    bots = ["human", "human", "random", "human"]
    host = table(name, bots=bots, seed=seed, rules=rules, lag=1, timed=seed > 0)
    pages, rng = [host.guest("ann", 1), host.guest("bob", 3), host], random.Random(seed)
    game = host.game
    for _ in range(3_000):
        page = rng.choice(pages)
        host.clock[0] += rng.random() / 2
        host.activity.wake(host.clock[0])
        if game.is_over:
            break
        if rng.random() < 0.3:
            details = {field: rng.choice(VALUES) for field in rng.sample(FIELDS, 2)}
            page.attempt(rng.choice(KINDS), **details)
            page.send("replay", to="close").send("away", is_away=rng.random() < 0.2)
        elif legal := [a for a in page["legal"] if a != "call" or len(game.moves) > 60]:
            page.attempt("play", action=rng.choice(legal), reaction=rng.randrange(3_000))
    assert host.game is game
    assert game.is_over
