"""A game that was dealt from a position, in a drill and on the felt."""

import pytest

from cardmath import cambio, five_alive
from cardmath.activity.drill import DrillActivity
from cardmath.activity.felt.look import Look
from cardmath.activity.games.cambio.felt import felt

LATE = cambio.Position(hand="AH 2C 5D 6H", opponents=["? ? ? ?"], turns=8)
KING = cambio.Position(hand="5C 2D ? ?", opponents=["? ? ? AH"], top="KS", looked="1.3")


def drilled(position, deals):
    drill = DrillActivity(position.deal(1), seed=1)
    for _ in range(deals):
        drill.on_deal(None)
        yield drill.game


@pytest.mark.parametrize("position", [LATE, five_alive.Position(hand="1 2", opponents=[5])])
def test_a_drill_deals_the_hidden_cards_again(position):
    games = list(drilled(position, 5))
    assert len({tuple(game.hand(1)) for game in games}) == 5
    assert all(game.view(0) == position.deal(1).view(0) for game in games)


def test_a_drill_on_a_reading_deals_by_the_reading():
    even, read = (sum(g.sums()[1] for g in drilled(p, 30)) / 30 for p in (LATE, LATE.reading()))
    assert read < even - 5
    assert len({game.sums()[1] for game in drilled(LATE.reading(), 5)}) > 1


def face_up(view, **look):
    seats = felt(view, Look(["Ann", "Ben"], **look))["seats"]
    return {f"{s['seat']}.{slot['slot']}" for s in seats for slot in s["slots"] if slot["card"]}


def test_the_felt_starts_with_the_cards_that_the_viewer_knows():
    game = KING.deal(1)
    assert face_up(game.view(0)) == {"0.0", "0.1", "1.3"}
    assert face_up(game.view(1)) == {"1.0", "1.1"}
    assert not face_up(game.view(0), is_private=False)
    assert not face_up(game.view(0), is_past=True)
    game = LATE.deal(1)
    assert "near cards" not in felt(game.view(0), Look(["Ann", "Ben"]))["prompt"]
    game.play("draw")
    assert not face_up(game.view(0))
