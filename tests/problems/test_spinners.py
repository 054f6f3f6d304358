"""Spinners, endless waits, symmetry and methods, against brute force over every sequence."""

import math
from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.nouns import read_noun
from tests.helpers import assert_four_ways, is_near

SHOT = cm.Spinner({"hit": 0.3, "miss": ...})
EVENTS = [
    (cm.count(1) >= 1, lambda row: 1 in row),
    (cm.count(1) == 2, lambda row: row.count(1) == 2),
    (cm.count(1, 2) <= 2, lambda row: row.count(1) + row.count(2) <= 2),
    (cm.total() > 4, lambda row: sum(row) > 4),
    (cm.card_at(-1) != 2, lambda row: row[-1] != 2),
    (cm.card_at(0) == 4, lambda row: row[0] == 4),
    (cm.distinct() == 2, lambda row: len(set(row)) == 2),
    (cm.event(lambda row: row[0] == max(row)), lambda row: row[0] == max(row)),
]


@settings(max_examples=150)
@given(
    weights=st.lists(st.integers(1, 3), min_size=3, max_size=3),
    size=st.integers(1, 3),
    kind=st.sampled_from(["spinner", "replace", "keep"]),
    event=st.sampled_from(EVENTS),
    condition=st.sampled_from([(None, lambda row: True), *EVENTS]),
)
def test_every_method_agrees_with_brute_force(weights, size, kind, event, condition):
    copies = dict(zip((1, 2, 4), weights, strict=True))
    deck = cm.Deck(copies)
    spinner = cm.Spinner({card: F(n, len(deck)) for card, n in copies.items()})
    draw = (spinner if kind == "spinner" else deck).draw(size, ordered=True, replace=kind != "keep")
    rows = permutations(deck, size) if kind == "keep" else product(deck, repeat=size)
    kept = list(filter(condition[1], rows))
    question, totals = draw.chance(event[0], condition[0]), draw.total(given=condition[0])
    for method in question.methods:
        if kept:
            assert question.explain(method).result == F(sum(map(event[1], kept)), len(kept))
        else:
            with pytest.raises(cm.ImpossibleError):
                question.explain(method)
    if kept:
        assert question.exact() == question.explain().result
        assert is_near(question.sample(3_000, seed=1), question.exact())
        assert totals.explain().result == F(sum(map(sum, kept)), len(kept))


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(("kinds", "copies"), [(4, 1), (4, 3), (5, 2), (6, 2)])
def test_symmetry_agrees_with_listing(kinds, copies, replace):
    deck = cm.Deck(dict.fromkeys(range(kinds), copies))
    for size, measure in product((2, 4, 5, 9), (cm.distinct(), cm.of_a_kind())):
        if size > len(deck) and not replace:
            continue
        draw = deck.draw(size, replace=replace)
        listed = cm.Distribution(counting.by_listing(Layout(draw.spec, [measure])))
        assert cm.Distribution(counting.count_ways(Layout(draw.spec, [measure]))) == listed
        for bound in {1, 2, 3, size, kinds}:
            for event, chance in ((measure == bound, 0), (measure != bound, 1)):
                assert draw.chance(event).explain().result == abs(chance - listed[(bound,)])


@pytest.mark.parametrize("people", [2, 23, 40, 365, 366, 1_000])
def test_a_shared_birthday_is_instant_for_any_class(people):
    draw = cm.Deck(range(365)).draw(people, replace=True)
    for event in (cm.distinct() < people, cm.of_a_kind() >= 2):
        question = draw.chance(event)
        assert question.is_instant()
        assert question.exact() == 1 - F(math.perm(365, people), 365**people)
        assert question.explain().result == question.exact()


def test_three_who_share_a_birthday_and_a_large_album():
    triple = cm.Deck(range(365)).draw(88, replace=True).chance(cm.of_a_kind() >= 3)
    no_triple = sum(
        math.perm(365, 88 - pairs) * math.perm(88, 2 * pairs) // (math.factorial(pairs) * 2**pairs)
        for pairs in range(45)
    )
    assert_four_ways(triple, 1 - F(no_triple, 365**88))
    have = Counter({0: 1})
    for _ in range(200):
        have = Counter({n: have[n] * n + have[n - 1] * (51 - n) for n in range(1, 51)})
    album = cm.Deck(range(50)).draw(200, replace=True).chance(cm.distinct() == 50)
    assert_four_ways(album, F(have[50], 50**200))


@pytest.mark.parametrize("typed", [0.41, "41%", "41 %", ".41", "0,41", "41/100", F(41, 100)])
def test_a_chance_is_the_number_that_was_typed(typed):
    assert cm.Spinner({"in": typed, "out": ...}).chances == {"in": F(41, 100), "out": F(59, 100)}


def test_thirds_add_up_and_an_impossible_outcome_may_be_asked_about():
    spinner = cm.Spinner({"a": 1 / 3, "b": 2 / 3, "c": 0})
    assert_four_ways(spinner.draw(2).chance(cm.count("a") == 1), F(4, 9))
    assert spinner.draw(2).chance(cm.count("c") > 0).exact() == 0
    assert repr(spinner) == "Spinner({'a': 1/3, 'b': 2/3, 'c': 0})"
    assert "0.7" in SHOT._repr_html_()


def test_chances_with_denominators_past_64_bits():
    chance = F(10**30, 3 * 10**30 + 1)
    spinner = cm.Spinner({"a": chance, "b": ...})
    assert_four_ways(spinner.draw(3).chance(cm.count("a") == 3), chance**3)
    assert_four_ways(spinner.draw_until("a").chance(2), chance * (1 - chance))


@pytest.mark.parametrize("hits", [1, 2, 3])
@pytest.mark.parametrize(("replace", "limit"), [(True, None), (True, 4), (False, None), (False, 4)])
def test_a_wait_agrees_with_brute_force(hits, replace, limit):
    deck = cm.Deck({"a": 3, "b": 3})
    rows = list(product("ab", repeat=6) if replace else permutations(deck))
    waits = [next((n for n in range(7) if row[:n].count("a") == hits), 7) for row in rows]
    waits = [min(each, limit or 7) for each in waits]
    wait = deck.draw_until("a", hits=hits, replace=replace, limit=limit)
    for n in range(7):
        for question, fits in (
            (wait.chance(n), [n]),
            (wait.chance({n, 2}), [n, 2]),
            (wait.chance(range(2, n)), range(2, n)),
            (wait.at_most(n + 0.5), range(n + 1)),
            (wait.at_least(n), range(n, 8)),
        ):
            expected = F(sum(each in fits for each in waits), len(waits))
            assert all(
                question.explain(each).result == expected for each in (None, *question.methods)
            )
            assert question.exact() == expected
    assert is_near(wait.sample(seed=1).mean, wait.exact().mean)


def test_an_endless_wait_knows_every_outcome():
    wait = SHOT.draw_until("hit")
    exact, limited = wait.exact(), SHOT.draw_until("hit", limit=300).exact()
    assert (exact[250], exact[0], exact[2.5], exact["x"]) == (limited[250], 0, 0, 0)
    assert 10**6 in exact
    assert exact.variance == F(70, 9) == pytest.approx(limited.variance)
    assert exact.given({1, 2})[1] == F(10, 17)
    assert "more than" in wait._repr_html_()
    odd = wait.chance(lambda tries: tries % 2)
    assert is_near(odd.sample(seed=1), F(10, 17))
    for too_much in (odd.exact, odd.explain, wait.at_most(10**9).exact, wait.chance(10**9).explain):
        with pytest.raises(cm.NoExactAnswerError, match="sample"):
            too_much()
    rare = cm.Spinner({"win": 1e-6, "lose": ...}).draw_until("win")
    assert is_near(rare.sample(seed=1).mean, rare.exact().mean)
    assert rare.plot(100)
    assert cm.Spinner({"sure": 1}).draw_until("sure").exact() == {1: 1}


@pytest.mark.parametrize(("chance", "hits"), [("1%", 1), ("30%", 3), ("99.9%", 2), ("50%", 1_500)])
def test_the_arrays_and_the_plot_of_an_endless_wait_leave_nothing_out(chance, hits):
    wait = cm.Spinner({"hit": chance, "miss": ...}).draw_until("hit", hits=hits)
    exact = wait.exact()
    tries, chances = exact.to_numpy()
    assert (chances.sum(), tries @ chances) == pytest.approx((1, float(exact.mean)), rel=1e-10)
    assert chances.max() == pytest.approx(float(exact[int(tries[chances.argmax()])]), rel=1e-10)
    bars, sampled = wait.plot(200).data[:2]
    assert (sum(bars.y), sum(sampled.y)) == pytest.approx((1, 1))


@pytest.mark.parametrize(
    "use",
    [list, len, dict, max, cm.Distribution, cm.Deck, cm.Spinner, lambda d: sum(d.values())],
)
def test_a_loop_over_an_endless_wait_is_refused(use):
    with pytest.raises(cm.NoExactAnswerError, match="limit="):
        use(SHOT.draw_until("hit").exact())


def test_endless_waits_are_equal_only_with_the_same_chances():
    first, second = (SHOT.draw_until("hit", hits=hits).exact() for hits in (1, 2))
    assert first == SHOT.draw_until("hit").exact() != second
    assert first != SHOT.draw_until("hit", limit=9).exact()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.Spinner({"a": 0.3, "b": 0.6}), "add up to 0.9"),
        (lambda: cm.Spinner({"a": 0.7, "b": 0.6, "c": ...}), "1.3, which is more"),
        (lambda: cm.Spinner({"a": ..., "b": ...}), "Only one"),
        (lambda: cm.Spinner({"a": 30, "b": 70}), "percentage"),
        (lambda: cm.Spinner({"a": -0.1, "b": ...}), "from 0 to 1"),
        (lambda: cm.Spinner({"a": "1/0", "b": ...}), "not a number"),
        (lambda: cm.Spinner({"a": "1e999999999", "b": ...}), "not a number"),
        (lambda: cm.Spinner({"a": math.nan, "b": ...}), "not a number"),
        (lambda: cm.Spinner(["a", "b"]), "outcome: chance"),
        (lambda: SHOT.draw(2, replace=False), "use a Deck"),
        (lambda: SHOT.draw(2).count("hti"), "hti"),
        (lambda: cm.Spinner({"a": 0, "b": 1}).draw_until("a"), "never stop"),
        (lambda: cm.Deck([1], noun=3), "A noun"),
        (lambda: SHOT.draw(9).chance(cm.count("hit") == 1).explain("tree"), "from: binomial"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()


def test_nouns_take_their_plural_and_their_gender():
    words = ("box", "penalty", "day", "die", "כדור", "גולה", "קלף", "קובייה")
    plurals = "boxes penalties days dice כדורים גולות קלפים קוביות"
    assert " ".join(read_noun(word).plural for word in words) == plurals
    cm.set_language("he")
    for noun, expected in (("כדור", "הכדור השני הוא"), (("אבן", "אבנים", "f"), "האבן השנייה היא")):
        draw = (cm.Deck({"א": 2, "ב": 2}, noun=noun) - "א").draw(2, ordered=True)
        assert expected in draw.chance(cm.card_at(1) == "א").title


def test_a_tree_stops_at_the_last_draw_that_matters():
    steps = SHOT.draw(9, ordered=True).chance(cm.card_at(1) == "hit").explain()
    assert (len(steps.tree.paths), steps.result) == (4, F(3, 10))
