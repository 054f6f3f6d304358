"""A teacher's experiment is any problem in the notation whose answer is a chance or a mean."""

import re
from fractions import Fraction
from itertools import permutations, product
from random import Random
from statistics import fmean, pstdev

import pytest

import cardmath as cm
from cardmath.classroom.course import topic_from
from tests.classroom.lesson_file.test_reading import SMALL, share

DICE, HANDS = list(product(range(1, 7), repeat=2)), list(permutations("rrrbbbbb", 2))


def source_with(experiment):
    """`experiment` has `;;` between its lines."""
    lines = "".join(f"{'' if x[0] == ' ' else '- '}{x}\n" for x in experiment.split(";; "))
    source = re.sub(r"- Bag.*\n.*\n.*\n", lines, SMALL)
    return source.replace("# Socks\n", "# Socks\n- Let: red = 1\n- Let: n = 3\n")


@pytest.mark.parametrize(
    ("experiment", "expected"),
    [
        ("Spinner: two dice;; Ask: all same", share(DICE, lambda roll: roll[0] == roll[1])),
        (
            "Bag: {n} red, 5 blue;; Draws: 2;; Success: first red and second blue",
            share(HANDS, lambda hand: hand == ("r", "b")),
        ),
        (
            "Stages:;;   urn: A 1/3, B rest;;   ball if A: 2 red, 3 blue"
            ";;   ball if B: 4 red, 1 blue;; Ask: A;; Given: red",
            Fraction(2, 15) / (Fraction(2, 15) + Fraction(8, 15)),
        ),
        (
            "Facts:;;   | | bus | walk |;;   |-|-|-|;;   | boys | 12 | 18 |;;   | girls | 8 | 22 |"
            ";; Ask: boys;; Given: bus",
            Fraction(12, 12 + 8),
        ),
        ("Spinner: a die;; Until: 6;; Ask: at most 3", 1 - Fraction(5, 6) ** 3),
    ],
)
def test_a_chance_agrees_with_its_steps_and_its_trials(experiment, expected):
    topic = topic_from(source_with(experiment), "a.md")
    assert topic.chance() == expected == Fraction(str(topic.explain().result))
    dice = Random(1)
    assert abs(fmean(topic.experiment.trial(dice)[1] for _ in range(3_000)) - expected) < 0.03


@pytest.mark.parametrize(
    ("experiment", "mean", "deviation"),
    [
        ("Spinner: two dice;; Ask: mean total", 7, pstdev(map(sum, DICE))),
        (
            "Bag: 3 red, 5 blue;; Draws: 2;; Ask: mean number of red",
            Fraction(3, 4),
            pstdev(hand.count("r") for hand in HANDS),
        ),
        ("Spinner: a die;; Until: 6", 6, 30**0.5),
        (
            "Spinner: a die;; Prizes: 6: 9, 5: 1.5;; Price: 2",
            Fraction(-1, 4),
            pstdev([9, 1.5, 0, 0, 0, 0]),
        ),
    ],
)
def test_a_mean_agrees_with_its_steps_its_trials_and_its_picture(experiment, mean, deviation):
    topic = topic_from(source_with(experiment).replace("{chance}", "{mean}"), "a.md")
    assert topic.is_mean
    assert topic.exact() == mean == Fraction(str(topic.explain().result))
    assert topic.experiment.deviation == pytest.approx(deviation)
    assert str(mean).replace("-", "−") in topic.text("why")
    dice = Random(1)
    found = fmean(topic.experiment.trial(dice)[1] for _ in range(2_500))
    assert abs(found - mean) < 3.5 * deviation / 50
    picture = topic.experiment.picture(1, {"trials": 50})
    assert "expected value" in picture.caption
    assert "%<" not in picture.markup
    with pytest.raises(cm.CardmathError, match="is a mean"):
        topic.chance()


@pytest.mark.parametrize(
    ("experiment", "expected", "things"),
    [
        ("Bag: red = n, blue = n + 2;; Draws: 2;; Success: blue = red", "15/28", "red|blue"),
        (
            "Bag: dark red = C(3, 2); light red;; Success: light red > 0",
            "1/4",
            "dark red|light red",
        ),
        (
            "Spinner: six = 1/6, not six = 5/6;; Draws: 2;; Success: not six = 2",
            "25/36",
            "six|not six",
        ),
        ("Spinner: a, b, c;; Draws: 2;; Success: a == 1 and b != 1", "2/9", "a|b|c"),
        ("Spinner: on time = 1/2, late;; Success: `on time ≥ 1`", "1/2", "on time|late"),
        ("Bag: high = 1, total = 3;; Success: total = 1", "3/4", "high|total"),
        ("Spinner: כן = 0.3, לא = 0.7;; Draws: 2;; Success: כן = 2 או לא = 2", "29/50", "כן|לא"),
        ("Spinner: 1, 2, 3;; Draws: 2;; Success: 3 > 1 or 2 = 1 or 1 > 4", "5/9", "1|2|3"),
        ("Spinner: -1 = 3/4, 2 = 1/4;; Draws: 2;; Success: total >= -1 and -1 > 0", "3/8", "-1|2"),
    ],
)
def test_a_released_files_names_and_answer_are_kept(experiment, expected, things):
    topic, dice = topic_from(source_with(experiment), "a.md"), Random(1)
    assert topic.chance() == Fraction(expected)
    drawn = {str(thing) for _ in range(80) for thing in topic.experiment.trial(dice)[0]}
    assert drawn == set(things.split("|"))


def test_a_stored_trial_is_shown_again_as_it_came_out():
    bag = topic_from(SMALL, "a.md").experiment
    spinner = topic_from(source_with("Spinner: H = 30%, T = 70%;; Draws: 4;; Success: H = 1"), "a")
    for seed in range(10):
        assert bag.trial(Random(seed))[0] == Random(seed).sample(["red", "blue"], 2, counts=[3, 5])
        assert spinner.experiment.trial(Random(seed))[0] == Random(seed).choices(
            "HT", [0.3, 0.7], k=4
        )


def test_a_spinner_that_keeps_things_out_is_refused_unless_it_is_stored():
    source = source_with("Spinner: H, T;; Draws: 2;; Put back: no;; Success: H = 2")
    with pytest.raises(cm.CardmathError, match="never runs out"):
        topic_from(source, "a.md")
    assert topic_from(source, "a.md", is_stored=True).chance() == Fraction(1, 4)


@pytest.mark.parametrize(
    ("experiment", "cause"),
    [
        ("Bag: 3 red, m blue;; Ask: red", "every number to be known"),
        ("Spinner: two dice;; Ask: total", "whole table"),
        ("Spinner: two dice", "lacks: Success"),
        ("Spinner: win 1/1000000, lose rest;; Until: win", "too long"),
        ("Spinner: a die;; Draws: 5;; Ask: first 6;; Given: all same", "too long"),
        ("Spinner: a coin;; Draws: 100;; Ask: at least 60 heads", "too long"),
        ("Facts:;;   A = 0.5;;   B = 0.4;; Ask: A", "settle the whole table"),
        ("Spinner: two dice;; Ask: mean total;; On success: Yes!", "no effect"),
        ("Cards: bayes;; Ask: red", "no effect"),
    ],
)
def test_an_experiment_that_cannot_be_tried_is_refused(experiment, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        topic_from(source_with(experiment), "a.md")


def test_an_experiment_needs_no_prediction_and_is_said_back():
    topic = topic_from("# Dice\n## Experiment\n- Bag: 3 red, 5 blue\n- Ask: red\n", "a.md")
    assert (topic.has_prediction, topic.is_quiz, topic.chance()) == (False, False, Fraction(3, 8))
    assert "3 red, 5 blue" in topic.said()[0]
