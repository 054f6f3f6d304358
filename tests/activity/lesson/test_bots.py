import re
from math import comb

import pytest

from cardmath.activity.lesson.bookmark import BotTest
from cardmath.activity.lesson.parts import bots
from tests.activity.lesson.student import Student

BETTER, WORSE = {"keeps": 6, "calls": 12, "sticks": 1}, {"keeps": 0, "calls": 0, "sticks": 0}


@pytest.fixture
def noa():
    student = Student(10, seed=1)
    student.predict()
    return student


def record(student):
    return student.reply("bot")["text"]


def test_a_bot_is_told_that_it_is_better_or_worse_and_is_named_and_kept(noa):
    noa.press("bot", "Play 100", **BETTER)
    assert re.match("Bot 1 won .* evidence that it is better", record(noa))
    noa.press("bot", "Play 100", **WORSE)
    assert re.match("Bot 2 won .* evidence that it is worse", record(noa))
    noa.reload().send("bot", "move", BETTER)
    assert record(noa).startswith("Bot 1 won")
    first, second = (block["text"] for block in noa.blocks("bot", "text"))
    assert re.match(r"Bot 1\. .*: 6\. .*: 12\. .*: yes\.$", first)
    assert re.match(r"Bot 2\. .*: 0\. .*: 0\. .*: no\.$", second)


def test_more_games_add_up_and_a_new_test_starts_from_nothing_on_new_deals(noa):
    noa.send("bot", "game", {"game": 1})
    noa.press("bot", "Play 20 games")
    noa.press("bot", "Play 20 more")
    assert " of 40 games" in record(noa)
    noa.press("bot", "new test")
    assert "has not played" in record(noa)
    for _ in range(5):
        noa.press("bot", "Play 20")
        assert re.match(r"Bot 1, test \d won \d+ of 20 games", record(noa))
        noa.press("bot", "new test")
    assert len({test.wins for test in noa.activity.progress.bookmark.bot_tests[1:6]}) > 1
    assert "Bot 1, test 6" in noa.blocks("bot", "markup")[0]["html"]


@pytest.mark.parametrize(
    ("wins", "habits", "verdict"),
    [
        (15, BETTER, "evidence that it is better"),
        (14, BETTER, "does not show"),
        (6, BETTER, "does not show"),
        (5, BETTER, "evidence that it is worse"),
        (15, {"keeps": 2, "calls": 14, "sticks": 0}, "this was luck"),
    ],
)
def test_the_verdict_turns_at_five_percent_on_either_side(noa, wins, habits, verdict):
    noa.send("bot", "move", habits)
    noa.activity.progress.bookmark.bot_tests.append(BotTest("cambio", habits, 1, 1, wins, 20))
    tail = range(wins, 21) if wins > 10 else range(wins + 1)
    luck = sum(comb(20, count) for count in tail) / 2**20
    assert f"this {'well' if wins > 10 else 'badly'} with probability {luck:.1%}" in record(noa)
    assert verdict in record(noa)


def test_a_full_test_says_so(noa, monkeypatch):
    monkeypatch.setattr(bots, "MOST_GAMES", 30)
    noa.send("bot", "game", {"game": 1})
    assert noa.press("bot", "Play 20") is None
    assert "at most 30" in noa.press("bot", "Play 20")
