"""A typed problem's unknown, against trying every value with plain arithmetic."""

import math
import operator
import random
from fractions import Fraction as F

import pytest

import cardmath as cm
from cardmath.arguments import PastLimitError
from cardmath.chance.problems import unknowns
from cardmath.chance.problems.unknowns import solve_for
from cardmath.language import speaking

RED, DIE = cm.count("red"), cm.Deck(range(1, 7))
SIGNS = {"=": operator.eq, "≥": operator.ge, "≤": operator.le, ">": operator.gt, "<": operator.lt}


def bag(red, blue, draws, event):
    return cm.Deck({"red": red, "blue": blue}).draw(draws).chance(event)


def spins(chance, count):
    return cm.Spinner({"red": chance, "blue": ...}).draw(count)


def capped(draws):
    """As a typed problem limits its draws. It refuses a symbol."""
    if draws > 2_000:
        raise PastLimitError("too many draws")
    return draws


def random_bag(dice):
    """The counts, as functions of n, of a bag that may be small, late, sparse or endless."""
    late, apart, other = dice.choice([0, 0, 7, 500]), dice.choice([1, 1, 4]), dice.randint(1, 9)
    total = dice.choice([6, 30, 150])
    blue = dice.choice([lambda red: other, lambda red: total - red, lambda red: 2 * red + other])
    return lambda n: (red := (n - late) / F(apart), blue(red))


@pytest.mark.parametrize("seed", range(40))
def test_counts_agree_with_trying_each_one(seed):
    dice = random.Random(seed)
    counts, draws, sign = random_bag(dice), dice.randint(1, 4), dice.choice([*SIGNS, "=", "="])
    reds, answers = dice.randint(0, draws), {}
    for n in range(6_000):
        red, blue = counts(n)
        if red.denominator == 1 and min(red, blue) >= 0 and red + blue >= draws:
            ways = math.comb(int(red), reds) * math.comb(int(blue), draws - reds)
            answers[n] = F(ways, math.comb(int(red + blue), draws))
    target = dice.choice([y for y in answers.values() if y][:120] or [F(1, 2)])
    found = solve_for(
        lambda n: bag(*counts(n), draws, reds == RED), "n", "count", str(target), sign
    )
    expected = [n for n, answer in answers.items() if SIGNS[sign](answer, target)]
    onward = [n for n in answers if found.goes_on and n > found[-1]]
    assert [n for n in found if n < 6_000] + onward == expected
    assert all(type(n) is int for n in found)
    assert list(found.explain().result) == found


@pytest.mark.parametrize("taken", [capped, lambda n: n], ids=["by search", "by formula"])
@pytest.mark.parametrize("seed", range(8))
def test_draws_agree_with_trying_each_number(seed, taken):
    dice = random.Random(seed)
    p, reds, sign = F(1, dice.choice([3, 20, 50])), dice.randint(1, 4), dice.choice([*SIGNS])
    answers = {n: math.comb(n, reds) * p**reds * (1 - p) ** (n - reds) for n in range(600)}
    target = answers[reds + 8] if sign == "=" else round(max(answers.values()) * F(98, 100), 4)
    found = solve_for(
        lambda n: spins(p, taken(n)).chance(reds == RED), "n", "draws", str(target), sign
    )
    onward = [n for n in answers if found.goes_on and n > found[-1]]
    assert found + onward == [n for n, y in answers.items() if SIGNS[sign](y, target)]


@pytest.mark.parametrize("seed", range(12))
def test_a_chance_written_with_a_letter_is_found_on_both_sides_of_the_peak(seed):
    dice = random.Random(seed)
    start, factor = dice.choice([(0, 2), (1, -3), (0, F(1, 2)), (0, F(1, 100)), (F(-1, 5), 40)])
    chance = F(dice.randint(1, 49), 100)
    stated, ends = str(2 * chance * (1 - chance)), [chance, 1 - chance]
    ends = sorted((end - start) / factor for end in ends)

    def one_red(p):
        return spins(start + factor * p, 2).chance(RED == 1)

    assert solve_for(one_red, "p", "chance", stated) == ends


def test_an_amount_is_any_fraction():
    assert solve_for(lambda x: cm.Bet(DIE, {6: 9, 5: 6}, x), "x", "amount", "0") == [F(5, 2)]
    loss = solve_for(lambda x: cm.Bet(DIE, {6: 20, 5: x}, 2), "x", "amount", "0")
    assert (loss, type(loss[0])) == ([-8], int)
    sixes = DIE.draw(20, replace=True).chance(cm.count(6) >= 1)
    fair = solve_for(lambda x: cm.Bet(sixes, x, 1), "x", "amount", "0")
    assert fair == [1 / (1 - F(5, 6) ** 20)]


def steps(question_with, kind, stated, sign="="):
    return repr(solve_for(question_with, "n", kind, stated, sign).explain())


def test_a_large_count_and_one_where_the_formula_does_not_hold():
    assert solve_for(lambda n: bag(5, n, 1, RED == 1), "n", "count", "1/10001") == [50_000]

    def odd_start(n):
        return bag(1, 99 if n == 2 else n, 1, RED == 1)

    assert solve_for(odd_start, "n", "count", "1%") == [2, 99]
    assert solve_for(odd_start, "n", "count", "1/3") == []


def test_a_count_that_refuses_a_symbol_still_gets_its_equation():
    def wait(n):
        return cm.Deck({"red": 2, "blue": n}).draw_until("red")

    found = solve_for(wait, "n", "count", "100")  # the mean is (n + 3)/3
    assert found == [297]
    assert "n − 297 = 0" in repr(found.explain())


def test_the_steps_name_a_root_that_does_not_suit_and_a_count_that_rounds():
    half = steps(lambda n: bag(5, n, 1, RED == 1), "count", "2/3")
    assert "n = 5/2" in half
    assert "must be a whole number" in half
    for stated in ("0.133", "13.3%", "13%"):
        assert "rounds to it at n = 6." in steps(lambda n: bag(4, n, 2, RED == 2), "count", stated)
    many = steps(lambda n: bag(100, n, 1, RED == 1), "count", "0.13")
    assert "rounds to it at 641 ≤ n ≤ 700" in many


def test_the_least_number_of_rolls_and_how_far_the_search_went():
    def a_six(n):
        return DIE.draw(n, replace=True).chance(cm.count(6) >= 1)

    found = solve_for(a_six, "n", "draws", "90%", "≥")
    assert repr(found) == "[13, ...]"
    assert "n ≥ 13. The least is 13." in repr(found.explain())
    assert "were not tried" not in repr(found.explain())
    searched = solve_for(lambda n: a_six(capped(n)), "n", "draws", "90%", "≥")
    assert repr(searched) == "[13, ...]"
    assert "were not tried" in repr(searched.explain())
    assert 1 - (5 / 6) ** 13 in found.sample(seed=1)[13]
    assert list(found.plot().data[-1].x) == [13]
    with speaking("he"):
        assert "הערך הקטן ביותר הוא 13" in repr(found.explain())


def test_an_answer_that_goes_up_and_down_is_tried_at_every_number():
    def level(n):
        return spins(F(1, 2), n).chance(cm.count("blue") == RED)

    expected = [n for n in range(0, 200, 2) if math.comb(n, n // 2) / 2**n > 0.08]
    assert solve_for(level, "n", "draws", "0.08", ">") == expected


def test_a_formula_for_few_draws_is_not_shown_for_many():
    shown = steps(lambda n: spins(F(1, 2), n).chance(RED >= 60), "draws", "1/2")
    assert "n = 119" in shown
    assert "0 = 1/2" not in shown


@pytest.mark.parametrize(
    ("question_with", "kind", "stated", "sign", "cause"),
    [
        (lambda n: bag(n, n, 1, RED == 1), "count", "1/2", "=", "Every value"),
        (lambda n: bag(n, -n - 1, 1, RED == 1), "count", "1/2", "=", "No value of n was found"),
        (lambda n: bag(n, 3, 1, cm.count("rde") == 1), "count", "1/2", "=", "^This deck.*rde"),
        (lambda n: bag(1, n, 1, RED == 1), "count", "1/5000000000", "=", "too large to check"),
        (lambda n: bag(1, n, 1, RED == 1), "count", "0.000001", "≥", "greatest is 999999"),
        (lambda n: spins(0.001, capped(n)).chance(RED > 0), "draws", "99%", "≥", "a larger number"),
        (lambda n: spins(0.001, capped(n)).chance(RED > 0), "draws", "99%", "≤", "a larger number"),
        (lambda n: spins(0.002, capped(n)).chance(RED == 1), "draws", "0.002", "=", "a larger"),
        (lambda p: spins(p, 2_000).chance(RED > 0), "chance", "1/2", "=", "no formula"),
        (lambda p: spins(p, 2).chance(RED > 0), "chance", "1/2", "≥", "number alone"),
        (lambda p: spins(p, 2).chance(RED < 3), "chance", "1", "=", "Every value"),
        (lambda x: cm.Bet(DIE, {6: abs(x)}, 1), "amount", "0", "=", "no formula"),
    ],
)
def test_what_cannot_be_solved_is_refused(question_with, kind, stated, sign, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        solve_for(question_with, "n", kind, stated, sign)


def test_a_search_that_runs_out_of_time_is_refused_and_not_cut_short(monkeypatch):
    monkeypatch.setattr(unknowns, "MOST_SECONDS", -1)
    with pytest.raises(cm.CardmathError, match="too large"):
        solve_for(lambda n: bag(n, 3, 1, RED == 1), "n", "count", "1/2")
