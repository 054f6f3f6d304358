"""Chances that were computed in floats miss by their rounding, and typed ones do not."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

import cardmath as cm


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("as_list", [list, np.ndarray.tolist])
def test_weights_divided_by_their_sum_make_a_spinner(kind, as_list):
    rng = np.random.default_rng(1)
    for size in (2, 3, 7, 50, 300) * 4:
        weights = rng.random(size).astype(kind)
        shares = as_list(weights / weights.sum())
        for rest in ({}, {"other": ...}):
            chances = cm.Spinner({**dict(enumerate(shares)), **rest}).chances
            assert sum(chances.values()) == 1
            assert list(chances.values())[:size] == pytest.approx(shares, abs=1e-6)


def test_a_computed_binomial_answers_four_ways():
    logs = [math.log(math.comb(30, k) * 0.37**k) + (30 - k) * math.log(0.63) for k in range(31)]
    total = cm.Spinner(dict(enumerate(map(math.exp, logs)))).draw(1).total()
    assert float(total.exact().mean) == pytest.approx(30 * 0.37)
    assert total.explain().result == total.exact().mean
    assert 30 * 0.37 in total.sample(seed=1).mean
    assert total.plot(100)


def test_a_chance_may_round_past_0_or_1():
    below = 1 - 0.9 - 0.1
    assert below < 0
    assert cm.Spinner({"a": 0.9, "b": 0.1, "c": below}).chances["c"] == 0
    assert cm.Spinner({"a": np.float32(1.0000001), "b": ...}).chances["a"] == 1
    assert cm.Distribution({"a": 1.0, "b": below}) == {"a": 1}
    assert cm.Venn({"A": below, "B": 0.5}).chance("A or B").exact() == F(1, 2)
    assert cm.cambio.Style("careful", slip=below).slip == 0


@pytest.mark.parametrize(
    "chances",
    [[0.33] * 3, [0.3333333] * 3, [np.float32(0.33)] * 3, [1 / 3, 0.666666], [1, F(1, 10**20)]],
)
def test_chances_that_really_miss_1_are_refused(chances):
    with pytest.raises(cm.SettingError, match="add up to"):
        cm.Spinner(dict(enumerate(chances)))


def test_computed_facts_do_not_clash_or_lose_their_independence():
    for a, b in np.random.default_rng(1).random((15, 2)).tolist():
        facts = {"A": a, "B": b, "A and B": a * b, "A or B": a + b - a * b}
        for venn in (cm.Venn(facts), cm.Venn(facts, independent=("A", "B"))):
            assert venn.independent()
            question = venn.chance("A", given="not B")
            assert float(question.exact()) == pytest.approx(a)
            assert float(question.explain().result) == pytest.approx(a)
        with pytest.raises(cm.ImpossibleError, match="clash"):
            cm.Venn({**facts, "not A": 1 - a + 1e-9})
    assert not cm.Venn({"A": 1e-7 / 3, "B": 1e-7 / 7, "A and B": 0}).independent()


def test_a_computed_answer_is_solved_for():
    def no_six(n):
        return cm.Deck(range(1, 7)).draw(n, replace=True).chance(cm.count(6) == 0)

    assert cm.solve(no_six, (5 / 6) ** 25, among=range(40)) == [25]
