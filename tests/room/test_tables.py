"""Tables in a room, with no socket: seating, absence, the race, secrets and real games."""

import json
import re
from collections import Counter
from random import Random

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.activity.table.race import LENGTH
from cardmath.activity.table.rematch import SECONDS_TO_ANSWER
from cardmath.activity.table.sitting import Sitting
from cardmath.classroom.course import slider_bots
from cardmath.room import limits, tournament
from cardmath.room.real_games import counts_of
from cardmath.room.tables import PROJECTOR, spread


def friends_at(school, game="cambio", seats=2, names=("Ada", "Ben")):
    host = school.open(None)
    people = [host.guest(name) for name in names]
    assert people[0].send("room", "seat", game=game, seats=seats) is None
    return [person.arrive() for person in people]


def stage(table, game):
    table.table.sit(Sitting(game, table.table.match.seats))
    table.changed()


def let_time_pass(school, table, seconds):
    end = school.now + seconds
    while (due := table.wake_at()) is not None and due <= end:
        school.now = max(school.now, due)
        table.wake(school.now)
        table.commit()
    school.now = end


def play_out(school, people):
    table, dice = people[0].table, Random(1)
    while not table.table.game.is_over:
        for person in people:
            if legal := person.scene("table")["legal"]:
                assert person.send("table", "play", action=dice.choice(legal)) is None
        let_time_pass(school, table, 5)


@pytest.mark.parametrize("seats", range(2, 7))
def test_everyone_gets_one_seat_at_tables_of_nearly_one_size(seats):
    for count in range(1, limits.MOST_STUDENTS + 1):
        tables = spread(range(count), seats)
        sizes = sorted(map(len, tables))
        assert sorted(person for table in tables for person in table) == list(range(count))
        assert sizes[-1] <= min(seats, sizes[0] + 1)
        assert (len(tables) - 1) * seats < count


def test_the_teacher_seats_a_class_in_one_step_and_brings_it_back(teacher):
    *students, absent = (teacher.guest(f"S{n}").predict() for n in range(8))
    absent.leave()
    teacher.send("room", "seat", game="five_alive", seats=4)
    assert sorted(Counter(each.table for each in students).values()) == [3, 4]
    assert {len(each.scene("table")["seats"]) for each in students} == {4}
    assert "lesson" in absent.streams
    assert "Nobody" in teacher.send("room", "seat", game="cambio", seats=2)
    absent.arrive()
    teacher.send("room", "seat", game="cambio", seats=2)
    assert len(teacher.scene()["tables"]) == 3
    teacher.send("room", "clear_tables")
    assert all(each.work.prediction and "lesson" in each.streams for each in students)


def test_friends_deal_for_themselves_and_a_latecomer_watches(school):
    ada, ben = friends_at(school, "five_alive", seats=3)
    late = ada.guest("Late")
    assert [seat["name"] for seat in ben.scene("table")["seats"]].count("Ben") == 1
    assert (late.scene("table")["is_watching"], late.scene("table")["hand"]) == (True, [])
    assert late.send("table", "play", action=ada.scene("table")["legal"][0])
    assert "only Ada" in late.send("room", "clear_tables")
    ada.send("room", "clear_tables")
    assert "3 of you" in late.send("room", "seat", game="cambio", seats=2)
    assert late.send("room", "seat", game="cambio", seats=6) is None
    assert [ada.guest(name).refusal is None for name in "WXYZ"] == [True, True, True, False]


@pytest.mark.parametrize("kind", ["undo", "setup", "resume", "guide", "foul"])
def test_even_a_lone_player_cannot_take_back_or_choose_a_deal(school, kind):
    (ada,) = friends_at(school, names=["Ada"])
    ada.send("table", "play", action="draw")
    moves = ada.table.table.game.moves
    assert ada.send("table", kind, seat=1, form=ada.scene("table")["setup"])
    assert ada.send("table", "saves", save=True)
    assert ada.table.table.game.moves == moves


def test_nobody_acts_for_another_seat(school):
    ada, ben = friends_at(school)
    assert ben.send("table", "play", action="draw", seat=0, viewer=ada.id)
    assert ada.table.table.game.moves == []


def test_what_a_seat_has_not_seen_changes_nothing_that_it_or_the_projector_is_sent(school):
    ada, _ = friends_at(school)
    table, sent = ada.table, []
    for seed, hands in enumerate([["AS 2S 3S 4S", "5S 6S 7S 8S"], ["AS 2S 8S 5S", "4S 7S 6S 3S"]]):
        stage(table, cambio.Game(hands=hands, seed=seed))
        scenes = [table.scene(viewer) | {"version": 0} for viewer in (ada.id, PROJECTOR)]
        sent.append(json.dumps(scenes))
    assert sent[0] == sent[1]
    assert not any(slot["card"] for seat in scenes[1]["seats"] for slot in seat["slots"])


def test_the_quicker_hand_wins_the_race_over_the_slower_connection(school):
    ada, ben, chen = friends_at(school, seats=3, names=("Ada", "Ben", "Chen"))
    stage(ada.table, cambio.Game(hands=["AS 2S", "5S 3S", "5H 4S"], stock="5D", seed=1))
    for action in ("draw", "discard"):
        ada.send("table", "play", action=action)
    school.now = 0.92
    ben.send("table", "play", action="stick 1.0", reaction=900)
    let_time_pass(school, ada.table, 0.58)  # Chen's press spends 0.8 seconds on its way
    chen.send("table", "play", action="stick 2.0", reaction=700)
    let_time_pass(school, ada.table, 0.5)
    assert [len(ada.table.table.game.hand(seat)) for seat in (1, 2)] == [2, 1]
    assert ben.scene("table")["notice"]


def test_a_bot_plays_for_someone_who_has_gone_until_they_return(school):
    ada, ben = friends_at(school, "five_alive")
    table, game = ada.table, ada.table.table.game
    ada.leave()
    let_time_pass(school, table, limits.SECONDS_BEFORE_A_BOT - 1)
    assert game.moves == []
    let_time_pass(school, table, 3)
    assert game.moves[0].startswith("0: ")
    ada.arrive()
    while game.to_act == 1:
        ben.send("table", "play", action=ben.scene("table")["legal"][0])
    let_time_pass(school, table, 60)
    assert ada.scene("table")["legal"]


def test_a_bot_plays_for_someone_who_keeps_the_others_waiting(school):
    ada, ben = friends_at(school, "five_alive")
    table, game, nearly = ada.table, ada.table.table.game, limits.SECONDS_TO_MOVE - 1
    let_time_pass(school, table, nearly)
    ada.send("table", "options", options={"odds": "show"})  # she is there, and thinking
    let_time_pass(school, table, nearly)
    ben.send("table", "options", options={"odds": "show"})
    assert game.moves == []
    let_time_pass(school, table, 3)
    assert game.moves[0].startswith("0: ")
    assert "A bot is playing for you" in ada.scene("table")["notice"]
    let_time_pass(school, table, 1000)  # Ben keeps nobody waiting
    assert [each.scene("table")["is_away"] for each in (ada, ben)] == [True, False]
    ada.send("table", "away", is_away=False)
    let_time_pass(school, table, nearly)
    assert [each.scene("table")["is_away"] for each in (ada, ben)] == [False, False]


def test_a_pause_uses_up_nobodys_time(school, teacher):
    students = [teacher.guest(name).predict() for name in ("Ada", "Ben")]
    teacher.send("room", "seat", game="five_alive", seats=2)
    table, _ = (each.arrive().table for each in students)
    teacher.send("room", "pause", on=True)
    let_time_pass(school, table, 1000)
    teacher.send("room", "pause", on=False)
    let_time_pass(school, table, limits.SECONDS_TO_MOVE - 1)
    assert table.table.game.moves == []


def test_a_table_waits_while_everyone_is_gone_or_the_class_is_paused(teacher):
    ada, ben = teacher.guest("Ada"), teacher.guest("Ben")
    teacher.send("room", "seat", game="cambio", seats=2)
    assert ada.table.wake_at() is None
    teacher.school.now = 100
    ada.arrive()
    assert ada.table.wake_at() == 100 + limits.SECONDS_BEFORE_A_BOT
    teacher.send("room", "pause", on=True)
    assert ada.table.wake_at() is None
    assert "paused" in ben.send("table", "play", action="draw")


def test_a_game_goes_on_after_a_restart_and_an_old_press_is_not_played_on_a_new_turn(school):
    ada, ben = friends_at(school)
    first = ada.scene("table")["version"]
    ada.send("table", "play", action="draw", version=first, id="the draw")
    before = [each.scene("table") | {"flights": []} for each in (ada, ben)]
    school.restart()
    assert [each.scene("table") | {"flights": []} for each in (ada, ben)] == before
    assert ada.send("table", "play", action="draw", version=first, id="the draw") is None
    ada.send("table", "play", action="discard", version=first)
    assert len(ada.table.table.game.moves) == 1
    ada.send("table", "play", action="discard", version=before[0]["version"])
    assert ada.table.table.game.moves[1] == "0: discard"


def test_the_projector_shows_a_table_under_the_names_that_the_teacher_chose(teacher):
    zelda = teacher.guest("Zelda")
    teacher.send("room", "seat", game="cambio", seats=2)
    teacher.send("room", "show", what=teacher.scene()["tables"][0]["what"])
    teacher.send("room", "rename", student=zelda.id, name="Zoe")
    teacher.send("room", "hide_names", on=True)
    zelda.send("table", "play", action="draw")
    assert "Student 1" in teacher.scene("table")["latest"]
    assert "Zoe" not in json.dumps(teacher.scene("table"))
    assert "Zoe" in json.dumps(zelda.scene("table")["seats"])
    assert teacher.send("table", "play", action="discard")


@pytest.mark.parametrize("game", ["cambio", "five_alive"])
def test_with_names_hidden_the_projector_is_sent_none_in_a_whole_game(school, teacher, game):
    people = [teacher.guest(name) for name in ("Ben", "Maya")]
    teacher.send("room", "seat", game=game, seats=4)
    teacher.guest("Noa")  # who is not at this table, though a bot of that name is
    teacher.send("room", "show", what=teacher.scene()["tables"][0]["what"])
    teacher.send("room", "hide_names", on=True)
    table, dice, sent = people[0].table, Random(1), []
    for person in people:
        person.arrive()
    while not table.table.game.is_over:
        if len(sent) == 4:
            assert teacher.send("room", "rename", student=people[0].id, name="Zelda") is None
        for person in people:
            legal = [a for a in person.scene("table")["legal"] if a != "call" or len(sent) > 20]
            if legal:
                person.send("table", "play", action=dice.choice(legal))
        let_time_pass(school, table, 1)
        sent.append(json.dumps(teacher.scene("table")))
    people[0].send("table", "replay")
    people[0].send("table", "again", same=True)
    sent.append(json.dumps(teacher.scene("table")))
    assert re.findall("Ben|Maya|Noa|Zelda", "".join(sent)) == []
    names = sorted(name for name, _ in teacher.scene("table")["score"])
    assert (names, len(sent) > 20) == (["Bot 3", "Bot 4", "Student 1", "Student 2"], True)


def finished(school, names=("Ada", "Ben")):
    people = friends_at(school, seats=len(names), names=names)
    people[0].send("table", "play", action="call")
    return people


@pytest.mark.parametrize("same", [True, False])
def test_another_game_is_dealt_only_when_the_others_have_agreed(school, same):
    ada, ben = finished(school)
    seed = ada.table.table.game.seed
    ben.send("table", "replay", to=0)
    review = ben.scene("table")["replay"]
    ada.send("table", "again", same=same)
    asked = ben.scene("table")
    assert (asked["replay"], "repeat" in asked["rematch"]["text"]) == (review, same)
    assert "Waiting for: Ben" in ada.scene("table")["rematch"]["text"]
    ben.send("table", "again", same=same)
    school.restart()
    assert (ada.table.table.game.seed == seed) == same
    for scene in (ada.scene("table"), ben.scene("table"), ada.table.scene(PROJECTOR)):
        assert (scene["over"], bool(scene["repeat"])) == (False, same)


def test_a_player_may_decline_or_ask_for_the_other_kind_of_game(school):
    ada, ben = finished(school)
    ada.send("table", "again", same=True)
    ben.send("table", "again")
    assert "new cards" in ada.scene("table")["rematch"]["text"]
    ada.send("table", "again", decline=True)
    let_time_pass(school, ada.table, 1000)
    scene = ben.scene("table")
    assert (scene["over"], scene.get("rematch"), "Ada" in scene["notice"]) == (True, None, True)


def test_someone_who_never_answers_keeps_their_review_and_holds_nobody_up(school):
    ada, ben = finished(school)
    ben.send("table", "replay", to=0)
    before = ben.scene("table")
    ada.send("table", "again")
    let_time_pass(school, ada.table, SECONDS_TO_ANSWER - 1)
    assert ada.scene("table")["over"]
    let_time_pass(school, ada.table, 3)
    assert ada.table.table.game.moves[0] == "1: draw"
    after = ben.scene("table")
    assert after["replay"] == before["replay"] | {"is_former": True}
    assert (after["log"], after["prompt"], after["is_away"]) == (
        before["log"],
        before["prompt"],
        True,
    )
    ben.send("table", "replay", by=1)
    assert "called Cambio" in ben.scene("table")["latest"]
    ben.send("table", "replay", to="close")
    assert (ben.scene("table")["over"], ben.scene("table")["is_away"]) == (False, False)


def test_those_who_have_gone_or_are_away_are_not_waited_for(school):
    ada, ben, chen, dana = finished(school, ("Ada", "Ben", "Chen", "Dana"))
    ben.leave()
    chen.send("table", "away")
    ada.send("table", "again")
    assert ada.scene("table")["rematch"]["text"].endswith("Waiting for: Dana.")
    dana.leave()
    let_time_pass(school, ada.table, 0)
    assert not ada.scene("table")["over"]


def test_a_wish_for_another_game_leaves_with_whoever_made_it(school):
    ada, ben = finished(school)
    ada.send("table", "again")
    ada.leave()
    let_time_pass(school, ben.table, 1000)
    assert (ben.scene("table")["over"], ben.scene("table")["is_away"]) == (True, False)


@pytest.mark.parametrize("game", ["cambio", "five_alive"])
def test_a_bot_plays_for_an_absent_friend_in_every_deal_and_after_a_restart(school, game):
    ada, ben = friends_at(school, game, seats=3)
    ben.leave()
    for _ in range(2):
        play_out(school, [ada])
        ada.send("table", "again")
        school.restart()
        assert not ada.arrive().scene("table")["over"]


def test_what_a_page_sends_by_itself_does_not_keep_the_others_waiting(school):
    ada, ben = friends_at(school, "five_alive")
    for _ in range(10):
        let_time_pass(school, ada.table, limits.SECONDS_TO_MOVE / 9)
        ada.send("table", "odds")
        ben.arrive()  # in one more tab
    assert ada.scene("table")["is_away"]


def racing(school, teacher):
    """Two students and a bot, in the order of their seats. A 5 has just been discarded."""
    students = [teacher.guest(name) for name in ("Ada", "Ben")]
    teacher.send("room", "seat", game="cambio", seats=3)
    students.sort(key=lambda each: each.arrive().table.seating.people.index(each.id))
    stage(students[0].table, cambio.Game(hands=["AS 5S", "5C 3S", "4H 4S"], stock="5D", seed=1))
    for action in ("draw", "discard"):
        students[0].send("table", "play", action=action)
    return students


@pytest.mark.parametrize("how", ["pause", "restart", "everyone leaves"])
def test_a_race_that_was_interrupted_gets_its_full_time_and_then_ends(school, teacher, how):
    students = racing(school, teacher)
    let_time_pass(school, students[0].table, 1)
    if how == "pause":
        teacher.send("room", "pause", on=True)
        assert "paused" in students[0].send("table", "play", action="pass")
    elif how == "restart":
        school.restart()
    else:
        for each in students:
            each.leave()
    let_time_pass(school, students[0].table, 500)
    if how == "pause":
        teacher.send("room", "pause", on=False)
    table, _ = (each.arrive().table for each in students)
    let_time_pass(school, table, LENGTH)
    scene = students[0].scene("table")
    assert (scene["race"]["length"], scene["error"]) == (1000 * LENGTH, None)
    assert "pass" in scene["legal"]
    let_time_pass(school, table, 1.1)
    assert "draw" in students[1].scene("table")["legal"]


def test_a_stick_from_before_a_pause_still_wins_after_it(school, teacher):
    first, second = racing(school, teacher)
    school.now = 0.9
    first.send("table", "play", action="stick 0.1", reaction=900)
    for is_on in (True, False):
        teacher.send("room", "pause", on=is_on)
    second.send("table", "play", action="stick 1.0", reaction=0)
    assert [move for move in first.table.table.game.moves if "stick" in move] == ["0: stick 0.1"]


def test_a_race_that_someone_comes_back_to_has_a_clock(school):
    (ada,) = friends_at(school, names=["Ada"])
    stage(ada.table, cambio.Game(hands=["AS 5S", "5C 3S"], stock="5D", seed=1))
    for action in ("draw", "discard"):
        ada.send("table", "play", action=action)
    for is_away in (True, False):
        ada.send("table", "away", is_away=is_away)
    assert ada.scene("table")["race"]["length"] == 1000 * LENGTH


def test_real_games_are_pooled_into_the_lesson_and_a_deal_counts_once(school):
    teacher = school.open(9)
    people = [teacher.guest(name) for name in ("Ada", "Ben")]
    teacher.send("room", "seat", game="cambio", seats=2)
    table = people[0].arrive().table
    for _ in range(2):
        stage(table, cambio.Game(hands=["AS 2S", "9S 8S"], seed=5))
        for person in people:
            person.send("table", "play", action="call")
    teacher.send("room", "clear_tables")
    school.restart()
    teacher.send("room", "reveal", stage=2)
    assert teacher.scene()["board"]["real"]["count"] == "1 of 1"


@pytest.mark.parametrize("game", ["cambio", "five_alive"])
def test_people_and_bots_play_a_whole_game_and_another(school, game):
    people = friends_at(school, game, seats=3)
    play_out(school, people)
    assert people[0].scene("table")["seed"] is None
    for person in people:
        assert person.send("table", "again") is None
    assert not people[0].scene("table")["over"]


def test_what_is_counted_in_a_real_game():
    game = cambio.Game(hands=["9S 2S", "9H 8S"], stock="3D KS", seed=1)
    for move in ("0: draw", "0: swap 0", "1: stick 1.1"):
        game.replay(move)
    assert counts_of(game) == {"stick": (0, 1)}  # the swap would tell of a hidden card
    for move in ("0: pass", "1: call"):
        game.replay(move)
    assert counts_of(game) == {"stick": (0, 1), "swap": (1, 1), "call": (0, 1)}

    game = five_alive.Game(hands=["bomb 3", "0 4", "5 6"], total=20, seed=1)
    game.play("bomb")
    assert counts_of(game) == {"bomb": (1, 2)}
    game = five_alive.Game(hands=["0 3", "4 4"], total=21, seed=1)
    game.play("0")
    game.play("bust")
    assert counts_of(game) == {"bust": (1, 2)}


@pytest.mark.parametrize("game", ["cambio", "five_alive"])
def test_the_rooms_tournament_is_the_librarys_without_its_ties(game, monkeypatch):
    monkeypatch.setattr(tournament, "GAMES_EACH", 30)
    habit = slider_bots.SLIDERS[game][1]
    entries = tournament.entries_for(game, {"ada": {habit.name: habit.low}, "ben": {"other": 1}})
    starting, ada = entries
    list(tournament.play(game, [ada, starting], seed=3))
    bots = {"ada": getattr(cm, game).bot("habits", **ada.habits), "starting": "habits"}
    held = cm.tournament(game, bots, 30, seed=3, rules=slider_bots.RULES[game])
    winners = held.table()["winner"]
    assert (ada.wins, starting.wins) == (winners.count("ada"), winners.count("starting"))
    assert ada.games == starting.games == 30 - winners.count(None)


def test_nobody_can_turn_off_the_races_clock(school):
    ada, _ben = friends_at(school)
    assert ada.scene("table")["switches"] == ["reminders"]
