"""Variables from a table or by name, against textbook values and Python's own statistics."""
# ruff: noqa: SIM300 (a variable in capitals is no constant)

import math
import re
import statistics
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import cardmath as cm
from cardmath.language import speaking

DIE = cm.Deck(range(1, 7))
TABLE = cm.Variable({0: 0.2, 1: 0.3, 2: 0.1, 3: ...})
HEIGHT, CALLS, DICE = cm.Normal(170, 8), cm.Poisson(3), DIE.draw(3, replace=True)
BELL = statistics.NormalDist(170, 8)


def poisson(rate, counts):
    return sum(math.exp(k * math.log(rate) - rate - math.lgamma(k + 1)) for k in counts)


def test_the_textbook_values():
    answers = [cm.mean(TABLE), cm.variance(TABLE), cm.variance(3 - 2 * TABLE)]
    assert [each.exact() for each in answers] == [Fraction(x) for x in ("1.7", "1.41", "5.64")]
    assert cm.covariance(DICE.total(), DICE.count(1)).exact() == Fraction(-5, 4)
    assert (CALLS == 0).exact() == sympy.exp(-3)
    assert round(float(HEIGHT > 182), 4) == 0.0668
    assert cm.std(DIE.draw().total()).exact() == sympy.sqrt(105) / 6
    assert type(cm.std(cm.Binomial(100, 0.5)).exact()) is Fraction


CHANCES = {
    "above": (HEIGHT > 182, 1 - BELL.cdf(182)),
    "between": (HEIGHT.between(160, 175), BELL.cdf(175) - BELL.cdf(160)),
    "at most": (HEIGHT.at_most(165.5), BELL.cdf(165.5)),
    "both tails": (abs(HEIGHT - 170) > 12, 2 * BELL.cdf(158)),
    "a square": ((HEIGHT - 170) ** 2 < 50, 1 - 2 * BELL.cdf(170 - 50**0.5)),
    "turned round": (10 - 2 * HEIGHT >= -340, BELL.cdf(175)),
    "one value": (HEIGHT == 170, 0),
    "given": ((HEIGHT > 182).given(HEIGHT > 170), 2 - 2 * BELL.cdf(182)),
    "two people": (HEIGHT - cm.Normal(160, 6) > 0, statistics.NormalDist().cdf(1)),
    "the same person": (HEIGHT + HEIGHT > 350, 1 - BELL.cdf(175)),
    "a mean": (HEIGHT.repeat(25).mean() > 172, 1 - statistics.NormalDist(170, 1.6).cdf(172)),
    "with a table": (
        HEIGHT + TABLE < 172,
        sum(float(p) * BELL.cdf(172 - x) for x, p in TABLE.exact().items()),
    ),
    "of ten people": (cm.Binomial(10, HEIGHT > 180) >= 1, 1 - BELL.cdf(180) ** 10),
    "few calls": (CALLS <= 7, poisson(3, range(8))),
    "some calls": (CALLS >= 2, 1 - poisson(3, range(2))),
    "calls beside a table": (
        (CALLS + TABLE > 3) & (CALLS * TABLE < 7),
        sum(
            float(p) * poisson(3, [k for k in range(60) if k + x > 3 and k * x < 7])
            for x, p in TABLE.exact().items()
        ),
    ),
    "one or two": (CALLS.chance({1, 2}), poisson(3, [1, 2])),
    "a range": (CALLS.chance(range(2, 9)), poisson(3, range(2, 9))),
    "no upper end": (HEIGHT.between(182, math.inf), 1 - BELL.cdf(182)),
    "not two": (CALLS != 2, 1 - poisson(3, [2])),
    "half a call": ((CALLS > 0.5) & (2 * CALLS < 7), poisson(3, [1, 2, 3])),
    "two lines": (CALLS + cm.Poisson(2.5) == 4, poisson(5.5, [4])),
    "a day": (CALLS.repeat(24).total() > 80, 1 - poisson(72, range(81))),
    "a busy line": (cm.Poisson(1000).at_most(1010), poisson(1000, range(1011))),
    "calls and height": ((CALLS == 0) | (HEIGHT < 170), 0.5 + math.exp(-3) / 2),
}


@pytest.mark.parametrize("name", CHANCES)
def test_a_chance_answers_four_ways(name):
    question, expected = CHANCES[name]
    assert float(question) == pytest.approx(expected, abs=1e-10)
    assert float(question.explain().result) == pytest.approx(expected, abs=1e-10)
    estimate = question.sample(20_000, seed=3)
    assert abs(estimate.value - expected) <= estimate.high - estimate.low
    assert len(str(question.explain()).splitlines()) <= 12
    assert question.plot(300).data
    assert "%" in question._repr_html_()


HAND = cm.cambio.deck().draw(4, ordered=True)
FIRST, SECOND = (HAND.map(cm.card_at(n, lambda card: card.value)) for n in (0, 1))
WAIT = DIE.draw_until(6, replace=True)
STATISTICS = {
    "a binomial mean": (cm.mean(cm.Binomial(100_000, 0.7)), 70_000),
    "a binomial spread": (cm.std(cm.Binomial(2500, 0.7)), 525**0.5),
    "a Poisson square": (cm.mean(CALLS**2), 12),
    "a normal variance": (cm.variance(3 * HEIGHT - CALLS), 579),
    "a normal quantile": (cm.quantile(HEIGHT, "90%"), BELL.inv_cdf(0.9)),
    "a normal median": (cm.median(HEIGHT), 170),
    "a Poisson median": (cm.median(CALLS), 3),
    "a wait's quantile": (cm.quantile(WAIT, 0.9), math.ceil(math.log(0.1, 5 / 6))),
    "a wait turned round": (cm.quantile(-WAIT, 0.1), -math.ceil(math.log(0.1, 5 / 6))),
    "a wait's variance": (cm.variance(WAIT), 30),
    "a die's median": (cm.median(DIE.draw().total()), statistics.median(range(1, 7))),
    "a quantile": (cm.quantile(DICE.total(), 0.9), 14),
    "two cards": (cm.correlation(FIRST, SECOND), -1 / 53),
    "a hand": (cm.variance(HAND.total()), float(HAND.total().exact().variance)),
    "an event": (cm.variance(TABLE > 1), 0.25),
    "heights": (cm.correlation(HEIGHT, HEIGHT + cm.Normal(0, 6)), 0.8),
}


@pytest.mark.parametrize("name", STATISTICS)
def test_a_statistic_answers_four_ways(name):
    question, expected = STATISTICS[name]
    assert float(question) == pytest.approx(expected)
    assert float(question.explain().result) == pytest.approx(expected)
    estimate = question.sample(5_000, seed=3)
    assert abs(estimate.value - expected) <= estimate.high - estimate.low
    assert len(str(question.explain()).splitlines()) <= 14
    assert question.plot(300).data
    assert "Exact" in question._repr_html_()


@pytest.mark.parametrize("question", [q for q, _ in (CHANCES | STATISTICS).values()][::3])
def test_the_steps_are_in_hebrew_too(question):
    with speaking("he"):
        sentences = " ".join(step.text for step in question.explain())
    assert not re.search("[a-z]{4}", sentences)


@pytest.mark.parametrize(
    "name", ["a normal variance", "two cards", "a normal quantile", "an event"]
)
def test_an_interval_holds_the_truth_about_19_times_in_20(name):
    question, expected = STATISTICS[name]
    assert sum(expected in question.sample(300, seed) for seed in range(100)) >= 88


@pytest.mark.parametrize(
    ("question", "mean", "variance", "low", "high"),
    [
        (cm.Binomial(2500, 0.7) > 1786, 1750, 525, 1786.5, math.inf),
        (cm.Binomial(100, 0.5) >= 60, 50, 25, 59.5, math.inf),
        (cm.Binomial(100, 0.5) < 40.2, 50, 25, -math.inf, 40.5),
        (cm.Binomial(100, 0.5) == 50, 50, 25, 49.5, 50.5),
        (cm.Binomial(100, 0.5) / 100 > 0.6, 50, 25, 60.5, math.inf),
        (cm.Binomial(100, 0.5).at_most(45), 50, 25, -math.inf, 45.5),
        (cm.Poisson(100).between(90, 110), 100, 100, 89.5, 110.5),
        (cm.Variable([-1, 1]).repeat(100).total() >= 10, 0, 100, 9, math.inf),
        (DIE.draw(12, replace=True).chance(cm.total() > 45), 42, 35, 45.5, math.inf),
    ],
)
def test_the_normal_approximation_takes_half_a_step(question, mean, variance, low, high):
    curve = statistics.NormalDist(mean, variance**0.5)
    steps = question.explain("normal")
    assert float(steps.result) == pytest.approx(curve.cdf(high) - curve.cdf(low))
    assert float(steps.result) == pytest.approx(float(question), abs=0.01)
    assert "<polygon" in steps[-1].diagram.svg()


def test_the_approximation_is_offered_where_a_textbook_would_use_it():
    assert (cm.Binomial(100, 0.5) > 60).methods[-1] == "normal"
    assert "normal" not in (cm.Binomial(5, 0.5) > 3).methods + (cm.Binomial(100, 0.001) > 1).methods
    with pytest.raises(cm.SettingError, match="one sum or count"):
        ((TABLE > 1) & (CALLS > 1)).explain("normal")


def test_the_steps_are_a_textbooks():
    assert "100 × 0.5 = 50" in str(cm.mean(cm.Binomial(100, 0.5)).explain())
    assert "100 × 0.3 × 0.7 = 21" in str(cm.variance(cm.Binomial(100, 0.3)).explain())
    assert "z = (182 − 170)/8 = 1.5" in str((HEIGHT > 182).explain())
    assert re.search(r"x·P\(x\) +0 +0.3 +0.2 +1.2", str(cm.mean(TABLE).explain()))


def test_numbers_keep_their_order_beside_words():
    assert list(cm.Variable([10, "past", 2, 1]).exact()) == [1, 2, 10, "past"]


def test_a_far_tail_keeps_its_digits():
    assert float(cm.Normal() > 10**6) == 0
    assert float(cm.Normal() > 30) == pytest.approx(math.erfc(30 / 2**0.5) / 2, rel=1e-9, abs=0)
    assert float(CALLS > 60) == pytest.approx(poisson(3, range(61, 200)), rel=1e-9, abs=0)


def test_symbols_give_formulas():
    n, p, rate, a = sympy.symbols("n p rate a", positive=True)
    assert sympy.expand(cm.variance(cm.Binomial(n, p)).exact() - n * p * (1 - p)) == 0
    assert cm.variance(cm.Binomial(n, p)).explain().result.equals(n * p * (1 - p))
    assert (cm.Binomial(n, p) >= 1).exact().equals(1 - (1 - p) ** n)
    assert (cm.Poisson(rate) >= 1).exact() == 1 - sympy.exp(-rate)
    assert cm.variance(a * TABLE + 1).exact() == a**2 * Fraction("1.41")
    assert cm.mean(cm.Variable({0: p, 4: ...})).exact().equals(4 - 4 * p)
    assert (HEIGHT > a).exact().subs(a, 182) == (HEIGHT > 182).exact()
    assert cm.solve(lambda x: HEIGHT < x, equals=0.9) == [pytest.approx(BELL.inv_cdf(0.9))]
    assert float((cm.Normal(a, 8) > 182).exact().subs(a, 170)) == pytest.approx(1 - BELL.cdf(182))


def test_pandas_and_numpy_go_in_and_a_table_comes_out():
    data = pd.Series([1, 2, 2, 5], name="children")
    expected = {1: Fraction(1, 4), 2: Fraction(1, 2), 5: Fraction(1, 4)}
    ways = [data, data.to_numpy(), data.value_counts(), data.value_counts(normalize=True)]
    for given in [*ways, pd.Series({1: 0.25, 2: 0.5, 5: 0.25}), cm.Deck([1, 2, 2, 5])]:
        assert cm.Variable(given).exact() == expected
    variable = cm.Variable(np.array([1, 2, 5]), np.array([0.25, 0.5, 0.25]))
    frame = pd.DataFrame(variable.exact().table())
    assert frame.to_dict("list") == {"outcome": [1, 2, 5], "chance": [0.25, 0.5, 0.25]}
    assert list(pd.DataFrame(variable.sample(seed=1).table())) == [
        "outcome",
        "chance",
        "low",
        "high",
    ]
    assert pd.DataFrame(CALLS.table()).chance[:3].sum() == pytest.approx(poisson(3, range(3)))
    assert list(variable.exact().plot().data[0].y) == [0.25, 0.5, 0.25]


@pytest.mark.parametrize(
    "variable",
    [HEIGHT, CALLS, 2 * CALLS + 1, cm.Poisson(5_000), cm.Binomial(100_000, 0.5), HEIGHT + TABLE],
)
def test_the_bars_of_a_wide_variable_add_up_and_match_its_sample(variable):
    bars, dots = variable.plot(20_000).data[:2]
    assert sum(bars.y) == pytest.approx(1, abs=0.002)
    assert max(abs(a - b) for a, b in zip(bars.y, dots.y, strict=True)) < 0.012
    assert variable.exact().plot().data
    assert "Mean" in variable._repr_html_()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: cm.Variable({0: 0.2, 1: 0.3}), "add up to 0.5"),
        (lambda: cm.Variable([1, 1], [0.5, 0.5]), "each value once"),
        (lambda: cm.Variable(pd.Series({1: 10, 2: 30})), "could be data"),
        (lambda: cm.Variable(pd.Series([0.2, 0.3, 0.4])), "could be data"),
        (lambda: cm.Variable(pd.Series([1, None, 3])), "missing"),
        (lambda: cm.Variable(np.ones((2, 2))), "rows and columns"),
        (lambda: cm.Variable(7), "list"),
        (lambda: cm.Normal(0, -1), "std must be above 0"),
        (lambda: cm.Poisson("many"), "not a number"),
        (lambda: cm.Binomial(10, 30), "from 0 to 1"),
        (lambda: list(HEIGHT.exact()), "cannot be listed"),
        (lambda: (HEIGHT * HEIGHT > CALLS).exact(), "sample"),
        (lambda: HEIGHT.repeat(3).count(170), "only total"),
        (lambda: cm.quantile(HEIGHT, 1).exact(), "no least or greatest"),
        (lambda: (cm.Normal() ** 0.5).sample(), "no value"),
    ],
)
def test_bad_input_names_its_cause(ask, words):
    with pytest.raises(cm.CardmathError, match=words):
        ask()
