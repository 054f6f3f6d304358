"""Solving backwards finds the value that an answer was made from, and every other one."""

import math
from fractions import Fraction as F
from statistics import NormalDist

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from tests.problems.textbook import shooter, white_and

HITS, DICE = cm.count("hit"), cm.Deck(range(1, 7)).draw(2, replace=True)


@settings(max_examples=20)
@given(st.integers(1, 19), st.integers(2, 7), st.data())
def test_the_chance_behind_an_answer_is_found(twentieths, shots, data):
    hits, chance = data.draw(st.integers(1, shots - 1)), F(twentieths, 20)

    def binomial(p):
        return math.comb(shots, hits) * p**hits * (1 - p) ** (shots - hits)

    found = cm.solve(lambda p: shooter(p).draw(shots).chance(hits == HITS), binomial(chance))
    assert chance in found
    assert len(found) == (1 if chance == F(hits, shots) else 2)  # one on each side of the peak
    assert [binomial(p) for p in found] == pytest.approx([binomial(chance)] * len(found))
    assert len(found.explain().result) == len(found)


def test_roots_at_the_ends_roots_that_are_no_fraction_and_none():
    def both(p):
        return shooter(p).draw(2).chance(HITS == 2)

    assert cm.solve(lambda p: shooter(p).draw(2).chance(HITS == 1), 0) == [0, 1]
    half = cm.solve(both, "50%")
    assert half == [pytest.approx(math.sqrt(0.5), rel=1e-15)]
    assert "p ≈ 0.707107" in half._repr_html_()
    assert 0.5 in half.sample(seed=1)[half[0]]
    assert half.plot()
    assert cm.solve(both, 2) == []
    assert "No chance" in repr(cm.solve(both, 2).explain())


def test_a_root_that_the_problem_does_not_allow_is_dropped():
    def one_of_each(p):
        wheel = cm.Spinner({"a": p, "b": 0.5 * p, "c": ...})
        return wheel.draw(2).chance(cm.count("a") == 1)

    assert cm.solve(one_of_each, 0.32) == [F(1, 5)]  # and not 4/5, where the chances pass 1


def test_quotients_means_facts_and_a_high_degree():
    def given_one(p):
        return shooter(p).draw(6).chance(HITS == 6, given=HITS >= 1)

    assert cm.solve(given_one, F(1, 63)) == [F(1, 2)]
    assert cm.solve(lambda p: shooter(p).draw_until("hit"), 4) == [F(1, 4)]
    union = cm.solve(lambda p: cm.Venn({"A": 0.5, "B": p, "A and B": 0.2}).chance("A or B"), 0.7)
    assert union == list(union.explain().result) == [F(2, 5)]
    many = cm.solve(lambda p: shooter(p).draw(40).chance(HITS > 0), 0.5)
    assert many == [pytest.approx(1 - 0.5 ** (1 / 40))]
    assert "1 − (1 − p)^40 = 0.5" in repr(many.explain())


def test_the_smallest_class_with_an_even_chance_of_a_shared_birthday():
    def shared(n):
        return cm.Deck(range(365)).draw(n, replace=True).chance(cm.distinct() < n)

    classes = cm.solve(shared, at_least=0.5, among=range(1, 40))
    assert classes[0] == classes.explain().result[0] == 23


def two_white(n):
    return white_and(n).draw(2).chance(cm.count("white") == 2)


def test_with_no_values_to_try_a_count_a_prize_and_a_mean_are_found():
    assert cm.solve(two_white, "2/15") == [6]
    assert cm.solve(lambda n: shooter("1/6").draw(n).chance(HITS == 0), (5 / 6) ** 25) == [25]
    assert cm.solve(lambda n: white_and(6).draw(n).chance(cm.count("white") > 3), 1) == [10]
    assert cm.solve(two_white, at_least="2/15") == list(range(7))
    assert cm.solve(lambda x: cm.Bet(cm.Deck(range(1, 7)), {6: x, 5: 1}, 2), 0) == [11]
    mean = cm.solve(lambda mu: cm.Normal(mu, 8) > 182, 0.1)
    assert mean == [pytest.approx(182 - 8 * NormalDist().inv_cdf(0.9))]
    spread = cm.solve(lambda sd: cm.Normal(170, sd) > 182, 0.1)
    assert spread == [pytest.approx(12 / NormalDist().inv_cdf(0.9))]
    assert cm.solve(lambda mu: cm.Normal(mu, 8) > 182, 0.5) == [182]
    assert cm.solve(lambda x: cm.Normal(170, 8) > x, 0.1) == [pytest.approx(352 - mean[0])]
    assert cm.solve(lambda rate: cm.Poisson(rate) == 0, 0.05) == [pytest.approx(math.log(20))]
    rates = cm.solve(lambda rate: cm.Poisson(rate) == 2, 0.2)
    assert [rate**2 / 2 * math.exp(-rate) for rate in rates] == pytest.approx([0.2, 0.2])
    assert cm.solve(lambda p: cm.std(cm.Binomial(100, p)), 4) == [F(1, 5), F(4, 5)]
    assert cm.solve(lambda p: cm.std(cm.Binomial(100, p)), -4) == []
    for each in (mean, rates):
        assert each.explain()[0].equals is not None
        assert each.plot()


def test_a_value_that_the_function_singles_out_is_asked_about_by_itself():
    def odd_one(p):
        return shooter(0.9 if p == 0.5 else p).draw().chance(HITS == 1)

    assert cm.solve(odd_one, 0.9) == [F(1, 2), F(9, 10)]
    assert cm.solve(odd_one, 0.5) == []
    assert cm.solve(lambda n: two_white(6 if n == 500 else n), "2/15") == [6, 500]
    assert cm.solve(lambda n: two_white(6 if n + 1 == 4 else n), "2/15", range(9)) == [3, 6]
    assert cm.solve(lambda p: 1 / p, 4) == [F(1, 4)]


def test_a_function_that_refuses_a_symbol_is_still_solved():
    assert cm.solve(lambda p: shooter(float(p)).draw(2).chance(HITS == 1), 0.42) == [
        F(3, 10),
        F(7, 10),
    ]


@pytest.mark.parametrize(
    ("ask", "stated", "lines"),
    [
        (lambda p: shooter(p).draw(5).chance(HITS >= 1), {"equals": 0.83193},
         ["(1 − p)^5 = 0.16807", "fifth root", "= 0.7", "p = 0.3"]),
        (lambda p: shooter(p).draw(3).chance(HITS == 3), {"equals": 0.027},
         ["p^3 = 0.027", "cube root"]),
        (lambda n: shooter(0.3).draw(n).chance(HITS >= 1), {"at_least": 0.99},
         ["0.7^n ≤ 0.01", "n ≥ log(0.01)/log(0.7)", "The least is 13"]),
    ],
)  # fmt: skip
def test_a_lone_power_is_isolated_and_never_expanded(ask, stated, lines):
    steps = cm.solve(ask, **stated).explain()
    assert [line for line in lines if line not in repr(steps)] == []
    assert "Factorise" not in repr(steps)
    assert len(repr(steps).splitlines()) <= 12


def test_the_equation_of_a_chain_shows_its_formula_and_not_a_name():
    found = cm.solve(lambda p: shooter(p).draw_until(cm.streak("hit") >= 2), 6)
    assert found == [F(1, 2)]
    assert "(p + 1)/p^2 = 6" in repr(found.explain()).replace("(p^2)", "p^2")


def test_a_square_whose_base_may_be_negative_keeps_both_roots():
    found = cm.solve(lambda p: (1 - 2 * p) ** 2, 0.16)
    assert found == [F(3, 10), F(7, 10)]
    assert "square root" not in repr(found.explain())


def test_the_solutions_are_sorted_whatever_was_tried():
    assert cm.solve(two_white, at_most="2/15", among=[9, 6, 2, -1, 6]) == [6, 9]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.solve(lambda n: two_white(int(n)), "2/15"), "with among="),
        (lambda: cm.solve(lambda n: two_white(n + (n % 2 == 0)), "2/15"), "among=range"),
        (lambda: cm.solve(lambda n: cm.Deck(range(n)).draw().total(), 2), "among=range"),
        (lambda: cm.solve(lambda p: shooter(p).draw().count("hti"), 1), "^This deck.*hti"),
        (lambda: cm.solve(lambda p: shooter(p).draw().count("hit"), at_most=1), "number alone"),
        (lambda: cm.solve(lambda k: DICE.chance(lambda h: sum(h) - k == 99), "1/6"), "no formula"),
        (lambda: cm.solve(lambda p: abs(p - 0.5), 0.2), "no formula"),
        (lambda: cm.solve(two_white, among=[1]), "just one of"),
        (lambda: cm.solve(two_white, "x", among=[1]), "not a number"),
        (lambda: cm.solve(two_white, 0.5, among=range(10**12)), "from 1 to 10000"),
        (lambda: cm.solve(two_white, 0.5, among=["a"]), "needs numbers"),
        (lambda: cm.solve(lambda n: white_and(n).draw(2).count("whte"), 1, range(9)), "whte"),
        (lambda: cm.solve(white_and, 0.5, among=[1]), "must return a question"),
        (lambda: cm.solve(3, 0.5), "A function"),
        (lambda: cm.solve(lambda p: two_white(6), "2/15"), "Every value"),
        (lambda: cm.solve(lambda p: max(p, 1 - p), 0.7), "no formula"),
        (lambda: cm.solve(lambda p: p if p < 0.97 else 1.3 - p, 0.32), "no formula"),
        (lambda: cm.solve(lambda p: p + 0.4 if p < 0.1 else 0.5, 0.5), "no formula"),
        (lambda: cm.solve(lambda n: shooter(0.5).draw(n).size, 1, [1, 10**7]), "At most"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
