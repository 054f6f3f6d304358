"""Streaks in an ordered draw, against every sequence of cards."""

from fractions import Fraction as F
from random import Random

import pytest
import sympy

import cardmath as cm
from tests.chains.brute import DECKS, MEASURES, any_event, run, sequences, tally

COIN = cm.Deck(["H", "T"])
STREAKS = [pair for pair in MEASURES if "run" in str(pair[0]())]


@pytest.mark.parametrize("seed", range(60))
def test_a_streak_under_any_condition(seed):
    random = Random(seed)
    counts, replace, size = random.choice(DECKS), seed % 2 == 0, random.choice([1, 3, 5])
    (measure, plain), (given, is_met) = random.choice(STREAKS), any_event(random)
    deals = list(sequences(counts, replace, lambda x: len(x) == size))
    draw = cm.Deck(counts).draw(size, ordered=True, replace=replace)
    everything = draw.map(measure())
    assert dict(everything.exact()) == tally((plain(x), chance) for x, chance in deals)
    assert set(everything.sample(300, seed=seed)) <= set(everything.exact())
    if kept := tally((plain(x) >= 2, chance) for x, chance in deals if is_met(x)):
        question = draw.chance(measure() >= 2, given=given)
        assert question.exact() == kept.get(True, 0) / sum(kept.values())
        assert seed % 3 or question.explain().result == question.exact()


def test_each_hand_has_its_own_streak():
    counts = {"a": 3, "b": 2, "c": 2}
    deal = cm.Deck(counts).deal(3, 3, ordered=True)
    table = deal.table(cm.streak(hand=0) - cm.streak("a", hand=1), cm.distinct(hand=1))
    assert dict(table.exact()) == tally(
        ((run(x[:3]) - run(x[3:], "a".__eq__), len(set(x[3:]))), chance)
        for x, chance in sequences(counts, False, lambda x: len(x) == 6)
    )


@pytest.mark.parametrize("tosses", [4, 12, 200, 2_000])
def test_five_heads_in_a_row(tosses):
    ways = [1, 2, 4, 8, 16]  # with no five heads, by how many heads they end in
    while len(ways) <= tosses:
        ways.append(sum(ways[-5:]))
    draw = COIN.draw(tosses, replace=True, ordered=True)
    question = draw.chance(cm.streak("H") >= 5)
    assert question.exact() == 1 - F(ways[tosses], 2**tosses) == question.explain().result
    assert abs(question.sample(1_000, seed=1).value - question.exact()) < 0.04
    if tosses > 4:  # of either kind, that is four repeats in a row
        longer = COIN.draw(tosses + 1, replace=True, ordered=True).chance(cm.streak() >= 6)
        assert longer.exact() == question.exact() == longer.explain().result


def test_no_two_neighbours_alike_in_a_whole_deck():
    """By inclusion and exclusion, through Laguerre's integral."""
    x = sympy.Symbol("x")
    terms = sympy.Poly((x**4 - 12 * x**3 + 36 * x**2 - 24 * x) ** 13).terms()
    ways = sum(times * sympy.factorial(power) for (power,), times in terms)
    shuffle = (cm.Deck(range(13)) * 4).draw(52, ordered=True)
    assert shuffle.chance(cm.streak() == 1).exact() == ways / sympy.factorial(52)


def test_a_streak_with_a_symbol_or_a_function():
    p = sympy.Symbol("p")
    shots = cm.Spinner({"H": p, "T": ...}).draw(3, ordered=True)
    assert sympy.expand(shots.chance(cm.streak("H") >= 2).exact()) == 2 * p**2 - p**3
    assert sympy.expand(shots.chance(cm.streak() == 1).exact()) == p - p**2
    tosses = COIN.draw(3, replace=True, ordered=True)
    assert tosses.chance(cm.streak("H") >= 2, given=lambda x: x[0] == "T").exact() == F(1, 4)


def test_refusals():
    with pytest.raises(cm.SettingError, match="ordered=True"):
        COIN.draw(3, replace=True).map(cm.streak("H"))
    with pytest.raises(cm.UnknownCardError):
        COIN.draw(3, replace=True, ordered=True).map(cm.streak("h"))
    with pytest.raises(cm.NoExactAnswerError):
        COIN.draw(100_000, replace=True, ordered=True).map(cm.streak("H")).exact()
