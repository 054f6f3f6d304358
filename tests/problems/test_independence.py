"""Stated independence, against every pair of independent events on a grid of chances."""

from fractions import Fraction as F
from itertools import combinations, product

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from tests.helpers import is_near
from tests.problems.test_venn import EVENTS

PAIR = ("A", "B")
GRID = [F(n, 4) for n in range(5)]
OF_TWO = list(EVENTS)[:5]
FACTS = [(event, None) for event in OF_TWO] + [("A", "not B"), ("not B", "A"), ("A", "A or B")]


def chance_in(table, event, condition=None):
    kept = {cell: p for cell, p in table.items() if not condition or EVENTS[condition](*cell)}
    whole = sum(kept.values())
    return sum(p for cell, p in kept.items() if EVENTS[event](*cell)) / whole if whole else None


def table_of(a, b, c_in_each=(0, 0, 0, 0)):
    quarters = zip(product((True, False), repeat=2), c_in_each, strict=True)
    return {
        (x, y, z): (a if x else 1 - a) * (b if y else 1 - b) * (c if z else 1 - c)
        for (x, y), c in quarters
        for z in (True, False)
    }


def venn_of(stated):
    return cm.Venn({e + f" given {c}" * bool(c): p for (e, c), p in stated}, independent=PAIR)


def range_of(venn, *asked):
    try:
        return (venn.chance(*asked).exact(),) * 2
    except cm.TooFewFactsError as refusal:
        return refusal.low, refusal.high


def test_true_facts_never_clash_and_never_rule_out_the_truth():
    tables, answered = [table_of(a, b) for a, b in product(GRID, repeat=2)], 0
    for facts in [*combinations(FACTS, 1), *combinations(FACTS, 2)]:
        fitting = {}
        for table in tables:
            fitting.setdefault(tuple(chance_in(table, *f) for f in facts), []).append(table)
        for values, alike in (pair for pair in fitting.items() if None not in pair[0]):
            try:
                venn = venn_of(zip(facts, values, strict=True))
            except cm.TooFewFactsError:
                assert len(facts) == 1
                continue
            for event in OF_TWO:
                low, high = range_of(venn, event)
                assert all(low <= chance_in(table, event) <= high for table in alike)
                answered += low == high
    assert answered > 1_500


@settings(max_examples=60)
@given(st.data(), st.lists(st.sampled_from(GRID), min_size=6, max_size=6))
def test_with_a_third_event_and_in_steps(data, chances):
    table, events = table_of(*chances[:2], chances[2:]), st.sampled_from(list(EVENTS))
    pairs = st.tuples(events, st.none() | events)
    facts = [("C", None), *data.draw(st.lists(pairs, min_size=2, max_size=5))]
    stated = [(fact, p) for fact in facts if (p := chance_in(table, *fact)) is not None]
    try:
        venn = venn_of(stated)
    except cm.TooFewFactsError:
        return
    event = data.draw(events)
    low, high = range_of(venn, event)
    assert low <= chance_in(table, event) <= high
    if low == high:
        assert venn.chance(event).explain().result == low
        assert is_near(venn.chance(event).sample(2_000, seed=1), low)


def test_either_event_may_be_the_impossible_one():
    venn = cm.Venn({"A and B": 0, "A or B": 0.6}, independent=PAIR)
    with pytest.raises(cm.TooFewFactsError, match=r"is 0 or 0\.6"):
        venn.chance("B")
    assert venn.independent("not A", "B")
    assert venn.explain_independence().result is None
    assert "not A and B are independent" in repr(venn.explain_independence("not A", "B"))


@pytest.mark.parametrize(
    ("facts", "chance", "line"),
    [
        ({"A": 0.5, "A or B": 0.5}, 0, "P(B) = P(not A and B) / P(not A)"),
        ({"A and B": 0.25, "A or B": 0.75}, F(1, 2), "(0.25 + a) × (0.25 + b)"),
    ],
)
def test_independence_may_settle_a_table_by_its_product(facts, chance, line):
    question = cm.Venn(facts, independent=PAIR).chance("B")
    assert question.exact() == question.explain().result == chance
    assert line in repr(question.explain())


@pytest.mark.parametrize(
    "facts", [{"A and B": 0.3, "A or B": 0.5}, {"A": 0.5, "A or B": 0.5, "A given B": 1}]
)
def test_facts_that_allow_no_independence_clash(facts):
    with pytest.raises(cm.ImpossibleError, match="are independent"):
        cm.Venn(facts, independent=PAIR)


def test_an_impossible_event_is_independent_of_any_other():
    venn = cm.Venn({"A": 0, "A and B": 0})
    assert venn.independent()
    assert "sure or impossible" in repr(venn.explain_independence())
