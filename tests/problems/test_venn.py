"""Stated facts, against a population that they were read from."""

from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from tests.helpers import is_near
from tests.problems.textbook import EITHER, LANGUAGES

EVENTS = {
    "A": lambda a, b, c: a,
    "not B": lambda a, b, c: not b,
    "A and B": lambda a, b, c: a and b,
    "A or B": lambda a, b, c: a or b,
    "B and not A": lambda a, b, c: b and not a,
    "C": lambda a, b, c: c,
    "(A or B) and C": lambda a, b, c: (a or b) and c,
    "neither A nor C": lambda a, b, c: not a and not c,
}
TWO = st.sampled_from(list(EVENTS)[:5])


def chance_in(people, event, condition=None):
    kept = [person for person in people if not condition or EVENTS[condition](*person)]
    return F(sum(bool(EVENTS[event](*person)) for person in kept), len(kept))


@settings(max_examples=80)
@given(st.data(), st.lists(st.integers(1, 4), min_size=8, max_size=8), st.booleans())
def test_true_facts_give_the_true_chance_or_a_range_around_it(data, counts, has_three):
    kinds = product((False, True), repeat=3)
    people = [person for person, n in zip(kinds, counts, strict=True) for _ in range(n)]
    events = st.sampled_from(list(EVENTS)) if has_three else TWO
    pairs = st.tuples(events, st.none() | events)
    stated = [("A or B", None), *data.draw(st.lists(pairs, max_size=7 if has_three else 3))]
    stated += [("C", None)] * has_three
    venn = cm.Venn({e + f" given {c}" * bool(c): chance_in(people, e, c) for e, c in stated})
    asked = data.draw(pairs)
    truth, bounds = chance_in(people, *asked), None
    try:
        question = venn.chance(*asked)
    except cm.TooFewFactsError as refusal:
        bounds = refusal.low, refusal.high
    if bounds:
        assert bounds[0] <= truth <= bounds[1] != bounds[0]
        return
    assert question.exact() == question.explain().result == truth
    assert is_near(question.sample(3_000, seed=1), truth)


def test_the_range_is_that_of_every_table_that_fits():
    tables = [t for t in product(range(11), repeat=3) if sum(t) <= 10]  # both, only A, only B
    fitting = [t for t in tables if t[0] + t[1] == 8 and t[0] + t[2] == 5]
    with pytest.raises(cm.TooFewFactsError) as refusal:
        cm.Venn({"A": 0.8, "B": 0.5}).chance("A", given="B")
    chances = [F(both, 5) for both, _, _ in fitting]
    assert (refusal.value.low, refusal.value.high) == (min(chances), max(chances))


def test_independence():
    assert EITHER.independent("A", "B") is EITHER.independent("not A", "B") is True
    assert LANGUAGES.independent() is False
    assert "so the events are independent" in repr(EITHER.explain_independence())
    assert "not independent" in repr(LANGUAGES.explain_independence())
    stated = cm.Venn({"A given B": 0.3, "B given not A": 0.5}, independent=["A", "B"])
    assert stated.chance("A and B").explain().result == F("0.15")


def test_the_table_is_completed():
    table = LANGUAGES.table()
    counts = {(True, True): 6, (True, False): 12, (False, True): 8, (False, False): 4}
    assert table.exact() == {cell: F(n, 30) for cell, n in counts.items()}
    assert list(table.explain().result) == list(table.exact().values())
    assert all(is_near(table.sample(seed=1)[cell], F(n, 30)) for cell, n in counts.items())
    assert table.plot(100)
    assert "?" in cm.Venn({"A": 0.5, "B": 0.4})._repr_html_()


@pytest.mark.parametrize(
    "text",
    ["A and not B", "a AND NOT b", "P(A ∩ B')", " A  but not B", "A & ~B", "A וגם לא B", "A ולא B"],
)
def test_an_event_is_read_however_it_is_written(text):
    assert EITHER.chance(text).exact() == F(3, 10)


def test_names_may_be_several_words_and_stay_text():
    venn = cm.Venn({"owns a <b>": "50%", "can't swim": 0.4, "owns a <b> | can't swim": "1/4"})
    assert venn.events == ("owns a <b>", "can't swim")
    assert venn.chance("can't swim").exact() == F(2, 5)
    assert "<b>" not in venn._repr_html_() + venn.chance("can't swim").explain()._repr_html_()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.Venn({"A": 0.5, "B": 0.4}).chance("A and B"), "lies between 0 and 0.4"),
        (lambda: cm.Venn({"A": 0.5, "B": 0.4}).independent(), "too few facts"),
        (
            lambda: cm.Venn({"A": 0.5, "B": 0.9, "A and B": 0.6}),
            r"true: P\(A\) = 0.5, P\(A and B\) = 0.6\. .* between 0 and 0.5",
        ),
        (lambda: cm.Venn({"A": 0.5, "not A": 0.4, "B": 0.1}), "must be 0.5"),
        (lambda: cm.Venn({"A": 0.5, "A and B": 0}).independent(), "too few facts"),
        (lambda: cm.Venn({"A": 0, "B given A": 0.5}), "clash"),
        (lambda: cm.Venn({"A": 0.5, "B": 0.5, "A or B": 1}, independent=("A", "B")), "independent"),
        (lambda: cm.Venn({"A or B": 0.5}, independent=("A", "B")), "one of the independent"),
        (lambda: cm.Venn({"A": 0, "B": 0.5}).chance("B", given="A"), "never be met"),
        (lambda: cm.Venn(dict.fromkeys("ABCDEFGHJ", 0.1)), "The most is 8"),
        (lambda: cm.Venn({"A": 50, "B": 40}).chance("A"), "percentages"),
        (lambda: cm.Venn({"A": 50, "B": 4}, total=30), "from 0 to 30"),
        (lambda: cm.Venn({"A": 0.5, "A or B": 1}, total=30), "'1/30' or '100%'"),
        (lambda: cm.Venn([0.5]), "facts"),
        (lambda: EITHER.chance("C"), "The events are: A, B"),
        (lambda: EITHER.chance("A or B and A"), "Add brackets"),
        (lambda: EITHER.chance("A and"), "not a whole event"),
        (lambda: EITHER.chance("(" * 100 + "A" + ")" * 100), "too long"),
        (lambda: EITHER.chance("A given B", given="B"), "condition of its own"),
    ],
)
def test_a_refusal_says_why(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()


def test_facts_that_must_be_used_together_get_an_equation():
    mixed = cm.Venn({"A": 0.7, "A given B": 0.9, "A given not B": 0.5}).chance("B")
    assert "P(A | B) × x + P(A | not B) × (1 − x) = P(A)" in repr(mixed.explain())
    ratios = cm.Venn({"A given B": 0.5, "B given A": 0.25, "A or B": 0.5}).chance("A")
    assert "0.25 × (a + b)" in repr(ratios.explain())
    assert ratios.explain().result == F(2, 5)


@pytest.mark.parametrize(
    ("facts", "verdict"),
    [
        ({"A": 0.5, "A given B": 0.5}, True),
        ({"A": 0.5, "A given B": 0.3}, False),
        ({"B given A": 0.2, "B given not A": 0.2}, True),
        ({"B given A": 0.2, "B given not A": 0.4}, False),
    ],
)
def test_independence_can_be_settled_while_the_table_is_open(facts, verdict):
    venn = cm.Venn(facts)
    assert venn.independent("A", "B") is verdict
    assert ("not independent" in repr(venn.explain_independence("A", "B"))) is not verdict
