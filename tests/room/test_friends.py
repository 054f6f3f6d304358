"""Friends come and go. One who has gone takes no seat, and holds nothing up."""

import pytest

from cardmath.room import limits


@pytest.fixture
def host(school):
    return school.open(None)


def test_only_those_who_are_here_are_dealt_in(host):
    ada, ben, chen = (host.guest(name) for name in ("Ada", "Ben", "Chen"))
    ada.leave()
    assert ben.scene()["people"] == ["Ben", "Chen"]
    assert ben.send("room", "seat", game="cambio", seats=2) is None
    assert ben.table.seating.people == [ben.id, chen.id]
    assert not ada.arrive().scene()["is_seated"]


def test_the_first_who_is_still_here_may_break_off_a_game(host):
    ada, ben, chen = (host.guest(name) for name in ("Ada", "Ben", "Chen"))
    ada.send("room", "seat", game="cambio", seats=3)
    assert "only Ada" in ben.send("room", "clear_tables")
    ada.leave()
    assert "only Ben" in chen.send("room", "clear_tables")
    assert ben.send("room", "clear_tables") is None


def test_a_friend_who_has_gone_gives_up_their_place_and_their_name(host):
    first, second, *_ = (host.guest(f"F{n}") for n in range(limits.MOST_FRIENDS))
    assert "no place left" in host.guest("New").refusal
    first.leave()
    second.leave()
    assert host.guest("f1", "their other phone").refusal is None
    assert host.guest("New").refusal is None
    assert len(host.scene()["students"]) == limits.MOST_FRIENDS


def test_nobody_takes_the_name_of_a_friend_who_has_cards(host):
    ada, _ = host.guest("Ada"), host.guest("Ben")
    ada.send("room", "seat", game="cambio", seats=2)
    ada.leave()
    assert "already" in host.guest("Ada", "another phone").refusal
