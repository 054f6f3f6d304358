"""A tournament's progress, its places and its ties."""

import pytest

from cardmath.room import tournament
from cardmath.room.group import TEACHER
from cardmath.room.tournament import STARTING_BOT, Entry, Tournament


@pytest.fixture
def teacher(school):
    return school.open(10)


def hold(teacher, *results):
    """A finished tournament with these wins and games, the best first. Gives its students."""
    students = [teacher.guest(f"Pupil {number}") for number in range(len(results))]
    entries = [Entry(each.id, {}, *own) for each, own in zip(students, results, strict=True)]
    teacher.group.record.tournaments.append(Tournament("cambio", entries))
    teacher.send("room", "show", what="tournament")
    return students


def test_shares_that_read_alike_share_a_place_and_the_next_place_is_skipped(teacher):
    first, second, _, last = hold(teacher, (110, 200), (111, 202), (100, 200), (60, 200))
    board = teacher.scene()["board"]
    assert [(row["place"], row["is_close"]) for row in board["rows"]] == [
        (1, False),
        (1, False),
        (3, True),
        (4, False),
    ]
    assert "luck may have decided" in board["note"]
    for each in (first, second):
        assert "number 1 of 4. It shares" in " ".join(each.scene()["tournament"]["lines"])
    assert "shares" not in " ".join(last.scene()["tournament"]["lines"])


def test_a_student_is_shown_the_podium_only_as_the_board_shows_it(teacher):
    first, *_ = hold(teacher, (190, 200), (100, 200), (90, 200), (20, 200))
    assert "luck" not in teacher.scene()["board"]["note"]
    teacher.send("room", "hide_names", on=True)
    names = [row["name"] for row in first.scene()["tournament"]["podium"]]
    assert names == ["Student 1", "Student 2", "Student 3"]
    teacher.send("room", "show", what="invite")
    assert first.scene()["tournament"]["podium"] == []


@pytest.mark.parametrize("ending", ["played out", "stop", "teach"])
def test_the_standings_move_while_it_is_played(teacher, monkeypatch, ending):
    monkeypatch.setattr("cardmath.room.contest.apart", lambda job, _workers: job)
    monkeypatch.setattr(tournament, "GAMES_EACH", 20)
    noa, ben, group = teacher.guest("Noa"), teacher.guest("Ben"), teacher.group
    for student in (noa, ben):
        student.predict().send("lesson", "move", part="bot", values={"calls": 9})
    group.receive(TEACHER, {"id": "go", "type": "tournament", "game": "cambio"}, 0)
    assert (teacher.scene()["board"]["done"], teacher.scene()["board"]["rows"]) == (0, [])
    group.work()
    board, own = teacher.scene()["board"], noa.scene()["tournament"]
    assert 0 < board["done"] == own["done"] < 1
    assert (len(board["rows"]), own["podium"]) == (3, [])
    assert "So far" in own["lines"][0]
    if ending == "played out":
        teacher.send("room", "remove", student=ben.id)
        (held,) = group.record.tournaments
        assert {each.student for each in held.entries} == {noa.id, STARTING_BOT}
        assert len(noa.scene()["tournament"]["podium"]) == 2
    else:
        teacher.send("room", ending, name="tournament", lesson=1)
        assert [each.tournaments for each in group.record.lessons() if each.tournaments] == []
        assert noa.scene()["tournament"] is None
