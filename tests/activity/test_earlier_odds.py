"""The last odds hold the place of the next, but only for the person who saw them."""

from cardmath import cambio, five_alive
from tests.activity.pages import calculator, table


def test_they_last_from_a_move_until_the_new_odds_come():
    page = table(cambio.Game(hands=["KS QS", "AC 2D"], stock="5H 3H", seed=1))
    assert page["earlier_odds"] == []
    first = page.ask("odds")["odds"]
    for action in ("draw", "discard"):
        assert (page.play(action)["odds"], page["earlier_odds"]) == (None, first)
    assert "did not count" in page.attempt("steps", figure=0)
    assert (page.ask("odds")["odds"] != first, page["earlier_odds"]) == (True, [])
    assert page.play("pass").send("options", options={"odds": "hide"})["earlier_odds"] == []


def test_they_last_while_a_card_is_given_away_and_there_are_no_odds():
    game = cambio.Game(hands=["KS QS", "5C 2D"], stock="5H", seed=1)
    page = table(game, pace=10).play("draw", "discard").ask("odds")
    before = page["odds"]
    assert (page.play("stick 1.0").ask("odds")["odds"], page["earlier_odds"]) == ([], before)


def test_the_next_person_at_the_screen_never_gets_them():
    game = five_alive.Game(hands=["1 2 skip", "4 5 6"], seed=1)
    page = table(game, bots=["human"] * 2).send("curtain").ask("odds")
    assert page.play("skip")["earlier_odds"]  # it is the same person's turn again
    assert page.play("1")["earlier_odds"] == []
    assert page.send("curtain")["earlier_odds"] == []


def test_nor_does_someone_new_in_the_same_seat_or_a_spectator():
    page = table("cambio", seed=1).ask("odds").play("draw")
    assert (bool(page["earlier_odds"]), page.guest("watcher")["earlier_odds"]) == (True, [])
    for _ in range(2):  # another person, and then the same one with a new deal
        page.ask("odds").set_up([("Ann", "human"), ("", "steady")])
        assert page["earlier_odds"] == []


def test_a_calculator_keeps_them_until_it_starts_over():
    page = calculator("cambio").ask("odds")
    first = page["odds"]
    assert page.send("key", card="A").send("key", card="2")["earlier_odds"] == first
    assert page.send("clear")["earlier_odds"] == []
