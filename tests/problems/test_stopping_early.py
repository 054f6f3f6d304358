"""Stories in which a stage does not happen on every path."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

import cardmath as cm
from cardmath.errors import SettingError

SKIP, stage = cm.Stages.SKIP, cm.stage
WINS = Fraction(3, 5)
GAME = cm.Spinner({"win": WINS, "loss": ...})


def retake():
    return cm.Stages(
        exam=cm.Spinner({"pass": 0.7, "fail": ...}),
        retake=lambda exam: SKIP if exam == "pass" else cm.Spinner({"pass": 0.6, "fail": ...}),
        job=lambda exam, retake: (
            cm.Spinner({"hired": 0.5 if retake else 0.8, "not hired": ...})
            if "pass" in (exam, retake)
            else SKIP
        ),
    )


def best_of(games):
    def game(**earlier):
        score = Counter(earlier.values())
        return SKIP if max(score["win"], score["loss"]) > games // 2 else GAME

    return cm.Stages(**{f"game {n + 1}": game for n in range(games)})


def agrees(question, expected):
    assert question.exact() == expected
    assert question.sample(20_000, seed=1).value == pytest.approx(float(expected), abs=0.02)
    for method in question.methods:
        assert question.explain(method).result == expected


def test_a_later_stage_happens_after_one_that_did_not():
    story, hired = retake(), stage("job") == "hired"
    at_once, second_time = Fraction(7 * 8, 100), Fraction(3 * 6 * 5, 1_000)
    agrees(story.chance(hired), at_once + second_time)
    agrees(story.chance(stage("retake") == SKIP, given=hired), at_once / (at_once + second_time))


def test_a_stage_that_did_not_happen_is_none_of_its_outcomes():
    story = retake()
    agrees(story.chance(stage("retake") == "pass"), Fraction(18, 100))
    agrees(story.chance(stage("retake") != "pass"), Fraction(82, 100))
    agrees(story.chance(stage("retake") != SKIP), Fraction(3, 10))
    agrees(story.chance(lambda retake: retake is None), Fraction(7, 10))
    assert story.map("retake").exact()[None] == Fraction(7, 10)
    assert story.table("exam", "retake").exact()["pass", None] == Fraction(7, 10)


@pytest.mark.parametrize("games", [3, 5])
def test_a_series_agrees_with_playing_every_game(games):
    won, lengths = Fraction(0), Counter()
    for results in product((True, False), repeat=games):
        chance = WINS ** sum(results) * (1 - WINS) ** (games - sum(results))
        won += chance * (sum(results) > games // 2)
        leads = [max(Counter(results[: n + 1]).values()) for n in range(games)]
        lengths[leads.index(games // 2 + 1) + 1] += chance
    story = best_of(games)
    agrees(story.chance(cm.count("win") > games // 2), won)
    agrees(story.chance(lambda **played: [*played.values()].count("win") > games // 2), won)
    length = story.map(cm.count("win", "loss"))
    assert dict(length.exact()) == lengths
    assert float(length.sample(20_000, seed=1).mean) == pytest.approx(length.exact().mean, abs=0.03)
    assert {len(path.branches) for path in story.tree().paths} == set(lengths)


def test_totals_and_comparisons_leave_out_a_roll_that_was_not_made():
    die = cm.Deck(range(1, 7))
    story = cm.Stages(first=die, extra=lambda first: die if first == 6 else SKIP)
    assert story.map(cm.total()).exact().mean == Fraction(7, 2) * Fraction(7, 6)
    assert story.map(stage("extra").total()).exact()[0] == Fraction(5, 6)
    agrees(story.chance(stage("extra") < 3), Fraction(1, 18))
    agrees(story.chance(stage("first") > stage("extra")), Fraction(5, 36))
    agrees(story.chance(cm.lowest() == 6), Fraction(1, 36))


@pytest.mark.parametrize(
    "stages",
    [
        {"a": GAME, "b": lambda a: GAME if a == "win" else None},
        {"a": GAME, "b": SKIP},
        {"a": lambda: SKIP},
    ],
)
def test_a_forgotten_return_or_a_stage_that_can_never_happen_is_refused(stages):
    with pytest.raises(SettingError, match=r"Stages\.SKIP"):
        cm.Stages(**stages).tree()


def test_a_branch_is_drawn_under_its_own_stage():
    picture = ElementTree.fromstring(retake().tree().svg())
    places = [(shape.text, float(shape.get("x"))) for shape in picture if shape.text]
    headings = dict(places[:3])
    hired = {x for text, x in places if text == "hired"}
    assert len(hired) == 1
    assert headings["retake"] < hired.pop() < headings["job"]


def test_a_tree_needs_no_heavy_library_and_a_large_one_is_refused_early():
    code = """
import sys, cardmath as cm
cm.Stages(a=cm.Deck([1, 2]), b=lambda a: cm.Spinner({1: 0.5, 2: ...})).tree().picture()
assert not {"numpy", "sympy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    reached = []
    die = cm.Deck(range(6))
    with pytest.raises(SettingError, match="at most 81"):
        cm.Stages(a=die, b=die, c=die, d=lambda a: reached.append(a) or die).tree()
    assert not reached
