import pytest

from cardmath import five_alive
from cardmath.activity.felt.helper import Helper, whole_percent
from cardmath.activity.felt.look import Look
from cardmath.activity.games import screen_for
from cardmath.chance import Estimate


def test_a_solved_option_has_a_word_in_place_of_an_interval():
    game = five_alive.Game(hands=["skip skip 3", "?"], total=5, lives=[1, 1], seed=1)
    helper = Helper(screen_for(game.name), game.view(0), Look(["You", "Maya"], bots=[1]))
    list(helper.hint([helper.view]))
    shown = [tuple(option.values()) for option in helper.made["hint"]["options"]]
    assert shown == [("Skip", "100%", "certain"), ("3", "0%", "solved")]


@pytest.mark.parametrize(
    ("chance", "text"), [(1, ">99%"), (0.997, ">99%"), (0.624, "62%"), (0.004, "<1%"), (0, "<1%")]
)
def test_a_sampled_chance_never_looks_certain(chance, text):
    assert whole_percent(Estimate.of_chance(chance, 1000)) == text
