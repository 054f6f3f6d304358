import pytest

from cardmath import cambio, five_alive
from cardmath.activity.felt.helper import Helper, whole_percent
from cardmath.activity.felt.look import Look
from cardmath.activity.games import screen_for
from cardmath.chance import Estimate
from cardmath.coach import Advice, Option
from cardmath.coach.coach import Coach
from cardmath.language import say
from cardmath.play.search.reasons import Reason
from tests.activity.pages import table


def test_a_solved_option_has_a_word_in_place_of_an_interval():
    game = five_alive.Game(hands=["skip skip 3", "?"], total=5, lives=[1, 1], seed=1)
    helper = Helper(screen_for(game.name), game.view(0), Look(["You", "Maya"], bots=[1]))
    list(helper.hint([helper.view]))
    shown = [(row["label"], row["text"], row["range"]) for row in helper.made["hint"]["options"]]
    assert shown == [("Skip", "100%", "certain"), ("3", "0%", "solved")]


@pytest.mark.parametrize(
    ("chance", "text"), [(1, ">99%"), (0.997, ">99%"), (0.624, "62%"), (0.004, "<1%"), (0, "<1%")]
)
def test_a_sampled_chance_never_looks_certain(chance, text):
    assert whole_percent(Estimate.of_chance(chance, 1000)) == text


def test_moves_that_nothing_tells_apart_share_one_row():
    game = cambio.Game(hands=["3C 4D ? ?", "? ? ? ?"], stock="9S", seed=1)
    rows = table(game).play("draw", "discard").ask("hint")["hint"]["options"]
    # Maya has seen her two near cards and not the other two, so there are two kinds of look.
    looks = [row for row in rows if row["label"].startswith("look")]
    assert [row["tags"][-1] for row in looks] == ["1 more move just like it"] * 2
    assert ["recommended" in row["tags"] for row in rows] == [True, False, False]


@pytest.mark.parametrize(
    ("chance", "score", "is_close", "note"),
    [
        (0.42, 0.42, True, "hint.near_tie"),
        (0.402, 0.402, True, None),  # both read 40%
        (0.55, 0.1, False, "hint.penalty"),
        (0.2, 0.2, False, None),
    ],
)
def test_a_figure_above_the_recommended_one_is_explained(chance, score, is_close, note):
    def option(action, chance, score, is_close):
        estimate, reason = Estimate.of_chance(chance, 1000), lambda: Reason("coach.reason.only")
        return Option(cambio.Action(action), estimate, is_close, False, False, score, reason)

    view = cambio.Game(seed=1).view(0)
    helper = Helper(screen_for("cambio"), view, Look(["You", "Maya"], bots=[1]))
    advice = Advice([option("draw", 0.4, 0.4, True), option("call", chance, score, is_close)])
    helper.show(Coach(view, wait=False), advice, {})
    hint = helper.made["hint"]
    assert hint["note"] == (note and say(note))
    assert [row["tags"] for row in hint["options"]] == [
        ["recommended"],
        ["about as good"] * is_close,
    ]
