"""Expressions over several draws, against a list of every way that all the draws can fall."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest

import cardmath as cm

CARDS, TABLE = [1, 2, 2, 5], {0: Fraction(1, 5), 1: Fraction(3, 10), 3: Fraction(1, 2)}
DIE = cm.Deck(range(1, 7))
OUTCOMES = [
    ((dice, hand, value), Fraction(1, 9 * 12) * chance)
    for dice in product(range(1, 4), repeat=2)
    for hand in permutations(CARDS, 2)
    for value, chance in TABLE.items()
]


def atoms():
    dice, hand = cm.Deck([1, 2, 3]).draw(2, replace=True), cm.Deck(CARDS).draw(2, ordered=True)
    return [
        (dice.total(), lambda w: sum(w[0])),
        (dice.count(3), lambda w: w[0].count(3)),
        (dice.map(cm.highest()), lambda w: max(w[0])),
        (hand.total(), lambda w: sum(w[1])),
        (hand.map(cm.card_at(0)), lambda w: w[1][0]),
        (hand.map(2 * cm.count(2) - cm.total()), lambda w: 2 * w[1].count(2) - sum(w[1])),
        (cm.Variable(TABLE), lambda w: w[2]),
    ]


def number(dice, known, depth):
    if depth == 0:
        return dice.choice(known)
    (x, f), (y, g) = number(dice, known, depth - 1), number(dice, known, dice.randrange(depth))
    join, k = dice.choice([operator.add, operator.sub, operator.mul]), dice.choice([-2, 3, 0])
    return dice.choice(
        [
            (join(x, y), lambda w: join(f(w), g(w))),
            (join(x, y), lambda w: join(f(w), g(w))),
            (join(k, x), lambda w: join(k, f(w))),
            (x / 2 + y, lambda w: Fraction(f(w), 2) + g(w)),
            (abs(x - 3), lambda w: abs(f(w) - 3)),
            (x**2, lambda w: f(w) ** 2),
            (x.map(max, y), lambda w: max(f(w), g(w))),
        ]
    )


def event(dice, known, depth):
    if depth == 0:
        (x, f), (y, g) = number(dice, known, dice.randrange(3)), number(dice, known, 0)
        holds = dice.choice([operator.lt, operator.ge, operator.eq, operator.ne])
        if dice.random() < 0.5:
            return holds(x, 3), lambda w: holds(f(w), 3)
        return holds(x, y), lambda w: holds(f(w), g(w))
    (a, f), (b, g) = event(dice, known, depth - 1), event(dice, known, 0)
    return dice.choice(
        [
            (a & b, lambda w: f(w) and g(w)),
            (a | b, lambda w: f(w) or g(w)),
            (~a, lambda w: not f(w)),
        ]
    )


def brute(read, given=lambda w: True):
    weights = Counter()
    for way, chance in OUTCOMES:
        weights[read(way)] += chance * given(way)
    return cm.Distribution(weights)


def is_near(estimate, value):
    return abs(estimate.value - float(value)) <= 2.5 * (estimate.high - estimate.low) + 1e-9


@pytest.mark.parametrize("seed", range(60))
def test_a_random_variable_has_the_distribution_and_moments_of_brute_force(seed):
    dice, known = random.Random(seed), atoms()
    (x, f), (y, g) = number(dice, known, 1 + seed % 3), number(dice, known, seed % 2)
    expected = brute(f)
    assert x.exact() == expected
    link = brute(lambda w: f(w) * g(w)).mean - expected.mean * brute(g).mean
    answers = [(cm.mean(x), expected.mean), (cm.variance(x), expected.variance)]
    for question, value in [*answers, (cm.covariance(x, y), link)]:
        assert question.exact() == value == question.explain().result
        assert is_near(question.sample(4_000, seed), value)
    assert x.explain().result == expected.mean


@pytest.mark.parametrize("seed", range(60))
def test_a_random_event_and_condition_agree_with_brute_force(seed):
    dice, known = random.Random(seed), atoms()
    (a, f), (b, g) = event(dice, known, seed % 3), event(dice, known, 0)
    assert a.exact() == brute(f)[True] == a.explain().result
    assert is_near(a.sample(4_000, seed), a.exact())
    x, h = number(dice, known, 1)
    if b.exact() == 0:
        with pytest.raises(cm.ImpossibleError):
            a.given(b).exact()
        return
    assert a.given(b).exact() == brute(f, g)[True] == a.given(b).explain().result
    assert x.given(b).exact() == brute(h, g)
    spread = cm.variance(x.given(b))
    assert spread.exact() == brute(h, g).variance == spread.explain().result
    assert is_near(x.given(b).sample(4_000, seed).mean, brute(h, g).mean)


def test_one_draw_is_shared_and_another_is_independent():
    dice = DIE.draw(2, replace=True)
    x, again, other = dice.total(), dice.total(), DIE.draw(2, replace=True).total()
    assert (x + x).exact() == (2 * x).exact() == (x + again).exact()
    assert (x + other).exact() == DIE.draw(4, replace=True).total().exact()
    assert (x.at_least(8) & dice.chance(cm.count(6) == 1)).exact() == Fraction(8, 36)
    measure = cm.total()
    assert (dice.map(measure) == DIE.draw(2, replace=True).map(measure)).exact() < 1
    assert (x - x.repeat(1).total()).exact().variance == 2 * x.exact().variance


def test_a_condition_stays_with_its_variable():
    dice, y = DIE.draw(2, replace=True), cm.Variable(TABLE)
    x, sixes = dice.total(), dice.count(6)
    high = dice.total(given=cm.count(6) >= 1)
    assert x.given(sixes >= 1).exact() == high.exact() == x.given(cm.count(6) >= 1).exact()
    assert cm.mean(2 * high + y).exact() == 2 * high.exact().mean + y.exact().mean
    same = x.given(sixes >= 1) - sixes.given(sixes >= 1)
    assert same.exact() == (x - sixes).given(sixes >= 1).exact()
    with pytest.raises(cm.SettingError, match="give the condition last"):
        high + sixes


def test_a_condition_may_be_written_twice_and_may_guard_a_division():
    dice = DIE.draw(2, replace=True)
    pair = (each.given(dice.count(6) >= 1) for each in (dice.total(), dice.count(1)))
    assert cm.covariance(*pair).exact() == Fraction(-50, 121)
    with pytest.raises(cm.SettingError, match="condition"):
        dice.total().given(dice.total(abs) > 3) + dice.total().given(dice.total(lambda x: -x) > 3)
    each = (dice.total() / dice.count(6)).given(dice.count(6) > 0)
    assert each.exact().mean == Fraction(2 * sum(range(7, 12)) + 6, 11) == each.explain().result
    assert is_near(each.sample(seed=1).mean, each.exact().mean)
    assert (each > 9).exact() == Fraction(4, 11) == (each > 9).explain().result


@pytest.mark.parametrize(
    "question",
    [
        cm.problem(bag="1 to 10", draws=3, ask="the first is over 7", given="total over 15"),
        cm.Deck(range(1, 11))
        .deal(2, 2)
        .chance(cm.total(hand=0) > cm.total(hand=1), cm.total() > 20),
    ],
)
def test_a_condition_that_reads_fewer_places_is_out_of_the_same_whole(question):
    assert question.explain().result == question.exact() < 1


def test_a_statistic_is_its_value_in_arithmetic():
    x = cm.Variable(TABLE)
    assert cm.mean(x) == 1.8 == round(cm.mean(x), 2)
    assert cm.quantile(x, 0.75) - cm.quantile(x, 0.25) == 2
    assert (x < cm.mean(x) - cm.std(x)).exact() == Fraction(1, 5)
    assert f"{x > 0:.0%} {cm.variance(x):.2f}" == "80% 1.56"


def test_a_wait_with_endless_states_is_compared_from_its_first_steps():
    level = cm.Deck(["H", "T"]).draw_until(cm.count("H") == cm.count("T"), replace=True)
    assert (
        (level <= 4).exact() == (level < 4.5).exact() == 1 - (level > 4).exact() == Fraction(5, 8)
    )


def test_a_function_that_gives_a_number_is_solved_past_one():
    assert cm.solve(lambda x: cm.Bet(DIE, {6: x}, price=2).mean_gain, equals=0) == [12]
    assert cm.solve(lambda p: p * p, equals=4) == []

    def moments(n, p):
        return n * p, n * p * (1 - p)

    assert cm.solve(moments, equals=(6, 4.2)) == [(20, Fraction(3, 10))]


def test_a_story_and_a_bet_share_their_outcome():
    story = cm.Stages(die=DIE, coins=lambda die: cm.Deck([0, 1]).draw(die, replace=True).total())
    assert cm.covariance(story.map("die"), story.map("coins")).exact() == Fraction(35, 24)
    dice = DIE.draw(2, replace=True)
    bet = cm.Bet(dice.total(), {7: 12}, price=2)
    assert bet.given(dice.total() == 7).exact() == {10: 1}
    assert (cm.Bet(dice, max) - dice.map(cm.highest())).exact() == {0: 1}


def test_the_hands_of_a_position_are_dealt_together():
    position = cm.cambio.Position(hand="2H 3H ? ?", opponents=["9S ? ?"])
    mine, theirs = position.hand_value(), position.hand_value(1)
    assert (mine < theirs).exact() == position.call(now=True).exact()["win"]
    assert (mine - position.hand_value()).exact() == {0: 1}
    assert cm.covariance(mine, theirs).exact() < 0
    assert (2 * mine > 20).exact() == mine.exact().at_least(11) == (2 * mine > 20).explain().result
    assert (position.call() == "win").exact() == position.call().exact()["win"]
    assert str((mine > 10).basis).startswith("Counting")


def test_a_reading_stays_a_reading():
    position = cm.cambio.Position(hand="2H ?", opponents=["? ? ?"], turns=4, kept={1: [0, 1]})
    theirs = position.reading().hand_value(1)
    assert cm.mean(2 * theirs).sample(seed=1).value == pytest.approx(
        2 * theirs.sample(seed=1).mean.value
    )
    assert 0 < (theirs > 12).explain().result < position.hand_value(1).exact().at_least(13)
    with pytest.raises(cm.NoExactAnswerError):
        cm.variance(theirs).exact()


def linked():
    position = cm.cambio.Position(hand="2H ? ?", opponents=["9S ? ?"], top="7C")
    facts, dice = cm.Venn({"A": 0.5, "B": 0.4, "A or B": 0.7}), DIE.draw(2, replace=True)
    walk = cm.Chain(start=1, step=lambda x: cm.Deck([x - 1, x + 1]), until=lambda x: x in (0, 4))
    yield lambda: position.stick() & (position.hand_value() > 5)
    yield lambda: position.hand_value() - position.reading().hand_value()
    yield lambda: facts.chance("A") & facts.chance("B")
    yield lambda: cm.covariance(walk.end(), walk.steps())
    yield lambda: walk.steps().at_most(3) & (walk.after(2) == 1)
    yield lambda: dice.total() + cm.Stages(roll=dice.total()).map("roll")
    x = cm.Variable(range(1, 4))
    yield lambda: cm.Stages(coin=cm.Deck([0, 1]), y=lambda coin: x).map("y") - x
    yield lambda: cm.Chain(x, lambda state: cm.Deck([state - 1]), until=0).steps() == x
    yield lambda: dice.table(cm.total(), cm.highest()).map(sum) - dice.total()


@pytest.mark.parametrize("combine", list(linked()))
def test_a_link_that_cannot_be_worked_out_is_refused(combine):
    with pytest.raises(cm.SettingError, match="may depend on each other"):
        combine()


def test_the_chances_of_one_wait_share_it():
    wait = DIE.draw_until(6, replace=True)
    assert (wait.at_most(3) & wait.at_least(3)).exact() == wait.chance(3).exact()
    assert (wait > 5).given(wait > 3).exact() == (wait > 2).exact() == Fraction(25, 36)
    assert cm.mean(wait.given(wait > 2)).exact() == 8
    assert cm.variance(wait.given(wait > 2)).exact() == 30
    assert wait.given(wait < 3).exact() == {1: Fraction(6, 11), 2: Fraction(5, 11)}
    other = cm.Deck(["H", "T"]).draw_until("H", replace=True)
    pairs = sum(wait.exact()[a] * other.exact()[b] for a in range(9) for b in range(9 - a))
    assert (wait + other <= 8).exact() == pairs
    assert (wait.repeat(3).total() == 5).exact() == DIE.draw_until(6, hits=3, replace=True).exact()[
        5
    ]
    roll = DIE.draw().total()
    assert (wait > roll).exact() == sum(Fraction(5, 6) ** k for k in range(1, 7)) / 6


def test_repeats_are_dealt_for_real():
    calls = []
    x = DIE.draw().map(lambda card: calls.append(1) or max(card))
    values = x.repeat(3)
    assert values.total().exact() == DIE.draw(3, replace=True).total().exact()
    assert values.chance(cm.highest() == 6).exact() == Fraction(91, 216)
    before = len(calls)
    assert 3.5 in values.mean().sample(seed=2).mean
    assert len(calls) > before
    assert (x > 4).repeat(4).count(True).exact() == cm.Binomial(4, "1/3").exact()
    assert (x > 6).repeat(4).count(True).exact() == {0: 1}


def test_a_long_sum_does_not_nest():
    total = sum(DIE.draw().total() for _ in range(150))
    assert total.exact() == DIE.draw(150, replace=True).total().exact()
    assert cm.variance(total).exact() == Fraction(35 * 150, 12)
    assert len(total.title) < 200


def test_two_large_totals_are_compared_without_their_difference():
    first, second = (DIE.draw(1_000, replace=True).total() for _ in range(2))
    tie = sum(chance**2 for chance in first.exact().values())
    assert (first > second).exact() == (1 - tie) / 2


def test_numbers_of_any_kind_combine():
    x = cm.Variable(TABLE)
    assert (np.float64(0.1) * x == 0.3).exact() == (np.int64(2) < x).exact() == Fraction(1, 2)
    standard = (x - cm.mean(x)) / cm.std(x)
    assert (cm.mean(standard).exact(), cm.variance(standard).exact()) == (0, 1)
    assert (standard > 0.9).exact() == Fraction(1, 2)
    assert x.map({0: "no", 1: "no", 3: "yes"}).exact() == {
        "no": Fraction(1, 2),
        "yes": Fraction(1, 2),
    }


X, WORDS = cm.Variable(TABLE), cm.Variable({"red": 0.4, "blue": ...})


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: bool(X > 1), "not true or false"),
        (lambda: 0 < X < 3, "between"),
        (lambda: max(X, X + 1), "map"),
        (lambda: X > 0 & X < 3, "brackets"),
        (lambda: 1 - (X > 1), "not yet a number"),
        (lambda: (X > 1) == 0.5, "not yet a number"),
        (lambda: (X > 1) == (X > 2), "not yet a number"),
        (lambda: cm.Stages(a=X, b=7 - X), "drawn afresh"),
        (lambda: DIE.draw_until(lambda rolls: sum(rolls) > 9), "cm.event"),
        (lambda: X + (X > 1), "indicator"),
        (lambda: X.given(3), "An event is needed"),
        (lambda: cm.cambio.Position(hand="? ?").hand_value().given(cm.total() > 5), "An event is"),
        (lambda: (X > 1) & True, "An event is needed"),
        (lambda: X + cm.total(), "draw.map"),
        (lambda: operator.eq(X, {0, 1}), "choice of values"),
        (lambda: WORDS == "rde", "not one of these"),
        (lambda: (WORDS + 1).exact(), "needs numbers"),
        (lambda: cm.mean(WORDS).exact(), "needs numbers"),
        (lambda: (1 / X).exact(), "divides by zero"),
        (lambda: X.given(X > 9).exact(), "never be met"),
        (lambda: cm.mean(DIE), "A variable is needed"),
        (lambda: cm.quantile(X, 90), "from 0 to 1"),
        (lambda: cm.correlation(X, 0 * X).exact(), "never varies"),
        (lambda: X.repeat(-1), "whole number"),
        (lambda: X.map(lambda a, b: a), "1 argument"),
    ],
)
def test_a_slip_is_refused_with_its_cause(ask, words):
    with pytest.raises(cm.CardmathError, match=words):
        ask()
