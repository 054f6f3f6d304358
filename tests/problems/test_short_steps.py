"""Steps stay short, and what they write is what they claim, whatever the size of the question."""

import random
from fractions import Fraction as F
from math import comb

import pytest
import sympy

import cardmath as cm
from cardmath import count, total
from cardmath.present.worked.formulas import Known, Sigma
from tests.problems.test_board_wording import steps

P, N = sympy.symbols("p n")
DIE = cm.Deck(range(1, 7))
SHOT = cm.Spinner({"hit": 0.3, "miss": ...}, noun="shot")
COIN = cm.Deck(["heads", "tails"], noun="toss")
URN = cm.Deck({"red": 5, "blue": 3, "green": 2}, noun="ball")
PACK = cm.cambio.deck().without("joker")
YEAR = cm.Deck(range(365))
TWO = {"A": 0.5, "B": 0.4}


def dice(number):
    return DIE.draw(number, replace=True)


def as_written(formula):
    """The value of what a reader sees, with every Σ added up term by term."""
    if isinstance(formula, Known):
        return as_written(formula.args[-1 if len(formula.args) > 2 else 0])
    if isinstance(formula, Sigma):
        term, letter, low, high = formula.args
        return sum(as_written(term).subs(letter, k) for k in range(low, high + 1))
    if isinstance(formula, sympy.UnevaluatedExpr):
        return as_written(formula.args[0])
    return formula.func(*map(as_written, formula.args)) if formula.args else formula


def three_alike(hand):
    suits = {card.suit for card in hand}
    return 50 if suits == {"H"} else 25 if suits <= {"S", "C"} else 0


@pytest.mark.parametrize(
    ("question", "line"),
    [
        (SHOT.draw(100).count("hit"), "E(X) = np = 100 × 0.3 = 30"),
        (
            COIN.draw(100, replace=True).chance(count("heads") > 60),
            "Σ(k = 61 … 100) C(100, k) × (1/2)^k × (1/2)^(100 − k) ≈ 0.0176001",
        ),
        (SHOT.draw(100_000).chance(count("hit") > 30_100), "Σ(k = 30101 … 100000)"),
        (SHOT.draw(20).chance(count("hit") % 2 == 0), "Σ(k = 0, 2, 4 … 20)"),
        (dice(5).chance(count(6) == 3), "formula for three sixes:"),
        (SHOT.draw(5).chance(count("hit") == 2), "two hits and three misses"),
        (dice(3).chance(total() == 10), "1, 3, 6"),
        (dice(3).total(), "25/216  27/216  27/216"),
        (dice(10).chance(total() == 35), "(−1)^k × C(10, k) × C(34 − 6k, 9))/6^10"),
        (dice(1000).chance(total() > 3550), "≈ 0.174898"),
        (dice(1000).total(), "1000 × 7/2 = 3500"),
        (dice(5).chance(cm.highest() == 4), "(4/6)^5 − (3/6)^5"),
        (dice(5).map(cm.highest()), "1 − (5/6)^5"),
        (cm.Deck({"bad": 30, "good": 170}).draw(20).chance(count("bad") >= 6), "Σ(k = 6 … 20)"),
        (dice(4).chance(total(highest=3) >= 15), "(131 + 94 + 54 + 21)/6^4"),
        (dice(5).chance(cm.straight() == 5), "(120 + 120)/6^5"),
        (COIN.draw(100, replace=True, ordered=True).chance(cm.streak("heads") >= 6), "a(100)"),
        (dice(9000).chance(total(highest=2) == 12), "6^9000 ≈ "),
        (YEAR.draw(365, replace=True).chance(cm.distinct() < 365), "≈ 1 − 1.45496 × 10^−157"),
        (cm.Bet(PACK.draw(3), three_alike, price=5), "three ♥     C(13, 3)/C(52, 3)"),
        (cm.Bet(PACK.draw(2), lambda h: len({c.rank for c in h}) % 2), "13 × C(4, 2)"),
        (cm.Bet(URN.draw(3), lambda h: 9 * (h.count("red") == 3)), "anything else"),
        (cm.Bet(dice(3).count(6), {1: 2, 2: 3, 3: 4}), "C(3, 2) × (1/6)^2 × 5/6"),
        (cm.Venn({**TWO, "A and B": 0.2}).chance("A or B"), "0.5 + 0.4 − 0.2 = 0.7"),
        (cm.Venn(TWO, independent=["A", "B"]).chance("A", given="B"), "P(A | B) = P(A)."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_long_question_gets_its_short_formula(question, line):
    shown, exact = steps(question), question.exact()
    assert line in shown
    assert len(shown.splitlines()) <= 12
    assert question.explain().result == getattr(exact, "mean", exact)


def test_a_binomial_tail_is_the_sum_that_it_shows():
    question = COIN.draw(100, replace=True).chance(count("heads") > 60)
    tail = F(sum(comb(100, k) for k in range(61, 101)), 2**100)
    assert as_written(question.explain().formula) == question.explain().result == tail


@pytest.mark.parametrize("sign", ["__lt__", "__le__", "__eq__", "__ne__", "__ge__", "__gt__"])
@pytest.mark.parametrize("bound", [-1, 0, 99.5, 100, 400])
def test_the_ends_of_a_long_sum_are_found_without_trying_every_count(sign, bound):
    question = SHOT.draw(400).chance(getattr(400 - count("miss"), sign)(bound))
    holds = [k for k in range(401) if getattr(F(400 - k), sign)(F(bound))]
    sums = question.explain("binomial").formula.atoms(Sigma)
    assert not sums or sorted(k for x in sums for k in range(x.args[2], x.args[3] + 1)) == holds
    assert question.explain().result == question.exact()


def random_question(rng):
    low, sides = rng.choice([1, 1, 0, -2, 3]), rng.randint(2, 6)
    deck = cm.Deck({low + n: rng.choice([1, 1, 1, 2, 5]) for n in range(sides)})
    deck = rng.choice([deck, cm.Deck(range(low, low + sides))])
    replace = rng.random() < 0.6
    size = rng.randint(1, 8 if replace else len(deck))
    measures = [total(), cm.highest(), cm.lowest(), count(low), cm.distinct(), cm.straight()]
    measure = rng.choice(measures)
    draw = deck.draw(size, replace=replace)
    a, b = sorted(rng.choices(list(draw.map(measure).exact()), k=2))
    event = rng.choice([measure == a, measure >= a, measure <= b, measure.between(a, b)])
    return draw, measure, event, rng.choice([None, None, measure >= a, count(low + 1) <= size // 2])


@pytest.mark.parametrize("seed", range(150))
def test_every_method_writes_a_formula_whose_value_is_the_answer(seed):
    draw, measure, event, given = random_question(random.Random(seed))
    question = draw.chance(event, given=given)
    if given is not None and not draw.chance(given).exact():
        with pytest.raises(cm.ImpossibleError):
            question.explain()
        return
    for method in question.methods:
        assert as_written(question.explain(method).formula) == question.exact(), method
    assert as_written(draw.map(measure).explain().formula) == draw.map(measure).exact().mean
    assert len(steps(question).splitlines()) <= 14


@pytest.mark.parametrize(
    ("question", "line"),
    [
        (cm.Spinner({"hit": P, "miss": ...}).draw(5).chance(count("hit") >= 1), "1 − (1 − p)^5"),
        (
            cm.Deck({"red": 4, "blue": N}).draw(2).chance(count("red") == 2),
            "4/(n + 4) × 3/(n + 3) = 12/((n + 3)(n + 4))",
        ),
        (cm.Spinner({"hit": P, "miss": ...}).draw(3).chance(count("hit") >= 2), "p^2(3 − 2p)"),
        (cm.Bet(cm.Deck({"red": 4, "blue": N}), {"red": 10}, price=2), "40/(n + 4) − 2"),
    ],
)
def test_letters_are_written_as_a_teacher_writes_them(question, line):
    exact = question.exact()
    assert line in steps(question)
    assert (
        sympy.simplify(as_written(question.explain().formula) - getattr(exact, "mean", exact)) == 0
    )


def test_a_deck_with_letters_that_is_put_back_gives_chances_and_not_ways():
    first = cm.Deck({1: N, 2: 5 - N}).draw(4, ordered=True, replace=True).map(cm.card_at(0))
    assert sympy.simplify(first.explain().result - (2 - N / 5)) == 0


def test_a_tail_too_far_to_write_is_about_zero():
    assert steps(cm.Normal(0, 1) > 10**6).endswith("≈ 0")


def test_a_case_is_named_in_hebrew():
    cm.set_language("he")
    assert "שלוש פעמים 6" in steps(dice(5).chance(count(6) == 3))
    mixed = URN.draw(3).chance((count("red") == 2) & (count("blue") == 1))
    assert "פעמיים red ופעם אחת blue" in steps(mixed, "counting")
