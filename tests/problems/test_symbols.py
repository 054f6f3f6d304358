"""A formula gives, at every value that makes sense, what the question gives with that number."""

import subprocess
import sys
from fractions import Fraction as F
from itertools import product

import pytest
import sympy

import cardmath as cm
from cardmath.language import speaking

p, q, n, m, x = sympy.symbols("p q n m x")
hits, reds, DIE = cm.count("hit"), cm.count("red"), cm.Deck(range(1, 7))
CHANCES = [F(0), F(1, 7), F(1, 2), F(9, 10), F(1)]
VALUES = {p: CHANCES, q: CHANCES, n: range(7), m: range(4), x: [F(-3), F(1), F(19, 2)]}


def shot(chance):
    return cm.Spinner({"hit": chance, "miss": ...})


def bag(red, blue):
    return cm.Deck({"red": red, "blue": blue})


def best_of_three(p):
    game = shot(p)
    match = cm.Stages(a=game, b=game, c=lambda a, b: cm.Stages.SKIP if a == b else game)
    return match.chance(hits == 2)


def ill_if_positive(p):
    story = cm.Stages(ill=shot(p), test=lambda ill: shot(0.9 if ill == "hit" else 0.05))
    return story.chance(cm.stage("ill") == "hit", given=cm.stage("test") == "hit")


def moved_across(n, m):
    story = cm.Stages(moved=bag(2, n).draw(2), ball=lambda moved: bag(1, m) + moved)
    return story.chance(cm.stage("ball") == "red")


QUESTIONS = {
    "a hit in five": lambda p: shot(p).draw(5).chance(hits >= 1),
    "three sectors": lambda p: (
        cm.Spinner({1: p / 2, 2: 0.25 * p, 3: ...}).draw(3).chance(cm.total() > 5)
    ),
    "two chances": lambda p, q: cm.Stages(a=shot(p), b=shot(q)).chance(hits == 1),
    "a best of three": best_of_three,
    "Bayes": ill_if_positive,
    "three blue, from few": lambda n: bag(3, n).draw(3).chance(reds == 0),
    "a bag of six": lambda n: bag(n, 6 - n).draw(3).chance(reds == 2, given=reds >= 1),
    "two counts": lambda n, m: bag(n, m).draw(2, replace=True).chance(cm.distinct() == 2),
    "deck arithmetic": lambda n: (2 * bag(2, n) - "red" + {"blue": n}).draw(2).count("red"),
    "a function": lambda n: (
        cm.Deck({1: n, 2: 2}).draw(2, ordered=True).chance(lambda h: h[0] < h[1])
    ),
    "two hands": lambda n: (
        cm.Deck({1: n, 2: 2, 3: 2}).deal(2, 2).chance(cm.total(hand=0) > cm.total(hand=1))
    ),
    "a deck put back": lambda n: (
        cm.Deck({1: n, 2: 5 - n}).draw(4, ordered=True, replace=True).map(cm.card_at(0))
    ),
    "balls moved across": moved_across,
    "a prize and a price": lambda x, m: cm.Bet(DIE, {6: x, 5: 1}, price=m),
    "a bet on a chance": lambda p, x: cm.Bet(shot(p).draw(2).chance(hits == 2), 2 * x, 1),
    "a wait": lambda p: shot(p).draw_until("hit"),
    "a short wait": lambda p: shot(p).draw_until("hit").at_most(3),
    "n shots, a hit": lambda p, n: shot(p).draw(n).chance(hits >= 1),
    "n shots, all hits": lambda p, n: shot(p).draw(n).chance(hits == n),
    "n shots, the mean": lambda p, n: shot(p).draw(n + 1).count("hit"),
    "n rolls, two sixes": lambda n: DIE.draw(n, replace=True).chance(cm.count(6) == 2),
    "n rolls, given one": lambda n: DIE.draw(n, replace=True).chance(
        cm.count(6) > 2, given=cm.count(6) != 0
    ),
    "n shots, few misses": lambda n: (
        shot(0.3).draw(n).chance((hits >= n - 1) | (cm.count("miss") == 3))
    ),
    "n balls": lambda n: bag(2, 4).draw(n).chance(reds.between(1, 1)),
    "n balls, by their count": lambda n, m: bag(3, m).draw(n).count("red").at_most(1),
}


def answer(question):
    exact = question.exact()
    return getattr(exact, "mean", exact)


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_formula_and_its_steps_agree_with_every_number(name):
    ask = QUESTIONS[name]
    letters = sympy.symbols(ask.__code__.co_varnames[: ask.__code__.co_argcount])
    question, compared = ask(*letters), 0
    formulas = [answer(question), question.explain().result]
    for values in product(*map(VALUES.get, letters)):
        try:
            expected = answer(ask(*values))
        except cm.CardmathError:
            continue
        compared += 1
        for formula in formulas:
            assert formula.subs(dict(zip(letters, values, strict=True))) == expected
    assert compared >= 4
    assert len(question.explain()) <= 6
    with speaking("he"):
        assert question._repr_html_()
        assert question.explain()._repr_html_()


def test_formulas_are_as_a_textbook_writes_them():
    assert shot(p).draw(5).chance(hits >= 1).exact() == 1 - (1 - p) ** 5
    assert shot(p).draw(5).count("hit").exact()[2] == 10 * p**2 * (1 - p) ** 3
    assert best_of_three(p).exact() == p**2 * (3 - 2 * p)
    assert bag(n, 10 - n).draw(2).chance(reds == 1).exact() == n * (10 - n) / 45
    assert shot(p).draw(n).chance(hits >= 1).exact() == 1 - (1 - p) ** n
    assert shot(p).draw(n).count("hit").exact().variance == n * p * (1 - p)
    assert shot(p).draw_until("hit").exact().mean == 1 / p


def test_symbols_that_cancel_and_sympys_numbers_are_just_numbers():
    assert len(bag(n, 10 - n)) == bag(n, 10 - n).count("red", "blue") == 10
    assert bag(sympy.Integer(3), 5) == bag(3, 5)
    assert shot(sympy.Rational(3, 10)) == shot(sympy.Float(0.3)) == shot(0.3)
    half = bag(n, n).draw().chance(reds == 1).exact()
    assert (half, type(half)) == (F(1, 2), F)
    genes = cm.Spinner({"AA": p**2, "Aa": 2 * p * (1 - p), "aa": (1 - p) ** 2})
    assert genes.draw().chance(cm.count("aa") == 0).exact().expand() == 2 * p - p**2


def test_the_variance_of_a_count_without_replacement():
    formula = bag(3, 5).draw(n).count("red").exact().variance
    assert formula.subs(n, 4) == bag(3, 5).draw(4).count("red").exact().variance


def test_a_formula_in_one_chance_is_plotted_against_it():
    line = best_of_three(p).plot().data[0]
    assert list(line.y) == pytest.approx([p * p * (3 - 2 * p) for p in line.x])
    assert (line.x[0], line.x[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: shot(p).draw(2).chance(hits == 1).sample(), "number in place of p"),
        (lambda: shot(0.3).draw(n).chance(hits == 1).sample(), "number in place of n"),
        (lambda: moved_across(n, 3).sample(), "number in place of n"),
        (lambda: bag(n, 3).draw(2).count("red").plot(), "number in place of n"),
        (lambda: len(bag(n, 3)), "number in place of n"),
        (lambda: list(bag(n, 10 - n)), "number in place of n"),
        (lambda: cm.Venn({"A": p}), "number in place of p"),
        (lambda: cm.Stages(a=shot(0.3).draw(n)), "number in place of n"),
        (lambda: cm.Spinner({"a": p, "b": q}), "not 1 for every value"),
        (lambda: cm.Spinner({"a": p, "b": 1 - p, "c": 0.1}), "more than 1"),
        (lambda: cm.Spinner({"a": p, "b": 0.6, "c": 0.6, "d": ...}), "more than 1"),
        (lambda: shot(sympy.I * p), "not a number"),
        (lambda: bag(n, 4 - n).draw(5), "5"),
        (lambda: bag(n, 3).draw(2).chance(reds == n).exact(), "cannot be compared"),
        (lambda: cm.Bet(DIE, {x: 3}), "cannot be compared"),
        (lambda: cm.Bet(DIE, {6: x}).chance(0).exact(), "cannot be compared"),
        (lambda: shot(p).draw(n).chance(cm.count("hti") == 1), "hti"),
        (lambda: DIE.draw(n, replace=True).total().exact(), "about one count"),
        (lambda: shot(p).draw(n).chance(hits > n / 2).exact(), "about one count"),
        (lambda: shot(p).draw(n).chance((hits > 0) & (hits < n)).exact(), "about one count"),
        (lambda: shot(p).draw(n).chance(hits % 2 == 0).exact(), "about one count"),
        (lambda: shot(p).draw(n).chance(hits * hits == 4).exact(), "about one count"),
        (lambda: DIE.draw(n).chance(cm.count(1) > cm.count(2)).exact(), "about one count"),
    ],
)
def test_what_a_symbol_cannot_do_is_refused(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()


def test_numbers_alone_never_load_sympy():
    program = """
import sys, cardmath as cm
cm.solve(lambda n: (cm.Deck({1: n, 2: 3}) - 2).draw(2).total(), 3, among=range(9))
cm.Bet(cm.Spinner({1: 0.3, 2: ...}), {1: 5}, 1).mean_gain
sys.exit("sympy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
