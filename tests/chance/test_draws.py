"""Draws, against a brute force that lists every sequence of physical cards."""

import math
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from tests.helpers import assert_four_ways, is_near

URN = cm.Deck({"blue": 6, "red": 9, "white": 8})
MEASURES = [
    (cm.total(), sum),
    (cm.total(lambda card: card / 2), lambda hand: Fraction(sum(hand), 2)),
    (cm.count(1, 3), lambda hand: hand.count(1) + hand.count(3)),
    (cm.highest() - cm.lowest(), lambda hand: max(hand) - min(hand)),
    (cm.distinct(), lambda hand: len(set(hand))),
    (cm.of_a_kind(lambda card: card % 2), lambda h: max(Counter(c % 2 for c in h).values())),
    (cm.card_at(0) * 2 + cm.card_at(-1), lambda hand: hand[0] * 2 + hand[-1]),
    (10 - cm.total() % 3, lambda hand: 10 - sum(hand) % 3),
]


def brute(deck, size, function, replace=False):
    rows = product(deck, repeat=size) if replace else permutations(deck, size)
    ways = Counter(map(function, rows))
    return {outcome: Fraction(n, ways.total()) for outcome, n in ways.items()}


@settings(max_examples=120)
@given(
    copies=st.lists(st.integers(1, 2), min_size=4, max_size=4),
    size=st.integers(1, 4),
    replace=st.booleans(),
    pair=st.tuples(st.sampled_from(MEASURES), st.sampled_from(MEASURES)),
)
def test_every_route_agrees_with_brute_force(copies, size, replace, pair):
    deck = cm.Deck(dict(zip((3, 1, -2, 4), copies, strict=True)))
    draw = deck.draw(size, ordered=True, replace=replace)
    (first, plain_first), (second, plain_second) = pair
    expected = brute(deck, size, lambda hand: (plain_first(hand), plain_second(hand)), replace)
    layout = Layout(draw.spec, [first, second])
    assert cm.Distribution(counting.by_listing(layout)) == expected
    assert cm.Distribution(counting.count_ways(layout)) == expected
    assert layout.number_of_deals() >= len(list(layout.deals()))
    assert draw.table(plain_first, second).exact() == expected
    higher = sum(chance for (a, b), chance in expected.items() if a > b)
    question = draw.chance(first > second)
    assert question.exact() == higher
    assert all(step.value == higher for step in question.explain() if step.tree)
    assert question.explain().result == higher
    assert is_near(question.sample(2_000, seed=1), higher)
    assert draw.map(first).explain().result == sum(a * p for (a, _), p in expected.items())


def test_several_hands_share_one_deck():
    deck = cm.Deck({1: 3, 2: 2, 5: 2})
    expected = brute(deck, 5, lambda row: sum(row[:2]) > sum(row[2:]))[True]
    assert_four_ways(deck.deal(2, 3).chance(cm.total(hand=0) > cm.total(hand=1)), expected)
    assert_four_ways(deck.deal(2, 3).chance(lambda a, b: sum(a) > sum(b)), expected)


def test_a_condition_narrows_the_trials():
    question = URN.draw(2).chance(cm.count("red") == 2, given=cm.count("red") >= 1)
    assert_four_ways(question, Fraction(36, 36 + 9 * 14))
    assert question.sample(10_000, seed=1).trials == pytest.approx(10_000 * 162 / 253, rel=0.03)
    reds = URN.draw(2).count("red", given=lambda hand: "red" in hand)
    assert reds.exact() == {1: Fraction(7, 9), 2: Fraction(2, 9)}
    assert reds.explain().result == Fraction(11, 9)


def test_events_combine_with_functions():
    red, mixed = cm.count("red") >= 1, lambda hand: len(set(hand)) == 2
    expected = brute(URN, 2, lambda hand: "red" not in hand or len(set(hand)) == 2)[True]
    assert_four_ways(URN.draw(2).chance(~red | mixed), expected)
    assert_four_ways(URN.draw(2).chance(mixed & red), Fraction(9 * 14, 253))
    assert "my pair" in URN.draw(2).chance(cm.event(mixed, "my pair")).title


def test_between_includes_both_ends():
    dice = cm.Deck(range(1, 7)).draw(2, replace=True)
    assert_four_ways(dice.chance(cm.total().between(6, 8)), Fraction(16, 36))


def test_a_two_way_table_has_margins_and_conditionals():
    draw = URN.draw(2, ordered=True)
    table = draw.table(cm.card_at(0) == "red", cm.card_at(1) == "red").exact()
    assert table[True, True] == Fraction(9 * 8, 23 * 22)
    assert table.rows[True] == table.columns[True] == Fraction(9, 23)
    assert table.given_row(False)[True] == Fraction(9, 22)
    assert table.given_column(True)[True] == Fraction(8, 22)
    assert "9/23" in table._repr_html_()


def test_a_distribution_summarises_itself():
    dice = cm.Deck(range(1, 7)).draw(2, replace=True).total().exact()
    assert (dice.mean, dice.variance) == (7, Fraction(35, 6))
    assert (dice.at_most(3), dice.at_least(11.5), dice[13]) == (Fraction(1, 12), Fraction(1, 36), 0)
    assert 13 not in dice
    outcomes, chances = dice.to_numpy()
    assert np.dot(outcomes, chances) == pytest.approx(7)


def test_a_hand_is_in_the_decks_order_for_exact_and_sample_alike():
    question = cm.Deck(["z", "a", "m"]).draw(2).map(lambda hand: "".join(hand))
    assert set(question.exact()) == set(question.sample(200, seed=1)) == {"za", "zm", "am"}


@pytest.mark.parametrize(
    ("hits", "replace", "limit"), [(1, False, None), (2, False, 4), (2, True, 4)]
)
def test_draw_until(hits, replace, limit):
    deck = cm.Deck({"hit": 3, "miss": 3})
    last = limit or 4

    def wait(row):
        return next((n for n in range(1, last) if row[:n].count("hit") == hits), last)

    question = deck.draw_until("hit", hits=hits, replace=replace, limit=limit)
    expected = brute(deck, last, wait, replace)
    assert question.exact() == expected
    assert question.explain().result == question.exact().mean
    assert all(is_near(question.sample(seed=1)[n], chance) for n, chance in expected.items())


def test_large_named_questions_are_counted_not_listed():
    shared = cm.Deck(range(365)).draw(23, replace=True).chance(cm.distinct() < 23)
    assert_four_ways(shared, 1 - Fraction(math.perm(365, 23), 365**23))
    heads = cm.Deck(["H", "T"]).draw(1000, replace=True).chance(cm.count("H") == 500)
    assert_four_ways(heads, Fraction(math.comb(1000, 500), 2**1000))
    assert "10^" in repr(heads.explain("counting"))
    assert cambio.deck().draw(27).total().exact().mean == 168
    poll = cm.Deck({"yes": 6 * 10**8, "no": 4 * 10**8}).draw(10).count("yes")
    assert is_near(poll.sample(2_000, seed=1).mean, poll.exact().mean)


def test_a_function_is_listed_over_200_000_hands():
    question = cm.Deck(range(50)).draw(4).chance(lambda hand: 0 in hand)
    assert question.exact() == Fraction(4, 50)


def test_a_question_too_large_to_list_is_refused_before_any_call_and_can_be_sampled():
    calls = []
    question = cambio.deck().draw(10).chance(lambda hand: calls.append(1) or "AS" in hand)
    for ask in (question.exact, question.explain):
        with pytest.raises(cm.NoExactAnswerError, match=r"sample\(\)"):
            ask()
    assert not calls
    assert is_near(question.sample(seed=1), 10 / 54)
    assert "Sampled only" in question.plot(100).layout.title.subtitle.text
    assert "Sampled" in question._repr_html_()


def test_a_games_deck_knows_a_rank_wherever_a_card_is_named():
    two = cambio.deck().draw(2, ordered=True)
    assert_four_ways(
        two.chance((cm.card_at(0) == "a") & (cm.card_at(1) != "A")), Fraction(4 * 50, 54 * 53)
    )
    assert cambio.deck().draw(2).chance(lambda hand: hand.count("A") == 2).exact() == Fraction(
        6, 1431
    )
    assert five_alive.deck().draw(1).chance(lambda hand: 0 in hand).exact() == Fraction(8, 77)


def test_hands_that_no_event_looks_at_cost_nothing():
    lower = cambio.deck().deal(*[4] * 6).chance(cm.total(hand=0) < cm.total(hand=5))
    assert lower.exact() == lower.explain().result == Fraction(5023528691, 10404657900)


def test_deck_arithmetic():
    assert (URN - "red" - ["red", "blue"]).counts == {"blue": 5, "red": 7, "white": 8}
    assert (2 * URN + {"green": 1}).count("green", "red") == 19
    assert len(cambio.deck() - "3♥ 3, joker") == 51
    assert (cambio.deck() - "3 3S").count("3") == 2
    assert len(cambio.deck(players=7)) == 108
    assert len(five_alive.deck() - "0 0 skip") == 74
    assert five_alive.deck().count(0, "=21") == 13
    assert cambio.deck(cambio.Rules(values={"joker": 26})).draw().total().exact().mean == Fraction(
        390, 54
    )
    assert URN.without("red").draw(2).chance(cm.count("red") > 0).exact() == 0


@pytest.mark.parametrize(
    ("ask", "error", "cause"),
    [
        (lambda: cm.Deck({"a": -1}), cm.SettingError, "whole number"),
        (lambda: cm.Deck({"a": 1.5}), cm.SettingError, "1.5"),
        (lambda: cm.Deck("red blue"), cm.SettingError, "list of cards"),
        (lambda: cm.Deck([[1]]), cm.SettingError, "hashable"),
        (lambda: cm.Deck(range(10**12)), cm.SettingError, "at most"),
        (lambda: URN.draw(24), cm.TooManyCardsError, "23"),
        (lambda: URN.draw(-1), cm.SettingError, "-1"),
        (lambda: URN.draw(10**6 + 1, replace=True), cm.SettingError, "At most"),
        (lambda: URN - {"blue": 7}, cm.TooManyCardsError, "blue"),
        (lambda: URN.draw(2).chance(cm.count("whte") == 1), cm.UnknownCardError, "whte"),
        (lambda: URN.draw(2).chance(cm.count("red")), cm.SettingError, "Compare"),
        (lambda: URN.draw(2).chance("red"), cm.SettingError, "not an event"),
        (
            lambda: URN.draw(2).chance(lambda h: h[0] == "red").exact(),
            cm.SettingError,
            "ordered=True",
        ),
        (
            lambda: URN.draw(2).chance(lambda h: h == ("red",) * 2).exact(),
            cm.SettingError,
            "ordered",
        ),
        (lambda: URN.draw(2).chance(cm.card_at(0) == "red"), cm.SettingError, "ordered=True"),
        (
            lambda: URN.draw(2, ordered=True).chance(cm.card_at(0) == "rd"),
            cm.UnknownCardError,
            "rd",
        ),
        (
            lambda: (cm.Deck(range(60_000)) + 0).draw(3).map(cm.distinct()).exact(),
            cm.NoExactAnswerError,
            "sample",
        ),
        (lambda: URN.draw(2).total(), cm.SettingError, "worth"),
        (lambda: URN.draw(2).map(max).exact().mean, cm.SettingError, "numbers"),
        (lambda: 1 <= cm.count("red") <= 2, cm.SettingError, "between"),
        (lambda: cm.count("red") == 1 & cm.count("blue") == 1, cm.SettingError, "brackets"),
        (lambda: URN.draw_until(lambda card: False), cm.ImpossibleError, "never stop"),
        (lambda: cm.Deck({"a": 1, "b": 3_000}).draw_until("a"), cm.SettingError, "limit="),
        (lambda: URN.draw(2).count("red").sample(0), cm.SettingError, "trials"),
        (lambda: URN.draw(2).count("red").sample(10**12), cm.SettingError, "trials"),
        (lambda: URN.draw(2).count("red").sample(seed="x"), cm.SettingError, "seed"),
    ],
)
def test_bad_input_names_its_cause(ask, error, cause):
    with pytest.raises(error, match=cause):
        ask()


@pytest.mark.parametrize("way", ["exact", "sample", "explain", "plot"])
def test_an_impossible_condition_is_refused(way):
    question = URN.draw(2).chance(cm.count("red") == 1, given=cm.count("red") == 3)
    with pytest.raises(cm.ImpossibleError, match="condition"):
        getattr(question, way)()


def test_a_test_of_a_card_never_meets_a_card_that_was_taken_out():
    cards = cm.cambio.deck().without("joker")
    assert cards.draw(1).chance(cm.count(lambda card: card.suit in "HD") == 1).exact() == 0.5
    assert cards.map(lambda card: card.suit in "HD") == cm.Deck({True: 26, False: 26})
