"""Steps that a teacher can put on the board as they are."""

import re

import pytest

import cardmath as cm
from cardmath.language import speaking

DIE = cm.Deck(range(1, 7))


def steps(question, method=None):
    return re.sub("[\u2066-\u2069]", "", repr(question.explain(method)))


@pytest.mark.parametrize("name", ["אדום", "אדומים"])
@pytest.mark.parametrize(
    ("times", "words"),
    [
        (0, "אף פעם לא יוצא '{}'"),
        (1, "יוצא '{}' בדיוק פעם אחת"),
        (2, "יוצא '{}' בדיוק פעמיים"),
        (3, "יוצא '{}' בדיוק 3 פעמים"),
        (4, "בכל 4 הפעמים יוצא '{}'"),
    ],
)
def test_a_hebrew_name_fits_whether_it_is_singular_or_plural(name, times, words):
    question = cm.Deck({name: 5, "כחול": 4}).draw(4).chance(cm.count(name) == times)
    with speaking("he"):
        assert words.format(name) in steps(question)
        assert f"5 מסוג ״{name}״" in steps(question, "counting")


def test_the_opposite_of_two_colours_is_in_brackets():
    question = cm.problem(
        spinner="red 0.2, blue 0.3, yellow 0.35, green rest", ask="blue or yellow"
    )
    assert "P(not (blue or yellow)) = 0.35" in steps(question, "complement")


def test_one_roll_puts_nothing_back():
    assert "replacement" not in steps(DIE.draw(1, replace=True).chance(cm.total() > 4))


def test_the_faces_of_a_die_need_no_sorting():
    question = DIE.draw(2, replace=True).chance(cm.total() == 7)
    assert "6 options, all equally likely: 1, 2, 3, 4, 5, 6." in steps(question, "counting")


def test_a_cell_is_not_found_by_way_of_its_opposite():
    club = cm.Venn({"A": 18, "B": 10, "not A and not B": 8}, total=30)
    assert "not (" not in steps(club.chance("A and not B"))


def test_a_full_table_is_shown_once():
    shown = steps(cm.problem(facts="\ttea\tcoffee\nboys\t2\t4\ngirls\t1\t3", ask="tea"))
    assert shown.count("girls") == 1
    assert "?" not in shown


def test_a_negative_root_has_a_minus_sign():
    found = cm.problem(bag="4 red, n blue", draws=2, ask="both red", answer="2/15")
    assert "n = −13, n = 6" in repr(found.explain())
