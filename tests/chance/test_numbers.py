"""Floats, very long numbers, and what Python cannot turn into an event."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import cardmath as cm
from tests.helpers import assert_four_ways

DICE = cm.Deck(range(1, 7)).draw(2, replace=True)
TENTHS = cm.Deck([0.1, 0.2, 0.3, 0.0])
TOTAL = cm.total()


def test_a_float_in_an_event_is_the_fraction_that_was_typed():
    coins = cm.Deck({"h": 1, "t": 1}).draw(3, replace=True)
    share = cm.count("h") / 3
    assert_four_ways(coins.chance(share == 1 / 3), Fraction(3, 8))
    assert coins.chance(share == 1 / 3).title.endswith("= 1/3")
    assert coins.chance(share.between(1 / 3, 2 / 3)).exact() == Fraction(3, 4)
    shares = coins.map(share)
    assert shares.chance(1 / 3).exact() == shares.exact()[1 / 3] == Fraction(3, 8)
    assert shares.at_most(1 / 3).exact() == shares.exact().at_least(2 / 3) == Fraction(1, 2)
    assert 1 / 3 in shares.exact()
    assert shares.sample(200, seed=1)[1 / 3].value > 0.2
    table = coins.table(share, share).exact()
    assert table[1 / 3, 1 / 3] == Fraction(3, 8)
    assert table.given_row(1 / 3) == table.given_column(1 / 3) == {Fraction(1, 3): 1}


def test_floats_as_cards_worths_weights_and_results():
    pair = TENTHS.draw(2)
    assert pair.chance(cm.highest() == 0.3).exact() == Fraction(1, 2)
    assert pair.chance(cm.highest() - cm.lowest() == 0.1).exact() == Fraction(1, 2)
    assert pair.total().exact()[0.3] == pair.map(sum).exact()[0.3] == Fraction(1, 3)
    assert pair.map(sum).exact().chance(Fraction(3, 10)) == Fraction(1, 3)
    assert TENTHS.count(0.1 + 0.2) == cm.Deck([Fraction(1, 3)]).count(1 / 3) == 1
    assert DICE.total(lambda card: card / 3).exact().mean == Fraction(7, 3)
    assert cm.Distribution({"a": 1 / 3, "b": 1 / 6})["a"] == Fraction(2, 3)


def test_a_chance_of_thousands_of_digits_is_explained_and_printed():
    draw = cm.Deck({"a": 38, "b": 459}).draw(1600, replace=True)
    ways = sum(math.comb(1600, k) * 38**k * 459 ** (1600 - k) for k in range(120))
    expected = 1 - Fraction(ways, 497**1600)
    question = draw.chance(cm.count("a") >= 120)
    steps = question.explain()
    assert question.exact() == steps.result == expected
    assert repr(steps).endswith("≈ 60.0%")
    assert "60.0" in steps._repr_html_()
    assert float(repr(steps.result).removeprefix("≈")) == pytest.approx(float(expected))
    assert r"10^{-1}" in steps.result._repr_latex_()
    top, bottom = str(question.exact()).split("/")
    assert repr(question.exact()) == f"Fraction({top}, {bottom})"
    assert int(bottom[-50:]) == expected.denominator % 10**50
    table = draw.table(cm.count("a") >= 120, cm.count("a") % 2)
    assert "0.190677" in repr(table.explain())
    assert len(repr(table.exact())) > 30_000


def test_one_of_is_the_way_to_say_in():
    assert_four_ways(DICE.chance(TOTAL.one_of(7, 11)), Fraction(2, 9))
    assert str(TOTAL.one_of({11, 7})) == "total ∈ {7, 11}"
    assert DICE.chance(TOTAL.one_of(range(2, 4), 12)).exact() == Fraction(1, 9)
    totals = DICE.total()
    assert_four_ways(totals.chance({7, 11}), Fraction(2, 9))
    assert totals.exact().chance([7, 11]) == Fraction(2, 9)
    assert totals.exact().given(range(11, 13)) == {11: Fraction(2, 3), 12: Fraction(1, 3)}
    assert DICE.map(sorted).chance([1, 2]).exact() == Fraction(1, 18)


@pytest.mark.parametrize(
    "formula",
    [
        lambda t: abs(t - 7) ** 2 // 2,
        lambda t: -t + +t % 4,
        lambda t: Fraction(1) / t + t**-2 * 0 + 2**t,
        lambda t: 30 // t - 30 % t + 3 * (1 + t),
        lambda t: (t > 7) ^ (t % 2 != 0),
        lambda t: (t <= 4) | (t >= 9) & (t < 12),
    ],
)
def test_a_measure_calculates_as_a_number_does(formula):
    ways = Counter(formula(Fraction(a + b)) for a, b in product(range(1, 7), repeat=2))
    assert DICE.map(formula(TOTAL)).exact() == cm.Distribution(ways)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: TOTAL in {7, 11}, "one_of"),
        (lambda: TOTAL in [7, 11], "one_of"),
        (lambda: cm.card_at(0) in {1, 2}, "one_of"),
        (lambda: TOTAL.one_of(), "from 1 to"),
        (lambda: math.sqrt(TOTAL), "function of the hand"),
        (lambda: round(TOTAL, 1), "function of the hand"),
        (lambda: 1 - (TOTAL > 3), "not a number"),
        (lambda: ~TOTAL, "brackets"),
        (lambda: DICE.map(1 / (TOTAL - 7)).exact(), "divides by zero"),
        (lambda: DICE.map(TOTAL**0.5).exact(), "whole number"),
        (lambda: DICE.chance(lambda a, b: a == b), "1 argument is"),
        (lambda: DICE.chance(lambda hand: np.array(list(hand)) > 1).exact(), "Your function"),
        (lambda: DICE.total().chance(TOTAL > 3), "ask the draw"),
        (lambda: DICE.total().exact().map(7), "A function"),
        (lambda: TENTHS.map({0.1: "a"}), "A function"),
        (lambda: TENTHS.map(lambda card: {}), "cannot be an outcome"),
        (lambda: TENTHS.count(("a", [])), "no card"),
        (lambda: cm.Distribution([1, 2]), "weight"),
        (lambda: cm.Distribution({1: -0.5}), "negative"),
        (lambda: cm.Estimate.of_chance(0.5, 0), "above 0"),
        (lambda: cm.Deck([10**400]).draw().total().sample(5).mean, "too large"),
    ],
)
def test_no_error_is_raw(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
