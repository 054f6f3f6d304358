"""Statistics, runs, waits and named variables in words, against brute force and `statistics`."""

from fractions import Fraction as F
from itertools import combinations, pairwise, permutations, product
from math import comb, exp, sqrt
from random import Random
from statistics import NormalDist, mean, pvariance

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.notation import read_problem

TOSSES = ["".join(tosses) for tosses in product("HT", repeat=6)]
ROLLS = list(product(range(1, 7), repeat=3))
COINS, DICE, DIE = (
    {"spinner": "a coin", "draws": 6},
    {"spinner": "three dice"},
    {"spinner": "a die"},
)
TABLE, HEIGHTS = {"variable": "0: 0.2, 1: 0.3, 2: 0.1, 3: rest"}, {"variable": "N(170 cm, 8²)"}
TENTHS, CURVE = [F(x) for x in "0011123333"], NormalDist(170, 8)
BET = {**DIE, "prizes": "6: 9, 5: 1", "price": 2}


def share(trials, test):
    return mean(F(bool(test(trial))) for trial in trials)


def is_straight(roll):
    return all(b == a + 1 for a, b in pairwise(sorted(roll)))


@pytest.mark.parametrize(
    ("typed", "ask", "trials", "test"),
    [
        (COINS, "3 heads in a row", TOSSES, lambda t: "HHH" in t),
        (COINS, "heads on 3 consecutive tosses", TOSSES, lambda t: "HHH" in t),
        (COINS, "no two heads in a row", TOSSES, lambda t: "HH" not in t),
        (COINS, "no more than 2 tails in a row", TOSSES, lambda t: "TTT" not in t),
        (COINS, "the longest run of heads is 2", TOSSES, lambda t: "HH" in t and "HHH" not in t),
        (COINS, "the same side 3 times in a row", TOSSES, lambda t: "HHH" in t or "TTT" in t),
        (COINS, "first heads and 3 tails in a row", TOSSES, lambda t: t[0] == "H" and "TTT" in t),
        (DICE, "a straight", ROLLS, is_straight),
        (DICE, "2 consecutive numbers", ROLLS, lambda r: any(x + 1 in r for x in r)),
        (DICE, "two consecutive sixes", ROLLS, lambda r: (6, 6) in pairwise(r)),
        (DICE, "the sum of the best two is 10", ROLLS, lambda r: sum(r) - min(r) == 10),
        (DICE, "the two lowest add up to 4 or less", ROLLS, lambda r: sum(r) - max(r) <= 4),
        (
            {"stages": "top shelf: 1 to 2\nlow shelf: 1 to 3"},
            "top is 2",
            list(product((1, 2), (1, 2, 3))),
            lambda pair: pair[0] == 2,
        ),
        (DICE, "התוצאות שונות", ROLLS, lambda r: len({*r}) == 3),
        (
            {"bag": "3 red, 2 blue", "draws": 4},
            "2 red in a row",
            list(permutations("rrrbb", 4)),
            lambda hand: "rr" in "".join(hand),
        ),
        (
            {"stages": "a: 1 to 3\nb: 2 to 5\nc: 1 to 4"},
            "a straight or the sum of the highest two is 9",
            list(product(range(1, 4), range(2, 6), range(1, 5))),
            lambda r: is_straight(r) or sum(r) - min(r) == 9,
        ),
    ],
)
def test_runs_and_the_best_few_are_counted_and_played_alike(typed, ask, trials, test):
    problem = read_problem(**typed, ask=ask)
    assert problem.question().exact() == share(trials, test)
    dice = Random(1)
    played = mean(problem.trial(dice)[1] for _ in range(600))
    assert played == pytest.approx(share(trials, test), abs=0.07)


@pytest.mark.parametrize(
    ("typed", "ask", "answer"),
    [
        (DICE, "mean total", F(21, 2)),
        (DICE, "שונות הסכום", pvariance([F(sum(roll)) for roll in ROLLS])),
        (DICE, "median of the highest", 5),
        (DIE, "standard deviation", sqrt(35 / 12)),
        (
            {"bag": "3 red, 2 blue", "draws": 3, "given": "at least 2 red"},
            "variance of the number of red",
            pvariance([F(sum(x)) for x in combinations([1, 1, 1, 0, 0], 3) if sum(x) >= 2]),
        ),
        ({**DIE, "until": "6"}, "variance", 30),
        ({**DIE, "until": "6"}, "not 3", 1 - F(25, 216)),
        (BET, "variance of the gain", pvariance(map(F, [7, -1, -2, -2, -2, -2]))),
        (BET, "median", -2),
        (TABLE, "variance of 3 - 2X", pvariance(3 - 2 * x for x in TENTHS)),
        (TABLE, "E[X^2 + X]", mean(x * x + x for x in TENTHS)),
        (TABLE, "E(X | X > 0)", mean(x for x in TENTHS if x > 0)),
        (TABLE, "P(X > 1 | X > 0)", F(5, 8)),
        (TABLE, "P(3 > X > 1)", F(1, 10)),
        (TABLE, "X < 1 or X > 2", F(6, 10)),
        (TABLE, "X = 1,2 or 3", F(8, 10)),
        ({**DIE, "until": "6"}, "1,2 or 3", 1 - F(125, 216)),
        (TABLE, "X is odd", F(7, 10)),
        (TABLE, "the 60th percentile", 2),
        (HEIGHTS, "between 160 and 175 cm", CURVE.cdf(175) - CURVE.cdf(160)),
        (HEIGHTS, "over 182 given over 170", 2 * (1 - CURVE.cdf(182))),
        (HEIGHTS, "the height exceeded by 10%", CURVE.inv_cdf(0.9)),
        (HEIGHTS, "P(X < k) = 0.2", CURVE.inv_cdf(0.2)),
        (HEIGHTS, "the top 5%", CURVE.inv_cdf(0.95)),
        ({"variable": "normal, mean 0, variance 2"}, "under 1", NormalDist(0, sqrt(2)).cdf(1)),
        ({"variable": "Poisson, 3 an hour"}, "none in an hour", exp(-3)),
        ({"variable": "Y ~ B(5,1/3)"}, "P(Y = 2)", comb(5, 2) * F(8, 3**5)),
    ],
)
def test_a_question_about_a_variable_gets_its_number(typed, ask, answer):
    question = cm.problem(**typed, ask=ask)
    assert float(question.exact()) == pytest.approx(float(answer))
    assert float(question.explain().result) == pytest.approx(float(answer))


@pytest.mark.parametrize(
    "table",
    [
        "-1: 25%\n0: rest\n2: 50%",
        "x\t-1\t0\t2\nP(X = x)\t1/4\t?\t1/2",
        "| x | -1 | 0 | 2 |\n|--|--|--|--|\n| P(x) | k | k | 2k |",
        "Net gain -1 0 2\nProbability 0.25 0.25 0.5",
        "x\tp\n-1\t0.25\n0\t0.25\n2\t0.5",
        "-1 0 2\n0.25 0.25 0.5",
        "P(X=-1) = 0.25, P(X=0) = 0.25, P(X=2) = 0.5",
    ],
)
def test_a_table_is_read_however_it_is_laid_out(table):
    assert dict(cm.problem(variable=table).exact()) == {-1: F(1, 4), 0: F(1, 4), 2: F(1, 2)}


@pytest.mark.parametrize(
    ("until", "test"),
    [
        ("the total passes 9", lambda rolls: sum(rolls) > 9),
        ("the total reaches 9", lambda rolls: sum(rolls) >= 9),
        ("two sixes", lambda rolls: rolls.count(6) >= 2),
        ("the second six", lambda rolls: rolls.count(6) >= 2),
        ("two sixes in a row", lambda rolls: (6, 6) in pairwise(rolls)),
        ("a repeat", lambda rolls: len({*rolls}) < 3),
        ("even and prime", lambda rolls: 2 in rolls),
        ("עד שיוצא 3", lambda rolls: 3 in rolls),
    ],
)
def test_a_wait_has_ended_by_the_third_roll_when_its_event_has_happened(until, test):
    problem, dice = read_problem(**DIE, until=until, ask="at most 3"), Random(2)
    assert problem.question().exact() == share(ROLLS, test)
    played = mean(problem.trial(dice)[1] for _ in range(300))
    assert played == pytest.approx(share(ROLLS, test), abs=0.09)


def test_a_count_against_another_is_about_all_the_tries_so_far():
    wait = cm.problem(bag="3 red, 2 blue", until="more red than blue", ask="exactly 3")
    assert wait.exact() == F(2 * 3 * 2, 5 * 4 * 3)


def test_a_comma_parts_thousands_in_a_large_draw():
    tail = cm.problem(spinner="a coin", draws="10,000", ask="more than 5,100 heads").exact()
    assert float(tail) == pytest.approx(1 - NormalDist(5000, 50).cdf(5100.5), abs=1e-5)


@pytest.mark.parametrize(
    ("typed", "solutions"),
    [
        ({"variable": "B(5, p)", "ask": "at least 1", "answer": "0.83193"}, [F(3, 10)]),
        ({"variable": "B(10, p)", "ask": "variance", "answer": "2.1"}, [F(3, 10), F(7, 10)]),
        ({"variable": "0: 0.2, 1: p, 2: rest", "ask": "mean", "answer": "1.3"}, [F(3, 10)]),
    ],
)
def test_a_letter_in_a_variable_is_solved_for(typed, solutions):
    assert list(cm.problem(**typed)) == solutions


REFUSED = {
    "variable": [
        "N(170, 64) | variance or the standard deviation",
        "normal, mean 1.7 m, sd 8 cm | unit",
        "normal, mean 5 kg, sd 4 pounds | unit",
        "normal, mean 170, sd 5% | each number once",
        "normal, mean 170, sd 0 | more than 0",
        "binomial, 10 trials, 1 success | each number once",
        "binomial, 20 trials, probability of failure 0.4 | does not fit",
        "negative binomial, n = 3, p = 0.5 | does not fit",
        "Poisson, mean 3 minutes | unit",
        "x 0 1 2\nF(x) 0.2 0.3 0.5 | one chance for each",
        "x\t1-3\t4\nP\t0.25\t0.25 | plain numbers",
        "0: 2, 1: 5 | not a random variable",
    ],
    "table": [
        "E(X) + 1 | does not fit",
        "E(X)^2 | does not fit",
        "E(Y) | does not fit",
        "X - 1 | does not fit",
        "sample variance | does not fit",
        "between 1 and 3 | its ends",
        "the value that 90% are below | separate values",
    ],
    "coins": [
        "exactly 3 heads in a row | more than one way",
        "2 heads or 2 tails in a row | which counts",
        "3 heads or tails in a row | what follows what",
        "at least 2 heads in 6 consecutive tosses | what follows what",
        "not heads on 3 consecutive tosses | two ways",
    ],
    "dice": [
        "2 consecutive even numbers | what follows what",
        "total 7 highest 2 | which number",
        "מהי השונות? | of what",
        "אין מספרים עוקבים | does not fit",
        "the total of the highest is 2 | does not fit",
        "סכום התוצאות הגדולות מ-3 | does not fit",
        "מספר התוצאות השונות | does not fit",
    ],
    "until": [
        "an even number and a prime | how many",
        "all the same | to wait for",
        "two of each | does not suit",
    ],
    "normal": ["the chance of the top 10% | does not fit", "at least 2 students | does not fit"],
    "calls": ["mean time | does not fit", "proportion over 0.5 | does not fit", "2 hours | unit"],
    "wait": ["mean score | number of tries"],
    "bet": ["expected winnings | about the gain"],
}
SETTINGS = {
    "table": TABLE,
    "calls": {"variable": "Poisson, 3 an hour"},
    "normal": HEIGHTS,
    "coins": COINS,
    "dice": DICE,
    "bet": BET,
    "until": DIE,
    "variable": {},
}


@pytest.mark.parametrize(("kind", "case"), [(x, case) for x in REFUSED for case in REFUSED[x]])
def test_what_could_be_misread_is_refused_with_its_cause(kind, case):
    text, cause = case.split(" | ")
    field = kind if kind in ("until", "variable") else "ask"
    with pytest.raises(cm.WordingError, match=cause):
        cm.problem(**SETTINGS.get(kind, {**DIE, "until": "6"}), **{field: text})


_TOKENS = """X P E ( ) | = < ≥ - + / % ² , : 0 1 2 0.5 mean sd variance normal B Poisson N n p
of and or
not given between percentile 90th below top cm an hour none rest x שונות מעל ה"""
SOUP = st.lists(st.sampled_from([*_TOKENS.split(), "\t", "\n"]), min_size=1, max_size=8).map(
    " ".join
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(SOUP)
def test_any_text_about_a_variable_is_read_or_refused(text):
    for typed in ({"variable": text}, {**HEIGHTS, "ask": text}, {**TABLE, "given": text}):
        try:
            said = read_problem(**typed).said()
        except cm.CardmathError:
            continue
        assert all(sentence.endswith(".") for sentence in said)
