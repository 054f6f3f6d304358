"""Two unknowns, against plain arithmetic and against trying every pair."""

import math
import random
from fractions import Fraction as F
from itertools import product
from statistics import NormalDist

import pytest

import cardmath as cm
from cardmath.language import speaking
from tests.problems.test_symbols import bag, hits, reds, shot


def archers(p, q):
    both = cm.Stages(first=shot(p), second=shot(q))
    return both.chance(hits == 2), both.chance(hits >= 1)


def balls(red, blue):
    return [bag(red, blue).draw(1).chance(reds == 1), bag(red, blue).draw(2).chance(reds == 2)]


def moments(n, p):
    return cm.mean(cm.Binomial(n, p)), cm.variance(cm.Binomial(n, p))


def test_two_chances_are_found_all_four_ways():
    found = cm.solve(archers, equals=(0.12, 0.58))
    assert found == [(F(3, 10), F(2, 5)), (F(2, 5), F(3, 10))]
    assert list(map(tuple, found.explain().result)) == found
    assert "50q^2 − 35q + 6 = 0" in repr(found.explain())
    both, either = found.sample(seed=1)[found[0]]
    assert (0.12 in both, 0.58 in either) == (True, True)
    assert list(found.plot().data[-1].x) == [0.3, 0.4]
    with speaking("he"):
        assert "נמצא את" in found._repr_html_()


def test_roots_that_are_no_fraction_one_double_root_and_none():
    low, high = 0.5 - math.sqrt(0.05), 0.5 + math.sqrt(0.05)
    found = cm.solve(archers, [0.2, 0.8])
    assert found == [pytest.approx((low, high)), pytest.approx((high, low))]
    assert "p ≈ 0.276393" in repr(found.explain())
    assert cm.solve(archers, ("1/4", "3/4")) == [(F(1, 2), F(1, 2))]
    assert cm.solve(archers, (0.3, 0.7)) == []
    assert "No pair" in repr(cm.solve(archers, (0.3, 0.7)).explain())
    assert cm.solve(archers, (0.3, 0.7)).plot()
    assert cm.solve(lambda p, q: (p - q, p * q), (0.25, 0.125)) == [(F(1, 2), F(1, 4))]


@pytest.mark.parametrize("among", [None, range(12), range(100), (range(5000), None), [None, [6]]])
def test_two_counts_however_their_values_are_given(among):
    found = cm.solve(balls, ("2/5", "2/15"), among)
    assert found == [(4, 6)]
    assert {type(each) for each in found[0]} == {int}
    assert len(repr(found.explain()).splitlines()) <= 12
    assert list(found.plot().data[-1].y) == [6]


@pytest.mark.parametrize("seed", range(6))
def test_counts_agree_with_trying_every_pair(seed):
    def plainly(red, blue):
        pairs = math.comb(red + blue, 2)
        return F(red * blue, pairs), F(
            math.comb(red, 3) + math.comb(blue, 3), math.comb(red + blue, 3)
        )

    def ask(red, blue):
        deck = bag(red, blue)
        return deck.draw(2).chance(reds == 1), deck.draw(3).chance(cm.distinct() == 1)

    dice = random.Random(seed)
    stated = plainly(dice.randint(2, 20), dice.randint(1, 20))
    expected = [x for x in product(range(35), repeat=2) if sum(x) > 2 and plainly(*x) == stated]
    assert cm.solve(ask, stated, range(35)) == expected


@pytest.mark.parametrize("among", [None, (range(1, 100), None)])
def test_a_binomial_from_its_mean_and_variance(among):
    found = cm.solve(moments, (6, 4.2), among)
    assert found == [(20, F(3, 10))]
    assert "n = 20, p = 0.3" in repr(found.explain())
    assert 4.2 in found.sample(seed=1)[found[0]][1]
    assert cm.solve(moments, (6, 3.9), among) == []  # n would be 17.14


def test_a_count_in_a_power_beside_a_chance():
    def ask(p, n):
        return shot(p).draw(n).count("hit"), shot(p).draw(n).chance(hits == 0)

    assert cm.solve(ask, (1.5, 0.16807), among=(None, range(1, 9))) == [(F(3, 10), 5)]


def test_two_chances_of_a_table_and_two_prizes():
    def table(a, b):
        score = cm.Variable({0: a, 1: b, 3: ...})
        return cm.mean(score), score <= 1

    assert cm.solve(table, (1.8, 0.5)) == [(F(1, 5), F(3, 10))]

    def prizes(x, y):
        return [cm.Bet(bag(red, 1), {"red": x, "blue": y}) for red in (1, 3)]

    assert cm.solve(prizes, (3, 6.5)) == [(10, -4)]


def test_a_normal_curve_from_two_of_its_areas():
    def tails(mu, sd):
        return cm.Normal(mu, sd) > 182, cm.Normal(mu, sd) < 160

    ((mu, sd),) = found = cm.solve(tails, (0.1, 0.2))
    assert (NormalDist(mu, sd).cdf(182), NormalDist(mu, sd).cdf(160)) == pytest.approx((0.9, 0.2))
    assert "≈ 1.282" in repr(found.explain())
    assert cm.solve(tails, (0.1, 0.5))[0][0] == 160
    assert cm.solve(tails, (0.7, 0.7)) == []  # the spread would be negative


def test_two_chances_in_facts_which_take_no_symbols():
    def facts(a, b):
        events = cm.Venn({"A": a, "B": b}, independent=("A", "B"))
        return events.chance("A and B"), events.chance("A", given="A or B")

    found = cm.solve(facts, (0.12, "15/29"))
    assert found == [(F(3, 10), F(2, 5))]
    assert "ab = 3/25" in repr(found.explain())


def test_a_function_that_singles_out_a_pair_loses_no_solution():
    def ask(red, blue):
        return balls(4, 6) if (red, blue) == (31, 2) else balls(red, blue)

    assert cm.solve(ask, ("2/5", "2/15"), range(35)) == [(4, 6), (31, 2)]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.solve(archers, 0.12), "one equation for each"),
        (lambda: cm.solve(archers, (0.1, 0.2, 0.3)), "one equation for each"),
        (lambda: cm.solve(archers, at_least=(0.1, 0.2)), "one equation for each"),
        (lambda: cm.solve(lambda p: archers(p, p), (0.1, 0.2)), "one equation for each"),
        (lambda: cm.solve(lambda p, q: archers(p, q)[0], (0.1, 0.2)), "two questions"),
        (lambda: cm.solve(lambda p, q: archers(p, q)[:1], (0.1, 0.2)), "two questions"),
        (lambda: cm.solve(lambda p, q: (shot(p), shot(q)), (0.1, 0.2)), "must return a question"),
        (lambda: cm.solve(lambda p, q: [archers(p, q)[0]] * 2, (0.1, 0.1)), "endlessly many"),
        (lambda: cm.solve(lambda p, n: archers(0.3, 0.4), (0.12, 0.58), (None, [1])), "endlessly"),
        (lambda: cm.solve(lambda p, q: archers(max(p, q), q), (0.1, 0.2)), "no formula"),
        (lambda: cm.solve(lambda p, q: [shot(p).draw().count("hti")] * 2, (0.1, 0.2)), "hti"),
        (lambda: cm.solve(lambda r, b: balls(int(r), b), (0.1, 0.2), range(900)), "at most 200"),
        (lambda: cm.solve(archers, (0.1, "x")), "not a number"),
        (lambda: cm.solve(archers, (0.1, 0.2), among=([1], [1], [1])), "needs numbers"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
