"""Very long draws, and the measures that sort the cards."""

import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate

import pytest
import sympy

import cardmath as cm
from cardmath.chance.answers import polynomials
from cardmath.chance.answers.hits import ManyHits, OverAPower
from tests.helpers import assert_four_ways, is_near

DIE, SHOT = cm.Deck(range(1, 7)), cm.Spinner({"hit": 0.7, "miss": ...})


def dice(count, **options):
    return DIE.draw(count, replace=True, **options)


def test_a_thousand_dice_agree_with_inclusion_and_exclusion():
    terms = ((-1) ** k * math.comb(1000, k) * math.comb(3400 - 6 * k, 1000) for k in range(401))
    expected = Fraction(sum(terms), 6**1000)
    assert dice(1000).chance(cm.total() <= 3400).exact() == expected
    totals = dice(1000).total().exact()
    assert (totals.at_most(3400), totals.variance) == (expected, Fraction(35_000, 12))


@pytest.mark.parametrize(
    "terms", [{0: 3}, {0: 2, 7: 5}, dict.fromkeys(range(9), 2), {n: n + 1 for n in range(9)}]
)
def test_a_power_is_a_repeated_product(terms):
    x = sympy.Symbol("x")
    expected = sympy.Poly(sum(n * x**k for k, n in terms.items()) ** 6, x).all_coeffs()[::-1]
    assert polynomials.power(terms, 6) == expected
    assert polynomials.product(polynomials.power(terms, 2), polynomials.power(terms, 4)) == expected


def test_many_hits_agree_with_their_table():
    hits, table = ManyHits(90, Fraction(7, 10)), SHOT.draw(90).count("hit").exact()
    for k in (-1, 0, 1, 30, 62.5, 63, 89, 90, 91):
        assert (hits[k], k in hits) == (table[k], k in table)
        assert (hits.at_most(k), hits.at_least(k)) == (table.at_most(k), table.at_least(k))
    for share in (0, 1e-30, 0.1, table.at_most(60), 0.999, 1):
        assert hits.quantile(share) == table.quantile(share)
    assert hits.map(lambda k: k % 3) == table.map(lambda k: k % 3)
    assert hits.chance(range(50, 70)) == table.chance(range(50, 70))
    assert (hits.mean, hits.variance) == (table.mean, table.variance)
    assert hits.to_numpy()[1] == pytest.approx(table.to_numpy()[1], rel=1e-9, abs=0)


@pytest.mark.parametrize("weight", [1, 7, 2**5 * 3, 2**300 * 7, 5**256, 10**399, 10**400])
def test_a_share_of_a_power_is_in_lowest_terms(weight):
    share = OverAPower({1: weight}, 10**400, 10)[1]
    assert share.as_integer_ratio() == Fraction(weight, 10**400).as_integer_ratio()


def test_a_tail_of_100_000_tosses_is_half_of_what_the_middle_leaves():
    tosses = cm.Deck(["H", "T"]).draw(100_000, replace=True)
    expected = (1 - Fraction(math.comb(100_000, 50_000), 2**100_000)) / 2
    assert tosses.chance(cm.count("H") > cm.count("T")).exact() == expected
    assert tosses.count("T").at_least(50_001).exact() == expected
    assert tosses.chance(cm.count("H") >= 60_000).is_instant()
    assert tosses.map(3 - 2 * cm.count("H")).exact().at_most(-99_998) == expected
    with pytest.raises(cm.NoExactAnswerError):
        list(tosses.count("H").exact())


def test_a_long_tail_of_a_spinner_agrees_with_its_terms_and_its_sample():
    tries, question = 20_000, SHOT.draw(20_000).chance(cm.count("hit") > 14_050)
    misses = range(tries - 14_051)
    terms = accumulate(misses, lambda t, k: t * (tries - k) * 3 // (7 * k + 7), initial=7**tries)
    assert question.exact() == Fraction(sum(terms), 10**tries)
    assert is_near(question.sample(seed=1), question.exact())


def test_a_million_draws_are_answered_where_they_can_be_and_sampled_otherwise():
    draw = dice(10**6, ordered=True)
    same = draw.chance(cm.card_at(5) == cm.card_at(-1))
    assert same.exact() == Fraction(1, 6)
    assert is_near(same.sample(seed=1), 1 / 6)
    for measure in (cm.total(), cm.of_a_kind(), cm.total(highest=500_000), max):
        with pytest.raises(cm.NoExactAnswerError):
            draw.map(measure).exact()
    assert is_near(draw.total().sample(1_000, seed=1).mean, 3_500_000)
    assert list(draw.map(cm.total(lowest=9) + cm.straight() + cm.distinct()).sample(9)) == [21]


def test_the_best_three_of_four_dice():
    assert dice(4).total(highest=3).exact().mean == Fraction(15_869, 1_296)
    assert_four_ways(dice(4).chance(cm.total(highest=3) == 18), Fraction(21, 1_296))
    assert_four_ways(dice(4).chance(cm.total(lowest=3) == 3), Fraction(21, 1_296))


def test_a_straight_in_five_dice():
    assert_four_ways(dice(5).chance(cm.straight() == 5), Fraction(2 * 120, 6**5))
    assert_four_ways(dice(5).chance(cm.straight() >= 4), Fraction(1_200, 6**5))


def test_a_games_cards_make_straights_by_rank_and_not_by_worth():
    cards, hands = cm.cambio.deck(), math.comb(54, 5)
    assert cards.draw(5).chance(cm.straight() == 5).exact() == Fraction(9 * 4**5, hands)
    ace_high = cm.straight(lambda card: 14 if card.rank == "A" else card.number)
    either = cards.draw(5).chance((cm.straight() == 5) | (ace_high == 5))
    assert either.exact() == Fraction(10 * 4**5, hands)
    assert is_near(either.sample(50_000, seed=1), either.exact())
    no_flush = ((cm.straight() == 5) | (ace_high == 5)) & (cm.of_a_kind(lambda c: c.suit) < 5)
    assert cards.draw(5).chance(no_flush).exact() == Fraction(10 * (4**5 - 4), hands)
    alive = cm.five_alive.deck()
    wilds = alive.count(lambda card: card.number is None)
    assert alive.draw().map(cm.straight()).exact()[0] == Fraction(wilds, len(alive))


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.total(highest=2, lowest=1), "not both"),
        (lambda: cm.total(highest=0), "highest"),
        (lambda: cm.total(lowest="2"), "lowest"),
        (lambda: dice(2).total(highest=3), "only 2"),
        (lambda: cm.Deck(["J", 10]).draw(2).map(cm.straight()), "'J'"),
        (lambda: dice(2).map(cm.straight(lambda card: card / 2)), "0.5"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.SettingError, match=cause):
        ask()


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    "measure",
    [
        cm.total(),
        cm.highest() - cm.lowest(),
        cm.total(highest=2),
        cm.straight(),
        cm.of_a_kind(),
        max,
    ],
)
def test_a_formula_gives_the_answer_for_each_number(measure, replace):
    n = sympy.Symbol("n")
    formulas = cm.Deck({1: n, 2: 2, 4: n + 1}).draw(3, replace=replace).map(measure).exact()
    for number in (1, 5):
        deck = cm.Deck({1: number, 2: 2, 4: number + 1})
        chances = Counter({x: sympy.S(p).subs(n, number) for x, p in formulas.items()})
        assert +chances == dict(deck.draw(3, replace=replace).map(measure).exact())


def test_a_large_deck_never_deals_one_card_twice():
    hand = cm.Deck(range(1_024)).draw(32, ordered=True)
    assert list(hand.map(cm.distinct()).sample(2_000, seed=1)) == [32]
    assert is_near(hand.map(cm.card_at(-1)).sample(2_000, seed=1).mean, 511.5)


def test_an_event_about_hundreds_of_places_is_not_instant_and_can_be_sampled():
    sixes = sum(cm.card_at(at) // 6 for at in range(700))
    question = dice(700, ordered=True).map(sixes)
    assert not question.is_instant()
    assert is_near(question.sample(200, seed=1).mean, 700 / 6)
