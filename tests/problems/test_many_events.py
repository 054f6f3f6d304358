"""Any number of events, independent or exclusive, against populations that are counted out."""

import math
import random
import re
from fractions import Fraction as F
from itertools import combinations, product

import pytest

import cardmath as cm
from cardmath.chance.problems.fact_questions import Independence
from cardmath.present.derivations.deductions import Deductions
from tests.helpers import assert_four_ways, is_near

NAMES = "ABCDEFGH"


def random_event(dice, names):
    """Its words, and a test of a person, who is the set of the names that hold."""
    picked = {name: dice.random() < 0.6 for name in dice.sample(names, dice.randint(1, len(names)))}
    joint, test = dice.choice([(" and ", all), (" or ", any)])
    words = joint.join(name if is_so else f"not {name}" for name, is_so in picked.items())
    return words, lambda person: test((name in person) == is_so for name, is_so in picked.items())


def share(people, test, condition=lambda person: True):
    kept = {person: weight for person, weight in people.items() if condition(person)}
    return F(sum(weight for person, weight in kept.items() if test(person))) / sum(kept.values())


def independent_people(chances):
    sides = ([(name, p), ("", 1 - p)] for name, p in chances.items())
    return {
        "".join(name for name, _ in each): math.prod(p for _, p in each) for each in product(*sides)
    }


@pytest.mark.parametrize("size", range(2, 9))
def test_independent_events_multiply(size):
    dice, names = random.Random(size), list(NAMES[:size])
    chances = {name: F(dice.randint(1, 9), 10) for name in names}
    venn, people = cm.Venn(chances, independent=names), independent_people(chances)
    for _ in range(4):
        (event, test), (given, condition) = random_event(dice, names), random_event(dice, names)
        assert venn.chance(event).explain().result == share(people, test)
        question = venn.chance(event, given=given)
        assert question.exact() == question.explain().result == share(people, test, condition)
        assert is_near(question.sample(4_000, seed=1), question.exact())


@pytest.mark.parametrize("seed", range(40))
def test_true_facts_about_many_events_never_rule_out_the_truth(seed):
    dice = random.Random(seed)
    names = list(NAMES[: dice.randint(1, 6)])
    people = independent_people({name: F(dice.randint(1, 4), 5) for name in names})
    groups = [dice.sample(names, dice.randint(2, len(names))) for _ in names[1:3]]
    if seed % 2:
        people, groups = {person: dice.randint(1, 5) for person in people}, []
    facts = {name: share(people, lambda person, name=name: name in person) for name in names}
    for event, test in (random_event(dice, names) for _ in range(dice.randint(0, 8))):
        facts[event] = share(people, test)
    venn = cm.Venn(facts, independent=groups)
    for event, test in (random_event(dice, names) for _ in range(3)):
        try:
            found = (venn.chance(event).explain().result,) * 2
        except cm.TooFewFactsError as refusal:
            found = refusal.low, refusal.high
        assert found[0] <= share(people, test) <= found[1]


@pytest.mark.parametrize("total", [None, 20**3])
def test_every_line_of_working_comes_to_what_the_table_holds(total):
    dice, names, rules = random.Random(1), list("ABC"), set()
    for size in [2, 3] * 60:
        people = independent_people({name: F(dice.randint(1, 19), 20) for name in names})
        facts = {"A": share(people, lambda person: "A" in person) * (total or 1)}
        for _ in range(dice.randint(2, 4)):
            (event, test), (given, condition) = (random_event(dice, names[:size]) for _ in "eg")
            if dice.random() < 0.5:
                facts[f"({event}) given ({given})"] = share(people, test, condition)
            else:
                facts[event] = share(people, test) * (total or 1)
        try:
            known = cm.Venn(facts, total=total, independent=dice.choice([None, names]))._known
        except cm.TooFewFactsError:
            continue
        deductions = Deductions(known, [])
        cells = [frozenset({cell}) for cell in known.everything]
        regions = [*cells, *(known.region(side[0]) for side in known.sides)]
        for line in deductions.leading_to([each for each in regions if deductions.reaches([each])]):
            assert deductions.formula(line).doit() == known.amount(line.region)
            assert "P(" in deductions.reason(line) or total
            rules.add(line.rule)
    assert rules >= {"plus", "minus", "times", "over", "over_rest", "product"}


@pytest.mark.parametrize("size", [4, 6])
def test_the_range_of_many_events_is_frechets(size):
    chances = {name: F(19 - place, 20) for place, name in enumerate(NAMES[:size])}
    with pytest.raises(cm.TooFewFactsError) as refusal:
        cm.Venn(chances).chance(" and ".join(chances))
    low = max(0, sum(chances.values()) - size + 1)
    assert (refusal.value.low, refusal.value.high) == (low, min(chances.values()))


def test_independence_in_pairs_is_not_independence_of_all():
    halves, pairs = dict.fromkeys("ABC", 0.5), list(combinations("ABC", 2))
    with pytest.raises(cm.TooFewFactsError, match=r"between 0 and 0\.25"):
        cm.Venn(halves, independent=pairs).chance("A and B and C")
    venn = cm.Venn({**halves, "A and B and C": 0.25}, independent=pairs)
    assert venn.independent("A", "C")
    assert not venn.independent("A", "B", "C")
    assert "P(A and B and C) differs" in repr(venn.explain_independence("A", "B", "C"))
    venn = cm.Venn({**halves, "A and B and C": 0.125}, independent=pairs)
    assert "events are independent" in repr(venn.explain_independence("A", "B", "C"))


def test_one_of_three_independent_chances_may_be_missing():
    venn = cm.Venn({"A": 0.5, "B": 0.4, "A or B or C": 0.73}, independent=["A", "B", "C"])
    assert_four_ways(venn.chance("C"), F(1, 10))


def test_exclusive_events_add_up():
    chances = {f"lane{n}": F(n, 500) for n in range(1, 31)}
    venn = cm.Venn(chances, exclusive=list(chances))
    assert_four_ways(venn.chance("lane2 or lane5 or lane30"), F(37, 500))
    assert venn.chance("lane2 and lane5").exact() == 0
    assert not venn.independent("lane1", "lane2")


def test_one_event_is_enough():
    venn = cm.Venn({"rain": 0.3})
    assert_four_ways(venn.chance("not rain"), F(7, 10))
    assert venn.table().exact() == {True: F(3, 10), False: F(7, 10)}
    assert "0.7" in venn.diagram().svg()


def test_head_counts_need_no_total():
    counts = {"A and not B": 5, "B and not A": 7, "A and B": 3, "neither A nor B": 2}
    assert_four_ways(cm.Venn(counts).chance("A"), F(8, 17))
    assert_four_ways(cm.Venn({"B": 10, "A and B": 4}).chance("A", given="B"), F(2, 5))
    assert_four_ways(cm.Venn({"A": 12, "not A": "60%", "B": 3}).chance("B"), F(1, 10))


def test_the_question_of_independence_answers_four_ways():
    question = Independence(cm.Venn({"A": 0.5, "B": 0.4, "A and B": 0.3})._known)
    assert question.exact() is False
    chances = {"P(A)": F(1, 2), "P(A | B)": F(3, 4), "P(A | not B)": F(1, 3)}
    sample = question.sample(seed=1)
    assert sample.keys() == chances.keys()
    assert all(is_near(sample[name], chance) for name, chance in chances.items())
    assert question.plot(200).data
    assert "not independent" in question._repr_html_()


@pytest.mark.parametrize(
    ("facts", "more", "event", "line"),
    [
        ({"C": 0.1}, {"independent": list("ABC")}, "A and B and C", "0.5 × 0.4 × 0.1 = 0.02"),
        ({"C": 0.1}, {"independent": list("ABC")}, "A or B or C", "0.5 × 0.6 × 0.9 = 0.27"),
        ({}, {"exclusive": list("AB")}, "A or B", "0.5 + 0.4 = 0.9"),
    ],
)
def test_the_steps_are_those_of_the_board(facts, more, event, line):
    question = cm.Venn({"A": 0.5, "B": 0.4, **facts}, **more).chance(event)
    assert line in repr(question.explain())
    cm.set_language("he")
    assert all(re.search("[א-ת]", step.text) for step in question.explain())


@pytest.mark.parametrize(
    ("facts", "more", "cause"),
    [
        ({"A": 0.7, "B": 0.4}, {"exclusive": list("AB")}, r"exclusive\. .* between 0 and 0\.3"),
        (
            {"A": 0.5, "B": 0.4, "C": 0.1, "A and B": 0.3},
            {"independent": [("A", "C"), ("A", "B")]},
            r"true: A and B are independent, P\(A\) = 0.5, P\(B\) = 0.4, P\(A and B\) = 0.3\. By",
        ),
        ({"A": 20, "B": 20, "A and B": 5}, {"total": 30}, "30 in all"),
        ({"A": 1.2}, {}, "from 0 to 1"),
        ({"A": 0.5}, {"exclusive": "AB"}, "must be a list"),
        ({"A": 0.5}, {"independent": ["A"]}, "from 2"),
    ],
)
def test_a_refusal_says_why(facts, more, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        cm.Venn(facts, **more)


def test_a_stated_share_of_a_total_need_not_be_whole_people():
    assert cm.Venn({"A": "25%", "B": 4}, total=30).chance("A").exact() == F(1, 4)
    both = cm.Venn({"A": 10, "B": 10}, total=30, independent=["A", "B"]).chance("A and B")
    assert both.exact() == F(1, 9)
